/* Chooses the box of a capsule's neighbourhood, and lists the triangles in it. */
#include "world/cache.h"

/* In radii: the limits of how far a box reaches ahead, which is less where triangles are many. */
#define SHORTEST_LEAD 1.0F
#define LONGEST_LEAD 4.0F
/* In radii: its room to all sides, which grows with that lead, and what it has on top of that along the axis. */
#define SIDE_ROOM 0.4F
#define SIDE_ROOM_PER_LEAD 0.25F
#define AXIAL_ROOM 1.25F
#define LEAD_GROWTH 1.5F
/* The box reaches ahead along the way from the last one, and at most this many times as far. */
#define LEAD_PER_TRAVEL 2.0F
#define FEW_TRIANGLES 16U
/* A neighbourhood that was used fewer times than this cost more than it saved, so the next one waits. */
#define LEAST_USES 2U
#define GATHERS_TO_WAIT 2U
/* Where even the smallest box holds too much, as on fine cobbles, the next try waits much longer. */
#define GATHERS_TO_WAIT_IN_CLUTTER 40U
/* The triangles' window is wider than the box by this share of its coordinates, which covers the rounding of every
 * window within it. */
#define WINDOW_SLACK 4e-6F

static bounds box_of(const neighbourhood *near) {
    bounds box = {pos_offset(near->origin, near->lower), pos_offset(near->origin, near->upper)};
    return bounds_grown(&box, vec_scale(vec_sub(near->upper, near->lower), WINDOW_SLACK));
}

bool fh_neighbourhood_lasts(const fh_world *world, neighbourhood *near) {
    bounds box = box_of(near);
    return aabb_tree_is_same_within(&space_of(world)->static_tree, &near->revision, &box);
}

bool fh_neighbourhood_find_calm(const fh_world *world, neighbourhood *near) {
    bounds box = box_of(near);
    return fh_find_calm(world, &near->calm, &box);
}

/* False if they are too many, or one is a height field. */
static bool find_colliders(const fh_world *world, neighbourhood *near) {
    bounds box = box_of(near);
    near->collider_count = 0;
    aabb_walk walk;
    aabb_walk_begin(&walk, &space_of(world)->static_tree, &box);
    for (uint32_t index = 0; aabb_walk_next(&walk, &index);) {
        if (near->collider_count == MAX_LISTED_COLLIDERS || collider_at(world, index)->shape->field.heights) {
            return false;
        }
        near->colliders[near->collider_count++] = index;
    }
    if (near->collider_count > 1) {
        fh_slots_sort_by_key(&space_of(world)->collider_slots, near->colliders, near->collider_count);
    }
    return true;
}

/* False if they are too many. It leaves the last collider's window in `window`. */
static bool collect_triangles(const fh_world *world, neighbourhood *near, const frame *f, float extent,
                              mesh_window *window, triangle_batch *batch) {
    fh_vec3 half = vec_scale(vec_sub(near->upper, near->lower), 0.5F);
    batch->count = 0;
    near->all = 0;
    for (uint32_t i = 0; i < near->collider_count; i++) {
        const collider_data *collider = collider_at(world, near->colliders[i]);
        float offset = vec_largest(vec_abs(pos_between(collider->now.position, f->origin)));
        world_region whole = {vec_add(near->lower, half), half, WINDOW_SLACK * (offset + extent)};
        fh_collider_window(collider, f, &whole, window);
        window->source = near->colliders[i];
        uint32_t first = batch->count;
        if (!space_of(world)->kernel->collect_places(&collider->shape->tree, window, batch)) {
            return false;
        }
        uint32_t count = batch->count - first;
        near->shares[i] = count ? UINT64_MAX >> (MAX_LISTED - count) << first : 0;
        near->all |= near->shares[i];
    }
    return true;
}

/* Whether a new one is worth making. */
static bool is_due(neighbourhood *near) {
    if (near->wait > 0) {
        near->wait--;
        return false;
    }
    near->wait = near->uses < LEAST_USES ? GATHERS_TO_WAIT : 0;
    near->uses = 0;
    near->patch.collider = 0;
    near->lead = clamp_float(near->lead, SHORTEST_LEAD, LONGEST_LEAD);
    return true;
}

/* Sets the box, from the frame's origin, for a capsule that has come by `travel` since the last one. */
static list_recipe plan_box(neighbourhood *near, const frame *f, const world_region *r, const capsule_probe *probe,
                            fh_vec3 travel) {
    fh_vec3 ahead = vec_shorten(vec_scale(travel, LEAD_PER_TRAVEL), near->lead * probe->radius);
    fh_vec3 room = vec_along(vec_all(SIDE_ROOM + SIDE_ROOM_PER_LEAD * near->lead), vec_abs(out_of_frame(f, vec_up(1))),
                             AXIAL_ROOM);
    fh_vec3 half = vec_along(vec_add(r->half, vec_all(r->margin)), room, probe->radius);
    near->lower = vec_add(vec_sub(r->center, half), vec_min(ahead, vec_zero()));
    near->upper = vec_add(vec_add(r->center, half), vec_max(ahead, vec_zero()));
    list_recipe recipe = {*probe, f->turned ? f->from_world : (matrix){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
                          vec_length(vec_max(vec_abs(near->lower), vec_abs(near->upper))),
                          probe->radius * WINDOW_SPARE_PER_RADIUS / 2};
    /* The planes cull best where they were made, so that is halfway along. */
    recipe.probe.base = vec_along(probe->base, into_frame(f, ahead), 0.5F);
    return recipe;
}

static bool finish_list(const fh_world *world, neighbourhood *near, const list_recipe *recipe, triangle_batch *batch) {
    if (near->listed) {
        near->lead *= batch->count < FEW_TRIANGLES ? LEAD_GROWTH : 1;
        space_of(world)->kernel->make_list(batch, recipe, &near->list);
    } else {
        near->wait = near->lead == SHORTEST_LEAD ? GATHERS_TO_WAIT_IN_CLUTTER : near->wait;
        near->lead /= 2;
    }
    return near->listed;
}

bool fh_neighbourhood_renew(const fh_world *world, neighbourhood *near, const frame *f, const world_region *r,
                            const capsule_probe *probe, triangle_batch *batch) {
    if (!is_due(near)) {
        return false;
    }
    fh_vec3 travel = near->anchor.generation ? vec_zero() : pos_between(near->origin, f->origin);
    list_recipe recipe = plan_box(near, f, r, probe, travel);
    near->anchor = (fh_collider_id){0, 0};
    near->revision = space_of(world)->static_tree.revision;
    near->calm = 0;
    near->origin = f->origin;
    mesh_window window;
    near->listed = find_colliders(world, near) && collect_triangles(world, near, f, recipe.extent, &window, batch);
    return finish_list(world, near, &recipe, batch);
}

bool fh_neighbourhood_anchor(const fh_world *world, neighbourhood *near, uint32_t anchor, const frame *f,
                             const world_region *r, const capsule_probe *probe, triangle_batch *batch) {
    if (!is_due(near)) {
        return false;
    }
    const collider_data *collider = collider_at(world, anchor);
    fh_pos origin = rotation_undo(&collider->rotation, pos_sub(f->origin, collider->now.position));
    bool is_same = near->anchor.generation && near->anchor.index == anchor;
    fh_vec3 travel = is_same ? collider_turn(collider, pos_between(near->origin, origin)) : vec_zero();
    list_recipe recipe = plan_box(near, f, r, probe, travel);
    matrix to_world = matrix_of(&collider->rotation);
    recipe.from_world = matrix_multiply(&recipe.from_world, &to_world);
    near->anchor = collider_id_at(world, anchor);
    near->anchor_scale = collider->settings.scale;
    near->origin = origin;
    near->colliders[0] = anchor;
    near->collider_count = 1;
    mesh_window window = {0};
    near->listed = collect_triangles(world, near, f, recipe.extent, &window, batch);
    near->lower = window.lower;
    near->upper = window.upper;
    /* A turn of the anchor may swing the capsule to any corner of that box. */
    recipe.extent = vec_length(vec_mul(vec_sub(window.upper, window.lower), window.metres_per_unit));
    return finish_list(world, near, &recipe, batch);
}
