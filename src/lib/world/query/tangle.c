/* What a body overlaps, and how far it has to go in one direction. */
#include "world/query/escape.h"

/* Of the body's size: several times what rounding a way out to floats can take from it. */
#define TOUCH_PER_SIZE 1e-6
/* Of its distance from the world's origin: several times the rounding of a position there. */
#define TOUCH_PER_COORDINATE 1e-15
/* Bounds the work of climbing out along a wall of very many triangles. */
#define WAY_OUT_ROUNDS 1024

typedef struct snag_search {
    const tangle *t;
    convex body;
    bool found;
    snag *deepest;
    fh_pos direction;
    double furthest_exit;
    piece_visit_fn visit;
} snag_search;

tangle fh_tangle_begin(const fh_world *world, const fh_filter *filter, fh_pos origin, const convex *body) {
    tangle t = {.search = search_begin(world, filter, origin, NULL), .body = *body, .box = fh_convex_box(body)};
    t.search.whole_solids = true;
    t.touch = TOUCH_PER_SIZE * 2 * pos_largest(t.box.half) + TOUCH_PER_COORDINATE * pos_largest(origin) + DBL_MIN;
    return t;
}

static void open_target(query_search *search, query_target target) {
    fh_search_pieces(search, target, ((const snag_search *)search->context)->visit);
}

static void search_after_move(snag_search *state, fh_pos move) {
    const tangle *t = state->t;
    query_search search = t->search;
    state->body = convex_moved(&t->body, move);
    search.context = state;
    search.path = (swept_box){.center = pos_add(t->box.center, move), .half = t->box.half};
    if (t->only) {
        open_target(&search, *t->only);
    } else {
        fh_search_targets(&search, open_target);
    }
}

static void keep_deepest_snag(query_search *search, query_target target, const convex *piece, uint32_t triangle) {
    snag_search *state = search->context;
    snag *deepest = state->deepest;
    double least = state->found ? deepest->way.depth : state->t->touch;
    clearance way = fh_shortest_clearance(&state->body, piece, least);
    bool wins_tie = way.depth == least && state->found &&
                    (target_equal(target, deepest->target) ? triangle < deepest->triangle
                                                           : target_precedes(search->world, target, deepest->target));
    if (way.depth > least || wins_tie) {
        *deepest = (snag){target, triangle, *piece, way};
        state->found = true;
    }
}

bool fh_find_snag(const tangle *t, fh_pos move, snag *deepest) {
    snag_search state = {.t = t, .deepest = deepest, .visit = keep_deepest_snag};
    search_after_move(&state, move);
    return state.found;
}

static void keep_furthest_exit(query_search *search, query_target target, const convex *piece, uint32_t triangle) {
    (void)target, (void)triangle;
    snag_search *state = search->context;
    if (clearance_along(&state->body, piece, state->direction).depth > state->furthest_exit &&
        fh_shortest_clearance(&state->body, piece, state->t->touch).depth > state->t->touch) {
        state->found = true;
        state->furthest_exit =
            max_double(state->furthest_exit, fh_exit_distance(&state->body, piece, state->direction));
    }
}

double fh_way_out_along(const tangle *t, fh_pos direction, double limit) {
    double distance = 0;
    for (int round = 0; round < WAY_OUT_ROUNDS && distance < limit; round++) {
        snag_search state = {.t = t, .direction = direction, .visit = keep_furthest_exit};
        search_after_move(&state, pos_scale(direction, distance));
        if (!state.found) {
            return distance;
        }
        distance += state.furthest_exit;
    }
    return limit;
}
