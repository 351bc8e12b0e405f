/* One line that shows how far a long run has come. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "io/report.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct progress {
    FILE *terminal; /* Null: show nothing. */
    int64_t total;
    double began, next_showing; /* s */
    bool shown;
};

/* Seconds on a clock that never goes back. */
double progress_clock(void);
struct progress progress_begin(FILE *terminal, int64_t total, double now);
/* Shows nothing until the run has proved long. */
void progress_update(struct progress *progress, int64_t done, double now);
/* The same with a line of your own, for work that has no known total. */
void progress_show(struct progress *progress, double now, const char *format, ...) PRINTF_LIKE(3, 4);
/* Wipes the line. */
void progress_end(struct progress *progress);

#endif
