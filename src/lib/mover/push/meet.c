/* Sweeps a capsule against one kinematic collider, in that collider's own frame. The capsule starts where the
 * collider's motion would have taken it, which is as clear of the collider as it was before. */
#include "mover/push/push.h"

/* A collider that turns is followed in parts, in each of which the capsule strays from the true arc by at most this. */
#define STRAY_PER_RADIUS 0.4F
#define MAX_TURN_PARTS 16
#define MAX_SLIDES_OFF 2
/* Within this of where the sweep ended, the capsule is on the same side of everything. */
#define SAME_SIDE_PER_RADIUS 0.5F

float fh_axis_swing(const mover_data *mover, const collider_data *collider) {
    if (!collider->moved || quat_equal(collider->before.rotation, collider->now.rotation)) {
        return 0;
    }
    fh_pos up = pos_of(mover->up);
    fh_pos swung = rotation_apply(&collider->rotation, rotation_undo(&collider->rotation_before, up));
    return vec_length(pos_between(up, swung)) * (mover->height - 2 * mover->settings.radius);
}

static int count_turn_parts(const solver *s, const collider_data *collider) {
    if (quat_equal(collider->before.rotation, collider->now.rotation)) {
        return 1;
    }
    fh_quat turn = fh_quat_multiply(collider->now.rotation, fh_quat_inverse(collider->before.rotation));
    float sine = vec_length(vec(turn.x, turn.y, turn.z));
    float chord = 2 * sine / sqrtf(sine * sine + turn.w * turn.w);
    float arm = vec_length(pos_between(collider->before.position, axis_place(s, vec_zero(), 0.5F)));
    float most = s->radius * STRAY_PER_RADIUS;
    /* An arc stands off its chord by the arm times an eighth of the angle squared. */
    float parts = max_float(fh_axis_swing(s->mover, collider) / 2 / most, chord * sqrtf(arm / (8 * most)));
    return parts < MAX_TURN_PARTS ? (int)parts + 1 : MAX_TURN_PARTS;
}

/* One part of the tick, for a capsule that heads from `at` to `goal`. */
static fh_vec3 sweep_part(solver *s, uint32_t pusher, const collider_data *part, fh_vec3 at, fh_vec3 goal) {
    /* Ground is met by the foot. Anything else may be met anywhere, so the middle is the best guess. */
    float share = collider_at(s->world, pusher) == ground_collider(s->world, s->mover) ? 0 : 0.5F;
    attempt swept;
    attempt_from(&swept, vec_add(at, motion_at(s, part, axis_place(s, at, share))));
    set_filter(s, (collider_filter){.choice = ONE_COLLIDER, .chosen = pusher, .chosen_pose = part}, swept.at);
    cast_and_slide(s, &swept, vec_sub(goal, swept.at));
    return swept.at;
}

static bool is_held_back(const solver *s, fh_vec3 rest) {
    for (uint32_t i = 0; i < s->near.count; i++) {
        if (s->near.planes[i].gap + vec_dot(s->near.planes[i].normal, rest) < -s->touch) {
            return true;
        }
    }
    return false;
}

fh_vec3 fh_meet(solver *s, uint32_t pusher, fh_vec3 at) {
    const collider_data *collider = collider_at(s->world, pusher);
    int parts = is_crusher(s, pusher) ? 1 : count_turn_parts(s, collider);
    fh_vec3 met = vec_zero();
    collider_data part;
    for (int i = 0; i < parts; i++) {
        if (parts > 1) {
            part = fh_collider_part(collider, (float)i / (float)parts, (float)(i + 1) / (float)parts);
        }
        fh_vec3 goal = vec_along(met, vec_sub(at, met), 1 / (float)(parts - i));
        met = sweep_part(s, pusher, parts > 1 ? &part : collider, met, i + 1 < parts ? goal : at);
        if (i + 1 < parts) {
            met = fh_depenetrate(s, met, s->radius);
        }
    }
    s->filter.chosen_pose = collider;
    /* A sweep that slid off an edge ends clear of the collider, which says nothing about the goal. */
    for (int round = 0; vec_length(vec_sub(met, at)) >= s->radius * SAME_SIDE_PER_RADIUS; round++) {
        fh_find_planes(s, met, 0);
        if (is_held_back(s, vec_sub(at, met))) {
            return met;
        }
        fh_vec3 rest = vec_sub(at, met);
        met = round < MAX_SLIDES_OFF    ? probe(s, met, rest, fh_steer_sliding)
              : round == MAX_SLIDES_OFF ? cast(s, met, rest)
                                        : at;
    }
    fh_find_planes(s, at, 0);
    return at;
}
