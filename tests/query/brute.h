/* Geometry the slow and plain way, sharing no code with the library: every triangle, every axis. */
#ifndef FOOTHOLD_TESTS_BRUTE_H
#define FOOTHOLD_TESTS_BRUTE_H

#include "testing.h"

#define MAX_FACES 128

typedef struct face {
    fh_pos corners[3];
} face;

/* A capsule is one face with no area, and a radius. */
typedef struct figure {
    bool convex, solid;
    double radius;
    uint32_t face_count;
    face faces[MAX_FACES];
} figure;

static inline fh_pos widen(fh_vec3 a) { return (fh_pos){a.x, a.y, a.z}; }
static inline fh_vec3 narrow(fh_pos a) { return (fh_vec3){(float)a.x, (float)a.y, (float)a.z}; }
static inline fh_pos plus(fh_pos a, fh_pos b) { return (fh_pos){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline fh_pos minus(fh_pos a, fh_pos b) { return (fh_pos){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline fh_pos times(fh_pos a, double s) { return (fh_pos){a.x * s, a.y * s, a.z * s}; }
static inline double dot(fh_pos a, fh_pos b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double length_of(fh_pos a) { return sqrt(dot(a, a)); }
static inline double distance_of(fh_pos a, fh_pos b) { return length_of(minus(a, b)); }
static inline fh_pos unit_of(fh_pos a) { return times(a, 1 / length_of(a)); }

static inline fh_pos cross(fh_pos a, fh_pos b) {
    return (fh_pos){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Anticlockwise, and as long as twice the area. */
static inline fh_pos normal_of(const face *f) {
    return cross(minus(f->corners[1], f->corners[0]), minus(f->corners[2], f->corners[0]));
}

fh_pos turned(fh_quat rotation, fh_pos a);
void capsule_figure(const fh_capsule *capsule, figure *made);

/* In units of `path`, on either side of the origin. NaN for a miss. */
double line_crossing(fh_pos origin, fh_pos path, const face *f);
double point_to_face(fh_pos point, const face *f);
/* From the surface of a capsule, anywhere along a path, to one face or to a whole figure. Negative in an overlap. */
double swept_gap_to_face(const figure *capsule, fh_pos from, fh_pos to, const face *f);
double swept_gap(const figure *capsule, fh_pos from, fh_pos to, const figure *other);
/* Positive if a moved convex body overlaps. With no radius it is the exact depth, in a mesh of the deepest face. */
double overlap_depth(const figure *body, fh_pos move, const figure *other);

#endif
