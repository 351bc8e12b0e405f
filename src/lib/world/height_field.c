/* Makes a height field into a shape. */
#include "core/memory.h"
#include "world/world.h"

#include <string.h>

#define FINEST_SPACING 1e-6F

fh_height_field_def fh_default_height_field_def(void) { return (fh_height_field_def){.spacing_x = 1, .spacing_z = 1}; }

static bool find_field_bounds(fh_world *world, const fh_height_field_def *def, mesh_bvh *outline) {
    outline->lower = vec_up(FLT_MAX);
    outline->upper = vec((float)(def->columns - 1) * def->spacing_x, -FLT_MAX, (float)(def->rows - 1) * def->spacing_z);
    for (uint32_t i = 0; i < def->columns * def->rows; i++) {
        if (!(fabsf(def->heights[i]) <= (float)FH_MAX_EXTENT)) {
            fh_set_error(world, "heights[%u] is %g, but must be within %g of zero", (unsigned)i,
                         (double)def->heights[i], FH_MAX_EXTENT);
            return false;
        }
        outline->lower.y = min_float(outline->lower.y, def->heights[i]);
        outline->upper.y = max_float(outline->upper.y, def->heights[i]);
    }
    return true;
}

static uint8_t *pack_holes(const fh_world *world, const uint8_t *holes, uint32_t cells) {
    uint8_t *bits = holes ? fh_allocate_zeroed(allocator_of(world), (cells + 7) / 8, 1) : NULL;
    for (uint32_t i = 0; bits && i < cells; i++) {
        bits[i / 8] = (uint8_t)(bits[i / 8] | (holes[i] != 0) << i % 8);
    }
    return bits;
}

static uint64_t digest_field(const fh_height_field_def *def, uint32_t cells) {
    uint64_t digest = digest_word(digest_word(FH_SHAPE_HEIGHT_FIELD, def->columns), def->rows);
    digest = digest_float(digest_float(digest, def->spacing_x), def->spacing_z);
    for (uint32_t i = 0; i < def->columns * def->rows; i++) {
        digest = digest_float(digest, def->heights[i]);
    }
    for (uint32_t i = 0; i < cells; i++) {
        uint64_t material = def->materials ? def->materials[i] + 1U : 0;
        digest = digest_word(digest, 2 * material + (def->holes && def->holes[i]));
    }
    return digest;
}

fh_result fh_shape_create_height_field(fh_world *world, const fh_height_field_def *def, fh_shape_id *shape) {
    if (!world || !def || !shape || !def->heights) {
        return fail_null(world, !def ? "def" : !shape ? "shape" : "heights");
    }
    if (!fh_check_range(world, "columns", def->columns, 2, UINT32_MAX) ||
        !fh_check_range(world, "rows", def->rows, 2, UINT32_MAX)) {
        return FH_ERROR_INVALID;
    }
    if (!fh_check_range(world, "the number of triangles", 2.0 * (def->columns - 1) * (def->rows - 1), 2,
                        FH_MAX_TRIANGLES)) {
        return FH_ERROR_LIMIT;
    }
    uint32_t cells = (def->columns - 1) * (def->rows - 1);
    shape_data data = {.kind = FH_SHAPE_HEIGHT_FIELD, .tree = {.triangle_count = 2 * cells}};
    if (!check_float(world, "spacing_x", def->spacing_x, FINEST_SPACING,
                     (float)FH_MAX_EXTENT / (float)(def->columns - 1)) ||
        !check_float(world, "spacing_z", def->spacing_z, FINEST_SPACING,
                     (float)FH_MAX_EXTENT / (float)(def->rows - 1)) ||
        !find_field_bounds(world, def, &data.tree)) {
        return FH_ERROR_INVALID;
    }
    data.digest = digest_field(def, cells);
    size_t samples = (size_t)def->columns * def->rows;
    data.field = (height_field){
        .columns = def->columns, .rows = def->rows, .spacing_x = def->spacing_x, .spacing_z = def->spacing_z};
    data.field.heights = fh_allocate(allocator_of(world), samples, sizeof(float));
    data.field.holes = pack_holes(world, def->holes, cells);
    data.materials = fh_copy_materials(world, def->materials, cells);
    if (data.field.heights) {
        memcpy(data.field.heights, def->heights, samples * sizeof(float));
    }
    return fh_shape_add(world, &data,
                        data.field.heights && !data.field.holes == !def->holes && !data.materials == !def->materials,
                        shape);
}
