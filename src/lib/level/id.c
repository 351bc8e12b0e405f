/* A level's identity. Baked levels store it, so every later release must give the same. */
#include "foothold/level.h"

#include "world/world.h"

uint64_t fh_level_id(const fh_world *world) {
    if (!world) {
        return 0;
    }
    const slot_table *colliders = &space_of(world)->collider_slots;
    uint64_t sum = space_of(world)->fixed_digest;
    for (uint32_t rank = colliders->pinned; rank < colliders->live; rank++) {
        uint32_t index = colliders->live_indices[rank];
        sum += digest_word(scramble(collider_at(world, index)->shape->digest), collider_key(world, index));
    }
    return digest_word(sum, colliders->live);
}
