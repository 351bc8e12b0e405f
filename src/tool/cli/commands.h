/* The commands, and what they share. Each gives an exit_status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"
#include "scene/simulation.h"

/* The report prints warnings. If a command fails, main prints the report's error. */
int run_command(const struct options *options, struct report *report);
int play_command(const struct options *options, struct report *report);

/* True once Ctrl-C, SIGTERM or SIGHUP has come. Until a command first asks, they end the process at once;
 * after that the command must ask often, and close its files. */
bool command_interrupted(void);
/* If such a signal has come, ends the process by it, so that a shell stops its loop or script too. */
void command_pass_on_interrupt(void);

/* Call it before opening a path to write. It refuses one of the scene's own files. A null path is allowed. */
bool command_prepare_output(const struct scene *scene, const char *path, struct report *report);

/* Prints the ticks, the characters and the hash: on standard error if a file goes to standard output. */
bool command_print_summary(const struct options *options, const struct simulation *simulation, struct report *report);

#endif
