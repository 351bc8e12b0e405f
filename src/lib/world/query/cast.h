/* Sphere and capsule casts, for the queries and for the triggers. */
#ifndef FOOTHOLD_WORLD_QUERY_CAST_H
#define FOOTHOLD_WORLD_QUERY_CAST_H

#include "world/query/search.h"

/* Whether a capsule that is given about `origin` touches one target anywhere on a path, or is inside it. */
bool fh_capsule_meets(const fh_world *world, fh_pos origin, const convex *capsule, fh_pos path, query_target target);

#endif
