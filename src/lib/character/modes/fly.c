/* In flight. */
#include "character/modes.h"

static bool begins(const fh_mode_step *step) { return step->input->fly; }

static void move(const fh_mode_step *step, fh_motion *motion) {
    stepper *s = call_of(step)->stepper;
    const fh_fly_settings *fly = &step->settings->fly;
    fh_vec3 wanted = vec_scale(vec_shorten(step->input->move, 1), fly->speed * sprint_scale(s->character));
    /* Nothing carries a flyer, so the velocity that it had from a platform becomes its own. */
    fh_vec3 velocity =
        vec_add(vec_add(step->velocity, step->knockback), vec_shorten(step->carried_velocity, FH_MAX_SPEED));
    fh_mover_carry_at(s->world, s->index, vec_zero());
    fh_vec3 displacement = fh_approach(s, &velocity, wanted, fly->response_time);
    bool stops = vec_is_zero(wanted) && vec_length(velocity) <= step->settings->walk.stop_speed;
    set_free_motion(step, stops ? vec_zero() : velocity, displacement, motion);
    motion->steps = false;
    motion->animation = FH_ANIMATION_FLY;
}

const fh_mode_def fh_fly_mode = {.begins = begins, .move = move};
