/* The start of a tick. */
#include "mover/mover.h"
#include "world/check.h"

static void place_range(void *task, uint32_t begin, uint32_t end, uint32_t worker) {
    fh_world *world = task;
    for (uint32_t i = begin; i < end; i++) {
        if (slot_in_use(&world->capsule_slots, i) && !world->movers[i].placed) {
            fh_mover_place(world, i, &world->workers[worker]);
            publish_mover(world, i);
        }
    }
}

fh_result fh_world_settle(fh_world *world) {
    if (!world) {
        return FH_ERROR_NULL;
    }
    if (world->has_unplaced_movers) {
        fh_world_run(world, place_range, world, world->capsule_slots.used);
        world->has_unplaced_movers = false;
        world->grid.stale = true;
    }
    return FH_OK;
}

static void ride_range(void *task, uint32_t begin, uint32_t end, uint32_t worker) {
    fh_world *world = task;
    for (uint32_t i = begin; i < end; i++) {
        if (slot_in_use(&world->capsule_slots, i)) {
            fh_mover_ride(world, i, &world->workers[worker]);
            world->movers[i].has_shoved = false;
            world->capsules[i].shifted = !vec_is_zero(world->movers[i].shift) || world->movers[i].deflected;
            publish_mover(world, i);
        }
    }
}

fh_result fh_world_begin_tick(fh_world *world, float dt) {
    if (!world) {
        return FH_ERROR_NULL;
    }
    if (!check_float(world, "dt", dt, FH_MIN_TIME_STEP, FH_MAX_TIME_STEP)) {
        return FH_ERROR_INVALID;
    }
    /* First, so that a mover put on a platform is carried from the start. */
    fh_world_settle(world);
    world->dt = dt;
    fh_colliders_advance(world);
    fh_world_run(world, ride_range, world, world->capsule_slots.used);
    world->grid.stale = true;
    fh_grid_refresh(world);
    if (world->grid.any_shifted && world->grid.count > 1) {
        fh_movers_shove(world);
        fh_grid_refresh(world);
    }
    fh_triggers_begin_tick(world);
    return FH_OK;
}
