#include "engine/table.h"

#include "engine/engine.h"

#include <string.h>

static uint32_t first_not_below(const table *t, uint64_t key) {
    uint32_t low = 0;
    for (uint32_t high = t->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (t->rows[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void *table_find(const table *t, uint64_t key) {
    uint32_t row = first_not_below(t, key);
    return row < t->count && t->rows[row].key == key ? t->rows[row].value : NULL;
}

void table_set(table *t, uint64_t key, void *value) {
    uint32_t row = first_not_below(t, key);
    if (row == t->count || t->rows[row].key != key) {
        if (t->count == t->capacity) {
            t->capacity = 2 * t->capacity + 4;
            t->rows = reallocate(t->rows, t->capacity * sizeof *t->rows);
        }
        memmove(t->rows + row + 1, t->rows + row, (t->count++ - row) * sizeof *t->rows);
    }
    t->rows[row] = (table_row){key, value};
}

void table_remove(table *t, uint64_t key) {
    uint32_t row = first_not_below(t, key);
    if (row == t->count || t->rows[row].key != key) {
        return;
    }
    memmove(t->rows + row, t->rows + row + 1, (--t->count - row) * sizeof *t->rows);
    if (t->count == 0) {
        release(t->rows);
        *t = (table){0};
    }
}
