/* A grid of heights, whose triangles are made when they are needed. */
#ifndef FOOTHOLD_GEOMETRY_HEIGHT_FIELD_H
#define FOOTHOLD_GEOMETRY_HEIGHT_FIELD_H

#include "geometry/kernel.h"

typedef struct height_field {
    float *heights; /* Null in any other kind of shape. */
    uint8_t *holes; /* One bit for each cell, or null. */
    uint32_t columns, rows;
    float spacing_x, spacing_z;
} height_field;

static inline uint32_t field_cell(const height_field *field, uint32_t x, uint32_t z) {
    return z * (field->columns - 1) + x;
}

static inline bool is_hole(const height_field *field, uint32_t cell) {
    return field->holes && (field->holes[cell / 8] >> cell % 8 & 1);
}

static inline fh_vec3 field_sample(const height_field *field, uint32_t x, uint32_t z) {
    return vec((float)x * field->spacing_x, field->heights[(size_t)z * field->columns + x],
               (float)z * field->spacing_z);
}

/* Anticlockwise from above. */
static inline fh_triangle field_triangle(const height_field *field, uint32_t x, uint32_t z, uint32_t half) {
    return (fh_triangle){
        {field_sample(field, x, z), field_sample(field, x + half, z + 1), field_sample(field, x + 1, z + 1 - half)}};
}

/* As a kernel's `collect`. */
bool fh_height_field_collect(const height_field *field, const kernel *functions, const mesh_window *window,
                             bvh_cursor *cursor, triangle_batch *batch);

#endif
