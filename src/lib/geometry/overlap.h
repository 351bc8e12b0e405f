/* Penetration depth: how far one convex piece, the body, has to move to be clear of another. */
#ifndef FOOTHOLD_GEOMETRY_OVERLAP_H
#define FOOTHOLD_GEOMETRY_OVERLAP_H

#include "geometry/convex.h"

/* Any move that goes at least `depth` along `normal` leaves the body clear. */
typedef struct separating_axis {
    fh_pos normal;
    double depth;
} separating_axis;

static inline separating_axis axis_along(const convex *body, const convex *other, fh_pos normal) {
    return (separating_axis){normal, fh_convex_extent(other, normal) + fh_convex_extent(body, pos_neg(normal))};
}

/* ---- separating_axes.c ---- */

/* Returns the depth from which on nothing is of interest. One of zero or less ends the visit. */
typedef double (*axis_visit_fn)(void *context, separating_axis way);

/* The separating axis test. Visits at least each face of the cores' Minkowski difference that is less deep than
 * `limit`: one for each face of either piece, and one for each pair of edges that can touch. */
void fh_visit_separating_axes(const convex *body, const convex *other, double limit, axis_visit_fn visit,
                              void *context);

/* ---- overlap.c ---- */

/* The axis of least penetration. Once one is less deep than `least`, which is positive, it may stop at that one. */
separating_axis fh_least_penetration(const convex *body, const convex *other, double least);
/* How far a body that overlaps the other piece has to go in one unit direction. */
double fh_exit_distance(const convex *body, const convex *other, fh_pos direction);

#endif
