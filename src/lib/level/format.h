/* The bytes of a baked level, which docs/levels.md lays out. Numbers have their lowest byte first. */
#ifndef FOOTHOLD_LEVEL_FORMAT_H
#define FOOTHOLD_LEVEL_FORMAT_H

#include "core/codec.h"
#include "foothold/level.h"
#include "world/fields.h"

#define LEVEL_MARK "FHLV"
#define LEVEL_WORD sizeof(uint32_t)
#define LEVEL_CHECKSUM_SIZE sizeof(uint64_t)

typedef struct level_head {
    fh_level_info info;
    uint32_t settings_version; /* The snapshot version in which the colliders' settings are written. */
    uint64_t size;             /* Of the whole level. */
    uint64_t automatic_keys;   /* How many the world had handed out. */
} level_head;

typedef struct collider_record {
    uint32_t shape; /* Its number in the level. */
    const char *name;
    fh_collider_def def;
} collider_record;

static inline uint32_t word_at(const uint8_t *from) {
    return from[0] | (uint32_t)from[1] << 8 | (uint32_t)from[2] << 16 | (uint32_t)from[3] << 24;
}

static inline void put_word(uint8_t *to, uint32_t word) {
    for (uint32_t i = 0; i < LEVEL_WORD; i++) {
        to[i] = (uint8_t)(word >> 8 * i);
    }
}

static inline float float_at(const uint8_t *from) {
    uint32_t word = word_at(from);
    float number = 0;
    memcpy(&number, &word, sizeof number);
    return number;
}

static inline void put_float(uint8_t *to, float number) {
    uint32_t word = 0;
    memcpy(&word, &number, sizeof word);
    put_word(to, word);
}

/* ---- records.c ---- */

/* The next `count` items, or null if the bytes end first. */
const uint8_t *fh_level_take(codec *c, uint64_t count, size_t item_size);
/* Room for the next `count` items, or null if the codec only counts. */
uint8_t *fh_level_room(codec *c, size_t count, size_t item_size);

/* These read or write, as the codec does. Those of a number return it. */
uint32_t fh_level_code_word(codec *c, uint32_t word);
uint64_t fh_level_code_wide(codec *c, uint64_t wide);
float fh_level_code_float(codec *c, float number);
void fh_level_code_head(codec *c, level_head *head);
void fh_level_code_collider(codec *c, collider_record *record);

/* The oldest snapshot version that has every setting of a collider. */
uint32_t fh_level_settings_version(void);

/* ---- checksum.c ---- */

uint64_t fh_level_checksum(const uint8_t *bytes, size_t size);

/* ---- shapes.c ---- */

void fh_level_write_shape(codec *c, const shape_data *shape);
/* With FH_ERROR_BAD_LEVEL, the codec has the problem. */
fh_result fh_level_read_shape(codec *c, fh_world *world, fh_shape_id *shape);

#endif
