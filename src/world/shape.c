#include "geometry/memory.h"
#include "world/check.h"

#include <string.h>

#define PACKED_STRIDE ((uint32_t)sizeof(fh_vec3))

fh_mesh_def fh_default_mesh_def(void) {
    return (fh_mesh_def){.vertex_stride = PACKED_STRIDE, .index_type = FH_INDEX_UINT32};
}
fh_hull_def fh_default_hull_def(void) { return (fh_hull_def){.point_stride = PACKED_STRIDE}; }
fh_box_def fh_default_box_def(void) { return (fh_box_def){.size = {1, 1, 1}}; }

/* The caller's arrays may have any alignment, so they are read with memcpy. */
static fh_vec3 read_point(const void *points, uint32_t stride, uint32_t index) {
    fh_vec3 point;
    memcpy(&point, (const char *)points + (size_t)stride * index, sizeof point);
    return point;
}

static uint32_t read_index(const fh_mesh_def *def, uint32_t at) {
    if (!def->indices) {
        return at;
    }
    if (def->index_type == FH_INDEX_UINT16) {
        uint16_t narrow = 0;
        memcpy(&narrow, (const char *)def->indices + sizeof narrow * at, sizeof narrow);
        return narrow;
    }
    uint32_t index = 0;
    memcpy(&index, (const char *)def->indices + sizeof index * at, sizeof index);
    return index;
}

static fh_triangle fetch_from_mesh(const void *source, uint32_t index) {
    const fh_mesh_def *def = source;
    fh_triangle triangle;
    for (uint32_t i = 0; i < 3; i++) {
        triangle.corners[i] = read_point(def->vertices, def->vertex_stride, read_index(def, 3 * index + i));
    }
    return triangle;
}

static fh_triangle fetch_from_hull(const void *source, uint32_t index) {
    return ((const convex_hull *)source)->faces[index].triangle;
}

static bool check_point(fh_world *world, const char *array, uint32_t index, fh_vec3 point) {
    float limit = (float)FH_MAX_EXTENT;
    bool good = fabsf(point.x) <= limit && fabsf(point.y) <= limit && fabsf(point.z) <= limit;
    if (!good) {
        fh_set_error(world, "%s[%u] is (%g, %g, %g), but each part must be within %g of zero", array, (unsigned)index,
                     (double)point.x, (double)point.y, (double)point.z, FH_MAX_EXTENT);
    }
    return good;
}

static bool check_corners(fh_world *world, const fh_mesh_def *def, uint32_t corner_count) {
    for (uint32_t i = 0; i < corner_count; i++) {
        uint32_t index = read_index(def, i);
        if (index >= def->vertex_count) {
            fh_set_error(world, "indices[%u] is %u, but vertex_count is %u", (unsigned)i, (unsigned)index,
                         (unsigned)def->vertex_count);
            return false;
        }
        if (!check_point(world, "vertices", index, read_point(def->vertices, def->vertex_stride, index))) {
            return false;
        }
    }
    return true;
}

static fh_result check_count(fh_world *world, const char *field, uint32_t count, uint32_t most) {
    return fh_check_range(world, field, count, 3, most) ? FH_OK : count > most ? FH_ERROR_LIMIT : FH_ERROR_INVALID;
}

void fh_shape_drop_user(fh_world *world, shape_data *shape) {
    if (--shape->users == 0) {
        fh_mesh_tree_release(&world->allocator, &shape->tree);
        fh_release(&world->allocator, shape->hull.faces);
        fh_release(&world->allocator, shape);
    }
}

/* Builds the tree and registers the shape. It takes over the hull's faces, also when it fails. */
static fh_result add_shape(fh_world *world, shape_data data, triangle_source_fn fetch, const void *source,
                           uint32_t triangle_count, fh_shape_id *shape) {
    const fh_allocator *allocator = &world->allocator;
    fh_result result = fh_prepare_slot(world, &world->shape_slots, FH_KEY_AUTO, "shape");
    shape_data *made = result == FH_OK ? fh_allocate(allocator, 1, sizeof(shape_data)) : NULL;
    if (!made ||
        !fh_reserve(allocator, &world->shapes, &world->shape_capacity, world->shape_slots.used + 1, sizeof(void *)) ||
        !fh_mesh_tree_build(allocator, fetch, source, triangle_count, &data.tree)) {
        fh_release(allocator, made);
        fh_release(allocator, data.hull.faces);
        return result == FH_OK ? fail_memory(world) : result;
    }
    uint32_t index = fh_slots_take(&world->shape_slots, FH_KEY_AUTO);
    data.id = (fh_shape_id){index, world->shape_slots.slots[index].generation};
    data.users = 1;
    *made = data;
    world->shapes[index] = made;
    *shape = data.id;
    return FH_OK;
}

fh_result fh_shape_create_mesh(fh_world *world, const fh_mesh_def *def, fh_shape_id *shape) {
    if (!world || !def || !shape || !def->vertices) {
        return fail_null(world, !def ? "def" : !shape ? "shape" : "vertices");
    }
    const char *count_field = def->indices ? "index_count" : "vertex_count";
    uint32_t corner_count = def->indices ? def->index_count : def->vertex_count;
    fh_result result = check_count(world, count_field, corner_count, 3 * FH_MAX_TRIANGLES);
    if (result != FH_OK) {
        return result;
    }
    if (corner_count % 3 != 0) {
        fh_set_error(world, "%s is %u, which is not a multiple of 3", count_field, (unsigned)corner_count);
        return FH_ERROR_INVALID;
    }
    if (!fh_check_range(world, "vertex_stride", def->vertex_stride, PACKED_STRIDE, UINT32_MAX) ||
        !fh_check_range(world, "index_type", def->index_type, FH_INDEX_UINT32, FH_INDEX_UINT16) ||
        !check_corners(world, def, corner_count)) {
        return FH_ERROR_INVALID;
    }
    return add_shape(world, (shape_data){.kind = FH_SHAPE_MESH}, fetch_from_mesh, def, corner_count / 3, shape);
}

static fh_result add_hull(fh_world *world, fh_shape_kind kind, const fh_vec3 *points, uint32_t count,
                          fh_shape_id *shape) {
    shape_data data = {.kind = kind};
    fh_result result = fh_hull_build(&world->allocator, points, count, &data.hull);
    if (result == FH_ERROR_INVALID) {
        fh_set_error(world,
                     kind == FH_SHAPE_BOX ? "size: at most one part may be zero" : "points: all lie on one line");
        return result;
    }
    return result == FH_OK ? add_shape(world, data, fetch_from_hull, &data.hull, data.hull.face_count, shape)
                           : fail_memory(world);
}

fh_result fh_shape_create_hull(fh_world *world, const fh_hull_def *def, fh_shape_id *shape) {
    if (!world || !def || !shape || !def->points) {
        return fail_null(world, !def ? "def" : !shape ? "shape" : "points");
    }
    fh_result result = check_count(world, "point_count", def->point_count, FH_MAX_TRIANGLES);
    if (result != FH_OK) {
        return result;
    }
    if (!fh_check_range(world, "point_stride", def->point_stride, PACKED_STRIDE, UINT32_MAX)) {
        return FH_ERROR_INVALID;
    }
    fh_vec3 *points = fh_allocate(&world->allocator, def->point_count, sizeof(fh_vec3));
    if (!points) {
        return fail_memory(world);
    }
    bool good = true;
    for (uint32_t i = 0; i < def->point_count && good; i++) {
        points[i] = read_point(def->points, def->point_stride, i);
        good = check_point(world, "points", i, points[i]);
    }
    result = good ? add_hull(world, FH_SHAPE_HULL, points, def->point_count, shape) : FH_ERROR_INVALID;
    fh_release(&world->allocator, points);
    return result;
}

fh_result fh_shape_create_box(fh_world *world, const fh_box_def *def, fh_shape_id *shape) {
    if (!world || !def || !shape) {
        return fail_null(world, def ? "shape" : "def");
    }
    if (!fh_check_vector(world, "center", def->center, FH_MAX_EXTENT / 2) ||
        !check_float(world, "size.x", def->size.x, 0, (float)FH_MAX_EXTENT) ||
        !check_float(world, "size.y", def->size.y, 0, (float)FH_MAX_EXTENT) ||
        !check_float(world, "size.z", def->size.z, 0, (float)FH_MAX_EXTENT)) {
        return FH_ERROR_INVALID;
    }
    fh_vec3 corners[8];
    for (int i = 0; i < 8; i++) {
        fh_vec3 side = vec(i & 1 ? 0.5F : -0.5F, i & 2 ? 0.5F : -0.5F, i & 4 ? 0.5F : -0.5F);
        corners[i] = vec_add(def->center, vec_mul(def->size, side));
    }
    return add_hull(world, FH_SHAPE_BOX, corners, 8, shape);
}

fh_result fh_shape_destroy(fh_world *world, fh_shape_id shape) {
    fh_result result = CHECK_SLOT(world, shape_slots, shape, world);
    if (result == FH_OK) {
        fh_shape_drop_user(world, world->shapes[shape.index]);
        fh_slots_give_back(&world->shape_slots, shape.index);
    }
    return result;
}

fh_result fh_shape_get_info(const fh_world *world, fh_shape_id shape, fh_shape_info *info) {
    fh_result result = FIND_SLOT(world, shape_slots, shape, info);
    if (result == FH_OK) {
        const shape_data *data = world->shapes[shape.index];
        size_t bytes = sizeof *data + data->tree.node_count * sizeof(tree_node) +
                       data->tree.leaf_count * sizeof(tree_leaf) + data->hull.face_count * sizeof(hull_face);
        *info = (fh_shape_info){data->kind, data->tree.triangle_count, data->tree.lower, data->tree.upper, bytes};
    }
    return result;
}

fh_result fh_shape_get_triangles(const fh_world *world, fh_shape_id shape, fh_triangle *triangles, uint32_t capacity) {
    fh_result result = FIND_SLOT(world, shape_slots, shape, triangles);
    if (result != FH_OK) {
        return result;
    }
    const mesh_tree *tree = &world->shapes[shape.index]->tree;
    if (capacity < tree->triangle_count) {
        return FH_ERROR_INVALID;
    }
    for (uint32_t i = 0; i < tree->triangle_count; i++) {
        const tree_leaf *leaf = &tree->leaves[i / TREE_WIDTH];
        triangles[leaf->triangles[i % TREE_WIDTH]] = leaf_triangle(leaf, i % TREE_WIDTH);
    }
    return FH_OK;
}
