/* What a snapshot holds of each kind of object, and in which order. */
#ifndef FOOTHOLD_STATE_SNAPSHOT_RECORDS_H
#define FOOTHOLD_STATE_SNAPSHOT_RECORDS_H

#include "character/fields.h"
#include "foothold/snapshot.h"
#include "mover/fields.h"
#include "state/snapshot/codec.h"
#include "world/collider_fields.h"

/* A snapshot is two bytes of mark, its kind, its version, the records, and a checksum of all that. */
#define SNAPSHOT_MARK "FH"
#define SNAPSHOT_OF_WORLD 'W'
#define SNAPSHOT_OF_MOVER 'M'
#define SNAPSHOT_HEAD_SIZE 4U
#define SNAPSHOT_CHECKSUM_SIZE 8U

/* Its colliders follow, and then its movers. Each begins with its key. */
typedef struct world_record {
    uint64_t fingerprint;
    uint64_t automatic_collider_keys, automatic_mover_keys;
    float dt;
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

void fh_code_world(codec *c, world_record *record);
world_record fh_world_record(const fh_world *world);
uint64_t fh_mover_fingerprint(const fh_world *world, uint32_t index);
uint64_t fh_collider_fingerprint(const fh_world *world, uint32_t index);

#endif
