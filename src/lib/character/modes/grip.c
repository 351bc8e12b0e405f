#include "character/modes/grip.h"

void fh_take_hold(const fh_mode_step *step, const ledge *found, enum stage stage) {
    fh_collider_state pose;
    if (fh_collider_get_state(step->world, found->collider, &pose) != FH_OK) {
        return;
    }
    fh_vec3 path = vec_along(vec_scale(found->toward, found->reach - found->back), step->capsule.up, found->rise);
    fh_quat inverse = fh_quat_inverse(pose.rotation);
    *(mantle *)step->state =
        (mantle){.ledge_key = pose.key,
                 .target = fh_quat_rotate(inverse, pos_between(pose.position, pos_offset(step->capsule.feet, path))),
                 .toward = fh_quat_rotate(inverse, found->toward),
                 .rise = found->rise,
                 .reach = found->reach,
                 .stage = stage};
}

void fh_begin_climb(const fh_mode_step *step, const ledge *found) {
    fh_take_hold(step, found, found->needs_crouch ? CLIMBING_CROUCHED : CLIMBING);
}

bool fh_locate_grip(const fh_mode_step *step, fh_collider_id *collider, fh_vec3 *to_target, fh_vec3 *toward) {
    const mantle *state = step->state;
    fh_collider_state pose;
    fh_collider_settings settings;
    if (fh_collider_find(step->world, state->ledge_key, collider) != FH_OK ||
        fh_collider_get_state(step->world, *collider, &pose) != FH_OK ||
        fh_collider_get_settings(step->world, *collider, &settings) != FH_OK) {
        return false;
    }
    *to_target =
        pos_between(step->capsule.feet, pos_offset(pose.position, fh_quat_rotate(pose.rotation, state->target)));
    *toward = vec_unit(vec_reject(fh_quat_rotate(pose.rotation, state->toward), step->capsule.up));
    return settings.enabled;
}
