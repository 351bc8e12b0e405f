/* A jump off a wall. Its speed away from the wall is knock-back, and steering toward that wall is ignored for as long
 * as a jump lasts. The same wall gives no other jump until the character is back at the height that it jumped from. So
 * one wall alone cannot be climbed, however soon the character gets back to it and however slowly it falls. */
#include "foothold/mode.h"
#include "geometry/vec.h"

/* A wall this near counts, so that a player may turn away just before the press. */
#define REACH_PER_RADIUS (1.0F / 3)
/* Walls that face within 60 degrees of each other are the same wall. */
#define SAME_WALL_COSINE 0.5F
/* s. Bounds the time without steering where there is little gravity. */
#define LONGEST_ARC 5.0F

typedef struct wall_jump {
    /* Its horizontal part is the normal of the wall that it last jumped off, and its vertical part is the height that
     * it has gained since, in radii. Zeros once every wall may be jumped off again. */
    fh_vec3 from_wall;
    float time_left; /* s without steering toward that wall. */
} wall_jump;

static fh_vec3 away_of(const fh_mode_step *step) {
    const wall_jump *jump = step->state;
    return vec_unit(vec_reject(jump->from_wall, step->capsule.up));
}

static float radii_gained(const fh_mode_step *step) {
    const wall_jump *jump = step->state;
    return vec_dot(jump->from_wall, step->capsule.up);
}

static bool finds_wall_to_jump_off(const fh_mode_step *step, fh_hit *wall) {
    return step->jump_wanted && !step->can_jump && step->settings->jump.speed > 0 &&
           fh_mode_find_wall(step, vec_zero(), REACH_PER_RADIUS * step->capsule.radius, wall) == FH_OK &&
           (radii_gained(step) <= 0 || vec_dot(wall->normal, away_of(step)) < SAME_WALL_COSINE);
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
    fh_vec3 away = away_of(step);
    motion->move = vec_along(step->move, away, max_float(-vec_dot(step->move, away), 0));
    bool rises = vec_dot(motion->velocity, step->capsule.up) > 0;
    motion->animation = rises ? FH_ANIMATION_WALL_JUMP : FH_ANIMATION_FALL;
    motion->facing = rises && vec_is_zero(step->input->facing) ? away : vec_zero();
}

static bool ends(const fh_mode_step *step, fh_motion *parting) {
    (void)parting;
    const wall_jump *jump = step->state;
    bool leaves_wall = vec_dot(vec_add(step->velocity, step->knockback), away_of(step)) > 0;
    return (step->on_ground || jump->time_left <= 0 || !leaves_wall) && !begins(step);
}

/* A ladder, a ledge, water and flight are as good as a landing. */
static bool is_supported(const fh_mode_step *step, fh_locomotion locomotion) {
    return step->on_ground || locomotion == FH_LOCOMOTION_CLIMBING || locomotion == FH_LOCOMOTION_MANTLING ||
           locomotion == FH_LOCOMOTION_SWIMMING || locomotion == FH_LOCOMOTION_FLYING;
}

static void update(const fh_mode_step *step) {
    wall_jump *jump = step->state;
    fh_character_state last;
    if (vec_is_zero(jump->from_wall) || fh_character_get_state(step->world, step->character, &last) != FH_OK) {
        return;
    }
    /* How it really moved in its last step, against a wall that may have carried it. */
    float rise = vec_dot(vec_sub(last.world_velocity, step->carried_velocity), step->capsule.up);
    float gained = radii_gained(step) + rise * step->dt / step->capsule.radius;
    bool is_over = !step->active && (gained <= 0 || is_supported(step, last.locomotion));
    jump->from_wall = is_over ? vec_zero() : vec_along(away_of(step), step->capsule.up, gained);
    jump->time_left = step->active ? jump->time_left : 0;
}

const fh_mode_def fh_wall_jump_mode = {
    .state_size = sizeof(wall_jump), .update = update, .begins = begins, .move = move, .ends = ends};
