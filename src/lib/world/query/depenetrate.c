/* The minimum translation that takes a body out of many pieces, by branch and bound.
 *
 * A body is clear of a piece if some axis separates them. So take the deepest piece, try each of its axes in turn
 * together with those already chosen, and go on from the shortest move that separates along them all. For flat-sided
 * bodies that misses nothing. A round body has an axis in every direction, so its best move is then refined. */
#include "core/sorted.h"
#include "geometry/shortest_move.h"
#include "world/query/penetration.h"

/* The bounds on the work: pieces in the way at once, axes of each, and overlap tests of the world. */
#define MAX_LEVELS 16U
#define MAX_BRANCHES 28U
#define MAX_OVERLAP_TESTS 400
#define ROLLING_ROUNDS 24
/* Axes whose normals agree this well are the same one. */
#define SAME_AXIS_COSINE (1 - 1e-12)

typedef struct search_branch {
    separating_axis way;
    double length; /* Of the shortest move that meets it and the ones chosen before it. */
} search_branch;

typedef struct search_level {
    uint32_t count, next;
    search_branch branches[MAX_BRANCHES]; /* The shortest first. */
} search_level;

typedef struct search_state {
    const penetration_query *query;
    depenetration *best;
    uint32_t depth;
    separating_axis chosen[MAX_LEVELS];
    search_level levels[MAX_LEVELS];
} search_state;

static bool choose_axis(search_state *e, separating_axis way, fh_pos *move) {
    e->chosen[e->depth] = way;
    return fh_shortest_move(e->chosen, e->depth + 1, e->query->touch / 2, move);
}

static bool is_worth_trying(const search_state *e, double length) {
    return length <= e->best->length - (e->best->found ? e->query->touch : 0);
}

static bool is_shorter_branch(const void *first, const void *second, const void *context) {
    (void)context;
    return ((const search_branch *)first)->length < ((const search_branch *)second)->length;
}

static double add_branch(void *context, separating_axis way) {
    search_state *e = context;
    search_level *level = &e->levels[e->depth];
    fh_pos move;
    bool wanted = choose_axis(e, way, &move) && is_worth_trying(e, pos_length(move));
    for (uint32_t i = 0; i < level->count && wanted; i++) {
        wanted = pos_dot(level->branches[i].way.normal, way.normal) < SAME_AXIS_COSINE;
    }
    if (wanted) {
        search_branch branch = {way, pos_length(move)};
        level->count =
            sorted_insert(level->branches, level->count, MAX_BRANCHES, &branch, sizeof branch, is_shorter_branch, NULL);
    }
    return e->best->length;
}

static void open_level(search_state *e, const penetration *deepest) {
    e->levels[e->depth].count = 0;
    e->levels[e->depth].next = 0;
    add_branch(e, axis_along(&e->query->body, &deepest->piece, deepest->way.normal));
    fh_visit_separating_axes(&e->query->body, &deepest->piece, e->best->length, add_branch, e);
    e->depth++;
}

/* Backs up to the deepest level that has a branch left. False if none has. */
static bool take_next_branch(search_state *e, fh_pos *move) {
    while (e->depth > 0) {
        search_level *level = &e->levels[--e->depth];
        if (level->next < level->count && is_worth_trying(e, level->branches[level->next].length)) {
            choose_axis(e, level->branches[level->next++].way, move);
            e->depth++;
            return true;
        }
    }
    return false;
}

static void branch_and_bound(search_state *e) {
    fh_pos move = pos_zero();
    int tests = 0;
    do {
        penetration deepest;
        if (!fh_deepest_penetration(e->query, move, &deepest)) {
            *e->best = (depenetration){true, move, pos_length(move)};
        } else if (e->depth < MAX_LEVELS) {
            open_level(e, &deepest);
        }
    } while (++tests < MAX_OVERLAP_TESTS && take_next_branch(e, &move));
}

/* Clears each piece on the side where the best move leaves the body. Returns whether that gave a shorter one. */
static bool roll_nearer(search_state *e) {
    const penetration_query *query = e->query;
    convex clear = convex_moved(&query->body, e->best->move);
    fh_pos move = pos_zero();
    penetration deepest;
    for (e->depth = 0; fh_deepest_penetration(query, move, &deepest); e->depth++) {
        fh_pos side = fh_least_penetration(&clear, &deepest.piece, query->touch).normal;
        if (e->depth == MAX_LEVELS || !choose_axis(e, axis_along(&query->body, &deepest.piece, side), &move)) {
            return false;
        }
    }
    if (!is_worth_trying(e, pos_length(move))) {
        return false;
    }
    *e->best = (depenetration){true, move, pos_length(move)};
    return true;
}

void fh_shorten_depenetration(const penetration_query *query, depenetration *best) {
    search_state e;
    e.query = query;
    e.best = best;
    e.depth = 0;
    branch_and_bound(&e);
    bool rolls = best->found && best->length > 0 && query->body.radius > 0;
    for (int round = 0; round < ROLLING_ROUNDS && rolls; round++) {
        rolls = roll_nearer(&e);
    }
}
