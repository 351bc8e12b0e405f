#include "character/modes/hang.h"

/* A hanger climbs or drops on this much input. */
#define DECIDED_INPUT 0.7F
/* A hanger lets go when the ground is this near its feet, and does not begin a hang that would leave twice that. */
#define DANGLING_PER_RADIUS 0.2F
/* A hanger reaches this far to each side for the hold that it has. */
#define KEEPING_REACH_PER_RADIUS 0.25F
/* A climb from a hang may start this far to one side. At a whole radius it would count as off its path. */
#define MOST_SWING_PER_RADIUS 0.8F

static float hanging_depth(const fh_character_settings *settings) {
    return min_float(settings->parkour.mantle_height, settings->mover.height);
}

static float grip_height(const fh_mode_step *step, fh_vec3 to_target) {
    return vec_dot(to_target, step->capsule.up) - clearance_of(step);
}

/* From the feet to where they hang: just clear of the wall, with the hands at the edge. */
static fh_vec3 to_hanging_place(const fh_mode_step *step, fh_vec3 toward, float gap, float height) {
    return vec_along(vec_scale(toward, gap), step->capsule.up, height - hanging_depth(step->settings));
}

/* Whether it would still find its hold from where it will hang. */
static bool holds_from(const fh_mode_step *step, fh_vec3 place, fh_vec3 toward) {
    fh_mode_step moved = moved_by(step, place);
    ledge found;
    return fh_find_hold(&moved, toward, hanging_depth(step->settings), &found);
}

/* A hold is easier to keep than to take, or a shimmy to the very end of a ledge could lose it by rounding. */
static bool keeps_grip(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward) {
    static const float SHIFTS[] = {0, -KEEPING_REACH_PER_RADIUS, KEEPING_REACH_PER_RADIUS};
    const mantle *state = step->state;
    float radius = step->capsule.radius;
    float height = grip_height(step, to_target);
    float gap = vec_dot(to_target, toward) - state->reach;
    if (height < 0 || height > step->settings->parkour.mantle_height + radius ||
        fabsf(gap) > HOLDING_REACH_PER_RADIUS * radius) {
        return false;
    }
    for (size_t i = 0; i < sizeof SHIFTS / sizeof SHIFTS[0]; i++) {
        fh_vec3 shift = vec_scale(vec_cross(step->capsule.up, toward), SHIFTS[i] * radius);
        if (holds_from(step, vec_add(to_hanging_place(step, toward, gap, height), shift), toward)) {
            return true;
        }
    }
    ledge held;
    return fh_find_hold(step, toward, height, &held);
}

bool fh_begin_hang(const fh_mode_step *step, const ledge *found) {
    float depth = hanging_depth(step->settings);
    ledge held;
    if (!step->settings->parkour.ledge_hang || found->height <= depth / 2 ||
        !fh_find_hold(step, found->toward, found->height, &held) ||
        fh_has_floor_within(step, depth - held.height + 2 * DANGLING_PER_RADIUS * step->capsule.radius)) {
        return false;
    }
    fh_take_hold(step, &held, HANGING);
    return true;
}

bool fh_hang_again(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward) {
    ledge held;
    if (!fh_find_hold(step, toward, grip_height(step, to_target), &held)) {
        return false;
    }
    fh_take_hold(step, &held, HANGING);
    return true;
}

/* The ledge must go on, and the way must be clear. It goes round a corner only as the input turns with it. */
static bool can_shimmy(const fh_mode_step *step, fh_vec3 toward, float height, fh_vec3 sideways, ledge *next) {
    /* The mover stops a little short of what it meets, so this looks a little past the step's end. */
    fh_vec3 path = vec_along(sideways, vec_unit(sideways), clearance_of(step));
    fh_mode_step moved = moved_by(step, path);
    if (vec_is_zero(sideways) || !fh_find_hold(&moved, toward, height, next) ||
        vec_dot(step->move, next->toward) <= -PRESSING_INPUT ||
        !holds_from(&moved, to_hanging_place(step, next->toward, gap_to(&moved, next), next->height), next->toward)) {
        return false;
    }
    /* It swings out round a piece of the wall that stands out. */
    fh_mode_step swung = moved_by(step, vec_scale(next->toward, min_float(gap_to(&moved, next), 0)));
    fh_hit hit;
    return fh_world_cast_capsule(step->world, &swung.capsule, path, &step->filter, &hit) == FH_ERROR_NOT_FOUND;
}

/* Its grip is fixed to the ledge, and changes only as it moves along. So it hangs still however rough the wall is. */
void fh_hang(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward, fh_motion *motion) {
    const fh_character_settings *settings = step->settings;
    mantle *state = step->state;
    fh_vec3 up = step->capsule.up;
    float pressing = vec_dot(step->move, toward);
    bool ready = state->stage == HANGING_READY || pressing < PRESSING_INPUT;
    fh_vec3 along = vec_reject(step->move, toward);
    fh_vec3 sideways =
        vec_length(along) > PRESSING_INPUT ? vec_scale(along, settings->parkour.shimmy_speed * step->dt) : vec_zero();
    ledge next;
    bool shimmies = can_shimmy(step, toward, grip_height(step, to_target), sideways, &next);
    sideways = shimmies ? sideways : vec_zero();
    bool was_pushed_along =
        fabsf(vec_dot(to_target, vec_cross(up, toward))) > KEEPING_REACH_PER_RADIUS * step->capsule.radius;
    if (shimmies || (was_pushed_along && fh_find_hold(step, toward, grip_height(step, to_target), &next))) {
        fh_mode_step moved = moved_by(step, sideways);
        fh_take_hold(&moved, &next, HANGING);
        fh_locate_grip(&moved, &motion->carrier, &to_target, &toward);
    }
    /* A wall that has turned to face the input is not a new press. */
    ready = ready && (pressing > DECIDED_INPUT || vec_dot(step->move, toward) <= DECIDED_INPUT);
    state->stage = ready ? HANGING_READY : HANGING;
    fh_vec3 settling =
        to_hanging_place(step, toward, vec_dot(to_target, toward) - state->reach, grip_height(step, to_target));
    bool settled = !shimmies && vec_length(settling) < clearance_of(step) / 4;
    motion->offset =
        vec_add(sideways, settled ? vec_zero() : vec_shorten(settling, mantle_speed_of(settings) * step->dt));
    motion->facing = toward;
    motion->animation = shimmies ? FH_ANIMATION_SHIMMY : FH_ANIMATION_HANG;
}

static bool wants_to_pull_up(const fh_mode_step *step, fh_vec3 toward) {
    const mantle *state = step->state;
    return !step->settings->parkour.ledge_hang || step->jump_pressed ||
           vec_dot(step->input->move, step->capsule.up) > DECIDED_INPUT ||
           (state->stage == HANGING_READY && vec_dot(step->move, toward) > DECIDED_INPUT);
}

/* A shimmy can end hard against something that is in the way of a climb, so the climb may swing to either side. */
bool fh_pull_up(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward) {
    static const float SWINGS[] = {0, -0.5F, 0.5F, -1, 1};
    if (step->time == 0 || !wants_to_pull_up(step, toward)) {
        return false;
    }
    float radius = step->capsule.radius;
    float height = grip_height(step, to_target);
    ledge_search search = {toward, HOLDING_REACH_PER_RADIUS * radius, height - radius, height + radius, step->filter};
    for (size_t i = 0; i < sizeof SWINGS / sizeof SWINGS[0]; i++) {
        fh_vec3 swing = vec_scale(vec_cross(step->capsule.up, toward), SWINGS[i] * MOST_SWING_PER_RADIUS * radius);
        fh_mode_step swung = moved_by(step, swing);
        fh_hit hit;
        ledge way;
        if ((i == 0 || fh_world_cast_capsule(step->world, &step->capsule, swing, &step->filter, &hit) != FH_OK) &&
            fh_find_way_up(&swung, &search, &way)) {
            fh_begin_climb(&swung, &way);
            return true;
        }
    }
    return false;
}

bool fh_hang_ends(const fh_mode_step *step, fh_vec3 to_target, fh_vec3 toward) {
    return step->input->crouch || vec_dot(step->input->move, step->capsule.up) < -DECIDED_INPUT ||
           vec_dot(step->move, toward) < -DECIDED_INPUT || !keeps_grip(step, to_target, toward) ||
           fh_has_floor_within(step, DANGLING_PER_RADIUS * step->capsule.radius);
}
