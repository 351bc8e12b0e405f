/* Hulls and boxes are solid: a capsule whose axis is inside one is put out by the shortest way that is open. */
#include "mover/solver.h"

/* The shortest ways out that are tried before giving up and going over the top. */
#define EXIT_TRIES 8
/* From a heap of solids: so many exits by the shortest way, then the rest straight up. */
#define SIDEWAYS_ROUNDS 4
#define SOLID_ROUNDS 32

/* A solid as seen from the lower end of the capsule's axis. */
typedef struct solid_view {
    const convex_hull *hull;
    fh_vec3 base; /* In the shape's coordinates, as is `axis`. */
    fh_vec3 axis;
    matrix to_frame;
    fh_vec3 per_square_scale;
} solid_view;

typedef struct exit_way {
    fh_vec3 direction;
    float length;
} exit_way;

static solid_view view_solid(const solver *s, uint32_t index, fh_vec3 at) {
    const collider_data *collider = collider_at(s->world, index);
    solid_view view = {.hull = &collider->shape->hull, .to_frame = collider->to_world};
    if (s->frame.turned) {
        view.to_frame = matrix_multiply(&s->frame.from_world, &collider->to_world);
    }
    view.per_square_scale = vec_of(pos_mul(collider->inverse_scale, collider->inverse_scale));
    view.base = vec_of(collider_locate(collider, frame_place(&s->frame, vec_add(at, vec_up(s->radius)))));
    view.axis = vec_scale(vec_mul(view.to_frame.rows[1], view.per_square_scale), s->axis);
    return view;
}

bool fh_is_inside_solid(const solver *s, uint32_t collider, fh_vec3 at) {
    const collider_data *data = collider_at(s->world, collider);
    if (!data->shape->hull.solid || data->settings.surface.one_way) {
        return false;
    }
    solid_view view = view_solid(s, collider, at);
    float enters = 0;
    float leaves = 1;
    for (uint32_t i = 0; i < view.hull->face_count && enters <= leaves; i++) {
        const hull_face *face = &view.hull->faces[i];
        float start = vec_dot(face->normal, vec_sub(view.base, face->triangle.corners[0]));
        float end = start + vec_dot(face->normal, view.axis);
        if (start > 0 && end > 0) {
            return false;
        }
        enters = start > 0 ? max_float(enters, start / (start - end)) : enters;
        leaves = end > 0 ? min_float(leaves, start / (start - end)) : leaves;
    }
    return enters <= leaves;
}

static fh_vec3 solid_corner(const solid_view *view, uint32_t corner) {
    return matrix_apply(&view->to_frame,
                        vec_sub(view->hull->faces[corner / 3].triangle.corners[corner % 3], view->base));
}

/* How far the solid reaches in a direction. It may stop looking once it has passed `enough`. */
static float solid_extent(const solid_view *view, fh_vec3 direction, float enough) {
    float extent = -FLT_MAX;
    for (uint32_t i = 0; i < 3 * view->hull->face_count && extent <= enough; i++) {
        extent = max_float(extent, vec_dot(direction, solid_corner(view, i)));
    }
    return extent;
}

static float exit_length(const solver *s, fh_vec3 direction, float extent) {
    return extent + s->radius + s->skin - min_float(0, direction.y * s->axis);
}

static bool is_untried(const exit_way *tried, int count, fh_vec3 direction) {
    const float same_way_cosine = 0.999F;
    for (int i = 0; i < count; i++) {
        if (vec_dot(tried[i].direction, direction) > same_way_cosine) {
            return false;
        }
    }
    return true;
}

/* The shortest way out is square to a face, or level and square to an edge of the outline seen from above. */
static exit_way shortest_exit(const solver *s, const solid_view *view, const exit_way *tried, int tried_count) {
    exit_way best = {vec_up(1), FLT_MAX};
    for (uint32_t i = 0; i < 3 * view->hull->face_count; i++) {
        fh_vec3 corner = solid_corner(view, i);
        fh_vec3 edge = vec_sub(solid_corner(view, i - i % 3 + (i + 1) % 3), corner);
        fh_vec3 normal = vec_mul(view->hull->faces[i / 3].normal, view->per_square_scale);
        fh_vec3 ways[2] = {vec_unit(matrix_apply(&view->to_frame, normal)), vec_unit(vec(edge.z, 0, -edge.x))};
        for (int k = i % 3 == 0 ? 0 : 1; k < 2; k++) {
            float extent = vec_dot(ways[k], corner);
            float length = exit_length(s, ways[k], extent);
            if (length < best.length && !vec_is_zero(ways[k]) && is_untried(tried, tried_count, ways[k]) &&
                (k == 0 || solid_extent(view, ways[k], extent + s->touch) <= extent + s->touch)) {
                best = (exit_way){ways[k], length};
            }
        }
    }
    return best;
}

static fh_vec3 leave_solid(solver *s, uint32_t index, fh_vec3 at, int tries) {
    solid_view view = view_solid(s, index, at);
    exit_way tried[EXIT_TRIES];
    for (int i = 0; i < tries; i++) {
        tried[i] = shortest_exit(s, &view, tried, i);
        if (tried[i].length == FLT_MAX) {
            break;
        }
        fh_vec3 path = vec_scale(tried[i].direction, tried[i].length);
        if ((1 - fh_cast(s, at, path)) * tried[i].length <= s->skin) {
            return vec_add(at, path);
        }
    }
    return vec_add(at, vec_up(exit_length(s, vec_up(1), solid_extent(&view, vec_up(1), FLT_MAX))));
}

/* Makes the solids that the axis is in the ones that casts ignore. */
static void find_solids_around(solver *s, fh_vec3 at) {
    bounds box = fh_sweep_bounds(s, at, at, -s->radius);
    uint32_t count = fh_colliders_near(s->world, s->index, &box, s->memory->nearby);
    s->ignored_count = 0;
    for (uint32_t i = 0; i < count && s->ignored_count < MAX_IGNORED; i++) {
        uint32_t index = s->memory->nearby[i];
        if (!is_crusher(s, index) && fh_is_inside_solid(s, index, at)) {
            s->ignored[s->ignored_count++] = index;
        }
    }
    fh_solver_choose(s, ALL_COLLIDERS, 0);
}

fh_vec3 fh_way_out_of_solids(solver *s) {
    fh_vec3 at = vec_zero();
    for (int round = 0; round < SOLID_ROUNDS; round++) {
        find_solids_around(s, at);
        if (s->ignored_count == 0) {
            return at;
        }
        at = leave_solid(s, s->ignored[0], at, round < SIDEWAYS_ROUNDS ? EXIT_TRIES : 0);
    }
    s->ignored_count = 0;
    fh_solver_choose(s, ALL_COLLIDERS, 0);
    return at;
}
