#include "heat.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#define JUMP_TICKS 3
/* A longer move in one tick is a respawn, and is not walked. */
#define LONGEST_STRIDE 1.0

typedef struct order {
    uint32_t tick, walker;
    float x, z;
    bool jump;
} order;

typedef struct script {
    order *orders;
    size_t count, next;
} script;

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double seconds_now(void) { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }
/* For several threads, and for single steps, which are shorter than a reading of the processor's time. */
static double wall_seconds(void) { return seconds_on(CLOCK_MONOTONIC); }

static int by_tick(const void *first, const void *second) {
    const order *a = first;
    const order *b = second;
    return a->tick != b->tick ? (a->tick > b->tick) - (a->tick < b->tick)
                              : (a->walker > b->walker) - (a->walker < b->walker);
}

/* Riders go a metre there and back, so that they stay aboard. */
static script write_script(const contest *rules, uint32_t ticks) {
    const uint32_t shortest = 12;
    uint32_t walker_count = rules->walker_count;
    script all = {allocate((size_t)walker_count * (ticks / shortest + 1) * 2, sizeof(order)), 0, 0};
    uint64_t seed = 3;
    for (uint32_t walker = 0; walker < walker_count; walker++) {
        for (uint32_t tick = 0; tick < ticks;
             tick += rules->platforms ? 2 * shortest : shortest + (uint32_t)(108 * chance(&seed))) {
            float heading = 2 * (float)FH_PI * chance(&seed);
            float pace = chance(&seed) > 1.0F / 6 ? 1 : 0;
            order next = {tick, walker, pace * cosf(heading), pace * sinf(heading),
                          chance(&seed) < 0.2F && !rules->platforms};
            all.orders[all.count++] = next;
            if (rules->platforms) {
                all.orders[all.count++] = (order){tick + shortest, walker, -next.x, -next.z, false};
            } else if (next.jump) {
                all.orders[all.count++] = (order){tick + JUMP_TICKS, walker, next.x, next.z, false};
            }
        }
    }
    qsort(all.orders, all.count, sizeof(order), by_tick);
    return all;
}

static void give_orders(script *all, uint32_t tick, const contender *who, void *self) {
    for (; all->next < all->count && all->orders[all->next].tick == tick; all->next++) {
        const order *next = &all->orders[all->next];
        who->steer(self, next->walker, next->x, next->z, next->jump);
    }
}

double heat_mean(const contender *who, const contest *rules, uint32_t ticks, double *least) {
    script all = write_script(rules, ticks);
    void *self = who->create(rules);
    double (*now)(void) = rules->threads > 1 ? wall_seconds : seconds_now;
    double total = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        double start = now();
        give_orders(&all, tick, who, self);
        who->tick(self);
        double spent = now() - start;
        least[tick] = least[tick] > 0 ? fmin(least[tick], spent) : spent;
        total += least[tick];
    }
    who->destroy(self);
    free(all.orders);
    return total * 1e6 / ticks / rules->walker_count;
}

static int ascending(const void *first, const void *second) {
    return (*(const float *)first > *(const float *)second) - (*(const float *)first < *(const float *)second);
}

static double time_each_step(const contender *who, const contest *rules, uint32_t ticks, float *least) {
    script all = write_script(rules, ticks);
    void *self = who->create(rules);
    double metres = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        give_orders(&all, tick, who, self);
        who->begin_tick(self);
        for (uint32_t walker = 0; walker < rules->walker_count; walker++, least++) {
            fh_pos from = who->position(self, walker);
            double start = wall_seconds();
            who->step(self, walker);
            float spent = (float)((wall_seconds() - start) * 1e6);
            *least = *least > 0 ? fminf(*least, spent) : spent;
            fh_pos to = who->position(self, walker);
            double stride = hypot(to.x - from.x, to.z - from.z);
            metres += stride < LONGEST_STRIDE ? stride : 0;
        }
    }
    who->destroy(self);
    free(all.orders);
    return metres;
}

tail heat_tail(const contender *who, const contest *rules, uint32_t ticks, int rounds) {
    size_t count = (size_t)ticks * rules->walker_count;
    float *times = allocate(count, sizeof *times);
    tail found = {0, 0, 0};
    for (int round = 0; round < rounds; round++) {
        found.metres = time_each_step(who, rules, ticks, times);
    }
    qsort(times, count, sizeof *times, ascending);
    found.rare = times[count - 1 - count / 1000];
    found.worst = times[count - 1];
    free(times);
    return found;
}
