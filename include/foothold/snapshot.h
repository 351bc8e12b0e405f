/* Snapshots: versioned bytes that hold one character, or all that changes in a world, on any platform.
 *
 * They name things by key, so they can be restored in another process whose world was built in another order.
 * They hold state, input and settings. They do not hold shapes, user data, or the last step's events and contacts. */
#ifndef FOOTHOLD_SNAPSHOT_H
#define FOOTHOLD_SNAPSHOT_H

#include "foothold/character.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What this release writes. Every later one reads it. */
#define FH_SNAPSHOT_VERSION 2U

/* Each of these sets `size` to the bytes that the snapshot takes. With null `bytes` it does only that.
 * If `capacity` is less, it gives FH_ERROR_CAPACITY and writes nothing. */
FH_API fh_result fh_world_save(const fh_world *world, void *bytes, size_t capacity, size_t *size);
FH_API fh_result fh_character_save(const fh_world *world, fh_character_id character, void *bytes, size_t capacity,
                                   size_t *size);
/* With its character, if it has one. */
FH_API fh_result fh_mover_save(const fh_world *world, fh_mover_id mover, void *bytes, size_t capacity, size_t *size);

/* These create and destroy nothing. They give FH_ERROR_BAD_SNAPSHOT, and change nothing, if the bytes are damaged, or
 * are not of this world: one with colliders of the same keys and shapes, and movers of the same keys. */
FH_API fh_result fh_world_restore(fh_world *world, const void *bytes, size_t size);
/* The key must be the character's own, and the colliders that it stood on or was crushed by must exist. */
FH_API fh_result fh_character_restore(fh_world *world, fh_character_id character, const void *bytes, size_t size);
FH_API fh_result fh_mover_restore(fh_world *world, fh_mover_id mover, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
