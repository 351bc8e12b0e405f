/* Checks on what a query is given. Its world is const, so they leave no message. NaN never passes. */
#ifndef FOOTHOLD_WORLD_QUERY_ARGUMENTS_H
#define FOOTHOLD_WORLD_QUERY_ARGUMENTS_H

#include "foothold/query.h"
#include "geometry/exact.h"

static inline bool parts_within(fh_pos a, double largest) {
    return fabs(a.x) <= largest && fabs(a.y) <= largest && fabs(a.z) <= largest;
}

static inline bool good_place(fh_pos place) { return parts_within(place, FH_MAX_COORDINATE); }
static inline bool good_offset(fh_vec3 offset) { return parts_within(pos_of(offset), FH_MAX_EXTENT); }
static inline bool good_length(float length) { return length >= 0 && (double)length <= FH_MAX_EXTENT; }
static inline bool good_size(fh_vec3 size) { return good_length(size.x) && good_length(size.y) && good_length(size.z); }
static inline bool good_direction(fh_vec3 a) { return parts_within(pos_of(a), (double)FLT_MAX) && !vec_is_zero(a); }

static inline bool good_rotation(fh_quat q) {
    fh_vec3 axis = vec(q.x, q.y, q.z);
    return parts_within(pos_of(axis), (double)FLT_MAX) && fabsf(q.w) <= FLT_MAX && (q.w != 0 || !vec_is_zero(axis));
}

static inline bool good_scale(fh_vec3 scale) {
    fh_vec3 size = vec_abs(scale);
    return good_size(size) && min_float(min_float(size.x, size.y), size.z) >= FLT_MIN;
}

static inline bool good_box(const fh_box *box) {
    return good_place(box->center) && good_rotation(box->rotation) && good_size(box->size);
}

static inline bool good_capsule(const fh_capsule *capsule) {
    return good_place(capsule->feet) && good_direction(capsule->up) && good_length(capsule->radius) &&
           good_length(capsule->height) && capsule->height >= 2 * capsule->radius;
}

#endif
