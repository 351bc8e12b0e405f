#include "cli/progress.h"

#include <inttypes.h>
#include <math.h>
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

void progress_update(struct progress *progress, int64_t done, double now) {
    if (!progress->terminal || now < progress->next_showing || done == 0) {
        return;
    }
    double share = (double)done / (double)progress->total;
    (void)fprintf(progress->terminal, WIPE_LINE "tick %" PRId64 " of %" PRId64 ", %.0f%%, %.0f s left", done,
                  progress->total, floor(100 * share), ceil((now - progress->began) * (1 - share) / share));
    (void)fflush(progress->terminal);
    progress->next_showing = now + SHOWING_INTERVAL;
    progress->shown = true;
}

void progress_end(struct progress *progress) {
    if (progress->shown) {
        (void)fputs(WIPE_LINE, progress->terminal);
        progress->shown = false;
    }
}
