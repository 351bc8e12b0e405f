/* The field tables of a collider. */
#ifndef FOOTHOLD_WORLD_COLLIDER_FIELDS_H
#define FOOTHOLD_WORLD_COLLIDER_FIELDS_H

#include "core/field.h"
#include "world/world.h"

extern const field_table fh_collider_settings_fields; /* Of fh_collider_settings. */
extern const field_table fh_collider_state_fields;    /* Of collider_data. */

static inline id_tables ids_of(const fh_world *world) {
    return (id_tables){&space_of(world)->collider_slots, &space_of(world)->capsule_slots};
}

#endif
