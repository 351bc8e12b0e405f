#include "world/query/cast.h"

#include "world/query/arguments.h"

/* The search goes this share beyond the best hit, so that rounding cannot hide one that ties with it. */
#define TIE_ROUNDING 1e-9

typedef struct capsule_cast {
    const convex *capsule;
    double length;
    bool any_will_do;
    bool found;
    query_target target;
    uint32_t triangle;
    impact met;
} capsule_cast;

fh_capsule fh_default_capsule(void) { return (fh_capsule){.up = {0, 1, 0}, .radius = 0.3F, .height = 1.8F}; }

static bool beats_best_impact(const query_search *search, query_target target, uint32_t triangle, const impact *met) {
    const capsule_cast *best = search->context;
    if (!best->found || met->distance != best->met.distance) {
        return !best->found || met->distance < best->met.distance;
    }
    if (met->started_inside != best->met.started_inside) {
        return met->started_inside;
    }
    return target_equal(target, best->target) ? triangle < best->triangle
                                              : target_precedes(search->world, target, best->target);
}

static void keep_impact(query_search *search, query_target target, uint32_t triangle, const impact *met) {
    capsule_cast *best = search->context;
    if (beats_best_impact(search, target, triangle, met)) {
        best->found = true;
        best->target = target;
        best->triangle = triangle;
        best->met = *met;
        search->path.length = best->any_will_do ? -1 : min_double(met->distance * (1 + TIE_ROUNDING), best->length);
    }
}

static void sweep_piece(query_search *search, query_target target, const convex *piece, uint32_t triangle) {
    const capsule_cast *best = search->context;
    impact met;
    if (fh_sweep_capsule(best->capsule, search->path.direction, search->path.length, piece, &met)) {
        keep_impact(search, target, triangle, &met);
    }
}

static void sweep_target(query_search *search, query_target target) {
    const convex *capsule = ((const capsule_cast *)search->context)->capsule;
    convex whole;
    impact met;
    if (!target.is_mover && fh_target_as_convex(search, target, &whole) && fh_hull_holds(&whole, capsule->corners[0]) &&
        fh_sweep_capsule(capsule, search->path.direction, 0, &whole, &met)) {
        met.started_inside = true;
        keep_impact(search, target, 0, &met);
    } else {
        fh_search_pieces(search, target, sweep_piece);
    }
}

static query_search begin_sweep(const fh_world *world, const fh_filter *filter, fh_pos origin, fh_pos path,
                                capsule_cast *best) {
    query_search search = search_begin(world, filter, origin, best);
    best->length = pos_length(path);
    search.path = fh_convex_box(best->capsule);
    search.path.direction = pos_unit(path);
    search.path.length = best->length;
    return search;
}

bool fh_capsule_meets(const fh_world *world, fh_pos origin, const convex *capsule, fh_pos path, query_target target) {
    capsule_cast best = {.capsule = capsule, .any_will_do = true};
    query_search search = begin_sweep(world, NULL, origin, path, &best);
    sweep_target(&search, target);
    return best.found;
}

static fh_result cast_rounded(const fh_world *world, fh_pos origin, const convex *body, fh_vec3 path,
                              const fh_filter *filter, fh_hit *hit) {
    capsule_cast best = {.capsule = body};
    query_search search = begin_sweep(world, filter, origin, pos_of(path), &best);
    fh_search_targets(&search, sweep_target);
    if (!best.found) {
        return FH_ERROR_NOT_FOUND;
    }
    *hit = (fh_hit){.collider = target_collider(world, best.target),
                    .mover = target_mover(world, best.target),
                    .triangle = best.triangle,
                    .material = target_material(world, best.target, best.triangle),
                    .point = pos_add(origin, best.met.point),
                    .normal = vec_of(best.met.normal),
                    .distance = (float)best.met.distance,
                    .share = best.length > 0 ? (float)(best.met.distance / best.length) : 0,
                    .started_inside = best.met.started_inside};
    return FH_OK;
}

fh_result fh_world_cast_capsule(const fh_world *world, const fh_capsule *capsule, fh_vec3 path, const fh_filter *filter,
                                fh_hit *hit) {
    if (!world || !capsule || !hit) {
        return FH_ERROR_NULL;
    }
    if (!good_capsule(capsule) || !good_offset(path)) {
        return FH_ERROR_INVALID;
    }
    convex body = convex_upright(pos_zero(), capsule->up, capsule->radius, capsule->height);
    return cast_rounded(world, capsule->feet, &body, path, filter, hit);
}

fh_result fh_world_cast_sphere(const fh_world *world, const fh_sphere *sphere, fh_vec3 path, const fh_filter *filter,
                               fh_hit *hit) {
    if (!world || !sphere || !hit) {
        return FH_ERROR_NULL;
    }
    if (!good_place(sphere->center) || !good_length(sphere->radius) || !good_offset(path)) {
        return FH_ERROR_INVALID;
    }
    convex body = convex_capsule(pos_zero(), pos_zero(), (double)sphere->radius);
    return cast_rounded(world, sphere->center, &body, path, filter, hit);
}
