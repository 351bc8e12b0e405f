/* The one way in which queries reach a shape's triangles. */
#ifndef FOOTHOLD_WORLD_QUERY_TRIANGLES_H
#define FOOTHOLD_WORLD_QUERY_TRIANGLES_H

#include "geometry/exact.h"
#include "world/world.h"

/* Returns how much of the path is still of interest, which never grows. A negative length ends the visit. */
typedef double (*shape_triangle_fn)(void *context, const fh_triangle *triangle, uint32_t index);

/* Visits at least the triangles that a box touches on its path, once each, and roughly the nearest first.
 * All is in the shape's own coordinates. A ray is a box with no size, and a region is one with no path. */
void fh_shape_visit_triangles(const shape_data *shape, swept_box path, shape_triangle_fn visit, void *context);

#endif
