/* Facing is kept as a level unit vector, which needs no trigonometry in a step and survives a change of up. */
#include "character/character.h"

fh_vec3 fh_facing_of_yaw(const mover_data *mover, float yaw) {
    return matrix_apply_transposed(&mover->from_world, vec((float)fh_sin((double)yaw), 0, (float)fh_cos((double)yaw)));
}

float fh_yaw_of_facing(const mover_data *mover, fh_vec3 facing) {
    fh_vec3 level = matrix_apply(&mover->from_world, facing);
    return (float)fh_atan2((double)level.x, (double)level.z);
}

static fh_vec3 turned_by(fh_vec3 facing, fh_vec3 up, float angle) {
    fh_vec3 ahead = vec_scale(facing, (float)fh_cos((double)angle));
    return vec_unit(vec_along(ahead, vec_cross(up, facing), (float)fh_sin((double)angle)));
}

/* Where the character would face if it did not turn by itself. */
static fh_vec3 carried_facing(const stepper *s) {
    fh_vec3 facing = s->character->facing;
    if (vec_dot(facing, s->up) != 0) {
        facing = vec_unit(vec_reject(facing, s->up));
        facing = vec_is_zero(facing) ? fh_facing_of_yaw(s->mover, 0) : facing;
    }
    return s->mover->turned != 0 ? turned_by(facing, s->up, s->mover->turned) : facing;
}

static fh_vec3 wanted_facing(const stepper *s) {
    if (!vec_is_zero(s->must_face)) {
        return s->must_face;
    }
    if (!vec_is_zero(s->character->input.facing)) {
        fh_vec3 asked = vec_reject(s->character->input.facing, s->up);
        if (!vec_is_zero(asked)) {
            return asked;
        }
    }
    return vec_is_zero(s->move) ? vec_zero() : s->level;
}

void fh_turn(stepper *s) {
    character_data *character = s->character;
    fh_vec3 wanted = wanted_facing(s);
    if (vec_length_squared(wanted) <= NO_LENGTH_SQUARED) {
        character->facing = carried_facing(s);
        return;
    }
    wanted = vec_unit(wanted);
    if (character->settings.walk.turn_speed > 0) {
        fh_vec3 facing = carried_facing(s);
        float most = character->settings.walk.turn_speed * s->dt;
        float angle =
            (float)fh_atan2((double)vec_dot(vec_cross(facing, wanted), s->up), (double)vec_dot(facing, wanted));
        wanted = fabsf(angle) <= most ? wanted : turned_by(facing, s->up, clamp_float(angle, -most, most));
    }
    character->facing = wanted;
}
