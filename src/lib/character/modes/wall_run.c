/* A run along a wall, from the top of a jump. It never gains height, and one wall gives one run between landings. After
 * a change of wall it must jump before the next, so that walls which are near each other cannot hold it up for ever. */
#include "character/wall.h"

/* A run begins this near a wall, and goes on from a joint's depth farther. */
#define REACH_PER_RADIUS 0.5F
/* It keeps this far off the wall, so that it passes small joints untouched. */
#define GAP_PER_RADIUS 0.125F
/* It takes this much input along the wall to run, and this much away from it lets go. */
#define RUNNING_INPUT 0.5F
#define LEAVING_INPUT 0.3F
/* It must already move along the wall at this share of its walking speed. */
#define LEAST_PACE 0.5F
/* Walls whose normals agree this well are the same wall, and pieces that agree as well as the second are in line. */
#define SAME_WALL_COSINE 0.7F
#define IN_LINE_COSINE 0.98F
#define COSINE_ROUNDING 1e-6F
/* The input is searched from this far ahead of square, so that the search meets a wall that it runs at. */
#define SEARCH_AHEAD 0.5F
/* It looks this far past the step's end for a piece that stands out, and twice as far for the other side of a gap. */
#define LOOK_AHEAD_PER_RADIUS 1.25F
#define MOST_LOOKS_AHEAD 2
/* It follows the wall in and out at up to this share of its speed. */
#define SWERVE_SHARE 0.5F

typedef struct wall_run {
    fh_vec3 normal;   /* Of the wall that it last ran on, or zeros since it landed. */
    float time_spent; /* s on that wall. Negative if it came there from another wall and has not jumped since. */
} wall_run;

static fh_vec3 along_wall(const fh_mode_step *step, fh_vec3 normal) { return vec_unit(vec_reject(step->move, normal)); }

static float speed_along(const fh_mode_step *step, fh_vec3 along) {
    return vec_dot(vec_add(step->velocity, step->knockback), along);
}

static bool is_same_wall(const wall_run *run, fh_vec3 normal) {
    return vec_dot(run->normal, normal) > SAME_WALL_COSINE;
}

/* A run that was broken off is not taken up again, or each new start would stop the fall. */
static bool has_time_on(const fh_mode_step *step, fh_vec3 normal) {
    const wall_run *run = step->state;
    float duration = step->settings->parkour.wall_run_duration;
    return is_same_wall(run, normal) ? step->active && fabsf(run->time_spent) < duration
                                     : run->time_spent >= 0 && duration > 0;
}

static void spend_time_on(const fh_mode_step *step, fh_vec3 normal) {
    wall_run *run = step->state;
    bool is_same = is_same_wall(run, normal);
    bool has_changed = is_same ? run->time_spent < 0 : !vec_is_zero(run->normal);
    float spent = (is_same ? fabsf(run->time_spent) : 0) + step->dt;
    *run = (wall_run){normal, has_changed ? -spent : spent};
}

static bool can_run_on(const fh_mode_step *step, fh_vec3 normal) {
    const fh_character_settings *settings = step->settings;
    fh_vec3 along = along_wall(step, normal);
    return has_time_on(step, normal) && vec_dot(step->move, along) > RUNNING_INPUT &&
           vec_dot(step->move, normal) < LEAVING_INPUT &&
           speed_along(step, along) >= LEAST_PACE * min_float(settings->walk.speed, settings->parkour.wall_run_speed);
}

/* From the capsule to the wall's plane, which is the same across a gap or a groove. */
static float gap_to(const fh_mode_step *step, fh_pos on_wall, fh_vec3 normal) {
    return vec_dot(pos_between(on_wall, step->capsule.feet), normal) - step->capsule.radius;
}

/* A piece that is in line with the wall, within a joint's depth of where it is expected. */
static bool finds_piece_ahead(const fh_mode_step *step, fh_vec3 normal, int looks, fh_hit *piece) {
    float radius = step->capsule.radius;
    fh_vec3 along = along_wall(step, normal);
    float ahead = speed_along(step, along) * step->dt + (float)looks * LOOK_AHEAD_PER_RADIUS * radius;
    fh_mode_step moved = moved_by(step, vec_along(vec_scale(along, ahead), normal, JOINT_PER_RADIUS * radius));
    return fh_mode_find_wall(&moved, vec_neg(normal), (2 * JOINT_PER_RADIUS + GAP_PER_RADIUS) * radius, piece) ==
               FH_OK &&
           !piece->started_inside && vec_dot(piece->normal, normal) > IN_LINE_COSINE;
}

/* At the edge of a gap the wall seems to turn away. A piece ahead that is more in line shows that it goes on. */
static bool finds_same_wall(const fh_mode_step *step, fh_hit *wall) {
    const wall_run *run = step->state;
    float reach = (REACH_PER_RADIUS + JOINT_PER_RADIUS) * step->capsule.radius;
    bool is_found = fh_mode_find_wall(step, vec_neg(run->normal), reach, wall) == FH_OK;
    float to_beat = is_found ? vec_dot(wall->normal, run->normal) + COSINE_ROUNDING : 0;
    for (int looks = 1; looks <= MOST_LOOKS_AHEAD && to_beat < 1; looks++) {
        fh_hit piece;
        if (finds_piece_ahead(step, run->normal, looks, &piece) && vec_dot(piece.normal, run->normal) > to_beat) {
            *wall = piece;
            to_beat = vec_dot(piece.normal, run->normal) + COSINE_ROUNDING;
            is_found = true;
        }
    }
    return is_found;
}

/* In a corner there is nowhere to run. */
static bool has_way_ahead(const fh_mode_step *step, fh_vec3 normal) {
    fh_vec3 along = along_wall(step, normal);
    fh_hit ahead;
    return fh_mode_find_wall(step, along, REACH_PER_RADIUS * step->capsule.radius, &ahead) != FH_OK ||
           vec_dot(ahead.normal, along) > -SAME_WALL_COSINE;
}

static bool finds_wall(const fh_mode_step *step, fh_hit *wall) {
    if (step->active && finds_same_wall(step, wall) && can_run_on(step, wall->normal)) {
        return true;
    }
    fh_vec3 left = vec_cross(step->capsule.up, step->move);
    for (int side = 0; side < 2 && !vec_is_zero(left); side++) {
        fh_vec3 direction = vec_along(side ? vec_neg(left) : left, step->move, SEARCH_AHEAD);
        if (fh_mode_find_wall(step, direction, REACH_PER_RADIUS * step->capsule.radius, wall) == FH_OK &&
            can_run_on(step, wall->normal) && has_way_ahead(step, wall->normal)) {
            return true;
        }
    }
    return false;
}

static bool begins(const fh_mode_step *step) {
    bool jumps_off = step->jump_wanted && step->settings->parkour.wall_jump_speed > 0;
    fh_hit wall;
    return !step->on_ground && !jumps_off && !step->input->crouch && vec_dot(step->velocity, step->capsule.up) <= 0 &&
           finds_wall(step, &wall);
}

/* Keeps it at its gap from a wall that curves away or steps back, and takes it round a piece that stands out. */
static fh_vec3 swerve(const fh_mode_step *step, const fh_hit *wall, float speed) {
    float gap = gap_to(step, wall->point, wall->normal);
    fh_hit piece;
    if (finds_piece_ahead(step, wall->normal, 1, &piece)) {
        gap = min_float(gap, gap_to(step, piece.point, wall->normal));
    }
    float inward = gap - GAP_PER_RADIUS * step->capsule.radius;
    float most = SWERVE_SHARE * speed * step->dt;
    return vec_scale(wall->normal, -clamp_float(inward, -most, most));
}

static void move(const fh_mode_step *step, fh_motion *motion) {
    const fh_parkour_settings *parkour = &step->settings->parkour;
    fh_hit wall;
    if (!finds_wall(step, &wall)) {
        return;
    }
    spend_time_on(step, wall.normal);
    fh_vec3 along = along_wall(step, wall.normal);
    float speed = max_float(speed_along(step, along), parkour->wall_run_speed);
    float rise = step->time > 0 ? vec_dot(step->velocity, step->capsule.up) : 0;
    motion->kind = FH_MOTION_COAST;
    motion->velocity = vec_along(vec_scale(along, speed), step->capsule.up, rise);
    motion->knockback = vec_zero();
    motion->offset = swerve(step, &wall, speed);
    motion->gravity_scale = parkour->wall_run_gravity_scale;
    motion->carrier = wall.collider;
    motion->facing = vec_is_zero(step->input->facing) ? along : vec_zero();
    motion->animation = FH_ANIMATION_WALL_RUN;
}

static void update(const fh_mode_step *step) {
    wall_run *run = step->state;
    if (step->on_ground) {
        *run = (wall_run){.time_spent = 0};
    } else if (!step->active && vec_dot(step->velocity, step->capsule.up) > 0) {
        run->time_spent = fabsf(run->time_spent);
    }
}

const fh_mode_def fh_wall_run_mode = {.state_size = sizeof(wall_run), .update = update, .begins = begins, .move = move};
