#include "geometry/overlap.h"

/* Of the radius. Cores that are closer than this give no direction to part in. */
#define MEETING_CORES 1e-8

typedef struct axis_search {
    separating_axis best;
    double least;
} axis_search;

static double keep_shallowest(void *context, separating_axis way) {
    axis_search *search = context;
    search->best = way;
    return way.depth < search->least ? 0 : way.depth;
}

separating_axis fh_least_penetration(const convex *body, const convex *other, double least) {
    double radius = body->radius + other->radius;
    if (radius > 0) {
        fh_pos away = body->kind == CONVEX_CAPSULE ? fh_closest_to_axis(body, other).away
                                                   : pos_neg(fh_closest_to_axis(other, body).away);
        double apart = pos_length(away);
        if (apart > MEETING_CORES * radius) {
            return (separating_axis){pos_unit(away), radius - apart};
        }
    }
    axis_search search = {{{0, 1, 0}, DBL_MAX}, least};
    fh_visit_separating_axes(body, other, DBL_MAX, keep_shallowest, &search);
    return search.best;
}

static double keep_first_exit(void *context, separating_axis way) {
    separating_axis *first = context;
    double gain = pos_dot(way.normal, first->normal);
    if (gain > 0 && way.depth < first->depth * gain) {
        first->depth = way.depth / gain;
    }
    return first->depth;
}

double fh_exit_distance(const convex *body, const convex *other, fh_pos direction) {
    separating_axis beyond = axis_along(body, other, direction);
    if (body->radius + other->radius == 0) {
        fh_visit_separating_axes(body, other, beyond.depth, keep_first_exit, &beyond);
        return beyond.depth;
    }
    /* The exit is where a sweep from outside, in the opposite direction, first touches. */
    bool body_is_round = body->kind == CONVEX_CAPSULE;
    fh_pos outward = body_is_round ? direction : pos_neg(direction);
    convex afar = convex_moved(body_is_round ? body : other, pos_scale(outward, beyond.depth));
    impact met;
    bool returns = fh_sweep_capsule(&afar, pos_neg(outward), beyond.depth, body_is_round ? other : body, &met);
    return returns ? beyond.depth - met.distance : beyond.depth;
}
