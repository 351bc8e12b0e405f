/* Judges each walker at each tick, by geometry that has no code in common with the library. */
#ifndef FOOTHOLD_TESTS_JUDGE_H
#define FOOTHOLD_TESTS_JUDGE_H

#include "mill.h"

typedef enum finding {
    /* Grave faults, which must never happen. */
    ESCAPED,
    IN_SCENERY,
    THROWN,
    GRAVE_FINDINGS,
    /* Lesser ones. */
    IN_MACHINE = GRAVE_FINDINGS, /* For long, and not crushed. */
    FALSE_CRUSH,
    HOVERS,
    FAULT_FINDINGS,
    /* No faults: they show that the run had what it is meant to try. */
    CRUSHED = FAULT_FINDINGS,
    RIDES_WALKER,
    IN_PARKOUR,
    ON_HOOK,
    FINDINGS
} finding;

/* A walker as those aboard see it. */
typedef struct sighting {
    fh_character_state state;
    fh_pos foot, head; /* The ends of its axis. */
    double radius;
} sighting;

typedef struct judge {
    sighting last[WALKERS];
    int streaks[WALKERS][FINDINGS];
    int counts[FINDINGS];
} judge;

void begin_judging(judge *j, const game *g);
void judge_tick(judge *j, const game *g, int tick);

#endif
