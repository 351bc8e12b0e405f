/* Pulls the character onto a ledge: up the wall, round the edge and in. It may first hang there, and shimmy. */
#include "character/modes/hang.h"

/* A climb gives up when it is this far off its path, or has set its feet down this far and found no ground. */
#define MOST_LAG_PER_RADIUS 1.0F
/* A climb makes up for lag at no more than this many times its speed. */
#define CATCHING_UP 1.5F
/* s after letting go in which no ledge is caught. */
#define REST_TIME 0.4F
#define QUARTER_TURN ((float)FH_PI / 2)

/* A stair is for walking up, and a ledge that the jump will clear needs no help. */
static bool needs_help(const fh_mode_step *step, const ledge *found) {
    const fh_character_settings *settings = step->settings;
    float rise = max_float(vec_dot(step->velocity, step->capsule.up), 0);
    if (rise * rise > 2 * settings->air.gravity * found->rise) {
        return false;
    }
    float stair_depth = settings->mover.step_height - found->height + clearance_of(step);
    fh_ray down = {.origin = step->capsule.feet, .path = vec_scale(step->capsule.up, -stair_depth)};
    fh_filter filter = colliders_only(step);
    fh_hit floor;
    return stair_depth <= 0 || fh_world_cast_ray(step->world, &down, &filter, &floor) != FH_OK;
}

/* ---- Climbing ---- */

static float bend_radius(const fh_mode_step *step) {
    const mantle *state = step->state;
    return max_float(min_float(step->capsule.radius, min_float(state->rise, state->reach)), clearance_of(step));
}

static float path_length(const fh_mode_step *step) {
    const mantle *state = step->state;
    return state->rise + state->reach + (QUARTER_TURN - 2) * bend_radius(step);
}

/* From the feet to the point `done` along the path, which is straight up, a quarter circle, and straight in. */
static fh_vec3 to_path(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward, float done) {
    const mantle *state = step->state;
    float bend = bend_radius(step);
    float upright = min_float(done, state->rise - bend);
    float angle = min_float((done - upright) / bend, QUARTER_TURN);
    float risen = upright + bend * (float)fh_sin((double)angle);
    float reached = bend * (1 - (float)fh_cos((double)angle)) + (done - upright - bend * angle);
    return vec_along(vec_along(to_target, step->capsule.up, risen - state->rise), toward, reached - state->reach);
}

static void climb(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward, fh_motion *motion) {
    mantle *state = step->state;
    float stride = mantle_speed_of(step->settings) * step->dt;
    motion->animation = FH_ANIMATION_MANTLE;
    motion->crouch = state->stage == CLIMBING_CROUCHED;
    if (state->done < path_length(step)) {
        state->done = min_float(state->done + stride, path_length(step));
        motion->offset = vec_shorten(to_path(step, to_target, toward, state->done), CATCHING_UP * stride);
    } else {
        /* Over the ledge, it sets its feet down. */
        motion->kind = FH_MOTION_COAST;
        motion->gravity_scale = 0;
        motion->offset = vec_scale(step->capsule.up, -stride);
        state->done += stride;
    }
}

static bool climb_ends(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward) {
    const mantle *state = step->state;
    float length = path_length(step);
    float lag =
        max_float(vec_length(to_path(step, to_target, toward, min_float(state->done, length))), state->done - length);
    return step->on_ground || mantle_speed_of(step->settings) == 0 || lag > MOST_LAG_PER_RADIUS * step->capsule.radius;
}

/* ---- The mode ---- */

static void update(const fh_mode_step *step) {
    mantle *state = step->state;
    if (!step->active) {
        *state = (mantle){.rest = step->on_ground ? 0 : max_float(state->rest - step->dt, 0)};
    }
}

static bool begins(const fh_mode_step *step) {
    const fh_character_settings *settings = step->settings;
    const mantle *state = step->state;
    if (step->on_ground || state->rest > 0 || mantle_speed_of(settings) == 0 ||
        vec_length(step->move) <= PRESSING_INPUT || (settings->parkour.ledge_hang && step->input->crouch)) {
        return false;
    }
    /* Another character on the ledge is in the way of a climb, but not of a hang. */
    ledge_search search = {step->move, CATCHING_REACH_PER_RADIUS * step->capsule.radius, -FLT_MAX,
                           settings->parkour.mantle_height, colliders_only(step)};
    ledge found;
    if (!fh_find_way_up(step, &search, &found) || !needs_help(step, &found)) {
        return false;
    }
    if (fh_begin_hang(step, &found)) {
        return true;
    }
    search.blockers = step->filter;
    if (!fh_find_way_up(step, &search, &found)) {
        return false;
    }
    fh_begin_climb(step, &found);
    return true;
}

static void move(const fh_mode_step *step, fh_motion *motion) {
    const mantle *state = step->state;
    fh_vec3 to_target;
    fh_vec3 toward;
    if (!fh_locate_grip(step, &motion->carrier, &to_target, &toward)) {
        return;
    }
    motion->kind = FH_MOTION_FREE;
    motion->velocity = vec_zero();
    motion->knockback = vec_zero();
    motion->facing = toward;
    motion->steps = false;
    motion->may_jump = false;
    motion->refills_air_jumps = true;
    if (state->stage >= HANGING && !fh_pull_up(step, to_target, toward)) {
        fh_hang(step, to_target, toward, motion);
    }
    if (state->stage < HANGING && fh_locate_grip(step, &motion->carrier, &to_target, &toward)) {
        climb(step, to_target, toward, motion);
    }
}

static bool keeps_hold(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward) {
    const mantle *state = step->state;
    if (state->stage < HANGING) {
        if (!climb_ends(step, to_target, toward)) {
            return true;
        }
        /* If something has come in the way of the climb, it goes back to hanging. */
        return step->settings->parkour.ledge_hang && !step->on_ground && state->done < path_length(step) &&
               fh_hang_again(step, to_target, toward);
    }
    return !fh_hang_ends(step, to_target, toward);
}

static bool ends(const fh_mode_step *step, fh_motion *parting) {
    (void)parting;
    fh_collider_id collider;
    fh_vec3 to_target;
    fh_vec3 toward;
    /* The mode keeps both at zero, so either is the game's doing: an impulse knocks it off. */
    bool is_thrown = !vec_is_zero(step->velocity) || !vec_is_zero(step->knockback);
    if (!is_thrown && fh_locate_grip(step, &collider, &to_target, &toward) && keeps_hold(step, to_target, toward)) {
        return false;
    }
    *(mantle *)step->state = (mantle){.rest = REST_TIME};
    return true;
}

const fh_mode_def fh_mantle_mode = {
    .state_size = sizeof(mantle), .update = update, .begins = begins, .move = move, .ends = ends};
