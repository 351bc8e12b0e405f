/* The separating axes of two convex pieces. */
#include "geometry/overlap.h"

/* Of a piece's size. An edge may touch if nothing juts out further past it: a hull is convex only within rounding. */
#define JUTTING_SLACK 1e-4
/* Edges are parallel, and span no plane, if the sine between them is under this. */
#define PARALLEL_EDGES_SINE 1e-12

typedef struct axis_walk {
    const convex *body, *other;
    double body_slack, other_slack;
    double limit;
    axis_visit_fn visit;
    void *context;
} axis_walk;

typedef struct piece_edge {
    fh_pos from, along;
} piece_edge;

static uint32_t piece_face_count(const convex *piece) {
    return piece->kind == CONVEX_HULL ? piece->hull->face_count : piece->kind == CONVEX_TRIANGLE;
}

static uint32_t piece_edge_count(const convex *piece) {
    return piece->kind == CONVEX_CAPSULE ? 1 : 3 * piece_face_count(piece);
}

/* False for the second of the two times that a solid lists each edge, and for one across a side of a box. */
static bool piece_edge_at(const convex *piece, uint32_t index, piece_edge *edge) {
    if (piece->kind != CONVEX_HULL) {
        *edge = (piece_edge){piece->corners[index], pos_sub(piece->corners[(index + 1) % 3], piece->corners[index])};
        return true;
    }
    const fh_vec3 *corners = piece->hull->faces[index / 3].triangle.corners;
    fh_vec3 a = corners[index % 3];
    fh_vec3 b = corners[(index + 1) % 3];
    bool is_diagonal = piece->is_box && index % 3 == 2;
    if (is_diagonal || (piece->hull->solid && (a.x != b.x ? a.x > b.x : a.y != b.y ? a.y > b.y : a.z > b.z))) {
        return false;
    }
    edge->from = placed_point(&piece->place, a);
    edge->along = pos_sub(placed_point(&piece->place, b), edge->from);
    return true;
}

static void offer_axis(axis_walk *walk, fh_pos normal) {
    if (walk->limit > 0) {
        separating_axis way = axis_along(walk->body, walk->other, normal);
        walk->limit = way.depth < walk->limit ? walk->visit(walk->context, way) : walk->limit;
    }
}

/* `sign` is 1 for the other piece's faces, and -1 for the body's. */
static void offer_faces(axis_walk *walk, const convex *piece, const convex *facing, double sign) {
    bool is_hull = piece->kind == CONVEX_HULL;
    for (uint32_t i = 0; i < piece_face_count(piece) && walk->limit > 0; i += piece->is_box ? 2 : 1) {
        const hull_face *face = is_hull ? &piece->hull->faces[i] : NULL;
        fh_pos normal = face ? placed_normal(&piece->place, face->normal) : fh_triangle_normal(piece->corners);
        fh_pos corner = face ? placed_point(&piece->place, face->triangle.corners[0]) : piece->corners[0];
        for (int side = face && piece->hull->solid; side < 2 && !pos_is_zero(normal); side++) {
            fh_pos outward = side ? normal : pos_neg(normal);
            double height = pos_dot(corner, outward);
            if (height + fh_convex_extent_until(facing, pos_neg(outward), walk->limit - height) < walk->limit) {
                offer_axis(walk, pos_scale(outward, sign));
            }
        }
    }
}

static bool edge_leads(const convex *piece, const piece_edge *edge, fh_pos direction, double slack) {
    double most = pos_dot(edge->from, direction) + piece->radius + slack;
    return fh_convex_extent_until(piece, direction, most) <= most;
}

static void offer_edge_pair(axis_walk *walk, const piece_edge *own, const piece_edge *met) {
    fh_pos across = pos_cross(own->along, met->along);
    double least = PARALLEL_EDGES_SINE * PARALLEL_EDGES_SINE;
    if (pos_dot(across, across) <= least * pos_dot(own->along, own->along) * pos_dot(met->along, met->along)) {
        return;
    }
    fh_pos normal = pos_unit(across);
    for (int side = 0; side < 2; side++, normal = pos_neg(normal)) {
        if (pos_dot(pos_sub(met->from, own->from), normal) < walk->limit &&
            edge_leads(walk->other, met, normal, walk->other_slack) &&
            edge_leads(walk->body, own, pos_neg(normal), walk->body_slack)) {
            offer_axis(walk, normal);
        }
    }
}

static void offer_edges(axis_walk *walk) {
    walk->body_slack = JUTTING_SLACK * pos_largest(fh_convex_box(walk->body).half);
    walk->other_slack = JUTTING_SLACK * pos_largest(fh_convex_box(walk->other).half);
    for (uint32_t i = 0; i < piece_edge_count(walk->body) && walk->limit > 0; i++) {
        piece_edge own;
        if (!piece_edge_at(walk->body, i, &own)) {
            continue;
        }
        for (uint32_t k = 0; k < piece_edge_count(walk->other); k++) {
            piece_edge met;
            if (piece_edge_at(walk->other, k, &met)) {
                offer_edge_pair(walk, &own, &met);
            }
        }
    }
}

/* Two cores on one line have no face and no pair of edges, and part in any direction that is square to it. */
static void offer_sideways(axis_walk *walk) {
    fh_pos along = pos_sub(walk->body->corners[1], walk->body->corners[0]);
    for (int i = 1; i < 3 && pos_is_zero(along); i++) {
        along = pos_sub(walk->other->corners[i], walk->other->corners[0]);
    }
    line_axes line = fh_line_axes(pos_is_zero(along) ? (fh_pos){0, 1, 0} : pos_unit(along));
    offer_axis(walk, line.across);
    offer_axis(walk, pos_neg(line.across));
    offer_axis(walk, line.side);
    offer_axis(walk, pos_neg(line.side));
}

void fh_visit_separating_axes(const convex *body, const convex *other, double limit, axis_visit_fn visit,
                              void *context) {
    axis_walk walk = {.body = body, .other = other, .limit = limit, .visit = visit, .context = context};
    offer_faces(&walk, other, body, 1);
    offer_faces(&walk, body, other, -1);
    if (walk.limit > 0) {
        offer_edges(&walk);
    }
    if (body->kind == CONVEX_CAPSULE && other->kind != CONVEX_HULL) {
        offer_sideways(&walk);
    }
}
