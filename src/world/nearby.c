/* Finds the colliders near a region, and the part of each one's shape that the region covers. */
#include "world/collider.h"

/* A window grows by this share of its distance from the shape's origin, which covers the rounding of floats. */
#define WINDOW_ROUNDING 2.5e-7F

uint32_t fh_colliders_near(const fh_world *world, const bounds *box, uint32_t layers, uint32_t mask,
                           uint32_t *indices) {
    box_walk walk;
    box_walk_begin(&walk, &world->broad_phase, box);
    uint32_t count = 0;
    for (uint32_t index = 0; box_walk_next(&walk, &index);) {
        const collider_data *collider = &world->colliders[index];
        /* The tree's own boxes depend on its history, so they must not decide. */
        if (layers_meet(layers, mask, collider->settings.layers, collider->settings.mask) &&
            bounds_overlap(&collider->box, box)) {
            indices[count++] = index;
        }
    }
    if (count > 1) {
        fh_slots_sort_by_key(&world->collider_slots, indices, count);
    }
    return count;
}

void fh_collider_window(const collider_data *collider, const frame *f, const world_region *r, mesh_window *window) {
    fh_pos origin = collider_locate(collider, f->origin);
    window->origin = vec_of(origin);
    window->origin_rest = pos_between(pos_of(window->origin), origin);
    window->to_frame = f->turned ? matrix_multiply(&f->from_world, &collider->to_world) : collider->to_world;
    window->metres_per_unit = vec_abs(collider->settings.scale);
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
}
