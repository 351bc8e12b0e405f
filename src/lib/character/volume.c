/* Finds the ladder or the water that a character is in. */
#include "character/character.h"

bool fh_find_volume(motion *m, fh_volume kind, float radius) {
    const trigger_log *log = &m->mover->triggers;
    for (uint32_t i = 0; i < log->count; i++) {
        const collider_data *trigger = trigger_around(m->world, log, i);
        float bottom = 0;
        if (trigger && trigger->settings.volume == kind &&
            fh_collider_span(trigger, m->mover->position, m->up, radius, &bottom, &m->volume_top)) {
            m->volume = trigger;
            return true;
        }
    }
    return false;
}

void fh_drift_with_volume(motion *m) {
    fh_mover_carry_at(m->world, m->index,
                      vec_add(collider_velocity(m->world, m->volume, m->mover->position),
                              collider_turn(m->volume, m->volume->settings.surface.conveyor)));
}
