/* The level of the network benchmark, and the players who wander over it. */
#ifndef FOOTHOLD_BENCH_NET_ARENA_H
#define FOOTHOLD_BENCH_NET_ARENA_H

#include "link.h"

#define ARENA_TICK_RATE 60U
#define ARENA_DT (1.0F / ARENA_TICK_RATE)
#define AREA_PER_PLAYER 36.0 /* m^2 */

/* The keys of its colliders. */
enum {
    ARENA_FLOOR = 1,
    ARENA_WALLS,
    ARENA_LIFT = ARENA_WALLS + 4,
    ARENA_TURNTABLE,
    ARENA_FERRY /* Outside the walls, 20 m up. */
};

/* A walled square with room for so many players, with a lift and a turntable in it. */
fh_world *arena_create(uint32_t players);
/* An fh_tick_fn. */
void arena_move_machines(fh_world *world, uint32_t tick, void *context);
/* Its key is the index plus one. */
fh_character_id arena_spawn(fh_world *world, uint32_t index, uint32_t players);

/* Runs, sprints or stands for half a second to two seconds at a time, and jumps now and then. */
typedef struct bot {
    uint64_t seed;
    bool turns; /* It also looks round and steers in every tick, as with a mouse. */
    uint32_t ticks_left;
    double heading, turn, pitch;
    bool stands;
    fh_character_input input;
} bot;

fh_character_input bot_input(bot *b);

double distance_between(fh_pos a, fh_pos b);
fh_pos position_in(const fh_world *world, uint64_t key);

#endif
