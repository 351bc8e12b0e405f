/* All that moves a mover but its own wish: carriers, kinematic colliders, solids that it is in, and other movers. */
#ifndef FOOTHOLD_MOVER_PUSH_PUSH_H
#define FOOTHOLD_MOVER_PUSH_PUSH_H

#include "mover/walk/walk.h"

/* ---- yield.c ---- */

/* Begins the journey of a mover that is moved by something else. */
void fh_yield_begin(journey *j, const solver *s, fh_vec3 at);
/* Gives way to a push. If it may walk and has ground, that is a walk, with its slopes and steps. */
void fh_yield(solver *s, journey *j, fh_vec3 push, bool may_walk);
/* Writes what came of it to the mover, for its next move to report. */
void fh_yield_finish(const solver *s, const journey *j, mover_data *mover);

/* ---- carry.c ---- */

/* What carries the mover, or null if nothing does or it is another mover. */
const collider_data *fh_carrier_of(const fh_world *world, const mover_data *mover);
/* How far this tick carries it, in world axes. Brings its carried velocity and its turn up to date. */
fh_vec3 fh_carry(const fh_world *world, mover_data *mover, const collider_data *carrier);
/* The belt or the current by which a carrier moves the mover, apart from its own motion. */
fh_vec3 fh_surface_velocity(const fh_world *world, const mover_data *mover, const collider_data *carrier);

/* The centre of the capsule's foot. A platform that tilts about it leaves the same point touching. */
static inline fh_pos riding_point(const mover_data *mover) {
    return pos_offset(mover->position, vec_scale(mover->up, mover->settings.radius));
}

/* ---- mount.c ---- */

/* Where the top of a rider's mount was when it last followed it. */
fh_pos fh_seat_of(const fh_world *world, const mover_data *rider);
/* How far a rider must go to catch up with its mount, in world axes. Brings its carried velocity up to date. */
fh_vec3 fh_follow_mount(const fh_world *world, mover_data *rider);
/* Of a move that travelled from `from`, without what steps and overlaps added to it. In world axes. */
fh_vec3 fh_velocity_for_riders(const solver *s, const journey *j, fh_vec3 from, fh_vec3 wish, bool walked, float dt);

/* ---- meet.c ---- */

/* How far a collider's motion in this tick takes a place, in the frame. */
static inline fh_vec3 motion_at(const solver *s, const collider_data *collider, fh_pos place) {
    return into_frame(&s->frame, collider_carry(collider, place));
}

/* How far a collider's turn in this tick swings the head end of the axis about the foot end. */
float fh_axis_swing(const mover_data *mover, const collider_data *collider);

/* A collider that swings the axis by less than this many radii in a tick does not tilt. */
#define LEAST_TILT_PER_RADIUS (TOUCH_PER_RADIUS / 100)

static inline bool tilts(const mover_data *mover, const collider_data *collider) {
    return fh_axis_swing(mover, collider) > LEAST_TILT_PER_RADIUS * mover->settings.radius;
}

/* Finds the planes by which one kinematic collider stops a capsule that went from the origin to `at` in this tick.
 * Returns the place that their gaps are as from. */
fh_vec3 fh_meet(solver *s, uint32_t pusher, fh_vec3 at);

/* ---- vessel.c ---- */

/* Lists the kinematic colliders within `margin` of the capsule's way from the origin, in the scratch memory. */
uint32_t fh_list_pushers(solver *s, fh_vec3 at, float margin);
/* A collider whose motion is the land's for this mover and tick, or null for the land itself. `count` pushers must
 * have been listed along the carry. It overwrites that list. */
const collider_data *fh_choose_vessel(solver *s, const collider_data *carrier, uint32_t count, fh_vec3 carry);

/* ---- crush.c ---- */

bool fh_still_crushes(const solver *s, const crush *face);
/* A crusher's face, with its gap as from `at`. */
plane fh_crush_plane(const solver *s, const crush *face, fh_vec3 at);
/* Puts up a fence for each crusher: the mover may not go deeper than it is at `at`. */
void fh_fence_crushers(solver *s, fh_vec3 at);
/* Remembers a face, unless it is known or there is no room. */
void fh_add_crusher(const solver *s, const plane *face, mover_data *mover);
/* Makes the mover's crushers those of these faces that are really inside it, the first ones first. */
void fh_keep_crushers(solver *s, fh_vec3 at, const plane *faces, uint32_t count, mover_data *mover);

/* ---- solid.c ---- */

bool fh_is_inside_solid(const solver *s, uint32_t collider, fh_vec3 at);
/* The same at the origin, before the solid moved in this tick. */
bool fh_was_inside_solid(const solver *s, uint32_t collider);
/* Remembers the face of the shortest way out, as a crusher. */
void fh_be_crushed_by_solid(const solver *s, uint32_t solid, fh_vec3 at, mover_data *mover);
/* The way from the origin to a place that is outside every solid. If there is none, they crush the mover. */
fh_vec3 fh_way_out_of_solids(solver *s, mover_data *mover);

static inline fh_vec3 leave_solids(solver *s, mover_data *mover) {
    if (!space_of(s->world)->has_had_solids) {
        return vec_zero();
    }
    /* The axis, with room for rounding. A copy of a mover may be elsewhere, and has no cache of its own. */
    fh_vec3 half = vec_along(vec_all(s->skin), vec_abs(mover->up), s->axis / 2);
    bounds box = bounds_around(pos_offset(mover->position, vec_scale(mover->up, mover->height / 2)), half);
    bool may_be_inside = mover != mover_at(s->world, s->index) || fh_any_solid_near(s->world, s->index, &box);
    return may_be_inside ? fh_way_out_of_solids(s, mover) : vec_zero();
}

/* ---- neighbours.c ---- */

/* Parts the mover from those that it overlaps, and puts up a fence toward each that could be met within `reach`.
 * Changes the wish to part from the soft ones over `dt`, and to give way in a jam. Returns the room that it owes. */
float fh_meet_neighbours(solver *s, journey *j, fh_vec3 *wish, float reach, float dt, mover_data *mover);

/* ---- jam.c ---- */

/* The gap that a mover in a jam leaves to those who are ahead of it. */
#define JAM_GAP_PER_RADIUS 1.0F

/* How far the mover should back away from a neighbour. `normal` is toward the mover, in world axes. */
float fh_room_owed(const solver *s, uint32_t other_index, fh_vec3 normal, float room);
float fh_longest_back_off(const solver *s, float dt);
/* The wish of a mover that owes room. `owed` is the sum of the ways back, and `all_owed` that of their lengths. */
fh_vec3 fh_back_off(const solver *s, fh_vec3 wish, fh_vec3 owed, float all_owed, float dt);
/* After a move in which it owed this much room, brings `held_up` and `cornered` up to date. */
void fh_note_hold_up(const solver *s, const journey *j, float owed, float dt, mover_data *mover);
/* As a tick begins, sets what the others read of those during their moves. */
void fh_show_hold_up(mover_data *mover);

/* ---- shove.c, weight.c ---- */

/* Pushes one mover, on the calling thread, and puts the pusher among its contacts. It does not publish it. */
void fh_shove(fh_world *world, uint32_t index, fh_vec3 push, uint32_t pusher, const separation *apart);

/* A mover that is this many times as heavy as another shoves it at its full pace. */
#define OVERWHELMING_WEIGHT 3.0F

/* From 0, if the first is no heavier, to 1 if the second gives way altogether. */
static inline float outweighs(const mover_data *first, const mover_data *second) {
    return clamp_float((first->settings.weight / second->settings.weight - 1) / (OVERWHELMING_WEIGHT - 1), 0, 1);
}

#endif
