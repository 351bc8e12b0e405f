/* Hulls and boxes are solid: a capsule whose axis is inside one is put out by the shortest way that is open. */
#include "mover/push/push.h"

/* The shortest ways out that are tried before giving up. */
#define EXIT_TRIES 8
/* From a heap of solids: so many exits by the shortest way, and for a mover that is being placed, the rest straight up.
 */
#define SIDEWAYS_ROUNDS 4
#define SOLID_ROUNDS 32
#define SAME_WAY_COSINE 0.999F

/* A solid as seen from the lower end of the capsule's axis. */
typedef struct solid_view {
    const convex_hull *hull;
    fh_vec3 base; /* In the shape's coordinates. */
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
    return view;
}

static bool holds_segment(const solver *s, uint32_t collider, fh_pos at, fh_vec3 along) {
    return fh_collider_holds_segment(collider_at(s->world, collider), at, along,
                                     &s->cache->far_faces[collider % FAR_FACES_KEPT]);
}

bool fh_is_inside_solid(const solver *s, uint32_t collider, fh_vec3 at) {
    const collider_data *data = collider_at(s->world, collider);
    return data->shape->hull.solid && !data->settings.surface.one_way &&
           holds_segment(s, collider, axis_place(s, at, 0), out_of_frame(&s->frame, vec_up(s->axis)));
}

bool fh_was_inside_solid(const solver *s, uint32_t collider) {
    const collider_data *data = collider_at(s->world, collider);
    if (!data->shape->hull.solid || data->settings.surface.one_way) {
        return false;
    }
    fh_pos foot = axis_place(s, vec_zero(), 0);
    fh_pos head = axis_place(s, vec_zero(), 1);
    foot = pos_offset(foot, collider_carry(data, foot));
    return holds_segment(s, collider, foot, pos_between(foot, pos_offset(head, collider_carry(data, head))));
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
    for (int i = 0; i < count; i++) {
        if (vec_dot(tried[i].direction, direction) > SAME_WAY_COSINE) {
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

static bool is_open(solver *s, fh_vec3 at, exit_way way) {
    return (1 - fh_cast(s, at, vec_scale(way.direction, way.length))) * way.length <= s->skin;
}

static bool find_open_exit(solver *s, const solid_view *view, fh_vec3 at, exit_way *way) {
    exit_way tried[EXIT_TRIES];
    for (int i = 0; i < EXIT_TRIES; i++) {
        *way = tried[i] = shortest_exit(s, view, tried, i);
        if (way->length < FLT_MAX && is_open(s, at, *way)) {
            return true;
        }
    }
    return false;
}

/* A mover that was put deep in a heap of solids goes up through them, as long as its head never comes out between. */
static bool is_buried(solver *s, uint32_t solid, fh_vec3 at, exit_way up) {
    fh_vec3 stopped = cast(s, at, vec_up(up.length));
    fh_find_planes(s, stopped, 0);
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_touching(s, p) && p->normal.y < 0 && !collider_at(s->world, p->source)->shape->hull.solid) {
            return false;
        }
    }
    return holds_segment(s, solid, axis_place(s, stopped, 1), vec_zero());
}

static bool find_exit(solver *s, uint32_t solid, fh_vec3 at, bool sideways, exit_way *way) {
    solid_view view = view_solid(s, solid, at);
    if (sideways && find_open_exit(s, &view, at, way)) {
        return true;
    }
    *way = (exit_way){vec_up(1), exit_length(s, vec_up(1), solid_extent(&view, vec_up(1), FLT_MAX))};
    return is_open(s, at, *way) || (!s->mover->placed && is_buried(s, solid, at, *way));
}

void fh_be_crushed_by_solid(const solver *s, uint32_t solid, fh_vec3 at, mover_data *mover) {
    solid_view view = view_solid(s, solid, at);
    exit_way way = shortest_exit(s, &view, NULL, 0);
    float extent = solid_extent(&view, way.direction, FLT_MAX);
    plane face = {.normal = way.direction,
                  .point = vec_along(vec_add(at, vec_up(s->radius)), way.direction, extent),
                  .source = solid};
    fh_add_crusher(s, &face, mover);
}

/* Has sweeps ignore the solids that the axis is in. Returns the first of them that must be left, or NO_SLOT. */
static uint32_t find_solids_around(solver *s, fh_vec3 at) {
    bounds box = fh_sweep_bounds(s, at, at, -s->radius);
    uint32_t count = colliders_near(s, &box, s->memory->nearby);
    uint32_t first = NO_SLOT;
    s->filter.ignored_count = 0;
    for (uint32_t i = 0; i < count && s->filter.ignored_count < MAX_IGNORED; i++) {
        uint32_t index = s->memory->nearby[i];
        if (!is_crusher(s, index) && fh_is_inside_solid(s, index, at)) {
            s->filter.ignored[s->filter.ignored_count++] = index;
            first = first == NO_SLOT && !collider_at(s->world, index)->settings.passive ? index : first;
        }
    }
    forget_batch(s);
    return first;
}

fh_vec3 fh_way_out_of_solids(solver *s, mover_data *mover) {
    fh_vec3 at = vec_zero();
    uint32_t solid = find_solids_around(s, at);
    for (int round = 0; round < SOLID_ROUNDS && solid != NO_SLOT; round++) {
        exit_way way;
        if (find_exit(s, solid, at, round < SIDEWAYS_ROUNDS, &way)) {
            at = vec_along(at, way.direction, way.length);
        } else {
            fh_be_crushed_by_solid(s, solid, at, mover);
            fh_fence_crushers(s, at);
        }
        solid = find_solids_around(s, at);
    }
    return at;
}
