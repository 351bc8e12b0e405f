/* The triangles in a box of the world. */
#include "world/query/arguments.h"
#include "world/query/search.h"

typedef struct triangle_visit {
    fh_world_triangle_fn visit;
    void *context;
} triangle_visit;

static void visit_piece(query_search *search, query_target target, const convex *piece, uint32_t index) {
    const triangle_visit *own = search->context;
    fh_world_triangle triangle = {.collider = target_collider(search->world, target),
                                  .triangle = index,
                                  .material = target_material(search->world, target, index),
                                  .normal = vec_of(fh_triangle_normal(piece->corners))};
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] = pos_add(search->origin, piece->corners[i]);
    }
    own->visit(&triangle, own->context);
}

static void visit_collider(query_search *search, query_target target) { fh_search_pieces(search, target, visit_piece); }

fh_result fh_world_visit_triangles(const fh_world *world, fh_pos lower, fh_pos upper, const fh_filter *filter,
                                   fh_world_triangle_fn visit, void *context) {
    if (!world || !visit) {
        return FH_ERROR_NULL;
    }
    if (!(lower.x <= upper.x && lower.y <= upper.y && lower.z <= upper.z)) {
        return FH_ERROR_INVALID;
    }
    double most = 2 * FH_MAX_COORDINATE;
    fh_pos ends[] = {lower, upper};
    for (int i = 0; i < 2; i++) {
        ends[i] = (fh_pos){clamp_double(ends[i].x, -most, most), clamp_double(ends[i].y, -most, most),
                           clamp_double(ends[i].z, -most, most)};
    }
    triangle_visit own = {visit, context};
    /* From the world's origin, so that a corner has the same bits whatever the box. */
    query_search search = search_begin(world, filter, pos_zero(), &own);
    search.filter.kinds &= ~(uint32_t)FH_QUERY_MOVERS;
    search.path.center = pos_scale(pos_add(ends[0], ends[1]), 0.5);
    search.path.half = pos_scale(pos_sub(ends[1], ends[0]), 0.5);
    fh_search_targets(&search, visit_collider);
    return FH_OK;
}
