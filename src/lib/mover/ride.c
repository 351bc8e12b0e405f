/* Moving colliders act as a tick begins. The ground carries the mover, and every other collider is met by its motion
 * relative to that, so a cabin of separate parts is simply at rest. */
#include "mover/solver.h"

#define PUSH_ROUNDS 3
#define MAX_DEMANDS MAX_SOLVER_PLANES

typedef struct ride {
    solver solver;
    uint32_t pusher_count;
    /* The faces of moving colliders, with gaps as from where the mover has got to. */
    uint32_t demand_count;
    plane demands[MAX_DEMANDS + MAX_SOLVER_PLANES];
} ride;

/* The centre of the capsule's foot. A platform that tilts about it leaves the same point touching. */
static fh_pos riding_point(const mover_data *mover) {
    return pos_offset(mover->position, vec_scale(mover->up, mover->settings.radius));
}

static float turn_about(const collider_data *collider, fh_vec3 up) {
    if (!collider->moved || quat_equal(collider->before.rotation, collider->now.rotation)) {
        return 0;
    }
    fh_quat turn = fh_quat_multiply(collider->now.rotation, fh_quat_inverse(collider->before.rotation));
    float sine = vec_dot(vec(turn.x, turn.y, turn.z), up);
    return (float)(2 * fh_atan2((double)(turn.w < 0 ? -sine : sine), (double)fabsf(turn.w)));
}

static fh_vec3 carry_of(const fh_world *world, mover_data *mover) {
    if (!mover_on_ground(mover)) {
        return vec_scale(mover->carried_velocity, space_of(world)->dt);
    }
    const collider_data *ground = ground_collider(world, mover);
    mover->carried_velocity = ground ? conveyor_velocity(ground, mover->ground.face) : vec_zero();
    fh_vec3 carry = vec_scale(mover->carried_velocity, space_of(world)->dt);
    if (ground && ground->moved) {
        carry = vec_add(carry, collider_carry(ground, riding_point(mover)));
        mover->carried_velocity = vec_scale(carry, 1 / space_of(world)->dt);
        mover->unreported_turn += turn_about(ground, mover->up);
    }
    return carry;
}

static void find_pushers(ride *r, fh_vec3 goal) {
    solver *s = &r->solver;
    r->pusher_count = 0;
    if (!space_of(s->world)->anything_moved) {
        return;
    }
    uint32_t *pushers = s->memory->pushers;
    bounds box = fh_sweep_bounds(s, vec_zero(), goal, 0);
    uint32_t count = fh_colliders_near(s->world, s->index, &box, pushers);
    for (uint32_t i = 0; i < count; i++) {
        if (space_of(s->world)->colliders[pushers[i]].moved && !is_crusher(s, pushers[i])) {
            pushers[r->pusher_count++] = pushers[i];
        }
    }
}

/* Where a mover that heads for `goal` ends up, if only this collider exists. It starts where the collider's motion
 * would have taken it, which is as clear of the collider as it was before. */
static fh_vec3 meet(solver *s, uint32_t pusher, fh_vec3 goal) {
    fh_vec3 start = into_frame(&s->frame, collider_carry(collider_at(s->world, pusher), riding_point(s->mover)));
    fh_solver_choose(s, ONE_COLLIDER, pusher);
    s->one_way_from = start;
    fh_vec3 path = vec_sub(goal, start);
    float share = fh_cast(s, start, path);
    return share < 1 ? slide(s, vec_along(start, path, share), vec_scale(path, 1 - share)) : goal;
}

/* Lists what the moving colliders ask of a mover at `at`, and returns the face that is deepest inside it. */
static const plane *find_demands(ride *r, fh_vec3 at) {
    solver *s = &r->solver;
    r->demand_count = 0;
    for (uint32_t i = 0; i < s->mover->crush_count; i++) {
        if (is_crusher(s, s->mover->crushes[i].collider.index)) {
            r->demands[r->demand_count++] = fh_crush_plane(s, &s->mover->crushes[i], at);
        }
    }
    for (uint32_t i = 0; i < r->pusher_count; i++) {
        fh_vec3 met = meet(s, s->memory->pushers[i], at);
        fh_look(s, met, 0);
        for (uint32_t k = 0; k < s->seen.count && r->demand_count < MAX_DEMANDS; k++) {
            plane *demand = &r->demands[r->demand_count++];
            *demand = s->seen.planes[k];
            demand->gap += vec_dot(demand->normal, vec_sub(at, met));
        }
    }
    const plane *deepest = NULL;
    for (uint32_t i = 0; i < r->demand_count; i++) {
        deepest = r->demands[i].gap < (deepest ? deepest->gap : -s->touch) ? &r->demands[i] : deepest;
    }
    return deepest;
}

/* Goes where all the demands and the fixed geometry leave room. If there is none, it yields straight back. */
static fh_vec3 give_way(ride *r, fh_vec3 at, const plane *deepest) {
    solver *s = &r->solver;
    fh_solver_choose(s, STILL_COLLIDERS, 0);
    fh_look(s, at, min_float(-deepest->gap, s->radius));
    uint32_t count = r->demand_count;
    for (uint32_t i = 0; i < s->seen.count; i++) {
        r->demands[count] = s->seen.planes[i];
        r->demands[count++].gap = max_float(s->seen.planes[i].gap, 0);
    }
    fh_vec3 push;
    if (fh_solve_push(r->demands, count, s->touch / 4, &push)) {
        return slide(s, at, push);
    }
    /* Between two moving faces there is no yielding to one without entering the other. */
    for (uint32_t i = 0; i < r->demand_count; i++) {
        if (r->demands[i].gap < s->touch && vec_dot(r->demands[i].normal, deepest->normal) < CEILING_NORMAL_Y) {
            bool floor_wins = is_floor(s, &r->demands[i]) && !is_floor(s, deepest);
            if (floor_wins) {
                return cast(s, at, vec_scale(r->demands[i].normal, max_float(-r->demands[i].gap, 0)));
            }
            if (!is_floor(s, deepest)) {
                return cast(s, at, vec_scale(deepest->normal, (r->demands[i].gap - deepest->gap) / 2));
            }
        }
    }
    return cast(s, at, vec_scale(deepest->normal, -deepest->gap));
}

/* In the air, what fixed geometry stops of the carried velocity is gone. */
static void clip_carried_velocity(const solver *s, uint32_t first_contact, mover_data *mover) {
    fh_vec3 normals[FH_MAX_CONTACTS];
    uint32_t count = 0;
    for (uint32_t i = first_contact; i < s->contacts.count; i++) {
        normals[count++] = out_of_frame(&s->frame, s->contacts.planes[i].normal);
    }
    if (count > 0 && !mover_on_ground(mover)) {
        mover->carried_velocity = fh_project(mover->carried_velocity, normals, count);
    }
}

static fh_vec3 carry_and_push(ride *r, fh_vec3 carry, mover_data *mover) {
    solver *s = &r->solver;
    fh_vec3 goal = carry;
    for (uint32_t i = 0; i < r->pusher_count; i++) {
        goal = meet(s, s->memory->pushers[i], goal);
    }
    fh_solver_choose(s, STILL_COLLIDERS, 0);
    uint32_t first_contact = s->contacts.count;
    fh_vec3 at = vec_is_zero(goal) ? goal : fh_yield(s, goal, mover);
    clip_carried_velocity(s, first_contact, mover);
    if (!vec_equal(at, carry)) {
        find_pushers(r, at);
    }
    const plane *deepest = find_demands(r, at);
    for (int round = 0; round < PUSH_ROUNDS && deepest; round++) {
        fh_note_contact(s, deepest);
        at = give_way(r, at, deepest);
        deepest = find_demands(r, at);
    }
    fh_keep_crushers(s, at, r->demands, deepest ? r->demand_count : 0, mover);
    return at;
}

void fh_mover_ride(fh_world *world, uint32_t index, scratch *memory) {
    mover_data *mover = &movers_of(world)->movers[index];
    mover->shift = vec_zero();
    mover->deflected = false;
    mover->push_count = 0;
    if (mover->settings.puppet) {
        return;
    }
    fh_vec3 carry = carry_of(world, mover);
    if (!space_of(world)->anything_moved && vec_is_zero(carry) && mover->crush_count == 0) {
        return;
    }
    ride r;
    solver *s = &r.solver;
    fh_solver_begin(s, world, index, memory);
    fh_fence_crushers(s);
    /* Here the crushers' faces are demands, and not fences. */
    s->fence_count = 0;
    carry = into_frame(&s->frame, vec_shorten(carry, FH_MAX_DISPLACEMENT));
    s->velocity = vec_scale(carry, 1 / space_of(world)->dt);
    find_pushers(&r, carry);
    if (r.pusher_count == 0 && vec_is_zero(carry) && mover->crush_count == 0) {
        return;
    }
    fh_vec3 at = carry_and_push(&r, carry, mover);
    fh_solver_finish(s, at, 0, mover);
    mover->push_count = mover->contact_count;
    mover->shift = out_of_frame(&s->frame, at);
    mover->deflected = vec_length(vec_sub(at, carry)) > s->touch;
    mover->rested_at = 0;
}
