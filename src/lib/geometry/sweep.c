/* Where a line or a travelling capsule meets one convex piece. */
#include "geometry/convex.h"

/* Of the radius. A path that goes no deeper than this only grazes, so a ball can roll over the seams of a floor. */
#define GRAZING_DEPTH 1e-7
/* Of the radius. A start that is no deeper than this is a touch, as rounding leaves it after an earlier cast. */
#define TOUCHING_DEPTH 1e-5
/* Of the largest coordinate in play. A gap this narrow has closed. */
#define CLOSED_GAP 1e-13
/* A path that closes in by less than this for each metre runs alongside. */
#define LEAST_CLOSING 1e-9
/* The slowest case is a tangent path, where each round halves the distance left. So these close any gap. */
#define SWEEP_ROUNDS 64

/* Conservative advancement: the closest points give a plane that the other piece stays behind. Go up to it, and repeat.
 */
bool fh_sweep_capsule(const convex *capsule, fh_pos direction, double length, const convex *other, impact *found) {
    double radius = (capsule->radius + other->radius) * (1 - GRAZING_DEPTH);
    *found = (impact){.normal = pos_is_zero(direction) ? (fh_pos){0, 1, 0} : pos_neg(direction)};
    double size = radius + pos_largest(other->corners[0]) + pos_largest(other->corners[1]) +
                  pos_largest(other->corners[2]) + pos_largest(other->place.offset) + pos_largest(capsule->corners[1]);
    for (int round = 0; round < SWEEP_ROUNDS; round++) {
        convex moved = convex_moved(capsule, pos_scale(direction, found->distance));
        closest pair = fh_closest_to_axis(&moved, other);
        double apart = pos_length(pair.away);
        double closed = CLOSED_GAP * (size + found->distance);
        if (apart > closed) {
            found->normal = pos_unit(pair.away);
        }
        found->point = pos_along(pair.point, found->normal, min_double(other->radius, apart));
        if (round == 0 && apart < radius * (1 - TOUCHING_DEPTH)) {
            found->started_inside = true;
            return true;
        }
        double closing = -pos_dot(found->normal, direction);
        if (closing <= LEAST_CLOSING) {
            return false;
        }
        if (apart - radius <= closed) {
            break;
        }
        found->distance += (apart - radius) / closing;
        if (found->distance > length) {
            return false;
        }
    }
    return true;
}

line_axes fh_line_axes(fh_pos direction) {
    fh_pos across = pos_square_to(direction);
    return (line_axes){across, pos_cross(direction, across), direction};
}

/* Watertight: a shared corner projects to the same place for every triangle, so two triangles never both put the line
 * outside their common edge. */
bool fh_line_crosses(const line_axes *line, const fh_pos *corners, double *distance) {
    double x[3];
    double y[3];
    for (int i = 0; i < 3; i++) {
        x[i] = pos_dot(corners[i], line->across);
        y[i] = pos_dot(corners[i], line->side);
    }
    double a = x[1] * y[2] - y[1] * x[2];
    double b = x[2] * y[0] - y[2] * x[0];
    double c = x[0] * y[1] - y[0] * x[1];
    double area = a + b + c;
    if (((a < 0 || b < 0 || c < 0) && (a > 0 || b > 0 || c > 0)) || area == 0) {
        return false;
    }
    double first = pos_dot(corners[0], line->direction);
    double to_second = pos_dot(corners[1], line->direction) - first;
    double to_third = pos_dot(corners[2], line->direction) - first;
    *distance = first + (b * to_second + c * to_third) / area;
    return true;
}
