/* Level motion: an exponential approach to the wanted velocity, integrated exactly so that the tick rate changes
 * nothing. */
#include "character/character.h"

/* m/s. A speed left to decay below this would sink into denormals, which some processors flush and others keep. */
#define LEAST_SPEED 1e-9F
/* m/s. Less is let go of. */
#define LEAST_STRAIN 1e-4F
/* With no input, it stands still on a slope down which it would drift at less than this share of its walking speed. */
#define HELD_DRIFT 0.5F
/* A step that is this much shorter than the response time has no drag to speak of. */
#define NO_DRAG_SPANS 0.01F
/* A grip of zero acts as this, which keeps the response time finite. */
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

/* The share of its pace that is left uphill. It goes by the face: by the contact normal, each stair would be a slope.
 */
static float slope_factor(const stepper *s) {
    const character_data *character = s->character;
    fh_vec3 face = s->mover->ground.face;
    if (!s->on_ground || character->settings.walk.slope_drag == 0 || vec_dot(face, s->up) < s->mover->walkable) {
        return 1;
    }
    fh_vec3 heading =
        vec_unit(vec_is_zero(s->level) || character->settings.walk.response_time == 0 ? s->move : s->level);
    return 1 + character->settings.walk.slope_drag * min_float(0, vec_dot(heading, face));
}

/* Without input the speed decays until it reaches stop_speed, and the distance is the speed lost times the time. */
static fh_vec3 brake(stepper *s, const decay *over_step) {
    fh_vec3 start = s->level;
    float speed = vec_length(start);
    float stop_speed = s->character->settings.walk.stop_speed;
    if (speed * over_step->left > max_float(stop_speed, LEAST_SPEED)) {
        s->level = vec_scale(start, over_step->left);
        return vec_scale(start, over_step->mean_left * s->dt);
    }
    s->level = vec_zero();
    return speed > stop_speed ? vec_scale(start, over_step->response_time * (1 - stop_speed / speed)) : vec_zero();
}

fh_vec3 fh_approach(stepper *s, fh_vec3 *velocity, fh_vec3 wanted, float response_time) {
    const decay *over_step = decay_over(s->character, s->dt, response_time);
    fh_vec3 excess = vec_sub(*velocity, wanted);
    excess = vec_length_squared(excess) > LEAST_SPEED * LEAST_SPEED ? excess : vec_zero();
    *velocity = vec_along(wanted, excess, over_step->left);
    return vec_scale(vec_along(wanted, excess, over_step->mean_left), s->dt);
}

float fh_with_grip(const stepper *s, float response_time) {
    const collider_data *ground = response_time > 0 ? ground_collider(s->world, s->mover) : NULL;
    return ground ? response_time / max_float(ground->settings.surface.grip, LEAST_GRIP) : response_time;
}

/* Adds what a constant acceleration gives over the step, against the same drag, and returns the displacement. */
static fh_vec3 add_pull(stepper *s, fh_vec3 pull, float response_time) {
    const decay *over_step = decay_over(s->character, s->dt, response_time);
    s->level = vec_along(s->level, pull, over_step->mean_left * s->dt);
    bool drags = s->dt > NO_DRAG_SPANS * response_time;
    return vec_scale(pull, s->dt * (drags ? response_time * (1 - over_step->mean_left) : s->dt / 2));
}

static inline fh_vec3 steer(stepper *s, float response_time) {
    const character_data *character = s->character;
    const fh_walk_settings *walk = &character->settings.walk;
    bool crouches = s->motion ? s->motion->crouch : character->input.crouch;
    bool sneaks = s->on_ground && (crouches || is_crouched(s->mover));
    float speed = walk->speed * (sneaks ? walk->crouch_speed_scale : sprint_scale(character)) * slope_factor(s);
    if (!vec_is_zero(character->strain) && vec_length(character->strain) > LEAST_STRAIN) {
        s->strain = vec_scale(character->strain, decay_over(s->character, s->dt, response_time)->left);
    }
    return fh_approach(s, &s->level, vec_scale(s->move, speed), response_time);
}

/* Where the feet hold it against the slope's pull, it brakes as it would on the level. */
static bool is_pulled(const stepper *s, float response_time) {
    float held = HELD_DRIFT * s->character->settings.walk.speed;
    return !vec_is_zero(s->move) || vec_length(fh_slope_pull(s)) * response_time > held;
}

static fh_vec3 steer_on_slope(stepper *s, float response_time) {
    fh_vec3 steered = steer(s, response_time);
    return vec_add(steered, add_pull(s, fh_slope_pull(s), response_time));
}

fh_vec3 fh_run_level(stepper *s) {
    const fh_character_settings *settings = &s->character->settings;
    const fh_walk_settings *walk = &settings->walk;
    float response_time = s->on_ground ? fh_with_grip(s, walk->response_time) : settings->air.response_time;
    fh_vec3 displacement;
    if (!s->on_ground && settings->air.acceleration > 0) {
        displacement = fh_accelerate_in_air(s);
    } else if (s->on_ground && settings->momentum.slope_acceleration > 0 && is_pulled(s, response_time)) {
        displacement = steer_on_slope(s, response_time);
    } else if (vec_is_zero(s->move)) {
        displacement = brake(s, decay_over(s->character, s->dt, response_time));
    } else {
        displacement = steer(s, response_time);
    }
    s->level = vec_shorten(s->level, walk->max_speed);
    return vec_shorten(displacement, walk->max_speed * s->dt);
}
