/* Hashing that gives the same on every platform and in every release. It finds accidents, and is no signature. */
#ifndef FOOTHOLD_CORE_DIGEST_H
#define FOOTHOLD_CORE_DIGEST_H

#include "foothold/math.h"

#include <string.h>

/* Spreads every bit of the input over the output. */
static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15ULL;
    bits = (bits ^ bits >> 29) * 0xD6E8FEB86659FD93ULL;
    return bits ^ bits >> 32;
}

static inline uint64_t digest_word(uint64_t digest, uint64_t word) { return scramble(digest + word) + 1; }

static inline uint64_t digest_float(uint64_t digest, float number) {
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return digest_word(digest, bits);
}

static inline uint64_t digest_vec(uint64_t digest, fh_vec3 a) {
    return digest_float(digest_float(digest_float(digest, a.x), a.y), a.z);
}

#endif
