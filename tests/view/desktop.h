/* An X server and a folder that belong to one test program, and the programs that it runs there. */
#ifndef TESTS_VIEW_DESKTOP_H
#define TESTS_VIEW_DESKTOP_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include <cmocka.h>

#define assert_near(value, expected, tolerance)                                                                        \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
void check_between(double value, double low, double high, const char *text, const char *file, int line);

/* For a group of tests: starts Xvfb, and makes an empty folder the current one. */
int desktop_open(void **state);
int desktop_close(void **state);

/* Starts a shell command. Begin it with `exec` if it is to get signals. */
pid_t desktop_start(const char *command);
/* Gives its exit status, or -1 if a signal ended it. */
int desktop_wait(pid_t process);
int desktop_run(const char *format, ...) __attribute__((format(printf, 1, 2)));

void write_file(const char *path, const char *text);
bool file_has(const char *path, const char *text);
/* From a file that holds a command's summary. */
uint64_t read_hash(const char *path);

#endif
