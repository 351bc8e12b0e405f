/* How one convex piece, the body, gets out of another. */
#ifndef FOOTHOLD_GEOMETRY_OVERLAP_H
#define FOOTHOLD_GEOMETRY_OVERLAP_H

#include "geometry/convex.h"

/* Any move that goes at least `depth` along `normal` leaves the body clear. */
typedef struct clearance {
    fh_pos normal;
    double depth;
} clearance;

static inline clearance clearance_along(const convex *body, const convex *other, fh_pos normal) {
    return (clearance){normal, fh_convex_extent(other, normal) + fh_convex_extent(body, pos_neg(normal))};
}

/* ---- facets.c ---- */

/* Returns the depth from which on nothing is of interest. One of zero or less ends the visit. */
typedef double (*clearance_fn)(void *context, clearance way);

/* Visits at least each flat side of the set of moves that leave the cores overlapping, if it is less deep than
 * `limit`: one for each face of either piece, and one for each pair of edges that can touch. */
void fh_visit_clearances(const convex *body, const convex *other, double limit, clearance_fn visit, void *context);

/* ---- overlap.c ---- */

/* The shortest way out. If that is less deep than `least`, which is positive, it may give any other that is too. */
clearance fh_shortest_clearance(const convex *body, const convex *other, double least);
/* How far a body that overlaps the other piece has to go in one unit direction. */
double fh_exit_distance(const convex *body, const convex *other, fh_pos direction);
/* The shortest move that meets all the clearances to within `slack`, given that the last one is met only just.
 * False if they leave no room. */
bool fh_shortest_move(const clearance *ways, uint32_t count, double slack, fh_pos *move);

#endif
