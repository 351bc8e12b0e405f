/* The character: intent in; velocity, jumps, facing, an animation state and events out.
 *
 * Each tick: move the colliders, set each character's input, and call fh_world_step. */
#ifndef FOOTHOLD_CHARACTER_H
#define FOOTHOLD_CHARACTER_H

#include "foothold/mover.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FH_MAX_SPEED 10000.0F /* m/s. As `max_speed` it means no cap. */

typedef struct fh_character_id {
    uint32_t index, generation;
} fh_character_id;

/* The velocity approaches move x speed x (1 + slope_drag x s), where s is zero on the level and downhill, and minus
 * the sine of the slope straight uphill. */
typedef struct fh_walk_settings {
    float speed;         /* 3.756 m/s */
    float response_time; /* 0.128 s to close 63% of the gap to the wanted velocity. 0 is instant. */
    float slope_drag;    /* 0.9. From 0 to 1. */
    float stop_speed;    /* 0.076 m/s. Without input, anything slower stops. */
    float max_speed;     /* FH_MAX_SPEED. A cap on the horizontal speed, on the ground and in the air. */
    float turn_speed;    /* 0, which is instant. Radians a second. */
} fh_walk_settings;

typedef struct fh_air_settings {
    float gravity;        /* 28.8 m/s^2 */
    float max_fall_speed; /* 120 m/s */
    float response_time;  /* 0.128 s, as for walking. */
    bool wall_stop;       /* false. A wall met in the air ends all horizontal speed. */
} fh_air_settings;

typedef struct fh_jump_settings {
    float speed;       /* 12 m/s */
    float coyote_time; /* 0.1 s after walking off an edge in which a jump still works. */
    float buffer_time; /* 0.1 s for which a press in the air waits for the landing. */
} fh_jump_settings;

typedef struct fh_respawn_settings {
    bool enabled;       /* true */
    double kill_height; /* -20 m, along `up`. Below it the character goes to its respawn point. */
} fh_respawn_settings;

/* Each time is the seconds that one pass of a clip takes. */
typedef struct fh_animation_settings {
    float idle_time;        /* 4.17 */
    float run_time;         /* 0.833 */
    float jump_time;        /* 0.694 */
    float fall_time;        /* 0.417 */
    float run_threshold;    /* 0.24 m/s. Slower than this is idle. */
    bool run_follows_speed; /* false. If set, run_time holds at walk.speed, and the clip keeps pace with the feet. */
} fh_animation_settings;

typedef struct fh_character_settings {
    fh_mover_settings mover;
    fh_walk_settings walk;
    fh_air_settings air;
    fh_jump_settings jump;
    fh_respawn_settings respawn;
    fh_animation_settings animation;
} fh_character_settings;

typedef struct fh_character_def {
    fh_pos position; /* Of the feet. It is the first respawn point too. */
    float yaw;       /* About `up`. With +Y up, 0 faces +Z and a quarter turn faces +X. */
    uint64_t key;    /* FH_KEY_AUTO */
    fh_character_settings settings;
} fh_character_def;

/* Holds until it is set again. */
typedef struct fh_character_input {
    fh_vec3 move;   /* In world space. The part along `up` is dropped, and the rest shortened to length 1. */
    fh_vec3 facing; /* Where to face, for strafing. Zero: along the velocity, while there is a move. */
    bool jump;      /* The button's state. Holding it jumps once. */
} fh_character_input;

typedef enum fh_animation {
    FH_ANIMATION_IDLE = 0,
    FH_ANIMATION_RUN = 1,
    FH_ANIMATION_JUMP = 2, /* Plays once on leaving the ground, from a phase of 0.1. */
    FH_ANIMATION_FALL = 3
} fh_animation;

typedef struct fh_character_state {
    fh_pos position;
    /* Its own: relative to what carries it, and level while on the ground. Walls do not take from it. */
    fh_vec3 velocity;
    fh_vec3 world_velocity; /* How it really moved over its last step, carried and blocked as it was. */
    float yaw;
    fh_vec3 facing;   /* The same as a unit vector. */
    fh_quat rotation; /* The same for a model that faces +Z with +Y up. */
    bool on_ground;
    fh_ground ground;
    bool crushed;
    fh_animation animation;
    float animation_phase; /* From 0 up to 1 over one pass of the clip. */
    fh_pos respawn_point;
    uint64_t key;
} fh_character_state;

/* Bits of fh_character_events.flags. Each is set in the step in which the thing begins. */
typedef enum fh_event {
    FH_EVENT_JUMPED = 1,
    FH_EVENT_LANDED = 2,
    FH_EVENT_LEFT_GROUND = 4, /* By a jump too. */
    FH_EVENT_HIT_WALL = 8,
    FH_EVENT_HIT_CEILING = 16,
    FH_EVENT_STEPPED = 32, /* Once for each step, up or down. */
    FH_EVENT_CRUSHED = 64,
    FH_EVENT_RESPAWNED = 128
} fh_event;

/* What happened in the last step. fh_mover_get_result has the contacts. */
typedef struct fh_character_events {
    uint32_t flags;
    float impact_speed;   /* m/s downward, relative to the ground. Set with FH_EVENT_LANDED. */
    float stepped_height; /* As in fh_move_result. A step takes several ticks, and each has its part. */
} fh_character_events;

/* Begins a tick, then steps every character. It gives the same bits as fh_world_begin_tick followed by
 * fh_character_step for each one, in any order. */
FH_API fh_result fh_world_step(fh_world *world, float dt);

/* A hash of all that changes in the world. Worlds that have the same keys and history have the same hash. */
FH_API uint64_t fh_world_hash(const fh_world *world);

FH_API fh_character_def fh_default_character_def(void);
FH_API fh_character_input fh_default_character_input(void);
FH_API fh_result fh_character_create(fh_world *world, const fh_character_def *def, fh_character_id *character);
FH_API fh_result fh_character_destroy(fh_world *world, fh_character_id character);
FH_API fh_result fh_character_find(const fh_world *world, uint64_t key, fh_character_id *character);
/* Each character has a mover, which is what contacts name. These go from one to the other. */
FH_API fh_result fh_character_get_mover(const fh_world *world, fh_character_id character, fh_mover_id *mover);
FH_API fh_result fh_mover_get_character(const fh_world *world, fh_mover_id mover, fh_character_id *character);

FH_API fh_result fh_character_set_input(fh_world *world, fh_character_id character, const fh_character_input *input);
/* Steps one character, any number of times in a tick. Only fh_world_begin_tick carries it. A puppet stays where it
 * is, and animates by the velocity that it was given. */
FH_API fh_result fh_character_step(fh_world *world, fh_character_id character, float dt);

FH_API fh_result fh_character_get_state(const fh_world *world, fh_character_id character, fh_character_state *state);
FH_API fh_result fh_character_get_events(const fh_world *world, fh_character_id character, fh_character_events *events);
FH_API fh_result fh_character_get_settings(const fh_world *world, fh_character_id character,
                                           fh_character_settings *settings);
FH_API fh_result fh_character_set_settings(fh_world *world, fh_character_id character,
                                           const fh_character_settings *settings);
/* Keeps the character's own velocity. This is how a puppet is placed. */
FH_API fh_result fh_character_teleport(fh_world *world, fh_character_id character, fh_pos position);
/* An upward part takes it off the ground. */
FH_API fh_result fh_character_set_velocity(fh_world *world, fh_character_id character, fh_vec3 velocity);
FH_API fh_result fh_character_set_yaw(fh_world *world, fh_character_id character, float yaw);
FH_API fh_result fh_character_set_respawn_point(fh_world *world, fh_character_id character, fh_pos point);

#ifdef __cplusplus
}
#endif

#endif
