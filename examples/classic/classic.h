/* The third-person controller of KWEngine's tutorial, on foothold's queries alone: no mover and no character.
 * It ticks 240 times a second, and its speeds are in metres a tick. */
#ifndef CLASSIC_H
#define CLASSIC_H

#include <foothold/foothold.h>

#define CLASSIC_TICK_RATE 240

typedef struct classic_player {
    fh_pos feet;
    fh_vec3 velocity;
    double yaw;
    bool in_air;
    bool jump_was_down;
    fh_animation animation;
    float phase;
} classic_player;

typedef struct classic_keys {
    bool w, a, s, d, jump;
    fh_vec3 camera_forward;
} classic_keys;

/* A zeroed player stands at the origin, which is where it respawns. */
void classic_tick(classic_player *player, const fh_world *world, classic_keys keys);

/* ---- level.c ---- */

typedef struct classic_level {
    fh_world *world;
    fh_collider_id lift;
    int tick;
} classic_level;

/* A floor 20 m square, a ramp of 30 degrees from x = 4 on, and a lift that starts over (-0.5, 3.5, -2). */
bool classic_level_create(classic_level *level);
/* Moves the lift. */
void classic_level_tick(classic_level *level);

#endif
