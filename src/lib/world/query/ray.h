/* Rays, for the casts and for the ground probe. */
#ifndef FOOTHOLD_WORLD_QUERY_RAY_H
#define FOOTHOLD_WORLD_QUERY_RAY_H

#include "world/query/search.h"

/* The part of a line between two signed distances from its origin, both ends included. */
typedef struct ray_span {
    fh_pos origin, direction;
    float from, to;
    bool skip_back_faces;
} ray_span;

/* Writes the first `capacity` hits in order, and returns how many it wrote. */
uint32_t fh_trace_ray(const fh_world *world, const ray_span *span, const fh_filter *filter, fh_hit *hits,
                      uint32_t capacity);

#endif
