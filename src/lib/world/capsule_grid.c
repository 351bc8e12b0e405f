#include "core/memory.h"
#include "world/world.h"

/* A cell is this many half-sizes across, so that a walking capsule's search spans two cells on each axis or fewer. */
#define HALVES_PER_CELL 6.0
#define QUEUED_CELLS 8

static uint32_t bucket_count_for(uint32_t capsule_count) {
    uint32_t count = 1;
    while (count < 4 * capsule_count) {
        count *= 2;
    }
    return count;
}

bool fh_grid_reserve(fh_world *world, uint32_t capsule_count) {
    capsule_grid *grid = &space_of(world)->grid;
    return fh_reserve(allocator_of(world), &grid->entries, &grid->entry_capacity, capsule_count, sizeof(grid_entry)) &&
           fh_reserve(allocator_of(world), &grid->buckets, &grid->bucket_capacity, bucket_count_for(capsule_count),
                      sizeof(uint32_t));
}

/* Every coordinate is above this, so the conversion rounds down. */
static int64_t cell_along(double coordinate, double cells_per_metre) {
    return (int64_t)((coordinate + 4 * FH_MAX_COORDINATE) * cells_per_metre);
}

/* Neighbours along X get neighbouring buckets, which keeps a search within few cache lines. */
static uint32_t cell_hash(int64_t x, int64_t y, int64_t z) {
    return (uint32_t)((uint64_t)x +
                      (((uint64_t)y * 0x9E3779B97F4A7C15ULL + (uint64_t)z * 0xD6E8FEB86659FD93ULL) >> 32));
}

void fh_grid_refresh(fh_world *world) {
    capsule_grid *grid = &space_of(world)->grid;
    if (!grid->stale) {
        return;
    }
    grid->stale = false;
    grid->count = 0;
    grid->largest_half = vec_zero();
    uint32_t used = space_of(world)->capsule_slots.used;
    for (uint32_t i = 0; i < used; i++) {
        if (space_of(world)->capsules[i].blocks) {
            grid->largest_half = vec_max(grid->largest_half, capsule_half(&space_of(world)->capsules[i]));
            grid->count++;
        }
    }
    if (grid->count == 0) {
        return;
    }
    fh_pos cell = pos_scale(pos_of(grid->largest_half), HALVES_PER_CELL);
    fh_pos scale = {1 / cell.x, 1 / cell.y, 1 / cell.z};
    grid->cells_per_metre = scale;
    grid->bucket_mask = bucket_count_for(grid->count) - 1;
    for (uint32_t i = 0; i <= grid->bucket_mask; i++) {
        grid->buckets[i] = 0;
    }
    for (uint32_t i = 0; i < used; i++) {
        if (space_of(world)->capsules[i].blocks) {
            fh_pos at = capsule_center(&space_of(world)->capsules[i]);
            uint32_t hash = cell_hash(cell_along(at.x, scale.x), cell_along(at.y, scale.y), cell_along(at.z, scale.z));
            grid->entries[i] = (grid_entry){at, hash, grid->buckets[hash & grid->bucket_mask]};
            grid->buckets[hash & grid->bucket_mask] = i + 1;
        }
    }
}

static bool holds_point(const bounds *box, fh_pos at) { return bounds_overlap(box, &(bounds){at, at}); }

/* Cells wait here while their first entries load, which in a large crowd takes longer than all the rest. */
typedef struct cell_queue {
    uint32_t count;
    uint32_t hashes[QUEUED_CELLS], links[QUEUED_CELLS];
} cell_queue;

static void queue_cell(const capsule_grid *grid, uint32_t hash, cell_queue *queue) {
    uint32_t link = grid->buckets[hash & grid->bucket_mask];
    queue->hashes[queue->count] = hash;
    queue->links[queue->count] = link;
    queue->count += link != 0;
    prefetch(&grid->entries[link - (link != 0)], 1);
}

static void visit_queued(const capsule_grid *grid, cell_queue *queue, const bounds *centers, capsule_visit_fn visit,
                         void *context) {
    for (uint32_t i = 0; i < queue->count; i++) {
        for (uint32_t link = queue->links[i]; link; link = grid->entries[link - 1].next) {
            const grid_entry *entry = &grid->entries[link - 1];
            if (entry->cell == queue->hashes[i] && holds_point(centers, entry->center)) {
                visit(context, link - 1);
            }
        }
    }
    queue->count = 0;
}

void fh_grid_visit(const fh_world *world, const bounds *box, capsule_visit_fn visit, void *context) {
    const capsule_grid *grid = &space_of(world)->grid;
    if (grid->count == 0) {
        return;
    }
    bounds centers = {pos_sub(box->lower, pos_of(grid->largest_half)), pos_add(box->upper, pos_of(grid->largest_half))};
    fh_pos scale = grid->cells_per_metre;
    fh_pos span = pos_mul(pos_sub(centers.upper, centers.lower), scale);
    if ((span.x + 1) * (span.y + 1) * (span.z + 1) > space_of(world)->capsule_slots.used) {
        for (uint32_t i = 0; i < space_of(world)->capsule_slots.used; i++) {
            if (space_of(world)->capsules[i].blocks && holds_point(&centers, grid->entries[i].center)) {
                visit(context, i);
            }
        }
        return;
    }
    int64_t first_x = cell_along(centers.lower.x, scale.x);
    int64_t last_x = cell_along(centers.upper.x, scale.x);
    int64_t first_z = cell_along(centers.lower.z, scale.z);
    int64_t last_z = cell_along(centers.upper.z, scale.z);
    int64_t last_y = cell_along(centers.upper.y, scale.y);
    cell_queue queue = {0};
    for (int64_t y = cell_along(centers.lower.y, scale.y); y <= last_y; y++) {
        for (int64_t z = first_z; z <= last_z; z++) {
            for (int64_t x = first_x; x <= last_x; x++) {
                queue_cell(grid, cell_hash(x, y, z), &queue);
                if (queue.count == QUEUED_CELLS) {
                    visit_queued(grid, &queue, &centers, visit, context);
                }
            }
        }
    }
    visit_queued(grid, &queue, &centers, visit, context);
}
