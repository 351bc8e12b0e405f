/* Vertical motion: the jump, with coyote time and buffering, and the exact arc of a fall. */
#include "character/character.h"

/* A timer that is a whole number of ticks must not fall short by rounding. In seconds. */
#define TIMER_TOLERANCE 1e-5F

fh_jump_arc fh_jump_arc_for(float height, float time_to_apex) {
    if (!(height > 0 && time_to_apex > 0)) {
        return (fh_jump_arc){0, 0};
    }
    return (fh_jump_arc){2 * height / time_to_apex, 2 * height / (time_to_apex * time_to_apex)};
}

void fh_note_jump(stepper *s) {
    character_data *character = s->character;
    s->on_ground = false;
    s->jump_pressed = false;
    character->since_press = LONG_AGO;
    character->since_ground = LONG_AGO;
    character->may_cut_jump = true;
    character->events |= FH_EVENT_JUMPED;
}

static bool is_within(float timer, float limit) { return timer <= limit + TIMER_TOLERANCE; }

bool fh_is_jump_wanted(const stepper *s) {
    return s->jump_pressed || is_within(s->character->since_press + s->dt, s->character->settings.jump.buffer_time);
}

bool fh_can_jump(const stepper *s) {
    return s->on_ground || is_within(s->character->since_ground + s->dt, s->character->settings.jump.coyote_time);
}

/* At launching speed a jump adds to the rise that a ramp gives, or it would land on the ramp at once. */
static float rise_from_ramp(const stepper *s) {
    if (!fh_is_above_launch_speed(s)) {
        return 0;
    }
    return max_float(s->on_ground ? fh_rise_along(s, s->mover->ground.face) : s->rise, 0);
}

void fh_try_jump(stepper *s) {
    character_data *character = s->character;
    if (character->may_cut_jump && (!character->input.jump || s->rise <= 0)) {
        s->rise *= s->rise > 0 ? character->settings.jump.cut : 1;
        character->may_cut_jump = false;
    }
    character->since_press = s->jump_pressed ? 0 : min_float(character->since_press + s->dt, LONG_AGO);
    character->since_ground = s->on_ground ? 0 : min_float(character->since_ground + s->dt, LONG_AGO);
    character->air_jumps_used = s->on_ground ? 0 : character->air_jumps_used;
    const fh_jump_settings *jump = &character->settings.jump;
    bool wanted = s->jump_pressed || is_within(character->since_press, jump->buffer_time);
    if (!wanted || jump->speed == 0 || (s->motion && !s->motion->may_jump)) {
        return;
    }
    if (s->on_ground || is_within(character->since_ground, jump->coyote_time)) {
        s->rise = jump->speed + rise_from_ramp(s);
        fh_note_jump(s);
    } else if (s->jump_pressed && character->air_jumps_used < jump->air_jumps) {
        character->air_jumps_used++;
        s->rise = jump->speed;
        fh_note_jump(s);
    }
}

float fh_fall_freely(stepper *s) {
    float start = max_float(s->rise, -s->max_fall_speed);
    s->rise = start - s->gravity * s->dt;
    if (s->rise >= -s->max_fall_speed) {
        s->rise = s->gravity < 0 ? min_float(s->rise, FH_MAX_SPEED) : s->rise;
        return (start + s->rise) / 2 * s->dt;
    }
    s->rise = -s->max_fall_speed;
    float speeding_up = (start - s->rise) / s->gravity;
    return (start + s->rise) / 2 * speeding_up + s->rise * (s->dt - speeding_up);
}
