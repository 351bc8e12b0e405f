/* The shortest way out of many pieces, by branch and bound.
 *
 * To be clear of a piece is to be beyond one of its clearances. So take the deepest piece, try each clearance in turn
 * together with those already chosen, and go on from the shortest move that meets them all. For flat-sided bodies that
 * misses nothing. A round body has clearances in every direction, so its best move is then rolled to the nearest. */
#include "world/query/escape.h"

/* The bounds on the work: pieces in the way at once, clearances of each, and looks at the world. */
#define ESCAPE_LEVELS 16U
#define ESCAPE_BRANCHES 28U
#define ESCAPE_LOOKS 400
#define ROLLING_ROUNDS 24
/* Clearances whose normals agree this well are the same one. */
#define SAME_CLEARANCE_COSINE (1 - 1e-12)

typedef struct escape_branch {
    clearance way;
    double length; /* Of the shortest move that meets it and the ones chosen before it. */
} escape_branch;

typedef struct escape_level {
    uint32_t count, next;
    escape_branch branches[ESCAPE_BRANCHES]; /* The shortest first. */
} escape_level;

typedef struct escape_state {
    const tangle *t;
    way_out *best;
    uint32_t depth;
    clearance chosen[ESCAPE_LEVELS];
    escape_level levels[ESCAPE_LEVELS];
} escape_state;

static bool choose_clearance(escape_state *e, clearance way, fh_pos *move) {
    e->chosen[e->depth] = way;
    return fh_shortest_move(e->chosen, e->depth + 1, e->t->touch / 2, move);
}

static bool is_worth_trying(const escape_state *e, double length) {
    return length <= e->best->length - (e->best->found ? e->t->touch : 0);
}

static double add_branch(void *context, clearance way) {
    escape_state *e = context;
    escape_level *level = &e->levels[e->depth];
    fh_pos move;
    bool wanted = choose_clearance(e, way, &move) && is_worth_trying(e, pos_length(move));
    for (uint32_t i = 0; i < level->count && wanted; i++) {
        wanted = pos_dot(level->branches[i].way.normal, way.normal) < SAME_CLEARANCE_COSINE;
    }
    if (wanted) {
        escape_branch branch = {way, pos_length(move)};
        uint32_t at = level->count;
        level->count += level->count < ESCAPE_BRANCHES;
        for (; at > 0 && level->branches[at - 1].length > branch.length; at--) {
            if (at < ESCAPE_BRANCHES) {
                level->branches[at] = level->branches[at - 1];
            }
        }
        if (at < ESCAPE_BRANCHES) {
            level->branches[at] = branch;
        }
    }
    return e->best->length;
}

static void open_level(escape_state *e, const snag *deepest) {
    e->levels[e->depth].count = 0;
    e->levels[e->depth].next = 0;
    add_branch(e, clearance_along(&e->t->body, &deepest->piece, deepest->way.normal));
    fh_visit_clearances(&e->t->body, &deepest->piece, e->best->length, add_branch, e);
    e->depth++;
}

/* Backs up to the deepest level that has a branch left. False if none has. */
static bool take_next_branch(escape_state *e, fh_pos *move) {
    while (e->depth > 0) {
        escape_level *level = &e->levels[--e->depth];
        if (level->next < level->count && is_worth_trying(e, level->branches[level->next].length)) {
            choose_clearance(e, level->branches[level->next++].way, move);
            e->depth++;
            return true;
        }
    }
    return false;
}

static void branch_and_bound(escape_state *e) {
    fh_pos move = pos_zero();
    int looks = 0;
    do {
        snag deepest;
        if (!fh_find_snag(e->t, move, &deepest)) {
            *e->best = (way_out){true, move, pos_length(move)};
        } else if (e->depth < ESCAPE_LEVELS) {
            open_level(e, &deepest);
        }
    } while (++looks < ESCAPE_LOOKS && take_next_branch(e, &move));
}

/* Clears each piece on the side where the best move leaves the body. Returns whether that gave a shorter one. */
static bool roll_nearer(escape_state *e) {
    const tangle *t = e->t;
    convex clear = convex_moved(&t->body, e->best->move);
    fh_pos move = pos_zero();
    snag deepest;
    for (e->depth = 0; fh_find_snag(t, move, &deepest); e->depth++) {
        fh_pos side = fh_shortest_clearance(&clear, &deepest.piece, t->touch).normal;
        if (e->depth == ESCAPE_LEVELS || !choose_clearance(e, clearance_along(&t->body, &deepest.piece, side), &move)) {
            return false;
        }
    }
    if (!is_worth_trying(e, pos_length(move))) {
        return false;
    }
    *e->best = (way_out){true, move, pos_length(move)};
    return true;
}

void fh_shorten_way_out(const tangle *t, way_out *best) {
    escape_state e;
    e.t = t;
    e.best = best;
    e.depth = 0;
    branch_and_bound(&e);
    bool rolls = best->found && best->length > 0 && t->body.radius > 0;
    for (int round = 0; round < ROLLING_ROUNDS && rolls; round++) {
        rolls = roll_nearer(&e);
    }
}
