/* Defaults, checks and hashes, from a field table. */
#include "core/field.h"

#include "core/check.h"

#include <math.h>

#define UNIT_TOLERANCE 1e-3
/* Odd, with no pattern in its bits: its multiples tell the places of values apart. */
#define PLACE_STRIDE 0xA24BAED4963EE407ULL

void fh_fields_default(const field_table *table, void *record) {
    for (const field_row *row = table->rows; row < table->rows + table->count; row++) {
        unsigned char *at = (unsigned char *)record + row->offset;
        for (uint32_t part = 0; !row->until && row->type <= FIELD_DOUBLE && part < field_length(row); part++) {
            field_store(row->type, at + (size_t)part * field_width(row->type),
                        field_bits(row->type, row->usual[row->array ? 0 : part]));
        }
    }
}

static bool refuse_number(fh_world *world, const char *name, const field_row *row, uint32_t part, double number) {
    static const char *const PARTS[FIELD_MOST_PARTS] = {".x", ".y", ".z", ".w"};
    bool is_angle = row->unit == FH_UNIT_RADIANS || row->unit == FH_UNIT_RADIANS_PER_SECOND;
    const char *which = row->array ? "[]" : field_length(row) > 1 ? PARTS[part] : "";
    fh_set_error(world, "%s%s%s is %g, but must be from %g to %g", name, which, is_angle ? ", in radians," : "", number,
                 row->lowest, row->highest);
    return false;
}

FIELD_INLINE bool check_numbers(fh_world *world, const char *name, const field_row *row, uint32_t type,
                                const unsigned char *at) {
    double squared = 0;
    for (uint32_t part = 0; part < row->size / field_width(type); part++) {
        double number = field_number(type, at + (size_t)part * field_width(type));
        if (!field_in_range(row, number)) {
            return refuse_number(world, name, row, part, number);
        }
        squared += number * number;
    }
    if (row->rule == RULE_UNIT && fabs(sqrt(squared) - 1) > UNIT_TOLERANCE) {
        fh_set_error(world, "%s has length %g, but must have length 1", name, sqrt(squared));
        return false;
    }
    return row->rule != RULE_DIRECTION || fh_check_length(world, name, squared);
}

static bool check_values(fh_world *world, const field_table *table, const unsigned char *record) {
    for (const field_row *row = table->rows; row < table->rows + table->count; row++) {
        if (row->type == FIELD_BOOL || row->type > FIELD_DOUBLE || row->until || !field_applies(row, record)) {
            continue;
        }
        const char *name = row->name + table->prefix;
        if (!(row->type == FIELD_FLOAT ? check_numbers(world, name, row, FIELD_FLOAT, record + row->offset)
                                       : check_numbers(world, name, row, row->type, record + row->offset))) {
            return false;
        }
    }
    return true;
}

bool fh_fields_check(fh_world *world, const field_table *table, const void *record) {
    const unsigned char *bytes = record;
    bool good = check_values(world, table, bytes);
    for (const field_row *row = table->rows; row < table->rows + table->count; row++) {
        for (uint32_t i = 0; row->type == FIELD_LIST && good && i < field_item_count(row, bytes); i++) {
            good = check_values(world, row->items, bytes + row->offset + (size_t)i * row->item_size);
        }
    }
    return good;
}

FIELD_INLINE uint64_t hash_numbers(const field_row *row, uint32_t type, const unsigned char *record,
                                   const unsigned char *like, uint64_t place) {
    uint64_t sum = 0;
    for (uint32_t part = 0; part < row->size / field_width(type); part++, place += PLACE_STRIDE) {
        uint64_t bits = field_load(type, record + row->offset + (size_t)part * field_width(type));
        if (bits != field_baseline(row, type, like, part)) {
            sum += scramble(bits ^ place);
        }
    }
    return sum;
}

/* The terms are added, so that the processor can work on several at once. */
FIELD_INLINE uint64_t hash_row(const field_row *row, const unsigned char *record, const unsigned char *like,
                               id_tables ids, uint64_t place) {
    uint64_t key = 0;
    switch (row->type) {
    case FIELD_FLOAT:
        return hash_numbers(row, FIELD_FLOAT, record, like, place);
    case FIELD_BOOL:
        return hash_numbers(row, FIELD_BOOL, record, like, place);
    case FIELD_COLLIDER:
    case FIELD_MOVER:
        return field_key(row, record, ids, &key) ? scramble(key ^ place) : key ? scramble(key ^ ~place) : 0;
    default:
        return hash_numbers(row, row->type, record, like, place);
    }
}

/* Each row has this many places for its values. */
#define ROW_STRIDE (PLACE_STRIDE << 16)

static uint64_t hash_item(const field_table *table, const unsigned char *item, id_tables ids) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < table->count; i++) {
        const field_row *row = &table->rows[i];
        sum += !row->until && field_applies(row, item) ? hash_row(row, item, item, ids, (i + 1) * ROW_STRIDE) : 0;
    }
    return sum;
}

uint64_t fh_fields_hash(const field_table *table, const void *record, const void *like, id_tables ids, uint64_t seed) {
    const unsigned char *bytes = record;
    uint64_t sum = 0;
    uint64_t place = ROW_STRIDE;
    for (const field_row *row = table->rows; row < table->rows + table->count; row++, place += ROW_STRIDE) {
        if (row->until || !field_applies(row, bytes)) {
            continue;
        }
        if (row->type != FIELD_LIST) {
            sum += hash_row(row, bytes, like, ids, place);
            continue;
        }
        for (uint32_t i = 0; i < field_item_count(row, bytes); i++) {
            uint64_t item = hash_item(row->items, bytes + row->offset + (size_t)i * row->item_size, ids);
            sum += scramble(item ^ (place + i * PLACE_STRIDE));
        }
    }
    return digest_word(scramble(seed), sum);
}
