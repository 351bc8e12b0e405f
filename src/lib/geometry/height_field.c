#include "geometry/height_field.h"

/* Far out on a field, a sample's place is rounded by up to this share of itself. */
#define SAMPLE_ROUNDING 2e-7

typedef struct cell_span {
    uint32_t first, count;
} cell_span;

static cell_span cells_between(float lower, float upper, float spacing, uint32_t samples) {
    double first = floor((double)lower / (double)spacing * (1 - SAMPLE_ROUNDING));
    double end = floor((double)upper / (double)spacing * (1 + SAMPLE_ROUNDING)) + 1;
    first = min_double(max_double(first, 0), samples - 1);
    end = min_double(max_double(end, first), samples - 1);
    return (cell_span){(uint32_t)first, (uint32_t)(end - first)};
}

static bool is_in_window(const mesh_window *window, const fh_triangle *triangle) {
    const fh_vec3 *c = triangle->corners;
    fh_vec3 before = vec_sub(vec_min(vec_min(c[0], c[1]), c[2]), window->upper);
    fh_vec3 after = vec_sub(window->lower, vec_max(vec_max(c[0], c[1]), c[2]));
    fh_vec3 gap = vec_mul(vec_max(vec_max(before, after), vec_zero()), window->metres_per_unit);
    return vec_length_squared(gap) <= window->margin * window->margin;
}

static void write_triangle(triangle_batch *batch, uint32_t at, const fh_triangle *triangle, uint32_t index) {
    for (int i = 0; i < 3; i++) {
        batch->corners[i][0][at] = triangle->corners[i].x;
        batch->corners[i][1][at] = triangle->corners[i].y;
        batch->corners[i][2][at] = triangle->corners[i].z;
    }
    batch->triangle[at] = index;
}

bool fh_height_field_collect(const height_field *field, const kernel *functions, const mesh_window *window,
                             bvh_cursor *cursor, triangle_batch *batch) {
    float reach_x = window->margin / window->metres_per_unit.x;
    float reach_z = window->margin / window->metres_per_unit.z;
    cell_span along_x =
        cells_between(window->lower.x - reach_x, window->upper.x + reach_x, field->spacing_x, field->columns);
    cell_span along_z =
        cells_between(window->lower.z - reach_z, window->upper.z + reach_z, field->spacing_z, field->rows);
    /* A fresh cursor's first node is zero, so it can count the cells that are done. */
    uint32_t done = cursor->nodes[0];
    uint32_t count = batch->count;
    for (; done < along_x.count * along_z.count && count + 2 <= BATCH_CAPACITY; done++) {
        uint32_t x = along_x.first + done % along_x.count;
        uint32_t z = along_z.first + done / along_x.count;
        uint32_t cell = field_cell(field, x, z);
        for (uint32_t half = 0; half < 2 && !is_hole(field, cell); half++) {
            fh_triangle triangle = field_triangle(field, x, z, half);
            write_triangle(batch, count, &triangle, 2 * cell + half);
            count += is_in_window(window, &triangle);
        }
    }
    cursor->nodes[0] = done;
    functions->place(window, batch, count);
    return done == along_x.count * along_z.count;
}
