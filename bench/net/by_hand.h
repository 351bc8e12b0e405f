/* The two kinds of netcode that a game can write from snapshots alone, for comparison. Both are given an easy life:
 * every input reaches the server in time, and the clients' clocks are perfect. */
#ifndef FOOTHOLD_BENCH_NET_BY_HAND_H
#define FOOTHOLD_BENCH_NET_BY_HAND_H

#include "match.h"

typedef enum by_hand {
    PUPPETS,    /* A client is sent its own character's snapshot, and the others' positions. */
    WHOLE_WORLD /* A client is sent the world's snapshot. */
} by_hand;

/* Adds to a tally for all the players, and returns the bytes that were sent to them. */
size_t play_by_hand(by_hand kind, const match_def *def, uint32_t ticks, tally *sum);

#endif
