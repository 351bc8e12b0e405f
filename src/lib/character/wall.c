/* Finds the wall that a character is at, for the modes. */
#include "character/wall.h"

/* The sine of 20 degrees: how far a wall may lean either way. */
#define MOST_LEAN 0.342F
/* The sine of 60 degrees: the normal of a contact with the edge of the deepest joint rises or dips this much. */
#define MOST_JOINT_LEAN 0.866F
/* A cast goes this many times the reach, so that it meets a wall that is 70 degrees off its direction. */
#define CAST_PER_REACH 3.0F
/* On a flat wall, the product of two sines that are both zero but for rounding. */
#define SINES_ROUNDING 1e-8F

/* Where the wall is looked at, to each side of a contact, in radii. The first reaches across a gap between pieces. */
static const float SIDE_OFFSETS[] = {1, 0.5F};
/* And how far above it. The contact may be on the very top or bottom edge of a face, or beside a lower piece. */
static const float HEIGHT_OFFSETS[] = {-0.03F, 0.03F, -1};

static bool casts_ray(const fh_mode_step *step, fh_pos origin, fh_vec3 path, fh_hit *hit) {
    fh_filter filter = colliders_only(step);
    return fh_world_cast_ray(step->world, &(fh_ray){.origin = origin, .path = path}, &filter, hit) == FH_OK;
}

/* The horizontal normal of the face that is beside a point on a wall, within a radius in front of it or behind. */
static bool finds_face_beside(const fh_mode_step *step, fh_pos point, fh_vec3 out, fh_vec3 side, fh_vec3 *facing) {
    const fh_capsule *body = &step->capsule;
    for (size_t i = 0; i < sizeof SIDE_OFFSETS / sizeof SIDE_OFFSETS[0]; i++) {
        fh_pos origin = pos_offset(point, vec_scale(vec_along(out, side, SIDE_OFFSETS[i]), body->radius));
        fh_hit face;
        if (casts_ray(step, origin, vec_scale(out, -2 * body->radius), &face) &&
            fabsf(vec_dot(face.normal, body->up)) <= MOST_JOINT_LEAN) {
            *facing = vec_unit(vec_reject(face.normal, body->up));
            return true;
        }
    }
    return false;
}

/* At a corner the contact's normal lies between those of the faces to its left and right. At a joint it does not. */
fh_vec3 fh_wall_facing(const fh_mode_step *step, const fh_hit *contact) {
    const fh_capsule *body = &step->capsule;
    fh_vec3 out = vec_unit(vec_reject(contact->normal, body->up));
    fh_vec3 side = vec_cross(body->up, out);
    for (size_t i = 0; i < sizeof HEIGHT_OFFSETS / sizeof HEIGHT_OFFSETS[0]; i++) {
        fh_pos point = pos_offset(contact->point, vec_scale(body->up, HEIGHT_OFFSETS[i] * body->radius));
        fh_vec3 left;
        fh_vec3 right;
        if (finds_face_beside(step, point, out, side, &left) &&
            finds_face_beside(step, point, out, vec_neg(side), &right) &&
            vec_dot(left, side) * vec_dot(right, side) >= -SINES_ROUNDING) {
            return vec_dot(left, out) > vec_dot(right, out) ? left : right;
        }
    }
    return out;
}

/* The round foot or head may meet the edge of a course that stands out. Then the wall is what the trunk is beside. */
static bool is_upright(const fh_mode_step *step, const fh_hit *contact) {
    const fh_capsule *body = &step->capsule;
    float lean = vec_dot(contact->normal, body->up);
    if (fabsf(lean) <= MOST_LEAN || fabsf(lean) > MOST_JOINT_LEAN) {
        return fabsf(lean) <= MOST_LEAN;
    }
    fh_vec3 to_axis = vec_scale(contact->normal, body->radius);
    fh_vec3 out = vec_reject(to_axis, body->up);
    fh_vec3 path = vec_neg(vec_along(out, vec_unit(out), JOINT_PER_RADIUS * body->radius));
    fh_hit face;
    return casts_ray(step, pos_offset(contact->point, to_axis), path, &face) &&
           fabsf(vec_dot(face.normal, body->up)) <= MOST_LEAN;
}

static bool casts_to_wall(const fh_mode_step *step, fh_vec3 direction, float reach, fh_hit *wall) {
    fh_filter filter = colliders_only(step);
    if (fh_world_cast_capsule(step->world, &step->capsule, vec_scale(direction, CAST_PER_REACH * reach), &filter,
                              wall) != FH_OK) {
        return false;
    }
    wall->distance *= max_float(-vec_dot(direction, vec_unit(vec_reject(wall->normal, step->capsule.up))), 0);
    return wall->distance <= reach && is_upright(step, wall);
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
    if (result == FH_OK) {
        wall->normal = fh_wall_facing(step, wall);
    }
    return result;
}
