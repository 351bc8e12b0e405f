/* The entries of a frame: the changes that a client could not have predicted. */
#ifndef FOOTHOLD_NET_CLIENT_ENTRIES_H
#define FOOTHOLD_NET_CLIENT_ENTRIES_H

#include "net/client/client.h"

typedef struct frame_reader {
    fh_client *client;
    codec c;
    uint32_t tick;
    bool out_of_memory;
    bool has_all_state;
    /* While all state arrives after a desync: the likeliest cause so far, and how likely it is. */
    fh_desync cause;
    double blame;
} frame_reader;

/* Reads and applies the entries of one side of the step. */
void fh_read_entries(frame_reader *r);
/* After all the entries of a frame that has all state. */
void fh_end_all_state(frame_reader *r);

#endif
