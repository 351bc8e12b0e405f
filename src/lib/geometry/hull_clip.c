/* Clips a line against a hull. This is the one test of being inside a solid: a point is a line with no direction. */
#include "geometry/convex.h"

bool fh_hull_clip(const convex_hull *hull, const hull_line *line, double *from, double *to) {
    for (uint32_t i = 0; i < hull->face_count && *from <= *to; i++) {
        const hull_face *face = &hull->faces[i];
        fh_pos normal = pos_of(face->normal);
        double rise = pos_dot(normal, line->direction);
        double room = pos_dot(normal, pos_sub(pos_of(face->triangle.corners[0]), line->origin));
        if (line->radius > 0) {
            fh_pos scaled = pos_mul(normal, line->inverse_scale);
            room += line->radius * sqrt(max_double(pos_dot(scaled, scaled) - rise * rise, 0));
        }
        if (rise > 0) {
            *to = min_double(*to, room / rise);
        } else if (rise < 0) {
            *from = max_double(*from, room / rise);
        } else if (room < 0) {
            return false;
        }
    }
    return hull->solid && *from <= *to;
}

/* How far both ends of the segment are out past a face's plane. */
static double clearance(const hull_face *face, const hull_line *segment) {
    fh_pos normal = pos_of(face->normal);
    return min_double(pos_dot(normal, segment->direction), 0) -
           pos_dot(normal, pos_sub(pos_of(face->triangle.corners[0]), segment->origin));
}

bool fh_hull_is_past_a_face(const convex_hull *hull, const hull_line *segment, uint32_t *face) {
    if (*face < hull->face_count && clearance(&hull->faces[*face], segment) > 0) {
        return true;
    }
    double best = 0;
    for (uint32_t i = 0; i < hull->face_count; i++) {
        double own = clearance(&hull->faces[i], segment);
        *face = own > best ? i : *face;
        best = max_double(own, best);
    }
    return best > 0;
}

bool fh_hull_holds(const convex *solid, fh_pos point) {
    fh_pos turned = rotation_undo(&solid->place.rotation, pos_sub(point, solid->place.offset));
    fh_pos scale = solid->place.scale;
    hull_line line = {.origin = {turned.x / scale.x, turned.y / scale.y, turned.z / scale.z}};
    double from = 0;
    double to = 0;
    return fh_hull_clip(solid->hull, &line, &from, &to);
}
