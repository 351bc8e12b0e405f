/* Arithmetic on vectors and matrices. Sums are written out in a fixed order, because the order decides the bits. */
#ifndef FOOTHOLD_GEOMETRY_VEC_H
#define FOOTHOLD_GEOMETRY_VEC_H

#include "foothold/math.h"

#include <float.h>
#include <math.h>
#include <string.h>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||        \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__)
#error "foothold cannot be built with fast-math flags: they change its results and hide NaN from its checks"
#endif
#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2)
#error "foothold needs float arithmetic to round to float: on 32-bit x86, build with -msse2 -mfpmath=sse"
#endif

/* A squared length below this has no direction. */
#define NO_LENGTH_SQUARED 1e-30F

static inline float min_float(float a, float b) { return a < b ? a : b; }
static inline float max_float(float a, float b) { return a > b ? a : b; }
static inline float clamp_float(float x, float low, float high) { return min_float(max_float(x, low), high); }
static inline double min_double(double a, double b) { return a < b ? a : b; }
static inline double max_double(double a, double b) { return a > b ? a : b; }

static inline fh_vec3 vec(float x, float y, float z) { return (fh_vec3){x, y, z}; }
static inline fh_vec3 vec_zero(void) { return vec(0, 0, 0); }
static inline fh_vec3 vec_all(float x) { return vec(x, x, x); }
static inline fh_vec3 vec_up(float y) { return vec(0, y, 0); }
static inline fh_vec3 vec_flat(fh_vec3 a) { return vec(a.x, 0, a.z); }
static inline fh_vec3 vec_add(fh_vec3 a, fh_vec3 b) { return vec(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline fh_vec3 vec_sub(fh_vec3 a, fh_vec3 b) { return vec(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline fh_vec3 vec_neg(fh_vec3 a) { return vec(-a.x, -a.y, -a.z); }
static inline fh_vec3 vec_abs(fh_vec3 a) { return vec(fabsf(a.x), fabsf(a.y), fabsf(a.z)); }
static inline fh_vec3 vec_scale(fh_vec3 a, float s) { return vec(a.x * s, a.y * s, a.z * s); }
static inline fh_vec3 vec_mul(fh_vec3 a, fh_vec3 b) { return vec(a.x * b.x, a.y * b.y, a.z * b.z); }
/* a + b * s */
static inline fh_vec3 vec_along(fh_vec3 a, fh_vec3 b, float s) { return vec_add(a, vec_scale(b, s)); }
static inline float vec_dot(fh_vec3 a, fh_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float vec_length_squared(fh_vec3 a) { return vec_dot(a, a); }
static inline float vec_length(fh_vec3 a) { return sqrtf(vec_dot(a, a)); }
static inline float vec_largest(fh_vec3 a) { return max_float(max_float(a.x, a.y), a.z); }
static inline float vec_axis(fh_vec3 a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }
static inline bool vec_equal(fh_vec3 a, fh_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
/* The part of `a` that is square to a unit vector. */
static inline fh_vec3 vec_reject(fh_vec3 a, fh_vec3 unit) { return vec_along(a, unit, -vec_dot(a, unit)); }

static inline uint32_t bits_of(float a) {
    uint32_t bits = 0;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

/* By the bits but for the sign, which takes one branch where three comparisons take six. */
static inline bool vec_is_zero(fh_vec3 a) { return (bits_of(a.x) | bits_of(a.y) | bits_of(a.z)) << 1 == 0; }

static inline fh_vec3 vec_cross(fh_vec3 a, fh_vec3 b) {
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline fh_vec3 vec_min(fh_vec3 a, fh_vec3 b) {
    return vec(min_float(a.x, b.x), min_float(a.y, b.y), min_float(a.z, b.z));
}

static inline fh_vec3 vec_max(fh_vec3 a, fh_vec3 b) {
    return vec(max_float(a.x, b.x), max_float(a.y, b.y), max_float(a.z, b.z));
}

/* Zero for a vector with no direction. */
static inline fh_vec3 vec_unit(fh_vec3 a) {
    float squared = vec_dot(a, a);
    return squared > NO_LENGTH_SQUARED ? vec_scale(a, 1 / sqrtf(squared)) : vec_zero();
}

static inline fh_vec3 vec_shorten(fh_vec3 a, float longest) {
    float squared = vec_dot(a, a);
    return squared > longest * longest ? vec_scale(a, longest / sqrtf(squared)) : a;
}

/* The empty asm hides from GCC where the float came from, so that it does not pack it with its neighbours. */
static inline float unpacked(float a) {
#if defined(__GNUC__) && !defined(__clang__) && defined(__SSE2__)
    __asm__("" : "+x"(a));
#elif defined(__GNUC__) && !defined(__clang__) && defined(__aarch64__)
    __asm__("" : "+w"(a));
#elif defined(__GNUC__) && !defined(__clang__)
    __asm__("" : "+m"(a));
#endif
    return a;
}

/* For a vector that has just been stored. A load that spans two stores has to wait for both to reach the cache. */
static inline fh_vec3 vec_unpacked(fh_vec3 a) { return vec(unpacked(a.x), unpacked(a.y), unpacked(a.z)); }

/* When GCC 12 packs two of these into a vector and they are widened again, it drops the rounding. */
static inline float round_to_float(double a) { return unpacked((float)a); }

static inline fh_pos pos_of(fh_vec3 a) { return (fh_pos){(double)a.x, (double)a.y, (double)a.z}; }
static inline fh_vec3 vec_of(fh_pos a) { return vec(round_to_float(a.x), round_to_float(a.y), round_to_float(a.z)); }
static inline fh_pos pos_add(fh_pos a, fh_pos b) { return (fh_pos){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline fh_pos pos_sub(fh_pos a, fh_pos b) { return (fh_pos){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline fh_pos pos_mul(fh_pos a, fh_pos b) { return (fh_pos){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline fh_pos pos_scale(fh_pos a, double s) { return (fh_pos){a.x * s, a.y * s, a.z * s}; }
static inline fh_pos pos_offset(fh_pos a, fh_vec3 by) { return pos_add(a, pos_of(by)); }
static inline fh_vec3 pos_between(fh_pos from, fh_pos to) { return vec_of(pos_sub(to, from)); }
static inline double pos_dot(fh_pos a, fh_pos b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline bool pos_equal(fh_pos a, fh_pos b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static inline bool quat_equal(fh_quat a, fh_quat b) { return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w; }

typedef struct matrix {
    fh_vec3 rows[3];
} matrix;

static inline fh_vec3 matrix_apply(const matrix *m, fh_vec3 a) {
    return vec(vec_dot(m->rows[0], a), vec_dot(m->rows[1], a), vec_dot(m->rows[2], a));
}

static inline fh_vec3 matrix_apply_transposed(const matrix *m, fh_vec3 a) {
    return vec_along(vec_along(vec_scale(m->rows[0], a.x), m->rows[1], a.y), m->rows[2], a.z);
}

/* Applies `first`, then `second`. */
static inline matrix matrix_multiply(const matrix *second, const matrix *first) {
    return (matrix){{matrix_apply_transposed(first, second->rows[0]), matrix_apply_transposed(first, second->rows[1]),
                     matrix_apply_transposed(first, second->rows[2])}};
}

static inline matrix matrix_abs(const matrix *m) {
    return (matrix){{vec_abs(m->rows[0]), vec_abs(m->rows[1]), vec_abs(m->rows[2])}};
}

/* A rotation in doubles, for offsets that may be kilometres long. */
typedef struct exact_rotation {
    fh_pos rows[3];
} exact_rotation;

static inline fh_pos rotation_apply(const exact_rotation *r, fh_pos a) {
    return (fh_pos){pos_dot(r->rows[0], a), pos_dot(r->rows[1], a), pos_dot(r->rows[2], a)};
}

static inline fh_pos rotation_undo(const exact_rotation *r, fh_pos a) {
    return pos_add(pos_add(pos_scale(r->rows[0], a.x), pos_scale(r->rows[1], a.y)), pos_scale(r->rows[2], a.z));
}

static inline matrix matrix_of(const exact_rotation *r) {
    return (matrix){{vec_of(r->rows[0]), vec_of(r->rows[1]), vec_of(r->rows[2])}};
}

/* The quaternion may have any length but zero. */
exact_rotation fh_rotation_of(fh_quat rotation);

/* An axis-aligned bounding box (AABB) in the world. */
typedef struct bounds {
    fh_pos lower, upper;
} bounds;

static inline bounds bounds_around(fh_pos center, fh_vec3 half) {
    return (bounds){pos_sub(center, pos_of(half)), pos_add(center, pos_of(half))};
}

static inline bounds bounds_join(const bounds *a, const bounds *b) {
    return (bounds){
        {min_double(a->lower.x, b->lower.x), min_double(a->lower.y, b->lower.y), min_double(a->lower.z, b->lower.z)},
        {max_double(a->upper.x, b->upper.x), max_double(a->upper.y, b->upper.y), max_double(a->upper.z, b->upper.z)}};
}

static inline bounds bounds_grown(const bounds *box, fh_vec3 by) {
    return (bounds){pos_offset(box->lower, vec_neg(by)), pos_offset(box->upper, by)};
}

/* Branch-free, because in a tree or a crowd the processor would often mispredict it. */
static inline bool bounds_overlap(const bounds *a, const bounds *b) {
    double x = max_double(a->lower.x - b->upper.x, b->lower.x - a->upper.x);
    double y = max_double(a->lower.y - b->upper.y, b->lower.y - a->upper.y);
    double z = max_double(a->lower.z - b->upper.z, b->lower.z - a->upper.z);
    return max_double(max_double(x, y), z) <= 0;
}

static inline bool bounds_contain(const bounds *outer, const bounds *inner) {
    return outer->lower.x <= inner->lower.x && outer->lower.y <= inner->lower.y && outer->lower.z <= inner->lower.z &&
           outer->upper.x >= inner->upper.x && outer->upper.y >= inner->upper.y && outer->upper.z >= inner->upper.z;
}

#endif
