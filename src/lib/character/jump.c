/* Vertical motion: the jump with its two graces, and the exact arc. */
#include "character/character.h"

/* A timer that is a whole number of ticks must not fall short by rounding. In seconds. */
#define TIMER_TOLERANCE 1e-5F

fh_jump_arc fh_jump_arc_for(float height, float time_to_apex) {
    if (!(height > 0 && time_to_apex > 0)) {
        return (fh_jump_arc){0, 0};
    }
    return (fh_jump_arc){2 * height / time_to_apex, 2 * height / (time_to_apex * time_to_apex)};
}

void fh_start_jump(motion *m) {
    character_data *character = m->character;
    m->rise = character->settings.jump.speed;
    m->on_ground = false;
    m->jump_pressed = false;
    character->since_press = LONG_AGO;
    character->since_ground = LONG_AGO;
    character->may_cut_jump = true;
    character->events |= FH_EVENT_JUMPED;
}

void fh_try_jump(motion *m) {
    character_data *character = m->character;
    if (character->may_cut_jump && (!character->input.jump || m->rise <= 0)) {
        m->rise *= m->rise > 0 ? character->settings.jump.cut : 1;
        character->may_cut_jump = false;
    }
    character->since_press = m->jump_pressed ? 0 : min_float(character->since_press + m->dt, LONG_AGO);
    character->since_ground = m->on_ground ? 0 : min_float(character->since_ground + m->dt, LONG_AGO);
    character->air_jumps_used = m->on_ground ? 0 : character->air_jumps_used;
    bool wanted = m->jump_pressed || character->since_press <= character->settings.jump.buffer_time + TIMER_TOLERANCE;
    if (!wanted || character->settings.jump.speed == 0) {
        return;
    }
    if (m->on_ground || character->since_ground <= character->settings.jump.coyote_time + TIMER_TOLERANCE) {
        fh_start_jump(m);
    } else if (m->jump_pressed && character->air_jumps_used < character->settings.jump.air_jumps) {
        character->air_jumps_used++;
        fh_start_jump(m);
    }
}

float fh_fall_freely(motion *m) {
    const fh_air_settings *air = &m->character->settings.air;
    float start = max_float(m->rise, -air->max_fall_speed);
    m->rise = start - air->gravity * m->dt;
    if (m->rise >= -air->max_fall_speed) {
        return (start + m->rise) / 2 * m->dt;
    }
    m->rise = -air->max_fall_speed;
    float speeding_up = (start - m->rise) / air->gravity;
    return (start + m->rise) / 2 * speeding_up + m->rise * (m->dt - speeding_up);
}
