/* Finds the colliders near a region, and the part of each one's shape that the region covers. */
#include "world/cache.h"
#include "world/collider.h"

/* A window grows by this share of its distance from the shape's origin, which covers the rounding of floats. */
#define WINDOW_ROUNDING 2.5e-7F

static inline uint32_t keep_met(const fh_world *world, const capsule_data *self, const bounds *box, uint32_t *indices,
                                uint32_t listed) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < listed; i++) {
        const collider_data *collider = &space_of(world)->colliders[indices[i]];
        /* The trees' fat boxes depend on past moves, so test the collider's exact box. */
        indices[count] = indices[i];
        count += layers_meet(self->layers, self->mask, collider->settings.layers, collider->settings.mask) &&
                 bounds_overlap(&collider->box, box);
    }
    /* A floor and one thing on it is the usual case, and too small for a call. */
    if (count == 2 && collider_key(world, indices[0]) > collider_key(world, indices[1])) {
        uint32_t first = indices[1];
        indices[1] = indices[0];
        indices[0] = first;
    } else if (count > 2) {
        fh_slots_sort_by_key(&space_of(world)->collider_slots, indices, count);
    }
    return count;
}

static inline uint32_t query_kinematic(const fh_world *world, float radius, capsule_cache *cache, const bounds *box,
                                       uint32_t *indices) {
    const aabb_tree *tree = &space_of(world)->kinematic_tree;
    return aabb_tree_query_cached(tree, box, radius * SPARE_PER_RADIUS, &cache->kinematic, indices);
}

uint32_t fh_colliders_near(const fh_world *world, uint32_t capsule, capsule_cache *cache, const bounds *box,
                           uint32_t *indices) {
    const capsule_data *self = capsule_at(world, capsule);
    uint32_t listed = aabb_tree_query_cached(&space_of(world)->static_tree, box, self->radius * SPARE_PER_RADIUS,
                                             &cache->still, indices);
    if (space_of(world)->kinematic_tree.root != NO_AABB_NODE) {
        listed += query_kinematic(world, self->radius, cache, box, indices + listed);
    }
    return keep_met(world, self, box, indices, listed);
}

uint32_t fh_kinematics_near(const fh_world *world, uint32_t capsule, capsule_cache *cache, const bounds *box,
                            uint32_t *indices) {
    const capsule_data *self = capsule_at(world, capsule);
    return keep_met(world, self, box, indices, query_kinematic(world, self->radius, cache, box, indices));
}

static inline bool is_there(const collider_data *collider, const bounds *box, bool moved) {
    return (collider->moved || !moved) && bounds_overlap(&collider->box, box);
}

static bool is_any_in_tree(const fh_world *world, const bounds *box, bool moved) {
    aabb_walk walk;
    aabb_walk_begin(&walk, &space_of(world)->kinematic_tree, box);
    for (uint32_t index = 0; aabb_walk_next(&walk, &index);) {
        if (is_there(collider_at(world, index), box, moved)) {
            return true;
        }
    }
    return false;
}

bool fh_any_kinematic_near(const fh_world *world, uint32_t capsule, capsule_cache *cache, const bounds *box,
                           bool moved) {
    aabb_cache *known = &cache->kinematic;
    aabb_cache_cover(&space_of(world)->kinematic_tree, box, capsule_at(world, capsule)->radius * SPARE_PER_RADIUS,
                     known);
    if (known->count > AABB_CACHE_SIZE) {
        return is_any_in_tree(world, box, moved);
    }
    for (uint32_t i = 0; i < known->count; i++) {
        if (is_there(collider_at(world, known->items[i]), box, moved)) {
            return true;
        }
    }
    return false;
}

bool fh_find_calm(const fh_world *world, uint64_t *calm, const bounds *box) {
    const aabb_tree *tree = &space_of(world)->kinematic_tree;
    bool is_calm = tree->root == NO_AABB_NODE || (*calm != 0 && !fh_aabb_tree_changed_within(tree, *calm - 1, box));
    if (!is_calm) {
        aabb_walk walk;
        uint32_t index = 0;
        aabb_walk_begin(&walk, tree, box);
        is_calm = !aabb_walk_next(&walk, &index);
    }
    *calm = is_calm ? tree->revision + 1 : NOT_CALM;
    return is_calm;
}

bool fh_capsule_find_calm(const fh_world *world, uint32_t capsule) {
    bounds box = bounds_grown(&space_of(world)->query_grid.entries[capsule].box,
                              vec_all(capsule_at(world, capsule)->radius * (REACH_PER_RADIUS - 1) * 2));
    return fh_find_calm(world, &space_of(world)->caches[capsule].calm, &box);
}

static inline bool has_solid(const fh_world *world, const aabb_tree *tree, float radius, aabb_cache *known,
                             const bounds *box) {
    aabb_cache_cover(tree, box, radius * SPARE_PER_RADIUS, known);
    bool found = known->count > AABB_CACHE_SIZE;
    for (uint32_t i = 0; !found && i < known->count; i++) {
        const collider_data *collider = collider_at(world, known->items[i]);
        found = collider->shape->hull.solid && bounds_overlap(&collider->box, box);
    }
    return found;
}

bool fh_any_solid_near(const fh_world *world, uint32_t capsule, const bounds *box) {
    const world_layer *space = space_of(world);
    capsule_cache *cache = &space->caches[capsule];
    float radius = capsule_at(world, capsule)->radius;
    return has_solid(world, &space->static_tree, radius, &cache->still, box) ||
           (!capsule_is_calm(world, capsule) &&
            has_solid(world, &space->kinematic_tree, radius, &cache->kinematic, box));
}

bool fh_watch_begin(const fh_world *world, box_watch *watch, const bounds *box) {
    const world_layer *space = space_of(world);
    watch->static_revision = space->static_tree.revision;
    watch->kinematic_revision = space->kinematic_tree.revision;
    watch->box = *box;
    watch->count = 0;
    aabb_walk walk;
    aabb_walk_begin(&walk, &space->kinematic_tree, box);
    for (uint32_t index = 0; aabb_walk_next(&walk, &index);) {
        if (watch->count == MAX_WATCHED_COLLIDERS || collider_at(world, index)->moved) {
            return false;
        }
        watch->colliders[watch->count] = index;
        watch->revisions[watch->count++] = collider_at(world, index)->revision;
    }
    return true;
}

static inline void bound_window(fh_vec3 center, fh_vec3 half, fh_vec3 units_per_metre, mesh_window *window) {
    half = vec_along(half, vec_add(vec_abs(center), half), WINDOW_ROUNDING);
    window->lower = vec_sub(center, half);
    window->upper = vec_add(center, half);
    half = vec_along(half, units_per_metre, window->margin * (1 + 4 * WINDOW_ROUNDING));
    window->outer_lower = vec_sub(center, half);
    window->outer_upper = vec_add(center, half);
}

void fh_collider_window(const collider_data *collider, const frame *f, const world_region *r, mesh_window *window) {
    collider_placing(collider, f, window);
    window->margin = r->margin;
    if (window->aligned) {
        window->metres_per_unit = vec_all(1);
        bound_window(vec_add(window->origin, r->center), r->half, vec_all(1), window);
        return;
    }
    window->metres_per_unit = vec_abs(collider->settings.scale);

    /* The inverse of a rotation after a scale is its transpose over the scale's square. */
    fh_vec3 per_square = vec_of(pos_mul(collider->inverse_scale, collider->inverse_scale));
    matrix spread = matrix_abs(&collider->to_world);
    fh_vec3 offset = vec_mul(matrix_apply_transposed(&collider->to_world, r->center), per_square);
    bound_window(vec_add(window->origin, offset), vec_mul(matrix_apply_transposed(&spread, r->half), per_square),
                 vec_abs(vec_of(collider->inverse_scale)), window);
}
