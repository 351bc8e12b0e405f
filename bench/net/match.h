/* A server and its clients in one process, over simulated links. The benchmark and the tests both play on it. */
#ifndef FOOTHOLD_BENCH_NET_MATCH_H
#define FOOTHOLD_BENCH_NET_MATCH_H

#include "arena.h"

#define SMALLEST_POP 0.05 /* m */

/* What became of one player's own character, measured from its world and its pose. */
typedef struct tally {
    uint32_t corrections, pops, snaps;
    double largest_correction; /* m */
    double most_seen;          /* m that corrections added to the motion of one drawn frame. */
} tally;

/* One player. Its connection is its index. */
typedef struct seat {
    fh_world *world;
    fh_client *client; /* Null while it is away. */
    net_link up, down;
    bot bot;
    bool is_bot;
    fh_character_input input;        /* Unless it is a bot. */
    uint8_t data[FH_MAX_INPUT_DATA]; /* Sent with the next input. */
    size_t data_size;
    double frame_at, frame_time; /* s. Of the next frame, if there is a frame_rate. */
    tally tally;
} seat;

typedef struct match_def {
    uint64_t seed;
    uint32_t players;
    link_def link;
    double frame_rate; /* Of the clients, on average: their frames are uneven. With 0, each has one in each tick. */
    fh_server_def server;
    void (*furnish)(fh_world *world); /* Adds to each end's arena. Or null. */
} match_def;

typedef struct match {
    match_def def;
    fh_world *world;
    fh_server *server;
    seat *seats;
    uint32_t tick;
    uint32_t joins, leaves;
} match;

/* Players who are bots, in an arena whose machines move in before_step. */
match_def match_default_def(uint32_t players, link_def link, uint64_t seed);
match *match_create(const match_def *def);
void match_destroy(match *m);
/* Gives the seat a new client. A null `def` is the usual one. */
void match_connect(match *m, uint32_t index, const fh_client_def *def);
void match_hang_up(match *m, uint32_t index);
/* In each tick every client has its frames, and then the server steps. A player who joins gets its seat's character. */
void match_play(match *m, uint32_t ticks);
/* Sets each tally and each link's count of bytes to zero. */
void match_begin_counting(match *m);

#endif
