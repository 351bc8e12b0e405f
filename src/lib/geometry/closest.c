/* The closest points of a capsule's axis and a segment, a triangle or a hull. */
#include "geometry/convex.h"

static closest closer_of(closest a, closest b) { return pos_dot(b.away, b.away) < pos_dot(a.away, a.away) ? b : a; }

static double share_nearest(fh_pos offset, fh_pos along) {
    double squared = pos_dot(along, along);
    return squared > 0 ? clamp_double(pos_dot(offset, along) / squared, 0, 1) : 0;
}

static closest closest_on_segment(const fh_pos *axis, fh_pos from, fh_pos to) {
    fh_pos first = pos_sub(axis[1], axis[0]);
    fh_pos second = pos_sub(to, from);
    fh_pos apart = pos_sub(from, axis[0]);
    fh_pos across = pos_cross(first, second);
    double s = share_nearest(pos_cross(apart, second), across);
    double t = share_nearest(pos_sub(pos_scale(first, s), apart), second);
    fh_pos point = pos_along(from, second, t);
    s = share_nearest(pos_sub(point, axis[0]), first);
    return (closest){point, pos_sub(pos_along(axis[0], first, s), point)};
}

static bool lies_over_face(const fh_pos *corners, fh_pos normal, fh_pos point) {
    for (int i = 0; i < 3; i++) {
        fh_pos edge = pos_sub(corners[(i + 1) % 3], corners[i]);
        if (pos_dot(pos_cross(edge, pos_sub(point, corners[i])), normal) < 0) {
            return false;
        }
    }
    return true;
}

static closest closest_on_triangle(const fh_pos *axis, const fh_pos *corners) {
    fh_pos normal = fh_triangle_normal(corners);
    if (!pos_is_zero(normal)) {
        /* The point of the axis that is nearest to the plane is nearest to the face too, if it lies over it. */
        double first = pos_dot(pos_sub(axis[0], corners[0]), normal);
        double second = pos_dot(pos_sub(axis[1], corners[0]), normal);
        bool crosses = (first < 0) != (second < 0);
        bool from_second = fabs(second) < fabs(first);
        fh_pos nearest =
            crosses ? pos_along(axis[0], pos_sub(axis[1], axis[0]), first / (first - second)) : axis[from_second];
        if (lies_over_face(corners, normal, nearest)) {
            fh_pos away = pos_scale(normal, crosses ? 0 : from_second ? second : first);
            return (closest){pos_sub(nearest, away), away};
        }
    }
    closest best = closest_on_segment(axis, corners[0], corners[1]);
    best = closer_of(best, closest_on_segment(axis, corners[1], corners[2]));
    return closer_of(best, closest_on_segment(axis, corners[2], corners[0]));
}

static closest closest_on_hull(const fh_pos *axis, const convex *other) {
    if (fh_hull_holds(other, axis[0])) {
        return (closest){axis[0], pos_zero()};
    }
    closest best = {pos_zero(), pos_zero()};
    for (uint32_t i = 0; i < other->hull->face_count; i++) {
        fh_pos corners[3];
        place_corners(&other->place, &other->hull->faces[i].triangle, corners);
        closest found = closest_on_triangle(axis, corners);
        best = i == 0 ? found : closer_of(best, found);
    }
    return best;
}

closest fh_closest_to_axis(const convex *capsule, const convex *other) {
    if (other->kind == CONVEX_CAPSULE) {
        return closest_on_segment(capsule->corners, other->corners[0], other->corners[1]);
    }
    return other->kind == CONVEX_HULL ? closest_on_hull(capsule->corners, other)
                                      : closest_on_triangle(capsule->corners, other->corners);
}
