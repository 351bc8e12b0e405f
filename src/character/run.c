/* Level motion: an exponential approach to the wanted velocity, integrated exactly so that the tick rate changes
 * nothing. */
#include "character/character.h"

static const decay *decay_over(character_data *character, float dt, float response_time) {
    decay *known = &character->decay;
    if (known->dt != dt || known->response_time != response_time) {
        double spans = response_time > 0 ? (double)dt / (double)response_time : 0;
        double left = response_time > 0 ? fh_exp(-spans) : 0;
        *known = (decay){dt, response_time, (float)left, response_time > 0 ? (float)((1 - left) / spans) : 0};
    }
    return known;
}

/* The face and not the contact's normal, or every stair's edge would drag. */
static float slope_factor(const motion *m) {
    const character_data *character = m->character;
    fh_vec3 face = m->mover->ground.face;
    if (!m->on_ground || character->walk.slope_drag == 0 || vec_dot(face, m->up) < m->mover->walkable) {
        return 1;
    }
    fh_vec3 heading = vec_unit(vec_is_zero(m->level) || character->walk.response_time == 0 ? m->move : m->level);
    return 1 + character->walk.slope_drag * min_float(0, vec_dot(heading, face));
}

/* Without input the speed decays until it reaches stop_speed, and the distance is the speed lost times the time. */
static fh_vec3 coast(motion *m, const decay *over_step) {
    fh_vec3 start = m->level;
    float speed = vec_length(start);
    float stop_speed = m->character->walk.stop_speed;
    /* With no stop_speed at all, the speed would sink into denormals, which some processors flush and others keep. */
    const float least_speed = 1e-9F;
    if (speed * over_step->left > max_float(stop_speed, least_speed)) {
        m->level = vec_scale(start, over_step->left);
        return vec_scale(start, over_step->mean_left * m->dt);
    }
    m->level = vec_zero();
    return speed > stop_speed ? vec_scale(start, over_step->response_time * (1 - stop_speed / speed)) : vec_zero();
}

fh_vec3 fh_run_level(motion *m) {
    character_data *character = m->character;
    float response_time = m->on_ground ? character->walk.response_time : character->air.response_time;
    const decay *over_step = decay_over(character, m->dt, response_time);
    fh_vec3 displacement;
    if (vec_is_zero(m->move)) {
        displacement = coast(m, over_step);
    } else {
        fh_vec3 wanted = vec_scale(m->move, character->walk.speed * slope_factor(m));
        fh_vec3 excess = vec_sub(m->level, wanted);
        displacement = vec_scale(vec_along(wanted, excess, over_step->mean_left), m->dt);
        m->level = vec_along(wanted, excess, over_step->left);
    }
    m->level = vec_shorten(m->level, character->walk.max_speed);
    return vec_shorten(displacement, character->walk.max_speed * m->dt);
}
