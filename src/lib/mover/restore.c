/* Takes a mover's state from a snapshot, and derives again all that has no row. */
#include "mover/fields.h"

static bool check_triggers(fh_world *world, const trigger_log *log) {
    for (uint32_t i = 1; i < log->count; i++) {
        /* A trigger that was destroyed may be followed by its successor of the same key. */
        const trigger_visit *last = &log->visits[i - 1];
        if (last->key > log->visits[i].key || (last->key == log->visits[i].key && last->trigger.generation)) {
            fh_set_error(world, "its triggers are out of order");
            return false;
        }
    }
    return true;
}

bool fh_mover_check_state(fh_world *world, const mover_data *state, const capsule_data *capsule) {
    float ball = 2 * state->settings.radius;
    return fh_mover_check_settings(world, &state->settings) && fh_fields_check(world, &fh_mover_state_fields, state) &&
           fh_fields_check(world, &fh_mover_report_fields, state) &&
           check_float(world, "its present height", state->height, ball, state->settings.height) &&
           check_triggers(world, &state->triggers) &&
           (!capsule || (fh_fields_check(world, &fh_mover_capsule_fields, capsule) &&
                         check_float(world, "its capsule's height", capsule->height, ball, FH_MAX_HEIGHT)));
}

void fh_mover_set_state(fh_world *world, uint32_t index, const mover_data *state, const capsule_data *capsule) {
    mover_data *mover = &movers_of(world)->movers[index];
    fh_mover_settings settings = state->settings;
    settings.user_data = mover->settings.user_data;
    bool queued = mover->queued;
    *mover = *state;
    mover->queued = queued;
    /* A character's snapshot may have had no room for all the contacts. */
    mover->push_count = mover->push_count < mover->contact_count ? mover->push_count : mover->contact_count;
    /* With its up already in place, applying the settings derives all the rest and moves nothing. */
    mover->up = vec_unit(settings.up);
    fh_mover_apply_settings(world, index, &settings);
    fh_mover_queue_placing(world, index);
    if (mover->triggers.count > 0 || mover->triggers.overflowed) {
        expect_triggers(world);
    }
    if (!capsule) {
        fh_capsule_publish(world, index);
        return;
    }
    capsule_data blocking = *capsule_at(world, index);
    blocking.feet = capsule->feet;
    blocking.up = capsule->up;
    blocking.height = capsule->height;
    fh_capsule_set(world, index, &blocking);
}
