/* A slow fall while pressing into a wall. */
#include "character/wall.h"

#define REACH_PER_RADIUS 0.1F
/* The least input toward the wall that is a press. */
#define PRESSING_INPUT 0.1F

static bool presses_into_wall(const fh_mode_step *step, fh_hit *wall) {
    /* A wall that this step will reach counts, so that the fall is slow from the first touch. */
    float closing = max_float(vec_dot(vec_add(step->velocity, step->knockback), vec_unit(step->move)), 0);
    /* Once it slides, it goes on where the wall steps back. */
    float reach =
        (REACH_PER_RADIUS + (step->active ? JOINT_PER_RADIUS : 0)) * step->capsule.radius + closing * step->dt;
    return !vec_is_zero(step->move) && fh_mode_find_wall(step, step->move, reach, wall) == FH_OK &&
           -vec_dot(step->move, wall->normal) > PRESSING_INPUT;
}

static bool begins(const fh_mode_step *step) {
    const fh_character_settings *settings = step->settings;
    bool falls = vec_dot(step->velocity, step->capsule.up) < settings->air.gravity * step->dt;
    bool jumps_off = step->jump_wanted && settings->parkour.wall_jump_speed > 0;
    fh_hit wall;
    return !step->on_ground && falls && !jumps_off && presses_into_wall(step, &wall);
}

static void move(const fh_mode_step *step, fh_motion *motion) {
    fh_hit wall;
    if (presses_into_wall(step, &wall)) {
        motion->carrier = wall.collider;
        motion->facing = vec_is_zero(step->input->facing) ? vec_neg(wall.normal) : vec_zero();
    }
    motion->max_fall_speed = min_float(motion->max_fall_speed, step->settings->parkour.wall_slide_speed);
    motion->animation = FH_ANIMATION_WALL_SLIDE;
}

const fh_mode_def fh_wall_slide_mode = {.begins = begins, .move = move};
