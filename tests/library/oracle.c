#include "oracle.h"

#include <math.h>

exact_triangle exact_copy(const fh_triangle *triangle) {
    return (exact_triangle){{exact(triangle->corners[0]), exact(triangle->corners[1]), exact(triangle->corners[2])}};
}

static double point_to_segment(fh_pos point, fh_pos from, fh_pos to) {
    fh_pos along = minus(to, from);
    double share = dot(along, along) > 0 ? dot(minus(point, from), along) / dot(along, along) : 0;
    fh_pos away = minus(point, plus(from, along, fmin(fmax(share, 0), 1)));
    return sqrt(dot(away, away));
}

double point_to_triangle(fh_pos point, const exact_triangle *triangle) {
    const fh_pos *c = triangle->corners;
    fh_pos normal = cross(minus(c[1], c[0]), minus(c[2], c[0]));
    bool over = dot(normal, normal) > 1e-24;
    double to_rim = HUGE_VAL;
    for (int i = 0; i < 3; i++) {
        to_rim = fmin(to_rim, point_to_segment(point, c[i], c[(i + 1) % 3]));
        over = over && dot(cross(minus(c[(i + 1) % 3], c[i]), minus(point, c[i])), normal) > 0;
    }
    return over ? fabs(dot(minus(point, c[0]), normal)) / sqrt(dot(normal, normal)) : to_rim;
}

/* The distance is convex along the segment, so dropping its worse third again and again finds the least. */
double segment_to_triangle(fh_pos from, fh_pos to, const exact_triangle *triangle) {
    for (int i = 0; i < 36; i++) {
        fh_pos first = plus(from, minus(to, from), 1.0 / 3);
        fh_pos second = plus(from, minus(to, from), 2.0 / 3);
        if (point_to_triangle(first, triangle) < point_to_triangle(second, triangle)) {
            to = second;
        } else {
            from = first;
        }
    }
    return point_to_triangle(from, triangle);
}

static bool spans_are_apart(double a0, double a1, double b0, double b1, double b2, double gap) {
    double low = (a0 < a1 ? a0 : a1) - gap;
    double high = (a0 < a1 ? a1 : a0) + gap;
    return (b0 < low && b1 < low && b2 < low) || (b0 > high && b1 > high && b2 > high);
}

double segment_to_triangles(fh_pos from, fh_pos to, const exact_triangle *triangles, size_t count, double limit) {
    for (size_t i = 0; i < count; i++) {
        const fh_pos *c = triangles[i].corners;
        if (!spans_are_apart(from.x, to.x, c[0].x, c[1].x, c[2].x, limit) &&
            !spans_are_apart(from.z, to.z, c[0].z, c[1].z, c[2].z, limit) &&
            !spans_are_apart(from.y, to.y, c[0].y, c[1].y, c[2].y, limit)) {
            limit = fmin(limit, segment_to_triangle(from, to, &triangles[i]));
        }
    }
    return limit;
}
