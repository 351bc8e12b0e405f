/* Level motion: an exponential approach to the wanted velocity, integrated exactly so that the tick rate changes
 * nothing. */
#include "character/character.h"

/* m/s. A speed left to decay below this would sink into denormals, which some processors flush and others keep. */
#define LEAST_SPEED 1e-9F
/* A grip of zero is this, which keeps the response time finite. */
#define LEAST_GRIP 1e-4F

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
    if (!m->on_ground || character->settings.walk.slope_drag == 0 || vec_dot(face, m->up) < m->mover->walkable) {
        return 1;
    }
    fh_vec3 heading =
        vec_unit(vec_is_zero(m->level) || character->settings.walk.response_time == 0 ? m->move : m->level);
    return 1 + character->settings.walk.slope_drag * min_float(0, vec_dot(heading, face));
}

/* Without input the speed decays until it reaches stop_speed, and the distance is the speed lost times the time. */
static fh_vec3 coast(motion *m, const decay *over_step) {
    fh_vec3 start = m->level;
    float speed = vec_length(start);
    float stop_speed = m->character->settings.walk.stop_speed;
    if (speed * over_step->left > max_float(stop_speed, LEAST_SPEED)) {
        m->level = vec_scale(start, over_step->left);
        return vec_scale(start, over_step->mean_left * m->dt);
    }
    m->level = vec_zero();
    return speed > stop_speed ? vec_scale(start, over_step->response_time * (1 - stop_speed / speed)) : vec_zero();
}

fh_vec3 fh_approach(motion *m, fh_vec3 *velocity, fh_vec3 wanted, float response_time) {
    const decay *over_step = decay_over(m->character, m->dt, response_time);
    fh_vec3 excess = vec_sub(*velocity, wanted);
    excess = vec_length_squared(excess) > LEAST_SPEED * LEAST_SPEED ? excess : vec_zero();
    *velocity = vec_along(wanted, excess, over_step->left);
    return vec_scale(vec_along(wanted, excess, over_step->mean_left), m->dt);
}

float fh_with_grip(const motion *m, float response_time) {
    const collider_data *ground = response_time > 0 ? ground_collider(m->world, m->mover) : NULL;
    return ground ? response_time / max_float(ground->settings.surface.grip, LEAST_GRIP) : response_time;
}

fh_vec3 fh_run_level(motion *m) {
    character_data *character = m->character;
    const fh_walk_settings *walk = &character->settings.walk;
    float response_time = m->on_ground ? fh_with_grip(m, walk->response_time) : character->settings.air.response_time;
    fh_vec3 displacement;
    if (vec_is_zero(m->move)) {
        displacement = coast(m, decay_over(character, m->dt, response_time));
    } else {
        bool sneaks = m->on_ground && (character->input.crouch || is_crouched(m->mover));
        float speed = walk->speed * (sneaks ? walk->crouch_speed_scale : sprint_scale(character)) * slope_factor(m);
        displacement = fh_approach(m, &m->level, vec_scale(m->move, speed), response_time);
    }
    m->level = vec_shorten(m->level, walk->max_speed);
    return vec_shorten(displacement, walk->max_speed * m->dt);
}
