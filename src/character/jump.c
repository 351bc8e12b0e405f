/* Vertical motion: the jump with its two graces, and the exact arc. */
#include "character/character.h"

/* A timer that is a whole number of ticks must not fall short by rounding. In seconds. */
#define TIMER_TOLERANCE 1e-5F

void fh_try_jump(motion *m) {
    character_data *character = m->character;
    bool pressed = character->input.jump && !character->jump_was_held;
    character->jump_was_held = character->input.jump;
    character->since_press = pressed ? 0 : min_float(character->since_press + m->dt, LONG_AGO);
    character->since_ground = m->on_ground ? 0 : min_float(character->since_ground + m->dt, LONG_AGO);
    bool wanted = pressed || character->since_press <= character->jump.buffer_time + TIMER_TOLERANCE;
    bool able = m->on_ground || character->since_ground <= character->jump.coyote_time + TIMER_TOLERANCE;
    if (wanted && able && character->jump.speed > 0) {
        m->rise = character->jump.speed;
        m->on_ground = false;
        character->since_press = LONG_AGO;
        character->since_ground = LONG_AGO;
        character->events.flags |= FH_EVENT_JUMPED;
    }
}

float fh_fall_freely(motion *m) {
    const fh_air_settings *air = &m->character->air;
    float start = max_float(m->rise, -air->max_fall_speed);
    m->rise = start - air->gravity * m->dt;
    if (m->rise >= -air->max_fall_speed) {
        return (start + m->rise) / 2 * m->dt;
    }
    m->rise = -air->max_fall_speed;
    float speeding_up = (start - m->rise) / air->gravity;
    return (start + m->rise) / 2 * speeding_up + m->rise * (m->dt - speeding_up);
}
