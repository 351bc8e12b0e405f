/* A move on the ground: short strides, each of which glides, or else walks and then steps up or snaps down. */
#include "mover/solver.h"

/* A capsule that clears something by its skin at both ends of a stride this long has cleared it all the way. */
#define STRIDE_PER_RADIUS 0.4F
/* Bounds the work. Past it, strides are longer and none glides. */
#define MAX_STRIDES 512
/* A contact normal this close to its face's is on the face, and not rolling over an edge. */
#define ON_FACE_COSINE 0.9999F

static stance stride(solver *s, const stance *from, fh_vec3 wish) {
    expect_walk(s, from->at, vec_zero(), wish);
    fh_look(s, from->at, vec_length(wish) * SLOPE_ALLOWANCE);
    stance begun = {fh_unstick(s, from->at), from->ground};
    s->blocked = false;
    s->obstacle_count = 0;
    stance to = {fh_advance(s, begun.at, wish, fh_steer_on_ground), {FOOTING_NONE}};
    /* Before the step is tried, while the batch still holds what is here. */
    fh_vec3 walked_to = to.at;
    footing under = fh_footing_at(s, walked_to);
    if (!fh_step_up(s, &begun, wish, walked_to, &to)) {
        fh_snap_down(s, &begun.ground, wish, (stance){walked_to, under}, &to);
    }
    return to;
}

/* The height of a point over the face that a footing is on. */
static float over_face(const solver *s, const footing *ground, fh_vec3 offset) {
    return is_tread(s, ground) ? vec_dot(offset, ground->face) / ground->face.y : offset.y;
}

static void measure_step(const solver *s, const stance *from, const stance *to, mover_data *mover) {
    /* Across a step, each ground lies on the same side of the other's plane. Across a fold, it does not. */
    fh_vec3 across = vec_sub(to->ground.base, from->ground.base);
    float first = over_face(s, &from->ground, across);
    float second = over_face(s, &to->ground, across);
    float least = 2 * s->skin;
    bool stepped = (first > least && second > least) || (first < -least && second < -least);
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
        if (mover->hindered || !short_strides || !fh_glide(s, now, part, &next)) {
            next = stride(s, now, part);
            mover->hindered = s->blocked;
            mover->hit_wall = mover->hit_wall || s->blocked;
        }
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
