/* The commands, and what they share. Each gives an exit_status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"
#include "sim/simulation.h"

/* The report prints warnings. If a command fails, main prints the report's error. */
int run_command(const struct options *options, struct report *report);
int check_command(const struct options *options, struct report *report);
int bake_command(const struct options *options, struct report *report);
int play_command(const struct options *options, struct report *report);

/* Prints the ticks, the characters and the hash: on standard error if a file goes to standard output. */
bool command_print_summary(const struct options *options, const struct simulation *simulation, struct report *report);

#endif
