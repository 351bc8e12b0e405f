#include "world/collider.h"

/* A face whose normal rises by less than this is parallel to the line. */
#define PARALLEL_RISE 1e-5F

bool fh_collider_span(const collider_data *collider, fh_pos at, fh_vec3 up, float radius, float *bottom, float *top) {
    const convex_hull *hull = &collider->shape->hull;
    fh_vec3 per_square_scale = vec_of(pos_mul(collider->inverse_scale, collider->inverse_scale));
    fh_vec3 local = vec_of(collider_locate(collider, at));
    *bottom = -FLT_MAX;
    *top = FLT_MAX;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        const hull_face *face = &hull->faces[i];
        fh_vec3 normal = vec_unit(matrix_apply(&collider->to_world, vec_mul(face->normal, per_square_scale)));
        float rise = vec_dot(normal, up);
        float room = vec_dot(normal, matrix_apply(&collider->to_world, vec_sub(face->triangle.corners[0], local))) +
                     radius * vec_length(vec_reject(normal, up));
        if (rise > PARALLEL_RISE) {
            *top = min_float(*top, room / rise);
        } else if (rise < -PARALLEL_RISE) {
            *bottom = max_float(*bottom, room / rise);
        } else if (room < 0) {
            return false;
        }
    }
    return *bottom <= *top;
}
