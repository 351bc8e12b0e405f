/* Capsules come, go and change. */
#include "core/memory.h"
#include "world/cache.h"

fh_result fh_capsule_prepare(fh_world *world, uint64_t key) {
    world_layer *space = space_of(world);
    const fh_allocator *allocator = allocator_of(world);
    fh_result result = fh_prepare_slot(world, &space->capsule_slots, key, "mover");
    if (result != FH_OK) {
        return result;
    }
    uint32_t count = space->capsule_slots.used + 1;
    bool reserved = fh_reserve(allocator, &space->capsules, &space->capsule_capacity, count, sizeof(capsule_data)) &&
                    fh_reserve(allocator, &space->poses, &space->pose_capacity, count, sizeof(capsule_pose)) &&
                    fh_reserve(allocator, &space->caches, &space->cache_capacity, count, sizeof(capsule_cache)) &&
                    fh_grid_reserve(world, count);
    return reserved ? FH_OK : fail_memory(world);
}

uint32_t fh_capsule_add(fh_world *world, uint64_t key) { return fh_slots_take(&space_of(world)->capsule_slots, key); }

void fh_capsule_remove(fh_world *world, uint32_t index) {
    world_layer *space = space_of(world);
    space->capsules[index].blocks = false;
    space->grid.stale = true;
    fh_slots_give_back(&space->capsule_slots, index);
}

void fh_capsule_set(fh_world *world, uint32_t index, const capsule_data *capsule) {
    space_of(world)->capsules[index] = *capsule;
    space_of(world)->grid.stale = true;
}

void fh_capsule_publish(fh_world *world, uint32_t index) {
    world_layer *space = space_of(world);
    const capsule_pose *now = &space->poses[index];
    capsule_data *capsule = &space->capsules[index];
    capsule->feet = now->feet;
    capsule->up = now->up;
    capsule->height = now->height;
    space->grid.stale = true;
}

void fh_capsules_publish(fh_world *world) {
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        fh_capsule_publish(world, live_capsule(world, rank));
    }
}

void fh_capsules_begin_steps(fh_world *world) { space_of(world)->stepping = true; }
void fh_capsules_end_steps(fh_world *world) { space_of(world)->stepping = false; }
