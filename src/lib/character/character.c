/* The character's public functions. */
#include "character/character.h"

#include "character/mode_state.h"
#include "core/memory.h"

#define LARGEST_YAW 1e6F

static fh_mover_id mover_of(fh_character_id character) { return (fh_mover_id){character.index, character.generation}; }

fh_result fh_character_create(fh_world *world, const fh_character_def *def, fh_character_id *character) {
    if (!world || !def || !character) {
        return fail_null(world, def ? "character" : "def");
    }
    if (!check_float(world, "yaw", def->yaw, -LARGEST_YAW, LARGEST_YAW) ||
        !fh_character_check_settings(world, &def->settings)) {
        return FH_ERROR_INVALID;
    }
    if (!fh_reserve(allocator_of(world), &characters_of(world)->characters, &characters_of(world)->character_capacity,
                    space_of(world)->capsule_slots.used + 1, sizeof(character_data))) {
        return fail_memory(world);
    }
    fh_mover_id mover = {0, 0};
    fh_result result = fh_mover_create(world, &(fh_mover_def){def->position, def->key, def->settings.mover}, &mover);
    if (result != FH_OK) {
        return result;
    }
    character_data *data = &characters_of(world)->characters[mover.index];
    *data = (character_data){.generation = mover.generation,
                             .input = fh_default_character_input(),
                             .facing = fh_facing_of_yaw(&movers_of(world)->movers[mover.index], def->yaw),
                             .since_ground = LONG_AGO,
                             .since_press = LONG_AGO,
                             .respawn_point = def->position};
    fh_character_apply_settings(world, data, &def->settings);
    fh_lay_out_mode_state(world, data);
    *character = (fh_character_id){mover.index, mover.generation};
    return FH_OK;
}

void fh_characters_release(fh_world *world) { fh_release(allocator_of(world), characters_of(world)->characters); }

fh_result fh_character_destroy(fh_world *world, fh_character_id character) {
    fh_result result = CHECK_CHARACTER(world, character, world);
    return result == FH_OK ? fh_mover_destroy(world, mover_of(character)) : result;
}

fh_result fh_character_find(const fh_world *world, uint64_t key, fh_character_id *character) {
    fh_mover_id mover = {0, 0};
    fh_result result = character ? fh_mover_find(world, key, &mover) : FH_ERROR_NULL;
    return result == FH_OK ? fh_mover_get_character(world, mover, character) : result;
}

fh_result fh_character_get_mover(const fh_world *world, fh_character_id character, fh_mover_id *mover) {
    fh_result result = find_character(world, character, mover);
    if (result == FH_OK) {
        *mover = mover_of(character);
    }
    return result;
}

fh_result fh_mover_get_character(const fh_world *world, fh_mover_id mover, fh_character_id *character) {
    fh_result result = FIND_SLOT(world, capsule_slots, mover, character);
    if (result != FH_OK || !has_character(world, mover.index)) {
        return result != FH_OK ? result : FH_ERROR_NOT_FOUND;
    }
    *character = (fh_character_id){mover.index, mover.generation};
    return FH_OK;
}

fh_result fh_character_set_input(fh_world *world, fh_character_id character, const fh_character_input *input) {
    fh_result result = CHECK_CHARACTER(world, character, input);
    if (result != FH_OK) {
        return result;
    }
    if (!fh_character_check_input(world, input)) {
        return FH_ERROR_INVALID;
    }
    characters_of(world)->characters[character.index].input = *input;
    return FH_OK;
}

fh_result fh_character_step(fh_world *world, fh_character_id character, float dt) {
    fh_result result = CHECK_CHARACTER(world, character, world);
    if (result != FH_OK) {
        return result;
    }
    if (!check_float(world, "dt", dt, FH_MIN_TIME_STEP, FH_MAX_TIME_STEP)) {
        return FH_ERROR_INVALID;
    }
    fh_movers_settle(world);
    fh_capsules_begin_steps(world);
    fh_character_run(world, character.index, dt, &space_of(world)->workers[0]);
    fh_capsules_end_one_step(world);
    fh_mover_end_move(world, character.index);
    return FH_OK;
}

static uint32_t air_jumps_left(const character_data *data, bool on_ground) {
    uint32_t allowed = data->settings.jump.air_jumps;
    return on_ground ? allowed : data->air_jumps_used < allowed ? allowed - data->air_jumps_used : 0;
}

fh_result fh_character_get_state(const fh_world *world, fh_character_id character, fh_character_state *state) {
    fh_result result = find_character(world, character, state);
    if (result != FH_OK) {
        return result;
    }
    const character_data *data = &characters_of(world)->characters[character.index];
    const mover_data *mover = mover_at(world, character.index);
    fh_mover_state body;
    fh_mover_describe(world, character.index, &body);
    float yaw = fh_yaw_of_facing(mover, data->facing);
    fh_quat rotation = fh_quat_from_axis_angle(vec_up(1), (double)yaw);
    if (mover->turned_frame) {
        rotation = fh_quat_multiply(fh_quat_inverse(fh_quat_between(mover->up, vec_up(1))), rotation);
    }
    *state = (fh_character_state){.position = body.position,
                                  .velocity = data->velocity,
                                  .knockback = data->knockback,
                                  .world_velocity =
                                      vec_along(data->world_velocity, mover->tick.brought, 1 / space_of(world)->dt),
                                  .yaw = yaw,
                                  .facing = data->facing,
                                  .rotation = rotation,
                                  .height = body.height,
                                  .crouched = body.crouched,
                                  .locomotion = data->locomotion,
                                  .on_ground = body.on_ground,
                                  .ground = body.ground,
                                  .crushed = body.crushed,
                                  .animation = data->animation,
                                  .animation_phase = data->animation_phase,
                                  .respawn_point = data->respawn_point,
                                  .key = body.key,
                                  .on_wall = data->on_wall,
                                  .wall = data->wall,
                                  .mode = data->mode,
                                  .air_jumps_left = air_jumps_left(data, body.on_ground),
                                  .carried_velocity = body.carried_velocity,
                                  .crusher = body.crusher,
                                  .crush_depth = body.crush_depth,
                                  .attached_to = body.attached_to};
    return FH_OK;
}

fh_result fh_character_get_events(const fh_world *world, fh_character_id character, fh_character_events *events) {
    fh_result result = find_character(world, character, events);
    if (result == FH_OK) {
        const character_data *data = &characters_of(world)->characters[character.index];
        const mover_data *mover = mover_at(world, character.index);
        *events = (fh_character_events){.flags = data->events,
                                        .impact_speed = data->impact_speed,
                                        .stepped_height = mover->stepped_height,
                                        .contact_count = mover->contact_count};
        for (uint32_t i = 0; i < mover->contact_count; i++) {
            events->contacts[i] = mover->contacts[i];
        }
    }
    return result;
}

fh_result fh_character_get_settings(const fh_world *world, fh_character_id character, fh_character_settings *settings) {
    fh_result result = find_character(world, character, settings);
    if (result == FH_OK) {
        *settings = fh_character_settings_of(&characters_of(world)->characters[character.index],
                                             &movers_of(world)->movers[character.index].settings);
    }
    return result;
}

fh_result fh_character_set_settings(fh_world *world, fh_character_id character, const fh_character_settings *settings) {
    fh_result result = CHECK_CHARACTER(world, character, settings);
    if (result != FH_OK) {
        return result;
    }
    if (!fh_character_check_settings(world, settings)) {
        return FH_ERROR_INVALID;
    }
    fh_mover_apply_settings(world, character.index, &settings->mover);
    fh_character_apply_settings(world, &characters_of(world)->characters[character.index], settings);
    return FH_OK;
}

fh_result fh_character_teleport(fh_world *world, fh_character_id character, fh_pos position) {
    fh_result result = CHECK_CHARACTER(world, character, world);
    result = result == FH_OK ? fh_mover_teleport(world, mover_of(character), position) : result;
    if (result == FH_OK) {
        character_data *data = &characters_of(world)->characters[character.index];
        data->launched = true;
        data->steep_face = vec_zero();
        data->on_wall = false;
        data->wall = (fh_wall){0};
    }
    return result;
}

fh_result fh_character_set_velocity(fh_world *world, fh_character_id character, fh_vec3 velocity) {
    fh_result result = CHECK_CHARACTER(world, character, world);
    if (result != FH_OK) {
        return result;
    }
    if (!fh_check_vector(world, "velocity", velocity, (double)FH_MAX_SPEED)) {
        return FH_ERROR_INVALID;
    }
    characters_of(world)->characters[character.index].velocity = velocity;
    characters_of(world)->characters[character.index].launched = true;
    return FH_OK;
}

fh_result fh_character_add_impulse(fh_world *world, fh_character_id character, fh_vec3 impulse) {
    fh_result result = CHECK_CHARACTER(world, character, world);
    if (result != FH_OK) {
        return result;
    }
    if (!fh_check_vector(world, "impulse", impulse, (double)FH_MAX_SPEED)) {
        return FH_ERROR_INVALID;
    }
    fh_add_impulse(&characters_of(world)->characters[character.index], movers_of(world)->movers[character.index].up,
                   impulse);
    return FH_OK;
}

fh_result fh_character_stop(fh_world *world, fh_character_id character) {
    fh_result result = CHECK_CHARACTER(world, character, world);
    if (result == FH_OK) {
        character_data *data = &characters_of(world)->characters[character.index];
        data->velocity = vec_zero();
        data->knockback = vec_zero();
        fh_mover_carry_at(world, character.index, vec_zero());
    }
    return result;
}

fh_result fh_character_refill_air_jumps(fh_world *world, fh_character_id character) {
    fh_result result = CHECK_CHARACTER(world, character, world);
    if (result == FH_OK) {
        characters_of(world)->characters[character.index].air_jumps_used = 0;
    }
    return result;
}

fh_result fh_character_attach(fh_world *world, fh_character_id character, fh_collider_id collider) {
    fh_result result = CHECK_CHARACTER(world, character, world);
    return result == FH_OK ? fh_mover_attach(world, mover_of(character), collider) : result;
}

fh_result fh_character_detach(fh_world *world, fh_character_id character) {
    fh_result result = CHECK_CHARACTER(world, character, world);
    return result == FH_OK ? fh_mover_detach(world, mover_of(character)) : result;
}

fh_result fh_character_set_carried_velocity(fh_world *world, fh_character_id character, fh_vec3 velocity) {
    fh_result result = CHECK_CHARACTER(world, character, world);
    return result == FH_OK ? fh_mover_set_carried_velocity(world, mover_of(character), velocity) : result;
}

fh_result fh_character_set_up(fh_world *world, fh_character_id character, fh_vec3 up) {
    fh_result result = CHECK_CHARACTER(world, character, world);
    return result == FH_OK ? fh_mover_set_up(world, mover_of(character), up) : result;
}

fh_result fh_character_set_yaw(fh_world *world, fh_character_id character, float yaw) {
    fh_result result = CHECK_CHARACTER(world, character, world);
    if (result != FH_OK) {
        return result;
    }
    if (!check_float(world, "yaw", yaw, -LARGEST_YAW, LARGEST_YAW)) {
        return FH_ERROR_INVALID;
    }
    characters_of(world)->characters[character.index].facing =
        fh_facing_of_yaw(&movers_of(world)->movers[character.index], yaw);
    return FH_OK;
}

fh_result fh_character_set_respawn_point(fh_world *world, fh_character_id character, fh_pos point) {
    fh_result result = CHECK_CHARACTER(world, character, world);
    if (result != FH_OK) {
        return result;
    }
    if (!fh_check_position(world, "point", point)) {
        return FH_ERROR_INVALID;
    }
    characters_of(world)->characters[character.index].respawn_point = point;
    return FH_OK;
}
