/* The convex hull of a point cloud. */
#ifndef FOOTHOLD_GEOMETRY_HULL_H
#define FOOTHOLD_GEOMETRY_HULL_H

#include "foothold/world.h"

typedef struct hull_face {
    fh_triangle triangle; /* Anticlockwise from outside. */
    fh_vec3 normal;       /* Outward. Sound even where the triangle is a sliver. */
} hull_face;

typedef struct convex_hull {
    hull_face *faces;
    uint32_t face_count;
    bool solid; /* False for a flat cloud, whose faces tile its outline once. */
} convex_hull;

/* Gives FH_ERROR_INVALID if the points, which must be finite, lie on one line. */
fh_result fh_hull_build(const fh_allocator *allocator, const fh_vec3 *points, uint32_t count, convex_hull *hull);

#endif
