/* Notices that a scene's files were saved. */
#ifndef PLAY_WATCH_H
#define PLAY_WATCH_H

#include "io/list.h"

#include <stdint.h>

/* Each stamp sums up the sizes and times of all the files. */
struct watch {
    uint64_t accepted, last_seen;
    double wait; /* s until the next look */
};

struct watch watch_start(const struct strings *files);
/* True once for each change, when the files have then held still between two looks. */
bool watch_poll(struct watch *watch, const struct strings *files, double seconds);

#endif
