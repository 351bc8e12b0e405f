/* Gives the mover its move, on foot or free of the ground, and changes the velocity by what came of it. */
#include "character/character.h"

/* A character that is wedged in the air would build up falling speed, and shoot down when it came free. So while it
 * touches anything, its falling speed is at most this many times the speed at which it really sinks, plus what gravity
 * gives in WEDGED_SECONDS. */
#define WEDGED_SPEED_RATIO 10.0F
#define WEDGED_SECONDS 0.1F

static void note_landing(const stepper *s, float rise_before, fh_vec3 carried_before) {
    character_data *character = s->character;
    float fallen = -vec_dot(s->mover->displacement, s->up);
    float speed = sqrtf(max_float(rise_before * rise_before + 2 * s->gravity * fallen, 0));
    speed = min_float(speed, s->max_fall_speed);
    character->events |= FH_EVENT_LANDED;
    character->impact_speed = max_float(speed + vec_dot(vec_sub(s->mover->carried_velocity, carried_before), s->up), 0);
}

static void react_in_air(stepper *s) {
    const mover_data *mover = s->mover;
    if (mover->hit_ceiling) {
        s->rise = min_float(s->rise, 0);
    }
    if (mover->hit_wall && s->character->settings.air.wall_stop) {
        s->level = vec_zero();
    }
    if (s->met.touched && s->rise < 0) {
        float sinking = max_float(-vec_dot(mover->displacement, s->up) / s->dt, 0);
        s->rise = max_float(s->rise, -(WEDGED_SPEED_RATIO * sinking + fabsf(s->gravity) * WEDGED_SECONDS));
    }
}

/* The caller's displacement becomes the velocity too, so that the character carries on smoothly when it ends. */
static fh_vec3 follow_root(stepper *s) {
    const fh_character_input *input = &s->character->input;
    fh_vec3 level = vec_reject(input->root_displacement, s->up);
    s->level = vec_shorten(vec_scale(level, 1 / s->dt), FH_MAX_SPEED);
    s->must_face = vec_is_zero(input->facing) ? s->move : vec_zero();
    if (input->root_motion == FH_ROOT_MOTION_LEVEL) {
        return level;
    }
    s->rise = clamp_float(vec_dot(input->root_displacement, s->up) / s->dt, -FH_MAX_SPEED, FH_MAX_SPEED);
    return input->root_displacement;
}

static fh_vec3 plan_displacement(stepper *s, fh_root_motion root_motion) {
    fh_vec3 displacement = root_motion != FH_ROOT_MOTION_OFF ? follow_root(s)
                           : s->coasts                       ? fh_coast(s)
                                                             : fh_run_level(s);
    if (!vec_is_zero(s->character->knockback)) {
        displacement = vec_add(displacement, fh_knock_back(s));
    }
    if (!s->on_ground && root_motion != FH_ROOT_MOTION_FULL) {
        displacement = vec_along(displacement, s->up, fh_fall_freely(s));
    }
    return displacement;
}

static fh_vec3 within_one_move(fh_vec3 displacement) { return vec_shorten(displacement, FH_MAX_DISPLACEMENT); }

static fh_move plan_move(stepper *s, fh_root_motion root_motion) {
    const character_data *character = s->character;
    fh_move move = {.mode = FH_MOVE_WALK,
                    .crouch = character->input.crouch,
                    .drop_through = character->input.drop_through,
                    .ledge_guard = character->settings.walk.ledge_guard && vec_is_zero(character->knockback),
                    .steps = character->settings.air.steps,
                    .lift_feet = character->settings.air.crouch_lifts_feet};
    move.displacement = plan_displacement(s, root_motion);
    move.no_snap = character->settings.momentum.ramp_launch_speed > 0 && s->on_ground && fh_is_above_launch_speed(s);
    if (s->motion) {
        move.displacement = within_one_move(vec_add(move.displacement, s->motion->offset));
        move.crouch = s->motion->crouch;
        move.steps = s->motion->steps;
        move.carrier = s->motion->carrier;
    }
    return move;
}

/* Member by member, since the list is long. */
static void make_move(stepper *s, const fh_move *move, bool wants_blockers) {
    s->met.strain = s->strain;
    s->met.wants_blockers = wants_blockers;
    s->met.touched = false;
    s->met.met_floor = false;
    s->met.blocker_count = 0;
    fh_mover_run(s->world, s->index, move, &s->met, s->dt, s->memory);
}

static void end_flight(stepper *s, fh_vec3 carried_before) {
    const fh_character_settings *settings = &s->character->settings;
    bool keeps_slides = settings->momentum.keep_slide_speed;
    if (s->coasts || (keeps_slides && settings->air.acceleration > 0)) {
        fh_deflect(s, keeps_slides);
    } else if (keeps_slides && s->on_ground) {
        fh_keep_slide_speed(s, vec_sub(s->character->world_velocity, carried_before));
    }
    react_in_air(s);
}

void fh_move_on_foot(stepper *s) {
    character_data *character = s->character;
    fh_root_motion root_motion = s->motion && s->coasts ? FH_ROOT_MOTION_OFF : character->input.root_motion;
    bool started_on_ground = s->on_ground;
    s->jump_pressed = s->jump_pressed && !character->input.drop_through;
    if (s->coasts) {
        absorb_knockback(s);
    }
    if (root_motion != FH_ROOT_MOTION_FULL) {
        fh_try_jump(s);
    }
    float rise_before = s->rise;
    fh_vec3 carried_before = s->mover->carried_velocity;
    fh_move move = plan_move(s, root_motion);
    bool keeps_slides = character->settings.momentum.keep_slide_speed;
    make_move(s, &move, (!s->on_ground && (s->coasts || keeps_slides)) || !vec_is_zero(character->knockback));
    bool flew = !s->on_ground;
    s->on_ground = mover_on_ground(s->mover);
    if (flew) {
        end_flight(s, carried_before);
    }
    if (keeps_slides) {
        character->steep_face = fh_steep_face(s);
    }
    bool held_back = s->mover->hit_wall || (move.ledge_guard && !flew);
    if (held_back && (s->coasts ? !flew : character->settings.momentum.walls_take_speed)) {
        fh_clip_to_walls(s, move.displacement);
    }
    if (s->on_ground) {
        s->rise = 0;
        if (!started_on_ground) {
            note_landing(s, rise_before, carried_before);
        }
    } else if (move.no_snap) {
        s->rise = fh_rise_off_crest(s);
    }
    fh_update_impulses(s);
}

void fh_move_freely(stepper *s) {
    character_data *character = s->character;
    const fh_motion *motion = s->motion;
    absorb_knockback(s);
    character->since_ground = LONG_AGO;
    character->since_press = LONG_AGO;
    character->may_cut_jump = false;
    fh_move move = {.displacement = within_one_move(vec_along(motion->offset, own_velocity(s), s->dt)),
                    .mode = FH_MOVE_FLY,
                    .crouch = motion->crouch,
                    .steps = motion->steps,
                    .carrier = motion->carrier};
    make_move(s, &move, character->settings.momentum.walls_take_speed);
    s->on_ground = false;
    character->met_floor = s->met.met_floor;
    character->steep_face = vec_zero();
    if (character->settings.momentum.walls_take_speed) {
        fh_deflect(s, false);
    }
    /* A floor always takes the downward speed, or a dive into shallow water would pin it to the bottom. */
    s->rise = character->met_floor ? max_float(s->rise, 0) : s->rise;
}
