/* The mover's public functions. */
#include "mover/mover.h"

#include "core/memory.h"

/* Steeper floors would make a walk's length, and its rounding, grow without bound. */
#define STEEPEST_MAX_SLOPE_DEGREES 89.0
/* A slope right at the limit is walkable, whichever way its normal was rounded. */
#define SLOPE_TOLERANCE 1e-5F

fh_move fh_default_move(void) { return (fh_move){.mode = FH_MOVE_WALK}; }

static void set_capsule(fh_world *world, uint32_t index) {
    const mover_data *mover = mover_at(world, index);
    const fh_mover_settings *settings = &mover->settings;
    fh_capsule_set(world, index,
                   &(capsule_data){.feet = capsule_at(world, index)->feet,
                                   .up = mover->up,
                                   .radius = settings->radius,
                                   .height = mover->height,
                                   .layers = settings->layers,
                                   .mask = settings->mask,
                                   .blocks = settings->collide_movers,
                                   .puppet = settings->puppet,
                                   .soft = settings->soft_contact});
}

void fh_mover_apply_settings(fh_world *world, uint32_t index, const fh_mover_settings *settings) {
    mover_data *mover = &movers_of(world)->movers[index];
    bool takes_full_height = !mover->placed && !is_crouched(mover);
    mover->settings = *settings;
    mover->height =
        takes_full_height ? settings->height : clamp_float(mover->height, 2 * settings->radius, settings->height);
    double slope = min_double((double)settings->max_slope, fh_radians(STEEPEST_MAX_SLOPE_DEGREES));
    mover->walkable = (float)fh_cos(slope) - SLOPE_TOLERANCE;
    movers_of(world)->has_had_unequals =
        movers_of(world)->has_had_unequals || mover->settings.weight != 1 || settings->carries_characters;
    /* The turn must meet colliders by the new layers. */
    set_capsule(world, index);
    bool turns = !vec_equal(vec_unit(settings->up), mover->up);
    fh_mover_turn_up(world, index, settings->up);
    if (turns) {
        set_capsule(world, index);
    }
    show_mover(world, index);
}

void fh_mover_carry_at(fh_world *world, uint32_t index, fh_vec3 velocity) {
    movers_of(world)->movers[index].carried_velocity = velocity;
    movers_of(world)->movers[index].rests = false;
}

void fh_mover_let_go(fh_world *world, uint32_t index) {
    movers_of(world)->movers[index].attached_to = (fh_collider_id){0, 0};
}

static void put_and_publish(fh_world *world, uint32_t index, fh_pos position) {
    fh_mover_put(world, index, position);
    capsule_data capsule = *capsule_at(world, index);
    capsule.feet = position;
    fh_capsule_set(world, index, &capsule);
    fh_mover_queue_placing(world, index);
}

static bool reserve_mover(fh_world *world) {
    mover_layer *layer = movers_of(world);
    uint32_t count = space_of(world)->capsule_slots.used + 1;
    return fh_reserve(allocator_of(world), &layer->movers, &layer->mover_capacity, count, sizeof(mover_data)) &&
           fh_reserve(allocator_of(world), &layer->spare_queue, &layer->spare_queue_capacity, count,
                      sizeof(uint32_t)) &&
           fh_reserve(allocator_of(world), &layer->unplaced, &layer->unplaced_capacity, count, sizeof(uint32_t)) &&
           fh_reserve(allocator_of(world), &layer->mover_queue, &layer->mover_queue_capacity, count, sizeof(uint32_t));
}

void fh_movers_release(fh_world *world) {
    fh_release(allocator_of(world), movers_of(world)->movers);
    fh_release(allocator_of(world), movers_of(world)->unplaced);
    fh_release(allocator_of(world), movers_of(world)->spare_queue);
    fh_release(allocator_of(world), movers_of(world)->mover_queue);
}

fh_result fh_mover_create(fh_world *world, const fh_mover_def *def, fh_mover_id *mover) {
    if (!world || !def || !mover) {
        return fail_null(world, def ? "mover" : "def");
    }
    if (!fh_check_position(world, "position", def->position) || !fh_mover_check_settings(world, &def->settings)) {
        return FH_ERROR_INVALID;
    }
    fh_result result = fh_capsule_prepare(world, def->key);
    if (result != FH_OK || !reserve_mover(world)) {
        return result != FH_OK ? result : fail_memory(world);
    }
    uint32_t index = fh_capsule_add(world, def->key);
    movers_of(world)->movers[index] = (mover_data){.up = vec_up(1), .queued = mover_at(world, index)->queued};
    fh_mover_apply_settings(world, index, &def->settings);
    put_and_publish(world, index, def->position);
    *mover = mover_id_at(world, index);
    return FH_OK;
}

fh_result fh_mover_destroy(fh_world *world, fh_mover_id mover) {
    fh_result result = CHECK_SLOT(world, capsule_slots, mover, world);
    if (result == FH_OK) {
        fh_capsule_remove(world, mover.index);
    }
    return result;
}

fh_result fh_mover_find(const fh_world *world, uint64_t key, fh_mover_id *mover) {
    if (!world || !mover) {
        return FH_ERROR_NULL;
    }
    uint32_t index = fh_slots_find(&space_of(world)->capsule_slots, key);
    if (index == NO_SLOT) {
        return FH_ERROR_NOT_FOUND;
    }
    *mover = mover_id_at(world, index);
    return FH_OK;
}

fh_result fh_mover_move(fh_world *world, fh_mover_id mover, const fh_move *move, fh_move_result *result) {
    fh_result found = CHECK_SLOT(world, capsule_slots, mover, move);
    if (found != FH_OK) {
        return found;
    }
    if (!fh_check_vector(world, "displacement", move->displacement, (double)FH_MAX_DISPLACEMENT) ||
        !fh_check_range(world, "mode", move->mode, FH_MOVE_WALK, FH_MOVE_FLY)) {
        return FH_ERROR_INVALID;
    }
    if (move->carrier.generation &&
        !slot_matches(&space_of(world)->collider_slots, move->carrier.index, move->carrier.generation)) {
        return explain_slot(world, FH_ERROR_STALE_ID, "carrier", "");
    }
    fh_movers_settle(world);
    fh_mover_run(world, mover.index, move, NULL, space_of(world)->dt, &space_of(world)->workers[0]);
    fh_mover_end_move(world, mover.index);
    return result ? fh_mover_get_result(world, mover, result) : FH_OK;
}

fh_result fh_mover_teleport(fh_world *world, fh_mover_id mover, fh_pos position) {
    fh_result result = CHECK_SLOT(world, capsule_slots, mover, world);
    if (result != FH_OK) {
        return result;
    }
    if (!fh_check_position(world, "position", position)) {
        return FH_ERROR_INVALID;
    }
    put_and_publish(world, mover.index, position);
    return FH_OK;
}

fh_result fh_mover_set_up(fh_world *world, fh_mover_id mover, fh_vec3 up) {
    fh_result result = CHECK_SLOT(world, capsule_slots, mover, world);
    if (result != FH_OK) {
        return result;
    }
    if (!fh_check_direction(world, "up", up)) {
        return FH_ERROR_INVALID;
    }
    fh_mover_turn_up(world, mover.index, up);
    show_mover(world, mover.index);
    return FH_OK;
}

fh_result fh_mover_attach(fh_world *world, fh_mover_id mover, fh_collider_id collider) {
    fh_result result = CHECK_SLOT(world, capsule_slots, mover, world);
    result = result == FH_OK ? CHECK_SLOT(world, collider_slots, collider, world) : result;
    if (result == FH_OK) {
        movers_of(world)->movers[mover.index].attached_to = collider;
    }
    return result;
}

fh_result fh_mover_detach(fh_world *world, fh_mover_id mover) {
    fh_result result = CHECK_SLOT(world, capsule_slots, mover, world);
    if (result == FH_OK) {
        fh_mover_let_go(world, mover.index);
    }
    return result;
}

fh_result fh_mover_set_carried_velocity(fh_world *world, fh_mover_id mover, fh_vec3 velocity) {
    fh_result result = CHECK_SLOT(world, capsule_slots, mover, world);
    if (result != FH_OK) {
        return result;
    }
    if (!fh_check_vector(world, "velocity", velocity, (double)FH_MAX_SPEED)) {
        return FH_ERROR_INVALID;
    }
    fh_mover_carry_at(world, mover.index, velocity);
    return FH_OK;
}

fh_result fh_mover_get_settings(const fh_world *world, fh_mover_id mover, fh_mover_settings *settings) {
    fh_result result = FIND_SLOT(world, capsule_slots, mover, settings);
    if (result == FH_OK) {
        *settings = movers_of(world)->movers[mover.index].settings;
    }
    return result;
}

fh_result fh_mover_set_settings(fh_world *world, fh_mover_id mover, const fh_mover_settings *settings) {
    fh_result result = CHECK_SLOT(world, capsule_slots, mover, settings);
    if (result != FH_OK) {
        return result;
    }
    if (!fh_mover_check_settings(world, settings)) {
        return FH_ERROR_INVALID;
    }
    fh_mover_apply_settings(world, mover.index, settings);
    return FH_OK;
}
