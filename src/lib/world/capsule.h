/* Movers as obstacles: where each one blocks the others in this tick, and where queries see it. */
#ifndef FOOTHOLD_WORLD_CAPSULE_H
#define FOOTHOLD_WORLD_CAPSULE_H

#include "foothold/world.h"
#include "geometry/hash_grid.h"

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

/* Where a capsule is now, which differs from where it blocks the others once it has moved in this tick. */
typedef struct shown_capsule {
    capsule_pose pose;
    fh_pos home;    /* Where the feet were when its box in the query grid was set... */
    float slack;    /* ...and how far from there they are sure to be in it. Negative once its shape has changed. */
    bool unchecked; /* It may have left its box in the query grid. */
    bool stretched; /* That box reaches back to a published place that is far off. */
} shown_capsule;

static inline fh_pos capsule_center(const capsule_data *capsule) {
    return pos_offset(capsule->feet, vec_scale(capsule->up, capsule->height / 2));
}

static inline fh_pos capsule_top(const capsule_data *capsule) {
    return pos_offset(capsule->feet, vec_scale(capsule->up, capsule->height));
}

static inline fh_vec3 capsule_half(const capsule_data *capsule) {
    return vec_along(vec_all(capsule->radius), vec_abs(capsule->up), capsule->height / 2 - capsule->radius);
}

static inline bounds capsule_bounds(const capsule_data *capsule) {
    const float with_rounding = 1.00001F;
    return bounds_around(capsule_center(capsule), vec_scale(capsule_half(capsule), with_rounding));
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
/* The same after a step outside run_tasks, which leaves no capsule to check. */
void fh_capsules_end_one_step(fh_world *world);

/* Brings the query grid up to date with where a capsule is shown. */
void fh_capsule_track(fh_world *world, uint32_t index);

/* Visits the blocking capsules whose AABBs overlap the box, in no order that a result may depend on. The visitor must
 * not set, publish or remove a capsule. */
void fh_grid_visit(const fh_world *world, const bounds *box, grid_visit_fn visit, void *context);

/* How one capsule lies from another. Swapping the two gives exactly the opposite normal. */
typedef struct separation {
    fh_vec3 normal; /* Toward the first. */
    float gap;      /* Between the surfaces. */
    fh_vec3 point;  /* On the second's surface, from the first's feet. */
} separation;

separation fh_capsule_separation(const capsule_data *first, uint64_t first_key, const capsule_data *second,
                                 uint64_t second_key);

#endif
