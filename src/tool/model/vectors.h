/* Sums that round alike on every platform, for what the tool itself simulates. */
#ifndef MODEL_VECTORS_H
#define MODEL_VECTORS_H

#include "foothold/math.h"

#include <math.h>
#include <stdbool.h>

static inline float vector_dot(fh_vec3 a, fh_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float vector_length(fh_vec3 v) { return sqrtf(vector_dot(v, v)); }
static inline fh_vec3 vector_scale(fh_vec3 v, float by) { return (fh_vec3){v.x * by, v.y * by, v.z * by}; }

/* Zero stays zero. */
static inline fh_vec3 vector_unit(fh_vec3 v) {
    return vector_length(v) > 0 ? vector_scale(v, 1 / vector_length(v)) : v;
}

static inline fh_vec3 vector_along(fh_vec3 v, fh_vec3 direction, float amount) {
    return (fh_vec3){v.x + direction.x * amount, v.y + direction.y * amount, v.z + direction.z * amount};
}

/* Without its part along an axis of length 1. */
static inline fh_vec3 vector_across(fh_vec3 v, fh_vec3 axis) { return vector_along(v, axis, -vector_dot(v, axis)); }

static inline bool position_is_zero(fh_pos vector) { return vector.x == 0 && vector.y == 0 && vector.z == 0; }

static inline fh_vec3 vector_between(fh_pos from, fh_pos to) {
    return (fh_vec3){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
}

static inline fh_pos moved_along(fh_pos from, fh_vec3 direction, double distance) {
    return (fh_pos){from.x + direction.x * distance, from.y + direction.y * distance, from.z + direction.z * distance};
}

#endif
