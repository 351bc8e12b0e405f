/* What cannot be pushed clear is crushed. Fixed geometry wins, and the mover stays on its side of the crusher's face,
 * however deep that face goes: it may leave, but not move deeper. */
#include "mover/solver.h"

plane fh_crush_plane(const solver *s, const crush *face, fh_vec3 at) {
    const collider_data *collider = collider_at(s->world, face->collider.index);
    fh_pos place = pos_add(collider->now.position, rotation_apply(&collider->rotation, pos_of(face->point)));
    fh_vec3 normal = into_frame(&s->frame, vec_of(rotation_apply(&collider->rotation, pos_of(face->normal))));
    fh_vec3 nearest = vec_add(at, vec_up(s->radius + (normal.y < 0 ? s->axis : 0)));
    float distance = vec_dot(normal, vec_sub(nearest, frame_locate(&s->frame, place)));
    fh_vec3 point = vec_along(nearest, normal, -distance);
    return (plane){
        normal, distance - s->radius - s->skin,        point, point.y, normal, face->triangle, face->collider.index,
        0,      !collider->settings.surface.standable, true};
}

static bool still_collides(const solver *s, fh_collider_id id) {
    if (!slot_matches(&space_of(s->world)->collider_slots, id.index, id.generation)) {
        return false;
    }
    const fh_collider_settings *settings = &collider_at(s->world, id.index)->settings;
    return settings->enabled && !settings->trigger &&
           layers_meet(s->mover->settings.layers, s->mover->settings.mask, settings->layers, settings->mask);
}

void fh_fence_crushers(solver *s) {
    for (uint32_t i = 0; i < s->mover->crush_count; i++) {
        if (still_collides(s, s->mover->crushes[i].collider)) {
            plane *fence = &s->fences[s->crusher_count++];
            *fence = fh_crush_plane(s, &s->mover->crushes[i], vec_zero());
            fence->gap = max_float(fence->gap, 0);
        }
    }
    s->fence_count = s->crusher_count;
}

static bool overlaps_chosen(solver *s, fh_vec3 at, float gap) {
    fh_look(s, at, 0);
    return s->seen.count > 0 && s->seen.planes[0].gap < gap;
}

static bool is_crushing(solver *s, fh_vec3 at, const plane *face) {
    bounds box = fh_sweep_bounds(s, at, at, 0);
    const collider_data *collider = collider_at(s->world, face->source);
    if (face->gap >= -s->skin || !bounds_overlap(&box, &collider->box)) {
        return false;
    }
    fh_solver_choose(s, ONE_COLLIDER, face->source);
    if (overlaps_chosen(s, at, -s->skin / 2) || fh_is_inside_solid(s, face->source, at)) {
        return true;
    }
    /* A mesh has no inside, but has swallowed the capsule if the face is still in front of it. */
    return !collider->shape->hull.solid && overlaps_chosen(s, vec_along(at, face->normal, -face->gap), s->touch);
}

static bool is_known(const mover_data *mover, const crush *face) {
    const float same_face_cosine = 0.9F;
    for (uint32_t i = 0; i < mover->crush_count; i++) {
        const crush *known = &mover->crushes[i];
        if (known->collider.index == face->collider.index && vec_dot(known->normal, face->normal) > same_face_cosine) {
            return true;
        }
    }
    return false;
}

void fh_keep_crushers(solver *s, fh_vec3 at, const plane *faces, uint32_t count, mover_data *mover) {
    s->crusher_count = 0;
    s->fence_count = 0;
    mover->crush_count = 0;
    for (uint32_t i = 0; i < count && mover->crush_count < MAX_CRUSHERS; i++) {
        const collider_data *collider = &space_of(s->world)->colliders[faces[i].source];
        fh_pos offset = pos_sub(frame_place(&s->frame, faces[i].point), collider->now.position);
        fh_pos normal = pos_of(out_of_frame(&s->frame, faces[i].normal));
        crush face = {collider_id_at(s->world, faces[i].source), faces[i].triangle,
                      vec_of(rotation_undo(&collider->rotation, offset)),
                      vec_unit(vec_of(rotation_undo(&collider->rotation, normal)))};
        if (!is_known(mover, &face) && is_crushing(s, at, &faces[i])) {
            mover->crushes[mover->crush_count++] = face;
        }
    }
}
