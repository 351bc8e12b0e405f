/* What happens to the movers as a tick begins. */
#include "mover/mover.h"

void fh_mover_queue_placing(fh_world *world, uint32_t index) {
    mover_layer *layer = movers_of(world);
    mover_data *mover = &layer->movers[index];
    if (!mover->placed && !mover->queued) {
        mover->queued = true;
        layer->unplaced[layer->unplaced_count++] = index;
    }
}

static void place_range(void *task, uint32_t begin, uint32_t end, uint32_t worker) {
    fh_world *world = task;
    for (uint32_t i = begin; i < end; i++) {
        fh_mover_place(world, movers_of(world)->unplaced[i], &space_of(world)->workers[worker]);
    }
}

void fh_movers_settle(fh_world *world) {
    mover_layer *layer = movers_of(world);
    if (layer->unplaced_count == 0) {
        return;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < layer->unplaced_count; i++) {
        uint32_t index = layer->unplaced[i];
        layer->movers[index].queued = false;
        layer->unplaced[count] = index;
        count += slot_in_use(&layer->space.capsule_slots, index) && !layer->movers[index].placed;
    }
    run_tasks(world, place_range, world, count);
    for (uint32_t i = 0; i < count; i++) {
        fh_capsule_publish(world, layer->unplaced[i]);
    }
    layer->unplaced_count = 0;
}

static void ride_range(void *task, uint32_t begin, uint32_t end, uint32_t worker) {
    fh_world *world = task;
    mover_layer *layer = movers_of(world);
    bool any_shifted = false;
    for (uint32_t rank = begin; rank < end; rank++) {
        uint32_t index = live_capsule(world, rank);
        mover_data *mover = &layer->movers[index];
        fh_mover_ride(world, index, &layer->space.workers[worker]);
        mover->has_shoved = false;
        any_shifted = any_shifted || !vec_is_zero(mover->shift) || mover->deflected;
        show_mover(world, index);
    }
    layer->any_shifted[worker] = layer->any_shifted[worker] || any_shifted;
}

void fh_movers_begin_tick(fh_world *world) {
    mover_layer *layer = movers_of(world);
    run_tasks(world, ride_range, world, capsule_count(world));
    fh_capsules_publish(world);
    fh_grid_refresh(world);
    bool any_shifted = false;
    for (uint32_t worker = 0; worker < layer->space.worker_count; worker++) {
        any_shifted = any_shifted || layer->any_shifted[worker];
        layer->any_shifted[worker] = false;
    }
    if (any_shifted && layer->space.grid.count > 1) {
        fh_movers_shove(world);
        fh_grid_refresh(world);
    }
    fh_triggers_begin_tick(world);
}
