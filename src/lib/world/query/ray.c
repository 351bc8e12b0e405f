#include "world/query/ray.h"

#include "core/sorted.h"
#include "world/query/arguments.h"

/* Distances are compared as floats. The search goes this share further, to find all that round to the same one. */
#define DISTANCE_ROUNDING 2e-7

typedef struct ray_trace {
    const ray_span *span;
    line_axes line;
    double start; /* The distance at which the search's path begins. */
    bool one_sided;
    fh_hit *hits;
    uint32_t count, capacity;
} ray_trace;

fh_ray fh_default_ray(void) { return (fh_ray){.skip_back_faces = false}; }

static void end_search_at(query_search *search, float distance) {
    const ray_trace *trace = search->context;
    search->path.length = (double)distance + DISTANCE_ROUNDING * fabs((double)distance) - trace->start;
}

static fh_hit ray_hit_of(const query_search *search, query_target target, uint32_t triangle, const impact *met) {
    const ray_span *span = ((const ray_trace *)search->context)->span;
    float distance = (float)met->distance;
    return (fh_hit){.collider = target_collider(search->world, target),
                    .mover = target_mover(search->world, target),
                    .triangle = triangle,
                    .material = target_material(search->world, target, triangle),
                    .point = pos_along(search->origin, span->direction, met->distance),
                    .normal = vec_of(met->normal),
                    .distance = distance,
                    .share = span->to > span->from ? (distance - span->from) / (span->to - span->from) : 0};
}

static query_target hit_target(const fh_hit *hit) { return target_of(hit->collider, hit->mover); }

static bool hit_precedes(const void *first, const void *second, const void *world) {
    const fh_hit *a = first;
    const fh_hit *b = second;
    return a->distance != b->distance ? a->distance < b->distance
                                      : target_precedes(world, hit_target(a), hit_target(b));
}

static void keep_ray_hit(query_search *search, query_target target, uint32_t triangle, const impact *met) {
    ray_trace *trace = search->context;
    fh_hit hit = ray_hit_of(search, target, triangle, met);
    if (hit.distance < trace->span->from || hit.distance > trace->span->to) {
        return;
    }
    for (uint32_t at = trace->count; at > 0 && trace->hits[at - 1].distance >= hit.distance; at--) {
        fh_hit *known = &trace->hits[at - 1];
        /* A ray through an edge crosses the surface once, though it touches two triangles. */
        if (known->distance == hit.distance && target_equal(hit_target(known), target)) {
            *known = triangle < known->triangle ? hit : *known;
            return;
        }
    }
    trace->count =
        sorted_insert(trace->hits, trace->count, trace->capacity, &hit, sizeof hit, hit_precedes, search->world);
    if (trace->count > 0 && trace->count == trace->capacity) {
        end_search_at(search, trace->hits[trace->count - 1].distance);
    }
}

static void trace_piece(query_search *search, query_target target, const convex *piece, uint32_t triangle) {
    const ray_trace *trace = search->context;
    fh_pos direction = trace->line.direction;
    impact met = {0};
    if (piece->kind == CONVEX_CAPSULE) {
        convex tip = convex_capsule(search->path.center, search->path.center, 0);
        if (fh_sweep_capsule(&tip, direction, search->path.length, piece, &met) && !met.started_inside) {
            met.distance = max_double(met.distance + trace->start, (double)trace->span->from);
            keep_ray_hit(search, target, triangle, &met);
        }
    } else if (fh_line_crosses(&trace->line, piece->corners, &met.distance)) {
        met.normal = fh_triangle_normal(piece->corners);
        double facing = -pos_dot(met.normal, direction);
        if (facing > 0 || (facing < 0 && !trace->one_sided)) {
            met.normal = facing > 0 ? met.normal : pos_neg(met.normal);
            keep_ray_hit(search, target, triangle, &met);
        }
    }
}

static void trace_target(query_search *search, query_target target) {
    ray_trace *trace = search->context;
    if (!target.is_mover) {
        const convex_hull *hull = &collider_at(search->world, target.index)->shape->hull;
        trace->one_sided = hull->face_count > 0 ? hull->solid : trace->span->skip_back_faces;
    }
    fh_search_pieces(search, target, trace_piece);
}

uint32_t fh_trace_ray(const fh_world *world, const ray_span *span, const fh_filter *filter, fh_hit *hits,
                      uint32_t capacity) {
    ray_trace trace = {.span = span, .line = fh_line_axes(span->direction), .hits = hits, .capacity = capacity};
    trace.start = (double)span->from - DISTANCE_ROUNDING * fabs((double)span->from);
    query_search search = search_begin(world, filter, span->origin, &trace);
    search.path = (swept_box){.center = pos_scale(span->direction, trace.start), .direction = span->direction};
    end_search_at(&search, span->to);
    fh_search_targets(&search, trace_target);
    return trace.count;
}

fh_result fh_world_cast_ray_all(const fh_world *world, const fh_ray *ray, const fh_filter *filter, fh_hit *hits,
                                uint32_t capacity, uint32_t *count) {
    if (!world || !ray || !hits || !count) {
        return FH_ERROR_NULL;
    }
    if (!good_place(ray->origin) || !good_offset(ray->path)) {
        return FH_ERROR_INVALID;
    }
    fh_pos path = pos_of(ray->path);
    ray_span span = {ray->origin, pos_unit(path), 0, (float)pos_length(path), ray->skip_back_faces};
    *count = span.to > 0 ? fh_trace_ray(world, &span, filter, hits, capacity) : 0;
    return FH_OK;
}

fh_result fh_world_cast_ray(const fh_world *world, const fh_ray *ray, const fh_filter *filter, fh_hit *hit) {
    uint32_t count = 0;
    fh_result result = fh_world_cast_ray_all(world, ray, filter, hit, 1, &count);
    return result == FH_OK && count == 0 ? FH_ERROR_NOT_FOUND : result;
}
