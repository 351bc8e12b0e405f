/* A level is large, so its checksum runs as eight sums side by side, which a processor works on at once. */
#include "level/format.h"

#define SUM_COUNT 8U
#define STRIPE_SIZE (SUM_COUNT * sizeof(uint64_t))
#define SUM_FACTOR 0x9E3779B97F4A7C15ULL

uint64_t fh_level_checksum(const uint8_t *bytes, size_t size) {
    uint64_t sums[SUM_COUNT] = {0};
    size_t at = 0;
    for (; size - at >= STRIPE_SIZE; at += STRIPE_SIZE) {
        UNROLLED
        for (size_t i = 0; i < SUM_COUNT; i++) {
            const uint8_t *from = bytes + at + i * sizeof(uint64_t);
            /* Each step can be undone, so a change to one word always shows. */
            uint64_t sum = (sums[i] + (word_at(from) | (uint64_t)word_at(from + LEVEL_WORD) << 32)) * SUM_FACTOR;
            sums[i] = sum ^ sum >> 32;
        }
    }
    uint64_t checksum = digest_word(fh_checksum(bytes + at, size - at), size);
    for (size_t i = 0; i < SUM_COUNT; i++) {
        checksum = digest_word(checksum, sums[i]);
    }
    return checksum;
}
