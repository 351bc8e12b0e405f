/* Depenetration of a convex body from many pieces at once: one mesh's triangles, or all of the world. */
#ifndef FOOTHOLD_WORLD_QUERY_PENETRATION_H
#define FOOTHOLD_WORLD_QUERY_PENETRATION_H

#include "geometry/overlap.h"
#include "world/query/search.h"

/* A body, and what it has to get out of. */
typedef struct penetration_query {
    query_search search;
    const query_target *only; /* Null: all that the search's filter accepts. */
    convex body;
    swept_box box;
    double touch; /* An overlap that is less deep than this is none. */
} penetration_query;

/* A piece that the body overlaps. */
typedef struct penetration {
    query_target target;
    uint32_t triangle;
    convex piece;
    separating_axis way;
} penetration;

/* ---- penetration.c ---- */

/* The body is given about `origin`. */
penetration_query fh_penetration_query(const fh_world *world, const fh_filter *filter, fh_pos origin,
                                       const convex *body);
/* The deepest one after a move. False if the body is clear there. */
bool fh_deepest_penetration(const penetration_query *query, fh_pos move, penetration *deepest);
/* The least travel in a unit direction after which the body is clear, or `limit` if it finds none that is less. */
double fh_depenetrate_along(const penetration_query *query, fh_pos direction, double limit);

/* ---- depenetrate.c ---- */

/* The shortest move known that clears the body. */
typedef struct depenetration {
    bool found;
    fh_pos move;
    double length; /* Until one is found, the longest that would do. */
} depenetration;

/* Looks for a shorter one. */
void fh_shorten_depenetration(const penetration_query *query, depenetration *best);

#endif
