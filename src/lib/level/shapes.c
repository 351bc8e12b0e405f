/* A level's shapes. Triangles are stored in the order of their tree's leaves, with the tree's links, since finding that
 * order is what makes a build slow. */
#include "level/format.h"

#include "core/memory.h"

/* Bits of a shape's flags. */
#define HAS_MATERIALS 1U
#define HAS_HOLES 2U
#define WOUND_OUTWARD 4U /* A hull that has this is solid. */
#define WOUND_INWARD 8U

#define TRIANGLE_BYTES (10 * LEVEL_WORD) /* Three corners and its number. */
#define NORMAL_BYTES (3 * LEVEL_WORD)
#define MATERIAL_BYTES sizeof(uint16_t)
#define FEWEST_SOLID_FACES 4U
#define UNIT_NORMAL_TOLERANCE 1e-3F /* of its squared length */

#define BAD_SHAPE "a shape is not sound"

static uint32_t material_count(const shape_data *shape) {
    return shape->kind == FH_SHAPE_HEIGHT_FIELD ? shape->tree.triangle_count / 2 : shape->tree.triangle_count;
}

static void write_tree(codec *c, const mesh_bvh *tree) {
    fh_level_code_word(c, tree->triangle_count);
    fh_level_code_word(c, tree->node_count);
    uint8_t *to = fh_level_room(c, tree->triangle_count, TRIANGLE_BYTES);
    for (uint32_t i = 0; to && i < tree->triangle_count; i++, to += TRIANGLE_BYTES) {
        const bvh_leaf *leaf = &tree->leaves[i / BVH_WIDTH];
        for (size_t part = 0; part < 9; part++) {
            put_float(to + part * LEVEL_WORD, leaf->corners[part / 3][part % 3][i % BVH_WIDTH]);
        }
        put_word(to + 9 * LEVEL_WORD, leaf->triangles[i % BVH_WIDTH]);
    }
    for (uint32_t i = 0; i < tree->node_count * BVH_WIDTH; i++) {
        fh_level_code_word(c, tree->nodes[i / BVH_WIDTH].children[i % BVH_WIDTH]);
    }
}

static void write_field(codec *c, const shape_data *shape) {
    const height_field *field = &shape->field;
    fh_level_code_word(c, field->columns);
    fh_level_code_word(c, field->rows);
    fh_level_code_float(c, field->spacing_x);
    fh_level_code_float(c, field->spacing_z);
    for (uint32_t i = 0; i < field->columns * field->rows; i++) {
        fh_level_code_float(c, field->heights[i]);
    }
    uint8_t *holes = field->holes ? fh_level_room(c, material_count(shape), 1) : NULL;
    for (uint32_t i = 0; holes && i < material_count(shape); i++) {
        holes[i] = is_hole(field, i);
    }
}

void fh_level_write_shape(codec *c, const shape_data *shape) {
    fh_level_code_word(c, shape->kind);
    fh_level_code_word(c, (shape->materials ? HAS_MATERIALS : 0) | (shape->field.holes ? HAS_HOLES : 0) |
                              (shape->winding > 0 ? WOUND_OUTWARD : 0) | (shape->winding < 0 ? WOUND_INWARD : 0));
    if (shape->kind == FH_SHAPE_HEIGHT_FIELD) {
        write_field(c, shape);
    } else {
        fh_level_code_wide(c, shape->digest);
        write_tree(c, &shape->tree);
    }
    for (uint32_t i = 0; i < shape->hull.face_count; i++) {
        fh_level_code_float(c, shape->hull.faces[i].normal.x);
        fh_level_code_float(c, shape->hull.faces[i].normal.y);
        fh_level_code_float(c, shape->hull.faces[i].normal.z);
    }
    uint8_t *to = shape->materials ? fh_level_room(c, material_count(shape), MATERIAL_BYTES) : NULL;
    for (uint32_t i = 0; to && i < material_count(shape); i++, to += MATERIAL_BYTES) {
        to[0] = (uint8_t)shape->materials[i];
        to[1] = (uint8_t)(shape->materials[i] >> 8);
    }
}

/* For what the world or the tree refuses. */
static fh_result blame_bytes(codec *c, fh_result result) {
    codec_require(c, result == FH_OK || result == FH_ERROR_OUT_OF_MEMORY, BAD_SHAPE);
    return c->problem ? FH_ERROR_BAD_LEVEL : result;
}

/* Each reader takes its bytes before it allocates, so a false count costs no memory. */
static fh_result read_materials(codec *c, const fh_world *world, uint32_t count, uint16_t **materials) {
    const uint8_t *from = fh_level_take(c, count, MATERIAL_BYTES);
    if (!from) {
        return FH_ERROR_BAD_LEVEL;
    }
    uint16_t *read = fh_allocate(allocator_of(world), count, sizeof *read);
    for (uint32_t i = 0; read && i < count; i++, from += MATERIAL_BYTES) {
        read[i] = (uint16_t)(from[0] | from[1] << 8);
    }
    *materials = read;
    return read ? FH_OK : FH_ERROR_OUT_OF_MEMORY;
}

static void fill_leaves(mesh_bvh *tree, const uint8_t *triangles) {
    for (uint32_t i = 0; i < tree->leaf_count * BVH_WIDTH; i++) {
        const uint8_t *from = triangles + (i < tree->triangle_count ? i : tree->triangle_count - 1) * TRIANGLE_BYTES;
        bvh_leaf *leaf = &tree->leaves[i / BVH_WIDTH];
        for (size_t corner = 0; corner < 3; corner++) {
            for (size_t axis = 0; axis < 3; axis++) {
                leaf->corners[corner][axis][i % BVH_WIDTH] = float_at(from + (3 * corner + axis) * LEVEL_WORD);
            }
        }
        leaf->triangles[i % BVH_WIDTH] = word_at(from + 9 * LEVEL_WORD);
    }
}

static fh_result read_tree(codec *c, const fh_world *world, mesh_bvh *tree) {
    tree->triangle_count = fh_level_code_word(c, 0);
    tree->node_count = fh_level_code_word(c, 0);
    codec_require(
        c, tree->triangle_count <= FH_MAX_TRIANGLES && tree->node_count > 0 && tree->node_count <= tree->triangle_count,
        BAD_SHAPE);
    const uint8_t *triangles = fh_level_take(c, tree->triangle_count, TRIANGLE_BYTES);
    const uint8_t *children = fh_level_take(c, tree->node_count, BVH_WIDTH * LEVEL_WORD);
    if (!triangles || !children) {
        return FH_ERROR_BAD_LEVEL;
    }
    tree->leaf_count = (tree->triangle_count + BVH_WIDTH - 1) / BVH_WIDTH;
    tree->leaves = fh_allocate(allocator_of(world), tree->leaf_count, sizeof(bvh_leaf));
    tree->nodes = fh_allocate(allocator_of(world), tree->node_count, sizeof(bvh_node));
    if (!tree->leaves || !tree->nodes) {
        return FH_ERROR_OUT_OF_MEMORY;
    }
    fill_leaves(tree, triangles);
    for (uint32_t i = 0; i < tree->node_count * BVH_WIDTH; i++) {
        tree->nodes[i / BVH_WIDTH].children[i % BVH_WIDTH] = word_at(children + i * LEVEL_WORD);
    }
    return blame_bytes(c, fh_mesh_bvh_fit(allocator_of(world), tree));
}

/* A hull's faces are its tree's triangles, each with a normal. */
static fh_result read_faces(codec *c, const fh_world *world, shape_data *shape) {
    uint32_t count = shape->tree.triangle_count;
    const uint8_t *normals = fh_level_take(c, count, NORMAL_BYTES);
    if (!normals) {
        return FH_ERROR_BAD_LEVEL;
    }
    shape->hull = (convex_hull){fh_allocate(allocator_of(world), count, sizeof(hull_face)), count, shape->winding > 0};
    if (!shape->hull.faces) {
        return FH_ERROR_OUT_OF_MEMORY;
    }
    bool sound = !shape->hull.solid || count >= FEWEST_SOLID_FACES;
    for (uint32_t i = 0; i < count; i++) {
        const bvh_leaf *leaf = &shape->tree.leaves[i / BVH_WIDTH];
        uint32_t face = leaf->triangles[i % BVH_WIDTH];
        const uint8_t *from = normals + face * NORMAL_BYTES;
        fh_vec3 normal = vec(float_at(from), float_at(from + LEVEL_WORD), float_at(from + 2 * LEVEL_WORD));
        shape->hull.faces[face] = (hull_face){leaf_triangle(leaf, i % BVH_WIDTH), normal};
        sound = sound && fabsf(vec_length_squared(normal) - 1) <= UNIT_NORMAL_TOLERANCE;
    }
    return blame_bytes(c, sound ? FH_OK : FH_ERROR_INVALID);
}

static fh_result read_triangles(codec *c, fh_world *world, fh_shape_kind kind, uint32_t flags, fh_shape_id *shape) {
    shape_data data = {.kind = kind, .winding = flags & WOUND_OUTWARD ? 1.0F : flags & WOUND_INWARD ? -1.0F : 0};
    data.digest = fh_level_code_wide(c, 0);
    fh_result result = read_tree(c, world, &data.tree);
    if (result == FH_OK && kind != FH_SHAPE_MESH) {
        result = read_faces(c, world, &data);
    }
    if (result == FH_OK && flags & HAS_MATERIALS) {
        result = read_materials(c, world, data.tree.triangle_count, &data.materials);
    }
    if (result != FH_OK) {
        fh_shape_release_contents(world, &data);
        return result;
    }
    return fh_shape_add(world, &data, true, shape);
}

/* It has no tree, so it is made as any other is. */
static fh_result read_field(codec *c, fh_world *world, uint32_t flags, fh_shape_id *shape) {
    fh_height_field_def def = fh_default_height_field_def();
    def.columns = fh_level_code_word(c, 0);
    def.rows = fh_level_code_word(c, 0);
    def.spacing_x = fh_level_code_float(c, 0);
    def.spacing_z = fh_level_code_float(c, 0);
    uint64_t samples = (uint64_t)def.columns * def.rows;
    codec_require(c, def.columns > 1 && def.rows > 1 && samples <= UINT32_MAX, BAD_SHAPE);
    const uint8_t *from = fh_level_take(c, samples, LEVEL_WORD);
    if (!from) {
        return FH_ERROR_BAD_LEVEL;
    }
    uint32_t cells = (def.columns - 1) * (def.rows - 1);
    def.holes = flags & HAS_HOLES ? fh_level_take(c, cells, 1) : NULL;
    uint16_t *materials = NULL;
    fh_result result = flags & HAS_MATERIALS ? read_materials(c, world, cells, &materials) : blame_bytes(c, FH_OK);
    float *heights = result == FH_OK ? fh_allocate(allocator_of(world), (size_t)samples, sizeof *heights) : NULL;
    for (size_t i = 0; heights && i < samples; i++) {
        heights[i] = float_at(from + i * LEVEL_WORD);
    }
    def.heights = heights;
    def.materials = materials;
    if (result == FH_OK) {
        result = heights ? blame_bytes(c, fh_shape_create_height_field(world, &def, shape)) : FH_ERROR_OUT_OF_MEMORY;
    }
    fh_release(allocator_of(world), heights);
    fh_release(allocator_of(world), materials);
    return result;
}

fh_result fh_level_read_shape(codec *c, fh_world *world, fh_shape_id *shape) {
    static const uint32_t ALLOWED_FLAGS[] = {[FH_SHAPE_MESH] = HAS_MATERIALS | WOUND_OUTWARD | WOUND_INWARD,
                                             [FH_SHAPE_HULL] = WOUND_OUTWARD,
                                             [FH_SHAPE_BOX] = WOUND_OUTWARD,
                                             [FH_SHAPE_HEIGHT_FIELD] = HAS_MATERIALS | HAS_HOLES};
    uint32_t kind = fh_level_code_word(c, 0);
    uint32_t flags = fh_level_code_word(c, 0);
    codec_require(c, kind <= FH_SHAPE_HEIGHT_FIELD && !(flags & ~ALLOWED_FLAGS[kind]), BAD_SHAPE);
    if (c->problem) {
        return FH_ERROR_BAD_LEVEL;
    }
    return kind == FH_SHAPE_HEIGHT_FIELD ? read_field(c, world, flags, shape)
                                         : read_triangles(c, world, (fh_shape_kind)kind, flags, shape);
}
