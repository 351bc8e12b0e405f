/* Questions about the world: casts, the ground probe, overlaps, and room to stand.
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
    FH_QUERY_HEIGHT_FIELDS = 8,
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
    uint16_t material;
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

/* ---- The ground probe ---- */

#define FH_MAX_PROBE_RAYS 5

typedef struct fh_box {
    fh_pos center;
    fh_quat rotation;
    fh_vec3 size; /* 1 1 1. Whole lengths. */
} fh_box;

/* Where the rays are. X and Z are half of the box's size along its own axes, times `spread`. */
typedef enum fh_probe_pattern {
    FH_PROBE_CENTER = 0,
    FH_PROBE_TWO_RAYS = 1,  /* (+X, 0) and (-X, 0). */
    FH_PROBE_FOUR_RAYS = 2, /* The centre, (0, -Z), (+X, +Z) and (-X, +Z). */
    FH_PROBE_FIVE_RAYS = 3  /* The centre, (+X, +0.95 Z), (-X, +0.95 Z), (+X, -0.95 Z) and (-X, -0.95 Z). */
} fh_probe_pattern;

/* Rays along a box's own -Y. Distances are from its bottom: positive below it, and negative above. */
typedef struct fh_probe {
    fh_box box;
    fh_probe_pattern pattern; /* FH_PROBE_FOUR_RAYS */
    float spread;             /* 0.75 */
    float min_distance;       /* -1 m. Each ray gives its highest hit from here... */
    float max_distance;       /* 0.1 m. ...to here, both included. */
    bool skip_back_faces;     /* true. As for a ray. */
} fh_probe;

typedef struct fh_probe_surface {
    fh_pos point;
    fh_vec3 normal;
    float distance;
} fh_probe_surface;

typedef struct fh_probe_result {
    fh_hit nearest;          /* The one with the least distance, which is the highest. */
    fh_probe_surface mean;   /* Of the hits. The normal is of length 1. */
    fh_probe_surface center; /* The centre ray's hit, or else the mean. */
    uint32_t hit_count;
    fh_hit hits[FH_MAX_PROBE_RAYS]; /* In the pattern's order, without the misses. Shares are of the window. */
} fh_probe_result;

FH_API fh_box fh_default_box(void);
FH_API fh_probe fh_default_probe(void);
/* FH_ERROR_NOT_FOUND if every ray misses. */
FH_API fh_result fh_world_probe_ground(const fh_world *world, const fh_probe *probe, const fh_filter *filter,
                                       fh_probe_result *result);

/* ---- Overlaps ---- */

/* A shape that was made as a hull or a box, placed as a collider would place it. */
typedef struct fh_hull {
    fh_shape_id shape;
    fh_pos position;
    fh_quat rotation;
    fh_vec3 scale; /* 1 1 1 */
} fh_hull;

/* Each move takes the body that you asked about clear of this one collider or mover. */
typedef struct fh_overlap {
    fh_collider_id collider; /* One of `collider` and `mover` is set, and the other is zeros. */
    fh_mover_id mover;
    uint32_t triangle; /* A mesh's deepest triangle, or the face of a solid that is turned most toward the way out. */
    fh_vec3 normal;    /* Of that triangle, on the side of the way out. */
    /* The shortest move: the minimum translation vector. Out of a mesh it clears all the triangles at once. A body
     * that overlaps very many of them, or a capsule among several edges, may get a longer one than it needs. */
    fh_vec3 translation;
    float depth;    /* Its length. */
    float way_up;   /* The shortest move along `up` alone. */
    float way_down; /* The same against `up`. Both are positive. */
} fh_overlap;

FH_API fh_hull fh_default_hull(void);
/* These give one overlap for each collider or mover, up to `capacity`, in the order that breaks ties. To touch, within
 * a millionth of the body's size, is not to overlap. `up` is the vertical for way_up; a capsule's is its own. */
FH_API fh_result fh_world_overlap_box(const fh_world *world, const fh_box *box, fh_vec3 up, const fh_filter *filter,
                                      fh_overlap *overlaps, uint32_t capacity, uint32_t *count);
FH_API fh_result fh_world_overlap_hull(const fh_world *world, const fh_hull *hull, fh_vec3 up, const fh_filter *filter,
                                       fh_overlap *overlaps, uint32_t capacity, uint32_t *count);
FH_API fh_result fh_world_overlap_capsule(const fh_world *world, const fh_capsule *capsule, const fh_filter *filter,
                                          fh_overlap *overlaps, uint32_t capacity, uint32_t *count);

/* ---- Room to stand ---- */

/* Whether the capsule overlaps nothing. */
FH_API fh_result fh_world_capsule_fits(const fh_world *world, const fh_capsule *capsule, const fh_filter *filter,
                                       bool *fits);
/* The nearest place for its feet at which it fits, or FH_ERROR_NOT_FOUND if there is none within `max_distance`.
 * The place may be in the air, or beyond a thin wall. The search is bounded, so in clutter it can miss a snug gap. */
FH_API fh_result fh_world_find_room(const fh_world *world, const fh_capsule *capsule, float max_distance,
                                    const fh_filter *filter, fh_pos *feet);
/* The same for a mover's capsule, as tall as it is now, with its feet at `position`. They mind only what would block
 * it, which a one-way surface does not. */
FH_API fh_result fh_mover_fits(const fh_world *world, fh_mover_id mover, fh_pos position, bool *fits);
FH_API fh_result fh_mover_find_room(const fh_world *world, fh_mover_id mover, fh_pos position, float max_distance,
                                    fh_pos *feet);

/* ---- Triangles ---- */

typedef struct fh_world_triangle {
    fh_collider_id collider;
    uint32_t triangle;
    uint16_t material;
    fh_vec3 normal; /* On its anticlockwise side. */
    fh_pos corners[3];
} fh_world_triangle;

/* It may read the world, but not change it. */
typedef void (*fh_world_triangle_fn)(const fh_world_triangle *triangle, void *context);

/* Gives each of the colliders' triangles that touches a box, and perhaps some near it, in no fixed order. */
FH_API fh_result fh_world_visit_triangles(const fh_world *world, fh_pos lower, fh_pos upper, const fh_filter *filter,
                                          fh_world_triangle_fn visit, void *context);

#ifdef __cplusplus
}
#endif

#endif
