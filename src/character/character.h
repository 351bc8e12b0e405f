/* What a character holds between steps, and the parts of its step. */
#ifndef FOOTHOLD_CHARACTER_CHARACTER_H
#define FOOTHOLD_CHARACTER_CHARACTER_H

#include "foothold/character.h"
#include "mover/mover.h"

/* Longer than any timer's setting: what a timer holds while it is not running. */
#define LONG_AGO 1e6F

/* What is left of a difference in velocity after one step, kept for the last step length and response time. */
typedef struct decay {
    float dt, response_time;
    float left;
    float mean_left; /* Over the step. */
} decay;

typedef struct character_data {
    uint32_t generation; /* Its mover's. Any other value means that the mover has no character. */
    fh_character_input input;
    fh_vec3 velocity;
    fh_vec3 facing;
    float since_ground, since_press; /* s */
    bool jump_was_held;
    bool was_at_wall, was_crushed;
    bool launched; /* The caller has set the velocity, so an upward part is meant and is not a change of up. */
    fh_animation animation;
    float animation_phase;
    fh_vec3 world_velocity;
    fh_character_events events;
    decay decay;

    fh_walk_settings walk;
    fh_air_settings air;
    fh_jump_settings jump;
    fh_respawn_settings respawn;
    fh_animation_settings clips;
    fh_pos respawn_point;
} character_data;

static inline bool has_character(const fh_world *world, uint32_t index) {
    return index < world->character_capacity &&
           slot_matches(&world->capsule_slots, index, world->characters[index].generation);
}

/* One step of one character, in world axes, with its velocity split along its up. */
typedef struct motion {
    character_data *character;
    mover_data *mover;
    float dt;
    fh_vec3 up;
    fh_vec3 move;  /* The input, level and no longer than 1. */
    fh_vec3 level; /* Velocity. */
    float rise;    /* Speed along up. */
    bool on_ground;
} motion;

/* ---- run.c: each returns its part of the step's displacement, and leaves the velocity as at the step's end ---- */
fh_vec3 fh_run_level(motion *m);

/* ---- jump.c ---- */
void fh_try_jump(motion *m);
float fh_fall_freely(motion *m);

/* ---- facing.c ---- */
void fh_turn(motion *m);
fh_vec3 fh_facing_of_yaw(const mover_data *mover, float yaw);
float fh_yaw_of_facing(const mover_data *mover, fh_vec3 facing);

/* ---- animation.c ---- */
void fh_animate(const motion *m);

/* ---- step.c ---- */
/* Changes only the character and its mover, so it may run for many characters at once. */
void fh_character_run(fh_world *world, uint32_t index, float dt, scratch *memory);

/* ---- settings.c ---- */
bool fh_character_check_settings(fh_world *world, const fh_character_settings *settings);
/* All but the mover's. */
void fh_character_apply_settings(character_data *character, const fh_character_settings *settings);

#endif
