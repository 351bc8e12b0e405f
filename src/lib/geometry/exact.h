/* Vectors in doubles, as the queries use them: a ray may be kilometres long and still has to find a millimetre. */
#ifndef FOOTHOLD_GEOMETRY_EXACT_H
#define FOOTHOLD_GEOMETRY_EXACT_H

#include "geometry/vec.h"

static inline fh_pos pos_zero(void) { return (fh_pos){0, 0, 0}; }
static inline fh_pos pos_all(double x) { return (fh_pos){x, x, x}; }
static inline fh_pos pos_neg(fh_pos a) { return (fh_pos){-a.x, -a.y, -a.z}; }
static inline fh_pos pos_abs(fh_pos a) { return (fh_pos){fabs(a.x), fabs(a.y), fabs(a.z)}; }
static inline fh_pos pos_along(fh_pos a, fh_pos b, double s) { return pos_add(a, pos_scale(b, s)); }
static inline double pos_length(fh_pos a) { return sqrt(pos_dot(a, a)); }
static inline double pos_largest(fh_pos a) { return max_double(max_double(fabs(a.x), fabs(a.y)), fabs(a.z)); }
static inline bool pos_is_zero(fh_pos a) { return pos_equal(a, pos_zero()); }
static inline double clamp_double(double x, double low, double high) { return min_double(max_double(x, low), high); }

static inline fh_pos pos_cross(fh_pos a, fh_pos b) {
    return (fh_pos){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Zero for a vector with no direction. */
static inline fh_pos pos_unit(fh_pos a) {
    double length = pos_length(a);
    return length > 0 ? (fh_pos){a.x / length, a.y / length, a.z / length} : pos_zero();
}

/* Some unit vector that is square to `a`, which may be zero. */
static inline fh_pos pos_square_to(fh_pos a) {
    fh_pos across = fabs(a.x) > fabs(a.z) ? (fh_pos){-a.y, a.x, 0} : (fh_pos){0, -a.z, a.y};
    return pos_is_zero(across) ? (fh_pos){0, 1, 0} : pos_unit(across);
}

/* A box that travels. With no length it stays where it is. */
typedef struct swept_box {
    fh_pos center, half;
    fh_pos direction; /* The centre's travel for each unit of `length`. */
    double length;
} swept_box;

static inline bool narrow_to_slab(double lower, double upper, double direction, double *enters, double *leaves) {
    if (direction == 0) {
        return lower <= 0 && upper >= 0;
    }
    double per_unit = 1 / direction;
    *enters = max_double(*enters, (direction > 0 ? lower : upper) * per_unit);
    *leaves = min_double(*leaves, (direction > 0 ? upper : lower) * per_unit);
    return *enters <= *leaves;
}

static inline bounds swept_box_bounds(const swept_box *swept) {
    fh_pos half_way = pos_scale(swept->direction, swept->length / 2);
    fh_pos center = pos_add(swept->center, half_way);
    fh_pos half = pos_add(swept->half, pos_abs(half_way));
    return (bounds){pos_sub(center, half), pos_add(center, half)};
}

/* Whether the swept box ever touches `box`, and after what travel it first does. */
static inline bool swept_box_meets(const swept_box *swept, const bounds *box, double *enters) {
    fh_pos lower = pos_sub(pos_sub(box->lower, swept->center), swept->half);
    fh_pos upper = pos_add(pos_sub(box->upper, swept->center), swept->half);
    double leaves = swept->length;
    *enters = 0;
    return narrow_to_slab(lower.x, upper.x, swept->direction.x, enters, &leaves) &&
           narrow_to_slab(lower.z, upper.z, swept->direction.z, enters, &leaves) &&
           narrow_to_slab(lower.y, upper.y, swept->direction.y, enters, &leaves);
}

#endif
