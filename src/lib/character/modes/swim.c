/* In water. Depths are of the feet, as shares of the standing height. */
#include "character/modes.h"

#define FLOATING_DEPTH 0.7F
#define DEEPEST_JUMP 0.8F
/* Per second. A swimmer who is above the floating depth sinks back at this rate times the excess. */
#define SINKING_RATE 3.0F

/* Zero out of the water. */
static float find_depth(const fh_mode_step *step) {
    mode_call *call = call_of(step);
    volume_search search = {.kind = FH_VOLUME_WATER, .feet = step->capsule.feet};
    bool found = (step->active || fh_touches_volume(call->stepper, FH_VOLUME_WATER)) &&
                 fh_find_volume(call->stepper, &search, &call->volume);
    return found ? call->volume.top / step->settings->mover.height : 0;
}

static bool begins(const fh_mode_step *step) {
    float depth = find_depth(step);
    /* A jump out of the water starts deeper than SWIM_ENTERING_DEPTH, so one who rises is let go. */
    return depth > SWIM_ENTERING_DEPTH && (call_of(step)->stepper->rise <= 0 || depth > DEEPEST_JUMP);
}

static bool ends(const fh_mode_step *step, fh_motion *parting) {
    float depth = find_depth(step);
    if (step->jump_pressed && depth > 0 && depth < DEEPEST_JUMP && step->settings->jump.speed > 0) {
        parting->velocity = vec_along(call_of(step)->stepper->level, step->capsule.up, step->settings->jump.speed);
        parting->jumps = true;
        return true;
    }
    return depth <= SWIM_LEAVING_DEPTH;
}

static void move(const fh_mode_step *step, fh_motion *motion) {
    const mode_call *call = call_of(step);
    const fh_swim_settings *swim = &step->settings->swim;
    fh_vec3 up = step->capsule.up;
    fh_vec3 wanted = vec_scale(vec_shorten(step->input->move, 1), swim->speed * sprint_scale(call->stepper->character));
    float diving = max_float(-vec_dot(step->input->move, up), 0);
    float to_surface = call->volume.top - FLOATING_DEPTH * step->settings->mover.height;
    /* It drifts up to the floating depth, unless it is told to dive. From above that, it sinks back. */
    float lift = to_surface >= 0 ? swim->float_speed : to_surface * SINKING_RATE;
    wanted = vec_along(wanted, up, lift * max_float(1 - 2 * diving, 0));
    fh_vec3 velocity = vec_add(step->velocity, step->knockback);
    fh_vec3 displacement = fh_approach(call->stepper, &velocity, wanted, swim->response_time);
    float rise = vec_dot(displacement, up);
    if (rise > max_float(to_surface, 0)) {
        displacement = vec_along(displacement, up, max_float(to_surface, 0) - rise);
        velocity = vec_reject(velocity, up);
    }
    set_free_motion(step, velocity, displacement, motion);
    motion->carrier = call->volume.piece;
    motion->animation = FH_ANIMATION_SWIM;
}

const fh_mode_def fh_swim_mode = {.begins = begins, .move = move, .ends = ends};
