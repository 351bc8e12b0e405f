/* The measures of one convex piece. */
#include "geometry/convex.h"

/* A triangle has no normal if the sine of its first corner is under this. */
#define FLATTEST_CORNER_SINE 1e-12

double fh_convex_extent(const convex *piece, fh_pos direction) {
    if (piece->kind != CONVEX_HULL) {
        const fh_pos *c = piece->corners;
        return max_double(max_double(pos_dot(c[0], direction), pos_dot(c[1], direction)), pos_dot(c[2], direction)) +
               piece->radius;
    }
    fh_pos local = pos_mul(rotation_undo(&piece->place.rotation, direction), piece->place.scale);
    double extent = -DBL_MAX;
    for (uint32_t i = 0; i < piece->hull->face_count; i++) {
        for (int k = 0; k < 3; k++) {
            extent = max_double(extent, pos_dot(pos_of(piece->hull->faces[i].triangle.corners[k]), local));
        }
    }
    return extent + pos_dot(piece->place.offset, direction);
}

static fh_pos extents_on_axes(const convex *piece, double sign) {
    return (fh_pos){fh_convex_extent(piece, (fh_pos){sign, 0, 0}), fh_convex_extent(piece, (fh_pos){0, sign, 0}),
                    fh_convex_extent(piece, (fh_pos){0, 0, sign})};
}

swept_box fh_convex_box(const convex *piece) {
    fh_pos ahead = extents_on_axes(piece, 1);
    fh_pos behind = extents_on_axes(piece, -1);
    return (swept_box){.center = pos_scale(pos_sub(ahead, behind), 0.5),
                       .half = pos_scale(pos_add(ahead, behind), 0.5)};
}

fh_pos fh_triangle_normal(const fh_pos *corners) {
    fh_pos ab = pos_sub(corners[1], corners[0]);
    fh_pos ac = pos_sub(corners[2], corners[0]);
    fh_pos normal = pos_cross(ab, ac);
    double least = FLATTEST_CORNER_SINE * FLATTEST_CORNER_SINE * pos_dot(ab, ab) * pos_dot(ac, ac);
    return pos_dot(normal, normal) > least ? pos_unit(normal) : pos_zero();
}
