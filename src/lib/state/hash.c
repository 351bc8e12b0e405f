/* A hash of all that changes in a world. Each object is hashed alone and the results are added, so the order of
 * creation does not matter. */
#include "character/character.h"

#include <string.h>

static uint64_t hash_word(uint64_t hash, uint64_t word) { return scramble(hash + word) + 1; }

static uint64_t hash_number(uint64_t hash, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return hash_word(hash, bits);
}

static uint64_t hash_pos(uint64_t hash, fh_pos a) { return hash_number(hash_number(hash_number(hash, a.x), a.y), a.z); }
static uint64_t hash_vec(uint64_t hash, fh_vec3 a) { return hash_pos(hash, pos_of(a)); }

static uint64_t hash_mover(const fh_world *world, uint32_t index) {
    const mover_data *mover = mover_at(world, index);
    uint64_t hash = hash_pos(hash_word(1, capsule_key(world, index)), mover->position);
    hash = hash_vec(hash_number(hash, (double)mover->height), mover->up);
    hash = hash_vec(hash_vec(hash_word(hash, mover->ground.kind), mover->ground.normal), mover->carried_velocity);
    if (has_character(world, index)) {
        const character_data *character = &characters_of(world)->characters[index];
        hash = hash_vec(hash_vec(hash_vec(hash, character->velocity), character->knockback), character->facing);
        hash = hash_word(hash_word(hash, character->locomotion), character->air_jumps_used);
        hash = hash_vec(hash_word(hash, character->animation),
                        vec(character->animation_phase, character->since_ground, character->since_press));
    }
    return hash;
}

uint64_t fh_world_hash(const fh_world *world) {
    uint64_t sum = 0;
    for (uint32_t i = 0; world && i < space_of(world)->collider_slots.used; i++) {
        if (slot_in_use(&space_of(world)->collider_slots, i)) {
            const pose *now = &collider_at(world, i)->now;
            uint64_t hash = hash_pos(hash_word(0, collider_key(world, i)), now->position);
            sum += hash_number(hash_vec(hash, vec(now->rotation.x, now->rotation.y, now->rotation.z)),
                               (double)now->rotation.w);
        }
    }
    for (uint32_t i = 0; world && i < space_of(world)->capsule_slots.used; i++) {
        sum += slot_in_use(&space_of(world)->capsule_slots, i) ? hash_mover(world, i) : 0;
    }
    return sum;
}
