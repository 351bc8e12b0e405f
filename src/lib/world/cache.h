/* What a capsule's last moves found around it. It saves time, and never changes a result. Zeroed, it is empty. */
#ifndef FOOTHOLD_WORLD_CACHE_H
#define FOOTHOLD_WORLD_CACHE_H

#include "core/memory.h"
#include "world/collider.h"

#define MAX_LISTED_COLLIDERS 6U

/* Every window of triangles reaches this share of the radius further than it has to. So it holds each triangle that
 * the kernel finds within reach, though the kernel's distances are rounded. */
#define WINDOW_SPARE_PER_RADIUS 0.01F

/* The triangles of the static colliders in a box round a capsule, which reaches ahead of it for some ticks. */
typedef struct neighbourhood {
    uint64_t revision; /* Of the static tree. */
    fh_pos origin;     /* Of the box and of the list's planes. */
    fh_vec3 lower, upper;
    float lead;    /* How far ahead the next box will reach, in radii. */
    uint32_t uses; /* Of this box. */
    uint32_t wait; /* Gathers until the next is made. */
    bool listed;   /* If not, there is too much in the box, or something that cannot be listed. */
    uint32_t collider_count;
    uint32_t colliders[MAX_LISTED_COLLIDERS]; /* In order of key. */
    uint32_t shares[MAX_LISTED_COLLIDERS];    /* A bit for each of its triangles. */
    uint32_t all;                             /* The same for all the triangles. */
    uint32_t last_collider, last_leaf; /* That a gather read, for prefetching. The collider is an index plus one. */
    triangle_list list;
} neighbourhood;

typedef struct capsule_cache {
    aabb_cache still, kinematic;
    neighbourhood near;
} capsule_cache;

/* ---- neighbourhood.c ---- */

/* Lists the triangles round a region that the neighbourhood does not cover, unless that has lately not paid. Returns
 * whether it did. It uses the worker's batch. */
bool fh_neighbourhood_renew(const fh_world *world, neighbourhood *near, const frame *f, const world_region *r,
                            const capsule_probe *probe, triangle_batch *batch);

/* Whether the neighbourhood now lists all the static triangles in a region. */
static inline bool neighbourhood_cover(const fh_world *world, neighbourhood *near, const frame *f,
                                       const world_region *r, const capsule_probe *probe, triangle_batch *batch) {
    fh_vec3 center = vec_add(pos_between(near->origin, f->origin), r->center);
    fh_vec3 outside = vec_add(vec_max(vec_sub(near->lower, center), vec_sub(center, near->upper)), r->half);
    if (vec_largest(outside) + r->margin <= 0 && near->revision == space_of(world)->static_tree.revision) {
        near->uses++;
        return near->listed;
    }
    return fh_neighbourhood_renew(world, near, f, r, probe, batch);
}

/* A bit for each listed triangle that may be within `reach` of the probe. */
static inline uint32_t neighbourhood_cull(const fh_world *world, const neighbourhood *near, const frame *f,
                                          const capsule_probe *probe, float reach) {
    fh_vec3 half_axis = vec_up(probe->axis / 2);
    fh_vec3 center = vec_add(pos_between(near->origin, f->origin), out_of_frame(f, vec_add(probe->base, half_axis)));
    list_probe moved = {center, out_of_frame(f, half_axis), probe->radius + reach + probe->tolerance};
    return near->all ? near->all & space_of(world)->kernel->cull_list(&near->list, &moved) : 0;
}

/* Null if the collider is not listed. */
static inline const uint32_t *neighbourhood_share(const neighbourhood *near, uint32_t collider) {
    for (uint32_t i = 0; i < near->collider_count; i++) {
        if (near->colliders[i] == collider) {
            return &near->shares[i];
        }
    }
    return NULL;
}

/* ---- nearby.c ---- */

/* Lists, in order of key, the enabled colliders whose boxes overlap `box` and that a capsule meets by its layers. */
uint32_t fh_colliders_near(const fh_world *world, uint32_t capsule, capsule_cache *cache, const bounds *box,
                           uint32_t *indices);
/* Whether any kinematic collider's box overlaps `box`. `spare` must have room for every collider. */
bool fh_any_kinematic_near(const fh_world *world, uint32_t capsule, capsule_cache *cache, const bounds *box,
                           uint32_t *spare);

/* ---- capsules.c ---- */

/* Empties a capsule's cache, and has it do without a neighbourhood for so many gathers. Tests use this to check that no
 * result depends on a cache. */
void fh_capsule_drop_cache(fh_world *world, uint32_t index, uint32_t gathers);

/* Starts to load what every gather reads of a cache. */
static inline void prefetch_cache(const capsule_cache *cache) { prefetch(&cache->near, sizeof cache->near); }

/* Starts to load the leaf that the last gather read, which the next will likely read too. The mesh may be gone since.
 */
static inline void prefetch_last_leaf(const fh_world *world, const neighbourhood *near) {
    const shape_data *shape = near->last_collider ? collider_at(world, near->last_collider - 1)->shape : NULL;
    if (shape && near->last_leaf < shape->tree.leaf_count) {
        prefetch(&shape->tree.leaves[near->last_leaf], sizeof(bvh_leaf));
    }
}

#endif
