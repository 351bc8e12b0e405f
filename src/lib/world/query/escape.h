/* How a convex body gets out of many pieces at once: one mesh's triangles, or all of the world. */
#ifndef FOOTHOLD_WORLD_QUERY_ESCAPE_H
#define FOOTHOLD_WORLD_QUERY_ESCAPE_H

#include "geometry/overlap.h"
#include "world/query/search.h"

/* A body, and what it has to get out of. */
typedef struct tangle {
    query_search search;
    const query_target *only; /* Null: all that the search's filter accepts. */
    convex body;
    swept_box box;
    double touch; /* An overlap that is less deep than this is none. */
} tangle;

/* A piece that the body overlaps. */
typedef struct snag {
    query_target target;
    uint32_t triangle;
    convex piece;
    clearance way;
} snag;

/* ---- tangle.c ---- */

/* The body is given about `origin`. */
tangle fh_tangle_begin(const fh_world *world, const fh_filter *filter, fh_pos origin, const convex *body);
/* The deepest one after a move. False if the body is clear there. */
bool fh_find_snag(const tangle *t, fh_pos move, snag *deepest);
/* The least travel in a unit direction after which the body is clear, or `limit` if it finds none that is less. */
double fh_way_out_along(const tangle *t, fh_pos direction, double limit);

/* ---- escape.c ---- */

/* The shortest move known that clears the body. */
typedef struct way_out {
    bool found;
    fh_pos move;
    double length; /* Until one is found, the longest that would do. */
} way_out;

/* Looks for a shorter one. */
void fh_shorten_way_out(const tangle *t, way_out *best);

#endif
