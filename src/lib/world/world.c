#include "world/world.h"

#include "geometry/memory.h"

fh_world_def fh_default_world_def(void) { return (fh_world_def){.simd = FH_SIMD_BEST, .worker_count = 1}; }

static bool create_workers(fh_world *world, uint32_t count) {
    world->workers = fh_allocate_zeroed(&world->allocator, count, sizeof(scratch));
    for (; world->workers && world->worker_count < count; world->worker_count++) {
        triangle_batch *batch = fh_allocate_zeroed(&world->allocator, 1, sizeof(triangle_batch));
        if (!batch) {
            return false;
        }
        world->workers[world->worker_count].batch = batch;
    }
    return world->workers != NULL;
}

fh_result fh_world_create(const fh_world_def *def, fh_world **world) {
    if (!world) {
        return FH_ERROR_NULL;
    }
    fh_world_def chosen = def ? *def : fh_default_world_def();
    const kernel *functions = fh_kernel_select(chosen.simd);
    if (!functions || chosen.worker_count < 1 || chosen.worker_count > FH_MAX_WORKERS ||
        !chosen.allocator.allocate != !chosen.allocator.release) {
        return FH_ERROR_INVALID;
    }
    fh_world *made = fh_allocate_zeroed(&chosen.allocator, 1, sizeof(fh_world));
    if (!made) {
        return FH_ERROR_OUT_OF_MEMORY;
    }
    made->allocator = chosen.allocator;
    made->kernel = functions;
    made->parallel_for = chosen.parallel_for;
    made->parallel_context = chosen.parallel_context;
    made->revision = 1;
    made->dt = FH_MAX_TIME_STEP;
    if (!create_workers(made, chosen.worker_count)) {
        fh_world_destroy(made);
        return FH_ERROR_OUT_OF_MEMORY;
    }
    *world = made;
    return FH_OK;
}

static void release_shapes(fh_world *world) {
    for (uint32_t i = 0; i < world->collider_slots.used; i++) {
        if (slot_in_use(&world->collider_slots, i)) {
            fh_shape_drop_user(world, world->colliders[i].shape);
        }
    }
    for (uint32_t i = 0; i < world->shape_slots.used; i++) {
        if (slot_in_use(&world->shape_slots, i)) {
            fh_shape_drop_user(world, world->shapes[i]);
        }
    }
}

void fh_world_destroy(fh_world *world) {
    if (!world) {
        return;
    }
    fh_allocator allocator = world->allocator;
    release_shapes(world);
    for (uint32_t i = 0; i < world->worker_count; i++) {
        fh_release(&allocator, world->workers[i].batch);
        fh_release(&allocator, world->workers[i].nearby);
        fh_release(&allocator, world->workers[i].pushers);
    }
    fh_slots_release(&allocator, &world->shape_slots);
    fh_slots_release(&allocator, &world->collider_slots);
    fh_slots_release(&allocator, &world->capsule_slots);
    void *arrays[] = {world->workers,
                      world->shapes,
                      world->colliders,
                      world->still_tree.nodes,
                      world->restless_tree.nodes,
                      world->trigger_tree.nodes,
                      world->memos,
                      world->moving_colliders,
                      world->capsules,
                      world->grid.entries,
                      world->grid.buckets,
                      world->movers,
                      world->mover_queue,
                      world->characters,
                      world};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++) {
        fh_release(&allocator, arrays[i]);
    }
}

const char *fh_world_error(const fh_world *world) { return world ? world->error : "world is null"; }

fh_simd fh_world_simd(const fh_world *world) { return world ? world->kernel->simd : FH_SIMD_NONE; }

void fh_world_run(const fh_world *world, fh_task_fn run, void *task, uint32_t count) {
    if (world->parallel_for && count > 1) {
        world->parallel_for(run, task, count, world->parallel_context);
    } else {
        run(task, 0, count, 0);
    }
}
