/* A jump off a wall. Its speed away from the wall is knock-back, and steering toward that wall is ignored until the
 * character is back at the height that it jumped from. So one wall alone cannot be climbed. */
#include "foothold/mode.h"
#include "geometry/vec.h"

/* A wall this near counts, so that a player may turn away just before the press. */
#define REACH_PER_RADIUS (1.0F / 3)
/* With more than this share of a wall jump's speed away from a wall, the character has already jumped off it. */
#define LEAVING_SHARE 0.25F
/* s. Bounds the arc where there is little gravity. */
#define LONGEST_ARC 5.0F

typedef struct wall_jump {
    fh_vec3 away;
    float time_left; /* s */
} wall_jump;

static bool has_jumped_off(const fh_mode_step *step, const fh_hit *wall) {
    float thrown = vec_dot(step->knockback, wall->normal);
    float leaving = min_float(thrown, thrown + vec_dot(step->velocity, wall->normal));
    return leaving > LEAVING_SHARE * step->settings->parkour.wall_jump_speed;
}

static bool finds_wall_to_jump_off(const fh_mode_step *step, fh_hit *wall) {
    float speed = step->settings->parkour.wall_jump_speed;
    return speed > 0 && step->jump_wanted && !step->can_jump && step->settings->jump.speed > 0 &&
           fh_mode_find_wall(step, vec_zero(), REACH_PER_RADIUS * step->capsule.radius, wall) == FH_OK &&
           !has_jumped_off(step, wall);
}

static bool begins(const fh_mode_step *step) {
    fh_hit wall;
    return finds_wall_to_jump_off(step, &wall);
}

static void jump_off(const fh_mode_step *step, const fh_hit *wall, fh_motion *motion) {
    const fh_character_settings *settings = step->settings;
    fh_vec3 along_wall = vec_reject(vec_reject(motion->velocity, step->capsule.up), wall->normal);
    motion->velocity = vec_along(along_wall, step->capsule.up, settings->jump.speed);
    motion->knockback =
        vec_along(vec_reject(motion->knockback, wall->normal), wall->normal, settings->parkour.wall_jump_speed);
    motion->carrier = wall->collider;
    motion->jumps = true;
    float gravity = max_float(settings->air.gravity, 2 * settings->jump.speed / LONGEST_ARC);
    *(wall_jump *)step->state = (wall_jump){wall->normal, 2 * settings->jump.speed / gravity};
}

static void move(const fh_mode_step *step, fh_motion *motion) {
    wall_jump *jump = step->state;
    fh_hit wall;
    if (finds_wall_to_jump_off(step, &wall)) {
        jump_off(step, &wall, motion);
    }
    jump->time_left -= step->dt;
    motion->move = vec_along(step->move, jump->away, max_float(-vec_dot(step->move, jump->away), 0));
    bool rises = vec_dot(motion->velocity, step->capsule.up) > 0;
    motion->animation = rises ? FH_ANIMATION_WALL_JUMP : FH_ANIMATION_FALL;
    motion->facing = rises && vec_is_zero(step->input->facing) ? jump->away : vec_zero();
}

static bool ends(const fh_mode_step *step, fh_motion *parting) {
    (void)parting;
    const wall_jump *jump = step->state;
    bool leaves_wall = vec_dot(vec_add(step->velocity, step->knockback), jump->away) > 0;
    return (step->on_ground || jump->time_left <= 0 || !leaves_wall) && !begins(step);
}

static void update(const fh_mode_step *step) {
    if (!step->active) {
        *(wall_jump *)step->state = (wall_jump){.time_left = 0};
    }
}

const fh_mode_def fh_wall_jump_mode = {
    .state_size = sizeof(wall_jump), .update = update, .begins = begins, .move = move, .ends = ends};
