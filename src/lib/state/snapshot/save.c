/* Writes snapshots. */
#include "state/snapshot/records.h"

/* For a record's key, a collider's outline and the bits between parts, or for a world's own record. */
#define MOST_FRAMING_BYTES 64U

/* How much of the optional parts is written: none, or all but for the contacts past `detail` - 1. */
#define NO_DETAIL 0U
#define FULL_DETAIL (FH_MAX_CONTACTS + 1U)

static void save_mover(codec *c, const fh_world *world, uint32_t index, uint32_t detail) {
    fh_code_key(c, capsule_key(world, index));
    for (uint32_t i = 0; i < MOVER_PART_COUNT; i++) {
        const record_part *part = &fh_mover_parts[i];
        const void *data = fh_part_of(world, index, part);
        if (i == FIRST_CHARACTER_PART || i == FIRST_OPTIONAL_PART) {
            fh_code_bool(c, part->optional ? detail != NO_DETAIL : data != NULL);
        }
        if (data && (detail != NO_DETAIL || !part->optional)) {
            c->most_items = part->optional && detail != FULL_DETAIL ? detail - 1 : UINT32_MAX;
            part->table->write(c, data, like_of(part, mover_at(world, index), data));
        }
    }
}

static void save_collider(codec *c, const fh_world *world, uint32_t index) {
    fh_code_key(c, collider_key(world, index));
    fh_code_whole(c, fh_collider_outline(world, index));
    for (const record_part *part = fh_collider_parts; part < fh_collider_parts + COLLIDER_PART_COUNT; part++) {
        const char *data = (const char *)collider_at(world, index) + part->offset;
        part->table->write(c, data, data);
    }
}

static void save_world(codec *c, const fh_world *world) {
    const slot_table *colliders = &space_of(world)->collider_slots;
    world_record record = {fh_space_state(world), space_of(world)->fixed_digest, colliders->live - colliders->pinned,
                           capsule_count(world)};
    fh_code_world(c, world, &record);
    for (uint32_t rank = colliders->pinned; rank < colliders->live; rank++) {
        save_collider(c, world, colliders->live_indices[rank]);
    }
    for (uint32_t rank = 0; rank < capsule_count(world); rank++) {
        save_mover(c, world, live_capsule(world, rank), FULL_DETAIL);
    }
}

/* Of the whole world if `mover` is NO_SLOT. Returns its size. The bytes are a snapshot only if that fits. */
static size_t write_snapshot(const fh_world *world, uint32_t mover, uint32_t detail, uint8_t *bytes, size_t capacity) {
    codec c = {.out = bytes,
               .size = capacity,
               .at = SNAPSHOT_HEAD_SIZE,
               .version = FH_SNAPSHOT_VERSION,
               .most_items = UINT32_MAX,
               .ids = ids_of(world)};
    if (mover == NO_SLOT) {
        save_world(&c, world);
    } else {
        save_mover(&c, world, mover, detail);
    }
    if (bytes && c.at + SNAPSHOT_CHECKSUM_SIZE <= capacity) {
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

static uint64_t most_record_bytes(const record_part *parts, uint32_t count) {
    uint64_t most = MOST_FRAMING_BYTES;
    for (uint32_t i = 0; i < count; i++) {
        most += fh_most_bytes(parts[i].table);
    }
    return most;
}

static uint64_t most_world_bytes(const fh_world *world) {
    const slot_table *colliders = &space_of(world)->collider_slots;
    return SNAPSHOT_HEAD_SIZE + MOST_FRAMING_BYTES + SNAPSHOT_CHECKSUM_SIZE +
           (colliders->live - colliders->pinned) * most_record_bytes(fh_collider_parts, COLLIDER_PART_COUNT) +
           capsule_count(world) * most_record_bytes(fh_mover_parts, MOVER_PART_COUNT);
}

fh_result fh_world_save(const fh_world *world, void *bytes, size_t capacity, size_t *size) {
    if (!world || !size) {
        return FH_ERROR_NULL;
    }
    /* A buffer that is too small must stay as it is, so one that may be is measured for first. */
    if (!bytes || capacity < most_world_bytes(world)) {
        *size = write_snapshot(world, NO_SLOT, FULL_DETAIL, NULL, 0);
        if (!bytes || *size > capacity) {
            return bytes ? FH_ERROR_CAPACITY : FH_OK;
        }
    }
    *size = write_snapshot(world, NO_SLOT, FULL_DETAIL, bytes, capacity);
    return FH_OK;
}

fh_result fh_mover_save(const fh_world *world, fh_mover_id mover, void *bytes, size_t capacity, size_t *size) {
    fh_result result = FIND_SLOT(world, capsule_slots, mover, size);
    if (result != FH_OK) {
        return result;
    }
    uint8_t draft[FH_CHARACTER_SNAPSHOT_BUDGET];
    *size = write_snapshot(world, mover.index, FULL_DETAIL, draft, sizeof draft);
    for (uint32_t detail = mover_at(world, mover.index)->contact_count + 1;
         *size > sizeof draft && detail-- > NO_DETAIL;) {
        *size = write_snapshot(world, mover.index, detail, draft, sizeof draft);
    }
    if (!bytes || *size > capacity) {
        return bytes ? FH_ERROR_CAPACITY : FH_OK;
    }
    if (*size <= sizeof draft) {
        memcpy(bytes, draft, *size);
    } else {
        write_snapshot(world, mover.index, NO_DETAIL, bytes, capacity);
    }
    return FH_OK;
}

fh_result fh_character_save(const fh_world *world, fh_character_id character, void *bytes, size_t capacity,
                            size_t *size) {
    fh_mover_id mover = {0, 0};
    fh_result result = fh_character_get_mover(world, character, &mover);
    return result == FH_OK ? fh_mover_save(world, mover, bytes, capacity, size) : result;
}
