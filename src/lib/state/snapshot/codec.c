#include "state/snapshot/codec.h"

#include "world/world.h"

#include <string.h>

#define OUT_OF_RANGE "a value is out of range"

static uint8_t code_byte(codec *c, uint8_t byte) {
    if (c->in) {
        codec_require(c, c->at < c->size, "it ends early");
        return c->at < c->size ? c->in[c->at++] : 0;
    }
    if (c->out) {
        c->out[c->at] = byte;
    }
    c->at++;
    return byte;
}

static bool code_bit(codec *c, bool bit) {
    if (c->bits_used == 0) {
        c->bits_at = c->at;
        code_byte(c, 0);
    }
    uint32_t mask = 1U << c->bits_used;
    c->bits_used = (c->bits_used + 1) % 8;
    if (c->in) {
        return c->bits_at < c->size && (c->in[c->bits_at] & mask);
    }
    if (c->out && bit) {
        c->out[c->bits_at] |= (uint8_t)mask;
    }
    return bit;
}

static uint64_t code_bits(codec *c, uint64_t bits, uint64_t baseline, int byte_count) {
    if (!code_bit(c, bits != baseline)) {
        return baseline;
    }
    uint64_t coded = 0;
    for (int i = 0; i < byte_count; i++) {
        coded |= (uint64_t)code_byte(c, (uint8_t)(bits >> 8 * i)) << 8 * i;
    }
    return coded;
}

void fh_code_bool(codec *c, bool *value) { *value = code_bit(c, *value); }

void fh_code_whole(codec *c, uint64_t *value, uint64_t baseline) {
    const uint8_t more = 0x80;
    uint64_t rest = *value;
    if (!code_bit(c, rest != baseline)) {
        *value = baseline;
        return;
    }
    *value = 0;
    for (int shift = 0; shift < 64; shift += 7, rest >>= 7) {
        uint8_t byte = code_byte(c, (uint8_t)(rest % more + (rest >= more ? more : 0U)));
        *value |= (uint64_t)(byte % more) << shift;
        if (byte < more) {
            return;
        }
    }
}

uint32_t fh_code_count(codec *c, uint32_t value, uint32_t baseline, uint32_t most) {
    uint64_t whole = value;
    fh_code_whole(c, &whole, baseline);
    codec_require(c, whole <= most, OUT_OF_RANGE);
    return whole <= most ? (uint32_t)whole : 0;
}

/* The top bit goes lowest, so that automatic keys are short too. */
void fh_code_key(codec *c, uint64_t *key) {
    uint64_t turned = *key << 1 | *key >> 63;
    fh_code_whole(c, &turned, 0);
    *key = turned >> 1 | turned << 63;
}

void fh_code_float(codec *c, float *value, float baseline, float largest) {
    uint32_t bits[2];
    memcpy(&bits[0], value, sizeof *value);
    memcpy(&bits[1], &baseline, sizeof baseline);
    bits[0] = (uint32_t)code_bits(c, bits[0], bits[1], 4);
    memcpy(value, &bits[0], sizeof *value);
    codec_require(c, fabsf(*value) <= largest, OUT_OF_RANGE);
}

void fh_code_double(codec *c, double *value, double baseline, double largest) {
    uint64_t bits[2];
    memcpy(&bits[0], value, sizeof *value);
    memcpy(&bits[1], &baseline, sizeof baseline);
    bits[0] = code_bits(c, bits[0], bits[1], 8);
    memcpy(value, &bits[0], sizeof *value);
    codec_require(c, fabs(*value) <= largest, OUT_OF_RANGE);
}

void fh_code_vec(codec *c, fh_vec3 *value, fh_vec3 baseline, float largest) {
    fh_code_float(c, &value->x, baseline.x, largest);
    fh_code_float(c, &value->y, baseline.y, largest);
    fh_code_float(c, &value->z, baseline.z, largest);
}

void fh_code_pos(codec *c, fh_pos *value, fh_pos baseline) {
    /* A turn to a new up may take the feet a little past the edge of the world. */
    const double largest = FH_MAX_COORDINATE * 1.001;
    fh_code_double(c, &value->x, baseline.x, largest);
    fh_code_double(c, &value->y, baseline.y, largest);
    fh_code_double(c, &value->z, baseline.z, largest);
}

uint64_t fh_checksum(const uint8_t *bytes, size_t size) {
    uint64_t sum = size;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        for (size_t i = 0; i < 8 && at + i < size; i++) {
            word |= (uint64_t)bytes[at + i] << 8 * i;
        }
        sum = scramble(sum + word) + 1;
    }
    return sum;
}
