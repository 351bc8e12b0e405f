/* Godot's vectors, transforms and boxes. A Vector3 has the layout of an fh_vec3. */
#ifndef FOOTHOLD_GODOT_GEOMETRY_H
#define FOOTHOLD_GODOT_GEOMETRY_H

#include <foothold/foothold.h>

#include <math.h>

typedef struct basis {
    fh_vec3 rows[3];
} basis;

typedef struct transform {
    basis basis;
    fh_vec3 origin;
} transform;

typedef struct box {
    fh_vec3 lower, upper;
} box;

#define ZERO ((fh_vec3){0, 0, 0})
#define NO_TURN ((basis){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})
#define EMPTY_BOX ((box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline float least(float a, float b) { return a < b ? a : b; }
static inline float most(float a, float b) { return a > b ? a : b; }

static inline fh_vec3 vec(float x, float y, float z) { return (fh_vec3){x, y, z}; }
static inline fh_vec3 add(fh_vec3 a, fh_vec3 b) { return vec(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline fh_vec3 sub(fh_vec3 a, fh_vec3 b) { return vec(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline fh_vec3 scaled(fh_vec3 a, float by) { return vec(a.x * by, a.y * by, a.z * by); }
static inline fh_vec3 along(fh_vec3 from, fh_vec3 way, float by) { return add(from, scaled(way, by)); }
static inline fh_vec3 absolute(fh_vec3 a) { return vec(fabsf(a.x), fabsf(a.y), fabsf(a.z)); }
static inline float dot(fh_vec3 a, fh_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float length(fh_vec3 a) { return sqrtf(dot(a, a)); }
static inline bool same(fh_vec3 a, fh_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline bool is_zero(fh_vec3 a) { return same(a, ZERO); }
static inline float component(fh_vec3 a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }

/* False for NaN. */
static inline bool is_within(fh_vec3 a, float limit) {
    return fabsf(a.x) <= limit && fabsf(a.y) <= limit && fabsf(a.z) <= limit;
}

static inline fh_vec3 cross(fh_vec3 a, fh_vec3 b) {
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Zero stays zero. */
static inline fh_vec3 unit(fh_vec3 a) {
    float size = length(a);
    return size > 0 ? vec(a.x / size, a.y / size, a.z / size) : ZERO;
}

/* Without its part along a normal of length 1. */
static inline fh_vec3 slide(fh_vec3 a, fh_vec3 normal) { return along(a, normal, -dot(a, normal)); }

static inline fh_pos to_pos(fh_vec3 a) { return (fh_pos){a.x, a.y, a.z}; }
static inline fh_vec3 to_vec(fh_pos a) { return vec((float)a.x, (float)a.y, (float)a.z); }
static inline fh_pos shifted(fh_pos a, fh_vec3 by) { return (fh_pos){a.x + by.x, a.y + by.y, a.z + by.z}; }
static inline fh_vec3 between(fh_pos a, fh_pos b) { return to_vec((fh_pos){b.x - a.x, b.y - a.y, b.z - a.z}); }

static inline fh_vec3 column(const basis *m, int axis) {
    return vec(component(m->rows[0], axis), component(m->rows[1], axis), component(m->rows[2], axis));
}

static inline basis from_columns(fh_vec3 x, fh_vec3 y, fh_vec3 z) {
    return (basis){{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}};
}

static inline fh_vec3 turned(const basis *m, fh_vec3 a) {
    return vec(dot(m->rows[0], a), dot(m->rows[1], a), dot(m->rows[2], a));
}

static inline bool same_basis(const basis *a, const basis *b) {
    return same(a->rows[0], b->rows[0]) && same(a->rows[1], b->rows[1]) && same(a->rows[2], b->rows[2]);
}

static inline bool same_transform(const transform *a, const transform *b) {
    return same(a->origin, b->origin) && same_basis(&a->basis, &b->basis);
}

static inline box box_about(fh_vec3 center, fh_vec3 half) { return (box){sub(center, half), add(center, half)}; }
static inline fh_vec3 box_center(const box *a) { return scaled(add(a->lower, a->upper), 0.5F); }
static inline fh_vec3 box_half(const box *a) { return scaled(sub(a->upper, a->lower), 0.5F); }

static inline box box_grown(box a, float by) {
    return (box){sub(a.lower, vec(by, by, by)), add(a.upper, vec(by, by, by))};
}

static inline box box_union(box a, box b) {
    return (box){{least(a.lower.x, b.lower.x), least(a.lower.y, b.lower.y), least(a.lower.z, b.lower.z)},
                 {most(a.upper.x, b.upper.x), most(a.upper.y, b.upper.y), most(a.upper.z, b.upper.z)}};
}

static inline bool is_below(fh_vec3 a, fh_vec3 b) { return a.x <= b.x && a.y <= b.y && a.z <= b.z; }
static inline bool boxes_meet(const box *a, const box *b) {
    return is_below(a->lower, b->upper) && is_below(b->lower, a->upper);
}
static inline bool box_holds(const box *outer, const box *inner) {
    return is_below(outer->lower, inner->lower) && is_below(inner->upper, outer->upper);
}

transform compose(const transform *outer, const transform *inner);
box box_transformed(const box *a, const transform *by);
basis basis_of(fh_quat rotation);
/* Splits a basis into a stretch, whose lower triangle is zeros, and the rotation that follows it.
 * False if it is flat or not finite. */
bool split_basis(const basis *whole, fh_quat *rotation, basis *stretch);

#endif
