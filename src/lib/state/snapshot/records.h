/* What a snapshot holds of each kind of object. */
#ifndef FOOTHOLD_STATE_SNAPSHOT_RECORDS_H
#define FOOTHOLD_STATE_SNAPSHOT_RECORDS_H

#include "character/character.h"
#include "foothold/snapshot.h"
#include "state/snapshot/codec.h"

/* A snapshot is two bytes of mark, its kind, its version, the records, and a checksum of all that. */
#define SNAPSHOT_MARK "FH"
#define SNAPSHOT_OF_WORLD 'W'
#define SNAPSHOT_OF_MOVER 'M'
#define SNAPSHOT_HEAD_SIZE 4U
#define SNAPSHOT_CHECKSUM_SIZE 8U

/* Its colliders follow, and then its movers. */
typedef struct world_record {
    uint64_t fingerprint;
    uint64_t automatic_collider_keys, automatic_mover_keys;
    float dt;
} world_record;

typedef struct mover_record {
    uint64_t key;
    mover_data mover;
    bool has_character;
    character_data character;
    capsule_data capsule; /* Only in a world's snapshot. */
} mover_record;

typedef struct collider_record {
    uint64_t key;
    collider_data collider;
} collider_record;

/* To read, pass a zeroed record. The world is where the keys of other objects are looked up. */
void fh_code_mover(codec *c, const fh_world *world, mover_record *record);
/* Where it blocks the others, and how the tick's start moved it. */
void fh_code_mover_in_tick(codec *c, mover_record *record);
void fh_code_collider(codec *c, collider_record *record);
void fh_code_world(codec *c, world_record *record);

world_record fh_world_record(const fh_world *world);
uint64_t fh_mover_fingerprint(const fh_world *world, uint32_t index);
uint64_t fh_collider_fingerprint(const fh_world *world, uint32_t index);

#endif
