/* Bytes and corrections for 16 players who collide, over links of several kinds. */
#include "net.h"

#include "by_hand.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define PLAYERS 16U
#define JOINING_TICKS (2 * ARENA_TICK_RATE)
#define USUAL_TICKS (120 * ARENA_TICK_RATE)
#define OTHER_TICKS (30 * ARENA_TICK_RATE)

#define MOST_BYTES 4000.0 /* down, for each client, in a second */
#define MOST_POPS 3.0     /* for each player in a minute */
#define MOST_SEEN 0.02    /* m */

static const link_def USUAL_LINK = {.round_trip = 0.1, .loss = 0.05};

static const link_def HARDER_LINKS[] = {
    {"30 ms of jitter, which reorders, and 2% repeated", 0.1, .jitter = 0.03, .loss = 0.05, .repeats = 0.02},
    {"Losses in bursts of 4", 0.1, .loss = 0.05, .burst = 4},
    {"A clock that runs 1% fast", 0.1, .loss = 0.05, .drift = 0.01},
    {"A clock that runs 1% slow", 0.1, .loss = 0.05, .drift = -0.01},
    {"A stall of two seconds", 0.1, .loss = 0.05, .stall_at = 15, .stall_time = 2},
    {"A round trip of 250 ms", 0.25, .loss = 0.05},
};

typedef struct outcome {
    uint32_t ticks;
    tally sum;
    size_t down, up;
} outcome;

static outcome play(link_def link, uint64_t seed, uint32_t ticks, bool bots_turn) {
    match_def def = match_default_def(PLAYERS, link, seed);
    match *m = match_create(&def);
    for (uint32_t i = 0; i < PLAYERS; i++) {
        m->seats[i].bot.turns = bots_turn;
    }
    match_play(m, JOINING_TICKS);
    match_begin_counting(m);
    match_play(m, ticks);
    outcome o = {.ticks = ticks};
    for (const seat *s = m->seats; s < m->seats + PLAYERS; s++) {
        o.sum.pops += s->tally.pops;
        o.sum.largest_correction = fmax(o.sum.largest_correction, s->tally.largest_correction);
        o.sum.most_seen = fmax(o.sum.most_seen, s->tally.most_seen);
        o.down += s->down.bytes_sent;
        o.up += s->up.bytes_sent;
    }
    match_destroy(m);
    return o;
}

static outcome play_old(by_hand kind, uint64_t seed) {
    match_def def = match_default_def(PLAYERS, USUAL_LINK, seed);
    outcome o = {.ticks = USUAL_TICKS};
    o.down = play_by_hand(kind, &def, o.ticks, &o.sum);
    return o;
}

static double each_second(const outcome *o, size_t total) {
    return (double)total / PLAYERS / o->ticks * ARENA_TICK_RATE;
}

static void print_header(const char *title) {
    printf("| %s | Down, for each client | Pops for a player in a minute | Largest | Most seen in a frame |\n"
           "|---|--:|--:|--:|--:|\n",
           title);
}

static outcome print_row(const char *name, outcome o) {
    printf("| %s | %.1f kB/s | %.1f | %.2f m | %.1f cm |\n", name, each_second(&o, o.down) / 1e3,
           60 * each_second(&o, o.sum.pops), o.sum.largest_correction, 100 * o.sum.most_seen);
    return o;
}

static bool meets(const char *what, double measured, double target) {
    if (measured > target) {
        printf("MISSED: %s is %.4g, and the target is %.4g\n", what, measured, target);
    }
    return measured <= target;
}

static bool measure_net(uint64_t seed) {
    print_header("16 players, a round trip of 100 ms, 5% loss");
    print_row("Puppets", play_old(PUPPETS, seed));
    print_row("Rolling back the whole world", play_old(WHOLE_WORLD, seed));
    outcome usual = print_row("fh_server and fh_client", play(USUAL_LINK, seed, USUAL_TICKS, false));
    printf("\neach client sends %.1f kB/s\n\n", each_second(&usual, usual.up) / 1e3);
    bool met = meets("the bytes in a second", each_second(&usual, usual.down), MOST_BYTES);
    met = meets("the pops in a minute", 60 * each_second(&usual, usual.sum.pops), MOST_POPS) && met;
    met = meets("the most seen in a frame", usual.sum.most_seen, MOST_SEEN) && met;

    print_header("The same, with");
    outcome turning = print_row("Players who turn in every tick", play(USUAL_LINK, seed, OTHER_TICKS, true));
    double most_bytes = each_second(&turning, turning.down);
    for (size_t i = 0; i < sizeof HARDER_LINKS / sizeof HARDER_LINKS[0]; i++) {
        outcome harder = print_row(HARDER_LINKS[i].name, play(HARDER_LINKS[i], seed, OTHER_TICKS, false));
        most_bytes = fmax(most_bytes, each_second(&harder, harder.down));
    }
    printf("\n");
    return meets("the bytes in a second in a harder case", most_bytes, MOST_BYTES) && met;
}

int run_net_bench(const char *seed) {
    char *end = NULL;
    uint64_t number = strtoull(seed, &end, 10);
    if (end == seed || *end != '\0') {
        (void)fprintf(stderr, "bench: the seed must be a whole number, not \"%s\"\n", seed);
        return 2;
    }
    bool met = measure_net(number);
    measure_net_load(number);
    return met ? 0 : 1;
}
