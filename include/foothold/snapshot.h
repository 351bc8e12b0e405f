/* Snapshots: versioned bytes that hold one character, or all that changes in a world, on any platform.
 *
 * They name things by key, so they can be restored in another process whose world was built in another order.
 * They hold state, input and settings. A world's also holds the last step's events, results and contacts, and a
 * character's as many of them as fit. They do not hold shapes, user data or fixed colliders. */
#ifndef FOOTHOLD_SNAPSHOT_H
#define FOOTHOLD_SNAPSHOT_H

#include "foothold/character.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What this release writes. Every later one reads it. */
#define FH_SNAPSHOT_VERSION 3U
/* Bytes. A character's or a mover's snapshot leaves out contacts, and then the last step's results, to stay within it.
 */
#define FH_CHARACTER_SNAPSHOT_BUDGET 512U

/* Each of these sets `size` to the bytes that the snapshot takes. With null `bytes` it does only that.
 * If `capacity` is less, it gives FH_ERROR_CAPACITY and writes nothing. */
FH_API fh_result fh_world_save(const fh_world *world, void *bytes, size_t capacity, size_t *size);
FH_API fh_result fh_character_save(const fh_world *world, fh_character_id character, void *bytes, size_t capacity,
                                   size_t *size);
/* With its character, if it has one. */
FH_API fh_result fh_mover_save(const fh_world *world, fh_mover_id mover, void *bytes, size_t capacity, size_t *size);

/* These create and destroy nothing. They give FH_ERROR_BAD_SNAPSHOT, and change nothing, if the bytes are damaged, or
 * are not of this world: one with colliders of the same keys and shapes, the same fixed ones, and movers of the same
 * keys. Where a snapshot names something that had been destroyed, its id comes back as zeros. */
FH_API fh_result fh_world_restore(fh_world *world, const void *bytes, size_t size);
/* The key must be the character's own, and the colliders that it stood on or was crushed by must exist. */
FH_API fh_result fh_character_restore(fh_world *world, fh_character_id character, const void *bytes, size_t size);
FH_API fh_result fh_mover_restore(fh_world *world, fh_mover_id mover, const void *bytes, size_t size);

/* How a world differs from the one that a snapshot is of. */
typedef enum fh_mismatch_kind {
    FH_MISMATCH_COLLIDER_MISSING = 0, /* The snapshot has it, and the world does not. */
    FH_MISMATCH_COLLIDER_EXTRA = 1,   /* The world has it, and the snapshot does not. It stays as it is. */
    FH_MISMATCH_COLLIDER_CHANGED = 2, /* It has another shape, or is now fixed in another state. It stays as it is. */
    FH_MISMATCH_MOVER_MISSING = 3,
    FH_MISMATCH_MOVER_EXTRA = 4,
    FH_MISMATCH_MOVER_CHANGED = 5, /* One is a character and the other only a mover. It stays as it is. */
    FH_MISMATCH_FIXED_CHANGED = 6, /* The fixed colliders are not the same. A snapshot cannot tell which: no key. */
    /* A mover stood on, touched or was in something that the world lacks. It is restored as if that had just been
     * destroyed: it falls, or leaves the trigger, in its next step. */
    FH_MISMATCH_LOST_COLLIDER = 7,
    FH_MISMATCH_LOST_MOVER = 8
} fh_mismatch_kind;

typedef struct fh_mismatch {
    fh_mismatch_kind kind;
    uint64_t key;       /* Of the collider or the mover that the kind names. */
    uint64_t mover_key; /* Of the mover that lost it. Zero for the other kinds. */
} fh_mismatch;

/* For worlds that stream: these restore all that still applies, and list the rest. `count` says how many mismatches
 * there are, of which the first `capacity` are written; `mismatches` may be null. They still refuse damaged bytes, a
 * snapshot of another character, and a world's snapshot of version 1 whose keys or shapes differ. */
FH_API fh_result fh_world_restore_partial(fh_world *world, const void *bytes, size_t size, fh_mismatch *mismatches,
                                          uint32_t capacity, uint32_t *count);
FH_API fh_result fh_character_restore_partial(fh_world *world, fh_character_id character, const void *bytes,
                                              size_t size, fh_mismatch *mismatches, uint32_t capacity, uint32_t *count);
FH_API fh_result fh_mover_restore_partial(fh_world *world, fh_mover_id mover, const void *bytes, size_t size,
                                          fh_mismatch *mismatches, uint32_t capacity, uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
