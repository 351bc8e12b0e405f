/* A move on the ground: short strides, each of which glides, or else walks and then steps up or snaps down. */
#include "mover/solver.h"

/* A capsule that clears something by its skin at both ends of a stride this long has cleared it all the way. */
#define STRIDE_PER_RADIUS 0.4F
/* Bounds the work. Past it, strides are longer and none glides. */
#define MAX_STRIDES 512
/* A contact normal this close to its face's is on the face, and not rolling over an edge. */
#define ON_FACE_COSINE 0.9999F

/* A push that rises by more than this for each metre along the level lifts the mover, and is not walked. */
#define STEEPEST_WALKED_PUSH 0.5F

/* A guarded stride slides along so many edges in a corner, and then stays where it is. */
#define MOST_EDGES_GUARDED 2
/* Walls that are within 45 degrees of facing each other are a pinch, and not a corner. */
#define PINCH_COSINE (-0.7F)

static stance stride(solver *s, const stance *from, fh_vec3 wish) {
    expect_walk(s, from->at, vec_zero(), wish);
    fh_look(s, from->at, vec_length(wish) * SLOPE_ALLOWANCE);
    stance begun = {fh_unstick(s, from->at), from->ground};
    s->blocked = false;
    s->obstacle_count = 0;
    s->stood_on = &from->ground;
    stance to = {fh_advance(s, begun.at, wish, fh_steer_on_ground), no_footing()};
    /* Before the step is tried, while the batch still holds what is here. */
    fh_vec3 walked_to = to.at;
    s->stood_on = NULL;
    footing under = fh_footing_at(s, walked_to);
    if (!fh_step_up(s, &begun, wish, walked_to, &to)) {
        fh_snap_down(s, &begun.ground, wish, (stance){walked_to, under}, &to);
    }
    return to;
}

static void measure_step(const solver *s, const stance *from, const stance *to, mover_data *mover) {
    bool stepped = fabsf(fh_step_between(s, &from->ground, &to->ground)) > LEAST_STEP_SKINS * s->skin;
    if (stepped || vec_dot(from->ground.normal, from->ground.face) < ON_FACE_COSINE ||
        vec_dot(to->ground.normal, to->ground.face) < ON_FACE_COSINE || !is_tread(s, &to->ground)) {
        mover->stepped_height += over_face(s, &from->ground, vec_sub(to->at, from->at));
        mover->stepped = mover->stepped || stepped;
    }
}

/* A gap that is a hair narrower than the skins stops a walk dead, but a glide gets through it. */
static bool is_in_pinch(const solver *s) {
    const plane *walls = s->contacts.planes;
    return s->contacts.count == 2 &&
           vec_dot(vec_unit(vec_flat(walls[0].normal)), vec_unit(vec_flat(walls[1].normal))) < PINCH_COSINE;
}

static void glide_or_stride(solver *s, const stance *from, fh_vec3 wish, bool is_short, stance *to, mover_data *mover) {
    if (mover->hindered || !is_short || !fh_glide(s, from, wish, to)) {
        *to = stride(s, from, wish);
        mover->hindered = s->blocked && !(vec_equal(from->at, to->at) && is_in_pinch(s));
        mover->hit_wall = mover->hit_wall || s->blocked;
    }
}

static void take_stride(solver *s, const stance *from, fh_vec3 wish, bool is_short, stance *to, mover_data *mover) {
    /* Only where it ends is part of the path: all on the way there is tries and probes. */
    mover_data *traveller = s->traveller;
    s->traveller = NULL;
    if (s->has_one_way) {
        fh_solver_choose(s, s->choice, s->chosen);
    }
    s->one_way_from = from->at;
    glide_or_stride(s, from, wish, is_short, to, mover);
    for (int edges = 0; s->guards_ledges && !vec_is_zero(wish) && fh_guard_ledge(s, to, &wish); edges++) {
        wish = edges < MOST_EDGES_GUARDED ? wish : vec_zero();
        glide_or_stride(s, from, wish, is_short, to, mover);
    }
    s->traveller = traveller;
    pass_by(s, to->at);
}

/* Returns the last ground that it had. */
static footing take_strides(solver *s, stance *now, fh_vec3 wish, mover_data *mover) {
    float longest = s->radius * STRIDE_PER_RADIUS;
    float needed = vec_length_squared(wish) < longest * longest ? 0 : vec_length(wish) / longest;
    bool is_short = needed < MAX_STRIDES;
    int count = is_short ? (int)needed + 1 : MAX_STRIDES;
    fh_vec3 part = count > 1 ? vec_scale(wish, 1 / (float)count) : wish;
    for (int i = 0; i < count; i++) {
        stance from = *now;
        take_stride(s, &from, part, is_short, now, mover);
        if (now->ground.kind == FOOTING_NONE) {
            s->blocked = false;
            now->at = fh_advance(s, now->at, vec_scale(part, (float)(count - 1 - i)), fh_steer_level);
            mover->hit_wall = mover->hit_wall || s->blocked;
            return from.ground;
        }
        measure_step(s, &from, now, mover);
        if (vec_equal(from.at, now->at)) {
            break;
        }
    }
    return now->ground;
}

void fh_walk_on_ground(solver *s, stance *now, fh_vec3 wish, mover_data *mover) {
    bool flat_footed = mover->settings.flat_footed;
    float sink = flat_footed ? fh_roll_onto_edge(s, now) : 0;
    footing last = take_strides(s, now, wish, mover);
    if (flat_footed) {
        mover->stepped_height += fh_stand_level(s, now, &last) - sink;
    }
}

fh_vec3 fh_yield(solver *s, fh_vec3 push, mover_data *mover) {
    const collider_data *ground = ground_collider(s->world, mover);
    fh_vec3 level = vec_flat(push);
    if (!ground || ground->moved || push.y >= vec_length(level) * STEEPEST_WALKED_PUSH) {
        float share = fh_cast(s, vec_zero(), push);
        return slide(s, vec_scale(push, share), vec_scale(push, 1 - share));
    }
    stance now = {vec_zero(), fh_footing_load(s)};
    fh_walk_on_ground(s, &now, level, mover);
    /* If it was pushed off an edge, its next move finds that out, and reports it. */
    if (now.ground.kind != FOOTING_NONE) {
        fh_footing_store(s, now.at, &now.ground, mover);
    }
    return now.at;
}
