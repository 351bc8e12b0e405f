/* On a ladder. */
#include "character/character.h"

/* It takes a push of this much, toward the ladder or up it, to take hold. */
#define GRIP_INPUT 0.3F
/* Letting go by a jump: these shares of the jump's speed go up, and of the walking speed go backward. */
#define LEAP_RISE 0.5F
#define LEAP_BACK 1.0F
/* Sideways is slower, so that a move that is not quite square to the ladder does not run off its side. */
#define SIDEWAYS_SHARE 0.5F

static fh_vec3 toward_ladder(const motion *m) {
    return vec_unit(vec_reject(collider_turn(m->volume, vec(0, 0, -1)), m->up));
}

/* From -1, down, to 1, up. */
static float climb_input(const motion *m) {
    float vertical = vec_dot(m->character->input.move, m->up);
    return clamp_float(vertical + vec_dot(m->move, toward_ladder(m)), -1, 1);
}

static bool holds_on(motion *m) {
    character_data *character = m->character;
    if (m->jump_pressed && character->settings.jump.speed > 0) {
        fh_start_jump(m);
        m->rise *= LEAP_RISE;
        m->level = vec_zero();
        character->knockback = vec_scale(toward_ladder(m), -LEAP_BACK * character->settings.walk.speed);
        character->left_ladder = true;
        return false;
    }
    return !(climb_input(m) < 0 && character->met_floor);
}

static bool takes_hold(const motion *m) {
    /* Walking off its top catches it too. That is how one climbs down. */
    bool came_from_above = !m->on_ground && m->rise <= 0 && m->volume_top < m->mover->height / 2;
    /* Whoever stands on top has nothing to climb. */
    bool has_way_up = !m->on_ground || m->volume_top > m->mover->settings.step_height;
    return !m->character->left_ladder && (came_from_above || (has_way_up && climb_input(m) > GRIP_INPUT));
}

bool fh_wants_to_climb(motion *m) {
    character_data *character = m->character;
    character->left_ladder = character->left_ladder && m->rise > 0;
    if (!fh_find_volume(m, FH_VOLUME_LADDER, m->mover->settings.radius) || m->volume_top <= 0) {
        return false;
    }
    return character->locomotion == FH_LOCOMOTION_CLIMBING ? holds_on(m) : takes_hold(m);
}

fh_vec3 fh_climb(motion *m) {
    float speed = m->character->settings.climb.speed;
    fh_vec3 toward = toward_ladder(m);
    m->must_face = toward;
    m->rise = climb_input(m) * speed;
    m->level = vec_scale(vec_reject(m->move, toward), SIDEWAYS_SHARE * speed);
    fh_vec3 displacement = vec_scale(motion_velocity(m), m->dt);
    /* Over the last of it, the climb leans in and so carries on over the top. */
    if (m->rise > 0 && m->volume_top < m->mover->settings.radius + m->rise * m->dt) {
        m->level = vec_along(m->level, toward, speed);
        displacement = vec_along(displacement, toward, speed * m->dt);
    }
    fh_drift_with_volume(m);
    return displacement;
}
