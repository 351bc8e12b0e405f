/* In flight. */
#include "character/character.h"

fh_vec3 fh_fly(motion *m) {
    const character_data *character = m->character;
    fh_vec3 wanted =
        vec_scale(vec_shorten(character->input.move, 1), character->settings.fly.speed * sprint_scale(character));
    /* Nothing carries a flyer, so what did becomes its own velocity. */
    fh_vec3 velocity = vec_add(motion_velocity(m), vec_shorten(m->mover->carried_velocity, FH_MAX_SPEED));
    fh_mover_carry_at(m->world, m->index, vec_zero());
    fh_vec3 displacement = fh_approach(m, &velocity, wanted, character->settings.fly.response_time);
    bool stops = vec_is_zero(wanted) && vec_length(velocity) <= character->settings.walk.stop_speed;
    set_motion_velocity(m, stops ? vec_zero() : velocity);
    return displacement;
}
