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

static bool ride_and_show(fh_world *world, uint32_t index, uint32_t worker) {
    if (!fh_mover_ride(world, index, &space_of(world)->workers[worker])) {
        return false;
    }
    show_mover(world, index);
    return !vec_is_zero(mover_at(world, index)->tick.shift) || mover_at(world, index)->tick.deflected;
}

static void ride_range(void *task, uint32_t begin, uint32_t end, uint32_t worker) {
    fh_world *world = task;
    mover_layer *layer = movers_of(world);
    bool any_shifted = false;
    for (uint32_t rank = begin; rank < end; rank++) {
        uint32_t index = live_capsule(world, rank);
        if (!layer->has_had_unequals || !is_riding_mover(world, &layer->movers[index])) {
            any_shifted = ride_and_show(world, index, worker) || any_shifted;
        }
    }
    layer->any_shifted[worker] = layer->any_shifted[worker] || any_shifted;
}

static uint32_t stack_height(const fh_world *world, const mover_data *mover) {
    uint32_t height = 0;
    for (; height < TALLEST_STACK && is_riding_mover(world, mover); height++) {
        mover = mover_at(world, mover->ground_mover.index);
    }
    return height;
}

/* Those that stand on other movers are carried from the bottom up, after all the rest. */
static bool carry_riders(fh_world *world) {
    mover_layer *layer = movers_of(world);
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        layer->mover_queue[count] = live_capsule(world, rank);
        count += is_riding_mover(world, mover_at(world, layer->mover_queue[count]));
    }
    fh_slots_sort_by_key(&layer->space.capsule_slots, layer->mover_queue, count);
    for (uint32_t i = 0; i < count; i++) {
        layer->spare_queue[i] = stack_height(world, mover_at(world, layer->mover_queue[i]));
    }
    bool any_shifted = false;
    for (uint32_t height = 1; height <= TALLEST_STACK; height++) {
        for (uint32_t i = 0; i < count; i++) {
            any_shifted =
                (layer->spare_queue[i] == height && ride_and_show(world, layer->mover_queue[i], 0)) || any_shifted;
        }
    }
    return any_shifted;
}

void fh_movers_begin_tick(fh_world *world) {
    mover_layer *layer = movers_of(world);
    run_tasks(world, ride_range, world, capsule_count(world));
    bool any_shifted = layer->has_had_unequals && carry_riders(world);
    fh_capsules_publish(world);
    for (uint32_t worker = 0; worker < layer->space.worker_count; worker++) {
        any_shifted = any_shifted || layer->any_shifted[worker];
        layer->any_shifted[worker] = false;
    }
    any_shifted = (layer->has_had_unequals && fh_movers_clear_ways(world)) || any_shifted;
    if (any_shifted && layer->space.grid.count > 1) {
        fh_movers_shove(world);
    }
    fh_triggers_begin_tick(world);
}
