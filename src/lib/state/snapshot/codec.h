/* Reads or writes the rows of field tables, so that one list of them serves both ways.
 *
 * Each value takes one bit, eight to a byte that comes before them, and the value follows only if it differs from its
 * baseline. Floats are their IEEE bits, lowest byte first. Whole numbers are seven bits to a byte, lowest first. */
#ifndef FOOTHOLD_STATE_SNAPSHOT_CODEC_H
#define FOOTHOLD_STATE_SNAPSHOT_CODEC_H

#include "core/field.h"

/* Told of each id that was read and names something that the world lacks. */
typedef void (*lost_fn)(void *context, const field_row *row, uint64_t key);

typedef struct codec {
    const uint8_t *in; /* Null when writing. */
    uint8_t *out;
    size_t size; /* Of either. What is written past it is only counted. */
    size_t at;
    size_t bits_at;
    uint32_t bits_used; /* Zero starts a new byte of bits. */
    uint32_t version;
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

/* `like` is the record that baselines may be in. Of each list it writes at most `most_items`. */
void fh_write_fields(codec *c, const field_table *table, const void *record, const void *like, uint32_t most_items);
/* A row that the codec's version lacks gets its baseline. Ranges are left for the caller to check. */
void fh_read_fields(codec *c, const field_table *table, void *record, const void *like);
/* No record of the table takes more. */
size_t fh_most_bytes(const field_table *table);

uint64_t fh_checksum(const uint8_t *bytes, size_t size);

#endif
