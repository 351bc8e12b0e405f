/* In water. Depths are of the feet, as shares of the standing height. */
#include "character/character.h"

#define FLOATING_DEPTH 0.7F
/* The gap between these two keeps a wader from switching back and forth. */
#define ENTERING_DEPTH 0.65F
#define LEAVING_DEPTH 0.6F
#define DEEPEST_JUMP 0.8F
/* A swimmer who is too high wants to sink this many times that height in a second. */
#define SINKING_RATE 3.0F

bool fh_wants_to_swim(motion *m) {
    if (!fh_find_volume(m, FH_VOLUME_WATER, 0)) {
        return false;
    }
    float depth = m->volume_top / m->mover->settings.height;
    if (m->character->locomotion != FH_LOCOMOTION_SWIMMING) {
        /* A jump out starts below the depth at which it entered. */
        return depth > ENTERING_DEPTH && (m->rise <= 0 || depth > DEEPEST_JUMP);
    }
    if (m->jump_pressed && depth < DEEPEST_JUMP && m->character->settings.jump.speed > 0) {
        fh_start_jump(m);
        return false;
    }
    return depth > LEAVING_DEPTH;
}

fh_vec3 fh_swim(motion *m) {
    const character_data *character = m->character;
    const fh_swim_settings *swim = &character->settings.swim;
    fh_vec3 wanted = vec_scale(vec_shorten(character->input.move, 1), swim->speed * sprint_scale(character));
    float diving = max_float(-vec_dot(character->input.move, m->up), 0);
    float to_surface = m->volume_top - FLOATING_DEPTH * m->mover->settings.height;
    /* It drifts up to the floating depth, unless it is told to dive. From above that, it sinks back. */
    float lift = to_surface >= 0 ? swim->float_speed : to_surface * SINKING_RATE;
    wanted = vec_along(wanted, m->up, lift * max_float(1 - 2 * diving, 0));
    fh_vec3 velocity = motion_velocity(m);
    fh_vec3 displacement = fh_approach(m, &velocity, wanted, swim->response_time);
    set_motion_velocity(m, velocity);
    float rise = vec_dot(displacement, m->up);
    if (rise > max_float(to_surface, 0)) {
        displacement = vec_along(displacement, m->up, max_float(to_surface, 0) - rise);
        m->rise = 0;
    }
    fh_drift_with_volume(m);
    return displacement;
}
