/* What a snapshot holds of each kind of object, and in which order. */
#ifndef FOOTHOLD_STATE_SNAPSHOT_RECORDS_H
#define FOOTHOLD_STATE_SNAPSHOT_RECORDS_H

#include "character/fields.h"
#include "core/codec.h"
#include "foothold/snapshot.h"
#include "mover/fields.h"
#include "world/fields.h"

/* A snapshot is two bytes of mark, its kind, its version, the records, and a checksum of all that. */
#define SNAPSHOT_MARK "FH"
#define SNAPSHOT_OF_WORLD 'W'
#define SNAPSHOT_OF_MOVER 'M'
#define SNAPSHOT_HEAD_SIZE 4U
#define SNAPSHOT_CHECKSUM_SIZE 8U

#define OF_ANOTHER_WORLD "it is of a world with other keys or shapes"

/* The colliders that are not fixed follow, each after its key and its outline, and then the movers, after their keys.
 */
typedef struct world_record {
    space_state space;
    uint64_t fixed_digest;
    uint32_t collider_count, mover_count;
} world_record;

/* The structs that a mover's record is drawn from. */
typedef enum part_owner {
    OF_MOVER,
    OF_CAPSULE,
    OF_CHARACTER
} part_owner;

/* One table in a record. */
typedef struct record_part {
    const field_table *table;
    uint32_t offset; /* In its owner. */
    part_owner owner;
    bool optional; /* It tells of this tick, and is left out where there is no room. */
} record_part;

#define MOVER_PART_COUNT 8U
#define COLLIDER_PART_COUNT 2U
/* A bit comes before the first part of the character, and another before the first that is optional. They say whether
 * such parts follow. */
#define FIRST_CHARACTER_PART 2U
#define FIRST_OPTIONAL_PART 5U
extern const record_part fh_mover_parts[MOVER_PART_COUNT];
extern const record_part fh_collider_parts[COLLIDER_PART_COUNT];

/* Null for the character's parts, if the mover has none. */
const void *fh_part_of(const fh_world *world, uint32_t mover, const record_part *part);

/* The record that a part's baselines may be in. */
static inline const void *like_of(const record_part *part, const mover_data *mover, const void *data) {
    return part->owner == OF_CAPSULE ? mover : data;
}

/* Brings a record that was just read to this version's meanings. */
void fh_migrate_mover(uint32_t version, mover_data *mover, character_data *character);

/* Version 1 has no counts, and a fingerprint that must be this world's. */
void fh_code_world(codec *c, const fh_world *world, world_record *record);
/* Tells shapes of other bounds or triangle counts apart. */
uint32_t fh_collider_outline(const fh_world *world, uint32_t index);

#endif
