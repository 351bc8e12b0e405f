/* How the tool tells its caller what went wrong. It never prints or exits. */
#ifndef IO_REPORT_H
#define IO_REPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#define REPORT_MESSAGE_SIZE 2048
#ifdef __MINGW_PRINTF_FORMAT
#define PRINTF_DIALECT __MINGW_PRINTF_FORMAT
#else
#define PRINTF_DIALECT printf
#endif
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(PRINTF_DIALECT, format_at, first_at)))

/* A report of all zeros is ready for use, and drops warnings. */
struct report {
    char error[REPORT_MESSAGE_SIZE]; /* "FILE:LINE: cause", from the last call that failed */
    void (*warn)(const char *message, void *context);
    void *context;
};

/* Where a message points. A null path or a line of 0 is left out. */
struct place {
    const char *path;
    size_t line;
};

static inline struct place whole_file(const char *path) { return (struct place){path, 0}; }

void report_error(struct report *report, struct place place, const char *format, ...) PRINTF_LIKE(3, 4);
void report_warning(struct report *report, struct place place, const char *format, ...) PRINTF_LIKE(3, 4);

/* These set the error and give false. They are macros so that a static analyser sees the false. */
#define FAIL(report, place, ...) (report_error(report, place, __VA_ARGS__), false)
#define FAIL_MEMORY(report, place) FAIL(report, place, "out of memory")

#endif
