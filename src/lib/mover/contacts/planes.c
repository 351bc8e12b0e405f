/* Has the kernel turn the triangles near a move into contact planes. */
#include "mover/contacts/contacts.h"

/* A gather that was not asked for ahead reaches this much further, since the next search will be close by. */
#define SPARE_MARGIN_PER_RADIUS 0.1F
#define TOLERANCE_PER_TOUCH 0.5F
/* Two ways of working out one length may differ by this share. The touch that every search adds covers it. */
#define REACH_ROUNDING 1e-6F
/* A collider that is more than this many skins inside the capsule hides no other. */
#define HIDING_SKINS 3.0F

static void choose_triangles(solver *s, region feet) {
    s->feet = feet;
    s->found_far = -1;
    s->batch_reach = -1;
}

/* How far from `at` the chosen triangles are complete. Negative if they are not even there. */
static float gathered_around(const solver *s, fh_vec3 at) {
    fh_vec3 outside = vec_max(vec_max(vec_sub(s->feet.lower, at), vec_sub(at, s->feet.upper)), vec_zero());
    return s->feet.margin - vec_length(outside);
}

void fh_gather_ahead(solver *s, fh_vec3 from, fh_vec3 to, float reach) {
    if (s->feet.margin < reach || min_float(gathered_around(s, from), gathered_around(s, to)) < reach) {
        choose_triangles(s, (region){vec_min(from, to), vec_max(from, to), reach});
    }
}

static bool batch_serves(const solver *s, fh_vec3 at, const capsule_probe *probe, bool within_box) {
    return s->batch_reach >= 0 && (within_box || !s->batch_loose) &&
           vec_length(vec_sub(at, s->batch_from)) + probe->reach <= s->batch_reach;
}

static void search_batch(solver *s, const capsule_probe *probe) {
    if (s->overflowed) {
        fh_find_planes_in_parts(s, probe, false);
    } else {
        space_of(s->world)->kernel->find_planes(s->memory->batch, probe, &s->near);
    }
}

/* A plane hides what lies behind it, which is safe only while the capsule is in front of it. */
static void search_each_collider(solver *s, const capsule_probe *probe) {
    if (fh_list_nearby(s) > 1) {
        fh_gather_all(s);
        fh_find_planes_in_parts(s, probe, true);
    }
}

static void run_kernel(solver *s, fh_vec3 at, float reach, bool within_box) {
    capsule_probe probe = {vec_add(at, vec_up(s->radius)), s->axis, s->radius + s->skin, reach + s->touch,
                           s->touch * TOLERANCE_PER_TOUCH};
    if (!batch_serves(s, at, &probe, within_box)) {
        fh_gather(s, at, &probe, within_box);
    }
    search_batch(s, &probe);
    if (s->near.count > 0 && s->near.planes[0].gap < -HIDING_SKINS * s->skin) {
        search_each_collider(s, &probe);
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
    at = vec_unpacked(at);
    if (reach <= s->found_reach && vec_equal(at, s->found_from)) {
        return;
    }
    if (s->feet.margin < reach || gathered_around(s, at) < reach) {
        choose_triangles(s, (region){at, at, reach + s->radius * SPARE_MARGIN_PER_RADIUS});
    }
    run_kernel(s, at, reach, true);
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
        run_kernel(s, at, reach, false);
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
