/* Turns a fuzzer's bytes into arguments. Past their end it gives zeros. */
#ifndef FOOTHOLD_TESTS_FUZZ_FEED_H
#define FOOTHOLD_TESTS_FUZZ_FEED_H

#include "foothold/foothold.h"
#include "fuzzer.h"

#include <math.h>
#include <string.h>

typedef struct feed {
    const uint8_t *bytes;
    size_t left;
} feed;

static inline uint8_t feed_byte(feed *from) {
    if (from->left == 0) {
        return 0;
    }
    from->left--;
    return *from->bytes++;
}

static inline bool feed_bool(feed *from) { return feed_byte(from) % 2; }

/* Mostly sixteenths within 8 of zero, so that things meet and line up. Now and then a limit, or any bits at all. */
static inline float feed_float(feed *from) {
    static const float limits[] = {1e-6F, 1e-3F, 1000, 1e4F, 1e5F, 1e7F, -1e7F, 1e9F, -1e9F, 1e-30F, NAN, INFINITY};
    uint8_t code = feed_byte(from);
    if (code == 0x7F) {
        return limits[feed_byte(from) % (sizeof limits / sizeof *limits)];
    }
    if (code != 0x80) {
        return (float)(code < 0x80 ? code : code - 256) / 16;
    }
    uint8_t bytes[sizeof(float)];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = feed_byte(from);
    }
    float any = 0;
    memcpy(&any, bytes, sizeof any);
    return any;
}

static inline fh_vec3 feed_vector(feed *from) {
    float x = feed_float(from);
    float y = feed_float(from);
    return (fh_vec3){x, y, feed_float(from)};
}

static inline fh_pos feed_place(feed *from) {
    fh_vec3 at = feed_vector(from);
    return (fh_pos){at.x, at.y, at.z};
}

static inline fh_quat feed_rotation(feed *from) {
    fh_pos angles = feed_bool(from) ? feed_place(from) : (fh_pos){0, 0, 0};
    return fh_quat_from_euler(angles.x, angles.y, angles.z);
}

static inline bool is_finite_vector(fh_vec3 a) { return isfinite(a.x) && isfinite(a.y) && isfinite(a.z); }

static inline void require_finite(const fh_world *world, fh_character_id character) {
    fh_character_state state;
    if (fh_character_get_state(world, character, &state) == FH_OK) {
        REQUIRE(isfinite(state.position.x + state.position.y + state.position.z));
        REQUIRE(is_finite_vector(state.velocity) && is_finite_vector(state.knockback));
        REQUIRE(is_finite_vector(state.facing) && is_finite_vector(state.ground.normal));
        REQUIRE(state.animation_phase >= 0 && state.animation_phase <= 1);
    }
}

#endif
