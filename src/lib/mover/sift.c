/* Triangles that do not block: those behind a crusher's face, and one-way ones that are not underfoot. */
#include "mover/solver.h"

static void drop_triangle(triangle_batch *batch, uint32_t at) {
    uint32_t last = --batch->count;
    for (int axis = 0; axis < 3; axis++) {
        for (int corner = 0; corner < 3; corner++) {
            batch->corners[corner][axis][at] = batch->corners[corner][axis][last];
        }
        batch->normal[axis][at] = batch->normal[axis][last];
    }
    batch->triangle[at] = batch->triangle[last];
}

/* A crusher's face stands in for all of the crusher that is behind it. */
static void drop_behind_face(const solver *s, const plane *face, uint32_t first) {
    triangle_batch *batch = s->memory->batch;
    float limit = vec_dot(face->normal, face->point) + s->skin;
    for (uint32_t i = batch->count; i-- > first;) {
        if (vec_dot(face->normal, batch_corner(batch, 0, i)) < limit &&
            vec_dot(face->normal, batch_corner(batch, 1, i)) < limit &&
            vec_dot(face->normal, batch_corner(batch, 2, i)) < limit) {
            drop_triangle(batch, i);
        }
    }
}

/* 1 if the collider's triangles face outward by their winding, -1 if inward, and 0 if it has no outside. */
static float outward_sign(const collider_data *collider) {
    fh_vec3 scale = collider->settings.scale;
    return scale.x * scale.y * scale.z < 0 ? -collider->shape->winding : collider->shape->winding;
}

static void drop_unless_underfoot(const solver *s, uint32_t collider, uint32_t first) {
    triangle_batch *batch = s->memory->batch;
    const collider_data *data = collider_at(s->world, collider);
    float outward = outward_sign(data);
    fh_vec3 center = vec_add(s->one_way_from, vec_up(s->radius));
    /* A walker rolls over its edges as over any others, unless it is something else that is coming down on it. */
    bool walked = mover_on_ground(s->mover) && (ground_collider(s->world, s->mover) == data || !data->moved);
    float least_height = walked ? s->radius * s->walkable : s->radius;
    for (uint32_t i = batch->count; i-- > first;) {
        fh_vec3 normal = vec(batch->normal[0][i], batch->normal[1][i], batch->normal[2][i]);
        normal = vec_scale(normal, outward != 0 ? outward : normal.y < 0 ? -1.0F : 1.0F);
        if (s->drops_through || normal.y < s->walkable ||
            vec_dot(normal, vec_sub(center, batch_corner(batch, 0, i))) < least_height) {
            drop_triangle(batch, i);
        }
    }
}

void fh_sift(const solver *s, uint32_t collider, uint32_t first) {
    for (uint32_t i = 0; i < s->crusher_count; i++) {
        if (s->fences[i].source == collider) {
            drop_behind_face(s, &s->fences[i], first);
        }
    }
    if (collider_at(s->world, collider)->settings.surface.one_way) {
        drop_unless_underfoot(s, collider, first);
    }
}
