/* A file that appears whole or not at all. What was there before stays until output_commit succeeds. */
#ifndef IO_OUTPUT_H
#define IO_OUTPUT_H

#include "io/report.h"

#include <stdio.h>

struct output {
    FILE *file;       /* Write here. */
    const char *name; /* For messages. */
    char *target;     /* Null for standard output, a pipe or a device, which are written directly. */
    char *draft;      /* Beside the target, so that it can be renamed over it. */
};

/* "-" is standard output. The path must outlive the output. */
bool output_open(struct output *output, const char *path, struct report *report);
/* False once a write has failed. Call it soon after writing, while errno still has the cause. */
bool output_check(const struct output *output, struct report *report);
/* Each of these closes the output. Abandoning one that is closed, or all zeros, does nothing. */
bool output_commit(struct output *output, struct report *report);
void output_abandon(struct output *output);

#endif
