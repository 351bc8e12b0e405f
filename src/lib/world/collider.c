/* The colliders' public functions. */
#include "world/collider.h"

#include "core/memory.h"
#include "world/fields.h"

#define SMALLEST_SCALE 1e-6F
#define LARGEST_SCALE 1e6F

fh_collider_def fh_default_collider_def(void) {
    fh_collider_def def = {.rotation = fh_quat_identity(), .key = FH_KEY_AUTO};
    fh_fields_default(&fh_collider_settings_fields, &def.settings);
    return def;
}

static bool check_collider_settings(fh_world *world, const shape_data *shape, const fh_collider_settings *settings) {
    if (settings->volume != FH_VOLUME_PLAIN && !(settings->trigger && shape->hull.solid)) {
        fh_set_error(world, "volume: it must be a trigger, and a hull or a box with an inside");
        return false;
    }
    fh_vec3 size = vec_abs(settings->scale);
    fh_vec3 extent = vec_max(vec_abs(shape->tree.lower), vec_abs(shape->tree.upper));
    return fh_fields_check(world, &fh_collider_settings_fields, settings) &&
           check_float(world, "the size of scale.x", size.x, SMALLEST_SCALE, LARGEST_SCALE) &&
           check_float(world, "the size of scale.y", size.y, SMALLEST_SCALE, LARGEST_SCALE) &&
           check_float(world, "the size of scale.z", size.z, SMALLEST_SCALE, LARGEST_SCALE) &&
           fh_check_vector(world, "the shape's extent times scale", vec_mul(extent, size), FH_MAX_EXTENT);
}

static bool check_pose(fh_world *world, fh_pos position, fh_quat rotation) {
    return fh_check_position(world, "position", position) && fh_check_rotation(world, "rotation", rotation);
}

static bool reserve_collider(fh_world *world) {
    const fh_allocator *allocator = allocator_of(world);
    uint32_t count = space_of(world)->collider_slots.used + 1;
    bool reserved = fh_reserve(allocator, &space_of(world)->colliders, &space_of(world)->collider_capacity, count,
                               sizeof(collider_data)) &&
                    fh_reserve(allocator, &space_of(world)->moving_colliders, &space_of(world)->moving_capacity, count,
                               sizeof(uint32_t)) &&
                    fh_aabb_tree_reserve(allocator, &space_of(world)->static_tree, count) &&
                    fh_aabb_tree_reserve(allocator, &space_of(world)->kinematic_tree, count);
    for (uint32_t i = 0; i < space_of(world)->worker_count && reserved; i++) {
        scratch *worker = &space_of(world)->workers[i];
        reserved = fh_reserve(allocator, &worker->nearby, &worker->nearby_capacity, count, sizeof(uint32_t)) &&
                   fh_reserve(allocator, &worker->pushers, &worker->pusher_capacity, count, sizeof(uint32_t));
    }
    return reserved;
}

fh_result fh_collider_create(fh_world *world, const fh_collider_def *def, fh_collider_id *collider) {
    if (!def) {
        return fail_null(world, "def");
    }
    fh_shape_id shape = def->shape;
    fh_result result = CHECK_SLOT(world, shape_slots, shape, world);
    if (result != FH_OK) {
        return result;
    }
    if (!check_pose(world, def->position, def->rotation) ||
        !check_collider_settings(world, space_of(world)->shapes[shape.index], &def->settings)) {
        return FH_ERROR_INVALID;
    }
    result = fh_prepare_slot(world, &space_of(world)->collider_slots, def->key, "collider");
    if (result != FH_OK || !reserve_collider(world) || !fh_reserve_trigger(world, &def->settings)) {
        return result != FH_OK ? result : fail_memory(world);
    }
    uint32_t index = fh_slots_take(&space_of(world)->collider_slots, def->key);
    collider_data *data = &space_of(world)->colliders[index];
    *data = (collider_data){.shape = space_of(world)->shapes[shape.index],
                            .settings = def->settings,
                            .listed = data->listed,
                            .now = {def->position, def->rotation}};
    data->shape->users++;
    space_of(world)->has_had_solids = space_of(world)->has_had_solids || data->shape->hull.solid;
    if (def->fixed) {
        fh_slots_pin(&space_of(world)->collider_slots, index);
        space_of(world)->fixed_digest += fh_collider_digest(world, index, data);
    }
    fh_collider_refresh(world, index);
    if (collider) {
        *collider = collider_id_at(world, index);
    }
    return FH_OK;
}

fh_result fh_collider_destroy(fh_world *world, fh_collider_id collider) {
    fh_result result = CHECK_SLOT(world, collider_slots, collider, world);
    if (result == FH_OK) {
        collider_data *data = &space_of(world)->colliders[collider.index];
        if (is_fixed(world, collider.index)) {
            space_of(world)->fixed_digest -= fh_collider_digest(world, collider.index, data);
        }
        fh_collider_leave_tree(world, data);
        fh_shape_drop_user(world, data->shape);
        /* The next tick takes it off the list of moving colliders. */
        *data = (collider_data){.listed = data->listed};
        fh_slots_give_back(&space_of(world)->collider_slots, collider.index);
    }
    return result;
}

fh_result fh_collider_find(const fh_world *world, uint64_t key, fh_collider_id *collider) {
    if (!world || !collider) {
        return FH_ERROR_NULL;
    }
    uint32_t index = fh_slots_find(&space_of(world)->collider_slots, key);
    if (index == NO_SLOT) {
        return FH_ERROR_NOT_FOUND;
    }
    *collider = collider_id_at(world, index);
    return FH_OK;
}

static void list_as_moving(fh_world *world, uint32_t index) {
    if (!space_of(world)->colliders[index].listed) {
        space_of(world)->colliders[index].listed = true;
        space_of(world)->moving_colliders[space_of(world)->moving_count++] = index;
    }
}

fh_result fh_collider_prepare_state(fh_world *world, uint32_t index, const collider_data *state) {
    if (!check_collider_settings(world, collider_at(world, index)->shape, &state->settings) ||
        !fh_fields_check(world, &fh_collider_state_fields, state)) {
        return FH_ERROR_INVALID;
    }
    return fh_reserve_trigger(world, &state->settings) ? FH_OK : fail_memory(world);
}

static uint64_t digest_of_settings(const fh_world *world, const fh_collider_settings *settings) {
    return fh_collider_settings_fields.hash(settings, settings, ids_of(world));
}

void fh_collider_set_state(fh_world *world, uint32_t index, const collider_data *state) {
    collider_data *data = &space_of(world)->colliders[index];
    /* Most colliders never move, and those keep their place in the broad phase. */
    bool stays = !data->moved && !state->moved && same_pose(&data->now, &state->now) &&
                 digest_of_settings(world, &data->settings) == digest_of_settings(world, &state->settings);
    if (!stays) {
        fh_collider_leave_tree(world, data);
    }
    void *user_data = data->settings.user_data;
    data->settings = state->settings;
    data->settings.user_data = user_data;
    data->now = state->now;
    data->moved = state->moved;
    data->has_target = state->has_target;
    data->target = state->target;
    if (state->moved) {
        data->before = state->before;
        data->rotation_before = fh_rotation_of(state->before.rotation);
    }
    if (state->moved || state->has_target) {
        list_as_moving(world, index);
    }
    if (!stays) {
        fh_collider_refresh(world, index);
    }
}

static fh_result refuse_if_fixed(fh_world *world, fh_collider_id collider, fh_result found) {
    if (found == FH_OK && is_fixed(world, collider.index)) {
        fh_set_error(world, "collider: it was created fixed, so it cannot be moved or changed");
        return FH_ERROR_INVALID;
    }
    return found;
}

static fh_result check_new_pose(fh_world *world, fh_collider_id collider, fh_pos position, fh_quat rotation) {
    fh_result result = refuse_if_fixed(world, collider, CHECK_SLOT(world, collider_slots, collider, world));
    return result == FH_OK && !check_pose(world, position, rotation) ? FH_ERROR_INVALID : result;
}

fh_result fh_collider_move(fh_world *world, fh_collider_id collider, fh_pos position, fh_quat rotation) {
    fh_result result = check_new_pose(world, collider, position, rotation);
    if (result == FH_OK) {
        collider_data *data = &space_of(world)->colliders[collider.index];
        data->target = (pose){position, rotation};
        data->has_target = true;
        list_as_moving(world, collider.index);
    }
    return result;
}

fh_result fh_collider_teleport(fh_world *world, fh_collider_id collider, fh_pos position, fh_quat rotation) {
    fh_result result = check_new_pose(world, collider, position, rotation);
    if (result == FH_OK) {
        collider_data *data = &space_of(world)->colliders[collider.index];
        fh_collider_make_kinematic(world, data);
        data->now = (pose){position, rotation};
        data->has_target = false;
        data->moved = false;
        fh_collider_refresh(world, collider.index);
    }
    return result;
}

fh_result fh_collider_get_state(const fh_world *world, fh_collider_id collider, fh_collider_state *state) {
    fh_result result = FIND_SLOT(world, collider_slots, collider, state);
    if (result == FH_OK) {
        const collider_data *data = collider_at(world, collider.index);
        *state = (fh_collider_state){data->shape->id, data->now.position, data->now.rotation,
                                     collider_key(world, collider.index), is_fixed(world, collider.index)};
    }
    return result;
}

fh_result fh_collider_get_settings(const fh_world *world, fh_collider_id collider, fh_collider_settings *settings) {
    fh_result result = FIND_SLOT(world, collider_slots, collider, settings);
    if (result == FH_OK) {
        *settings = space_of(world)->colliders[collider.index].settings;
    }
    return result;
}

fh_result fh_collider_set_settings(fh_world *world, fh_collider_id collider, const fh_collider_settings *settings) {
    fh_result result = refuse_if_fixed(world, collider, CHECK_SLOT(world, collider_slots, collider, settings));
    if (result != FH_OK) {
        return result;
    }
    collider_data *data = &space_of(world)->colliders[collider.index];
    if (!check_collider_settings(world, data->shape, settings)) {
        return FH_ERROR_INVALID;
    }
    if (!fh_reserve_trigger(world, settings)) {
        return fail_memory(world);
    }
    fh_collider_leave_tree(world, data);
    data->settings = *settings;
    fh_collider_refresh(world, collider.index);
    return FH_OK;
}
