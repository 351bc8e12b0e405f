/* Pointers, in order of a 64-bit key such as a RID. All zeros is an empty table. */
#ifndef FOOTHOLD_GODOT_TABLE_H
#define FOOTHOLD_GODOT_TABLE_H

#include <stdint.h>

typedef struct table_row {
    uint64_t key;
    void *value;
} table_row;

typedef struct table {
    table_row *rows;
    uint32_t count, capacity;
} table;

/* Null if there is none. */
void *table_find(const table *t, uint64_t key);
void table_set(table *t, uint64_t key, void *value);
/* A table frees its memory with its last row. */
void table_remove(table *t, uint64_t key);

/* From the last row to the first, so the loop may remove the row that it is at. */
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot have them.
#define FOR_EACH(type, item, t)                                                                                        \
    for (uint32_t item##_row = (t)->count; item##_row-- > 0;)                                                          \
        for (type *item = (t)->rows[item##_row].value, *item##_once = item; item##_once; item##_once = NULL)
// NOLINTEND(bugprone-macro-parentheses)

#endif
