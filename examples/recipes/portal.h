/* A portal: what goes into one disc comes out of another, as fast as it went in. */
#ifndef RECIPE_PORTAL_H
#define RECIPE_PORTAL_H

#include "../vectors.h"

/* A disc whose front faces its +Z. */
typedef struct portal {
    fh_pos center;
    fh_quat rotation;
    float radius;
} portal;

/* Call it after each step, with the state from before the step. Returns whether the hero went through. */
static inline bool use_portal(fh_world *world, fh_character_id hero, const fh_character_state *before, const portal *in,
                              const portal *out) {
    fh_character_state now;
    if (fh_character_get_state(world, hero, &now) != FH_OK) {
        return false;
    }
    fh_vec3 to_waist = fh_quat_rotate(now.rotation, (fh_vec3){0, now.height / 2, 0});
    fh_vec3 start = from_to(in->center, moved(before->position, to_waist));
    fh_vec3 end = from_to(in->center, moved(now.position, to_waist));
    fh_vec3 front = fh_quat_rotate(in->rotation, (fh_vec3){0, 0, 1});
    if (dot(start, front) < 0 || dot(end, front) >= 0) {
        return false;
    }
    float share = dot(start, front) / (dot(start, front) - dot(end, front));
    if (length(sum(scaled(start, 1 - share), scaled(end, share))) > in->radius) {
        return false;
    }
    fh_quat about_face = {0, 1, 0, 0};
    fh_quat turn = fh_quat_multiply(out->rotation, fh_quat_multiply(about_face, fh_quat_inverse(in->rotation)));
    fh_vec3 velocity = sum(sum(now.velocity, now.knockback), now.carried_velocity);
    fh_vec3 facing = fh_quat_rotate(turn, now.facing);
    fh_character_teleport(world, hero, moved(out->center, sum(fh_quat_rotate(turn, end), scaled(to_waist, -1))));
    fh_character_stop(world, hero);
    fh_character_set_velocity(world, hero, fh_quat_rotate(turn, velocity));
    fh_character_set_yaw(world, hero, (float)fh_atan2(facing.x, facing.z)); /* With +Y up. */
    return true;
}

#endif
