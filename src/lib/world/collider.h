/* Colliders as the layers above see them: where they are, how they moved, and which are near. */
#ifndef FOOTHOLD_WORLD_COLLIDER_H
#define FOOTHOLD_WORLD_COLLIDER_H

#include "world/world.h"

/* Float coordinates about a place in the world, turned so that a capsule's axis is +Y. */
typedef struct frame {
    fh_pos origin;
    bool turned; /* If not, `from_world` is not read. */
    matrix from_world;
} frame;

static inline fh_vec3 into_frame(const frame *f, fh_vec3 a) { return f->turned ? matrix_apply(&f->from_world, a) : a; }

static inline fh_vec3 out_of_frame(const frame *f, fh_vec3 a) {
    return f->turned ? matrix_apply_transposed(&f->from_world, a) : a;
}

static inline fh_pos frame_place(const frame *f, fh_vec3 at) { return pos_offset(f->origin, out_of_frame(f, at)); }
static inline fh_vec3 frame_locate(const frame *f, fh_pos at) { return into_frame(f, pos_between(f->origin, at)); }

/* A box in a frame, and a margin that rounds it. */
typedef struct region {
    fh_vec3 lower, upper;
    float margin;
} region;

/* The world-aligned box of a region, and its margin apart. */
typedef struct world_region {
    fh_vec3 center; /* From the frame's origin. */
    fh_vec3 half;
    float margin;
} world_region;

static inline world_region region_in_world(const frame *f, const region *r) {
    fh_vec3 half = vec_scale(vec_sub(r->upper, r->lower), 0.5F);
    world_region found = {out_of_frame(f, vec_add(r->lower, half)), half, r->margin};
    if (f->turned) {
        matrix spread = matrix_abs(&f->from_world);
        found.half = matrix_apply_transposed(&spread, half);
    }
    return found;
}

static inline bounds region_bounds(const frame *f, const world_region *r) {
    return bounds_around(pos_offset(f->origin, r->center), vec_add(r->half, vec_all(r->margin)));
}

static inline fh_collider_id collider_id_at(const fh_world *world, uint32_t index) {
    return (fh_collider_id){index, space_of(world)->collider_slots.slots[index].generation};
}

/* A place in the coordinates of the collider's shape. */
static inline fh_pos collider_locate(const collider_data *collider, fh_pos at) {
    return pos_mul(rotation_undo(&collider->rotation, pos_sub(at, collider->now.position)), collider->inverse_scale);
}

/* How far this tick took the point of the collider that was at `at`. */
static inline fh_vec3 collider_carry(const collider_data *collider, fh_pos at) {
    if (!collider->moved) {
        return vec_zero();
    }
    fh_pos arm = pos_sub(at, collider->before.position);
    fh_pos swing = {0, 0, 0};
    if (!quat_equal(collider->before.rotation, collider->now.rotation)) {
        swing = pos_sub(rotation_apply(&collider->rotation, rotation_undo(&collider->rotation_before, arm)), arm);
    }
    return vec_of(pos_add(pos_sub(collider->now.position, collider->before.position), swing));
}

/* A vector of the collider's surface, in world axes. */
static inline fh_vec3 collider_turn(const collider_data *collider, fh_vec3 a) {
    return vec_of(rotation_apply(&collider->rotation, pos_of(a)));
}

/* The triangle may be stale, if the collider has been replaced. */
static inline uint16_t collider_material(const collider_data *collider, uint32_t triangle) {
    const shape_data *shape = collider->shape;
    if (!shape->materials || triangle >= shape->tree.triangle_count) {
        return collider->settings.surface.material;
    }
    return shape->materials[shape->field.heights ? triangle / 2 : triangle];
}

/* Over this tick, of the point that has come to be at `at`. */
static inline fh_vec3 collider_velocity(const fh_world *world, const collider_data *collider, fh_pos at) {
    fh_pos before = pos_offset(at, vec_neg(collider_carry(collider, at)));
    return vec_scale(collider_carry(collider, before), 1 / space_of(world)->dt);
}

/* Narrows [from, to] to the part of the line `at + t * direction` that is inside a solid collider. False if no part
 * is, or if the collider has no inside. A `radius` widens the line to a cylinder, and needs a unit direction. */
bool fh_collider_clip(const collider_data *collider, fh_pos at, fh_vec3 direction, float radius, float *from,
                      float *to);
/* The same for the whole line along the unit vector `up`, in metres from `at`. */
bool fh_collider_span(const collider_data *collider, fh_pos at, fh_vec3 up, float radius, float *bottom, float *top);

/* Whether any of the segment from `at` to `at + along` is inside a solid collider. `face` is a cache, as in
 * fh_hull_is_past_a_face, and may have any value. */
bool fh_collider_holds_segment(const collider_data *collider, fh_pos at, fh_vec3 along, uint32_t *face);

/* Fills in how a collider's triangles are brought into a frame. */
static inline void collider_placing(const collider_data *collider, const frame *f, mesh_window *window) {
    fh_pos origin =
        collider->aligned ? pos_sub(f->origin, collider->now.position) : collider_locate(collider, f->origin);
    window->origin = vec_of(origin);
    window->origin_rest = pos_between(pos_of(window->origin), origin);
    window->aligned = collider->aligned && !f->turned;
    if (!window->aligned) {
        window->to_frame = f->turned ? matrix_multiply(&f->from_world, &collider->to_world) : collider->to_world;
    }
}

/* The same, and which of them a region covers. */
void fh_collider_window(const collider_data *collider, const frame *f, const world_region *r, mesh_window *window);

/* For snapshots. Of `state`, these read only what has a row. The first checks it and makes room for it. */
fh_result fh_collider_prepare_state(fh_world *world, uint32_t index, const collider_data *state);
void fh_collider_set_state(fh_world *world, uint32_t index, const collider_data *state);

static inline bool same_pose(const pose *a, const pose *b) {
    return pos_equal(a->position, b->position) && quat_equal(a->rotation, b->rotation);
}

/* ---- broad_phase.c ---- */

/* Makes room among the triggers, if these settings need it. */
bool fh_reserve_trigger(fh_world *world, const fh_collider_settings *settings);
/* These two come before a change that chooses another tree, and a refresh comes after. */
void fh_collider_leave_tree(fh_world *world, collider_data *collider);
void fh_collider_make_kinematic(fh_world *world, collider_data *collider);
/* Brings all that follows from the pose and the settings up to date. */
void fh_collider_refresh(fh_world *world, uint32_t index);
/* A copy of a collider that moved, which makes only the part of its move between two shares of the tick. */
collider_data fh_collider_part(const collider_data *collider, float from, float to);
/* Takes each collider to its target. */
void fh_colliders_advance(fh_world *world, float dt);

#endif
