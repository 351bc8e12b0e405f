/* What is done with a field table by walking its rows one by one. */
#include "core/field.h"

#include <math.h>

void fh_fields_default(const field_table *table, void *record) {
    for (const field_row *row = table->rows; row < table->rows + table->count; row++) {
        unsigned char *at = (unsigned char *)record + row->offset;
        for (uint32_t part = 0; !row->until && row->type <= FIELD_DOUBLE && part < field_length(row); part++) {
            field_store(row->type, at + (size_t)part * field_width(row->type),
                        field_bits(row->type, row->usual[row->array ? 0 : part]));
        }
    }
}

static bool check_numbers(fh_world *world, const char *name, const field_row *row, const unsigned char *record) {
    static const char *const PARTS[FIELD_MOST_PARTS] = {".x", ".y", ".z", ".w"};
    double squared = 0;
    for (uint32_t part = 0; part < field_length(row); part++) {
        const unsigned char *at = record + row->offset + (size_t)part * field_width(row->type);
        double number = field_number(row->type, at);
        if (!field_in_range(row, at)) {
            bool is_angle = row->unit == FH_UNIT_RADIANS || row->unit == FH_UNIT_RADIANS_PER_SECOND;
            const char *which = row->array ? "[]" : field_length(row) > 1 ? PARTS[part] : "";
            fh_set_error(world, "%s%s%s is %g, but must be from %g to %g", name, which, is_angle ? ", in radians," : "",
                         number, row->lowest, row->highest);
            return false;
        }
        squared += number * number;
    }
    if (!field_length_holds(row, squared)) {
        fh_set_error(world, "%s has length %g, %s", name, sqrt(squared),
                     row->rule == RULE_UNIT ? "but must have length 1" : "so it cannot be normalised");
        return false;
    }
    return true;
}

static bool check_values(fh_world *world, const field_table *table, const unsigned char *record) {
    bool good = true;
    for (const field_row *row = table->rows; good && row < table->rows + table->count; row++) {
        good = row->type == FIELD_BOOL || row->type > FIELD_DOUBLE || row->until || !field_applies(row, record) ||
               check_numbers(world, row->name + table->prefix, row, record);
    }
    return good;
}

static const unsigned char *item_of(const field_row *row, const unsigned char *record, size_t index) {
    return record + row->offset + index * row->item_size;
}

bool fh_fields_check(fh_world *world, const field_table *table, const void *record) {
    if (table->holds(record)) {
        return true;
    }
    /* The rest only finds the words. */
    bool searching = check_values(world, table, record);
    for (const field_row *row = table->rows; row < table->rows + table->count; row++) {
        for (uint32_t i = 0; row->type == FIELD_LIST && searching && i < field_item_count(row, record); i++) {
            searching = check_values(world, row->items, item_of(row, record, i));
        }
    }
    return false;
}

bool fh_items_hold(const field_row *row, const unsigned char *record) {
    bool good = true;
    for (uint32_t i = 0; good && i < field_item_count(row, record); i++) {
        good = row->items->holds(item_of(row, record, i));
    }
    return good;
}

uint64_t fh_hash_items(const field_row *row, const unsigned char *record, id_tables ids, uint64_t place) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < field_item_count(row, record); i++, place += PLACE_STRIDE) {
        sum += scramble(row->items->hash(item_of(row, record, i), item_of(row, record, i), ids) ^ place);
    }
    return sum;
}

uint64_t fh_hash_id(const field_row *row, const unsigned char *record, id_tables ids, uint64_t place) {
    uint64_t key = 0;
    return field_key(row, record, ids, &key) ? scramble(key ^ place) : key ? scramble(key ^ ~place) : 0;
}
