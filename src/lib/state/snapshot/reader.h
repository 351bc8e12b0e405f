/* Reads a snapshot's records: all are checked before any is applied. */
#ifndef FOOTHOLD_STATE_SNAPSHOT_READER_H
#define FOOTHOLD_STATE_SNAPSHOT_READER_H

#include "state/snapshot/records.h"

typedef struct mismatch_list {
    fh_mismatch *items;
    uint32_t capacity, count;
} mismatch_list;

typedef struct reader {
    codec codec; /* Its problem may be the world's own last message. */
    fh_world *world;
    bool out_of_memory;
    mismatch_list *mismatches; /* Null if any mismatch is a problem. */
} reader;

/* These change nothing if the codec has a problem afterward. The bytes must end with the last record. */
void fh_read_world(reader *r);
void fh_read_one_mover(reader *r, uint32_t index);

#endif
