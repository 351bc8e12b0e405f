/* Lines against solid colliders. */
#include "geometry/convex.h"
#include "world/collider.h"

bool fh_collider_clip(const collider_data *collider, fh_pos at, fh_vec3 direction, float radius, float *from,
                      float *to) {
    fh_pos local_direction = pos_mul(rotation_undo(&collider->rotation, pos_of(direction)), collider->inverse_scale);
    hull_line line = {collider_locate(collider, at), local_direction, (double)radius, collider->inverse_scale};
    double enters = (double)*from;
    double leaves = (double)*to;
    if (!fh_hull_clip(&collider->shape->hull, &line, &enters, &leaves)) {
        return false;
    }
    *from = round_to_float(enters);
    *to = round_to_float(leaves);
    return true;
}

bool fh_collider_holds_segment(const collider_data *collider, fh_pos at, fh_vec3 along, uint32_t *face) {
    fh_pos local_along = pos_mul(rotation_undo(&collider->rotation, pos_of(along)), collider->inverse_scale);
    hull_line line = {collider_locate(collider, at), local_along, 0, collider->inverse_scale};
    double from = 0;
    double to = 1;
    return !fh_hull_is_past_a_face(&collider->shape->hull, &line, face) &&
           fh_hull_clip(&collider->shape->hull, &line, &from, &to);
}

bool fh_collider_span(const collider_data *collider, fh_pos at, fh_vec3 up, float radius, float *bottom, float *top) {
    *bottom = -FLT_MAX;
    *top = FLT_MAX;
    return fh_collider_clip(collider, at, up, radius, bottom, top);
}
