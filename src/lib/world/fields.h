/* The field tables of a collider, and what else the world layer has in snapshots and the hash. */
#ifndef FOOTHOLD_WORLD_FIELDS_H
#define FOOTHOLD_WORLD_FIELDS_H

#include "core/field.h"
#include "world/world.h"

/* A copy of what is state in the layer itself. */
typedef struct space_state {
    uint64_t automatic_collider_keys, automatic_mover_keys;
    float dt;
} space_state;

extern const field_table fh_collider_settings_fields; /* Of fh_collider_settings. */
extern const field_table fh_collider_state_fields;    /* Of collider_data. */

static inline id_tables ids_of(const fh_world *world) {
    return (id_tables){&space_of(world)->collider_slots, &space_of(world)->capsule_slots};
}

space_state fh_space_state(const fh_world *world);
void fh_space_set_state(fh_world *world, const space_state *state);

/* Of the collider's key and shape, and the rows of `state`. Snapshots hold the sum of these over the fixed colliders,
 * so every later release must give the same. */
uint64_t fh_collider_digest(const fh_world *world, uint32_t index, const collider_data *state);

#endif
