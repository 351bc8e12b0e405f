#include "cli/progress.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <time.h>

#define FIRST_SHOWING 1.0     /* s */
#define SHOWING_INTERVAL 0.25 /* s */
#define WIPE_LINE "\r\x1B[K"

double progress_clock(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

struct progress progress_begin(FILE *terminal, int64_t total, double now) {
    return (struct progress){terminal, total, now, now + FIRST_SHOWING, false};
}

void progress_show(struct progress *progress, double now, const char *format, ...) {
    if (!progress->terminal || now < progress->next_showing) {
        return;
    }
    (void)fputs(WIPE_LINE, progress->terminal);
    va_list values;
    va_start(values, format);
    (void)vfprintf(progress->terminal, format, values);
    va_end(values);
    (void)fflush(progress->terminal);
    progress->next_showing = now + SHOWING_INTERVAL;
    progress->shown = true;
}

void progress_update(struct progress *progress, int64_t done, double now) {
    if (done > 0) {
        double share = (double)done / (double)progress->total;
        progress_show(progress, now, "tick %" PRId64 " of %" PRId64 ", %.0f%%, %.0f s left", done, progress->total,
                      floor(100 * share), ceil((now - progress->began) * (1 - share) / share));
    }
}

void progress_end(struct progress *progress) {
    if (progress->shown) {
        (void)fputs(WIPE_LINE, progress->terminal);
        progress->shown = false;
    }
}
