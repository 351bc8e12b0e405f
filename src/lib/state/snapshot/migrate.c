/* Values that meant something else in an earlier version of the format. */
#include "state/snapshot/records.h"

/* What lay where in version 2's one block of state for the built-in modes. */
static const mode_slot SLOTS_OF_VERSION_2[] = {{FH_LOCOMOTION_MANTLING, 56},
                                               {FH_LOCOMOTION_WALL_RUNNING, 16},
                                               {FH_LOCOMOTION_WALL_JUMPING, 16},
                                               {FH_LOCOMOTION_SLIDING, 4}};
#define WORDS_OF_VERSION_2 12U

static void migrate_to_version_3(mover_data *mover, character_data *character) {
    /* A weight of 0 meant 1, and any weight above it was allowed. */
    float *weight = &mover->settings.weight;
    *weight = *weight == 0 ? 1 : *weight > 0 && *weight < LEAST_WEIGHT ? LEAST_WEIGHT : *weight;
    /* With owns_velocity, a gravity_scale of 0 meant none. */
    character->input.no_gravity = character->input.owns_velocity && character->input.gravity_scale == 0;
    memcpy(character->built_in_slots, SLOTS_OF_VERSION_2, sizeof SLOTS_OF_VERSION_2);
    character->built_in_slot_count = sizeof SLOTS_OF_VERSION_2 / sizeof SLOTS_OF_VERSION_2[0];
    character->built_in_word_count = WORDS_OF_VERSION_2;
}

void fh_migrate_mover(uint32_t version, mover_data *mover, character_data *character) {
    if (version < 3) {
        migrate_to_version_3(mover, character);
    }
}
