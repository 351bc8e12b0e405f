/* Changes true bytes that end in a checksum, and mends it, so that the reader's own checks are reached. */
#ifndef FOOTHOLD_TESTS_FUZZ_TAMPER_H
#define FOOTHOLD_TESTS_FUZZ_TAMPER_H

#include "core/codec.h"
#include "feed.h"

/* Each three bytes of the input say where to flip which bits, so that the empty input changes nothing. Gives the new
 * size, which may be up to 7 more. */
static inline size_t tamper(uint8_t *bytes, size_t size, feed *from) {
    uint8_t resize = feed_byte(from);
    size = (resize < UINT8_MAX - 15 ? size : size + resize % 16U - 8) - sizeof(uint64_t);
    while (from->left > 0) {
        size_t at = feed_byte(from);
        at += (size_t)feed_byte(from) << 8;
        bytes[at % size] ^= feed_byte(from);
    }
    uint64_t checksum = fh_checksum(bytes, size);
    for (size_t i = 0; i < sizeof checksum; i++) {
        bytes[size + i] = (uint8_t)(checksum >> 8 * i);
    }
    return size + sizeof checksum;
}

#endif
