/* Capsules come, go and change. */
#include "core/memory.h"
#include "world/cache.h"

/* A capsule's fat box in the query grid leaves it this much room to move, so that it is seldom set again. */
#define SLACK_PER_RADIUS 2.0F
/* The same, less what rounding may take. */
#define SURE_SLACK_PER_RADIUS 1.99F

fh_result fh_capsule_prepare(fh_world *world, uint64_t key) {
    world_layer *space = space_of(world);
    const fh_allocator *allocator = allocator_of(world);
    fh_result result = fh_prepare_slot(world, &space->capsule_slots, key, "mover");
    if (result != FH_OK) {
        return result;
    }
    uint32_t count = space->capsule_slots.used + 1;
    bool reserved = fh_reserve(allocator, &space->capsules, &space->capsule_capacity, count, sizeof(capsule_data)) &&
                    fh_reserve(allocator, &space->shown, &space->shown_capacity, count, sizeof(shown_capsule)) &&
                    fh_reserve(allocator, &space->caches, &space->cache_capacity, count, sizeof(capsule_cache)) &&
                    fh_hash_grid_reserve(allocator, &space->grid, count) &&
                    fh_hash_grid_reserve(allocator, &space->query_grid, count);
    return reserved ? FH_OK : fail_memory(world);
}

uint32_t fh_capsule_add(fh_world *world, uint64_t key) { return fh_slots_take(&space_of(world)->capsule_slots, key); }

void fh_capsule_remove(fh_world *world, uint32_t index) {
    world_layer *space = space_of(world);
    space->capsules[index].blocks = false;
    fh_hash_grid_remove(&space->grid, index);
    fh_hash_grid_remove(&space->query_grid, index);
    fh_slots_give_back(&space->capsule_slots, index);
}

static void refit_for_queries(world_layer *space, uint32_t index) {
    shown_capsule *shown = &space->shown[index];
    const capsule_data *capsule = &space->capsules[index];
    capsule_data now = capsule_posed(capsule, &shown->pose);
    bounds box = capsule_bounds(&now);
    bounds published = capsule_bounds(capsule);
    box = bounds_grown(&box, vec_all(capsule->radius * SLACK_PER_RADIUS));
    shown->stretched = !bounds_contain(&box, &published);
    shown->unchecked = false;
    shown->home = now.feet;
    shown->slack = capsule->radius * SURE_SLACK_PER_RADIUS;
    space->caches[index].calm = 0;
    box = bounds_join(&box, &published);
    fh_hash_grid_set(&space->query_grid, index, &box);
}

static inline void track_capsule(world_layer *space, uint32_t index) {
    capsule_data now = capsule_posed(&space->capsules[index], &space->shown[index].pose);
    bounds box = capsule_bounds(&now);
    space->shown[index].unchecked = false;
    if (!bounds_contain(&space->query_grid.entries[index].box, &box)) {
        refit_for_queries(space, index);
    }
}

void fh_capsule_track(fh_world *world, uint32_t index) { track_capsule(space_of(world), index); }

static void block_at_published(world_layer *space, uint32_t index) {
    bounds box = capsule_bounds(&space->capsules[index]);
    fh_hash_grid_set(&space->grid, index, &box);
}

void fh_capsule_set(fh_world *world, uint32_t index, const capsule_data *capsule) {
    world_layer *space = space_of(world);
    space->capsules[index] = *capsule;
    if (capsule->blocks) {
        block_at_published(space, index);
    } else {
        fh_hash_grid_remove(&space->grid, index);
    }
    refit_for_queries(space, index);
}

static inline void publish_capsule(world_layer *space, uint32_t index) {
    const shown_capsule *shown = &space->shown[index];
    capsule_data *capsule = &space->capsules[index];
    capsule->feet = shown->pose.feet;
    capsule->up = shown->pose.up;
    capsule->height = shown->pose.height;
    if (capsule->blocks) {
        block_at_published(space, index);
    }
    if (shown->stretched) {
        refit_for_queries(space, index);
    } else if (shown->unchecked) {
        track_capsule(space, index);
    }
}

void fh_capsule_publish(fh_world *world, uint32_t index) { publish_capsule(space_of(world), index); }

void fh_capsules_publish(fh_world *world) {
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        publish_capsule(space_of(world), live_capsule(world, rank));
    }
}

void fh_capsules_begin_steps(fh_world *world) { space_of(world)->stepping = true; }

void fh_capsules_end_steps(fh_world *world) {
    world_layer *space = space_of(world);
    space->stepping = false;
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        if (space->shown[live_capsule(world, rank)].unchecked) {
            track_capsule(space, live_capsule(world, rank));
        }
    }
}

void fh_capsules_end_one_step(fh_world *world) { space_of(world)->stepping = false; }

void fh_capsule_drop_cache(fh_world *world, uint32_t index, uint32_t gathers) {
    space_of(world)->caches[index] = (capsule_cache){.near.wait = gathers, .air.wait = gathers};
}

void fh_grid_visit(const fh_world *world, const bounds *box, grid_visit_fn visit, void *context) {
    fh_hash_grid_visit(&space_of(world)->grid, box, visit, context);
}
