/* Baked levels: a world's shapes and colliders as bytes, which load quickly and give the same world on every platform.
 *
 * A baked level holds each collider's shape, key, name, pose and settings. It holds no movers and no user data. */
#ifndef FOOTHOLD_LEVEL_H
#define FOOTHOLD_LEVEL_H

#include "foothold/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What this release writes. Every later one reads it. */
#define FH_LEVEL_VERSION 1U

/* A collider and its name. Names are UTF-8, may be empty, and need not be unique. */
typedef struct fh_level_collider {
    fh_collider_id collider;
    const char *name;
} fh_level_collider;

typedef struct fh_level_info {
    uint64_t id;      /* What fh_level_id gave for the world that was saved. */
    const char *name; /* Points into the level's bytes. */
    uint32_t version;
    uint32_t shape_count, collider_count;
} fh_level_info;

/* Where a level goes, for a world that holds several. */
typedef struct fh_level_placement {
    fh_pos position;
    fh_quat rotation;
    uint64_t key_offset; /* 0. Added to the key of each collider. */
} fh_level_placement;

/* Saves every collider as it is now. `name` is the level's own and may be null. Colliders that `named` leaves out get
 * an empty name. Sets `size` to the bytes that the level takes, and with null `bytes` does only that. If `capacity` is
 * less, it gives FH_ERROR_CAPACITY and writes nothing. */
FH_API fh_result fh_level_save(fh_world *world, const char *name, const fh_level_collider *named, uint32_t named_count,
                               void *bytes, size_t capacity, size_t *size);

/* Reads only the start of a level. Gives FH_ERROR_BAD_LEVEL if it is none, is cut short or is of a later version;
 * fh_level_load then says which. */
FH_API fh_result fh_level_get_info(const void *bytes, size_t size, fh_level_info *info);

FH_API fh_level_placement fh_default_level_placement(void);
/* Adds a level's shapes and colliders to a world. A null `placement` leaves them where they were saved. Unless it is
 * null, `colliders` gets each collider in order of its saved key, with a name that points into `bytes`; `capacity` must
 * then be at least the level's collider_count. The shapes have ids until you destroy them, and the world keeps no
 * pointer to `bytes`. Gives FH_ERROR_BAD_LEVEL for damaged bytes, and FH_ERROR_DUPLICATE_KEY if a key is taken. */
FH_API fh_result fh_level_load(fh_world *world, const void *bytes, size_t size, const fh_level_placement *placement,
                               fh_level_collider *colliders, uint32_t capacity);

/* Tells whether two worlds have the same level, however each was built. It covers the key and shape of every collider,
 * and the pose and settings of the fixed ones, so play does not change it. It finds accidents, and is no signature. */
FH_API uint64_t fh_level_id(const fh_world *world);

#ifdef __cplusplus
}
#endif

#endif
