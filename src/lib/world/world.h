/* What a world holds. */
#ifndef FOOTHOLD_WORLD_WORLD_H
#define FOOTHOLD_WORLD_WORLD_H

#include "geometry/box_tree.h"
#include "geometry/height_field.h"
#include "geometry/hull.h"
#include "geometry/kernel.h"
#include "world/capsule.h"
#include "world/slots.h"

#define ERROR_TEXT_SIZE 256

/* Lives on its own, so that colliders can keep it after its id has ended. */
typedef struct shape_data {
    mesh_tree tree; /* A height field has only its bounds and its triangle count here. */
    height_field field;
    uint16_t *materials; /* For each triangle, or each cell of a height field. Or null. */
    float winding;       /* 1 if it is closed and anticlockwise from outside, -1 if clockwise, and 0 if it is open. */
    convex_hull hull;    /* No faces for a mesh. */
    fh_shape_kind kind;
    fh_shape_id id;
    uint32_t users; /* The id and the colliders. */
} shape_data;

typedef struct pose {
    fh_pos position;
    fh_quat rotation;
} pose;

typedef struct collider_data {
    shape_data *shape;
    fh_collider_settings settings;
    bool moved; /* In this tick, from `before`. */
    bool has_target;
    bool restless; /* It has moved or been teleported, at any time. This only chooses its tree. */
    bool listed;   /* It is among the world's moving_colliders. */
    uint32_t leaf;
    bounds box; /* Around the shape, and around where it was before it moved. */
    pose now;
    exact_rotation rotation;
    fh_pos inverse_scale;
    matrix to_world; /* Scale, then rotation. */
    pose before, target;
    exact_rotation rotation_before;
} collider_data;

/* One worker's scratch memory. Each list has room for every collider. */
typedef struct scratch {
    triangle_batch *batch;
    uint32_t *nearby, *pushers;
    uint32_t nearby_capacity, pusher_capacity;
} scratch;

struct fh_world {
    fh_allocator allocator;
    const kernel *kernel;
    fh_parallel_for_fn parallel_for;
    void *parallel_context;
    scratch *workers;
    uint32_t worker_count;

    slot_table shape_slots;
    shape_data **shapes;
    uint32_t shape_capacity;

    slot_table collider_slots;
    collider_data *colliders;
    uint32_t collider_capacity;
    /* The broad phase. Colliders that have ever moved are kept apart, so that memos of the still ones last. */
    box_tree still_tree, restless_tree;
    box_tree trigger_tree;      /* Triggers are kept apart, so that a move never looks at them. */
    uint32_t *moving_colliders; /* Those that moved in this tick or have a target for the next. */
    uint32_t moving_count, moving_capacity;
    bool anything_moved;
    bool has_had_solids; /* Until then no mover looks for one around it. */
    /* Rises with each change to a collider. It only decides whether work can be skipped, never a result. */
    uint64_t revision;
    float dt; /* Of this tick. */

    /* A capsule, its mover and its character have the same index. The layers above own the last two arrays. */
    slot_table capsule_slots;
    capsule_data *capsules;
    uint32_t capsule_capacity;
    struct capsule_memo *memos;
    uint32_t memo_capacity;
    capsule_grid grid;
    /* How a capsule stands now, for queries. The mover layer sets it, so that a step has nothing to copy. */
    capsule_data (*capsule_now)(const fh_world *world, uint32_t index);
    struct mover_data *movers;
    uint32_t mover_capacity;
    uint32_t *mover_queue; /* Room for every mover. */
    uint32_t mover_queue_capacity;
    bool has_unplaced_movers;
    struct character_data *characters;
    uint32_t character_capacity;

    char error[ERROR_TEXT_SIZE];
};

/* Runs a task over `count` items, on the caller's job system if there is one. */
void fh_world_run(const fh_world *world, fh_task_fn run, void *task, uint32_t count);

/* Until then no mover keeps track of them. */
static inline bool has_had_triggers(const fh_world *world) { return world->trigger_tree.used > 0; }

/* Takes over all that `data` holds, also when it fails. `complete` is whether all of that could be allocated. */
fh_result fh_shape_add(fh_world *world, shape_data *data, bool complete, fh_shape_id *shape);
/* Null if `materials` is. */
uint16_t *fh_copy_materials(const fh_world *world, const uint16_t *materials, uint32_t count);
void fh_shape_drop_user(fh_world *world, shape_data *shape);

static inline bool layers_meet(uint32_t layers, uint32_t mask, uint32_t other_layers, uint32_t other_mask) {
    return (layers & other_mask) && (other_layers & mask);
}

#endif
