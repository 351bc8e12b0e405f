/* One timed run of random walkers. They turn every 0.2 to 2 s, idle a sixth of the time, and jump at a fifth of turns.
 */
#ifndef FOOTHOLD_BENCH_HEAT_H
#define FOOTHOLD_BENCH_HEAT_H

#include "contender.h"

/* Microseconds for each walker's step, with all else that a tick takes. `least` starts as zeros, and keeps
 * each tick's least time over the rounds. */
double heat_mean(const contender *who, const contest *rules, uint32_t ticks, double *least);

typedef struct tail {
    double rare; /* The 99.9th percentile of single steps, in microseconds. */
    double worst;
    double metres; /* Walked by all, to show that two contenders did the same work. */
} tail;

/* Each step's time is its least over the rounds. Runs repeat exactly, so that takes out the system's interruptions. */
tail heat_tail(const contender *who, const contest *rules, uint32_t ticks, int rounds);

/* The processor time of this thread. */
double seconds_now(void);

#endif
