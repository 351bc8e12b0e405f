#include "state/snapshot/codec.h"

#define OUT_OF_RANGE "a value is out of range"
#define LONGEST_WHOLE 10U /* bytes */

/* A round value is a whole number of thousandths, and takes up to three bytes. */
#define FIRST_VERSION_WITH_ROUND_VALUES 2U
#define ROUND_PARTS 1000.0
#define LARGEST_ROUND 2000.0

/* `reads` is a constant wherever these are called, so each direction gets code of its own. */

FIELD_INLINE uint8_t code_byte(codec *c, bool reads, uint8_t byte) {
    if (reads) {
        codec_require(c, c->at < c->size, "it ends early");
        return c->at < c->size ? c->in[c->at++] : 0;
    }
    if (c->at < c->size) {
        c->out[c->at] = byte;
    }
    c->at++;
    return byte;
}

FIELD_INLINE bool code_bit(codec *c, bool reads, bool bit) {
    if (c->bits_used == 0) {
        c->bits_at = c->at;
        code_byte(c, reads, 0);
    }
    uint32_t mask = 1U << c->bits_used;
    c->bits_used = (c->bits_used + 1) % 8;
    if (reads) {
        return c->bits_at < c->size && (c->in[c->bits_at] & mask);
    }
    if (bit && c->bits_at < c->size) {
        c->out[c->bits_at] |= (uint8_t)mask;
    }
    return bit;
}

FIELD_INLINE uint64_t code_bytes(codec *c, bool reads, uint64_t bits, uint32_t count) {
    if (reads && c->size - c->at < count) {
        codec_require(c, false, "it ends early");
        return 0;
    }
    uint64_t coded = 0;
    for (uint32_t i = 0; reads && i < count; i++) {
        coded |= (uint64_t)c->in[c->at + i] << 8 * i;
    }
    for (uint32_t i = 0; !reads && c->at + count <= c->size && i < count; i++) {
        c->out[c->at + i] = (uint8_t)(bits >> 8 * i);
    }
    c->at += count;
    return reads ? coded : bits;
}

FIELD_INLINE uint64_t code_digits(codec *c, bool reads, uint64_t rest) {
    const uint8_t more = 0x80;
    uint64_t value = 0;
    uint8_t byte = more;
    for (int shift = 0; shift < 64 && byte >= more; shift += 7, rest >>= 7) {
        byte = code_byte(c, reads, (uint8_t)(rest % more + (rest >= more ? more : 0U)));
        value |= (uint64_t)(byte % more) << shift;
    }
    return value;
}

FIELD_INLINE uint64_t code_whole(codec *c, bool reads, uint64_t value) {
    return code_bit(c, reads, value != 0) ? code_digits(c, reads, value) : 0;
}

/* The top bit goes lowest, so that automatic keys are short too. */
FIELD_INLINE uint64_t code_key(codec *c, bool reads, uint64_t key) {
    uint64_t turned = code_whole(c, reads, key << 1 | key >> 63);
    return turned >> 1 | turned << 63;
}

FIELD_INLINE uint64_t code_tuned(codec *c, bool reads, uint32_t type, uint64_t bits) {
    unsigned char value[sizeof(double)];
    field_store(type, value, bits);
    double number = field_number(type, value);
    uint64_t parts = number > 0 && number <= LARGEST_ROUND ? (uint32_t)(number * ROUND_PARTS + 0.5) : 0;
    if (code_bit(c, reads, field_bits(type, (double)parts / ROUND_PARTS) == bits)) {
        return field_bits(type, (double)code_digits(c, reads, parts) / ROUND_PARTS);
    }
    return code_bytes(c, reads, bits, field_width(type));
}

FIELD_INLINE uint64_t code_number(codec *c, bool reads, uint32_t type, bool tuned, uint64_t bits, uint64_t baseline) {
    if (!code_bit(c, reads, bits != baseline)) {
        return baseline;
    }
    if (type == FIELD_BOOL) {
        return !baseline;
    }
    if (type == FIELD_UINT16 || type == FIELD_UINT32) {
        uint64_t whole = code_digits(c, reads, bits);
        codec_require(c, whole <= (type == FIELD_UINT16 ? UINT16_MAX : UINT32_MAX), OUT_OF_RANGE);
        return whole;
    }
    return tuned && type != FIELD_UINT8 ? code_tuned(c, reads, type, bits)
                                        : code_bytes(c, reads, bits, field_width(type));
}

bool fh_code_bool(codec *c, bool value) { return code_bit(c, c->in != NULL, value); }
uint64_t fh_code_whole(codec *c, uint64_t value) { return code_whole(c, c->in != NULL, value); }
uint64_t fh_code_key(codec *c, uint64_t key) { return code_key(c, c->in != NULL, key); }

float fh_code_float(codec *c, float value) {
    unsigned char *at = (unsigned char *)&value;
    field_store(FIELD_FLOAT, at, code_number(c, c->in != NULL, FIELD_FLOAT, false, field_load(FIELD_FLOAT, at), 0));
    return value;
}

/* One record, on its way out of `from` or into `to`. */
typedef struct passage {
    const unsigned char *from, *like;
    unsigned char *to; /* When reading, the same as `from`. */
    bool tuned;
} passage;

FIELD_INLINE bool in_version(const field_row *row, uint32_t version) {
    return row->since <= version && (!row->until || version <= row->until);
}

FIELD_INLINE void code_numbers(codec *c, bool reads, const field_row *row, uint32_t type, passage p) {
    size_t width = field_width(type);
    uint32_t length = row->size / field_width(type);
    bool coded = !reads || in_version(row, c->version);
    /* An array has one bit for the whole of it first. */
    if (coded && row->array) {
        bool differs = false;
        for (uint32_t i = 0; !reads && i < length; i++) {
            differs |= field_load(type, p.from + row->offset + i * width) != field_baseline(row, type, p.like, i);
        }
        coded = code_bit(c, reads, differs);
    }
    for (uint32_t i = 0; i < length; i++) {
        uint64_t bits = field_baseline(row, type, p.like, i);
        if (coded) {
            uint64_t own = reads ? 0 : field_load(type, p.from + row->offset + i * width);
            bits = code_number(c, reads, type, p.tuned, own, bits);
        }
        if (reads && !row->until) {
            field_store(type, p.to + row->offset + i * width, bits);
        }
    }
}

FIELD_INLINE void code_id(codec *c, bool reads, const field_row *row, passage p, bool applies) {
    uint64_t key = 0;
    bool exists = !reads && field_key(row, p.from, c->ids, &key);
    if (applies && in_version(row, c->version)) {
        exists = code_bit(c, reads, exists);
        key = code_key(c, reads, key);
    }
    if (!reads || row->until) {
        return;
    }
    const slot_table *slots = field_slots(row, c->ids);
    uint32_t index = exists ? fh_slots_find(slots, key) : NO_SLOT;
    if (exists && index == NO_SLOT && c->lost) {
        c->lost(c->lost_context, row, key);
    }
    field_store(FIELD_UINT32, p.to + row->offset, index != NO_SLOT ? index : 0);
    field_store(FIELD_UINT32, p.to + field_generation_offset(row),
                index != NO_SLOT ? slots->slots[index].generation : 0);
    if (row->key_at) {
        memcpy(p.to + row->key_at - 1, &key, sizeof key);
    }
}

/* Any but a list. */
FIELD_INLINE void code_row(codec *c, bool reads, const field_row *row, passage p) {
    bool applies = field_applies(row, p.from);
    if (!reads && (!applies || row->until)) {
        return;
    }
    if (row->type == FIELD_COLLIDER || row->type == FIELD_MOVER) {
        code_id(c, reads, row, p, applies);
    } else if (!applies) {
        memset(p.to + row->offset, 0, row->until ? 0 : row->size);
    } else if (row->type == FIELD_FLOAT) {
        code_numbers(c, reads, row, FIELD_FLOAT, p);
    } else if (row->type == FIELD_BOOL) {
        code_numbers(c, reads, row, FIELD_BOOL, p);
    } else {
        code_numbers(c, reads, row, row->type, p);
    }
}

FIELD_INLINE void code_list(codec *c, bool reads, const field_row *row, passage p, uint32_t most_items) {
    uint64_t count = reads ? 0 : field_item_count(row, p.from);
    bool coded = field_applies(row, p.from) && in_version(row, c->version);
    count = coded ? code_whole(c, reads, count < most_items ? count : most_items) : 0;
    if (count > row->size / row->item_size) {
        codec_require(c, false, OUT_OF_RANGE);
        count = 0;
    }
    if (reads) {
        field_store(FIELD_UINT32, p.to + row->count_at, count);
    }
    for (size_t i = 0; i < count; i++) {
        size_t offset = row->offset + i * row->item_size;
        passage item = {p.from + offset, p.from + offset, reads ? p.to + offset : NULL, false};
        for (uint32_t k = 0; k < row->items->count; k++) {
            code_row(c, reads, &row->items->rows[k], item);
        }
    }
}

FIELD_INLINE void code_table(codec *shared, bool reads, const field_table *table, passage p, uint32_t most_items) {
    /* No byte that is written can change a copy, so it stays in registers. */
    codec c = *shared;
    p.tuned = table->tuned && c.version >= FIRST_VERSION_WITH_ROUND_VALUES;
    for (const field_row *row = table->rows, *end = row + table->count; row < end; row++) {
        if (row->type == FIELD_LIST) {
            code_list(&c, reads, row, p, most_items);
        } else {
            code_row(&c, reads, row, p);
        }
    }
    shared->at = c.at;
    shared->bits_at = c.bits_at;
    shared->bits_used = c.bits_used;
    shared->problem = shared->problem ? shared->problem : c.problem;
}

void fh_write_fields(codec *c, const field_table *table, const void *record, const void *like, uint32_t most_items) {
    code_table(c, false, table, (passage){.from = record, .like = like}, most_items);
}

void fh_read_fields(codec *c, const field_table *table, void *record, const void *like) {
    code_table(c, true, table, (passage){.from = record, .like = like, .to = record}, UINT32_MAX);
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
    codec c = {.in = bytes, .size = size};
    uint64_t sum = size;
    while (size - c.at >= sizeof sum) {
        sum = digest_word(sum, code_bytes(&c, true, 0, sizeof sum));
    }
    return c.at < size ? digest_word(sum, code_bytes(&c, true, 0, (uint32_t)(size - c.at))) : sum;
}
