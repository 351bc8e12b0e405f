/* The public functions that restore, and the checks on a snapshot as a whole. */
#include "state/snapshot/reader.h"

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

/* Of the whole world if `mover` is NO_SLOT. */
static fh_result restore(fh_world *world, uint32_t mover, const uint8_t *bytes, size_t size, mismatch_list *list) {
    const char *problem = envelope_problem(bytes, size, mover == NO_SLOT ? SNAPSHOT_OF_WORLD : SNAPSHOT_OF_MOVER);
    if (problem) {
        return refuse(world, problem);
    }
    reader r = {.codec = {.in = bytes,
                          .size = size - SNAPSHOT_CHECKSUM_SIZE,
                          .at = SNAPSHOT_HEAD_SIZE,
                          .version = bytes[3],
                          .ids = ids_of(world)},
                .world = world,
                .mismatches = list};
    if (mover == NO_SLOT) {
        fh_read_world(&r);
    } else {
        fh_read_one_mover(&r, mover);
    }
    return r.out_of_memory ? FH_ERROR_OUT_OF_MEMORY : r.codec.problem ? refuse(world, r.codec.problem) : FH_OK;
}

static fh_result restore_partial(fh_world *world, uint32_t mover, const void *bytes, size_t size,
                                 fh_mismatch *mismatches, uint32_t capacity, uint32_t *count) {
    if (!count) {
        return fail_null(world, "count");
    }
    mismatch_list list = {mismatches, mismatches ? capacity : 0, 0};
    fh_result result = restore(world, mover, bytes, size, &list);
    if (result == FH_OK) {
        *count = list.count;
    }
    return result;
}

fh_result fh_world_restore(fh_world *world, const void *bytes, size_t size) {
    return world && bytes ? restore(world, NO_SLOT, bytes, size, NULL) : fail_null(world, "bytes");
}

fh_result fh_world_restore_partial(fh_world *world, const void *bytes, size_t size, fh_mismatch *mismatches,
                                   uint32_t capacity, uint32_t *count) {
    return world && bytes ? restore_partial(world, NO_SLOT, bytes, size, mismatches, capacity, count)
                          : fail_null(world, "bytes");
}

fh_result fh_mover_restore(fh_world *world, fh_mover_id mover, const void *bytes, size_t size) {
    fh_result result = CHECK_SLOT(world, capsule_slots, mover, bytes);
    return result == FH_OK ? restore(world, mover.index, bytes, size, NULL) : result;
}

fh_result fh_mover_restore_partial(fh_world *world, fh_mover_id mover, const void *bytes, size_t size,
                                   fh_mismatch *mismatches, uint32_t capacity, uint32_t *count) {
    fh_result result = CHECK_SLOT(world, capsule_slots, mover, bytes);
    return result == FH_OK ? restore_partial(world, mover.index, bytes, size, mismatches, capacity, count) : result;
}

fh_result fh_character_restore(fh_world *world, fh_character_id character, const void *bytes, size_t size) {
    fh_mover_id mover = {0, 0};
    fh_result result = explain_slot(world, fh_character_get_mover(world, character, &mover), "character", "world");
    return result == FH_OK ? fh_mover_restore(world, mover, bytes, size) : result;
}

fh_result fh_character_restore_partial(fh_world *world, fh_character_id character, const void *bytes, size_t size,
                                       fh_mismatch *mismatches, uint32_t capacity, uint32_t *count) {
    fh_mover_id mover = {0, 0};
    fh_result result = explain_slot(world, fh_character_get_mover(world, character, &mover), "character", "world");
    return result == FH_OK ? fh_mover_restore_partial(world, mover, bytes, size, mismatches, capacity, count) : result;
}
