/* Seeded random numbers that are the same on every platform. Call each in a statement of its own: C does not fix the
 * order in which arguments are worked out. */
#ifndef FOOTHOLD_TESTS_CHANCE_H
#define FOOTHOLD_TESTS_CHANCE_H

#include "foothold/math.h"

static inline uint32_t random_bits(uint64_t *seed) {
    *seed = *seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(*seed >> 32);
}

static inline float random_between(uint64_t *seed, float low, float high) {
    return low + (high - low) * ((float)(random_bits(seed) >> 8) / 16777216.0F);
}

static inline fh_vec3 random_vector(uint64_t *seed, float largest) {
    fh_vec3 vector;
    vector.x = random_between(seed, -largest, largest);
    vector.y = random_between(seed, -largest, largest);
    vector.z = random_between(seed, -largest, largest);
    return vector;
}

static inline fh_quat random_rotation(uint64_t *seed) {
    fh_vec3 axis = random_vector(seed, 1);
    return fh_quat_from_axis_angle(axis, (double)random_between(seed, 0, 6.28F));
}

#endif
