/* The world layer's data: shapes, colliders, the broad phase, and capsules as obstacles. */
#ifndef FOOTHOLD_WORLD_WORLD_H
#define FOOTHOLD_WORLD_WORLD_H

#include "core/check.h"
#include "core/slots.h"
#include "geometry/aabb_tree.h"
#include "geometry/height_field.h"
#include "geometry/hull.h"
#include "geometry/kernel.h"
#include "world/capsule.h"

/* Lives on its own, so that colliders can keep it after its id has ended. */
typedef struct shape_data {
    mesh_bvh tree; /* A height field has only its bounds and its triangle count here. */
    height_field field;
    uint16_t *materials; /* For each triangle, or each cell of a height field. Or null. */
    float winding;       /* 1 if it is closed and anticlockwise from outside, -1 if clockwise, and 0 if it is open. */
    convex_hull hull;    /* No faces for a mesh. */
    fh_shape_kind kind;
    uint64_t digest; /* Of what it was made from. */
    fh_shape_id id;
    uint32_t users; /* The id and the colliders. */
} shape_data;

typedef struct pose {
    fh_pos position;
    fh_quat rotation;
} pose;

/* The box of a turned shape, from its collider's position. */
typedef struct turned_box {
    fh_pos center;
    fh_vec3 half;
} turned_box;

typedef struct collider_data {
    shape_data *shape;
    fh_collider_settings settings;
    bool moved; /* In this tick, from `before`. */
    bool has_target;
    bool kinematic; /* It has moved or been teleported, at any time. This only chooses its tree. */
    bool listed;    /* It is among the world's moving_colliders. */
    bool aligned;   /* It is neither rotated nor scaled. */
    uint32_t leaf;
    uint32_t revision; /* Rises with each change to it. It only tells caches that they are out of date. */
    bounds box;        /* Around the shape, and around where it was before it moved. */
    pose now;
    exact_rotation rotation;
    fh_pos inverse_scale;
    matrix to_world; /* Scale, then rotation. */
    turned_box turned;
    pose before, target;
    exact_rotation rotation_before;
} collider_data;

/* One worker's scratch memory. Each list has room for every collider. */
typedef struct scratch {
    triangle_batch *batch;
    struct capsule_cache *cache; /* For moves that are only tried, and so may not write to a capsule's own. */
    uint32_t *nearby, *pushers;
    uint32_t nearby_capacity, pusher_capacity;
} scratch;

typedef struct world_layer {
    core_layer core;
    const kernel *kernel;
    scratch *workers;
    uint32_t worker_count;

    slot_table shape_slots;
    shape_data **shapes;
    uint32_t shape_capacity;

    slot_table collider_slots; /* The fixed colliders are pinned. */
    uint64_t fixed_digest;     /* The sum of their digests. */
    collider_data *colliders;
    uint32_t collider_capacity;
    /* The broad phase. Colliders that have ever moved are kinematic, so that the static tree's caches last. */
    aabb_tree static_tree, kinematic_tree;
    aabb_tree trigger_tree;     /* Triggers are kept apart, so that a move never looks at them. */
    uint32_t *moving_colliders; /* Those that moved in this tick or have a target for the next. */
    uint32_t moving_count, moving_capacity;
    bool expects_triggers; /* A restored mover is in one, which this world may never have had. */
    bool has_had_solids;   /* While false, no mover needs to test whether it is inside one. */
    float dt;              /* Of this tick. */

    /* A capsule, its mover and its character have the same index. */
    slot_table capsule_slots;
    capsule_data *capsules;
    uint32_t capsule_capacity;
    struct capsule_cache *caches;
    uint32_t cache_capacity;
    shown_capsule *shown;
    uint32_t shown_capacity;
    bool stepping;  /* Poses are changing on other threads, so queries see the capsules as the tick began. */
    hash_grid grid; /* The blocking capsules, where they were published. */
    /* Every capsule, in a fat box that holds it both where it was published and where it is shown. */
    hash_grid query_grid;
} world_layer;

#define space_of(world) LAYER_OF(world_layer, world)

/* The first check of a call that takes a const world and an id. `others` is whether its other pointers are set. */
#define FIND_SLOT(world, table, id, others)                                                                            \
    (!(world) || !(others)                                                ? FH_ERROR_NULL                              \
     : slot_matches(&space_of(world)->table, (id).index, (id).generation) ? FH_OK                                      \
                                                                          : FH_ERROR_STALE_ID)

/* The same for a call that may change the world, and so can leave a message. */
#define CHECK_SLOT(world, table, id, others) explain_slot(world, FIND_SLOT(world, table, id, others), #id, #others)

static inline const collider_data *collider_at(const fh_world *world, uint32_t index) {
    return &space_of(world)->colliders[index];
}
static inline const capsule_data *capsule_at(const fh_world *world, uint32_t index) {
    return &space_of(world)->capsules[index];
}
static inline uint64_t collider_key(const fh_world *world, uint32_t index) {
    return space_of(world)->collider_slots.slots[index].key;
}
static inline bool is_fixed(const fh_world *world, uint32_t index) {
    return slot_is_pinned(&space_of(world)->collider_slots, index);
}
static inline uint64_t capsule_key(const fh_world *world, uint32_t index) {
    return space_of(world)->capsule_slots.slots[index].key;
}

static inline uint32_t capsule_count(const fh_world *world) { return space_of(world)->capsule_slots.live; }
/* The index of each capsule in turn, for `rank` from zero up to their count. */
static inline uint32_t live_capsule(const fh_world *world, uint32_t rank) {
    return space_of(world)->capsule_slots.live_indices[rank];
}

static inline capsule_data capsule_posed(const capsule_data *capsule, const capsule_pose *now) {
    capsule_data posed = *capsule;
    posed.feet = now->feet;
    posed.up = now->up;
    posed.height = now->height;
    return posed;
}

/* A capsule as queries see it. */
static inline capsule_data capsule_now(const fh_world *world, uint32_t index) {
    const world_layer *space = space_of(world);
    return space->stepping ? space->capsules[index] : capsule_posed(&space->capsules[index], &space->shown[index].pose);
}

/* Tells queries where a capsule is. Within run_tasks it writes only that capsule's pose, so it may run for many at
 * once, and the caller must then publish the capsule or end the steps. */
static inline void show_capsule(fh_world *world, uint32_t index, capsule_pose now) {
    shown_capsule *shown = &space_of(world)->shown[index];
    if (now.height != shown->pose.height || !vec_equal(now.up, shown->pose.up)) {
        shown->slack = -1;
    }
    shown->pose = now;
    shown->unchecked = pos_largest(pos_sub(now.feet, shown->home)) > (double)shown->slack;
    if (shown->unchecked && !core_of(world)->in_tasks) {
        fh_capsule_track(world, index);
    }
}

/* The layer is zeroed, but for its core. After a failure it must still be released. */
bool fh_space_begin(fh_world *world, const kernel *functions, uint32_t worker_count);
void fh_space_release(fh_world *world);

/* While false, movers skip all work on triggers. */
static inline bool has_had_triggers(const fh_world *world) {
    return space_of(world)->trigger_tree.used > 0 || space_of(world)->expects_triggers;
}
static inline void expect_triggers(fh_world *world) { space_of(world)->expects_triggers = true; }

/* Takes over all that `data` holds, also when it fails. `complete` is whether all of that could be allocated. */
fh_result fh_shape_add(fh_world *world, shape_data *data, bool complete, fh_shape_id *shape);
/* Null if `materials` is. */
uint16_t *fh_copy_materials(const fh_world *world, const uint16_t *materials, uint32_t count);
void fh_shape_release_contents(const fh_world *world, shape_data *shape);
void fh_shape_drop_user(fh_world *world, shape_data *shape);
/* As fh_shape_get_triangles, for a shape whose id may have ended. */
void fh_shape_copy_triangles(const shape_data *shape, fh_triangle *triangles);
/* The index of every collider, in order of key. Null if memory runs out. Release it with fh_release. */
uint32_t *fh_colliders_by_key(const fh_world *world);

static inline bool layers_meet(uint32_t layers, uint32_t mask, uint32_t other_layers, uint32_t other_mask) {
    return (layers & other_mask) && (other_layers & mask);
}

#endif
