#include "model/baked.h"

#include "io/limits.h"

#include <stdlib.h>

#define BOX_CORNERS 8U

fh_result baked_place(const struct baked_level *level, fh_world *world, const fh_level_placement *placement,
                      fh_level_collider **colliders) {
    uint32_t count = level->info.collider_count;
    fh_level_collider *placed = calloc((size_t)count + 1, sizeof *placed);
    fh_result result = placed ? fh_level_load(world, level->file.data, level->file.size, placement, placed, count)
                              : FH_ERROR_OUT_OF_MEMORY;
    if (result != FH_OK) {
        free(placed);
        return result;
    }
    *colliders = placed;
    return FH_OK;
}

static void add_collider(struct bounds *bounds, const fh_world *world, fh_collider_id collider) {
    fh_collider_state state = {0};
    fh_collider_settings settings = {0};
    fh_shape_info shape = {0};
    fh_collider_get_state(world, collider, &state);
    fh_collider_get_settings(world, collider, &settings);
    fh_shape_get_info(world, state.shape, &shape);
    fh_quat turn = fh_quat_blend(state.rotation, state.rotation, 0); /* Normalises it. */
    const fh_vec3 ends[] = {shape.lower, shape.upper};
    for (unsigned i = 0; i < BOX_CORNERS; i++) {
        fh_vec3 arm =
            fh_quat_rotate(turn, (fh_vec3){ends[i & 1U].x * settings.scale.x, ends[i >> 1U & 1U].y * settings.scale.y,
                                           ends[i >> 2U].z * settings.scale.z});
        bounds_add(bounds, (fh_vec3){(float)(state.position.x + arm.x), (float)(state.position.y + arm.y),
                                     (float)(state.position.z + arm.z)});
    }
}

static bool try_in(struct baked_level *level, fh_world *world, struct report *report) {
    struct place place = whole_file(level->file.path);
    fh_level_collider *colliders = NULL;
    fh_result result = baked_place(level, world, NULL, &colliders);
    if (result != FH_OK) {
        return result == FH_ERROR_OUT_OF_MEMORY ? FAIL_MEMORY(report, place)
                                                : FAIL(report, place, "%s", fh_world_error(world));
    }
    level->bounds = bounds_empty();
    for (uint32_t i = 0; i < level->info.collider_count; i++) {
        add_collider(&level->bounds, world, colliders[i].collider);
    }
    free(colliders);
    return level->info.collider_count > 0 || FAIL(report, place, "the level has no colliders");
}

bool baked_read(struct baked_level *level, const char *path, struct report *report) {
    *level = (struct baked_level){0};
    if (!file_read(&level->file, path, LIMIT_FILE_BYTES, report) || !check_not_lfs_pointer(&level->file, report)) {
        return false;
    }
    /* If this fails, so does the load, which names the cause. */
    fh_level_get_info(level->file.data, level->file.size, &level->info);
    if (level->info.collider_count > LIMIT_COLLIDERS) {
        return FAIL(report, whole_file(path), "the level is over the limit of %u colliders", LIMIT_COLLIDERS);
    }
    fh_world *world = NULL;
    bool done =
        fh_world_create(NULL, &world) == FH_OK ? try_in(level, world, report) : FAIL_MEMORY(report, whole_file(path));
    fh_world_destroy(world);
    return done;
}

void baked_free(struct baked_level *level) { free(level->file.data); }
