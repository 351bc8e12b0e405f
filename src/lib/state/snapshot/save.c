/* Writes snapshots. */
#include "state/snapshot/records.h"

static void save_mover(codec *c, const fh_world *world, uint32_t index, bool with_optional) {
    fh_code_key(c, capsule_key(world, index));
    for (uint32_t i = 0; i < MOVER_PART_COUNT; i++) {
        const record_part *part = &fh_mover_parts[i];
        const void *data = fh_part_of(world, index, part);
        if (i == FIRST_CHARACTER_PART || i == FIRST_OPTIONAL_PART) {
            fh_code_bool(c, part->optional ? with_optional : data != NULL);
        }
        if (data && (with_optional || !part->optional)) {
            fh_write_fields(c, part->table, data, part->owner == OF_CAPSULE ? mover_at(world, index) : data,
                            UINT32_MAX);
        }
    }
}

static void save_collider(codec *c, const fh_world *world, uint32_t index) {
    fh_code_key(c, collider_key(world, index));
    for (const record_part *part = fh_collider_parts; part < fh_collider_parts + COLLIDER_PART_COUNT; part++) {
        const char *data = (const char *)collider_at(world, index) + part->offset;
        fh_write_fields(c, part->table, data, data, UINT32_MAX);
    }
}

static void save_world(codec *c, const fh_world *world) {
    world_record record = fh_world_record(world);
    fh_code_world(c, &record);
    for (uint32_t i = 0; i < space_of(world)->collider_slots.used; i++) {
        if (slot_in_use(&space_of(world)->collider_slots, i)) {
            save_collider(c, world, i);
        }
    }
    for (uint32_t i = 0; i < space_of(world)->capsule_slots.used; i++) {
        if (slot_in_use(&space_of(world)->capsule_slots, i)) {
            save_mover(c, world, i, true);
        }
    }
}

/* Of the whole world if `mover` is NO_SLOT. With null `bytes` it only measures. */
static size_t write_snapshot(const fh_world *world, uint32_t mover, uint8_t *bytes) {
    codec c = {.out = bytes, .at = SNAPSHOT_HEAD_SIZE, .version = FH_SNAPSHOT_VERSION, .ids = ids_of(world)};
    if (mover == NO_SLOT) {
        save_world(&c, world);
    } else {
        save_mover(&c, world, mover, false);
    }
    if (bytes) {
        bytes[0] = (uint8_t)SNAPSHOT_MARK[0];
        bytes[1] = (uint8_t)SNAPSHOT_MARK[1];
        bytes[2] = mover == NO_SLOT ? SNAPSHOT_OF_WORLD : SNAPSHOT_OF_MOVER;
        bytes[3] = FH_SNAPSHOT_VERSION;
        uint64_t checksum = fh_checksum(bytes, c.at);
        for (size_t i = 0; i < SNAPSHOT_CHECKSUM_SIZE; i++) {
            bytes[c.at + i] = (uint8_t)(checksum >> 8 * i);
        }
    }
    return c.at + SNAPSHOT_CHECKSUM_SIZE;
}

static fh_result save_snapshot(const fh_world *world, uint32_t mover, void *bytes, size_t capacity, size_t *size) {
    *size = write_snapshot(world, mover, NULL);
    if (bytes && *size > capacity) {
        return FH_ERROR_CAPACITY;
    }
    if (bytes) {
        write_snapshot(world, mover, bytes);
    }
    return FH_OK;
}

fh_result fh_world_save(const fh_world *world, void *bytes, size_t capacity, size_t *size) {
    return world && size ? save_snapshot(world, NO_SLOT, bytes, capacity, size) : FH_ERROR_NULL;
}

fh_result fh_mover_save(const fh_world *world, fh_mover_id mover, void *bytes, size_t capacity, size_t *size) {
    fh_result result = FIND_SLOT(world, capsule_slots, mover, size);
    return result == FH_OK ? save_snapshot(world, mover.index, bytes, capacity, size) : result;
}

fh_result fh_character_save(const fh_world *world, fh_character_id character, void *bytes, size_t capacity,
                            size_t *size) {
    fh_mover_id mover = {0, 0};
    fh_result result = fh_character_get_mover(world, character, &mover);
    return result == FH_OK ? fh_mover_save(world, mover, bytes, capacity, size) : result;
}
