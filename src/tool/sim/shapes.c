#include "sim/shapes.h"

#include "model/matrix.h"

#include <stdlib.h>

#define BOX_CORNERS 8
#define BOX_TRIANGLES 12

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
    bool skinned = false;
    for (size_t i = 0; i < count; i++) {
        skinned = skinned || model->meshes.items[parts[i].mesh].joints.count > 0;
    }
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < count; i++) {
        const struct model_mesh *mesh = &model->meshes.items[parts[i].mesh];
        for (size_t vertex = 0; vertex < mesh->positions.count; vertex++) {
            bounds_add(&bounds,
                       skinned ? model_rest_position(model, &parts[i], vertex) : mesh->positions.items[vertex]);
        }
    }
    const struct model_matrix *frame = skinned ? &MATRIX_IDENTITY : &model->nodes.items[parts->node].rest;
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

/* The soup must be of the whole model. */
static bool label_triangles(struct soup *soup, const struct model *model, const struct scene_object *object) {
    soup->materials = calloc(soup->index_count / 3 + 1, sizeof *soup->materials);
    size_t labelled = 0;
    for (size_t i = 0; soup->materials && i < model->parts.count; i++) {
        const struct model_mesh *mesh = &model->meshes.items[model->parts.items[i].mesh];
        uint16_t id =
            mesh->material == MODEL_NONE ? object->settings.surface.material : object->material_ids[mesh->material];
        for (size_t corner = 0; corner < mesh->indices.count; corner += 3) {
            soup->materials[labelled++] = id;
        }
    }
    return soup->materials != NULL;
}

static fh_result create_height_field(fh_world *world, const struct height_grid *grid, fh_shape_id *shape) {
    fh_height_field_def def = fh_default_height_field_def();
    def.heights = grid->heights.items;
    def.holes = grid->holes;
    def.columns = grid->columns;
    def.rows = grid->rows;
    return fh_shape_create_height_field(world, &def, shape);
}

static fh_result create_from_parts(fh_world *world, const struct model *model, const struct model_part *parts,
                                   size_t count, const struct scene_object *object, fh_shape_id *shape) {
    enum scene_shape kind = object->shape;
    if (kind == SCENE_SHAPE_BOX) {
        return create_box(world, model, parts, count, shape);
    }
    struct soup soup;
    fh_result result = FH_ERROR_OUT_OF_MEMORY;
    if (gather(&soup, model, parts, count) && (!object->material_ids || label_triangles(&soup, model, object))) {
        result = kind == SCENE_SHAPE_MESH ? create_mesh(world, soup, shape)
                                          : create_hull(world, soup.points, soup.point_count, shape);
    }
    free(soup.points);
    free(soup.indices);
    free(soup.materials);
    return result;
}

static fh_result create_unit_cube(fh_world *world, enum scene_shape kind, fh_shape_id *shape) {
    fh_box_def def = fh_default_box_def();
    fh_result result = fh_shape_create_box(world, &def, shape);
    if (result != FH_OK || kind != SCENE_SHAPE_MESH) {
        return result;
    }
    fh_triangle triangles[BOX_TRIANGLES];
    result = fh_shape_get_triangles(world, *shape, triangles, BOX_TRIANGLES);
    fh_shape_destroy(world, *shape);
    struct soup soup = {.points = triangles->corners, .point_count = 3 * BOX_TRIANGLES};
    return result == FH_OK ? create_mesh(world, soup, shape) : result;
}

static bool keep(struct shape_set *shapes, const fh_world *world, fh_result result, fh_shape_id shape,
                 struct place place, struct report *report) {
    if (result != FH_OK && result != FH_ERROR_OUT_OF_MEMORY) {
        return FAIL(report, place, "%s", fh_world_error(world));
    }
    return (result == FH_OK && LIST_PUSH(shapes->ids, shape)) || FAIL_MEMORY(report, place);
}

bool shapes_create(struct shape_set *shapes, fh_world *world, const struct scene *scene,
                   const struct scene_object *object, struct report *report) {
    struct place place = {scene->path, object->section.line};
    const struct model *model = object->collider == MODEL_NONE ? NULL : scene->models.items[object->collider];
    enum scene_shape kind = object->shape;
    fh_shape_id shape = {0};
    if (kind == SCENE_SHAPE_HEIGHT_FIELD) {
        fh_result result = create_height_field(world, &object->heights, &shape);
        return keep(shapes, world, result, shape, place, report);
    }
    if (!model || kind == SCENE_SHAPE_MESH) {
        fh_result result = model
                               ? create_from_parts(world, model, model->parts.items, model->parts.count, object, &shape)
                               : create_unit_cube(world, kind, &shape);
        return keep(shapes, world, result, shape, place, report);
    }
    const struct model_part *parts = model->parts.items;
    for (size_t first = 0, end = 0; first < model->parts.count; first = end) {
        while (end < model->parts.count && parts[end].node == parts[first].node) {
            end++;
        }
        fh_result result = create_from_parts(world, model, &parts[first], end - first, object, &shape);
        /* The coordinates were checked on loading, so an invalid solid is one that lies on a line. */
        if (result == FH_ERROR_INVALID) {
            report_warning(report, place, "\"%.60s\" in the model has no area, and is left out",
                           model->nodes.items[parts[first].node].name);
        } else if (!keep(shapes, world, result, shape, place, report)) {
            return false;
        }
    }
    return shapes->ids.count > 0 || FAIL(report, place, "nothing in the model has any area to collide with");
}
