#include "core/codec.h"

#include <math.h>

#define OUT_OF_RANGE "a value is out of range"
#define LONGEST_WHOLE 10U /* bytes */

/* A round value is a whole number of thousandths, and takes up to three bytes. */
#define FIRST_VERSION_WITH_ROUND_VALUES 2U
#define ROUND_PARTS 1000.0
#define LARGEST_ROUND 2000.0

FIELD_INLINE uint32_t load_four(const uint8_t *from) {
    return from[0] | (uint32_t)from[1] << 8 | (uint32_t)from[2] << 16 | (uint32_t)from[3] << 24;
}

/* One, four or eight. */
FIELD_INLINE uint64_t load_bytes(const uint8_t *from, uint32_t count) {
    return count == 1 ? from[0] : count == 4 ? load_four(from) : load_four(from) | (uint64_t)load_four(from + 4) << 32;
}

FIELD_INLINE uint64_t code_bytes(codec *c, uint64_t bits, uint32_t count) {
    size_t at = c->at;
    if (at + count > c->size) {
        codec_require(c, false, "it ends early");
        c->at += c->in ? 0 : count;
        return c->in ? 0 : bits;
    }
    c->at += count;
    if (c->in) {
        return load_bytes(c->in + at, count);
    }
    uint8_t *to = c->out + at;
    UNROLLED
    for (uint32_t i = 0; i < count; i++) {
        to[i] = (uint8_t)(bits >> 8 * i);
    }
    return bits;
}

void fh_code_next_bits(codec *c) {
    c->bits_at = c->at;
    c->bits = (uint32_t)code_bytes(c, 0, 1);
    c->mask = 1;
}

bool fh_code_bool(codec *c, bool value) { return code_bit(c, c->in != NULL, value); }

static uint64_t code_digits(codec *c, uint64_t rest) {
    const uint64_t more = 0x80;
    uint64_t value = 0;
    uint64_t byte = more;
    for (int shift = 0; shift < 64 && byte >= more; shift += 7, rest >>= 7) {
        byte = code_bytes(c, rest % more + (rest >= more ? more : 0), 1);
        value |= byte % more << shift;
    }
    return value;
}

uint64_t fh_code_whole(codec *c, uint64_t value) { return fh_code_bool(c, value != 0) ? code_digits(c, value) : 0; }

/* The top bit goes lowest, so that automatic keys are short too. */
uint64_t fh_code_key(codec *c, uint64_t key) {
    uint64_t turned = fh_code_whole(c, key << 1 | key >> 63);
    return turned >> 1 | turned << 63;
}

float fh_code_float(codec *c, float value) {
    unsigned char *at = (unsigned char *)&value;
    uint64_t bits = field_load(FIELD_FLOAT, at);
    field_store(FIELD_FLOAT, at, fh_code_bool(c, bits != 0) ? code_bytes(c, bits, sizeof value) : 0);
    return value;
}

FIELD_INLINE uint64_t code_real(codec *c, uint32_t type, bool tuned, uint64_t bits) {
    if (tuned && c->version >= FIRST_VERSION_WITH_ROUND_VALUES) {
        unsigned char value[sizeof(double)];
        field_store(type, value, bits);
        double number = field_number(type, value);
        uint64_t parts = number > 0 && number <= LARGEST_ROUND ? (uint32_t)floor(number * ROUND_PARTS + 0.5) : 0;
        if (fh_code_bool(c, field_bits(type, (double)parts / ROUND_PARTS) == bits)) {
            return field_bits(type, (double)code_digits(c, parts) / ROUND_PARTS);
        }
    }
    return code_bytes(c, bits, field_width(type));
}

uint64_t fh_code_number(codec *c, uint32_t type, bool tuned, uint64_t bits) {
    if (type == FIELD_FLOAT) {
        return code_real(c, FIELD_FLOAT, tuned, bits);
    }
    if (type == FIELD_DOUBLE) {
        return code_real(c, FIELD_DOUBLE, tuned, bits);
    }
    if (type == FIELD_UINT8) {
        return code_bytes(c, bits, 1);
    }
    uint64_t whole = code_digits(c, bits);
    codec_require(c, whole <= (type == FIELD_UINT16 ? UINT16_MAX : UINT32_MAX), OUT_OF_RANGE);
    return whole;
}

void fh_code_id(codec *c, const field_row *row, unsigned char *record) {
    uint64_t key = 0;
    bool exists = !c->in && field_key(row, record, c->ids, &key);
    if (field_applies(row, record) && in_version(row, c->version)) {
        exists = fh_code_bool(c, exists);
        key = fh_code_key(c, key);
    }
    if (!c->in || row->until) {
        return;
    }
    const slot_table *slots = field_slots(row, c->ids);
    uint32_t index = exists ? fh_slots_find(slots, key) : NO_SLOT;
    if (exists && index == NO_SLOT && c->lost) {
        c->lost(c->lost_context, row, key);
    }
    fh_collider_id id =
        index != NO_SLOT ? (fh_collider_id){index, slots->slots[index].generation} : (fh_collider_id){0, 0};
    memcpy(record + row->offset, &id, sizeof id);
    if (row->key_at) {
        memcpy(record + row->key_at - 1, &key, sizeof key);
    }
}

/* It has one bit for the whole of it first. */
void fh_code_array(codec *c, const field_row *row, bool tuned, unsigned char *record, const unsigned char *like) {
    bool reads = c->in != NULL;
    bool coded = in_version(row, c->version) && fh_code_bool(c, !reads && !field_at_baseline(row, record, like));
    if (!coded && (!reads || !is_stored(row, c->version))) {
        return;
    }
    if (!coded && !row->like && field_baseline(row, like, 0) == 0) {
        memset(record + row->offset, 0, row->size);
        return;
    }
    for (uint32_t part = 0; part < field_length(row); part++) {
        code_part(c, reads, row, tuned, record, like, part, coded);
    }
}

void fh_code_list(codec *c, const field_row *row, unsigned char *record) {
    uint64_t count = c->in ? 0 : field_item_count(row, record);
    bool coded = field_applies(row, record) && in_version(row, c->version);
    count = coded ? fh_code_whole(c, count < c->most_items ? count : c->most_items) : 0;
    if (count * row->item_size > row->size || count > row->size) {
        codec_require(c, false, OUT_OF_RANGE);
        count = 0;
    }
    if (c->in) {
        field_store(FIELD_UINT32, record + row->count_at, count);
    }
    for (size_t i = 0; i < count; i++) {
        unsigned char *item = record + row->offset + i * row->item_size;
        if (c->in) {
            row->items->read(c, item, item);
        } else {
            row->items->write(c, item, item);
        }
    }
}

/* A value grows by at most half of its size, with its bits. The row has one more bit, or a count. */
static size_t most_for_row(const field_row *row) {
    return row->type > FIELD_DOUBLE ? LONGEST_WHOLE + 1 : row->size + row->size / 2U + 1;
}

size_t fh_most_bytes(const field_table *table) {
    size_t most = 0;
    for (const field_row *row = table->rows; row < table->rows + table->count; row++) {
        most += most_for_row(row);
        for (uint32_t i = 0; row->type == FIELD_LIST && i < row->items->count; i++) {
            most += most_for_row(&row->items->rows[i]) * (row->size / row->item_size);
        }
    }
    return most;
}

uint64_t fh_checksum(const uint8_t *bytes, size_t size) {
    uint64_t sum = size;
    size_t at = 0;
    for (; size - at >= sizeof sum; at += sizeof sum) {
        sum = digest_word(sum, load_bytes(bytes + at, sizeof sum));
    }
    uint8_t last[sizeof sum] = {0};
    memcpy(last, bytes + at, size - at);
    return at < size ? digest_word(sum, load_bytes(last, sizeof sum)) : sum;
}
