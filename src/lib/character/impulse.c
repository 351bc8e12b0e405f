/* Knock-back and launch pads. Their level part is kept apart from the character's own velocity, so that steering
 * adds to it and cannot cancel it at once. */
#include "character/character.h"

/* In the air, steering straight against a knock takes 63% of it in this many seconds, plus air.response_time. */
#define STEERING_OUT_TIME 0.5F

void fh_add_impulse(character_data *character, fh_vec3 up, fh_vec3 impulse) {
    float rise = vec_dot(impulse, up);
    character->knockback = vec_shorten(vec_add(character->knockback, vec_along(impulse, up, -rise)), FH_MAX_SPEED);
    character->velocity = vec_shorten(vec_along(character->velocity, up, rise), FH_MAX_SPEED);
    character->launched = true;
    character->may_cut_jump = false;
}

/* Half a step's worth. */
static void steer_against_knock(stepper *s) {
    character_data *character = s->character;
    if (s->on_ground || vec_dot(character->knockback, s->move) >= 0) {
        return;
    }
    float spans = vec_length(s->move) * s->dt / 2 / (STEERING_OUT_TIME + character->settings.air.response_time);
    fh_vec3 heading = vec_unit(s->move);
    float taken = vec_dot(character->knockback, heading) * (1 - (float)fh_exp(-(double)spans));
    character->knockback = vec_along(character->knockback, heading, -taken);
}

fh_vec3 fh_knock_back(stepper *s) {
    character_data *character = s->character;
    character->knockback = vec_reject(character->knockback, s->up);
    float time = s->on_ground ? fh_with_grip(s, character->settings.walk.knockback_time)
                              : character->settings.air.knockback_time;
    bool lasts = !s->on_ground && time == 0;
    /* Before the move and after it, so that the move is made at the mean speed. */
    steer_against_knock(s);
    fh_vec3 displacement =
        lasts ? vec_scale(character->knockback, s->dt) : fh_approach(s, &character->knockback, vec_zero(), time);
    steer_against_knock(s);
    if (!lasts && vec_length(character->knockback) <= character->settings.walk.stop_speed) {
        character->knockback = vec_zero();
    }
    return displacement;
}

static void launch(stepper *s, fh_vec3 velocity) {
    character_data *character = s->character;
    s->rise = max_float(vec_dot(velocity, s->up), 0);
    character->knockback = vec_reject(velocity, s->up);
    if (s->coasts) {
        /* The knock-back will join the velocity, and a pad that is stood on must not add more in every step. */
        s->level = vec_reject(s->level, vec_unit(character->knockback));
    }
    character->launched = true;
    character->may_cut_jump = false;
    character->air_jumps_used = 0;
    character->events |= FH_EVENT_LAUNCHED;
}

void fh_update_impulses(stepper *s) {
    character_data *character = s->character;
    const mover_data *mover = s->mover;
    for (uint32_t i = 0; mover->hit_wall && i < s->met.blocker_count; i++) {
        fh_vec3 wall = vec_unit(vec_reject(s->met.blockers[i].normal, s->up));
        if (!s->met.blockers[i].is_floor && vec_dot(character->knockback, wall) < 0) {
            character->knockback = vec_reject(character->knockback, wall);
        }
    }
    const collider_data *pad = mover->pad.generation ? enabled_collider(s->world, mover->pad) : NULL;
    if (pad) {
        launch(s, collider_turn(pad, pad->settings.surface.launch));
    }
}
