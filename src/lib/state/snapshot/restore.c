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
    if (bytes[3] < 1 || bytes[3] > FH_SNAPSHOT_VERSION) {
        return "it is of a version that this release does not know";
    }
    return bytes[2] == kind            ? NULL
           : kind == SNAPSHOT_OF_WORLD ? "it is not of a world"
                                       : "it is not of one mover or character";
}

static void require_needed(void *context, const field_row *row, uint64_t key) {
    (void)key;
    codec_require(context, !row->needed, "it names a collider that this world lacks");
}

/* Of any mover if `wanted` is NO_SLOT, as in a world's snapshot. Returns its part of the world's fingerprint. */
static uint64_t read_mover(codec *c, fh_world *world, uint32_t wanted, bool apply) {
    uint32_t index = fh_slots_find(&space_of(world)->capsule_slots, fh_code_key(c, 0));
    codec_require(c, index != NO_SLOT && (wanted == NO_SLOT || index == wanted), "it is of a mover with another key");
    if (c->problem) {
        return 0;
    }
    bool is_character = has_character(world, index);
    mover_data mover = {0};
    capsule_data capsule = {0};
    character_data character = is_character ? characters_of(world)->characters[index] : (character_data){0};
    char *owners[] = {(char *)&mover, (char *)&capsule, (char *)&character};
    codec absent = {.in = c->in};
    bool with_optional = true;
    for (uint32_t i = 0; i < MOVER_PART_COUNT; i++) {
        const record_part *part = &fh_mover_parts[i];
        if (i == FIRST_CHARACTER_PART) {
            codec_require(c, fh_code_bool(c, false) == is_character, "one is a character and the other only a mover");
        } else if (i == FIRST_OPTIONAL_PART) {
            with_optional = c->version > 1 ? fh_code_bool(c, false) : wanted == NO_SLOT;
        }
        char *data = owners[part->owner] + part->offset;
        if (is_character || part->owner != OF_CHARACTER) {
            fh_read_fields(with_optional ? c : &absent, part->table, data,
                           part->owner == OF_CAPSULE ? owners[OF_MOVER] : data);
        }
    }
    if (apply) {
        fh_mover_set_state(world, index, &mover, with_optional ? &capsule : NULL);
        if (is_character) {
            fh_character_set_state(world, index, &character);
        }
    } else if (!c->problem) {
        codec_require(c,
                      fh_mover_check_state(world, &mover, with_optional ? &capsule : NULL) &&
                          (!is_character || fh_character_check_state(world, &character)),
                      core_of(world)->error);
    }
    return fh_mover_fingerprint(world, index);
}

static uint64_t read_collider(codec *c, fh_world *world, bool apply) {
    collider_data state = {0};
    uint32_t index = fh_slots_find(&space_of(world)->collider_slots, fh_code_key(c, 0));
    for (const record_part *part = fh_collider_parts; part < fh_collider_parts + COLLIDER_PART_COUNT; part++) {
        fh_read_fields(c, part->table, (char *)&state + part->offset, (char *)&state + part->offset);
    }
    codec_require(c, index != NO_SLOT, "it names a collider that this world lacks");
    codec_require(c, c->problem || fh_collider_prepare_state(world, index, &state) == FH_OK, core_of(world)->error);
    if (apply) {
        fh_collider_set_state(world, index, &state);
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
        codec c = {.in = bytes,
                   .size = size - SNAPSHOT_CHECKSUM_SIZE,
                   .at = SNAPSHOT_HEAD_SIZE,
                   .version = bytes[3],
                   .ids = ids_of(world),
                   .lost = require_needed,
                   .lost_context = &c};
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
