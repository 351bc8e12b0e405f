/* What a capsule's last moves found around it. It saves time, and never changes a result. Zeroed, it is empty.
 * Each part lasts until something changes within its own box, whatever happens elsewhere. */
#ifndef FOOTHOLD_WORLD_CACHE_H
#define FOOTHOLD_WORLD_CACHE_H

#include "core/memory.h"
#include "world/collider.h"

#define MAX_LISTED_COLLIDERS 6U
/* A capsule's radius with its skin, and all that a search adds to that. */
#define REACH_PER_RADIUS 1.04F
#define FAR_FACES_KEPT 4U
#define MAX_WATCHED_COLLIDERS 4U

/* Every window of triangles reaches this share of the radius further than it has to. So it holds each triangle that
 * the kernel finds within reach, though the kernel's distances are rounded. */
#define WINDOW_SPARE_PER_RADIUS 0.01F

/* The places whose dot product with the normal is at least the offset. */
typedef struct half_space {
    fh_vec3 normal;
    float offset;
} half_space;

/* The listed triangle that a capsule stands on, in the coordinates of the list's planes. See patch.c. */
typedef struct face_patch {
    uint32_t collider; /* Its index plus one. Zero if there is no patch. */
    uint32_t triangle;
    half_space face, rims[3];
    float error;        /* m by which the kernel may misjudge the face's distance. FLT_MAX if the patch is of no use. */
    float normal_error; /* rad, the same for its normal. */
    float span;         /* The capsule's radius. */
    /* The triangles that are known to be behind a rim, and those that are known not to be. */
    listed_set dismissed, risen;
} face_patch;

/* The triangles in a box round a capsule, which reaches ahead of it for some ticks. They are those of the static
 * colliders, or else those of one kinematic collider, the anchor. Then all is in the anchor's axes and from its
 * position, so that it can move as it likes. */
typedef struct neighbourhood {
    uint64_t revision; /* Of the static tree. */
    uint64_t calm;     /* As in fh_find_calm. */
    fh_pos origin;     /* Of the box and of the list's planes. */
    fh_vec3 lower, upper;
    fh_collider_id anchor; /* Or zeros. With one, the box is in the coordinates of its shape. */
    fh_vec3 anchor_scale;
    float lead;    /* How far ahead the next box will reach, in radii. */
    uint32_t uses; /* Of this box. */
    uint32_t wait; /* Gathers until the next is made. */
    bool listed;   /* If not, there is too much in the box, or something that cannot be listed. */
    uint32_t collider_count;
    uint32_t colliders[MAX_LISTED_COLLIDERS]; /* In order of key. */
    listed_set shares[MAX_LISTED_COLLIDERS];  /* Each one's triangles. */
    listed_set all;
    uint32_t last_collider, last_leaf; /* That a gather read, for prefetching. The collider is an index plus one. */
    face_patch patch;
    triangle_list list;
} neighbourhood;

/* Tells whether any collider has changed in a box. */
typedef struct box_watch {
    uint64_t static_revision, kinematic_revision;
    uint32_t count; /* Of the kinematic colliders, which can move without a change to their tree. */
    uint32_t colliders[MAX_WATCHED_COLLIDERS], revisions[MAX_WATCHED_COLLIDERS];
    bounds box;
} box_watch;

/* A box that has no triangle of any static collider, as the air round a platform has none of the terrain under it. */
typedef struct clear_box {
    bool found;
    uint32_t wait;     /* Ticks until the next try. */
    uint64_t revision; /* Of the static tree. */
    bounds box;
} clear_box;

typedef struct capsule_cache {
    uint64_t calm; /* As in fh_find_calm, for the capsule's box in the query grid. */
    aabb_cache still, kinematic;
    box_watch rest;                     /* Over all that its last move looked at, if that move changed nothing. */
    uint32_t far_faces[FAR_FACES_KEPT]; /* For the hulls near it, by their indices: a face that it was outside of. */
    neighbourhood near;
    clear_box air;
} capsule_cache;

/* Whether the kinematic tree has nothing in a box. `calm` keeps the answer for that box: it is zero at first, then the
 * tree's revision plus one, or NOT_CALM for good once there is something. */
#define NOT_CALM UINT64_MAX
bool fh_find_calm(const fh_world *world, uint64_t *calm, const bounds *box);

static inline bool is_known_calm(const fh_world *world, uint64_t calm) {
    return calm == space_of(world)->kinematic_tree.revision + 1;
}

/* ---- neighbourhood.c ---- */

/* Lists the triangles round a region that the neighbourhood does not cover, unless that has lately not paid. Returns
 * whether it did. It uses the worker's batch. */
bool fh_neighbourhood_renew(const fh_world *world, neighbourhood *near, const frame *f, const world_region *r,
                            const capsule_probe *probe, triangle_batch *batch);

/* The same for the triangles of one kinematic collider. */
bool fh_neighbourhood_anchor(const fh_world *world, neighbourhood *near, uint32_t anchor, const frame *f,
                             const world_region *r, const capsule_probe *probe, triangle_batch *batch);
/* Whether no static collider has come into the box, or left it, since it was listed. */
bool fh_neighbourhood_lasts(const fh_world *world, neighbourhood *near);

bool fh_neighbourhood_find_calm(const fh_world *world, neighbourhood *near);

static inline bool neighbourhood_lasts(const fh_world *world, neighbourhood *near) {
    return near->revision == space_of(world)->static_tree.revision || fh_neighbourhood_lasts(world, near);
}

/* Whether no kinematic collider is anywhere in the box of a neighbourhood that has no anchor. */
static inline bool neighbourhood_is_calm(const fh_world *world, neighbourhood *near) {
    return is_known_calm(world, near->calm) || (near->calm != NOT_CALM && fh_neighbourhood_find_calm(world, near));
}

/* Whether the neighbourhood now lists all the static triangles in a region. */
static inline bool neighbourhood_cover(const fh_world *world, neighbourhood *near, const frame *f,
                                       const world_region *r, const capsule_probe *probe, triangle_batch *batch) {
    fh_vec3 center = vec_add(pos_between(near->origin, f->origin), r->center);
    fh_vec3 outside = vec_add(vec_max(vec_sub(near->lower, center), vec_sub(center, near->upper)), r->half);
    if (vec_largest(outside) + r->margin <= 0 && !near->anchor.generation && neighbourhood_lasts(world, near)) {
        near->uses++;
        return near->listed;
    }
    return fh_neighbourhood_renew(world, near, f, r, probe, batch);
}

/* The same for an anchor's triangles. `window` is the anchor's for the region. */
static inline bool neighbourhood_cover_anchor(const fh_world *world, neighbourhood *near, const frame *f,
                                              const world_region *r, const mesh_window *window,
                                              const capsule_probe *probe, triangle_batch *batch) {
    fh_collider_id id = collider_id_at(world, window->source);
    fh_vec3 outside = vec_max(vec_sub(near->lower, window->outer_lower), vec_sub(window->outer_upper, near->upper));
    if (vec_largest(outside) <= 0 && near->anchor.index == id.index && near->anchor.generation == id.generation &&
        vec_equal(near->anchor_scale, collider_at(world, id.index)->settings.scale)) {
        near->uses++;
        return near->listed;
    }
    return fh_neighbourhood_anchor(world, near, id.index, f, r, probe, batch);
}

/* The listed triangles that may be within `reach` of the probe. */
static inline listed_set neighbourhood_cull(const fh_world *world, const neighbourhood *near, const frame *f,
                                            const capsule_probe *probe, float reach) {
    fh_vec3 half_axis = vec_up(probe->axis / 2);
    list_probe moved = {out_of_frame(f, vec_add(probe->base, half_axis)), out_of_frame(f, half_axis),
                        probe->radius + reach + probe->tolerance};
    if (near->anchor.generation) {
        const collider_data *anchor = collider_at(world, near->anchor.index);
        fh_pos arm = pos_offset(pos_sub(f->origin, anchor->now.position), moved.center);
        moved.center = pos_between(near->origin, rotation_undo(&anchor->rotation, arm));
        moved.half_axis = vec_of(rotation_undo(&anchor->rotation, pos_of(moved.half_axis)));
    } else {
        moved.center = vec_add(pos_between(near->origin, f->origin), moved.center);
    }
    return near->all ? near->all & space_of(world)->kernel->cull_list(&near->list, &moved) : 0;
}

/* Null if the collider is not listed. */
static inline const listed_set *neighbourhood_share(const neighbourhood *near, uint32_t collider) {
    for (uint32_t i = 0; i < near->collider_count; i++) {
        if (near->colliders[i] == collider) {
            return &near->shares[i];
        }
    }
    return NULL;
}

/* ---- patch.c ---- */

/* Makes the patch of a triangle that the probe stands on. */
void fh_patch_begin(const fh_world *world, neighbourhood *near, uint32_t collider, uint32_t triangle,
                    const list_probe *probe);
/* Whether each of these listed triangles is behind one of the patch's rims, or within `slack` of that. */
bool fh_patch_dismiss(const fh_world *world, neighbourhood *near, listed_set others, float slack);

/* ---- nearby.c ---- */

/* How much further a cache of colliders reaches than it has to, so that it lasts for many steps. */
#define SPARE_PER_RADIUS 3.0F

/* True only if no kinematic collider but this one has a box that overlaps `box`. */
static inline bool is_only_kinematic_in(const fh_world *world, uint32_t capsule, capsule_cache *cache,
                                        const bounds *box, uint32_t collider) {
    aabb_cache *known = &cache->kinematic;
    aabb_cache_cover(&space_of(world)->kinematic_tree, box, capsule_at(world, capsule)->radius * SPARE_PER_RADIUS,
                     known);
    bool is_only = known->count <= AABB_CACHE_SIZE;
    for (uint32_t i = 0; is_only && i < known->count; i++) {
        is_only = known->items[i] == collider || !bounds_overlap(&collider_at(world, known->items[i])->box, box);
    }
    return is_only;
}

/* Lists, in order of key, the enabled colliders whose boxes overlap `box` and that a capsule meets by its layers. */
uint32_t fh_colliders_near(const fh_world *world, uint32_t capsule, capsule_cache *cache, const bounds *box,
                           uint32_t *indices);
/* The same for the kinematic colliders alone. */
uint32_t fh_kinematics_near(const fh_world *world, uint32_t capsule, capsule_cache *cache, const bounds *box,
                            uint32_t *indices);
/* Whether any kinematic collider's box overlaps `box`. With `moved`, only those that moved in this tick count. */
bool fh_any_kinematic_near(const fh_world *world, uint32_t capsule, capsule_cache *cache, const bounds *box,
                           bool moved);
/* False only if no solid collider's box overlaps `box`, which must lie within the capsule where it is shown. */
bool fh_any_solid_near(const fh_world *world, uint32_t capsule, const bounds *box);
bool fh_capsule_find_calm(const fh_world *world, uint32_t capsule);

/* Whether it is sure that no kinematic collider is within reach of a capsule where it is shown. */
static inline bool capsule_is_calm(const fh_world *world, uint32_t capsule) {
    uint64_t calm = space_of(world)->caches[capsule].calm;
    return !space_of(world)->shown[capsule].unchecked &&
           (is_known_calm(world, calm) || (calm != NOT_CALM && fh_capsule_find_calm(world, capsule)));
}

/* False if the box has too many kinematic colliders, or one that is moving. */
bool fh_watch_begin(const fh_world *world, box_watch *watch, const bounds *box);

static inline bool watch_holds(const fh_world *world, box_watch *watch) {
    bool holds = aabb_tree_is_same_within(&space_of(world)->static_tree, &watch->static_revision, &watch->box) &&
                 aabb_tree_is_same_within(&space_of(world)->kinematic_tree, &watch->kinematic_revision, &watch->box);
    for (uint32_t i = 0; holds && i < watch->count; i++) {
        holds = collider_at(world, watch->colliders[i])->revision == watch->revisions[i];
    }
    return holds;
}

/* ---- clearing.c ---- */

/* Whether none of a collider's triangles is within `margin` of a box. It uses the worker's batch. */
bool fh_collider_is_clear_of(const fh_world *world, const collider_data *collider, const bounds *box, float margin,
                             triangle_batch *batch);
/* Looks for a clearing round a box, unless that has lately failed. Returns whether it found one. */
bool fh_clearing_renew(const fh_world *world, clear_box *air, const bounds *box, float radius, triangle_batch *batch);

static inline bool clearing_covers(const fh_world *world, clear_box *air, const bounds *box) {
    return air->found && bounds_contain(&air->box, box) &&
           aabb_tree_is_same_within(&space_of(world)->static_tree, &air->revision, &air->box);
}

/* ---- capsules.c ---- */

/* Empties a capsule's cache, and has it do without a neighbourhood for so many gathers. Tests use this to check that no
 * result depends on a cache. */
void fh_capsule_drop_cache(fh_world *world, uint32_t index, uint32_t gathers);

/* Starts to load what every step reads of a cache, but for the rows of its list. */
static inline void prefetch_cache(const capsule_cache *cache) {
    prefetch(&cache->near, offsetof(neighbourhood, list.rows));
}

/* Once that has come: the rows that are in use, and the leaf that the last gather read, which the next will likely read
 * too. The mesh may be gone since. */
static inline void prefetch_triangles(const fh_world *world, const neighbourhood *near) {
    prefetch(near->list.rows, (near->list.count + BVH_WIDTH - 1) / BVH_WIDTH * sizeof(list_row));
    const shape_data *shape = near->last_collider ? collider_at(world, near->last_collider - 1)->shape : NULL;
    if (shape && near->last_leaf < shape->tree.leaf_count) {
        prefetch(&shape->tree.leaves[near->last_leaf], sizeof(bvh_leaf));
    }
}

#endif
