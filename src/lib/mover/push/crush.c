/* What cannot be pushed clear is crushed. The mover remembers the face that came in, because once that has passed the
 * axis, the triangles alone no longer tell which side the mover was on. It may leave, but not move deeper. */
#include "mover/push/push.h"

/* Two faces of one mesh whose normals agree this well are one. */
#define SAME_FACE_COSINE 0.9F
/* A contact that is within 60 degrees of a remembered face is that face. */
#define SAME_SIDE_COSINE 0.5F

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

bool fh_still_crushes(const solver *s, const crush *face) {
    const collider_data *collider = enabled_collider(s->world, face->collider);
    const fh_mover_settings *own = &s->mover->settings;
    return collider && !collider->settings.trigger && !collider->settings.passive &&
           layers_meet(own->layers, own->mask, collider->settings.layers, collider->settings.mask);
}

void fh_fence_crushers(solver *s, fh_vec3 at) {
    s->crusher_count = 0;
    for (uint32_t i = 0; i < s->mover->crush_count; i++) {
        if (fh_still_crushes(s, &s->mover->crushes[i])) {
            plane *fence = &s->fences[s->crusher_count++];
            *fence = fh_crush_plane(s, &s->mover->crushes[i], vec_zero());
            fence->gap = max_float(fence->gap, -vec_dot(fence->normal, at));
        }
    }
    s->fence_count = s->crusher_count;
    forget_batch(s);
}

float fh_crush_depth(const fh_world *world, uint32_t index, const mover_data *mover) {
    solver s;
    fh_solver_begin(&s, world, index, mover, NULL);
    float depth = 0;
    for (uint32_t i = 0; i < s.mover->crush_count; i++) {
        if (fh_still_crushes(&s, &s.mover->crushes[i])) {
            depth = max_float(depth, -fh_crush_plane(&s, &s.mover->crushes[i], vec_zero()).gap - s.skin);
        }
    }
    return depth;
}

void fh_add_crusher(const solver *s, const plane *face, mover_data *mover) {
    const collider_data *collider = collider_at(s->world, face->source);
    fh_pos offset = pos_sub(frame_place(&s->frame, face->point), collider->now.position);
    fh_pos normal = pos_of(out_of_frame(&s->frame, face->normal));
    crush added = {collider_id_at(s->world, face->source), face->triangle,
                   vec_of(rotation_undo(&collider->rotation, offset)),
                   vec_unit(vec_of(rotation_undo(&collider->rotation, normal)))};
    for (uint32_t i = 0; i < mover->crush_count; i++) {
        const crush *known = &mover->crushes[i];
        if (enabled_collider(s->world, known->collider) == collider &&
            (collider->shape->hull.solid || vec_dot(known->normal, added.normal) > SAME_FACE_COSINE)) {
            return;
        }
    }
    if (mover->crush_count < MAX_CRUSHERS) {
        mover->crushes[mover->crush_count++] = added;
    }
}

/* A mesh has no inside, but it has swallowed a capsule that it has triangles both before and behind. */
static bool has_swallowed(solver *s, fh_vec3 at, const plane *face) {
    const bounds *box = &collider_at(s->world, face->source)->box;
    float across = vec_length(pos_between(box->lower, box->upper));
    return fh_cast(s, at, vec_scale(face->normal, -face->gap)) < 1 &&
           fh_cast(s, at, vec_scale(face->normal, -across)) < 1;
}

/* The face as it really is now, or null if its collider is no longer inside the capsule. */
static const plane *real_face(solver *s, fh_vec3 at, const plane *face) {
    const collider_data *collider = collider_at(s->world, face->source);
    bounds box = fh_sweep_bounds(s, at, at, 0);
    if (face->gap >= -s->skin || !bounds_overlap(&box, &collider->box)) {
        return NULL;
    }
    if (fh_is_inside_solid(s, face->source, at)) {
        return face;
    }
    set_filter(s, only_collider(s, face->source), at);
    fh_find_planes(s, at, 0);
    const plane *nearest = s->near.count > 0 && s->near.planes[0].gap < -s->skin ? &s->near.planes[0] : NULL;
    if (collider->shape->hull.solid) {
        return nearest;
    }
    if (face->gap < -s->radius) {
        return nearest || has_swallowed(s, at, face) ? face : NULL;
    }
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (p->gap < -s->skin && vec_dot(p->normal, face->normal) > SAME_SIDE_COSINE) {
            return p;
        }
    }
    return nearest;
}

void fh_keep_crushers(solver *s, fh_vec3 at, const plane *faces, uint32_t count, mover_data *mover) {
    s->crusher_count = 0;
    s->fence_count = 0;
    mover->crush_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const plane *face = real_face(s, at, &faces[i]);
        if (face) {
            fh_add_crusher(s, face, mover);
        }
    }
    /* A solid that came in is never left as one that appeared is, all at once. */
    for (uint32_t i = 0; i < count; i++) {
        if (faces[i].gap >= -s->skin && fh_is_inside_solid(s, faces[i].source, at)) {
            fh_be_crushed_by_solid(s, faces[i].source, at, mover);
        }
    }
}
