#include "geometry/overlap.h"

/* Of the radius. Cores that are closer than this give no direction to part in. */
#define MEETING_CORES 1e-8
/* Two planes have no common line, and a line runs along a plane, if the sine between them is under this. */
#define ALIGNED_SINE 1e-9

typedef struct clearance_search {
    clearance best;
    double least;
} clearance_search;

static double keep_shallowest(void *context, clearance way) {
    clearance_search *search = context;
    search->best = way;
    return way.depth < search->least ? 0 : way.depth;
}

clearance fh_shortest_clearance(const convex *body, const convex *other, double least) {
    double radius = body->radius + other->radius;
    if (radius > 0) {
        fh_pos away = body->kind == CONVEX_CAPSULE ? fh_closest_to_axis(body, other).away
                                                   : pos_neg(fh_closest_to_axis(other, body).away);
        double apart = pos_length(away);
        if (apart > MEETING_CORES * radius) {
            return (clearance){pos_unit(away), radius - apart};
        }
    }
    clearance_search search = {{{0, 1, 0}, DBL_MAX}, least};
    fh_visit_clearances(body, other, DBL_MAX, keep_shallowest, &search);
    return search.best;
}

static double keep_first_exit(void *context, clearance way) {
    clearance *first = context;
    double gain = pos_dot(way.normal, first->normal);
    if (gain > 0 && way.depth < first->depth * gain) {
        first->depth = way.depth / gain;
    }
    return first->depth;
}

double fh_exit_distance(const convex *body, const convex *other, fh_pos direction) {
    clearance beyond = clearance_along(body, other, direction);
    if (body->radius + other->radius == 0) {
        fh_visit_clearances(body, other, beyond.depth, keep_first_exit, &beyond);
        return beyond.depth;
    }
    /* It leaves where it would first touch if it came back from afar. */
    bool body_is_round = body->kind == CONVEX_CAPSULE;
    fh_pos outward = body_is_round ? direction : pos_neg(direction);
    convex afar = convex_moved(body_is_round ? body : other, pos_scale(outward, beyond.depth));
    impact met;
    bool returns = fh_sweep_capsule(&afar, pos_neg(outward), beyond.depth, body_is_round ? other : body, &met);
    return returns ? beyond.depth - met.distance : beyond.depth;
}

static double shortfall(const clearance *way, fh_pos move) { return way->depth - pos_dot(way->normal, move); }

/* The same on the line where `ways[count]` and `held` are both met only just. */
static bool shortest_move_on_line(const clearance *ways, uint32_t count, const clearance *held, double slack,
                                  fh_pos *move) {
    fh_pos across = pos_cross(held->normal, ways[count].normal);
    double sine = pos_length(across);
    if (sine < ALIGNED_SINE) {
        return false;
    }
    fh_pos along = pos_unit(across);
    fh_pos base = pos_scale(held->normal, held->depth);
    base = pos_along(base, pos_cross(along, held->normal), shortfall(&ways[count], base) / sine);
    *move = base;
    for (uint32_t i = 0; i < count; i++) {
        double gain = pos_dot(ways[i].normal, along);
        if (shortfall(&ways[i], *move) > slack && fabs(gain) >= ALIGNED_SINE) {
            *move = pos_along(base, along, shortfall(&ways[i], base) / gain);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        if (shortfall(&ways[i], *move) > slack) {
            return false;
        }
    }
    return true;
}

/* If the best move so far fails one more clearance, then the best that meets it does so only just. */
bool fh_shortest_move(const clearance *ways, uint32_t count, double slack, fh_pos *move) {
    const clearance *held = &ways[count - 1];
    *move = pos_scale(held->normal, held->depth);
    for (uint32_t i = 0; i + 1 < count; i++) {
        if (shortfall(&ways[i], *move) > slack && !shortest_move_on_line(ways, i, held, slack, move)) {
            return false;
        }
    }
    return true;
}
