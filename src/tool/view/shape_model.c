#include "view/shape_model.h"

#include <stdlib.h>

static bool fill_model(struct model *model, const fh_triangle *triangles, uint32_t count) {
    struct model_node node = {.parent = MODEL_NONE, .rotation = fh_quat_identity(), .scale = {1, 1, 1}};
    for (int i = 0; i < 4; i++) {
        node.rest.columns[i][i] = 1;
    }
    if (!LIST_PUSH(model->nodes, node) || !LIST_PUSH(model->parts, (struct model_part){.node = 0, .mesh = 0}) ||
        !LIST_PUSH(model->meshes, (struct model_mesh){.material = MODEL_NONE})) {
        return false;
    }
    struct model_mesh *mesh = LIST_LAST(model->meshes);
    for (uint32_t i = 0; i < 3 * count; i++) {
        if (!LIST_PUSH(mesh->positions, triangles[i / 3].corners[i % 3]) || !LIST_PUSH(mesh->indices, i)) {
            return false;
        }
    }
    return true;
}

struct model *shape_model_create(const fh_world *world, fh_shape_id shape) {
    fh_shape_info info;
    if (fh_shape_get_info(world, shape, &info) != FH_OK) {
        return NULL;
    }
    struct model *model = calloc(1, sizeof *model);
    fh_triangle *triangles = calloc((size_t)info.triangle_count + 1, sizeof *triangles);
    bool filled = model != NULL && triangles != NULL &&
                  fh_shape_get_triangles(world, shape, triangles, info.triangle_count) == FH_OK &&
                  fill_model(model, triangles, info.triangle_count);
    free(triangles);
    if (!filled) {
        model_destroy(model);
        return NULL;
    }
    model->lower = info.lower;
    model->upper = info.upper;
    return model;
}

struct model *shape_model_create_cube(void) {
    fh_world *world = NULL;
    fh_box_def box = fh_default_box_def();
    fh_shape_id shape;
    bool made = fh_world_create(NULL, &world) == FH_OK && fh_shape_create_box(world, &box, &shape) == FH_OK;
    struct model *model = made ? shape_model_create(world, shape) : NULL;
    fh_world_destroy(world);
    return model;
}
