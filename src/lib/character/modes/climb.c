/* On a ladder. */
#include "character/modes.h"
#include "character/modes/ledge.h"

/* It takes a push of this much, toward the ladder or up it, to take hold. */
#define GRIP_INPUT 0.3F
/* A climber holds on a little farther out than it takes hold, so that rounding does not drop it. */
#define HOLDING_REACH 1.1F
/* Letting go by a jump: these shares of the jump's speed go up, and of the walking speed go backward. */
#define LEAP_RISE 0.5F
#define LEAP_BACK 1.0F
/* Sideways is slower, so that a move that is not quite square to the ladder does not run off its side. */
#define SIDEWAYS_SHARE 0.5F
/* Bounds the work of looking back along a stride. */
#define MOST_LOOKS_BACK 16

/* Under a tilted up, rounding alone gives a horizontal velocity some rise. */
static bool is_rising(const stepper *s) { return s->rise > LEVEL_TOLERANCE * vec_length(s->level); }

/* From -1, down, to 1, up. */
static float climb_input(const fh_mode_step *step) {
    float vertical = vec_dot(step->input->move, step->capsule.up);
    return clamp_float(vertical + vec_dot(step->move, call_of(step)->volume.toward), -1, 1);
}

static bool finds_ladder(const fh_mode_step *step, fh_vec3 offset, float depth, fh_vec3 heading) {
    mode_call *call = call_of(step);
    volume_search search = {FH_VOLUME_LADDER, pos_offset(step->capsule.feet, offset),
                            step->capsule.radius * (step->active ? HOLDING_REACH : 1), depth, heading};
    call->to_volume = offset;
    return fh_find_volume(call->stepper, &search, &call->volume);
}

/* Walking off its top is how one climbs down. Flat feet and long strides leave the ground only when they are past the
 * ladder, so this looks back along the stride. The ladder may end up to a step below the ground. */
static bool catches_from_top(const fh_mode_step *step) {
    const mode_call *call = call_of(step);
    const fh_mover_settings *body = &step->settings->mover;
    fh_vec3 heading = vec_unit(call->stepper->level);
    float stride = vec_length(call->stepper->level) * step->dt + body->radius;
    for (int look = 0; look < MOST_LOOKS_BACK && (float)look * body->radius / 2 <= stride; look++) {
        fh_vec3 back = vec_scale(heading, -(float)look * body->radius / 2);
        /* One that does not go on below the feet is no way down. */
        fh_vec3 below = vec_along(back, step->capsule.up, -(step->capsule.height + body->radius));
        if (finds_ladder(step, below, 0, vec_neg(heading)) &&
            finds_ladder(step, back, body->step_height + body->radius / 2, vec_neg(heading))) {
            return vec_dot(heading, call->volume.toward) < -GRIP_INPUT;
        }
    }
    return false;
}

/* Pieces of a ladder may step back with its wall. So a climber also feels a joint's depth ahead, for a piece that goes
 * on higher, and draws in to it once that is the only one. */
static bool keeps_hold(const fh_mode_step *step) {
    mode_call *call = call_of(step);
    float depth = step->settings->mover.step_height + step->capsule.radius;
    bool touches = finds_ladder(step, vec_zero(), depth, step->facing);
    volume near = call->volume;
    fh_vec3 ahead = vec_scale(touches ? near.toward : step->facing, JOINT_PER_RADIUS * step->capsule.radius);
    if (touches && near.top > step->capsule.height) {
        return true;
    }
    bool finds_more = finds_ladder(step, ahead, depth, step->facing) &&
                      (!touches || call->volume.top > near.top + clearance_of(step));
    call->volume = finds_more ? call->volume : near;
    call->to_volume = finds_more ? vec_shorten(ahead, step->settings->climb.speed * step->dt) : vec_zero();
    return touches || finds_more;
}

static bool takes_hold(const fh_mode_step *step) {
    const mode_call *call = call_of(step);
    if (!fh_touches_volume(call->stepper, FH_VOLUME_LADDER) || !finds_ladder(step, vec_zero(), 0, step->move) ||
        call->volume.top <= 0) {
        return false;
    }
    bool falls_past_top = !step->on_ground && !is_rising(call->stepper) && call->volume.top < step->capsule.height / 2;
    if (!falls_past_top && climb_input(step) <= GRIP_INPUT) {
        return false;
    }
    /* Whoever stands on top, or is about to land there, has nothing to climb. */
    float step_left = step->settings->mover.step_height - call->volume.top;
    return step->on_ground ? step_left < 0 : !fh_has_floor_within(step, step_left);
}

static void update(const fh_mode_step *step) {
    stepper *s = call_of(step)->stepper;
    s->character->left_ladder = s->character->left_ladder && is_rising(s);
}

static bool begins(const fh_mode_step *step) {
    const stepper *s = call_of(step)->stepper;
    return !s->character->left_ladder && s->character->locomotion != FH_LOCOMOTION_MANTLING &&
           (takes_hold(step) || (has_just_walked_off(s) && !is_rising(s) && catches_from_top(step)));
}

/* At the top it goes on toward the ladder until it has ground under it, or a ledge to mantle onto. */
static bool gets_off_top(const fh_mode_step *step) {
    if (climb_input(step) < 0 || call_of(step)->volume.top > 0) {
        return false;
    }
    float mantle_height = step->settings->parkour.mantle_height;
    ledge_search search = {step->move, CATCHING_REACH_PER_RADIUS * step->capsule.radius,
                           step->settings->mover.step_height, mantle_height, step->filter};
    ledge found;
    return fh_has_floor_within(step, step->settings->mover.step_height) ||
           (mantle_height > 0 && !vec_is_zero(step->move) && fh_find_way_up(step, &search, &found));
}

static bool ends(const fh_mode_step *step, fh_motion *parting) {
    const mode_call *call = call_of(step);
    const fh_character_settings *settings = step->settings;
    character_data *character = call->stepper->character;
    if (!keeps_hold(step)) {
        return true;
    }
    if (gets_off_top(step)) {
        parting->velocity = vec_reject(step->velocity, step->capsule.up);
        return true;
    }
    if (step->jump_pressed && settings->jump.speed > 0) {
        parting->velocity = vec_scale(step->capsule.up, LEAP_RISE * settings->jump.speed);
        parting->knockback = vec_scale(call->volume.toward, -LEAP_BACK * settings->walk.speed);
        parting->jumps = true;
        character->left_ladder = true;
        return true;
    }
    return climb_input(step) < 0 && character->met_floor;
}

static void move(const fh_mode_step *step, fh_motion *motion) {
    const mode_call *call = call_of(step);
    float speed = step->settings->climb.speed;
    fh_vec3 toward = call->volume.toward;
    float rise = climb_input(step) * speed;
    fh_vec3 level = vec_scale(vec_reject(step->move, toward), SIDEWAYS_SHARE * speed);
    /* Near the top it also moves toward the ladder, which takes it onto the ground there. It rises no farther
     * than just over the top. */
    if (rise > 0 && call->volume.top < step->capsule.radius + rise * step->dt) {
        level = vec_along(level, toward, speed);
    }
    rise = min_float(rise, max_float(call->volume.top + clearance_of(step), 0) / step->dt);
    fh_vec3 velocity = vec_along(level, step->capsule.up, rise);
    set_free_motion(step, velocity, vec_along(call->to_volume, velocity, step->dt), motion);
    motion->facing = toward;
    motion->carrier = call->volume.piece;
    motion->animation = FH_ANIMATION_CLIMB;
}

const fh_mode_def fh_climb_mode = {.update = update, .begins = begins, .move = move, .ends = ends};
