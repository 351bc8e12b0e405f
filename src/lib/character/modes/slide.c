/* A crouch at a run slides: low enough for gaps, slowed by friction, and sped up by a slope. */
#include "foothold/mode.h"
#include "geometry/vec.h"

/* It begins at this share of the walking speed, and ends below the second. */
#define BEGINNING_PACE 0.75F
#define ENDING_PACE 0.4F
/* Radians a second that full input to the side turns it by. */
#define STEERING_RATE 1.0F

typedef struct slide {
    uint32_t spent; /* Not zero from a slide's start until the crouch is let go. */
} slide;

static float speed_of(const fh_mode_step *step) { return vec_length(vec_add(step->velocity, step->knockback)); }

static bool begins(const fh_mode_step *step) {
    const slide *state = step->state;
    return step->input->crouch && !state->spent && step->on_ground && !step->jump_wanted &&
           speed_of(step) > BEGINNING_PACE * step->settings->walk.speed;
}

/* The level part of gravity along the ground, and the ground's grip. */
static fh_vec3 pull_of_ground(const fh_mode_step *step, float *grip) {
    fh_mover_state body;
    fh_collider_settings ground;
    *grip = 1;
    if (fh_mover_get_state(step->world, step->mover, &body) != FH_OK ||
        fh_collider_get_settings(step->world, body.ground.collider, &ground) != FH_OK) {
        return vec_zero();
    }
    *grip = ground.surface.grip;
    float flatness = vec_dot(body.ground.face_normal, step->capsule.up);
    bool is_floor = (double)flatness >= fh_cos((double)step->settings->mover.max_slope);
    fh_vec3 downhill = vec_reject(body.ground.face_normal, step->capsule.up);
    return is_floor ? vec_scale(downhill, step->settings->air.gravity * flatness) : vec_zero();
}

static void move(const fh_mode_step *step, fh_motion *motion) {
    const fh_parkour_settings *parkour = &step->settings->parkour;
    ((slide *)step->state)->spent = 1;
    motion->kind = FH_MOTION_COAST;
    motion->crouch = true;
    motion->animation = FH_ANIMATION_SLIDE;
    if (!step->on_ground) {
        return;
    }
    fh_vec3 up = step->capsule.up;
    fh_vec3 start = vec_add(step->velocity, step->knockback);
    if (step->time == 0) {
        start = vec_scale(vec_unit(start), max_float(vec_length(start), parkour->slide_speed));
    }
    float steering = STEERING_RATE * step->dt * vec_dot(step->move, vec_cross(up, vec_unit(start)));
    start = fh_quat_rotate(fh_quat_from_axis_angle(up, (double)(step->turned + steering)), start);
    float grip = 0;
    fh_vec3 end = vec_along(start, pull_of_ground(step, &grip), step->dt);
    float speed = max_float(vec_length(end) - parkour->slide_friction * grip * step->dt, 0);
    end = vec_scale(vec_unit(end), min_float(speed, step->settings->walk.max_speed));
    motion->velocity = end;
    motion->knockback = vec_zero();
    /* It covers the ground at its mean speed over the step. */
    motion->offset = vec_scale(vec_sub(start, end), step->dt / 2);
    motion->gravity_scale = 0;
    motion->may_jump = false;
    motion->facing = vec_is_zero(step->input->facing) ? end : vec_zero();
}

static bool ends(const fh_mode_step *step, fh_motion *parting) {
    (void)parting;
    const fh_character_settings *settings = step->settings;
    /* A hop off a bump does not end it, but a jump or a real fall does. */
    float rise = vec_dot(step->velocity, step->capsule.up);
    bool falls = !step->on_ground && rise * rise > 2 * settings->air.gravity * settings->mover.snap_distance;
    return !step->input->crouch || step->jump_wanted || falls || speed_of(step) <= ENDING_PACE * settings->walk.speed;
}

static void update(const fh_mode_step *step) {
    slide *state = step->state;
    state->spent = state->spent && step->input->crouch;
}

const fh_mode_def fh_slide_mode = {
    .state_size = sizeof(slide), .update = update, .begins = begins, .move = move, .ends = ends};
