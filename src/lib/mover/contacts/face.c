/* Whether a stride stays on the face that it began on, and meets nothing else. Most strides do. The kernel decides
 * that, unless the mover's caches leave no doubt of what it would say. */
#include "mover/contacts/contacts.h"

/* The capsule is not put back onto its face until it has strayed this many touches from it... */
#define STRAY_TOUCHES 0.5F
/* ...or the face has turned by this many radians. */
#define STRAY_ANGLE 5e-5F
/* A share of those that is set aside for the rounding of the caches' own answer. */
#define SURE_SHARE 0.95F
/* On a steeper face, the head of the capsule may be nearer to a rim than its foot is. */
#define STEEPEST_PATCH_NORMAL_Y 0.25F

static bool is_plain(const collider_data *collider) {
    const fh_surface *surface = &collider->settings.surface;
    return !surface->one_way && vec_is_zero(surface->launch);
}

static bool has_only_plain_colliders(const solver *s, const neighbourhood *near) {
    for (uint32_t i = 0; i < near->collider_count; i++) {
        if (!is_plain(collider_at(s->world, near->colliders[i]))) {
            return false;
        }
    }
    return true;
}

static bool is_within(fh_vec3 center, fh_vec3 half, const neighbourhood *near) {
    return vec_largest(vec_add(vec_max(vec_sub(near->lower, center), vec_sub(center, near->upper)), half)) <= 0;
}

/* Whether the neighbourhood lists all that is within `reach` of the axis. It takes the probe into the list's axes. */
static bool lists_all_on_land(const solver *s, neighbourhood *near, list_probe *probe, float reach) {
    fh_vec3 center = probe->center;
    fh_vec3 half = vec_add(vec_abs(probe->half_axis), vec_all(reach));
    probe->center = vec_add(pos_between(near->origin, s->frame.origin), center);
    if (!is_within(probe->center, half, near) || !neighbourhood_lasts(s->world, near)) {
        return false;
    }
    if (neighbourhood_is_calm(s->world, near)) {
        return true;
    }
    bounds box = bounds_around(pos_offset(s->frame.origin, center), half);
    return !fh_any_kinematic_near(s->world, s->index, s->cache, &box, false);
}

/* The same for one that has an anchor. */
static bool lists_all_aboard(const solver *s, const neighbourhood *near, list_probe *probe, float reach) {
    const collider_data *anchor = collider_at(s->world, near->anchor.index);
    fh_pos center = pos_offset(s->frame.origin, probe->center);
    bounds box = bounds_around(center, vec_add(vec_abs(probe->half_axis), vec_all(reach)));
    fh_pos place = pos_sub(center, anchor->now.position);
    if (!anchor->aligned) {
        place = rotation_undo(&anchor->rotation, place);
        probe->half_axis = vec_of(rotation_undo(&anchor->rotation, pos_of(probe->half_axis)));
    }
    probe->center = pos_between(near->origin, place);
    fh_vec3 half = vec_mul(vec_add(vec_abs(probe->half_axis), vec_all(reach)), vec_abs(vec_of(anchor->inverse_scale)));
    return is_within(vec_of(pos_mul(place, anchor->inverse_scale)), half, near) &&
           vec_equal(near->anchor_scale, anchor->settings.scale) && clearing_covers(s->world, &s->cache->air, &box) &&
           is_only_kinematic_in(s->world, s->index, s->cache, &box, near->anchor.index);
}

static bool is_listed_face(const solver *s, const neighbourhood *near) {
    fh_collider_id id = s->mover->ground_id;
    if (!near->listed ||
        (near->anchor.generation && (near->anchor.index != id.index || near->anchor.generation != id.generation))) {
        return false;
    }
    const capsule_data *self = capsule_at(s->world, s->index);
    const fh_collider_settings *settings = &collider_at(s->world, id.index)->settings;
    return settings->surface.standable && layers_meet(self->layers, self->mask, settings->layers, settings->mask);
}

static bool is_clear_of_fences(const solver *s, fh_vec3 at) {
    for (uint32_t i = 0; i < s->fence_count; i++) {
        if (s->fences[i].gap + vec_dot(s->fences[i].normal, at) < 0) {
            return false;
        }
    }
    return true;
}

static float height_over(const half_space *side, fh_vec3 at) { return vec_dot(side->normal, at) - side->offset; }

static bool is_surely_on_face(solver *s, fh_vec3 at, const footing *ground, float reach) {
    neighbourhood *near = &s->cache->near;
    if (!is_listed_face(s, near) || !is_unfiltered(s) || s->crusher_count > 0) {
        return false;
    }
    float radius = s->radius + s->skin;
    list_probe probe = {out_of_frame(&s->frame, vec(at.x, at.y + s->radius + s->axis / 2, at.z)),
                        out_of_frame(&s->frame, vec_up(s->axis / 2)), radius + s->touch};
    /* A little past what a gather would look at. */
    float seen = s->radius * REACH_PER_RADIUS + reach;
    bool lists_all =
        near->anchor.generation ? lists_all_aboard(s, near, &probe, seen) : lists_all_on_land(s, near, &probe, seen);
    if (!lists_all || !has_only_plain_colliders(s, near)) {
        return false;
    }
    const face_patch *patch = &near->patch;
    if (patch->collider != ground->source + 1 || patch->triangle != ground->triangle) {
        fh_patch_begin(s->world, near, ground->source, ground->triangle, &probe);
    }
    fh_vec3 foot = vec_sub(probe.center, probe.half_axis);
    float room = min_float(min_float(height_over(&patch->rims[0], foot), height_over(&patch->rims[1], foot)),
                           height_over(&patch->rims[2], foot));
    if (fabsf(height_over(&patch->face, foot) - radius) + patch->error > SURE_SHARE * STRAY_TOUCHES * s->touch ||
        room < probe.radius + s->touch) {
        return false;
    }
    fh_vec3 normal = near->anchor.generation ? collider_turn(collider_at(s->world, ground->source), patch->face.normal)
                                             : patch->face.normal;
    normal = into_frame(&s->frame, normal);
    if (vec_largest(vec_abs(vec_sub(normal, ground->normal))) + patch->normal_error > SURE_SHARE * STRAY_ANGLE ||
        normal.y < STEEPEST_PATCH_NORMAL_Y) {
        return false;
    }
    listed_set others = near->all & ~patch->dismissed;
    others &= others ? space_of(s->world)->kernel->cull_list(&near->list, &probe) : 0;
    near->uses++;
    s->farthest = max_float(s->farthest, vec_largest(vec_abs(at)) + reach);
    return !others || (!(others & patch->risen) && fh_patch_dismiss(s->world, near, others, s->touch));
}

static bool is_found_on_face(solver *s, fh_vec3 at, const footing *ground, float reach) {
    fh_gather_ahead(s, at, at, reach);
    fh_find_planes(s, at, reach);
    const plane *nearest = &s->near.planes[0];
    float stray = STRAY_TOUCHES * s->touch;
    bool stays = s->near.count > 0 && nearest->on_face && nearest->triangle == ground->triangle &&
                 nearest->source == ground->source && !nearest->slick && nearest->gap <= stray &&
                 vec_largest(vec_abs(vec_sub(nearest->normal, ground->normal))) <= STRAY_ANGLE;
    for (uint32_t i = 0; stays && i < s->near.count; i++) {
        stays = s->near.planes[i].gap >= -stray;
    }
    return stays && !s->has_pad && !s->has_one_way;
}

bool fh_stays_on_face(solver *s, fh_vec3 at, const footing *ground, float reach) {
    /* What an earlier search of this move chose to look at would count too. */
    if (s->feet.margin >= 0 || !is_clear_of_fences(s, at) ||
        !(is_surely_on_face(s, at, ground, reach) || is_found_on_face(s, at, ground, reach))) {
        return false;
    }
    forget_batch(s);
    return true;
}
