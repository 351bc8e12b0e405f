#include "core/memory.h"
#include "world/world.h"

#include <string.h>

#define PACKED_STRIDE ((uint32_t)sizeof(fh_vec3))

/* As a share of a mesh's area, and of that to the power 1.5 for its volume. */
#define CLOSED_TOLERANCE 1e-5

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

void fh_shape_release_contents(const fh_world *world, shape_data *shape) {
    fh_mesh_bvh_release(allocator_of(world), &shape->tree);
    fh_release(allocator_of(world), shape->hull.faces);
    fh_release(allocator_of(world), shape->field.heights);
    fh_release(allocator_of(world), shape->field.holes);
    fh_release(allocator_of(world), shape->materials);
}

void fh_shape_drop_user(fh_world *world, shape_data *shape) {
    if (--shape->users == 0) {
        fh_shape_release_contents(world, shape);
        fh_release(allocator_of(world), shape);
    }
}

uint16_t *fh_copy_materials(const fh_world *world, const uint16_t *materials, uint32_t count) {
    uint16_t *copy = materials ? fh_allocate(allocator_of(world), count, sizeof *copy) : NULL;
    return copy ? memcpy(copy, materials, count * sizeof *copy) : NULL;
}

fh_result fh_shape_add(fh_world *world, shape_data *data, bool complete, fh_shape_id *shape) {
    const fh_allocator *allocator = allocator_of(world);
    fh_result result = fh_prepare_slot(world, &space_of(world)->shape_slots, FH_KEY_AUTO, "shape");
    bool ready = complete && result == FH_OK &&
                 fh_reserve(allocator, &space_of(world)->shapes, &space_of(world)->shape_capacity,
                            space_of(world)->shape_slots.used + 1, sizeof(void *));
    shape_data *made = ready ? fh_allocate(allocator, 1, sizeof(shape_data)) : NULL;
    if (!made) {
        fh_shape_release_contents(world, data);
        return result == FH_OK ? fail_memory(world) : result;
    }
    uint32_t index = fh_slots_take(&space_of(world)->shape_slots, FH_KEY_AUTO);
    *made = *data;
    made->id = (fh_shape_id){index, space_of(world)->shape_slots.slots[index].generation};
    made->users = 1;
    space_of(world)->shapes[index] = made;
    *shape = made->id;
    return FH_OK;
}

/* The areas of a closed surface cancel as vectors, and the sign of its volume tells how it is wound. */
static float winding_of(const fh_mesh_def *def, uint32_t triangle_count) {
    fh_pos origin = pos_of(fetch_from_mesh(def, 0).corners[0]);
    fh_pos net_area = {0, 0, 0};
    double area = 0;
    double volume = 0;
    for (uint32_t i = 0; i < triangle_count; i++) {
        fh_triangle t = fetch_from_mesh(def, i);
        fh_pos normal = pos_of(vec_cross(vec_sub(t.corners[1], t.corners[0]), vec_sub(t.corners[2], t.corners[0])));
        net_area = pos_add(net_area, normal);
        area += sqrt(pos_dot(normal, normal));
        volume += pos_dot(normal, pos_sub(pos_of(t.corners[0]), origin));
    }
    bool closed = sqrt(pos_dot(net_area, net_area)) < CLOSED_TOLERANCE * area &&
                  fabs(volume) > CLOSED_TOLERANCE * area * sqrt(area);
    return !closed ? 0 : volume > 0 ? 1.0F : -1.0F;
}

static uint64_t digest_mesh(const fh_mesh_def *def, uint32_t triangle_count) {
    uint64_t digest = FH_SHAPE_MESH;
    for (uint32_t i = 0; i < triangle_count; i++) {
        fh_triangle t = fetch_from_mesh(def, i);
        uint64_t material = def->materials ? def->materials[i] + 1U : 0;
        digest =
            digest_word(digest, digest_vec(digest_vec(digest_vec(material, t.corners[0]), t.corners[1]), t.corners[2]));
    }
    return digest;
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
    uint32_t count = corner_count / 3;
    shape_data data = {.kind = FH_SHAPE_MESH, .winding = winding_of(def, count), .digest = digest_mesh(def, count)};
    data.materials = fh_copy_materials(world, def->materials, count);
    bool complete = !data.materials == !def->materials &&
                    fh_mesh_bvh_build(allocator_of(world), fetch_from_mesh, def, count, &data.tree);
    return fh_shape_add(world, &data, complete, shape);
}

static fh_result add_hull(fh_world *world, fh_shape_kind kind, const fh_vec3 *points, uint32_t count,
                          fh_shape_id *shape) {
    shape_data data = {.kind = kind, .digest = kind};
    for (uint32_t i = 0; i < count; i++) {
        data.digest = digest_vec(data.digest, points[i]);
    }
    fh_result result = fh_hull_build(allocator_of(world), points, count, &data.hull);
    if (result == FH_ERROR_INVALID) {
        fh_set_error(world,
                     kind == FH_SHAPE_BOX ? "size: at most one part may be zero" : "points: all lie on one line");
        return result;
    }
    data.winding = data.hull.solid ? 1 : 0;
    bool complete = result == FH_OK && fh_mesh_bvh_build(allocator_of(world), fetch_from_hull, &data.hull,
                                                         data.hull.face_count, &data.tree);
    return fh_shape_add(world, &data, complete, shape);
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
    fh_vec3 *points = fh_allocate(allocator_of(world), def->point_count, sizeof(fh_vec3));
    if (!points) {
        return fail_memory(world);
    }
    bool good = true;
    for (uint32_t i = 0; i < def->point_count && good; i++) {
        points[i] = read_point(def->points, def->point_stride, i);
        good = check_point(world, "points", i, points[i]);
    }
    result = good ? add_hull(world, FH_SHAPE_HULL, points, def->point_count, shape) : FH_ERROR_INVALID;
    fh_release(allocator_of(world), points);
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
        fh_shape_drop_user(world, space_of(world)->shapes[shape.index]);
        fh_slots_give_back(&space_of(world)->shape_slots, shape.index);
    }
    return result;
}

static size_t bytes_of(const shape_data *data) {
    const height_field *field = &data->field;
    size_t cells = field->heights ? data->tree.triangle_count / 2 : data->tree.triangle_count;
    return sizeof *data + data->tree.node_count * sizeof(bvh_node) + data->tree.leaf_count * sizeof(bvh_leaf) +
           data->hull.face_count * sizeof(hull_face) + (size_t)field->columns * field->rows * sizeof(float) +
           (field->holes ? (cells + 7) / 8 : 0) + (data->materials ? cells * sizeof(uint16_t) : 0);
}

fh_result fh_shape_get_info(const fh_world *world, fh_shape_id shape, fh_shape_info *info) {
    fh_result result = FIND_SLOT(world, shape_slots, shape, info);
    if (result == FH_OK) {
        const shape_data *data = space_of(world)->shapes[shape.index];
        *info =
            (fh_shape_info){data->kind, data->tree.triangle_count, data->tree.lower, data->tree.upper, bytes_of(data)};
    }
    return result;
}

static fh_triangle field_triangle_at(const height_field *field, uint32_t index) {
    fh_triangle triangle =
        field_triangle(field, index / 2 % (field->columns - 1), index / 2 / (field->columns - 1), index % 2);
    fh_vec3 first = triangle.corners[0];
    return is_hole(field, index / 2) ? (fh_triangle){{first, first, first}} : triangle;
}

void fh_shape_copy_triangles(const shape_data *shape, fh_triangle *triangles) {
    const mesh_bvh *tree = &shape->tree;
    for (uint32_t i = 0; i < tree->triangle_count; i++) {
        if (tree->leaves) {
            const bvh_leaf *leaf = &tree->leaves[i / BVH_WIDTH];
            triangles[leaf->triangles[i % BVH_WIDTH]] = leaf_triangle(leaf, i % BVH_WIDTH);
        } else {
            triangles[i] = field_triangle_at(&shape->field, i);
        }
    }
}

fh_result fh_shape_get_triangles(const fh_world *world, fh_shape_id shape, fh_triangle *triangles, uint32_t capacity) {
    fh_result result = FIND_SLOT(world, shape_slots, shape, triangles);
    if (result != FH_OK) {
        return result;
    }
    const shape_data *data = space_of(world)->shapes[shape.index];
    if (capacity < data->tree.triangle_count) {
        return FH_ERROR_INVALID;
    }
    fh_shape_copy_triangles(data, triangles);
    return FH_OK;
}
