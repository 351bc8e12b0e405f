/* Questions about the world: casts, the ground probe, overlaps and debug geometry.
 *
 * Queries see colliders as of this tick, and movers where they are now. They change nothing and allocate nothing, so
 * any number of threads may ask at once between steps. A null filter means the default one.
 * Ties go to colliders before movers, then to the lower key, then to the lower triangle. */
#ifndef FOOTHOLD_QUERY_H
#define FOOTHOLD_QUERY_H

#include "foothold/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Filters ---- */

/* Bits of fh_filter.kinds. A shape's bit is 1 << its fh_shape_kind. */
typedef enum fh_query_kind {
    FH_QUERY_MESHES = 1,
    FH_QUERY_HULLS = 2,
    FH_QUERY_BOXES = 4,
    FH_QUERY_COLLIDERS = 0xFFFF, /* Of every kind of shape, but no triggers. */
    FH_QUERY_MOVERS = 0x10000,   /* Characters and puppets too. */
    FH_QUERY_TRIGGERS = 0x20000  /* Of any shape. */
} fh_query_kind;

/* Returns whether the query should see a collider or a mover; the other id is zeros. It may be asked more than once,
 * in any order, and about things that are near but not hit. It may read the world, but not change it. */
typedef bool (*fh_filter_fn)(fh_collider_id collider, fh_mover_id mover, void *context);

typedef struct fh_filter {
    uint32_t mask;             /* FH_ALL_LAYERS. Sees what has one of these layers. */
    uint32_t kinds;            /* FH_QUERY_COLLIDERS | FH_QUERY_MOVERS */
    fh_mover_id ignored_mover; /* Zeros. Usually the one that asks. */
    fh_filter_fn accept;       /* Null. Asked about what passes the rest. */
    void *context;
} fh_filter;

FH_API fh_filter fh_default_filter(void);

/* ---- Casts ---- */

/* A ray does not hit a solid or a mover that it starts inside. */
typedef struct fh_ray {
    fh_pos origin;
    fh_vec3 path;         /* From its start to its end. Each part is within FH_MAX_EXTENT of zero. */
    bool skip_back_faces; /* false. If set, a mesh's triangle is hit only from the side where it is anticlockwise. */
} fh_ray;

typedef struct fh_sphere {
    fh_pos center;
    float radius;
} fh_sphere;

/* Given as a mover's is. */
typedef struct fh_capsule {
    fh_pos feet;  /* The tip that `up` points away from. */
    fh_vec3 up;   /* 0 1 0 */
    float radius; /* 0.3 */
    float height; /* 1.8. The whole capsule: at least twice the radius. */
} fh_capsule;

typedef struct fh_hit {
    fh_collider_id collider; /* One of `collider` and `mover` is set, and the other is zeros. */
    fh_mover_id mover;
    uint32_t triangle;
    fh_pos point;        /* On what was hit. */
    fh_vec3 normal;      /* Of the contact, toward what was cast. */
    float distance;      /* m along the path. */
    float share;         /* The same as a share of the path, from 0 to 1. */
    bool started_inside; /* The sphere or capsule overlapped it from the start, so the distance is 0. */
} fh_hit;

FH_API fh_ray fh_default_ray(void);
FH_API fh_capsule fh_default_capsule(void);
/* The casts that give one hit give the nearest, or FH_ERROR_NOT_FOUND if the way is clear. */
FH_API fh_result fh_world_cast_ray(const fh_world *world, const fh_ray *ray, const fh_filter *filter, fh_hit *hit);
/* Gives the nearest `capacity` hits in order: each place where the ray crosses a mesh or enters a solid or a mover. */
FH_API fh_result fh_world_cast_ray_all(const fh_world *world, const fh_ray *ray, const fh_filter *filter, fh_hit *hits,
                                       uint32_t capacity, uint32_t *count);
FH_API fh_result fh_world_cast_sphere(const fh_world *world, const fh_sphere *sphere, fh_vec3 path,
                                      const fh_filter *filter, fh_hit *hit);
FH_API fh_result fh_world_cast_capsule(const fh_world *world, const fh_capsule *capsule, fh_vec3 path,
                                       const fh_filter *filter, fh_hit *hit);

#ifdef __cplusplus
}
#endif

#endif
