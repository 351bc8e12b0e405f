#include "geometry/hash_grid.h"

#include "core/memory.h"

#define FINEST_CELLS_PER_METRE 256.0
/* A cell is twice as tall as it is wide, since most items stand upright. */
#define CELL_SHAPE ((fh_pos){1, 0.5, 1})
/* An item's width is at most this share of its cell's, and so a search round it spans about two cells on each axis. */
#define WIDTH_PER_CELL 0.5
/* Makes every coordinate positive, so that a conversion to an integer rounds down. */
#define GRID_ORIGIN (4 * FH_MAX_COORDINATE)
/* m. Several times the rounding of a coordinate that has GRID_ORIGIN added. */
#define GRID_ROUNDING 1e-5
#define BUCKETS_PER_ITEM 4U
#define QUEUED_LINKS 16U

static fh_pos pos_min(fh_pos a, fh_pos b) {
    return (fh_pos){min_double(a.x, b.x), min_double(a.y, b.y), min_double(a.z, b.z)};
}

static fh_pos pos_max(fh_pos a, fh_pos b) {
    return (fh_pos){max_double(a.x, b.x), max_double(a.y, b.y), max_double(a.z, b.z)};
}

typedef struct grid_cell {
    int64_t x, y, z;
} grid_cell;

static fh_pos in_cells(const grid_level *level, fh_pos at) {
    return pos_mul(pos_add(at, pos_all(GRID_ORIGIN)), pos_scale(CELL_SHAPE, level->cells_per_metre));
}

static grid_cell whole_cell(fh_pos a) { return (grid_cell){(int64_t)a.x, (int64_t)a.y, (int64_t)a.z}; }

/* Neighbours along X get neighbouring buckets, which keeps a search within few cache lines. */
static uint32_t cell_hash(grid_cell cell, uint32_t level) {
    uint64_t row = (uint64_t)cell.y * 0x9E3779B97F4A7C15ULL + (uint64_t)cell.z * 0xD6E8FEB86659FD93ULL;
    return (uint32_t)((uint64_t)cell.x + (row >> 32)) + level * 0x61C88647U;
}

static uint32_t *bucket_for(const hash_grid *grid, uint32_t hash) {
    return &grid->buckets[hash & (grid->bucket_count - 1)];
}

static void link_entry(hash_grid *grid, uint32_t item) {
    grid_entry *entry = &grid->entries[item];
    uint32_t *bucket = bucket_for(grid, entry->cell);
    entry->previous = 0;
    entry->next = *bucket;
    if (*bucket) {
        grid->entries[*bucket - 1].previous = item + 1;
    }
    *bucket = item + 1;
}

static void unlink_entry(hash_grid *grid, const grid_entry *entry) {
    *(entry->previous ? &grid->entries[entry->previous - 1].next : bucket_for(grid, entry->cell)) = entry->next;
    if (entry->next) {
        grid->entries[entry->next - 1].previous = entry->previous;
    }
}

bool fh_hash_grid_reserve(const fh_allocator *allocator, hash_grid *grid, uint32_t item_count) {
    if (!fh_reserve(allocator, &grid->entries, &grid->entry_capacity, item_count, sizeof(grid_entry)) ||
        !fh_reserve(allocator, &grid->members, &grid->member_capacity, item_count, sizeof(uint32_t)) ||
        !fh_reserve(allocator, &grid->ranks, &grid->rank_capacity, item_count, sizeof(uint32_t))) {
        return false;
    }
    if (grid->bucket_count >= BUCKETS_PER_ITEM * item_count) {
        return true;
    }
    uint32_t count = BUCKETS_PER_ITEM;
    while (count < BUCKETS_PER_ITEM * item_count) {
        count *= 2;
    }
    uint32_t *buckets = fh_allocate_zeroed(allocator, count, sizeof(uint32_t));
    if (!buckets) {
        return false;
    }
    fh_release(allocator, grid->buckets);
    grid->buckets = buckets;
    grid->bucket_count = count;
    for (uint32_t i = 0; i < grid->count; i++) {
        link_entry(grid, grid->members[i]);
    }
    return true;
}

void fh_hash_grid_release(const fh_allocator *allocator, hash_grid *grid) {
    fh_release(allocator, grid->entries);
    fh_release(allocator, grid->buckets);
    fh_release(allocator, grid->members);
    fh_release(allocator, grid->ranks);
}

void fh_hash_grid_remove(hash_grid *grid, uint32_t item) {
    grid_entry *entry = &grid->entries[item];
    if (entry->level == 0) {
        return;
    }
    unlink_entry(grid, entry);
    uint32_t last = grid->members[--grid->count];
    grid->members[grid->ranks[item]] = last;
    grid->ranks[last] = grid->ranks[item];
    if (--grid->levels[entry->level - 1].count == 0) {
        uint32_t at = 0;
        while (grid->used_levels[at] != entry->level - 1) {
            at++;
        }
        grid->used_levels[at] = grid->used_levels[--grid->used_level_count];
    }
    entry->level = 0;
}

/* Puts the item in the finest level that its width fits, in any cell. */
static void add_entry(hash_grid *grid, uint32_t item, double width) {
    uint32_t level = 0;
    double cells_per_metre = FINEST_CELLS_PER_METRE;
    for (; width * cells_per_metre > WIDTH_PER_CELL && level + 1 < GRID_LEVELS; level++) {
        cells_per_metre /= 2;
    }
    if (grid->levels[level].count == 0) {
        grid->levels[level] = (grid_level){0, cells_per_metre, pos_zero(), {pos_all(DBL_MAX), pos_zero()}};
        grid->used_levels[grid->used_level_count++] = (uint8_t)level;
    }
    grid->levels[level].count++;
    grid->entries[item].level = level + 1;
    grid->ranks[item] = grid->count;
    grid->members[grid->count++] = item;
    link_entry(grid, item);
}

void fh_hash_grid_set(hash_grid *grid, uint32_t item, const bounds *box) {
    grid_entry *entry = &grid->entries[item];
    fh_pos size = pos_sub(box->upper, box->lower);
    fh_pos widths = pos_mul(size, CELL_SHAPE);
    double width = max_double(max_double(widths.x, widths.y), widths.z);
    double share = entry->level ? width * grid->levels[entry->level - 1].cells_per_metre : 0;
    bool changes_level = share > WIDTH_PER_CELL || share <= WIDTH_PER_CELL / 2;
    if (changes_level) {
        fh_hash_grid_remove(grid, item);
        add_entry(grid, item, width);
    }
    grid_level *level = &grid->levels[entry->level - 1];
    grid_cell cell = whole_cell(in_cells(level, box->lower));
    uint32_t hash = cell_hash(cell, entry->level);
    entry->box = *box;
    level->largest_size = pos_max(level->largest_size, size);
    fh_pos corner = {(double)cell.x, (double)cell.y, (double)cell.z};
    level->cells = (bounds){pos_min(level->cells.lower, corner), pos_max(level->cells.upper, corner)};
    if (hash != entry->cell) {
        unlink_entry(grid, entry);
        entry->cell = hash;
        link_entry(grid, item);
    }
}

typedef struct grid_search {
    const hash_grid *grid;
    const bounds *box;
    grid_visit_fn visit;
    void *context;
} grid_search;

/* The cells that may hold an item which overlaps the box, both ends included. */
typedef struct cell_range {
    grid_cell first, last;
} cell_range;

static cell_range cells_to_search(const grid_level *level, const bounds *box) {
    fh_pos lower = pos_sub(pos_sub(box->lower, level->largest_size), pos_all(GRID_ROUNDING));
    return (cell_range){whole_cell(pos_max(in_cells(level, lower), level->cells.lower)),
                        whole_cell(pos_min(in_cells(level, box->upper), level->cells.upper))};
}

static double cells_along(int64_t first, int64_t last) { return max_double((double)(last - first + 1), 0); }

static double cell_count(const cell_range *range) {
    return cells_along(range->first.x, range->last.x) * cells_along(range->first.y, range->last.y) *
           cells_along(range->first.z, range->last.z);
}

static bool has_ended(const grid_search *search) { return search->box->upper.x < search->box->lower.x; }

/* The entries that a search has yet to look at, in a ring, each with the hash of the cell that it must be in. No branch
 * asks whether a cell is empty or an entry overlaps, since none could be predicted, and entries load side by side. */
typedef struct link_queue {
    uint32_t first, end;
    uint32_t links[QUEUED_LINKS], hashes[QUEUED_LINKS];
} link_queue;

static inline void queue_link(link_queue *queue, uint32_t link, uint32_t hash) {
    queue->links[queue->end % QUEUED_LINKS] = link;
    queue->hashes[queue->end % QUEUED_LINKS] = hash;
    queue->end += link != 0;
}

/* False if the visitor has ended the search. */
static inline bool search_queued(const grid_search *search, uint32_t level, link_queue *queue) {
    while (queue->first != queue->end) {
        uint32_t found[QUEUED_LINKS];
        uint32_t count = 0;
        for (; queue->first != queue->end && count < QUEUED_LINKS; queue->first++) {
            uint32_t item = queue->links[queue->first % QUEUED_LINKS] - 1;
            uint32_t hash = queue->hashes[queue->first % QUEUED_LINKS];
            const grid_entry *entry = &search->grid->entries[item];
            uint32_t is_in_cell = ((entry->cell ^ hash) | (entry->level ^ (level + 1))) == 0;
            found[count] = item;
            count += is_in_cell & bounds_overlap(&entry->box, search->box);
            queue_link(queue, entry->next, hash);
        }
        for (uint32_t i = 0; i < count; i++) {
            search->visit(search->context, found[i]);
            if (has_ended(search)) {
                return false;
            }
        }
    }
    return true;
}

static inline void search_cells(const grid_search *search, uint32_t level, const cell_range *range) {
    link_queue queue;
    queue.first = 0;
    queue.end = 0;
    for (grid_cell row = range->first; row.y <= range->last.y; row.y++) {
        for (row.z = range->first.z; row.z <= range->last.z; row.z++) {
            uint32_t hash = cell_hash(row, level + 1);
            for (int64_t x = row.x; x <= range->last.x; x++, hash++) {
                queue_link(&queue, *bucket_for(search->grid, hash), hash);
                if (queue.end - queue.first == QUEUED_LINKS && !search_queued(search, level, &queue)) {
                    return;
                }
            }
        }
    }
    search_queued(search, level, &queue);
}

/* For a search that covers more cells than there are items. */
static void search_members(const grid_search *search, uint32_t level) {
    const hash_grid *grid = search->grid;
    for (uint32_t i = 0; i < grid->count && !has_ended(search); i++) {
        const grid_entry *entry = &grid->entries[grid->members[i]];
        if (entry->level == level + 1 && bounds_overlap(&entry->box, search->box)) {
            search->visit(search->context, grid->members[i]);
        }
    }
}

void fh_hash_grid_visit(const hash_grid *grid, const bounds *box, grid_visit_fn visit, void *context) {
    const grid_search search = {grid, box, visit, context};
    for (uint32_t i = 0; i < grid->used_level_count && !has_ended(&search); i++) {
        uint32_t level = grid->used_levels[i];
        cell_range range = cells_to_search(&grid->levels[level], box);
        double cells = cell_count(&range);
        if (cells > grid->count) {
            search_members(&search, level);
        } else if (cells > 0) {
            search_cells(&search, level, &range);
        }
    }
}

static double pos_axis(fh_pos a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }
static int64_t *cell_axis(grid_cell *cell, int axis) { return axis == 0 ? &cell->x : axis == 1 ? &cell->y : &cell->z; }

static bounds swept_between(const swept_box *path, double from, double to) {
    fh_pos start = pos_along(path->center, path->direction, from);
    fh_pos end = pos_along(path->center, path->direction, to);
    fh_pos half = pos_add(path->half, pos_all(GRID_ROUNDING));
    return (bounds){pos_sub(pos_min(start, end), half), pos_add(pos_max(start, end), half)};
}

/* Takes the slabs of cells across one axis in the order in which the path reaches them, and searches each for the part
 * of the path that can touch its items. */
static void sweep_slabs(const grid_search *whole, const swept_box *path, uint32_t level, cell_range all, int axis) {
    const grid_level *cells = &whole->grid->levels[level];
    double width = 1 / (cells->cells_per_metre * pos_axis(CELL_SHAPE, axis));
    double half = pos_axis(path->half, axis) + GRID_ROUNDING;
    double pace = pos_axis(path->direction, axis);
    int64_t first = *cell_axis(&all.first, axis);
    int64_t last = *cell_axis(&all.last, axis);
    for (int64_t i = 0; i <= last - first; i++) {
        int64_t slab = pace > 0 ? first + i : last - i;
        double lower = (double)slab * width - GRID_ORIGIN - pos_axis(path->center, axis);
        double enters = 0;
        double leaves = path->length;
        if (narrow_to_slab(lower - half, lower + width + pos_axis(cells->largest_size, axis) + half, pace, &enters,
                           &leaves)) {
            bounds box = swept_between(path, enters, leaves);
            cell_range range = cells_to_search(cells, &box);
            *cell_axis(&range.first, axis) = slab;
            *cell_axis(&range.last, axis) = slab;
            search_cells(&(grid_search){whole->grid, &box, whole->visit, whole->context}, level, &range);
        } else if (enters > path->length) {
            return;
        }
    }
}

void fh_hash_grid_sweep(const hash_grid *grid, const swept_box *path, grid_visit_fn visit, void *context) {
    fh_pos pace = pos_mul(pos_abs(path->direction), CELL_SHAPE);
    int axis = pace.x == pos_largest(pace) ? 0 : pace.y == pos_largest(pace) ? 1 : 2;
    for (uint32_t i = 0; i < grid->used_level_count && path->length >= 0; i++) {
        uint32_t level = grid->used_levels[i];
        bounds box = swept_between(path, 0, path->length);
        const grid_search search = {grid, &box, visit, context};
        cell_range all = cells_to_search(&grid->levels[level], &box);
        if (cell_count(&all) == 0) {
            continue;
        }
        /* The path is at most diagonal, so in one slab it covers about its own width and two cells more. */
        double slabs = cells_along(*cell_axis(&all.first, axis), *cell_axis(&all.last, axis));
        double across = 2 * pos_largest(path->half) * grid->levels[level].cells_per_metre + 2;
        if (min_double(cell_count(&all), slabs * across * across) > grid->count) {
            search_members(&search, level);
        } else {
            sweep_slabs(&search, path, level, all, axis);
        }
    }
}
