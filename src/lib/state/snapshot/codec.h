/* Reads or writes fields, so that one list of them serves both ways.
 *
 * Each field takes one bit, eight to a byte that comes before them, and the field follows only if it differs from its
 * baseline. Floats are their IEEE bits, lowest byte first. Whole numbers are seven bits to a byte, lowest first. */
#ifndef FOOTHOLD_STATE_SNAPSHOT_CODEC_H
#define FOOTHOLD_STATE_SNAPSHOT_CODEC_H

#include "geometry/vec.h"

typedef struct codec {
    const uint8_t *in; /* Null when writing. */
    uint8_t *out;      /* Null when reading, or only measuring. */
    size_t size;       /* When reading. */
    size_t at;
    size_t bits_at;
    uint32_t bits_used;  /* Zero starts a new byte of bits. */
    const char *problem; /* The first thing wrong with what was read. */
} codec;

static inline void codec_require(codec *c, bool holds, const char *problem) {
    if (c->in && !holds && !c->problem) {
        c->problem = problem;
    }
}

void fh_code_bool(codec *c, bool *value);
void fh_code_whole(codec *c, uint64_t *value, uint64_t baseline);
/* Returns the value, read or written. One that is read must be at most `most`. */
uint32_t fh_code_count(codec *c, uint32_t value, uint32_t baseline, uint32_t most);
void fh_code_key(codec *c, uint64_t *key);
/* What is read must be within `largest` of zero. */
void fh_code_float(codec *c, float *value, float baseline, float largest);
void fh_code_double(codec *c, double *value, double baseline, double largest);
void fh_code_vec(codec *c, fh_vec3 *value, fh_vec3 baseline, float largest);
void fh_code_pos(codec *c, fh_pos *value, fh_pos baseline);

uint64_t fh_checksum(const uint8_t *bytes, size_t size);

#endif
