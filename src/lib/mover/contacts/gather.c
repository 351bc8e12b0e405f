/* Fills the batch with the triangles near a move: from the mover's neighbourhood where that covers them, and else from
 * the colliders' BVHs. Either way a search finds the same planes, to the bit: the neighbourhood keeps the triangles'
 * order, and leaves out only those that are beyond the search's reach. */
#include "core/sorted.h"
#include "geometry/bits.h"
#include "mover/contacts/contacts.h"

static inline world_region swept_region(const solver *s, const region *feet) {
    region axis = {vec_add(feet->lower, vec_up(s->radius)), vec_add(feet->upper, vec_up(s->radius + s->axis)),
                   s->radius + s->skin + s->touch + s->radius * WINDOW_SPARE_PER_RADIUS + feet->margin};
    return region_in_world(&s->frame, &axis);
}

bounds fh_sweep_bounds(const solver *s, fh_vec3 from, fh_vec3 to, float margin) {
    world_region swept = swept_region(s, &(region){vec_min(from, to), vec_max(from, to), margin});
    return region_bounds(&s->frame, &swept);
}

static inline world_region region_to_gather(solver *s) {
    s->farthest = max_float(s->farthest, vec_largest(vec_max(s->feet.upper, vec_neg(s->feet.lower))) + s->feet.margin);
    return swept_region(s, &s->feet);
}

static bool is_nearer(const void *first, const void *second, const void *context) {
    (void)context;
    return ((const plane *)first)->gap < ((const plane *)second)->gap;
}

/* Takes the planes of one more batch into `near`, keeping the nearest. */
static void merge_planes(solver *s, const capsule_probe *probe) {
    plane_set found;
    plane_set *near = &s->near;
    space_of(s->world)->kernel->find_planes(s->memory->batch, probe, &found);
    s->memory->batch->count = 0;
    near->complete_to = min_float(near->complete_to, found.complete_to);
    for (uint32_t i = 0; i < found.count; i++) {
        near->count =
            sorted_insert(near->planes, near->count, MAX_PLANES + 1, &found.planes[i], sizeof(plane), is_nearer, NULL);
        if (near->count > MAX_PLANES) {
            near->complete_to = min_float(near->complete_to, near->planes[--near->count].gap);
        }
    }
}

static void begin_batch(solver *s) {
    s->memory->batch->count = 0;
    s->has_slick = false;
    s->has_one_way = false;
    s->has_pad = false;
}

/* How a batch is filled. Zeroed, it is from the BVHs, and gives up when the batch is full. */
typedef struct filling {
    const neighbourhood *near; /* Or null. The colliders that it lists give only its `kept` triangles. */
    listed_set kept;
    const capsule_probe *probe; /* With one, a full batch's planes are merged, and it goes on. */
    bool by_collider;           /* They are merged after each collider too. */
} filling;

static bool collect_from_bvh(solver *s, const shape_data *shape, const mesh_window *window, bool one_way,
                             const filling *how) {
    triangle_batch *batch = s->memory->batch;
    const kernel *functions = space_of(s->world)->kernel;
    bvh_cursor cursor;
    bvh_cursor_begin(&cursor);
    for (bool done = false; !done;) {
        uint32_t first = batch->count;
        done = shape->field.heights ? fh_height_field_collect(&shape->field, functions, window, &cursor, batch)
                                    : functions->collect(&shape->tree, window, &cursor, batch);
        if (s->crusher_count > 0 || one_way) {
            fh_filter_triangles(s, window->source, first);
        }
        if (!done && !how->probe) {
            return false;
        }
        if (!done || how->by_collider) {
            merge_planes(s, how->probe);
        }
    }
    return true;
}

/* From the nearby colliders. False if it gave up. */
static bool fill_batch(solver *s, const world_region *swept, const filling *how) {
    begin_batch(s);
    for (uint32_t i = 0; i < s->nearby_count; i++) {
        uint32_t index = s->memory->nearby[i];
        if (!is_unfiltered(s) && !fh_filter_passes(s, index)) {
            continue;
        }
        const collider_data *collider =
            s->filter.choice == ONE_COLLIDER ? s->filter.chosen_pose : collider_at(s->world, index);
        const fh_surface *surface = &collider->settings.surface;
        s->has_slick = s->has_slick || !surface->standable;
        s->has_one_way = s->has_one_way || surface->one_way;
        s->has_pad = s->has_pad || !vec_is_zero(surface->launch);
        const listed_set *share = how->near ? neighbourhood_share(how->near, index) : NULL;
        if (share && !(*share & how->kept)) {
            continue;
        }
        mesh_window window;
        fh_collider_window(collider, &s->frame, swept, &window);
        window.source = index;
        if (share && s->memory->batch->count + MAX_LISTED <= BATCH_CAPACITY) {
            space_of(s->world)->kernel->collect_listed(&collider->shape->tree, &window, &how->near->list,
                                                       *share & how->kept, s->memory->batch);
        } else if (!collect_from_bvh(s, collider->shape, &window, surface->one_way, how)) {
            return false;
        }
    }
    return true;
}

static void list_nearby(solver *s, const world_region *swept) {
    if (s->filter.choice == ONE_COLLIDER) {
        s->memory->nearby[0] = s->filter.chosen;
        s->nearby_count = 1;
    } else {
        bounds box = region_bounds(&s->frame, swept);
        s->nearby_count = colliders_near(s, &box, s->memory->nearby);
    }
}

uint32_t fh_list_nearby(solver *s) {
    if (s->batch_reach < FLT_MAX) {
        world_region swept = swept_region(s, &s->feet);
        list_nearby(s, &swept);
    }
    return s->nearby_count;
}

void fh_gather_all(solver *s) {
    if (s->batch_reach < FLT_MAX) {
        world_region swept = region_to_gather(s);
        list_nearby(s, &swept);
        s->overflowed = !fill_batch(s, &swept, &(filling){0});
        s->batch_from = vec_zero();
        s->batch_reach = FLT_MAX;
        s->batch_loose = false;
    }
}

void fh_find_planes_in_parts(solver *s, const capsule_probe *probe, bool by_collider) {
    world_region swept = swept_region(s, &s->feet);
    s->overflowed = true;
    s->near.count = 0;
    s->near.complete_to = probe->reach;
    fill_batch(s, &swept, &(filling){.probe = probe, .by_collider = by_collider});
    merge_planes(s, probe);
}

static bool has_kinematic_near(const solver *s, const world_region *swept) {
    if (neighbourhood_is_calm(s->world, &s->cache->near)) {
        return false;
    }
    bounds box = region_bounds(&s->frame, swept);
    return fh_any_kinematic_near(s->world, s->index, s->cache, &box, false);
}

/* The usual gather, which needs neither the broad phase nor windows. False if a collider needs more care. */
static bool fetch_listed(solver *s, neighbourhood *near, listed_set kept) {
    const capsule_data *self = capsule_at(s->world, s->index);
    begin_batch(s);
    for (uint32_t i = 0; i < near->collider_count; i++) {
        const collider_data *collider = collider_at(s->world, near->colliders[i]);
        const fh_collider_settings *settings = &collider->settings;
        if (settings->surface.one_way || !vec_is_zero(settings->surface.launch)) {
            return false;
        }
        listed_set chosen = near->shares[i] & kept;
        if (chosen && layers_meet(self->layers, self->mask, settings->layers, settings->mask)) {
            s->has_slick = s->has_slick || !settings->surface.standable;
            mesh_window window;
            collider_placing(collider, &s->frame, &window);
            window.source = near->colliders[i];
            near->last_collider = near->colliders[i] + 1;
            near->last_leaf = listed_place(&near->list, lowest_bit(chosen)) / BVH_WIDTH;
            space_of(s->world)->kernel->fetch_listed(&collider->shape->tree, &window, &near->list, chosen,
                                                     s->memory->batch);
        }
    }
    return true;
}

/* A batch that was culled may have to be filled again, and must then come out the same. That rules out the filters that
 * depend on how far the move has got, and a batch that would have overflowed with the culled triangles. */
static bool fill_culled(solver *s, const world_region *swept, const neighbourhood *near, listed_set kept) {
    list_nearby(s, swept);
    return fill_batch(s, swept, &(filling){.near = near, .kept = kept}) && !s->has_one_way &&
           s->memory->batch->count + MAX_LISTED + BVH_WIDTH <= BATCH_CAPACITY;
}

/* The ground, if it is kinematic. Or null. */
static const collider_data *choose_anchor(const solver *s) {
    const collider_data *ground =
        s->mover->ground_id.generation ? collider_at(s->world, s->mover->ground_id.index) : NULL;
    return ground && ground->kinematic && ground->leaf != NO_AABB_NODE ? ground : NULL;
}

/* Whether the neighbourhood covers the region. `whole` is set to whether it lists every collider there. */
static bool cover_by_anchor(solver *s, const collider_data *anchor, const world_region *swept,
                            const capsule_probe *probe, bool *whole) {
    if (anchor->shape->field.heights) {
        return false;
    }
    mesh_window window;
    fh_collider_window(anchor, &s->frame, swept, &window);
    window.source = collider_index(s->world, anchor);
    bounds box = region_bounds(&s->frame, swept);
    *whole = clearing_covers(s->world, &s->cache->air, &box) &&
             fh_kinematics_near(s->world, s->index, s->cache, &box, s->memory->nearby) == 1 &&
             s->memory->nearby[0] == window.source;
    return neighbourhood_cover_anchor(s->world, &s->cache->near, &s->frame, swept, &window, probe, s->memory->batch);
}

void fh_gather(solver *s, fh_vec3 at, const capsule_probe *probe, bool within_box) {
    world_region swept = region_to_gather(s);
    neighbourhood *near = &s->cache->near;
    const collider_data *anchor = choose_anchor(s);
    bool whole = false;
    if (s->filter.choice == ONE_COLLIDER || s->filter.skips_passive || s->crusher_count > 0 ||
        !(anchor ? cover_by_anchor(s, anchor, &swept, probe, &whole)
                 : neighbourhood_cover(s->world, near, &s->frame, &swept, probe, s->memory->batch))) {
        fh_gather_all(s);
        return;
    }
    s->batch_from = at;
    s->batch_reach = probe->reach + s->touch;
    s->overflowed = false;
    listed_set kept = neighbourhood_cull(s->world, near, &s->frame, probe, s->batch_reach);
    /* The box's window can drop a triangle that is within reach only if the reach leaves the box. */
    bool needs_window = (kept & (within_box ? near->list.unsure : UINT64_MAX)) != 0;
    if (!needs_window && is_unfiltered(s) && (anchor ? whole : !has_kinematic_near(s, &swept)) &&
        fetch_listed(s, near, kept)) {
        s->batch_loose = kept != 0;
    } else if (fill_culled(s, &swept, near, kept)) {
        s->batch_loose = false;
    } else {
        fh_gather_all(s);
    }
}
