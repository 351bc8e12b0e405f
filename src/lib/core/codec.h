/* Reads or writes values as a snapshot holds them.
 *
 * Each value takes one bit, eight to a byte that comes before them, and the value follows only if it differs from its
 * baseline. Floats are their IEEE bits, lowest byte first. Whole numbers are seven bits to a byte, lowest first. */
#ifndef FOOTHOLD_CORE_CODEC_H
#define FOOTHOLD_CORE_CODEC_H

#include "core/field.h"

/* Told of each id that was read and names something that the world lacks. */
typedef void (*lost_fn)(void *context, const field_row *row, uint64_t key);

typedef struct codec {
    const uint8_t *in; /* Null when writing. */
    uint8_t *out;
    size_t size; /* Of either. What is written past it is only counted. */
    size_t at;
    size_t bits_at;
    uint32_t bits;       /* Their byte, when reading. */
    uint32_t mask;       /* Of the next bit in it. Zero starts a new byte. */
    uint32_t version;    /* A row that it lacks is read as its baseline. */
    uint32_t most_items; /* A longer list is cut short in writing. */
    const char *problem; /* The first thing wrong with what was read. */
    id_tables ids;
    lost_fn lost;
    void *lost_context;
} codec;

static inline void codec_require(codec *c, bool holds, const char *problem) {
    if (c->in && !holds && !c->problem) {
        c->problem = problem;
    }
}

/* These return the value, read or written. */
bool fh_code_bool(codec *c, bool value);
uint64_t fh_code_whole(codec *c, uint64_t value);
uint64_t fh_code_key(codec *c, uint64_t key);
float fh_code_float(codec *c, float value);

/* The parts of a table's own reader and writer. `record` is only read when writing. */
void fh_code_next_bits(codec *c);
/* A number that differs from its baseline, as in field_load. */
uint64_t fh_code_number(codec *c, uint32_t type, bool tuned, uint64_t bits);
void fh_code_id(codec *c, const field_row *row, unsigned char *record);
void fh_code_array(codec *c, const field_row *row, bool tuned, unsigned char *record, const unsigned char *like);
void fh_code_list(codec *c, const field_row *row, unsigned char *record);

FIELD_INLINE bool code_bit(codec *c, bool reads, bool bit) {
    if (c->mask == 0) {
        fh_code_next_bits(c);
    }
    uint32_t mask = c->mask;
    c->mask = mask << 1 & UINT8_MAX;
    if (reads) {
        return c->bits & mask;
    }
    if (bit && c->bits_at < c->size) {
        c->out[c->bits_at] |= (uint8_t)mask;
    }
    return bit;
}

FIELD_INLINE bool in_version(const field_row *row, uint32_t version) {
    return row->since <= version && (!row->until || version <= row->until);
}

/* Whether reading the row writes to the record. */
FIELD_INLINE bool is_stored(const field_row *row, uint32_t version) {
    return !row->until || (row->migrated && in_version(row, version));
}

/* One of a row's numbers. If it is not `coded`, it is its baseline. */
FIELD_INLINE void code_part(codec *c, bool reads, const field_row *row, bool tuned, unsigned char *record,
                            const unsigned char *like, uint32_t part, bool coded) {
    unsigned char *at = record + row->offset + (size_t)part * field_width(row->type);
    uint64_t bits = field_baseline(row, like, part);
    uint64_t own = reads ? 0 : field_load(row->type, at);
    if (coded && code_bit(c, reads, own != bits)) {
        bits = row->type == FIELD_BOOL ? !bits : fh_code_number(c, row->type, tuned, own);
    }
    if (reads && is_stored(row, c->version)) {
        field_store(row->type, at, bits);
    }
}

/* No record of the table takes more. */
size_t fh_most_bytes(const field_table *table);

uint64_t fh_checksum(const uint8_t *bytes, size_t size);

#endif
