/* What tells one world from another: its keys, and the shapes that go with them. The parts are added, so the order of
 * creation does not matter. */
#include "state/snapshot/records.h"

#include <string.h>

uint64_t fh_mover_fingerprint(const fh_world *world, uint32_t index) {
    return scramble(scramble(capsule_key(world, index)) + 1);
}

uint64_t fh_collider_fingerprint(const fh_world *world, uint32_t index) {
    const mesh_bvh *outline = &collider_at(world, index)->shape->tree;
    uint64_t print = scramble(scramble(collider_key(world, index)) + 2 * (uint64_t)outline->triangle_count);
    for (int axis = 0; axis < 3; axis++) {
        float size = vec_axis(vec_sub(outline->upper, outline->lower), axis);
        uint32_t bits = 0;
        memcpy(&bits, &size, sizeof bits);
        print = scramble(print + bits);
    }
    return print;
}

world_record fh_world_record(const fh_world *world) {
    world_record record = {0, space_of(world)->collider_slots.automatic_keys,
                           space_of(world)->capsule_slots.automatic_keys, space_of(world)->dt};
    for (uint32_t i = 0; i < space_of(world)->collider_slots.used; i++) {
        record.fingerprint += slot_in_use(&space_of(world)->collider_slots, i) ? fh_collider_fingerprint(world, i) : 0;
    }
    for (uint32_t i = 0; i < space_of(world)->capsule_slots.used; i++) {
        record.fingerprint += slot_in_use(&space_of(world)->capsule_slots, i) ? fh_mover_fingerprint(world, i) : 0;
    }
    return record;
}
