/* Field tables: a row for each setting and each piece of state. Defaults, checks, snapshots, the hash and access by
 * name all come from them. core/row.h has the words that rows are written in. */
#ifndef FOOTHOLD_CORE_FIELD_H
#define FOOTHOLD_CORE_FIELD_H

#include "core/check.h"
#include "foothold/fields.h"

#include <string.h>

/* With a sanitizer's checks in it, an unrolled table takes ten times as long to compile. */
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && !defined(FH_SANITIZED)
#define FIELD_INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 128")
#else
#define FIELD_INLINE static inline
#define UNROLLED
#endif

/* Of each value in a row. The numbers come first, and are those of fh_field_type. */
typedef enum field_type {
    FIELD_BOOL = FH_FIELD_BOOL,
    FIELD_UINT8 = FH_FIELD_UINT8,
    FIELD_UINT16 = FH_FIELD_UINT16,
    FIELD_UINT32 = FH_FIELD_UINT32,
    FIELD_FLOAT = FH_FIELD_FLOAT,
    FIELD_DOUBLE = FH_FIELD_DOUBLE,
    FIELD_COLLIDER, /* An id. It is saved and hashed by its key, and one of something destroyed as an id of zeros. */
    FIELD_MOVER,
    FIELD_LIST
} field_type;

typedef enum field_rule {
    RULE_RANGE,
    RULE_DIRECTION, /* A vector or a rotation that can be normalised. */
    RULE_UNIT       /* A vector of length 1. */
} field_rule;

#define FIELD_MOST_PARTS 4 /* as in a rotation */

typedef struct field_row {
    uint8_t type;         /* A field_type. */
    uint8_t rule;         /* A field_rule. */
    uint8_t unit;         /* An fh_unit. */
    bool array;           /* All its values have the first default and the first baseline. */
    bool needed;          /* A restore is refused if what this id names is missing. */
    bool looks;           /* It is left out of the hash. */
    bool migrated;        /* It is retired, but an older snapshot's value is still read into the record. */
    uint8_t since, until; /* Snapshot versions: its first, and its last if it has been retired. */
    uint8_t when_size;
    uint16_t offset, size;
    /* These hold an offset plus one, so that zero is none. */
    uint16_t when;                /* A bool or a whole number. While that is zero, this row has no value. */
    uint16_t like;                /* The member that is its baseline. */
    uint16_t key_at;              /* For an id whose key is kept, also after it is destroyed. */
    uint16_t count_at, item_size; /* Of a list. */
    /* What costs one bit in a snapshot, and what an older snapshot gives. Never change it. */
    double baseline[FIELD_MOST_PARTS];
    double lowest, highest;
    double usual[FIELD_MOST_PARTS];
    const struct field_table *items; /* Of a list. They hold no lists. */
    const char *name, *scene_key, *choices;
} field_row;

/* Where ids get their keys. */
typedef struct id_tables {
    const slot_table *colliders, *movers;
} id_tables;

struct codec;

/* core/table.h makes one. `like` is the record that SINCE_LIKE refers to. */
typedef struct field_table {
    const field_row *rows;
    uint32_t count;
    uint32_t prefix; /* The length of what begins each name, and is said only of the struct around this one. */
    bool (*holds)(const void *record);
    /* A value at its baseline adds nothing, so a new row changes no hash. */
    uint64_t (*hash)(const void *record, const void *like, id_tables ids);
    void (*read)(struct codec *c, void *record, const void *like);
    void (*write)(struct codec *c, const void *record, const void *like);
} field_table;

/* Writes the defaults, and leaves the members that have no row. */
void fh_fields_default(const field_table *table, void *record);
/* On failure the world's error names the field. */
bool fh_fields_check(fh_world *world, const field_table *table, const void *record);

static inline uint64_t fields_hash(const field_table *table, const void *record, const void *like, id_tables ids,
                                   uint64_t seed) {
    return digest_word(scramble(seed), table->hash(record, like, ids));
}

/* Odd, with no pattern in its bits: its multiples tell the places of values apart in a hash. */
#define PLACE_STRIDE 0xA24BAED4963EE407ULL

/* The parts of a table's own functions that are not numbers. */
bool fh_items_hold(const field_row *row, const unsigned char *record);
uint64_t fh_hash_items(const field_row *row, const unsigned char *record, id_tables ids, uint64_t place);
uint64_t fh_hash_id(const field_row *row, const unsigned char *record, id_tables ids, uint64_t place);

FIELD_INLINE uint32_t field_width(uint32_t type) {
    return type <= FIELD_UINT8 ? 1 : type == FIELD_UINT16 ? 2 : type <= FIELD_FLOAT ? 4 : 8;
}

FIELD_INLINE uint32_t field_length(const field_row *row) { return row->size / field_width(row->type); }

/* A number as its bits, in the low end of a word. */
FIELD_INLINE uint64_t field_load(uint32_t type, const unsigned char *at) {
    uint16_t half = 0;
    uint32_t word = 0;
    uint64_t wide = 0;
    switch (field_width(type)) {
    case 1:
        return *at;
    case 2:
        memcpy(&half, at, sizeof half);
        return half;
    case 4:
        memcpy(&word, at, sizeof word);
        return word;
    default:
        memcpy(&wide, at, sizeof wide);
        return wide;
    }
}

FIELD_INLINE void field_store(uint32_t type, unsigned char *at, uint64_t bits) {
    uint16_t half = (uint16_t)bits;
    uint32_t word = (uint32_t)bits;
    switch (field_width(type)) {
    case 1:
        *at = (unsigned char)bits;
        break;
    case 2:
        memcpy(at, &half, sizeof half);
        break;
    case 4:
        memcpy(at, &word, sizeof word);
        break;
    default:
        memcpy(at, &bits, sizeof bits);
    }
}

/* The type must be able to hold the number. */
FIELD_INLINE uint64_t field_bits(uint32_t type, double number) {
    if (type == FIELD_FLOAT) {
        float narrow = (float)number;
        return field_load(type, (const unsigned char *)&narrow);
    }
    return type == FIELD_DOUBLE ? field_load(type, (const unsigned char *)&number) : (uint32_t)number;
}

FIELD_INLINE double field_number(uint32_t type, const unsigned char *at) {
    if (type == FIELD_FLOAT) {
        float narrow = 0;
        memcpy(&narrow, at, sizeof narrow);
        return (double)narrow;
    }
    if (type == FIELD_DOUBLE) {
        double wide = 0;
        memcpy(&wide, at, sizeof wide);
        return wide;
    }
    return (double)(uint32_t)field_load(type, at);
}

FIELD_INLINE uint64_t field_baseline(const field_row *row, const unsigned char *like, uint32_t part) {
    return row->like ? field_load(row->type, like + row->like - 1 + (size_t)part * field_width(row->type))
                     : field_bits(row->type, row->baseline[row->array ? 0 : part]);
}

/* Of an array. Its values are all alike if it equals itself moved on by one. */
FIELD_INLINE bool field_at_baseline(const field_row *row, const unsigned char *record, const unsigned char *like) {
    const unsigned char *at = record + row->offset;
    return row->like ? memcmp(at, like + row->like - 1, row->size) == 0
                     : field_load(row->type, at) == field_baseline(row, like, 0) &&
                           memcmp(at, at + field_width(row->type), row->size - field_width(row->type)) == 0;
}

FIELD_INLINE bool field_applies(const field_row *row, const unsigned char *record) {
    return !row->when || field_load(row->when_size == 1 ? FIELD_BOOL : FIELD_UINT32, record + row->when - 1) != 0;
}

FIELD_INLINE uint32_t field_item_count(const field_row *row, const unsigned char *record) {
    return (uint32_t)field_load(FIELD_UINT32, record + row->count_at);
}

FIELD_INLINE const slot_table *field_slots(const field_row *row, id_tables ids) {
    return row->type == FIELD_COLLIDER ? ids.colliders : ids.movers;
}

/* Whether an id names anything. If not, the key is zero, unless the row keeps it. */
FIELD_INLINE bool field_key(const field_row *row, const unsigned char *record, id_tables ids, uint64_t *key) {
    const slot_table *slots = field_slots(row, ids);
    fh_collider_id id; /* A mover's is laid out alike. */
    memcpy(&id, record + row->offset, sizeof id);
    bool exists = slot_matches(slots, id.index, id.generation);
    *key = exists ? slots->slots[id.index].key : 0;
    if (row->key_at) {
        memcpy(key, record + row->key_at - 1, sizeof *key);
    }
    return exists;
}

/* A bound as the row's type rounds it. */
FIELD_INLINE double field_bound(const field_row *row, double bound) {
    return row->type == FIELD_FLOAT ? (double)(float)bound : bound;
}

FIELD_INLINE bool field_in_range(const field_row *row, const unsigned char *at) {
    double number = field_number(row->type, at);
    return number >= field_bound(row, row->lowest) && number <= field_bound(row, row->highest);
}

FIELD_INLINE bool field_length_holds(const field_row *row, double squared) {
    const double shortest_unit = 0.999;
    const double longest_unit = 1.001;
    return row->rule == RULE_UNIT ? squared >= shortest_unit * shortest_unit && squared <= longest_unit * longest_unit
                                  : row->rule == RULE_RANGE || can_normalise(squared);
}

#endif
