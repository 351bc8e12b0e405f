/* The maneuvers. */
#include "navigation/pilot.h"

#define LONGEST_ON_FOOT 6.0   /* s for a maneuver that is not in the air or on a ladder */
#define LONGEST_MANEUVER 90.0 /* s */
#define LONGEST_FLIGHT 12.0   /* s, so that a bounce from pad to pad ends */
/* s. A shorter time in the air is a bump in a walk. */
#define LONGEST_BUMP 0.06
/* As shares of the radius: how far over an edge counts as at it, and how far ahead a character that sinks looks. */
#define AT_EDGE 0.05F
#define SINKING_LEAD 0.2F
#define MOST_AIR_JUMPS 4U
#define MOST_WALL_JUMPS 24U

typedef struct flight {
    const nav_map *map;
    const target *from;
    const maneuver *how;
    const senses *now;
    pilot *state;
} flight;

static target target_at(const flight *f, fh_vec3 offset) {
    return (target){pos_offset(f->from->point, offset), f->from->frame, f->how->buttons,
                    f->from->with_depth && f->how->style == STYLE_WALK, false};
}

static fh_vec3 from_start(const flight *f) {
    return pos_between(fh_frame_to_world(f->map, f->from->frame, f->now->tick, f->from->point), f->now->at);
}

static bool held_up(const flight *f) { return fh_is_held_up(f->map, f->now, &f->state->watch, from_start(f)); }

static void enter(pilot *state, pilot_stage stage) {
    state->stage = (uint8_t)stage;
    state->watch = (headway){vec_zero(), 0};
}

static bool is_near(const flight *f, fh_vec3 offset) {
    target to = target_at(f, offset);
    return vec_length(fh_offset_to(f->map, f->now, &to)) <= f->map->scale.near;
}

static fh_vec3 aim_of(const flight *f) { return f->state->launched ? f->how->onward : f->how->aim; }

static bool has_run_up(const maneuver *how) { return how->style == STYLE_RUN_JUMP || how->style == STYLE_LATE_JUMP; }

static bool swerves(const maneuver *how) { return how->style == STYLE_SWERVE || how->style == STYLE_LATE_SWERVE; }

static bool has_left_ground(const flight *f) {
    return f->state->air_ticks > ticks_in(f->map, LONGEST_BUMP) || f->now->climbing;
}

static void prepare(const flight *f) {
    bool goes_to_via = has_run_up(f->how) || f->how->style == STYLE_SINK;
    if (goes_to_via && has_left_ground(f)) {
        enter(f->state, f->how->style == STYLE_SINK ? STAGE_FLIGHT : STAGE_FAILED);
    } else if (!goes_to_via || is_near(f, f->how->via) || held_up(f)) {
        enter(f->state, STAGE_APPROACH);
    }
}

static bool is_time_to_jump(const flight *f) {
    const senses *now = f->now;
    bool is_last_chance = f->state->air_ticks > 0 &&
                          f->state->air_ticks + 1 >= ticks_in(f->map, (double)f->map->def.settings.jump.coyote_time);
    if (f->how->style == STYLE_LATE_SWERVE || f->how->style == STYLE_LATE_JUMP) {
        return is_last_chance || f->state->swerved;
    }
    if (!has_run_up(f->how)) {
        return f->how->style >= STYLE_JUMP && f->how->style <= STYLE_WALL_JUMP;
    }
    target aim = target_at(f, f->how->aim);
    fh_vec3 heading = vec_unit(fh_offset_to(f->map, now, &aim));
    float past = vec_dot(from_start(f), heading);
    /* With no edge to jump from, as before a wall, it jumps where it began. */
    return f->state->air_ticks > 0 || past > f->map->scale.spacing ||
           (past > -f->map->scale.radius &&
            (vec_dot(now->overhang, heading) > AT_EDGE * f->map->scale.radius || !vec_is_zero(now->wall)));
}

static void press_jump(const flight *f) {
    f->state->pressing = true;
    f->state->presses++;
    f->state->jump_height = vec_dot(from_start(f), f->now->up);
}

static void approach(const flight *f) {
    maneuver_style style = f->how->style;
    if (is_time_to_jump(f)) {
        press_jump(f);
        enter(f->state, STAGE_FLIGHT);
    } else if (has_left_ground(f) && ((style != STYLE_LATE_JUMP && style != STYLE_LATE_SWERVE) || f->now->climbing)) {
        enter(f->state, STAGE_FLIGHT);
    } else if (!is_supported(f->now)) {
        return;
    } else if (style == STYLE_STAY || (style == STYLE_WALK && is_near(f, f->how->aim))) {
        enter(f->state, STAGE_ARRIVED);
    } else if (held_up(f)) {
        enter(f->state, style == STYLE_WALK ? STAGE_HELD_UP : STAGE_FAILED);
    }
}

/* The button is held to the top of each jump, or the jump would be cut. */
static void work_button(const flight *f) {
    pilot *state = f->state;
    const senses *now = f->now;
    bool falling = vec_dot(now->velocity, now->up) <= 0;
    state->past_top = state->past_top || falling;
    if (state->pressing) {
        state->pressing = !falling && !now->climbing;
        return;
    }
    if (!(f->how->buttons & FH_SURVEY_JUMP) || (state->presses == 0 && !state->launched)) {
        return;
    }
    if (f->how->style == STYLE_WALL_JUMP) {
        if (!vec_is_zero(now->wall) && state->presses <= MOST_WALL_JUMPS && !now->climbing && !now->mantling &&
            vec_dot(from_start(f), now->up) > state->jump_height) {
            state->rebound = now->wall;
            press_jump(f);
        }
        return;
    }
    uint32_t air_jumps = f->map->def.settings.jump.air_jumps;
    uint32_t used = state->launched ? state->presses : state->presses - 1U;
    bool due = !f->how->late_air_jumps || vec_dot(from_start(f), now->up) <= state->jump_height;
    /* Above its aim it has no use for more height. */
    bool needed = !is_near(f, aim_of(f)) || vec_dot(vec_sub(from_start(f), aim_of(f)), now->up) < 0;
    if (falling && due && needed && used < air_jumps && used < MOST_AIR_JUMPS && !now->climbing && !now->mantling) {
        press_jump(f);
    }
}

static void fly(const flight *f) {
    pilot *state = f->state;
    if (is_supported(f->now)) {
        enter(state, STAGE_LANDED);
    } else if (state->air_ticks > ticks_in(f->map, LONGEST_FLIGHT)) {
        enter(state, STAGE_FAILED);
    } else if (held_up(f) && state->watch.ticks > 2 * f->map->scale.patience && !f->now->mantling) {
        enter(state, state->let_go ? STAGE_FAILED : STAGE_FLIGHT);
        state->let_go = true;
    } else {
        work_button(f);
    }
}

static void meet_pad(const flight *f) {
    pilot *state = f->state;
    if (!f->how->uses_pad || (state->launched && is_near(f, f->how->onward))) {
        enter(state, f->how->uses_pad ? STAGE_FAILED : STAGE_LAUNCHED);
    } else {
        *state = (pilot){.stage = STAGE_FLIGHT,
                         .ticks = state->ticks,
                         .air_ticks = state->air_ticks,
                         .jump_height = vec_dot(from_start(f), f->now->up),
                         .launched = true};
    }
}

static target choose_target(const flight *f) {
    const pilot *state = f->state;
    const senses *now = f->now;
    maneuver_style style = state->launched ? STYLE_WALK : f->how->style;
    if (state->stage == STAGE_PREPARE || (style == STYLE_RISE && !state->past_top)) {
        return target_at(f, f->how->via);
    }
    if (swerves(f->how) && !state->launched && !state->swerved) {
        target via = target_at(f, f->how->via);
        via.passing = true;
        return via;
    }
    target to = target_at(f, aim_of(f));
    if (style == STYLE_SINK || !vec_is_zero(state->rebound)) {
        float radius = f->map->scale.radius;
        fh_vec3 lead = style != STYLE_SINK ? vec_scale(state->rebound, f->map->def.settings.walk.speed)
                       : vec_length(now->overhang) > AT_EDGE * radius
                           ? vec_scale(vec_unit(now->overhang), SINKING_LEAD * radius)
                           : vec_zero();
        to.point = fh_frame_from_world(f->map, to.frame, now->tick, pos_offset(now->at, lead));
    }
    return to;
}

bool fh_pilot(const nav_map *map, const target *from, const maneuver *how, const senses *now, pilot *state,
              fh_character_input *input) {
    flight f = {map, from, how, now, state};
    state->air_ticks = is_supported(now) || now->climbing ? 0 : state->air_ticks + 1;
    if (state->ticks++ > ticks_in(map, state->stage == STAGE_FLIGHT ? LONGEST_MANEUVER : LONGEST_ON_FOOT)) {
        enter(state, STAGE_FAILED);
    }
    if ((now->events & FH_EVENT_LAUNCHED) && state->stage != STAGE_FAILED) {
        meet_pad(&f);
    }
    if (swerves(how) && !state->swerved) {
        fh_vec3 via = vec_reject(how->via, now->up);
        state->swerved = state->past_top || vec_dot(vec_sub(from_start(&f), via), vec_unit(via)) > -map->scale.near / 2;
    }
    if (state->stage == STAGE_PREPARE) {
        prepare(&f);
    }
    if (state->stage == STAGE_APPROACH) {
        approach(&f);
    } else if (state->stage == STAGE_FLIGHT && !(now->events & FH_EVENT_LAUNCHED)) {
        fly(&f);
    }
    if (state->stage >= STAGE_ARRIVED) {
        return false;
    }
    target to = choose_target(&f);
    *input = fh_steer(map, now, &to);
    if (now->climbing) {
        /* It carries on the way that its first push took it. */
        input->move = vec_scale(now->up, vec_dot(now->velocity, now->up) > 0 ? 1.0F : -1.0F);
    } else if (state->let_go || (how->style == STYLE_STAY && !state->launched)) {
        input->move = vec_zero();
    }
    /* From a hang, it takes a new press to climb. */
    bool hangs = now->mantling && map->def.settings.parkour.ledge_hang && state->watch.ticks > 1;
    input->jump = hangs ? state->ticks % 2 : state->pressing;
    input->drop_through = how->style == STYLE_DROP_THROUGH && state->stage == STAGE_APPROACH;
    return true;
}
