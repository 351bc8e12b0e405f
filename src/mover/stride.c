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

static stance stride(solver *s, const stance *from, fh_vec3 wish) {
    expect_walk(s, from->at, vec_zero(), wish);
    fh_look(s, from->at, vec_length(wish) * SLOPE_ALLOWANCE);
    stance begun = {fh_unstick(s, from->at), from->ground};
    s->blocked = false;
    s->obstacle_count = 0;
    s->stood_on = &from->ground;
    stance to = {fh_advance(s, begun.at, wish, fh_steer_on_ground), {FOOTING_NONE}};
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

void fh_walk_on_ground(solver *s, stance *now, fh_vec3 wish, mover_data *mover) {
    float needed = vec_length(wish) / (s->radius * STRIDE_PER_RADIUS);
    bool short_strides = needed < MAX_STRIDES;
    int count = short_strides ? (int)needed + 1 : MAX_STRIDES;
    fh_vec3 part = count > 1 ? vec_scale(wish, 1 / (float)count) : wish;
    for (int i = 0; i < count; i++) {
        stance next;
        mover_data *traveller = s->traveller;
        s->traveller = NULL;
        if (mover->hindered || !short_strides || !fh_glide(s, now, part, &next)) {
            next = stride(s, now, part);
            mover->hindered = s->blocked;
            mover->hit_wall = mover->hit_wall || s->blocked;
        }
        s->traveller = traveller;
        pass_by(s, next.at);
        if (next.ground.kind == FOOTING_NONE) {
            s->blocked = false;
            *now = next;
            now->at = fh_advance(s, now->at, vec_scale(part, (float)(count - 1 - i)), fh_steer_level);
            mover->hit_wall = mover->hit_wall || s->blocked;
            return;
        }
        measure_step(s, now, &next, mover);
        bool stuck = vec_equal(next.at, now->at);
        *now = next;
        if (stuck) {
            return;
        }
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
