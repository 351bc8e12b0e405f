/* The beginning and the end of the world layer's data. */
#include "world/world.h"

#include "world/cache.h"

bool fh_space_begin(fh_world *world, const kernel *functions, uint32_t worker_count) {
    world_layer *space = space_of(world);
    space->kernel = functions;
    space->dt = FH_MAX_TIME_STEP;
    space->workers = fh_allocate_zeroed(allocator_of(world), worker_count, sizeof(scratch));
    while (space->workers && space->worker_count < worker_count) {
        scratch *worker = &space->workers[space->worker_count++];
        worker->batch = fh_allocate_zeroed(allocator_of(world), 1, sizeof(triangle_batch));
        worker->cache = fh_allocate_zeroed(allocator_of(world), 1, sizeof(capsule_cache));
        if (!worker->batch || !worker->cache) {
            return false;
        }
    }
    return space->workers != NULL;
}

static void release_shapes(fh_world *world) {
    for (uint32_t i = 0; i < space_of(world)->collider_slots.used; i++) {
        if (slot_in_use(&space_of(world)->collider_slots, i)) {
            fh_shape_drop_user(world, space_of(world)->colliders[i].shape);
        }
    }
    for (uint32_t i = 0; i < space_of(world)->shape_slots.used; i++) {
        if (slot_in_use(&space_of(world)->shape_slots, i)) {
            fh_shape_drop_user(world, space_of(world)->shapes[i]);
        }
    }
}

void fh_space_release(fh_world *world) {
    world_layer *space = space_of(world);
    const fh_allocator *allocator = allocator_of(world);
    release_shapes(world);
    for (uint32_t i = 0; i < space->worker_count; i++) {
        fh_release(allocator, space->workers[i].batch);
        fh_release(allocator, space->workers[i].cache);
        fh_release(allocator, space->workers[i].nearby);
        fh_release(allocator, space->workers[i].pushers);
    }
    fh_slots_release(allocator, &space->shape_slots);
    fh_slots_release(allocator, &space->collider_slots);
    fh_slots_release(allocator, &space->capsule_slots);
    fh_hash_grid_release(allocator, &space->grid);
    fh_hash_grid_release(allocator, &space->query_grid);
    void *arrays[] = {space->workers,
                      space->shapes,
                      space->colliders,
                      space->static_tree.nodes,
                      space->kinematic_tree.nodes,
                      space->trigger_tree.nodes,
                      space->caches,
                      space->moving_colliders,
                      space->capsules,
                      space->shown};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++) {
        fh_release(allocator, arrays[i]);
    }
}

fh_simd fh_world_simd(const fh_world *world) { return world ? space_of(world)->kernel->simd : FH_SIMD_NONE; }

uint32_t *fh_colliders_by_key(const fh_world *world) {
    const slot_table *slots = &space_of(world)->collider_slots;
    uint32_t *order = fh_allocate(allocator_of(world), slots->live, sizeof *order);
    if (order && slots->live > 0) {
        memcpy(order, slots->live_indices, slots->live * sizeof *order);
        fh_slots_sort_by_key(slots, order, slots->live);
    }
    return order;
}
