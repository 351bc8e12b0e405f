/* Values that meant something else in an earlier version of the format. */
#include "state/snapshot/records.h"

#define FIRST_VERSION_WITH_NO_GRAVITY 3U

void fh_migrate_mover(uint32_t version, mover_data *mover, character_data *character) {
    if (version >= FIRST_VERSION_WITH_NO_GRAVITY) {
        return;
    }
    /* A weight of 0 meant 1, and any weight above it was allowed. */
    float *weight = &mover->settings.weight;
    *weight = *weight == 0 ? 1 : *weight > 0 && *weight < LEAST_WEIGHT ? LEAST_WEIGHT : *weight;
    /* With owns_velocity, a gravity_scale of 0 meant none. */
    character->input.no_gravity = character->input.owns_velocity && character->input.gravity_scale == 0;
}
