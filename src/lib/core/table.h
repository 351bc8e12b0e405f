/* Makes a table of its rows, with the functions that check, hash, read and write a record of it.
 *
 * Those walk the rows. Each table has its own copy, so that the compiler can unroll the walk and keep only what each
 * row needs: a record then costs a few instructions for each value. */
#ifndef FOOTHOLD_CORE_TABLE_H
#define FOOTHOLD_CORE_TABLE_H

#include "core/codec.h"

/* `linkage` is static, or empty. */
#define FIELD_TABLE(linkage, name, list, is_tuned, prefix_length)                                                      \
    static bool name##_holds(const void *record) { return rows_hold(list, ROW_COUNT(list), record); }                  \
    static uint64_t name##_hash(const void *record, const void *like, id_tables ids) {                                 \
        return hash_rows(list, ROW_COUNT(list), record, like, ids);                                                    \
    }                                                                                                                  \
    static void name##_read(codec *restrict c, void *record, const void *like) {                                       \
        code_rows(c, true, list, ROW_COUNT(list), is_tuned, record, like);                                             \
    }                                                                                                                  \
    static void name##_write(codec *restrict c, const void *record, const void *like) {                                \
        code_rows(c, false, list, ROW_COUNT(list), is_tuned, (void *)record, like);                                    \
    }                                                                                                                  \
    linkage const field_table name = {list,        ROW_COUNT(list), prefix_length, name##_holds,                       \
                                      name##_hash, name##_read,     name##_write}
#define ROW_COUNT(list) (sizeof(list) / sizeof((list)[0]))

/* People type the values of settings, so snapshots keep round ones short. */
#define SETTINGS_TABLE(name, list, prefix) FIELD_TABLE(, name, list, true, sizeof(prefix) - 1)
#define STATE_TABLE(name, list) FIELD_TABLE(, name, list, false, 0)
#define ITEM_TABLE(name, list) FIELD_TABLE(static, name, list, false, 0)

FIELD_INLINE bool row_holds(const field_row *row, const unsigned char *record) {
    if (row->type == FIELD_LIST) {
        return fh_items_hold(row, record);
    }
    if (row->type == FIELD_BOOL || row->type > FIELD_DOUBLE) {
        return true;
    }
    double squared = 0;
    for (uint32_t part = 0; part < field_length(row); part++) {
        const unsigned char *at = record + row->offset + (size_t)part * field_width(row->type);
        if (!field_in_range(row, at)) {
            return false;
        }
        squared += field_number(row->type, at) * field_number(row->type, at);
    }
    return field_length_holds(row, squared);
}

FIELD_INLINE bool rows_hold(const field_row *rows, uint32_t count, const unsigned char *record) {
    bool good = true;
    UNROLLED
    for (uint32_t i = 0; i < count; i++) {
        good = good && (rows[i].until || !field_applies(&rows[i], record) || row_holds(&rows[i], record));
    }
    return good;
}

/* Each row has this many places for its values. */
#define ROW_STRIDE (PLACE_STRIDE << 16)

/* The terms are added, so that the processor can work on several at once. */
FIELD_INLINE uint64_t hash_rows(const field_row *rows, uint32_t count, const unsigned char *record,
                                const unsigned char *like, id_tables ids) {
    uint64_t sum = 0;
    UNROLLED
    for (uint32_t i = 0; i < count; i++) {
        const field_row *row = &rows[i];
        uint64_t place = (i + 1) * ROW_STRIDE;
        if (row->until || row->looks || !field_applies(row, record)) {
            continue;
        }
        if (row->type > FIELD_DOUBLE) {
            sum +=
                row->type == FIELD_LIST ? fh_hash_items(row, record, ids, place) : fh_hash_id(row, record, ids, place);
        } else if (!row->array || !field_at_baseline(row, record, like)) {
            for (uint32_t part = 0; part < field_length(row); part++) {
                uint64_t bits = field_load(row->type, record + row->offset + (size_t)part * field_width(row->type));
                sum += bits != field_baseline(row, like, part) ? scramble(bits ^ (place + part * PLACE_STRIDE)) : 0;
            }
        }
    }
    return sum;
}

FIELD_INLINE void code_rows(codec *c, bool reads, const field_row *rows, uint32_t count, bool tuned,
                            unsigned char *record, const unsigned char *like) {
    uint32_t version = c->version;
    UNROLLED
    for (uint32_t i = 0; i < count; i++) {
        const field_row *row = &rows[i];
        bool applies = field_applies(row, record);
        if (!reads && (!applies || row->until)) {
            continue;
        }
        if (row->type == FIELD_LIST) {
            fh_code_list(c, row, record);
        } else if (row->type > FIELD_DOUBLE) {
            fh_code_id(c, row, record);
        } else if (!applies) {
            memset(record + row->offset, 0, row->until ? 0 : row->size);
        } else if (row->array) {
            fh_code_array(c, row, tuned, record, like);
        } else {
            for (uint32_t part = 0; part < field_length(row); part++) {
                code_part(c, reads, row, tuned, record, like, part, !reads || in_version(row, version));
            }
        }
    }
}

#endif
