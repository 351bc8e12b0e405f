#include "navigation/grid.h"

#include "core/slots.h"

#define FIRST_CAPACITY 64U

static grid_entry *entry_for(const cell_table *table, grid_cell cell) {
    uint64_t bits =
        ((uint64_t)(uint32_t)cell.east << 32 | (uint32_t)cell.north) + ((uint64_t)(uint32_t)cell.layer << 20);
    for (uint32_t at = (uint32_t)scramble(bits);; at++) {
        grid_entry *entry = &table->items[at & (table->capacity - 1)];
        if (entry->value == 0 ||
            (entry->cell.east == cell.east && entry->cell.north == cell.north && entry->cell.layer == cell.layer)) {
            return entry;
        }
    }
}

uint32_t fh_cell_get(const cell_table *table, grid_cell cell) {
    uint32_t value = table->capacity ? entry_for(table, cell)->value : 0;
    return value ? value - 2 : NONE;
}

void fh_cell_change(cell_table *table, grid_cell cell, uint32_t value) { entry_for(table, cell)->value = value + 2; }

bool fh_cell_set(const fh_allocator *allocator, cell_table *table, grid_cell cell, uint32_t value) {
    if (table->count >= table->capacity / 2) {
        cell_table larger = {.count = table->count, .capacity = table->capacity ? 2 * table->capacity : FIRST_CAPACITY};
        larger.items = larger.capacity ? fh_allocate_zeroed(allocator, larger.capacity, sizeof(grid_entry)) : NULL;
        if (!larger.items) {
            return false;
        }
        for (uint32_t i = 0; i < table->capacity; i++) {
            if (table->items[i].value) {
                *entry_for(&larger, table->items[i].cell) = table->items[i];
            }
        }
        fh_release(allocator, table->items);
        *table = larger;
    }
    grid_entry *entry = entry_for(table, cell);
    table->count += entry->value == 0;
    *entry = (grid_entry){cell, value + 2};
    return true;
}
