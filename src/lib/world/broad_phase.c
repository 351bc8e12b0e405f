/* Keeps each collider's axes, its box and its place in a tree in step with its pose. */
#include "core/memory.h"
#include "geometry/exact.h"
#include "world/collider.h"

#include <string.h>

/* Boxes grow by this share of their distance from their origin, which covers the rounding of floats. */
#define BOX_ROUNDING 1e-6F
/* A kinematic collider has a fat box in the tree, so that it is seldom reinserted: it has room for this many ticks of
 * its motion and this share of its thickness. */
#define TICKS_OF_SLACK 24
#define SLACK_PER_THICKNESS 0.25F
/* It may grow to this many times the width of the collider. */
#define WIDEST_KEPT 4.0
/* The collider this far ahead in the list is prefetched. */
#define PREFETCH_DISTANCE 4U

static inline turned_box turn_box(const collider_data *collider, const exact_rotation *rotation) {
    const mesh_bvh *tree = &collider->shape->tree;
    fh_vec3 scale = collider->settings.scale;
    fh_vec3 center = vec_mul(vec_scale(vec_add(tree->lower, tree->upper), 0.5F), scale);
    fh_vec3 half = vec_abs(vec_mul(vec_scale(vec_sub(tree->upper, tree->lower), 0.5F), scale));
    matrix turn = matrix_of(rotation);
    matrix spread = matrix_abs(&turn);
    fh_vec3 rounding = vec_all(BOX_ROUNDING * vec_largest(vec_add(vec_abs(center), half)));
    return (turned_box){rotation_apply(rotation, pos_of(center)), vec_add(matrix_apply(&spread, half), rounding)};
}

static bounds bounds_from(fh_pos position, turned_box box) {
    return bounds_around(pos_add(position, box.center), box.half);
}

static aabb_tree *tree_for(fh_world *world, const collider_data *collider) {
    return collider->settings.trigger ? &space_of(world)->trigger_tree
           : collider->kinematic      ? &space_of(world)->kinematic_tree
                                      : &space_of(world)->static_tree;
}

bool fh_reserve_trigger(fh_world *world, const fh_collider_settings *settings) {
    return !settings->trigger || fh_aabb_tree_reserve(allocator_of(world), &space_of(world)->trigger_tree,
                                                      space_of(world)->collider_slots.used + 1);
}

void fh_collider_leave_tree(fh_world *world, collider_data *collider) {
    if (collider->leaf != NO_AABB_NODE) {
        fh_aabb_tree_remove(tree_for(world, collider), collider->leaf);
        collider->leaf = NO_AABB_NODE;
    }
}

void fh_collider_make_kinematic(fh_world *world, collider_data *collider) {
    if (!collider->kinematic) {
        fh_collider_leave_tree(world, collider);
        collider->kinematic = true;
    }
}

static fh_vec3 slack_for(const bounds *before, const bounds *now) {
    fh_vec3 size = pos_between(now->lower, now->upper);
    fh_vec3 drift =
        vec_max(vec_abs(pos_between(before->lower, now->lower)), vec_abs(pos_between(before->upper, now->upper)));
    float thickness = -vec_largest(vec_neg(size));
    return vec_add(vec_min(vec_scale(drift, TICKS_OF_SLACK), vec_all(vec_largest(size))),
                   vec_all(thickness * SLACK_PER_THICKNESS));
}

static void refresh_axes(collider_data *collider) {
    fh_vec3 scale = collider->settings.scale;
    collider->rotation = fh_rotation_of(collider->now.rotation);
    collider->inverse_scale = (fh_pos){1 / (double)scale.x, 1 / (double)scale.y, 1 / (double)scale.z};
    collider->aligned = vec_equal(scale, vec_all(1)) && quat_equal(collider->now.rotation, fh_quat_identity());
    for (int row = 0; row < 3; row++) {
        collider->to_world.rows[row] = vec_of(pos_mul(collider->rotation.rows[row], pos_of(scale)));
    }
    collider->turned = turn_box(collider, &collider->rotation);
}

static pose pose_between(const collider_data *collider, float share) {
    if (share == 0 || share == 1) {
        return share == 0 ? collider->before : collider->now;
    }
    fh_pos way = pos_sub(collider->now.position, collider->before.position);
    return (pose){pos_add(collider->before.position, pos_scale(way, (double)share)),
                  fh_quat_blend(collider->before.rotation, collider->now.rotation, share)};
}

collider_data fh_collider_part(const collider_data *collider, float from, float to) {
    collider_data part = *collider;
    part.before = pose_between(collider, from);
    part.now = pose_between(collider, to);
    part.rotation_before = fh_rotation_of(part.before.rotation);
    refresh_axes(&part);
    return part;
}

/* It keeps the room that it had, unless that makes it too wide. So a lift or a shuttle soon stays in its leaf for good.
 */
static bounds fat_box(fh_world *world, const collider_data *collider, fh_vec3 slack) {
    bounds fat = bounds_grown(&collider->box, slack);
    if (!collider->moved || collider->leaf == NO_AABB_NODE) {
        return fat;
    }
    bounds kept = bounds_join(&fat, &tree_for(world, collider)->nodes[collider->leaf].box);
    double widest = WIDEST_KEPT * pos_largest(pos_sub(collider->box.upper, collider->box.lower));
    return pos_largest(pos_sub(kept.upper, kept.lower)) <= widest ? kept : fat;
}

/* How far the collider's points swing out, as it turns, from the straight lines between their two places. */
static fh_vec3 bulge_of_turn(const collider_data *collider, turned_box box) {
    fh_quat turn = fh_quat_multiply(collider->now.rotation, fh_quat_inverse(collider->before.rotation));
    fh_vec3 axis = vec(turn.x, turn.y, turn.z);
    float sine = vec_length(axis);
    float arm = vec_length(vec_add(vec_abs(vec_of(box.center)), box.half));
    fh_vec3 squares = vec_mul(axis, axis);
    /* Nothing swings along the axis. */
    fh_vec3 across = vec(sqrtf(squares.y + squares.z), sqrtf(squares.x + squares.z), sqrtf(squares.x + squares.y));
    return vec_scale(across, arm * sine / (1 + fabsf(turn.w)));
}

/* `turned_before` is its box as it was turned before it moved, if it did. */
static void refresh_box(fh_world *world, uint32_t index, const turned_box *turned_before) {
    collider_data *collider = &space_of(world)->colliders[index];
    bounds now = bounds_from(collider->now.position, collider->turned);
    bounds before = collider->moved ? bounds_from(collider->before.position, *turned_before) : now;
    collider->box = bounds_join(&before, &now);
    if (collider->moved && !quat_equal(collider->before.rotation, collider->now.rotation)) {
        collider->box = bounds_grown(&collider->box, bulge_of_turn(collider, *turned_before));
    }
    collider->revision++;
    if (collider->kinematic && collider->settings.enabled && collider->leaf != NO_AABB_NODE &&
        bounds_contain(&tree_for(world, collider)->nodes[collider->leaf].box, &collider->box)) {
        return;
    }
    bounds fat = fat_box(world, collider, collider->moved ? slack_for(&before, &now) : vec_zero());
    fh_collider_leave_tree(world, collider);
    if (collider->settings.enabled) {
        collider->leaf = fh_aabb_tree_insert(tree_for(world, collider), &fat, index);
    }
}

void fh_collider_refresh(fh_world *world, uint32_t index) {
    collider_data *collider = &space_of(world)->colliders[index];
    refresh_axes(collider);
    turned_box before = collider->moved ? turn_box(collider, &collider->rotation_before) : collider->turned;
    refresh_box(world, index, &before);
}

/* Unlike ==, this tells -0 from 0, whose matrices differ in their bits. */
static bool has_same_bits(fh_quat a, fh_quat b) {
    uint32_t bits[2][4];
    memcpy(bits[0], &a, sizeof a);
    memcpy(bits[1], &b, sizeof b);
    return memcmp(bits[0], bits[1], sizeof a) == 0;
}

void fh_colliders_advance(fh_world *world, float dt) {
    space_of(world)->dt = dt;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < space_of(world)->moving_count; i++) {
        if (i + PREFETCH_DISTANCE < space_of(world)->moving_count) {
            prefetch(&space_of(world)->colliders[space_of(world)->moving_colliders[i + PREFETCH_DISTANCE]],
                     sizeof(collider_data));
        }
        uint32_t index = space_of(world)->moving_colliders[i];
        collider_data *collider = &space_of(world)->colliders[index];
        bool was_moving = collider->moved;
        turned_box turned_before = collider->turned;
        collider->moved = collider->has_target && !same_pose(&collider->target, &collider->now);
        collider->has_target = false;
        collider->listed = collider->moved;
        if (collider->moved) {
            fh_collider_make_kinematic(world, collider);
            collider->before = collider->now;
            collider->rotation_before = collider->rotation;
            collider->now = collider->target;
            space_of(world)->moving_colliders[kept++] = index;
            if (!has_same_bits(collider->now.rotation, collider->before.rotation)) {
                refresh_axes(collider);
            }
        }
        if (collider->moved || was_moving) {
            refresh_box(world, index, &turned_before);
        }
    }
    space_of(world)->moving_count = kept;
}
