/* Gathers the triangles near a move, and has the kernel turn them into contact planes. */
#include "core/sorted.h"
#include "mover/contacts/contacts.h"
#include "world/cache.h"

/* A gather that was not asked for ahead reaches this much further, since the next search will be close by. */
#define SPARE_MARGIN_PER_RADIUS 0.1F
#define TOLERANCE_PER_TOUCH 0.5F
/* Two ways of working out one length may differ by this share. The touch that every search adds covers it. */
#define REACH_ROUNDING 1e-6F
/* A collider that is more than this many skins inside the capsule hides no other. */
#define HIDING_SKINS 3.0F

static world_region swept_region(const solver *s, const region *feet) {
    region axis = {vec_add(feet->lower, vec_up(s->radius)), vec_add(feet->upper, vec_up(s->radius + s->axis)),
                   s->radius + s->skin + s->touch + feet->margin};
    return region_in_world(&s->frame, &axis);
}

bounds fh_sweep_bounds(const solver *s, fh_vec3 from, fh_vec3 to, float margin) {
    world_region swept = swept_region(s, &(region){vec_min(from, to), vec_max(from, to), margin});
    return region_bounds(&s->frame, &swept);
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

/* Fills the batch from the nearby colliders. When it is full: with a probe, merges its planes and goes on;
 * without one, gives up and returns false. `by_collider` merges after each collider too. */
static bool fill_batch(solver *s, const world_region *swept, const capsule_probe *probe, bool by_collider) {
    triangle_batch *batch = s->memory->batch;
    const kernel *functions = space_of(s->world)->kernel;
    batch->count = 0;
    s->has_slick = false;
    s->has_one_way = false;
    s->has_pad = false;
    for (uint32_t i = 0; i < s->nearby_count; i++) {
        uint32_t index = s->memory->nearby[i];
        if (!is_unfiltered(s) && !fh_filter_passes(s, index)) {
            continue;
        }
        const collider_data *collider =
            s->filter.choice == ONE_COLLIDER ? s->filter.chosen_pose : collider_at(s->world, index);
        const shape_data *shape = collider->shape;
        s->has_slick = s->has_slick || !collider->settings.surface.standable;
        s->has_one_way = s->has_one_way || collider->settings.surface.one_way;
        s->has_pad = s->has_pad || !vec_is_zero(collider->settings.surface.launch);
        mesh_window window;
        tree_cursor cursor;
        fh_collider_window(collider, &s->frame, swept, &window);
        window.source = index;
        tree_cursor_begin(&cursor);
        for (bool done = false; !done;) {
            uint32_t first = batch->count;
            done = shape->field.heights ? fh_height_field_collect(&shape->field, functions, &window, &cursor, batch)
                                        : functions->collect(&shape->tree, &window, &cursor, batch);
            if (s->crusher_count > 0 || collider->settings.surface.one_way) {
                fh_filter_triangles(s, index, first);
            }
            if (!done && !probe) {
                return false;
            }
            if (!done || by_collider) {
                merge_planes(s, probe);
            }
        }
        note_tree_visit(&space_of(s->world)->caches[s->index], index, &shape->tree, &cursor);
    }
    return true;
}

/* For the box in `s->feet`. */
static void gather(solver *s) {
    s->found_far = -1;
    world_region swept = swept_region(s, &s->feet);
    if (s->filter.choice == ONE_COLLIDER) {
        s->memory->nearby[0] = s->filter.chosen;
        s->nearby_count = 1;
    } else {
        bounds box = region_bounds(&s->frame, &swept);
        s->nearby_count = fh_colliders_near(s->world, s->index, &box, s->memory->nearby);
    }
    s->overflowed = !fill_batch(s, &swept, NULL, false);
}

/* How far from `at` the batch is complete. Negative if it is not even there. */
static float gathered_around(const solver *s, fh_vec3 at) {
    fh_vec3 outside = vec_max(vec_max(vec_sub(s->feet.lower, at), vec_sub(at, s->feet.upper)), vec_zero());
    return s->feet.margin - vec_length(outside);
}

void fh_gather_ahead(solver *s, fh_vec3 from, fh_vec3 to, float reach) {
    if (s->feet.margin < reach || min_float(gathered_around(s, from), gathered_around(s, to)) < reach) {
        s->feet = (region){vec_min(from, to), vec_max(from, to), reach};
        gather(s);
    }
}

static void find_planes_in_parts(solver *s, const capsule_probe *probe, bool by_collider) {
    world_region swept = swept_region(s, &s->feet);
    s->overflowed = true;
    s->near.count = 0;
    s->near.complete_to = probe->reach;
    fill_batch(s, &swept, probe, by_collider);
    merge_planes(s, probe);
}

static void run_kernel(solver *s, fh_vec3 at, float reach) {
    capsule_probe probe = {vec_add(at, vec_up(s->radius)), s->axis, s->radius + s->skin, reach + s->touch,
                           s->touch * TOLERANCE_PER_TOUCH};
    if (s->overflowed) {
        find_planes_in_parts(s, &probe, false);
    } else {
        space_of(s->world)->kernel->find_planes(s->memory->batch, &probe, &s->near);
    }
    /* A plane hides what lies behind it, which is safe only while the capsule is in front of it. */
    if (s->near.count > 0 && s->near.planes[0].gap < -HIDING_SKINS * s->skin && s->nearby_count > 1) {
        find_planes_in_parts(s, &probe, true);
    }
    for (uint32_t i = 0; s->has_slick && i < s->near.count; i++) {
        s->near.planes[i].slick = !space_of(s->world)->colliders[s->near.planes[i].source].settings.surface.standable;
    }
    for (uint32_t i = 0; i < s->fence_count; i++) {
        float gap = s->fences[i].gap + vec_dot(s->fences[i].normal, at);
        if (gap <= probe.reach) {
            plane *fence = &s->near.planes[s->near.count++];
            *fence = s->fences[i];
            fence->gap = gap;
            fence->point = vec_add(fence->point, vec_reject(at, fence->normal));
            fence->top = fence->point.y;
        }
    }
    s->found_from = at;
    s->found_far = reach;
}

void fh_find_planes(solver *s, fh_vec3 at, float reach) {
    if (reach <= s->found_reach && vec_equal(at, s->found_from)) {
        return;
    }
    if (gathered_around(s, at) < reach) {
        s->feet = (region){at, at, reach + s->radius * SPARE_MARGIN_PER_RADIUS};
        gather(s);
    }
    run_kernel(s, at, reach);
    s->found_reach = reach;
}

void fh_find_planes_along(solver *s, fh_vec3 at, fh_vec3 path) {
    float reach = vec_length(path);
    if (reach <= s->found_reach && vec_equal(at, s->found_from)) {
        return;
    }
    /* The touch covers rounding, so that a search from further along the path needs no new gather. */
    if (s->feet.margin < 0 || min_float(gathered_around(s, at), gathered_around(s, vec_add(at, path))) < 0) {
        fh_gather_ahead(s, at, vec_add(at, path), s->touch);
    }
    if (reach > s->found_far * (1 + REACH_ROUNDING) || !vec_equal(at, s->found_from)) {
        run_kernel(s, at, reach);
        s->found_reach = min_float(reach, gathered_around(s, at));
    }
}

fh_vec3 fh_summit(const solver *s, const plane *steep) {
    fh_vec3 summit = vec(steep->point.x, steep->top, steep->point.z);
    if (!steep->on_face || is_mover(steep) || s->overflowed || s->found_far < 0 || s->crusher_count > 0) {
        return summit;
    }
    fh_vec3 uphill = vec_reject(vec_up(1), steep->normal);
    fh_vec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = batch_corner(s->memory->batch, i, steep->row);
    }
    float rim = FLT_MAX;
    for (int i = 0; i < 3; i++) {
        fh_vec3 outward = vec_cross(vec_sub(corners[(i + 1) % 3], corners[i]), steep->normal);
        outward = vec_dot(outward, vec_sub(corners[(i + 2) % 3], corners[i])) > 0 ? vec_neg(outward) : outward;
        float closing = vec_dot(outward, uphill);
        float room = vec_dot(outward, vec_sub(corners[i], steep->point));
        rim = closing > 0 && room < rim * closing ? room / closing : rim;
    }
    return rim < FLT_MAX ? vec_along(steep->point, uphill, max_float(rim, 0)) : summit;
}
