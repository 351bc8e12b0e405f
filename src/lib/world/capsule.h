/* Movers as obstacles: where each one blocks the others in this tick, and a hashed grid to find them by. */
#ifndef FOOTHOLD_WORLD_CAPSULE_H
#define FOOTHOLD_WORLD_CAPSULE_H

#include "foothold/world.h"
#include "geometry/vec.h"

/* It is written only between moves, so parallel moves can all read it. */
typedef struct capsule_data {
    fh_pos feet;
    fh_vec3 up;
    float radius, height;
    uint32_t layers, mask;
    bool blocks;
    bool puppet;
    bool soft;
} capsule_data;

typedef struct capsule_pose {
    fh_pos feet;
    fh_vec3 up;
    float height;
} capsule_pose;

typedef struct grid_entry {
    fh_pos center;
    uint32_t cell; /* The whole hash, which tells apart the cells that share a bucket. */
    uint32_t next; /* An index plus one. */
} grid_entry;

/* Each blocking capsule is in the one cell that holds its centre. */
typedef struct capsule_grid {
    grid_entry *entries;
    uint32_t *buckets;
    uint32_t entry_capacity, bucket_capacity;
    uint32_t bucket_mask;
    uint32_t count;
    fh_vec3 largest_half; /* Of any capsule's box. */
    fh_pos cells_per_metre;
    bool stale;
} capsule_grid;

static inline fh_pos capsule_center(const capsule_data *capsule) {
    return pos_offset(capsule->feet, vec_scale(capsule->up, capsule->height / 2));
}

static inline fh_vec3 capsule_half(const capsule_data *capsule) {
    return vec_along(vec_all(capsule->radius), vec_abs(capsule->up), capsule->height / 2 - capsule->radius);
}

/* Checks the key, and makes room for one more capsule. */
fh_result fh_capsule_prepare(fh_world *world, uint64_t key);
/* Returns its index. It blocks nothing until it is set. */
uint32_t fh_capsule_add(fh_world *world, uint64_t key);
void fh_capsule_remove(fh_world *world, uint32_t index);
/* Changes how and where it blocks the others, from now on. */
void fh_capsule_set(fh_world *world, uint32_t index, const capsule_data *capsule);
/* Makes where a capsule is now the place where it blocks the others. */
void fh_capsule_publish(fh_world *world, uint32_t index);
void fh_capsules_publish(fh_world *world);
/* Between these two calls, queries see each capsule where it was last published. */
void fh_capsules_begin_steps(fh_world *world);
void fh_capsules_end_steps(fh_world *world);

bool fh_grid_reserve(fh_world *world, uint32_t capsule_count);
/* Does nothing unless the grid is stale. */
void fh_grid_refresh(fh_world *world);

typedef void (*capsule_visit_fn)(void *context, uint32_t index);

/* Visits at least the blocking capsules that overlap the box, in no order that a result may depend on. */
void fh_grid_visit(const fh_world *world, const bounds *box, capsule_visit_fn visit, void *context);

/* How one capsule lies from another. Swapping the two gives exactly the opposite normal. */
typedef struct separation {
    fh_vec3 normal; /* Toward the first. */
    float gap;      /* Between the surfaces. */
    fh_vec3 point;  /* On the second's surface, from the first's feet. */
} separation;

separation fh_capsule_separation(const capsule_data *first, uint64_t first_key, const capsule_data *second,
                                 uint64_t second_key);

#endif
