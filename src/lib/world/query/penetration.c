/* What a body overlaps, and how far it has to go in one direction. */
#include "world/query/penetration.h"

/* Of the body's size: several times what rounding a way out to floats can take from it. */
#define TOUCH_PER_SIZE 1e-6
/* Of its distance from the world's origin: several times the rounding of a position there. */
#define TOUCH_PER_COORDINATE 1e-15
/* Bounds the work of climbing out along a wall of very many triangles. */
#define MAX_EXIT_ROUNDS 1024

typedef struct penetration_search {
    const penetration_query *query;
    convex body;
    bool found;
    penetration *deepest;
    fh_pos direction;
    double furthest_exit;
    piece_visit_fn visit;
} penetration_search;

penetration_query fh_penetration_query(const fh_world *world, const fh_filter *filter, fh_pos origin,
                                       const convex *body) {
    penetration_query query = {
        .search = search_begin(world, filter, origin, NULL), .body = *body, .box = fh_convex_box(body)};
    query.search.whole_solids = true;
    query.touch =
        TOUCH_PER_SIZE * 2 * pos_largest(query.box.half) + TOUCH_PER_COORDINATE * pos_largest(origin) + DBL_MIN;
    return query;
}

static void open_target(query_search *search, query_target target) {
    fh_search_pieces(search, target, ((const penetration_search *)search->context)->visit);
}

static void search_after_move(penetration_search *state, fh_pos move) {
    const penetration_query *query = state->query;
    query_search search = query->search;
    state->body = convex_moved(&query->body, move);
    search.context = state;
    search.path = (swept_box){.center = pos_add(query->box.center, move), .half = query->box.half};
    if (query->only) {
        open_target(&search, *query->only);
    } else {
        fh_search_targets(&search, open_target);
    }
}

static void keep_deepest(query_search *search, query_target target, const convex *piece, uint32_t triangle) {
    penetration_search *state = search->context;
    penetration *deepest = state->deepest;
    double least = state->found ? deepest->way.depth : state->query->touch;
    separating_axis way = fh_least_penetration(&state->body, piece, least);
    bool wins_tie = way.depth == least && state->found &&
                    (target_equal(target, deepest->target) ? triangle < deepest->triangle
                                                           : target_precedes(search->world, target, deepest->target));
    if (way.depth > least || wins_tie) {
        *deepest = (penetration){target, triangle, *piece, way};
        state->found = true;
    }
}

bool fh_deepest_penetration(const penetration_query *query, fh_pos move, penetration *deepest) {
    penetration_search state = {.query = query, .deepest = deepest, .visit = keep_deepest};
    search_after_move(&state, move);
    return state.found;
}

static void keep_furthest_exit(query_search *search, query_target target, const convex *piece, uint32_t triangle) {
    (void)target, (void)triangle;
    penetration_search *state = search->context;
    if (axis_along(&state->body, piece, state->direction).depth > state->furthest_exit &&
        fh_least_penetration(&state->body, piece, state->query->touch).depth > state->query->touch) {
        state->found = true;
        state->furthest_exit =
            max_double(state->furthest_exit, fh_exit_distance(&state->body, piece, state->direction));
    }
}

double fh_depenetrate_along(const penetration_query *query, fh_pos direction, double limit) {
    double distance = 0;
    for (int round = 0; round < MAX_EXIT_ROUNDS && distance < limit; round++) {
        penetration_search state = {.query = query, .direction = direction, .visit = keep_furthest_exit};
        search_after_move(&state, pos_scale(direction, distance));
        if (!state.found) {
            return distance;
        }
        distance += state.furthest_exit;
    }
    return limit;
}
