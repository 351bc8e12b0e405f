/* The index of the lowest or highest bit that is set. At least one must be. */
#ifndef FOOTHOLD_GEOMETRY_BITS_H
#define FOOTHOLD_GEOMETRY_BITS_H

#include <stdint.h>

#if defined(__GNUC__) || defined(__clang__)
static inline uint32_t lowest_bit(uint64_t bits) { return (uint32_t)__builtin_ctzll(bits); }
static inline uint32_t highest_bit(uint32_t bits) { return 31U ^ (uint32_t)__builtin_clz(bits); }
#else
static inline uint32_t lowest_bit(uint64_t bits) {
    uint32_t index = 0;
    for (; !(bits & 1U); bits >>= 1) {
        index++;
    }
    return index;
}

static inline uint32_t highest_bit(uint32_t bits) {
    uint32_t index = 0;
    while (bits >>= 1) {
        index++;
    }
    return index;
}
#endif

#endif
