/* Reads snapshots: once to check them, and only then again to change the world. */
#include "state/snapshot/records.h"

#include <string.h>

static fh_result refuse(fh_world *world, const char *why) {
    char reason[ERROR_TEXT_SIZE];
    /* The reason may be the world's own last message. */
    memcpy(reason, why, strlen(why) + 1);
    fh_set_error(world, "snapshot: %.200s", reason);
    return FH_ERROR_BAD_SNAPSHOT;
}

static const char *envelope_problem(const uint8_t *bytes, size_t size, uint8_t kind) {
    if (size < SNAPSHOT_HEAD_SIZE + SNAPSHOT_CHECKSUM_SIZE || memcmp(bytes, SNAPSHOT_MARK, 2) != 0) {
        return "these bytes are not one";
    }
    size -= SNAPSHOT_CHECKSUM_SIZE;
    uint64_t checksum = fh_checksum(bytes, size);
    for (size_t i = 0; i < SNAPSHOT_CHECKSUM_SIZE; i++) {
        if (bytes[size + i] != (uint8_t)(checksum >> 8 * i)) {
            return "it is damaged: its checksum is wrong";
        }
    }
    if (bytes[3] != FH_SNAPSHOT_VERSION) {
        return "it is of a version that this release does not know";
    }
    return bytes[2] == kind            ? NULL
           : kind == SNAPSHOT_OF_WORLD ? "it is not of a world"
                                       : "it is not of one mover or character";
}

static bool check_mover_record(fh_world *world, const mover_record *record) {
    if (!record->has_character) {
        return fh_mover_check_settings(world, &record->mover.settings);
    }
    fh_character_settings settings = fh_character_settings_of(&record->character, &record->mover.settings);
    return fh_character_check_settings(world, &settings) && fh_character_check_input(world, &record->character.input);
}

static void apply_mover_record(fh_world *world, uint32_t index, mover_record *record, bool in_tick) {
    mover_data *mover = &movers_of(world)->movers[index];
    fh_mover_settings settings = record->mover.settings;
    settings.user_data = mover->settings.user_data;
    /* With its up already in place, applying the settings derives all the rest and moves nothing. */
    record->mover.queued = mover->queued;
    *mover = record->mover;
    mover->up = vec_unit(settings.up);
    fh_mover_apply_settings(world, index, &settings);
    fh_capsule_publish(world, index);
    fh_mover_queue_placing(world, index);
    if (in_tick) {
        capsule_data capsule = *capsule_at(world, index);
        capsule.feet = record->capsule.feet;
        capsule.up = record->capsule.up;
        capsule.height = record->capsule.height;
        fh_capsule_set(world, index, &capsule);
    }
    if (record->has_character) {
        record->character.generation = characters_of(world)->characters[index].generation;
        characters_of(world)->characters[index] = record->character;
    }
}

/* Of any mover if `wanted` is NO_SLOT, as in a world's snapshot. Returns its part of the world's fingerprint. */
static uint64_t read_mover(codec *c, fh_world *world, uint32_t wanted, bool apply) {
    mover_record record = {0};
    fh_code_mover(c, world, &record);
    if (wanted == NO_SLOT) {
        fh_code_mover_in_tick(c, &record);
    }
    uint32_t index = fh_slots_find(&space_of(world)->capsule_slots, record.key);
    codec_require(c, index != NO_SLOT && (wanted == NO_SLOT || index == wanted), "it is of a mover with another key");
    codec_require(c, c->problem || record.has_character == has_character(world, index),
                  "one is a character and the other only a mover");
    codec_require(c, c->problem || check_mover_record(world, &record), core_of(world)->error);
    if (apply) {
        apply_mover_record(world, index, &record, wanted == NO_SLOT);
    }
    return c->problem ? 0 : fh_mover_fingerprint(world, index);
}

static uint64_t read_collider(codec *c, fh_world *world, bool apply) {
    collider_record record = {0};
    fh_code_collider(c, &record);
    uint32_t index = fh_slots_find(&space_of(world)->collider_slots, record.key);
    codec_require(c, index != NO_SLOT, "it names a collider that this world lacks");
    codec_require(c, c->problem || fh_collider_check_state(world, index, &record.collider), core_of(world)->error);
    if (apply) {
        fh_collider_set_state(world, index, &record.collider);
    }
    return c->problem ? 0 : fh_collider_fingerprint(world, index);
}

static void read_world(codec *c, fh_world *world, bool apply) {
    world_record own = fh_world_record(world);
    world_record record = {0};
    fh_code_world(c, &record);
    codec_require(c, record.fingerprint == own.fingerprint, "it is of a world with other keys or shapes");
    uint64_t fingerprint = 0;
    for (uint32_t i = 0; i < space_of(world)->collider_slots.live && !c->problem; i++) {
        fingerprint += read_collider(c, world, apply);
    }
    for (uint32_t i = 0; i < space_of(world)->capsule_slots.live && !c->problem; i++) {
        fingerprint += read_mover(c, world, NO_SLOT, apply);
    }
    codec_require(c, fingerprint == own.fingerprint, "it names something twice");
    if (apply) {
        space_of(world)->dt = record.dt;
        space_of(world)->collider_slots.automatic_keys = record.automatic_collider_keys;
        space_of(world)->capsule_slots.automatic_keys = record.automatic_mover_keys;
    }
}

/* Of the whole world if `mover` is NO_SLOT. */
static fh_result restore_snapshot(fh_world *world, uint32_t mover, const uint8_t *bytes, size_t size) {
    const char *problem = envelope_problem(bytes, size, mover == NO_SLOT ? SNAPSHOT_OF_WORLD : SNAPSHOT_OF_MOVER);
    for (int apply = 0; apply <= 1 && !problem; apply++) {
        codec c = {.in = bytes, .size = size - SNAPSHOT_CHECKSUM_SIZE, .at = SNAPSHOT_HEAD_SIZE};
        if (mover == NO_SLOT) {
            read_world(&c, world, apply);
        } else {
            read_mover(&c, world, mover, apply);
        }
        codec_require(&c, c.at == c.size, "it has bytes left over");
        problem = c.problem;
    }
    return problem ? refuse(world, problem) : FH_OK;
}

fh_result fh_world_restore(fh_world *world, const void *bytes, size_t size) {
    return world && bytes ? restore_snapshot(world, NO_SLOT, bytes, size) : fail_null(world, "bytes");
}

fh_result fh_mover_restore(fh_world *world, fh_mover_id mover, const void *bytes, size_t size) {
    fh_result result = CHECK_SLOT(world, capsule_slots, mover, bytes);
    return result == FH_OK ? restore_snapshot(world, mover.index, bytes, size) : result;
}

fh_result fh_character_restore(fh_world *world, fh_character_id character, const void *bytes, size_t size) {
    fh_mover_id mover = {0, 0};
    fh_result result = explain_slot(world, fh_character_get_mover(world, character, &mover), "character", "world");
    return result == FH_OK ? fh_mover_restore(world, mover, bytes, size) : result;
}
