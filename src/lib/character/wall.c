/* Finds the wall that a character is at, for the modes. */
#include "foothold/mode.h"
#include "geometry/vec.h"

/* The sine of 20 degrees: how far a wall may lean either way. */
#define MOST_LEAN 0.342F
/* A cast goes this many times the reach, so that it meets a wall that is 70 degrees off its direction. */
#define CAST_PER_REACH 3.0F

static bool casts_to_wall(const fh_mode_step *step, fh_vec3 direction, float reach, fh_hit *wall) {
    fh_filter filter = step->filter;
    filter.kinds = FH_QUERY_COLLIDERS;
    fh_vec3 up = step->capsule.up;
    if (fh_world_cast_capsule(step->world, &step->capsule, vec_scale(direction, CAST_PER_REACH * reach), &filter,
                              wall) != FH_OK ||
        fabsf(vec_dot(wall->normal, up)) > MOST_LEAN) {
        return false;
    }
    wall->normal = vec_unit(vec_reject(wall->normal, up));
    wall->distance *= max_float(-vec_dot(direction, wall->normal), 0);
    return wall->distance <= reach;
}

fh_result fh_mode_find_wall(const fh_mode_step *step, fh_vec3 direction, float reach, fh_hit *wall) {
    if (!step || !wall) {
        return FH_ERROR_NULL;
    }
    if (!(reach >= 0 && reach <= FH_MAX_DISPLACEMENT && vec_length_squared(direction) <= FLT_MAX)) {
        return FH_ERROR_INVALID;
    }
    fh_vec3 up = step->capsule.up;
    bool all_round = vec_is_zero(direction);
    direction = vec_unit(vec_reject(all_round ? step->facing : direction, up));
    fh_result result = FH_ERROR_NOT_FOUND;
    for (int quarter = 0; quarter < (all_round ? 4 : 1); quarter++) {
        fh_hit hit;
        if (casts_to_wall(step, direction, reach, &hit) && (result != FH_OK || hit.distance < wall->distance)) {
            *wall = hit;
            result = FH_OK;
        }
        direction = vec_cross(up, direction);
    }
    return result;
}
