/* Knock-back and launch pads. Their level part is kept apart from the character's own velocity, so that steering
 * adds to it and cannot cancel it at once. */
#include "character/character.h"

void fh_add_impulse(character_data *character, fh_vec3 up, fh_vec3 impulse) {
    float rise = vec_dot(impulse, up);
    character->knockback = vec_shorten(vec_add(character->knockback, vec_along(impulse, up, -rise)), FH_MAX_SPEED);
    character->velocity = vec_shorten(vec_along(character->velocity, up, rise), FH_MAX_SPEED);
    character->launched = true;
    character->may_cut_jump = false;
}

fh_vec3 fh_knock_back(motion *m) {
    character_data *character = m->character;
    character->knockback = vec_reject(character->knockback, m->up);
    if (!m->on_ground) {
        return vec_scale(character->knockback, m->dt);
    }
    fh_vec3 displacement =
        fh_approach(m, &character->knockback, vec_zero(), fh_with_grip(m, character->settings.walk.knockback_time));
    if (vec_length(character->knockback) <= character->settings.walk.stop_speed) {
        character->knockback = vec_zero();
    }
    return displacement;
}

void fh_update_impulses(motion *m) {
    character_data *character = m->character;
    const mover_data *mover = m->mover;
    for (uint32_t i = 0; mover->hit_wall && !vec_is_zero(character->knockback) && i < mover->contact_count; i++) {
        fh_vec3 wall = vec_unit(vec_reject(mover->contacts[i].normal, m->up));
        if (mover->contacts[i].kind != FH_CONTACT_FLOOR && vec_dot(character->knockback, wall) < 0) {
            character->knockback = vec_reject(character->knockback, wall);
        }
    }
    const collider_data *ground = ground_collider(m->world, mover);
    if (ground && !vec_is_zero(ground->settings.surface.launch)) {
        fh_vec3 launch = collider_turn(ground, ground->settings.surface.launch);
        m->rise = max_float(vec_dot(launch, m->up), 0);
        character->knockback = vec_reject(launch, m->up);
        character->launched = true;
        character->may_cut_jump = false;
        character->air_jumps_used = 0;
        character->events |= FH_EVENT_LAUNCHED;
    }
}
