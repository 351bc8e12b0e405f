/* The table of modes, and what the built-in ones need beyond the public interface. */
#ifndef FOOTHOLD_CHARACTER_MODES_H
#define FOOTHOLD_CHARACTER_MODES_H

#include "character/character.h"

/* ---- volume.c ---- */

/* Depths of the feet, as shares of the standing height. The gap keeps a wader from switching back and forth. */
#define SWIM_ENTERING_DEPTH 0.65F
#define SWIM_LEAVING_DEPTH 0.6F

typedef struct volume_search {
    fh_volume kind;
    fh_pos feet;
    float radius;    /* Pieces count if they are within this of the capsule's axis, */
    float depth;     /* and reach up to within this under the feet. */
    fh_vec3 heading; /* Of ladders that face different ways, it takes the one that this points at. */
} volume_search;

/* All the pieces of a ladder or of water that touch each other, as one. */
typedef struct volume {
    fh_collider_id piece; /* The one that most of the body is in. It carries the character. */
    fh_vec3 toward;       /* Level, from the climber into a ladder. */
    float top;            /* Over the feet. Far above the head, it is only known to be at least this. */
} volume;

/* False only if it is in no volume of this kind. */
bool fh_touches_volume(const stepper *s, fh_volume kind);
bool fh_find_volume(const stepper *s, const volume_search *search, volume *found);

/* ---- modes.c ---- */

/* One round of the table. */
typedef struct mode_call {
    fh_mode_step step;
    stepper *stepper;
    /* What `begins` or `ends` found, for `move`. */
    volume volume;
    fh_vec3 to_volume;
} mode_call;

/* The built-in modes are given the call as their context. */
static inline mode_call *call_of(const fh_mode_step *step) { return step->context; }

/* What climbing, swimming and flying share. `velocity` is that at the step's end. */
static inline void set_free_motion(const fh_mode_step *step, fh_vec3 velocity, fh_vec3 displacement,
                                   fh_motion *motion) {
    motion->kind = FH_MOTION_FREE;
    motion->velocity = vec_shorten(velocity, FH_MAX_SPEED);
    motion->knockback = vec_zero();
    motion->offset = vec_shorten(vec_along(displacement, motion->velocity, -step->dt), FH_MAX_DISPLACEMENT / 2);
    motion->crouch = false;
    motion->steps = true;
    motion->refills_air_jumps = true;
}

static inline bool has_just_walked_off(const stepper *s) { return !s->on_ground && s->character->since_ground == 0; }

/* False only if every mode would refuse and change nothing, so that most steps skip the table. */
static inline bool may_have_mode(const stepper *s) {
    const character_data *character = s->character;
    return character->locomotion != FH_LOCOMOTION_ON_FOOT || character->input.fly || character->left_ladder ||
           s->mover->triggers.count > 0 || characters_of(s->world)->mode_count > 0 || character->modes_on != 0 ||
           (has_just_walked_off(s) && has_had_triggers(s->world));
}

/* Asks the modes in order. If one takes the step, it fills in `motion`, and the stepper points at that. */
void fh_choose_mode(stepper *s, fh_motion *motion);
/* Puts the character on foot. */
void fh_leave_mode(stepper *s);

#endif
