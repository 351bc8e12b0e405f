/* Kinematic colliders act as a tick begins. The mover first goes with its vessel, then with its carrier, and then gives
 * way to whatever has moved into it. Each of those is a sweep. */
#include "geometry/shortest_move.h"
#include "mover/push/push.h"

#include <string.h>

#define PUSH_ROUNDS 4
/* Room is left for the planes of all that does not push. */
#define MAX_DEMANDS (MAX_PUSH_PLANES - MAX_SOLVER_PLANES)
/* A surface that meets the capsule aslant, or drives it along a wall, may move it this many times as far as itself. */
#define WEDGE_GAIN 2.0F
/* Depth that has built up is given back at this many radii a second. */
#define GIVE_BACK_RADII 10.0F

typedef struct ride {
    solver solver;
    journey journey;
    const collider_data *carrier, *vessel;
    fh_vec3 carried;        /* Where it was before any push. */
    uint32_t pusher_count;  /* Of those in the scratch memory, which may still be inside it. */
    collider_filter others; /* What can stop a push: all but the pushers. */
    float longest, pushed;  /* How far it may be pushed in this tick, and has been. */
    /* The crushers' faces, and the gap that each must be brought to in this tick. */
    uint32_t face_count;
    const crush *faces[MAX_CRUSHERS];
    float owed_gaps[MAX_CRUSHERS];
    /* Those faces and then the pushers', with gaps as from where the mover has got to. */
    uint32_t demand_count;
    plane demands[MAX_DEMANDS];
} ride;

static float give_back(const solver *s) { return GIVE_BACK_RADII * s->radius * space_of(s->world)->dt; }

/* How far this tick took the surface at a plane's point, as the carried mover sees it. */
static fh_vec3 surface_motion(const ride *r, const plane *p) {
    const solver *s = &r->solver;
    fh_vec3 velocity = collider_velocity(s->world, collider_at(s->world, p->source), frame_place(&s->frame, p->point));
    return vec_sub(vec_scale(into_frame(&s->frame, velocity), space_of(s->world)->dt), r->carried);
}

static void allow_push(ride *r, float surface_travel) {
    r->longest = max_float(r->longest, WEDGE_GAIN * surface_travel + give_back(&r->solver));
}

/* In the air, what fixed geometry stops of the carried velocity is gone. */
static void clip_carried_velocity(const ride *r, fh_vec3 vessel_motion, mover_data *mover) {
    const solver *s = &r->solver;
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        fh_vec3 normal = out_of_frame(&s->frame, p->normal);
        float least = min_float(vec_dot(p->normal, vessel_motion) / space_of(s->world)->dt, 0);
        float lacking = is_touching(s, p) ? least - vec_dot(normal, mover->carried_velocity) : 0;
        mover->carried_velocity = vec_along(mover->carried_velocity, normal, max_float(lacking, 0));
    }
}

static bool stands_on_crusher(const solver *s) {
    return ground_collider(s->world, s->mover) && is_crusher(s, s->mover->ground_id.index);
}

static void be_carried(ride *r, fh_vec3 carry, mover_data *mover) {
    solver *s = &r->solver;
    collider_filter fixed = {.choice = FIXED_COLLIDERS, .skips_passive = true};
    set_filter(s, fixed, vec_zero());
    fh_vec3 aboard = r->vessel ? motion_at(s, r->vessel, riding_point(mover)) : vec_zero();
    if (r->vessel && fh_cast(s, vec_zero(), aboard) < 1) {
        r->vessel = NULL;
        aboard = vec_zero();
    }
    fh_yield_begin(&r->journey, s, aboard);
    fh_vec3 rest = vec_sub(carry, aboard);
    /* A floor that has come up into the mover does not take it along as it goes down again. */
    rest = stands_on_crusher(s) ? vec_reject(rest, r->journey.ground.normal) : rest;
    if (!vec_is_zero(rest)) {
        fixed.vessel = r->vessel;
        set_filter(s, fixed, aboard);
        const collider_data *ground = ground_collider(s->world, mover);
        fh_yield(s, &r->journey, rest, ground && fh_filter_passes(s, mover->ground_id.index) && !stands_on_crusher(s));
    }
    r->carried = r->journey.path.at;
    if (r->journey.path.touched && !mover_on_ground(mover)) {
        fh_find_planes(s, r->carried, 0);
        clip_carried_velocity(r, aboard, mover);
    }
}

static void reckon_faces(ride *r) {
    const solver *s = &r->solver;
    r->face_count = 0;
    for (uint32_t i = 0; i < s->mover->crush_count; i++) {
        if (fh_still_crushes(s, &s->mover->crushes[i])) {
            plane face = fh_crush_plane(s, &s->mover->crushes[i], r->carried);
            float advance = max_float(vec_dot(surface_motion(r, &face), face.normal), 0);
            allow_push(r, advance);
            /* A mover that is walking out by itself is not hurried. */
            float own = vec_dot(into_frame(&s->frame, s->mover->pace), face.normal) * space_of(s->world)->dt;
            float back = clamp_float(give_back(s) - own, 0, give_back(s));
            r->owed_gaps[r->face_count] = min_float(face.gap + advance + back, 0);
            r->faces[r->face_count++] = &s->mover->crushes[i];
        }
    }
}

/* Keeps those that can have moved into the capsule. One that it began inside of is left by the shortest way instead. */
static void find_pushers(ride *r) {
    solver *s = &r->solver;
    uint32_t *pushers = s->memory->pushers;
    uint32_t count = fh_list_pushers(s, r->carried, 0);
    bool vessel_tilts = r->vessel && tilts(s->mover, r->vessel);
    r->pusher_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const collider_data *collider = collider_at(s->world, pushers[i]);
        bool is_known = is_crusher(s, pushers[i]) && collider->shape->hull.solid;
        if (!is_known && (vessel_tilts || !fh_move_together(s->mover, collider, r->vessel)) &&
            !fh_was_inside_solid(s, pushers[i])) {
            pushers[r->pusher_count++] = pushers[i];
        }
    }
}

static bool is_violated(const solver *s, const plane *demand) { return demand->gap < -s->touch; }

/* Adds one collider's planes to the demands, if it is inside the capsule. */
static bool add_demands(ride *r, uint32_t pusher) {
    solver *s = &r->solver;
    fh_vec3 at = r->journey.path.at;
    fh_vec3 met = fh_meet(s, pusher, at);
    uint32_t count = r->demand_count;
    bool pushes = false;
    for (uint32_t i = 0; i < s->near.count && count < MAX_DEMANDS; i++) {
        plane *demand = &r->demands[count++];
        *demand = s->near.planes[i];
        demand->gap += vec_dot(demand->normal, vec_sub(at, met));
        if (is_violated(s, demand)) {
            allow_push(r, vec_length(surface_motion(r, demand)));
            pushes = true;
        }
    }
    r->demand_count = pushes ? count : r->demand_count;
    return pushes;
}

/* Lists what the pushers ask of the mover where it has got to, and returns the deepest, or null. A pusher that is
 * satisfied becomes one of the others, which no push can enter. */
static const plane *find_demands(ride *r) {
    solver *s = &r->solver;
    for (r->demand_count = 0; r->demand_count < r->face_count; r->demand_count++) {
        r->demands[r->demand_count] = fh_crush_plane(s, r->faces[r->demand_count], r->journey.path.at);
        r->demands[r->demand_count].gap -= r->owed_gaps[r->demand_count];
    }
    r->others = (collider_filter){.skips_passive = true};
    uint32_t *pushers = s->memory->pushers;
    uint32_t count = 0;
    for (uint32_t i = 0; i < r->pusher_count; i++) {
        if (add_demands(r, pushers[i])) {
            pushers[count++] = pushers[i];
        }
    }
    r->pusher_count = count;
    for (; r->others.ignored_count < count && r->others.ignored_count < MAX_IGNORED; r->others.ignored_count++) {
        r->others.ignored[r->others.ignored_count] = pushers[r->others.ignored_count];
    }
    const plane *deepest = NULL;
    for (uint32_t i = 0; i < r->demand_count; i++) {
        const plane *demand = &r->demands[i];
        deepest = is_violated(s, demand) && (!deepest || demand->gap < deepest->gap) ? demand : deepest;
    }
    return deepest;
}

static void be_pushed(ride *r, fh_vec3 push, bool may_walk) {
    push = vec_shorten(push, max_float(r->longest - r->pushed, 0));
    r->pushed += vec_length(push);
    fh_yield(&r->solver, &r->journey, push, may_walk);
}

/* The shortest push that meets the demands from `first` up to `end`, and goes no deeper into the other planes. */
static bool find_push_for(const ride *r, uint32_t first, uint32_t end, const plane_set *others, fh_vec3 *push) {
    plane planes[MAX_PUSH_PLANES];
    uint32_t count = r->demand_count + (others ? others->count : 0);
    for (uint32_t i = 0; i < count; i++) {
        planes[i] = i < r->demand_count ? r->demands[i] : others->planes[i - r->demand_count];
        planes[i].gap = i >= first && i < end ? planes[i].gap : max_float(planes[i].gap, 0);
    }
    return fh_find_push(&r->solver, planes, count, push);
}

/* On its feet, a mover is pushed up slopes and over steps, which the contact planes alone would take for walls. */
static bool walk_away(ride *r) {
    solver *s = &r->solver;
    fh_vec3 push;
    bool walks = r->pusher_count > 0 && r->journey.ground.kind != FOOTING_NONE && !stands_on_crusher(s) &&
                 fh_filter_passes(s, s->mover->ground_id.index) &&
                 find_push_for(r, r->face_count, r->demand_count, NULL, &push);
    if (walks) {
        be_pushed(r, push, true);
    }
    return walks;
}

/* Goes where there is room. Where there is none for all, it gives way to one, or else goes straight back. */
static void give_way(ride *r, const plane *deepest) {
    solver *s = &r->solver;
    fh_vec3 at = r->journey.path.at;
    fh_find_planes(s, at, min_float(-deepest->gap, s->radius));
    fh_vec3 push;
    bool found = find_push_for(r, 0, r->demand_count, &s->near, &push);
    for (uint32_t i = 0; i < r->demand_count && !found; i++) {
        found = is_violated(s, &r->demands[i]) && find_push_for(r, i, i + 1, &s->near, &push);
    }
    if (found) {
        be_pushed(r, push, false);
        return;
    }
    float length = min_float(-deepest->gap, r->longest - r->pushed);
    for (uint32_t i = 0; i < r->demand_count; i++) {
        float closing = -vec_dot(r->demands[i].normal, deepest->normal);
        length = closing > CONE_SLACK ? min_float(length, max_float(r->demands[i].gap, 0) / closing) : length;
    }
    push = vec_scale(deepest->normal, max_float(length, 0));
    be_pushed(r, vec_scale(push, fh_cast(s, at, push)), false);
}

static void answer_pushers(ride *r, mover_data *mover) {
    solver *s = &r->solver;
    r->longest = 0;
    r->pushed = 0;
    reckon_faces(r);
    find_pushers(r);
    if (r->pusher_count == 0 && mover->crush_count == 0) {
        return;
    }
    const plane *deepest = find_demands(r);
    for (int round = 0; round < PUSH_ROUNDS && deepest; round++) {
        fh_vec3 from = r->journey.path.at;
        fh_note_contact(s, &r->journey.path, deepest);
        set_filter(s, r->others, from);
        bool walked = round == 0 && walk_away(r);
        if (!walked) {
            give_way(r, deepest);
        }
        if (!walked && vec_equal(from, r->journey.path.at)) {
            break;
        }
        deepest = find_demands(r);
    }
    for (uint32_t i = 0; i < r->face_count; i++) {
        r->demands[i].gap += r->owed_gaps[i];
    }
    fh_keep_crushers(s, r->journey.path.at, r->demands, r->demand_count, mover);
}

/* Holds all that a solver would list for a mover that goes by `way`, in world axes. */
static bounds bounds_of_way(const mover_data *mover, fh_vec3 way) {
    float radius = mover->settings.radius;
    fh_vec3 half = vec_along(vec_all(radius * REACH_PER_RADIUS), vec_abs(mover->up), mover->height / 2 - radius);
    return bounds_around(pos_offset(mover->position, vec_along(vec_scale(way, 0.5F), mover->up, mover->height / 2)),
                         vec_along(half, vec_abs(way), 0.5F));
}

/* The usual case, in which nothing carries it and nothing near it has moved. */
static bool is_on_still_land(const fh_world *world, uint32_t index, const mover_data *mover) {
    uint32_t carried[3];
    memcpy(carried, &mover->carried_velocity, sizeof carried);
    uint32_t causes = carried[0] | carried[1] | carried[2] | mover->crush_count | mover->carrier.generation |
                      mover->attached_to.generation | mover->ground_mover.generation;
    const collider_data *ground = mover->ground_id.generation ? collider_at(world, mover->ground_id.index) : NULL;
    if (causes != 0 || (ground && (ground->moved || !vec_is_zero(ground->settings.surface.conveyor)))) {
        return false;
    }
    if (capsule_is_calm(world, index)) {
        return true;
    }
    bounds box = bounds_of_way(mover, vec_zero());
    return !fh_any_kinematic_near(world, index, &space_of(world)->caches[index], &box, true);
}

/* The usual ride: all that is near goes with a carrier that does not tilt, so there is nothing to sweep against. */
static bool is_alone_with_carrier(const fh_world *world, uint32_t index, const collider_data *carrier, fh_vec3 carry,
                                  scratch *memory) {
    const mover_data *mover = mover_at(world, index);
    if (!carrier || !carrier->moved || mover->crush_count > 0 || !vec_is_zero(carrier->settings.surface.conveyor)) {
        return false;
    }
    bounds box = bounds_of_way(mover, carry);
    capsule_cache *cache = &space_of(world)->caches[index];
    bool in_clearing = clearing_covers(world, &cache->air, &box) ||
                       fh_clearing_renew(world, &cache->air, &box, mover->settings.radius, memory->batch);
    /* Only now, since the clearing serves the mover's own move too. */
    if (tilts(mover, carrier)) {
        return false;
    }
    uint32_t count = (in_clearing ? fh_kinematics_near : fh_colliders_near)(world, index, cache, &box, memory->pushers);
    for (uint32_t i = 0; i < count; i++) {
        const collider_data *other = collider_at(world, memory->pushers[i]);
        if (other->moved ? !fh_move_together(mover, carrier, other)
                         : !fh_collider_is_clear_of(world, other, &box, 0, memory->batch)) {
            return false;
        }
    }
    return true;
}

static bool ride_with_solver(fh_world *world, uint32_t index, const collider_data *carrier, fh_vec3 carry,
                             scratch *memory) {
    mover_data *mover = &movers_of(world)->movers[index];
    ride r;
    r.carrier = carrier;
    solver *s = &r.solver;
    fh_solver_begin(s, world, index, mover, memory);
    fh_fence_crushers(s, vec_zero());
    /* Here the crushers' faces are demands, and not fences. */
    s->fence_count = 0;
    carry = into_frame(&s->frame, carry);
    s->velocity = vec_scale(carry, 1 / space_of(world)->dt);
    uint32_t near = fh_list_pushers(s, carry, 0);
    if (near == 0 && vec_is_zero(carry) && mover->crush_count == 0) {
        return false;
    }
    r.vessel = fh_choose_vessel(s, r.carrier, near, carry);
    be_carried(&r, carry, mover);
    answer_pushers(&r, mover);
    fh_yield_finish(s, &r.journey, mover);
    mover->tick.deflected = vec_length(vec_sub(r.journey.path.at, carry)) > s->touch;
    return true;
}

bool fh_mover_ride(fh_world *world, uint32_t index, scratch *memory) {
    mover_data *mover = &movers_of(world)->movers[index];
    mover->tick = (tick_record){.progress = NOT_MOVED};
    mover->push_count = 0;
    if (mover->jam.held_up > 0) {
        fh_show_hold_up(mover);
    }
    if (mover->settings.puppet || is_on_still_land(world, index, mover)) {
        return false;
    }
    const collider_data *carrier = fh_carrier_of(world, mover);
    fh_vec3 carry = vec_shorten(fh_carry(world, mover, carrier), FH_MAX_DISPLACEMENT);
    if (!is_alone_with_carrier(world, index, carrier, carry, memory)) {
        return ride_with_solver(world, index, carrier, carry, memory);
    }
    mover->position = within_world(pos_offset(mover->position, carry));
    mover->tick.shift = carry;
    mover->contact_count = 0;
    mover->rests = false;
    return true;
}
