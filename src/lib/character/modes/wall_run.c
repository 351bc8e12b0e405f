/* A run along a wall, from the top of a jump. It never gains height, and one wall gives one run between landings. */
#include "foothold/mode.h"
#include "geometry/vec.h"

#define REACH_PER_RADIUS 0.5F
/* It takes this much input along the wall to run, and this much away from it lets go. */
#define RUNNING_INPUT 0.5F
#define LEAVING_INPUT 0.3F
/* It must already move along the wall at this share of its walking speed. */
#define LEAST_PACE 0.5F
/* Walls whose normals agree this well are the same wall. */
#define SAME_WALL_COSINE 0.7F
/* The input is searched from this far ahead of square, so that the search meets a wall that it runs at. */
#define SEARCH_AHEAD 0.5F

typedef struct wall_run {
    fh_vec3 normal;   /* Of the wall that it last ran on, or zeros since it landed. */
    float time_spent; /* s on that wall. */
} wall_run;

static fh_vec3 along_wall(const fh_mode_step *step, const fh_hit *wall) {
    return vec_unit(vec_reject(step->move, wall->normal));
}

static float time_spent_on(const wall_run *run, const fh_hit *wall) {
    return vec_dot(run->normal, wall->normal) > SAME_WALL_COSINE ? run->time_spent : 0;
}

static bool can_run_on(const fh_mode_step *step, const fh_hit *wall) {
    const fh_character_settings *settings = step->settings;
    fh_vec3 along = along_wall(step, wall);
    float least_speed = LEAST_PACE * min_float(settings->walk.speed, settings->parkour.wall_run_speed);
    /* A run that was broken off is not taken up again, or each new start would stop the fall. */
    float spent = time_spent_on(step->state, wall);
    bool has_time = spent < settings->parkour.wall_run_duration && (step->active || spent == 0);
    return has_time && vec_dot(step->move, along) > RUNNING_INPUT &&
           vec_dot(step->move, wall->normal) < LEAVING_INPUT &&
           vec_dot(vec_add(step->velocity, step->knockback), along) >= least_speed;
}

static bool finds_wall(const fh_mode_step *step, fh_hit *wall) {
    fh_vec3 left = vec_cross(step->capsule.up, step->move);
    for (int side = 0; side < 2 && !vec_is_zero(left); side++) {
        fh_vec3 direction = vec_along(side ? vec_neg(left) : left, step->move, SEARCH_AHEAD);
        if (fh_mode_find_wall(step, direction, REACH_PER_RADIUS * step->capsule.radius, wall) == FH_OK &&
            can_run_on(step, wall)) {
            return true;
        }
    }
    return false;
}

static bool begins(const fh_mode_step *step) {
    bool jumps_off = step->jump_wanted && step->settings->parkour.wall_jump_speed > 0;
    fh_hit wall;
    return step->settings->parkour.wall_run_speed > 0 && !step->on_ground && !jumps_off && !step->input->crouch &&
           vec_dot(step->velocity, step->capsule.up) <= 0 && finds_wall(step, &wall);
}

static void move(const fh_mode_step *step, fh_motion *motion) {
    const fh_parkour_settings *parkour = &step->settings->parkour;
    wall_run *run = step->state;
    fh_hit wall;
    if (!finds_wall(step, &wall)) {
        return;
    }
    *run = (wall_run){wall.normal, time_spent_on(run, &wall) + step->dt};
    fh_vec3 along = along_wall(step, &wall);
    float speed = max_float(vec_dot(vec_add(step->velocity, step->knockback), along), parkour->wall_run_speed);
    float rise = step->time > 0 ? vec_dot(step->velocity, step->capsule.up) : 0;
    motion->kind = FH_MOTION_COAST;
    motion->velocity = vec_along(vec_scale(along, speed), step->capsule.up, rise);
    motion->knockback = vec_zero();
    /* This holds it to a wall that curves away. */
    float gap = max_float(wall.distance - REACH_PER_RADIUS * step->capsule.radius / 4, 0);
    motion->offset = vec_scale(wall.normal, -min_float(gap, speed * step->dt));
    motion->gravity_scale = parkour->wall_run_gravity_scale;
    motion->carrier = wall.collider;
    motion->facing = vec_is_zero(step->input->facing) ? along : vec_zero();
    motion->animation = FH_ANIMATION_WALL_RUN;
}

static void update(const fh_mode_step *step) {
    if (step->on_ground) {
        *(wall_run *)step->state = (wall_run){.time_spent = 0};
    }
}

const fh_mode_def fh_wall_run_mode = {.state_size = sizeof(wall_run), .update = update, .begins = begins, .move = move};
