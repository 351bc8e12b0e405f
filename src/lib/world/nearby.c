/* Finds the colliders near a region, and the part of each one's shape that the region covers. */
#include "world/cache.h"
#include "world/collider.h"

/* A window grows by this share of its distance from the shape's origin, which covers the rounding of floats. */
#define WINDOW_ROUNDING 2.5e-7F

/* How much further a cache reaches. That of the still colliders lasts for many steps, and the other often for one. */
#define STATIC_SPARE_PER_RADIUS 3.0F
#define KINEMATIC_SPARE_PER_RADIUS 1.0F

uint32_t fh_colliders_near(const fh_world *world, uint32_t capsule, const bounds *box, uint32_t *indices) {
    const capsule_data *self = capsule_at(world, capsule);
    capsule_cache *cache = &space_of(world)->caches[capsule];
    uint32_t listed = fh_aabb_tree_query_cached(&space_of(world)->static_tree, box,
                                                self->radius * STATIC_SPARE_PER_RADIUS, &cache->still, indices);
    if (space_of(world)->kinematic_tree.root != NO_AABB_NODE) {
        listed +=
            fh_aabb_tree_query_cached(&space_of(world)->kinematic_tree, box, self->radius * KINEMATIC_SPARE_PER_RADIUS,
                                      &cache->kinematic, indices + listed);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < listed; i++) {
        const collider_data *collider = &space_of(world)->colliders[indices[i]];
        /* The trees' fat boxes depend on past moves, so test the collider's exact box. */
        indices[count] = indices[i];
        count += layers_meet(self->layers, self->mask, collider->settings.layers, collider->settings.mask) &&
                 bounds_overlap(&collider->box, box);
    }
    if (count > 1) {
        fh_slots_sort_by_key(&space_of(world)->collider_slots, indices, count);
    }
    return count;
}

void fh_collider_window(const collider_data *collider, const frame *f, const world_region *r, mesh_window *window) {
    fh_pos origin = collider_locate(collider, f->origin);
    window->origin = vec_of(origin);
    window->origin_rest = pos_between(pos_of(window->origin), origin);
    window->to_frame = f->turned ? matrix_multiply(&f->from_world, &collider->to_world) : collider->to_world;
    window->metres_per_unit = vec_abs(collider->settings.scale);
    window->aligned = false;
    window->margin = r->margin;

    /* The inverse of a rotation after a scale is its transpose over the scale's square. */
    fh_vec3 per_square = vec_of(pos_mul(collider->inverse_scale, collider->inverse_scale));
    matrix spread = matrix_abs(&collider->to_world);
    fh_vec3 offset = vec_mul(matrix_apply_transposed(&collider->to_world, r->center), per_square);
    fh_vec3 center = vec_add(window->origin, offset);
    fh_vec3 half = vec_mul(matrix_apply_transposed(&spread, r->half), per_square);
    half = vec_along(half, vec_add(vec_abs(center), half), WINDOW_ROUNDING);
    window->lower = vec_sub(center, half);
    window->upper = vec_add(center, half);
    half = vec_along(half, vec_abs(vec_of(collider->inverse_scale)), r->margin * (1 + 4 * WINDOW_ROUNDING));
    window->outer_lower = vec_sub(center, half);
    window->outer_upper = vec_add(center, half);
}
