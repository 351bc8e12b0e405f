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
    fh_locomotion locomotion;
    fh_vec3 velocity;
    fh_vec3 knockback;
    fh_vec3 facing;
    float since_ground, since_press; /* s */
    uint32_t air_jumps_used;
    bool jump_was_held;
    bool may_cut_jump;
    bool met_floor;   /* In its last step off its feet. */
    bool left_ladder; /* It let go, and does not take hold again while it rises. */
    bool was_at_wall, was_at_ceiling, was_crushed;
    bool launched; /* The caller has set the velocity, so an upward part is meant and is not a change of up. */
    fh_animation animation;
    float animation_phase;
    fh_vec3 world_velocity;
    bool on_wall;
    fh_wall wall;
    uint32_t events;
    float impact_speed;
    decay decay;

    fh_character_settings settings; /* Its `mover` part is zeros: the mover holds that. */
    fh_pos respawn_point;
} character_data;

typedef struct character_layer {
    mover_layer below;
    character_data *characters; /* By the index of their movers. */
    uint32_t character_capacity;
} character_layer;

#define characters_of(world) LAYER_OF(character_layer, world)

void fh_characters_release(fh_world *world);
void fh_characters_step(fh_world *world);

static inline bool has_character(const fh_world *world, uint32_t index) {
    return index < characters_of(world)->character_capacity &&
           slot_matches(&space_of(world)->capsule_slots, index, characters_of(world)->characters[index].generation);
}

/* One step of one character, in world axes, with its velocity split along its up. */
typedef struct motion {
    fh_world *world;
    uint32_t index;
    character_data *character;
    const mover_data *mover;
    float dt;
    fh_vec3 up;
    fh_vec3 move;  /* The input, level and no longer than 1. */
    fh_vec3 level; /* Velocity. */
    float rise;    /* Speed along up. */
    bool on_ground;
    bool jump_pressed;
    fh_vec3 must_face; /* Zero, unless the way of moving decides. */

    /* The ladder or the water that it is in, and the height of its top over the feet. */
    const collider_data *volume;
    float volume_top;
} motion;

static inline fh_vec3 motion_velocity(const motion *m) { return vec_along(m->level, m->up, m->rise); }

static inline void set_motion_velocity(motion *m, fh_vec3 velocity) {
    m->rise = vec_dot(velocity, m->up);
    m->level = vec_along(velocity, m->up, -m->rise);
}

static inline float sprint_scale(const character_data *character) {
    return character->input.sprint ? character->settings.walk.sprint_speed_scale : 1;
}

/* Each way of moving gives the step's move, and leaves the velocity as it is at the step's end. */

/* ---- run.c ---- */
/* Takes `velocity` toward `wanted` over the step, and returns the displacement. */
fh_vec3 fh_approach(motion *m, fh_vec3 *velocity, fh_vec3 wanted, float response_time);
fh_vec3 fh_run_level(motion *m);
/* A response time on the ground that it stands on. */
float fh_with_grip(const motion *m, float response_time);

/* ---- jump.c ---- */
void fh_start_jump(motion *m);
void fh_try_jump(motion *m);
float fh_fall_freely(motion *m);

/* ---- impulse.c ---- */
void fh_add_impulse(character_data *character, fh_vec3 up, fh_vec3 impulse);
fh_vec3 fh_knock_back(motion *m);
/* After the move: walls take from the knockback, and a launch pad gives more. */
void fh_update_impulses(motion *m);

/* ---- on_foot.c ---- */
void fh_move_on_foot(fh_world *world, uint32_t index, motion *m, scratch *memory);

/* ---- volume.c ---- */
/* Sets the motion's volume to the first one of this kind that the character is in, with its axis within `radius`. */
bool fh_find_volume(motion *m, fh_volume kind, float radius);
/* The volume carries it from now on, with its own motion and its current. */
void fh_drift_with_volume(motion *m);

/* ---- climb.c, swim.c, fly.c ---- */
bool fh_wants_to_climb(motion *m);
fh_vec3 fh_climb(motion *m);
bool fh_wants_to_swim(motion *m);
fh_vec3 fh_swim(motion *m);
fh_vec3 fh_fly(motion *m);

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
bool fh_character_check_input(fh_world *world, const fh_character_input *input);
fh_character_settings fh_character_settings_of(const character_data *character, const fh_mover_settings *mover);
/* All but the mover's. */
void fh_character_apply_settings(character_data *character, const fh_character_settings *settings);

#endif
