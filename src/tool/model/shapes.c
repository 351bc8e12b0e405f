#include "model/shapes.h"

#include "model/matrix.h"

#include <stdlib.h>

#define BOX_CORNERS 8

/* The vertices and triangles of some parts, as they lie in the model. */
struct soup {
    fh_vec3 *points;
    uint32_t *indices;
    uint32_t point_count, index_count;
    uint16_t *materials; /* For each triangle, or null. */
};

static bool gather(struct soup *soup, const struct model *model, const struct model_part *parts, size_t count) {
    size_t points = 1;
    size_t indices = 1;
    for (size_t i = 0; i < count; i++) {
        points += model->meshes.items[parts[i].mesh].positions.count;
        indices += model->meshes.items[parts[i].mesh].indices.count;
    }
    *soup = (struct soup){calloc(points, sizeof *soup->points), calloc(indices, sizeof *soup->indices), 0, 0, NULL};
    if (!soup->points || !soup->indices) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const struct model_mesh *mesh = &model->meshes.items[parts[i].mesh];
        for (size_t corner = 0; corner < mesh->indices.count; corner++) {
            soup->indices[soup->index_count++] = soup->point_count + mesh->indices.items[corner];
        }
        for (size_t vertex = 0; vertex < mesh->positions.count; vertex++) {
            soup->points[soup->point_count++] = model_rest_position(model, &parts[i], vertex);
        }
    }
    return true;
}

static fh_result create_hull(fh_world *world, const fh_vec3 *points, uint32_t count, fh_shape_id *shape) {
    fh_hull_def def = fh_default_hull_def();
    def.points = points;
    def.point_count = count;
    return fh_shape_create_hull(world, &def, shape);
}

static fh_result create_mesh(fh_world *world, struct soup soup, fh_shape_id *shape) {
    fh_mesh_def def = fh_default_mesh_def();
    def.vertices = soup.points;
    def.vertex_count = soup.point_count;
    def.indices = soup.indices;
    def.index_count = soup.index_count;
    def.materials = soup.materials;
    return fh_shape_create_mesh(world, &def, shape);
}

/* The box is taken in the node's own frame, so that it turns with a crate that the file has turned. */
static fh_result create_box(fh_world *world, const struct model *model, const struct model_part *parts, size_t count,
                            fh_shape_id *shape) {
    bool frameless = false;
    for (size_t i = 0; i < count; i++) {
        frameless = frameless || model->meshes.items[parts[i].mesh].joints.count > 0 || parts[i].node != parts->node;
    }
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < count; i++) {
        const struct model_mesh *mesh = &model->meshes.items[parts[i].mesh];
        for (size_t vertex = 0; vertex < mesh->positions.count; vertex++) {
            bounds_add(&bounds,
                       frameless ? model_rest_position(model, &parts[i], vertex) : mesh->positions.items[vertex]);
        }
    }
    const struct model_matrix *frame = frameless ? &MATRIX_IDENTITY : &model->nodes.items[parts->node].rest;
    fh_vec3 corners[BOX_CORNERS];
    struct bounds placed = bounds_empty();
    for (unsigned i = 0; i < BOX_CORNERS; i++) {
        corners[i] = matrix_apply(frame, (fh_vec3){i & 1U ? bounds.upper.x : bounds.lower.x,
                                                   i & 2U ? bounds.upper.y : bounds.lower.y,
                                                   i & 4U ? bounds.upper.z : bounds.lower.z});
        bounds_add(&placed, corners[i]);
    }
    if (matrix_turns(frame)) {
        return create_hull(world, corners, BOX_CORNERS, shape);
    }
    fh_vec3 lower = placed.lower;
    fh_vec3 upper = placed.upper;
    fh_box_def def = fh_default_box_def();
    def.center = (fh_vec3){(lower.x + upper.x) / 2, (lower.y + upper.y) / 2, (lower.z + upper.z) / 2};
    def.size = (fh_vec3){upper.x - lower.x, upper.y - lower.y, upper.z - lower.z};
    return fh_shape_create_box(world, &def, shape);
}

static bool label_triangles(struct soup *soup, const struct shape_recipe *recipe, const struct model_part *parts,
                            size_t count) {
    soup->materials = calloc(soup->index_count / 3 + 1, sizeof *soup->materials);
    size_t labelled = 0;
    for (size_t i = 0; soup->materials && i < count; i++) {
        const struct model_mesh *mesh = &recipe->model->meshes.items[parts[i].mesh];
        uint16_t id = mesh->material == MODEL_NONE ? recipe->plain_id : recipe->material_ids[mesh->material];
        for (size_t corner = 0; corner < mesh->indices.count; corner += 3) {
            soup->materials[labelled++] = id;
        }
    }
    return soup->materials != NULL;
}

static fh_result create_from_parts(fh_world *world, const struct shape_recipe *recipe, fh_collision kind,
                                   const struct model_part *parts, size_t count, fh_shape_id *shape) {
    if (kind == FH_COLLISION_BOX) {
        return create_box(world, recipe->model, parts, count, shape);
    }
    struct soup soup;
    fh_result result = FH_ERROR_OUT_OF_MEMORY;
    if (gather(&soup, recipe->model, parts, count) &&
        (!recipe->material_ids || label_triangles(&soup, recipe, parts, count))) {
        result = kind == FH_COLLISION_MESH ? create_mesh(world, soup, shape)
                                           : create_hull(world, soup.points, soup.point_count, shape);
    }
    free(soup.points);
    free(soup.indices);
    free(soup.materials);
    return result;
}

fh_collision shape_recipe_for(const struct shape_recipe *recipe, const struct model_part *part) {
    return recipe->by_names && part->collision != FH_COLLISION_USUAL ? part->collision : recipe->usual;
}

bool shape_set_keep(struct shape_set *shapes, fh_world *world, fh_result result, struct made_shape shape,
                    struct place place, struct report *report) {
    if (result != FH_OK) {
        return result == FH_ERROR_OUT_OF_MEMORY ? FAIL_MEMORY(report, place)
                                                : FAIL(report, place, "%s", fh_world_error(world));
    }
    if (!LIST_PUSH(shapes->list, shape)) {
        fh_shape_destroy(world, shape.id);
        return FAIL_MEMORY(report, place);
    }
    return true;
}

bool shape_set_add_whole(struct shape_set *shapes, fh_world *world, const struct shape_recipe *recipe,
                         struct place place, struct report *report) {
    const struct model *model = recipe->model;
    struct made_shape shape = {.node = MODEL_NONE};
    fh_result result =
        create_from_parts(world, recipe, recipe->usual, model->parts.items, model->parts.count, &shape.id);
    return shape_set_keep(shapes, world, result, shape, place, report);
}

static bool add_mesh(struct shape_set *shapes, fh_world *world, const struct shape_recipe *recipe, struct place place,
                     struct report *report) {
    const struct model *model = recipe->model;
    struct model_part *parts = calloc(model->parts.count, sizeof *parts);
    if (!parts) {
        return FAIL_MEMORY(report, place);
    }
    size_t count = 0;
    for (size_t i = 0; i < model->parts.count; i++) {
        if (shape_recipe_for(recipe, &model->parts.items[i]) == FH_COLLISION_MESH) {
            parts[count++] = model->parts.items[i];
        }
    }
    struct made_shape shape = {.node = MODEL_NONE};
    fh_result result = count > 0 ? create_from_parts(world, recipe, FH_COLLISION_MESH, parts, count, &shape.id) : FH_OK;
    free(parts);
    return count == 0 || shape_set_keep(shapes, world, result, shape, place, report);
}

bool shape_set_fill(struct shape_set *shapes, fh_world *world, const struct shape_recipe *recipe, struct place place,
                    struct report *report) {
    if (!add_mesh(shapes, world, recipe, place, report)) {
        return false;
    }
    const struct model *model = recipe->model;
    const struct model_part *parts = model->parts.items;
    for (size_t first = 0, end = 0; first < model->parts.count; first = end) {
        while (end < model->parts.count && parts[end].node == parts[first].node) {
            end++;
        }
        fh_collision kind = shape_recipe_for(recipe, &parts[first]);
        if (kind == FH_COLLISION_MESH || kind == FH_COLLISION_NONE) {
            continue;
        }
        struct made_shape shape = {.node = parts[first].node};
        fh_result result = create_from_parts(world, recipe, kind, &parts[first], end - first, &shape.id);
        /* The coordinates were checked on loading, so an invalid solid is one that lies on a line. */
        if (result == FH_ERROR_INVALID) {
            report_warning(report, place, "\"%.60s\" in the model has no area, and is left out",
                           model_object_name(model, shape.node));
        } else if (!shape_set_keep(shapes, world, result, shape, place, report)) {
            return false;
        }
    }
    return shapes->list.count > 0 || FAIL(report, place, "nothing in the model has any area to collide with");
}
