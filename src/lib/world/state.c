/* The world layer's part in snapshots and the hash. */
#include "world/fields.h"

space_state fh_space_state(const fh_world *world) {
    const world_layer *space = space_of(world);
    return (space_state){space->collider_slots.automatic_keys, space->capsule_slots.automatic_keys, space->dt};
}

void fh_space_set_state(fh_world *world, const space_state *state) {
    world_layer *space = space_of(world);
    space->collider_slots.automatic_keys = state->automatic_collider_keys;
    space->capsule_slots.automatic_keys = state->automatic_mover_keys;
    space->dt = state->dt;
}

uint64_t fh_collider_digest(const fh_world *world, uint32_t index, const collider_data *state) {
    uint64_t digest = digest_word(collider_at(world, index)->shape->digest, collider_key(world, index));
    digest = fields_hash(&fh_collider_settings_fields, &state->settings, &state->settings, ids_of(world), digest);
    /* The next tick forgets where it came from, and a client that teleports it to the server's pose must agree. */
    collider_data arrived = *state;
    arrived.moved = false;
    return fields_hash(&fh_collider_state_fields, &arrived, &arrived, ids_of(world), digest);
}
