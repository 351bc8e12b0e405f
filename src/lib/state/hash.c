/* A hash of every row of every object. Each object is hashed alone and the results are added, so the order of creation
 * does not matter. */
#include "state/snapshot/records.h"

static uint64_t hash_mover(const fh_world *world, uint32_t index) {
    uint64_t hash = capsule_key(world, index);
    for (const record_part *part = fh_mover_parts; part < fh_mover_parts + MOVER_PART_COUNT; part++) {
        const void *data = fh_part_of(world, index, part);
        if (data) {
            hash = fields_hash(part->table, data, like_of(part, mover_at(world, index), data), ids_of(world), hash);
        }
    }
    return hash;
}

uint64_t fh_world_hash(const fh_world *world) {
    if (!world) {
        return 0;
    }
    space_state space = fh_space_state(world);
    uint64_t sum =
        digest_word(digest_word(digest_float(0, space.dt), space.automatic_collider_keys), space.automatic_mover_keys);
    sum += space_of(world)->fixed_digest;
    bool any_unplaced = false;
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        sum += hash_mover(world, live_capsule(world, rank));
        any_unplaced = any_unplaced || !mover_at(world, live_capsule(world, rank))->placed;
    }
    const slot_table *colliders = &space_of(world)->collider_slots;
    for (uint32_t rank = colliders->pinned; rank < colliders->live; rank++) {
        uint32_t index = colliders->live_indices[rank];
        const collider_data *collider = collider_at(world, index);
        uint64_t hash = fh_collider_digest(world, index, collider);
        /* The digest leaves out where it came from, which a mover that is yet to be placed will still see. */
        if (any_unplaced && collider->moved) {
            hash = fields_hash(&fh_collider_state_fields, collider, collider, ids_of(world), hash);
        }
        /* Scrambled, so that it differs from the same collider fixed. */
        sum += scramble(hash);
    }
    return sum;
}
