/* foothold::model: the tool's reader of models, for a user's own program. */
#include "foothold/model.h"

#include "io/path.h"
#include "io/system.h"
#include "model/baked.h"
#include "model/formats.h"
#include "model/shapes.h"

#include <stdlib.h>
#include <string.h>

#define OUT_OF_MEMORY "out of memory"

static _Thread_local char last_error[REPORT_MESSAGE_SIZE];

struct load {
    fh_world *world;
    const char *path;
    fh_model_def def;
    struct report report;
    struct model *model;
    struct shape_set shapes;
    LIST(fh_collider_id) colliders;
};

fh_model_def fh_default_model_def(void) { return (fh_model_def){.kind = FH_SHAPE_MESH}; }

const char *fh_model_error(void) { return last_error; }

static fh_result fail(struct load *load, fh_result result, const char *cause) {
    report_error(&load->report, whole_file(load->path), "%s", cause);
    return result;
}

/* For a failure that has been reported already. */
static fh_result result_of(const struct load *load) {
    const char *cause = strrchr(load->report.error, ':');
    if (cause && strcmp(cause, ": " OUT_OF_MEMORY) == 0) {
        return FH_ERROR_OUT_OF_MEMORY;
    }
    return path_exists(load->path) ? FH_ERROR_INVALID : FH_ERROR_NOT_FOUND;
}

static void read_model(void *context) {
    struct load *load = context;
    load->model = model_load(load->path, MODEL_GEOMETRY, &load->report);
}

static fh_result create_shapes(struct load *load, bool whole) {
    static const fh_collision KINDS[] = {
        [FH_SHAPE_MESH] = FH_COLLISION_MESH, [FH_SHAPE_HULL] = FH_COLLISION_HULL, [FH_SHAPE_BOX] = FH_COLLISION_BOX};
    if (!load->world || !load->path) {
        return fail(load, FH_ERROR_NULL, load->world ? "path is null" : "world is null");
    }
    if ((size_t)load->def.kind >= COUNT_OF(KINDS)) {
        return fail(load, FH_ERROR_INVALID, "kind must be FH_SHAPE_MESH, FH_SHAPE_HULL or FH_SHAPE_BOX");
    }
    if (!system_call_in_c_locale(read_model, load)) {
        return fail(load, FH_ERROR_OUT_OF_MEMORY, OUT_OF_MEMORY);
    }
    struct shape_recipe recipe = {
        .model = load->model, .usual = KINDS[load->def.kind], .by_names = load->def.collider_names};
    bool done = load->model && (whole ? shape_set_add_whole : shape_set_fill)(&load->shapes, load->world, &recipe,
                                                                              whole_file(load->path), &load->report);
    return done ? FH_OK : result_of(load);
}

static fh_result create_colliders(struct load *load) {
    fh_collider_def def = load->def.collider ? *load->def.collider : fh_default_collider_def();
    if (def.key != FH_KEY_AUTO && FH_KEY_AUTO - def.key < load->shapes.list.count) {
        return fail(load, FH_ERROR_INVALID, "the key leaves no room for all the colliders to count up from it");
    }
    for (size_t i = 0; i < load->shapes.list.count; i++) {
        fh_collider_id collider;
        def.shape = load->shapes.list.items[i].id;
        fh_result result = fh_collider_create(load->world, &def, &collider);
        if (result != FH_OK) {
            return fail(load, result, fh_world_error(load->world));
        }
        if (!LIST_PUSH(load->colliders, collider)) {
            fh_collider_destroy(load->world, collider);
            return fail(load, FH_ERROR_OUT_OF_MEMORY, OUT_OF_MEMORY);
        }
        def.key += def.key != FH_KEY_AUTO;
    }
    return FH_OK;
}

static fh_result finish(struct load *load, fh_result result) {
    free(load->colliders.items);
    free(load->shapes.list.items);
    model_destroy(load->model);
    memcpy(last_error, load->report.error, sizeof last_error);
    return result;
}

static fh_result place_baked(struct load *load, const struct baked_level *level) {
    fh_collider_def given = load->def.collider ? *load->def.collider : fh_default_collider_def();
    fh_level_placement placement = {given.position, given.rotation, given.key == FH_KEY_AUTO ? 0 : given.key};
    fh_level_collider *placed = NULL;
    fh_result result = baked_place(level, load->world, &placement, &placed);
    if (result != FH_OK) {
        return fail(load, result, result == FH_ERROR_OUT_OF_MEMORY ? OUT_OF_MEMORY : fh_world_error(load->world));
    }
    for (uint32_t i = 0; i < level->info.collider_count; i++) {
        fh_collider_state state = {0};
        fh_collider_get_state(load->world, placed[i].collider, &state);
        fh_shape_destroy(load->world, state.shape);
    }
    for (uint32_t i = 0; load->def.on_collider && i < level->info.collider_count; i++) {
        load->def.on_collider(placed[i].collider, placed[i].name, load->def.context);
    }
    free(placed);
    return FH_OK;
}

static fh_result load_baked(struct load *load) {
    struct baked_level level;
    fh_result result = baked_read(&level, load->path, &load->report) ? place_baked(load, &level) : result_of(load);
    baked_free(&level);
    return result;
}

fh_result fh_model_create_colliders(fh_world *world, const char *path, const fh_model_def *def) {
    struct load load = {.world = world, .path = path, .def = def ? *def : fh_default_model_def()};
    load.report.warn = load.def.on_warning;
    load.report.context = load.def.context;
    if (world && format_is_baked(path)) {
        return finish(&load, load_baked(&load));
    }
    fh_result result = create_shapes(&load, false);
    result = result == FH_OK ? create_colliders(&load) : result;
    for (size_t i = 0; i < load.colliders.count; i++) {
        int node = load.shapes.list.items[i].node;
        if (result != FH_OK) {
            fh_collider_destroy(world, load.colliders.items[i]);
        } else if (load.def.on_collider) {
            load.def.on_collider(load.colliders.items[i], node == MODEL_NONE ? "" : model_object_name(load.model, node),
                                 load.def.context);
        }
    }
    for (size_t i = 0; i < load.shapes.list.count; i++) {
        fh_shape_destroy(world, load.shapes.list.items[i].id);
    }
    return finish(&load, result);
}

fh_result fh_model_create_shape(fh_world *world, const char *path, fh_shape_kind kind, fh_shape_id *shape) {
    struct load load = {.world = world, .path = path, .def.kind = kind};
    fh_result result = shape ? create_shapes(&load, true) : fail(&load, FH_ERROR_NULL, "shape is null");
    if (shape && result == FH_OK) {
        *shape = load.shapes.list.items->id;
    }
    return finish(&load, result);
}
