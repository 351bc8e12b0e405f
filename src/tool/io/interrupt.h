/* Ending a command in good order when the user or the system asks. */
#ifndef IO_INTERRUPT_H
#define IO_INTERRUPT_H

#include <stdbool.h>

/* True once Ctrl-C, SIGTERM or SIGHUP has come. Until a command first asks, they end the process at once;
 * after that the command must ask often, and close its files. */
bool interrupted(void);
/* If such a signal has come, ends the process by it, so that a shell stops its loop or script too. */
void interrupt_pass_on(void);

#endif
