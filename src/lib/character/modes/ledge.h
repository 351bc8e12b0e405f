/* Finds ledges and floors for climbers. A hold for the hands and a way onto the top are separate questions: a hanger
 * needs only the first. */
#ifndef FOOTHOLD_CHARACTER_MODES_LEDGE_H
#define FOOTHOLD_CHARACTER_MODES_LEDGE_H

#include "character/wall.h"

/* A climber clears the wall, the ledge and the ceiling by this much, which is a little more than the mover's gap. */
#define CLEARANCE_PER_RADIUS (1.0F / 32)
/* A ledge is caught from this far off its wall. A hold is kept from a joint's depth farther. */
#define CATCHING_REACH_PER_RADIUS 0.5F
#define HOLDING_REACH_PER_RADIUS (CATCHING_REACH_PER_RADIUS + JOINT_PER_RADIUS)
/* It takes this much input toward the wall to catch a ledge. */
#define PRESSING_INPUT 0.3F

typedef struct ledge {
    fh_collider_id collider;
    fh_vec3 toward;  /* Horizontal, into the wall. */
    fh_vec3 to_wall; /* Horizontal, from the capsule's axis to the part of the wall that stands out most. */
    float height;    /* Of its top, over the feet. */
    /* The way onto it starts `back` from the feet, goes `rise` up and then `reach` in. */
    float back, rise, reach;
    bool needs_crouch;
} ledge;

typedef struct ledge_search {
    fh_vec3 direction;
    float reach;           /* From the capsule to the wall. */
    float lowest, highest; /* Of the top, over the feet. */
    fh_filter blockers;    /* What may be in the way onto it. */
} ledge_search;

static inline float clearance_of(const fh_mode_step *step) { return CLEARANCE_PER_RADIUS * step->capsule.radius; }

/* How far the character must go toward the wall to be just clear of it. Negative where the wall stands out. */
static inline float gap_to(const fh_mode_step *step, const ledge *found) {
    return vec_dot(found->to_wall, found->toward) - step->capsule.radius - clearance_of(step);
}

/* The lowest ledge that the character can climb onto, standing or crouched. */
bool fh_find_way_up(const fh_mode_step *step, const ledge_search *search, ledge *found);
/* An edge that the hands can hold, within a radius of `height` over the feet. Its way starts just clear of the wall
 * and ends over the edge, and may be blocked. */
bool fh_find_hold(const fh_mode_step *step, fh_vec3 toward, float height, ledge *found);
/* Whether the character would stand on a floor if it sank by `depth`. To perch on an edge is not to stand on one. */
bool fh_has_floor_within(const fh_mode_step *step, float depth);

#endif
