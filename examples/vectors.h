/* Stands in for your engine's vector arithmetic. */
#ifndef EXAMPLE_VECTORS_H
#define EXAMPLE_VECTORS_H

#include <foothold/foothold.h>
#include <math.h>

static inline float dot(fh_vec3 a, fh_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float length(fh_vec3 a) { return sqrtf(dot(a, a)); }
static inline fh_vec3 scaled(fh_vec3 a, float s) { return (fh_vec3){a.x * s, a.y * s, a.z * s}; }
static inline fh_vec3 sum(fh_vec3 a, fh_vec3 b) { return (fh_vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
/* Zero stays zero. */
static inline fh_vec3 unit(fh_vec3 a) { return length(a) > 0 ? scaled(a, 1 / length(a)) : a; }
/* Without its part along `up`, which is of length 1. */
static inline fh_vec3 level(fh_vec3 a, fh_vec3 up) { return sum(a, scaled(up, -dot(a, up))); }
static inline fh_pos moved(fh_pos p, fh_vec3 by) { return (fh_pos){p.x + by.x, p.y + by.y, p.z + by.z}; }
static inline fh_vec3 from_to(fh_pos from, fh_pos to) {
    return (fh_vec3){(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
}

#endif
