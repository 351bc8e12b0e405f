/* Slow, obvious geometry in doubles, with no code in common with the library. */
#ifndef FOOTHOLD_TESTS_ORACLE_H
#define FOOTHOLD_TESTS_ORACLE_H

#include "foothold/world.h"

typedef struct exact_triangle {
    fh_pos corners[3];
} exact_triangle;

static inline fh_pos exact(fh_vec3 a) { return (fh_pos){a.x, a.y, a.z}; }
static inline fh_pos plus(fh_pos a, fh_pos b, double times) {
    return (fh_pos){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}
static inline fh_pos minus(fh_pos a, fh_pos b) { return plus(a, b, -1); }
static inline double dot(fh_pos a, fh_pos b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline fh_pos cross(fh_pos a, fh_pos b) {
    return (fh_pos){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

exact_triangle exact_copy(const fh_triangle *triangle);
double point_to_triangle(fh_pos point, const exact_triangle *triangle);
double segment_to_triangle(fh_pos from, fh_pos to, const exact_triangle *triangle);
/* The least distance to any of the triangles, or `limit` if that is less. */
double segment_to_triangles(fh_pos from, fh_pos to, const exact_triangle *triangles, size_t count, double limit);

#endif
