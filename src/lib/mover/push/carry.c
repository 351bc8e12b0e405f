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

static float turn_about(const collider_data *collider, fh_vec3 up) {
    if (quat_equal(collider->before.rotation, collider->now.rotation)) {
        return 0;
    }
    fh_quat turn = fh_quat_multiply(collider->now.rotation, fh_quat_inverse(collider->before.rotation));
    float sine = vec_dot(vec(turn.x, turn.y, turn.z), up);
    return (float)(2 * fh_atan2((double)(turn.w < 0 ? -sine : sine), (double)fabsf(turn.w)));
}

/* How far the top of another mover has come since it was published, which is where its rider stands on it. */
static fh_vec3 carry_by_mover(const fh_world *world, uint32_t index) {
    const mover_data *below = mover_at(world, index);
    const capsule_data *was = capsule_at(world, index);
    return vec_add(pos_between(was->feet, below->position),
                   vec_sub(vec_scale(below->up, below->height), vec_scale(was->up, was->height)));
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
        fh_vec3 carry = carry_by_mover(world, mover->ground_mover.index);
        mover->carried_velocity = vec_scale(carry, 1 / dt);
        return carry;
    }
    if (carrier) {
        mover->carried_velocity = fh_surface_velocity(world, mover, carrier);
    }
    fh_vec3 carry = vec_scale(mover->carried_velocity, dt);
    if (carrier && carrier->moved) {
        carry = vec_add(carry, collider_carry(carrier, riding_point(mover)));
        mover->carried_velocity = vec_scale(carry, 1 / dt);
        mover->unreported_turn += turn_about(carrier, mover->up);
    }
    return carry;
}
