/* The convex pieces that queries are made of, in doubles, about the query's origin. */
#ifndef FOOTHOLD_GEOMETRY_CONVEX_H
#define FOOTHOLD_GEOMETRY_CONVEX_H

#include "geometry/exact.h"
#include "geometry/hull.h"

/* Takes a shape's coordinates to the query's: a scale, a rotation, then an offset. */
typedef struct placement {
    exact_rotation rotation;
    fh_pos scale, offset;
} placement;

static inline fh_pos placed_point(const placement *place, fh_vec3 point) {
    return pos_add(rotation_apply(&place->rotation, pos_mul(pos_of(point), place->scale)), place->offset);
}

static inline fh_pos placed_normal(const placement *place, fh_vec3 normal) {
    fh_pos n = pos_of(normal);
    fh_pos s = place->scale;
    return pos_unit(rotation_apply(&place->rotation, (fh_pos){n.x / s.x, n.y / s.y, n.z / s.z}));
}

static inline bool placement_mirrors(const placement *place) {
    return place->scale.x * place->scale.y * place->scale.z < 0;
}

typedef enum convex_kind {
    CONVEX_CAPSULE, /* A sphere too, and with no radius a segment or a point. */
    CONVEX_TRIANGLE,
    CONVEX_HULL
} convex_kind;

/* Its core is the piece without its radius. */
typedef struct convex {
    convex_kind kind;
    fh_pos corners[3]; /* A triangle's, or the two ends of a capsule's axis. */
    double radius;     /* Zero but for a capsule. */
    const convex_hull *hull;
    placement place; /* Of the hull. */
    bool is_box;     /* The hull is one from fh_box_hull, which allows short cuts. */
} convex;

static inline convex convex_capsule(fh_pos from, fh_pos to, double radius) {
    return (convex){.kind = CONVEX_CAPSULE, .corners = {from, to, to}, .radius = radius};
}

static inline convex convex_upright(fh_pos feet, fh_vec3 up, float radius, float height) {
    fh_pos axis = pos_unit(pos_of(up));
    return convex_capsule(pos_along(feet, axis, (double)radius), pos_along(feet, axis, (double)height - (double)radius),
                          (double)radius);
}

/* Anticlockwise corners stay so, also in a mirror. */
static inline void place_corners(const placement *place, const fh_triangle *triangle, fh_pos *corners) {
    bool mirrors = placement_mirrors(place);
    corners[0] = placed_point(place, triangle->corners[0]);
    corners[1] = placed_point(place, triangle->corners[mirrors ? 2 : 1]);
    corners[2] = placed_point(place, triangle->corners[mirrors ? 1 : 2]);
}

static inline convex convex_moved(const convex *piece, fh_pos by) {
    convex moved = *piece;
    for (int i = 0; i < 3; i++) {
        moved.corners[i] = pos_add(piece->corners[i], by);
    }
    moved.place.offset = pos_add(piece->place.offset, by);
    return moved;
}

/* ---- convex.c ---- */

/* How far the piece reaches along a unit direction, with its radius. */
double fh_convex_extent(const convex *piece, fh_pos direction);
/* The same, but it may stop at any value above `enough`. */
double fh_convex_extent_until(const convex *piece, fh_pos direction, double enough);
/* Its box, at rest. */
swept_box fh_convex_box(const convex *piece);
/* Of unit length and anticlockwise, or zero for a triangle with no area. */
fh_pos fh_triangle_normal(const fh_pos *corners);

#define BOX_FACE_COUNT 12U

/* A hull for a box about the origin. It points into `faces`. */
convex_hull fh_box_hull(fh_vec3 size, hull_face *faces);

/* ---- closest.c ---- */

/* The closest points of two cores. */
typedef struct closest {
    fh_pos point; /* On the second. */
    fh_pos away;  /* From there to the first's. Zero where they meet. */
} closest;

/* A capsule's axis against any core. An axis inside a solid hull meets it. */
closest fh_closest_to_axis(const convex *capsule, const convex *other);

/* ---- hull_clip.c ---- */

/* A line in a hull's own coordinates. */
typedef struct hull_line {
    fh_pos origin, direction;
    /* In metres, of a disc that is square to the line and counts as inside if it is partly behind every face. With a
     * radius, `direction` must be one metre long in the world, and the hull's inverse scale is needed. */
    double radius;
    fh_pos inverse_scale;
} hull_line;

/* Narrows [from, to], in units of the direction, to the part that is inside. False if none is, or the hull is flat. */
bool fh_hull_clip(const convex_hull *hull, const hull_line *line, double *from, double *to);
/* Whether the line from 0 to 1 is wholly outside one face. `face` is tried first, and is left as the best to try next,
 * so a segment that stays near costs the same however many faces there are. */
bool fh_hull_is_past_a_face(const convex_hull *hull, const hull_line *segment, uint32_t *face);
/* Whether a solid hull holds a point. */
bool fh_hull_holds(const convex *solid, fh_pos point);

/* ---- sweep.c ---- */

typedef struct impact {
    double distance;
    fh_pos point, normal; /* On the other piece, and out of it. */
    bool started_inside;
} impact;

/* Where a capsule first runs into another piece, on a path with a unit direction. Grazing it does not count. */
bool fh_sweep_capsule(const convex *capsule, fh_pos direction, double length, const convex *other, impact *found);

/* Two unit vectors that are square to a line through the origin, and the line's own. */
typedef struct line_axes {
    fh_pos across, side, direction;
} line_axes;

line_axes fh_line_axes(fh_pos direction);
/* Where the line crosses a triangle, on either side of the origin. It never slips between two that share corners. */
bool fh_line_crosses(const line_axes *line, const fh_pos *corners, double *distance);

#endif
