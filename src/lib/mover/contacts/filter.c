/* What does not block a move: colliders that the filter leaves out, triangles behind a crusher's face, and one-way
 * ones that are not underfoot. */
#include "mover/contacts/contacts.h"

/* Two motions are the same if they differ by less than this share of the lengths that their rounding grows with. */
#define MOTION_ROUNDING 1e-6F

static float rounding_of(const collider_data *collider, fh_pos place, fh_vec3 motion) {
    bool turns = !quat_equal(collider->before.rotation, collider->now.rotation);
    return MOTION_ROUNDING *
           (vec_length(motion) + (turns ? vec_length(pos_between(collider->now.position, place)) : 0));
}

bool fh_move_together(const mover_data *mover, const collider_data *a, const collider_data *b) {
    bool a_moves = a && a->moved;
    bool b_moves = b && b->moved;
    if (a == b || !a_moves || !b_moves) {
        return a_moves == b_moves;
    }
    /* Three places that are not in line settle a rigid motion. One does, if neither turns. */
    bool turns = !quat_equal(a->before.rotation, a->now.rotation) || !quat_equal(b->before.rotation, b->now.rotation);
    fh_vec3 aside = mover->turned_frame ? mover->from_world.rows[0] : vec(1, 0, 0);
    const fh_vec3 offsets[3] = {
        {0, 0, 0}, vec_scale(aside, mover->settings.radius), vec_scale(mover->up, mover->height)};
    for (int i = 0; i < (turns ? 3 : 1); i++) {
        fh_pos place = pos_offset(mover->position, offsets[i]);
        fh_vec3 first = collider_carry(a, place);
        fh_vec3 second = collider_carry(b, place);
        if (vec_length(vec_sub(first, second)) > rounding_of(a, place, first) + rounding_of(b, place, second)) {
            return false;
        }
    }
    return true;
}

bool fh_filter_passes(const solver *s, uint32_t collider) {
    const collider_filter *filter = &s->filter;
    const collider_data *data = collider_at(s->world, collider);
    for (uint32_t i = 0; i < filter->ignored_count; i++) {
        if (filter->ignored[i] == collider) {
            return false;
        }
    }
    if (filter->skips_passive && data->settings.passive && data != ground_collider(s->world, s->mover)) {
        return false;
    }
    return filter->choice != FIXED_COLLIDERS || !data->moved || fh_move_together(s->mover, data, filter->vessel);
}

static void drop_triangle(triangle_batch *batch, uint32_t at) {
    uint32_t last = --batch->count;
    for (int axis = 0; axis < 3; axis++) {
        for (int corner = 0; corner < 3; corner++) {
            batch->corners[corner][axis][at] = batch->corners[corner][axis][last];
        }
        batch->normal[axis][at] = batch->normal[axis][last];
    }
    batch->triangle[at] = batch->triangle[last];
}

/* A crusher's face stands in for all of the crusher that is behind it, which is all of a convex one. */
static void drop_behind_face(const solver *s, const plane *face, uint32_t first) {
    triangle_batch *batch = s->memory->batch;
    float limit = vec_dot(face->normal, face->point) + s->skin;
    for (uint32_t i = batch->count; i-- > first;) {
        if (vec_dot(face->normal, batch_corner(batch, 0, i)) < limit &&
            vec_dot(face->normal, batch_corner(batch, 1, i)) < limit &&
            vec_dot(face->normal, batch_corner(batch, 2, i)) < limit) {
            drop_triangle(batch, i);
        }
    }
}

/* 1 if the collider's triangles face outward by their winding, -1 if inward, and 0 if it has no outside. */
static float outward_sign(const collider_data *collider) {
    fh_vec3 scale = collider->settings.scale;
    return scale.x * scale.y * scale.z < 0 ? -collider->shape->winding : collider->shape->winding;
}

static void drop_unless_underfoot(const solver *s, uint32_t collider, uint32_t first) {
    triangle_batch *batch = s->memory->batch;
    const collider_data *data = collider_at(s->world, collider);
    float outward = outward_sign(data);
    /* The way that it went with its vessel is none that it took past the land. */
    bool is_ashore = s->filter.choice == FIXED_COLLIDERS && s->filter.vessel && !data->moved;
    fh_vec3 center = vec_add(is_ashore ? vec_zero() : s->one_way_from, vec_up(s->radius));
    /* A walker rolls over its edges as over any others, unless it is something else that is coming down on it. */
    bool walked = mover_on_ground(s->mover) &&
                  (!data->moved || fh_move_together(s->mover, data, ground_collider(s->world, s->mover)));
    float least_height = walked ? s->radius * s->walkable : s->radius;
    for (uint32_t i = batch->count; i-- > first;) {
        fh_vec3 normal = batch_normal(batch, i);
        normal = vec_scale(normal, outward != 0 ? outward : normal.y < 0 ? -1.0F : 1.0F);
        if (s->filter.skips_one_way || normal.y < s->walkable ||
            vec_dot(normal, vec_sub(center, batch_corner(batch, 0, i))) < least_height) {
            drop_triangle(batch, i);
        }
    }
}

void fh_filter_triangles(const solver *s, uint32_t collider, uint32_t first) {
    for (uint32_t i = 0; i < s->crusher_count; i++) {
        if (s->fences[i].source == collider && collider_at(s->world, collider)->shape->hull.solid) {
            s->memory->batch->count = first;
        } else if (s->fences[i].source == collider) {
            drop_behind_face(s, &s->fences[i], first);
        }
    }
    if (collider_at(s->world, collider)->settings.surface.one_way) {
        drop_unless_underfoot(s, collider, first);
    }
}
