/* A character controller as the benchmark drives it. Walkers are 1.8 by 0.3 m, and answer their input at once. */
#ifndef FOOTHOLD_BENCH_CONTENDER_H
#define FOOTHOLD_BENCH_CONTENDER_H

#include "level.h"

#ifdef __cplusplus
extern "C" {
#endif

#define BENCH_DT (1.0F / 60)
#define BENCH_SPEED 4.8F
#define BENCH_JUMP_SPEED 8.0F
#define BENCH_KILL_DEPTH 5 /* m below the level's lowest point */

#define BENCH_PLATFORM_SIZE                                                                                            \
    { 6, 0.5F, 6 }

/* Where a platform is at the end of one tick, and how fast it went there. */
typedef struct platform_pose {
    fh_pos position;
    fh_quat rotation;
    fh_vec3 velocity;
    float spin; /* rad/s, about Y */
} platform_pose;

typedef struct contest {
    const level *ground;
    const fh_pos *spawns;
    uint32_t walker_count;
    bool crowd; /* The walkers block each other. */
    /* Or null. Each walker rides a platform of its own. They are listed by tick, from the start, and then by walker. */
    const platform_pose *platforms;
    /* Only foothold heeds these two. */
    uint32_t box_count; /* Strewn over the level, and a tenth of them moving. */
    uint32_t threads;
} contest;

typedef struct contender {
    void *(*create)(const contest *rules);
    void (*steer)(void *self, uint32_t walker, float x, float z, bool jump);
    void (*tick)(void *self);
    /* The same in parts, so that single steps can be timed. */
    void (*begin_tick)(void *self);
    void (*step)(void *self, uint32_t walker);
    fh_pos (*position)(void *self, uint32_t walker);
    void (*destroy)(void *self);
} contender;

const contender *foothold_contender(void);
/* Null where Jolt is not installed. */
const contender *jolt_contender(void);

#ifdef __cplusplus
}
#endif

#endif
