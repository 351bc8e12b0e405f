/* What carries a mover, and how far. */
#include "mover/push/push.h"

const collider_data *fh_carrier_of(const fh_world *world, const mover_data *mover) {
    const collider_data *held = enabled_collider(world, mover->carrier);
    if (held || is_riding_mover(world, mover)) {
        return held;
    }
    const collider_data *ground = ground_collider(world, mover);
    const collider_data *attached = enabled_collider(world, mover->attached_to);
    /* A seat goes on carrying feet that brush the land. A lift aboard a ship carries in its own right. */
    return attached && !(ground && ground->moved) ? attached : ground;
}

/* In the collider's own axes, the direction that is taken for the normal of its deck: of its three axes and `up`
 * itself, whichever now stands the most upright. */
static fh_vec3 deck_normal(const collider_data *collider, fh_vec3 up) {
    fh_vec3 own_up = vec_of(rotation_undo(&collider->rotation_before, pos_of(up)));
    fh_vec3 best = up;
    const fh_vec3 candidates[] = {up, vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)};
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++) {
        fh_vec3 way = vec_dot(candidates[i], own_up) < 0 ? vec_neg(candidates[i]) : candidates[i];
        best = vec_dot(way, own_up) > vec_dot(best, own_up) ? way : best;
    }
    return best;
}

/* False for the usual turn, which is about the world's Y and the collider's own, when that is up too. */
static bool may_tip(const collider_data *collider, fh_vec3 up) {
    fh_quat before = collider->before.rotation;
    fh_quat now = collider->now.rotation;
    return !vec_is_zero(vec_flat(up)) || !vec_is_zero(vec(before.x, 0, before.z)) || !vec_is_zero(vec(now.x, 0, now.z));
}

/* The change of heading between two poses, each with its deck's tilt taken out. Adding up the twist of each tick's own
 * turn would not do: round a loop of pitching and rolling, those do not come to zero. */
static float turn_about(const collider_data *collider, fh_vec3 up) {
    fh_quat before = collider->before.rotation;
    fh_quat now = collider->now.rotation;
    if (quat_equal(before, now)) {
        return 0;
    }
    if (may_tip(collider, up)) {
        fh_vec3 deck = deck_normal(collider, up);
        before = fh_quat_multiply(fh_quat_between(fh_quat_rotate(before, deck), up), before);
        now = fh_quat_multiply(fh_quat_between(fh_quat_rotate(now, deck), up), now);
    }
    fh_quat turn = fh_quat_multiply(now, fh_quat_inverse(before));
    float sine = vec_dot(vec(turn.x, turn.y, turn.z), up);
    return (float)(2 * fh_atan2((double)(turn.w < 0 ? -sine : sine), (double)fabsf(turn.w)));
}

fh_vec3 fh_surface_velocity(const fh_world *world, const mover_data *mover, const collider_data *carrier) {
    if (carrier->settings.trigger) {
        return collider_turn(carrier, carrier->settings.surface.conveyor);
    }
    return carrier == ground_collider(world, mover) ? conveyor_velocity(carrier, mover->ground.face) : vec_zero();
}

fh_vec3 fh_carry(const fh_world *world, mover_data *mover, const collider_data *carrier) {
    float dt = space_of(world)->dt;
    if (!carrier && is_riding_mover(world, mover)) {
        return fh_follow_mount(world, mover);
    }
    if (carrier) {
        mover->carried_velocity = fh_surface_velocity(world, mover, carrier);
    }
    fh_vec3 carry = vec_scale(mover->carried_velocity, dt);
    if (carrier && carrier->moved) {
        carry = vec_add(carry, collider_carry(carrier, riding_point(mover)));
        mover->carried_velocity = vec_scale(carry, 1 / dt);
        mover->unreported.turn += turn_about(carrier, mover->up);
    }
    return carry;
}
