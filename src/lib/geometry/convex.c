/* The measures of one convex piece. */
#include "geometry/convex.h"

/* A triangle has no normal if the sine of its first corner is under this. */
#define FLATTEST_CORNER_SINE 1e-12

double fh_convex_extent_until(const convex *piece, fh_pos direction, double enough) {
    if (piece->kind != CONVEX_HULL) {
        const fh_pos *c = piece->corners;
        return max_double(max_double(pos_dot(c[0], direction), pos_dot(c[1], direction)), pos_dot(c[2], direction)) +
               piece->radius;
    }
    fh_pos local = pos_mul(rotation_undo(&piece->place.rotation, direction), piece->place.scale);
    double offset = pos_dot(piece->place.offset, direction);
    if (piece->is_box) {
        return offset + pos_dot(pos_abs(pos_of(piece->hull->faces[0].triangle.corners[0])), pos_abs(local));
    }
    double extent = -DBL_MAX;
    for (uint32_t i = 0; i < piece->hull->face_count && extent + offset <= enough; i++) {
        for (int k = 0; k < 3; k++) {
            extent = max_double(extent, pos_dot(pos_of(piece->hull->faces[i].triangle.corners[k]), local));
        }
    }
    return extent + offset;
}

double fh_convex_extent(const convex *piece, fh_pos direction) {
    return fh_convex_extent_until(piece, direction, DBL_MAX);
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

convex_hull fh_box_hull(fh_vec3 size, hull_face *faces) {
    const fh_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    fh_vec3 half = vec_scale(size, 0.5F);
    for (uint32_t i = 0; i < BOX_FACE_COUNT; i++) {
        float side = i & 2U ? -1.0F : 1.0F;
        float turn = i & 1U ? -1.0F : 1.0F;
        fh_vec3 normal = vec_scale(axes[i / 4], side);
        fh_vec3 u = vec_scale(axes[(i / 4 + 1) % 3], turn);
        fh_vec3 v = vec_scale(axes[(i / 4 + 2) % 3], turn * side);
        faces[i] =
            (hull_face){{{vec_mul(vec_sub(vec_sub(normal, u), v), half), vec_mul(vec_sub(vec_add(normal, u), v), half),
                          vec_mul(vec_add(vec_add(normal, u), v), half)}},
                        normal};
    }
    return (convex_hull){faces, BOX_FACE_COUNT, size.x > 0 && size.y > 0 && size.z > 0};
}
