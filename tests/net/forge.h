/* Changes a true packet and mends its checksum, so that the reader's own checks are reached. */
#ifndef FOOTHOLD_TESTS_NET_FORGE_H
#define FOOTHOLD_TESTS_NET_FORGE_H

#include "../fuzz/feed.h"
#include "net/wire.h"

/* A byte says how many changes to make. Each then takes three: where, and which bits to flip. Gives the new size. */
static inline size_t forge(uint8_t *packet, size_t size, feed *from) {
    uint8_t choice = feed_byte(from);
    size -= PACKET_CHECKSUM_SIZE;
    size = choice < 0xF0 ? size : 1 + feed_byte(from) % size;
    for (uint32_t changes = choice % 4U; changes > 0; changes--) {
        size_t at = feed_byte(from);
        at += (size_t)feed_byte(from) << 8;
        packet[at % size] ^= feed_byte(from);
    }
    codec c = {.out = packet, .size = size, .at = size};
    return fh_packet_seal(&c);
}

#endif
