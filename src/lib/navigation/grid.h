/* Lists that grow, and a hash table from the cells of a grid to numbers. */
#ifndef FOOTHOLD_NAVIGATION_GRID_H
#define FOOTHOLD_NAVIGATION_GRID_H

#include "core/memory.h"
#include "foothold/survey.h"

#define NONE FH_SURVEY_NONE

#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        uint32_t count, capacity;                                                                                      \
    }

/* These are false if there is no memory. */
#define ARRAY_RESERVE(allocator, array, needed)                                                                        \
    ((needed) <= (array).capacity ||                                                                                   \
     fh_reserve(allocator, &(array).items, &(array).capacity, needed, sizeof *(array).items))
#define ARRAY_PUSH(allocator, array, item)                                                                             \
    (ARRAY_RESERVE(allocator, array, (array).count + 1) && ((array).items[(array).count++] = (item), true))
#define ARRAY_RELEASE(allocator, array)                                                                                \
    (fh_release(allocator, (array).items), (array).items = NULL, (array).count = (array).capacity = 0)

typedef struct grid_cell {
    int32_t east, north, layer;
} grid_cell;

typedef struct grid_entry {
    grid_cell cell;
    uint32_t value; /* Plus two, so that zero is a free entry and NONE can be kept. */
} grid_entry;

/* A zeroed one is empty. */
typedef ARRAY(grid_entry) cell_table;

static inline grid_cell cell_of_key(uint64_t key) {
    return (grid_cell){(int32_t)(key & 0x3FFFFF), (int32_t)(key >> 22 & 0x3FFFFF), (int32_t)(key >> 44)};
}

/* NONE if the cell has no value. */
uint32_t fh_cell_get(const cell_table *table, grid_cell cell);
/* False if there is no memory. */
bool fh_cell_set(const fh_allocator *allocator, cell_table *table, grid_cell cell, uint32_t value);
/* For a cell that has been set before. */
void fh_cell_change(cell_table *table, grid_cell cell, uint32_t value);

/* Goes through a square of cells. */
typedef struct cell_square {
    grid_cell cell;
    int32_t first_east, last_east, last_north;
} cell_square;

static inline cell_square square_around(grid_cell center, int32_t reach) {
    return (cell_square){{center.east - reach - 1, center.north - reach, center.layer},
                         center.east - reach,
                         center.east + reach,
                         center.north + reach};
}

static inline cell_square square_between(grid_cell first, grid_cell last) {
    return (cell_square){{first.east - 1, first.north, first.layer}, first.east, last.east, last.north};
}

static inline bool square_next(cell_square *square) {
    if (++square->cell.east > square->last_east) {
        square->cell.east = square->first_east;
        square->cell.north++;
    }
    return square->cell.north <= square->last_north;
}

#endif
