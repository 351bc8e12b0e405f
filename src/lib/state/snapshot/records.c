#include "state/snapshot/records.h"

/* As many as four bytes of a whole number hold. */
#define OUTLINES (1U << 28)

const record_part fh_mover_parts[MOVER_PART_COUNT] = {
    {&fh_mover_settings_fields, offsetof(mover_data, settings), OF_MOVER, false},
    {&fh_mover_state_fields, 0, OF_MOVER, false},
    {&fh_character_settings_fields, offsetof(character_data, settings), OF_CHARACTER, false},
    {&fh_character_input_fields, offsetof(character_data, input), OF_CHARACTER, false},
    {&fh_character_state_fields, 0, OF_CHARACTER, false},
    {&fh_mover_capsule_fields, 0, OF_CAPSULE, true},
    {&fh_mover_report_fields, 0, OF_MOVER, true},
    {&fh_character_report_fields, 0, OF_CHARACTER, true},
};

const record_part fh_collider_parts[COLLIDER_PART_COUNT] = {
    {.table = &fh_collider_settings_fields, .offset = offsetof(collider_data, settings)},
    {.table = &fh_collider_state_fields},
};

const void *fh_part_of(const fh_world *world, uint32_t mover, const record_part *part) {
    if (part->owner == OF_CHARACTER) {
        return has_character(world, mover) ? (const char *)&characters_of(world)->characters[mover] + part->offset
                                           : NULL;
    }
    return part->owner == OF_MOVER ? (const char *)mover_at(world, mover) + part->offset
                                   : (const char *)capsule_at(world, mover);
}

static uint64_t collider_fingerprint(const fh_world *world, uint32_t index) {
    const mesh_bvh *outline = &collider_at(world, index)->shape->tree;
    uint64_t print = scramble(scramble(collider_key(world, index)) + 2 * (uint64_t)outline->triangle_count);
    for (int axis = 0; axis < 3; axis++) {
        print = digest_float(print, vec_axis(vec_sub(outline->upper, outline->lower), axis)) - 1;
    }
    return print;
}

uint32_t fh_collider_outline(const fh_world *world, uint32_t index) {
    return (uint32_t)(collider_fingerprint(world, index) % OUTLINES);
}

/* The parts are added, so the order of creation does not matter. */
static uint64_t world_fingerprint(const fh_world *world) {
    const slot_table *colliders = &space_of(world)->collider_slots;
    uint64_t sum = 0;
    for (uint32_t rank = 0; rank < colliders->live; rank++) {
        sum += collider_fingerprint(world, colliders->live_indices[rank]);
    }
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        sum += scramble(scramble(capsule_key(world, live_capsule(world, rank))) + 1);
    }
    return sum;
}

static uint32_t code_object_count(codec *c, uint32_t count) {
    uint64_t whole = fh_code_whole(c, count);
    codec_require(c, whole <= FH_MAX_OBJECTS, "it has too many objects");
    return (uint32_t)whole;
}

void fh_code_world(codec *c, const fh_world *world, world_record *record) {
    if (c->version == 1) {
        codec_require(c, fh_code_whole(c, 0) == world_fingerprint(world), OF_ANOTHER_WORLD);
        record->collider_count = space_of(world)->collider_slots.live;
        record->mover_count = capsule_count(world);
    } else {
        record->fixed_digest = fh_code_whole(c, record->fixed_digest);
        record->collider_count = code_object_count(c, record->collider_count);
        record->mover_count = code_object_count(c, record->mover_count);
    }
    space_state *space = &record->space;
    space->automatic_collider_keys = fh_code_whole(c, space->automatic_collider_keys);
    space->automatic_mover_keys = fh_code_whole(c, space->automatic_mover_keys);
    space->dt = fh_code_float(c, space->dt);
    codec_require(c, space->dt >= FH_MIN_TIME_STEP && space->dt <= FH_MAX_TIME_STEP, "its time step is out of range");
}
