/* An X server and a folder that belong to one test program, and the programs that it runs there. */
#ifndef TESTS_VIEW_DESKTOP_H
#define TESTS_VIEW_DESKTOP_H

#include "library/testing.h"
#include "support/scratch.h"

#include <sys/types.h>

/* For a group of tests: starts Xvfb, and makes an empty folder the current one. */
int desktop_open(void **state);
int desktop_close(void **state);

/* Starts a shell command. Begin it with `exec` if it is to get signals. */
pid_t desktop_start(const char *command);
/* Gives its exit status, or -1 if a signal ended it. */
int desktop_wait(pid_t process);
int desktop_run(const char *format, ...) __attribute__((format(printf, 1, 2)));

bool file_has(const char *path, const char *text);
/* From a file that holds a command's summary. */
uint64_t read_hash(const char *path);

#endif
