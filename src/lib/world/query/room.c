/* Whether a capsule fits, and the nearest place where it does. */
#include "world/query/arguments.h"
#include "world/query/penetration.h"
#include "world/world.h"

static penetration_query capsule_query(const fh_world *world, const fh_capsule *capsule, const fh_filter *filter) {
    convex body = convex_upright(pos_zero(), capsule->up, capsule->radius, capsule->height);
    return fh_penetration_query(world, filter, capsule->feet, &body);
}

fh_result fh_world_capsule_fits(const fh_world *world, const fh_capsule *capsule, const fh_filter *filter, bool *fits) {
    if (!world || !capsule || !fits) {
        return FH_ERROR_NULL;
    }
    if (!good_capsule(capsule)) {
        return FH_ERROR_INVALID;
    }
    penetration_query query = capsule_query(world, capsule, filter);
    penetration deepest;
    *fits = !fh_deepest_penetration(&query, pos_zero(), &deepest);
    return FH_OK;
}

fh_result fh_world_find_room(const fh_world *world, const fh_capsule *capsule, float max_distance,
                             const fh_filter *filter, fh_pos *feet) {
    if (!world || !capsule || !feet) {
        return FH_ERROR_NULL;
    }
    if (!good_capsule(capsule) || !good_length(max_distance)) {
        return FH_ERROR_INVALID;
    }
    penetration_query query = capsule_query(world, capsule, filter);
    depenetration best = {.length = (double)max_distance};
    /* Straight ways out are sure to be found however deep it is buried, and they bound the search. Up wins a tie. */
    line_axes axes = fh_line_axes(pos_unit(pos_of(capsule->up)));
    const fh_pos straight[3] = {axes.direction, axes.across, axes.side};
    for (int i = 0; i < 6 && best.length > 0; i++) {
        fh_pos direction = i < 3 ? straight[i] : pos_neg(straight[i - 3]);
        double length = fh_depenetrate_along(&query, direction, best.length);
        if (length < best.length) {
            best = (depenetration){true, pos_scale(direction, length), length};
        }
    }
    if (!best.found || best.length > 0) {
        fh_shorten_depenetration(&query, &best);
    }
    if (!best.found) {
        return FH_ERROR_NOT_FOUND;
    }
    *feet = pos_add(capsule->feet, best.move);
    return FH_OK;
}
