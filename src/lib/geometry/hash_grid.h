/* A hierarchical spatial hash of AABBs, for items that move on every tick: setting or removing one takes constant time.
 * Each level has cells twice as wide as the one below, and holds the items of its own size. So a few large items do
 * not slow the search for small ones. */
#ifndef FOOTHOLD_GEOMETRY_HASH_GRID_H
#define FOOTHOLD_GEOMETRY_HASH_GRID_H

#include "foothold/world.h"
#include "geometry/exact.h"

/* Enough for cells from a few millimetres to the width of the world. */
#define GRID_LEVELS 44U

/* An item is in the one cell that holds the lower corner of its box. Links hold an item plus one. */
typedef struct grid_entry {
    bounds box;
    uint32_t cell; /* The whole hash, which tells apart the cells that share a bucket. */
    uint32_t next, previous;
    uint32_t level; /* Plus one. Zero if the item is not in the grid. */
} grid_entry;

typedef struct grid_level {
    uint32_t count;
    double cells_per_metre;
    /* These two only grow, until the level is empty. */
    fh_pos largest_size;
    bounds cells; /* In whole cells. */
} grid_level;

/* A zeroed grid is an empty one. */
typedef struct hash_grid {
    grid_entry *entries;
    uint32_t *buckets;
    uint32_t *members, *ranks; /* The items that are in it, and each item's place in that list. */
    uint32_t entry_capacity, member_capacity, rank_capacity, bucket_count;
    uint32_t count;
    uint32_t used_level_count;
    uint8_t used_levels[GRID_LEVELS];
    grid_level levels[GRID_LEVELS];
} hash_grid;

/* After this, any item below `item_count` can be set. */
bool fh_hash_grid_reserve(const fh_allocator *allocator, hash_grid *grid, uint32_t item_count);
void fh_hash_grid_release(const fh_allocator *allocator, hash_grid *grid);
/* Adds the item, or moves it. */
void fh_hash_grid_set(hash_grid *grid, uint32_t item, const bounds *box);
/* Does nothing if the item is not in the grid. */
void fh_hash_grid_remove(hash_grid *grid, uint32_t item);

/* It must not change the grid. */
typedef void (*grid_visit_fn)(void *context, uint32_t item);

/* Visits the items that overlap a box, once each, in no order that a result may depend on. */
void fh_hash_grid_visit(const hash_grid *grid, const bounds *box, grid_visit_fn visit, void *context);
/* A visitor ends the visit by calling this on its box. */
static inline void end_grid_visit(bounds *box) { box->upper.x = -FH_MAX_COORDINATE * 2; }

/* Visits at least the items that a swept box touches. The visitor may shorten `path`, or end it with a negative
 * length. */
void fh_hash_grid_sweep(const hash_grid *grid, const swept_box *path, grid_visit_fn visit, void *context);

#endif
