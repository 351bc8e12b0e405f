#include "sim/shapes.h"

#define BOX_TRIANGLES 12

static fh_result create_height_field(fh_world *world, const struct height_grid *grid, fh_shape_id *shape) {
    fh_height_field_def def = fh_default_height_field_def();
    def.heights = grid->heights.items;
    def.holes = grid->holes;
    def.columns = grid->columns;
    def.rows = grid->rows;
    return fh_shape_create_height_field(world, &def, shape);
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
    fh_mesh_def mesh = fh_default_mesh_def();
    mesh.vertices = triangles;
    mesh.vertex_count = 3 * BOX_TRIANGLES;
    return result == FH_OK ? fh_shape_create_mesh(world, &mesh, shape) : result;
}

static struct shape_recipe shapes_recipe(const struct scene *scene, const struct scene_object *object) {
    static const fh_collision KINDS[] = {[SCENE_SHAPE_MESH] = FH_COLLISION_MESH,
                                         [SCENE_SHAPE_HULL] = FH_COLLISION_HULL,
                                         [SCENE_SHAPE_BOX] = FH_COLLISION_BOX};
    return (struct shape_recipe){scene->models.items[object->collider], KINDS[object->shape], object->collider_names,
                                 object->material_ids, object->settings.surface.material};
}

bool shapes_create(struct shape_set *shapes, fh_world *world, const struct scene *scene,
                   const struct scene_object *object, struct report *report) {
    struct place place = {scene->path, object->section.line};
    if (object->collider != MODEL_NONE) {
        struct shape_recipe recipe = shapes_recipe(scene, object);
        return shape_set_fill(shapes, world, &recipe, place, report);
    }
    struct made_shape shape = {.node = MODEL_NONE};
    fh_result result = object->shape == SCENE_SHAPE_HEIGHT_FIELD
                           ? create_height_field(world, &object->heights, &shape.id)
                           : create_unit_cube(world, object->shape, &shape.id);
    return shape_set_keep(shapes, world, result, shape, place, report);
}
