/* Overlaps of a box, a hull or a capsule with the world. */
#include "core/sorted.h"
#include "world/query/arguments.h"
#include "world/query/penetration.h"
#include "world/world.h"

typedef struct overlap_list {
    const penetration_query *query;
    fh_overlap *overlaps;
    uint32_t count, capacity;
} overlap_list;

fh_box fh_default_box(void) { return (fh_box){.rotation = fh_quat_identity(), .size = {1, 1, 1}}; }
fh_hull fh_default_hull(void) { return (fh_hull){.rotation = fh_quat_identity(), .scale = {1, 1, 1}}; }

static query_target overlap_target(const fh_overlap *overlap) { return target_of(overlap->collider, overlap->mover); }

static bool overlap_precedes(const void *first, const void *second, const void *world) {
    return target_precedes(world, overlap_target(first), overlap_target(second));
}

/* Only names them: depenetration costs more, and is worked out for those that stay in the list. */
static void list_overlap(query_search *search, query_target target) {
    overlap_list *list = search->context;
    const fh_world *world = search->world;
    fh_overlap named = {.collider = target_collider(world, target), .mover = target_mover(world, target)};
    bool has_room = list->count < list->capacity ||
                    (list->count > 0 && overlap_precedes(&named, &list->overlaps[list->count - 1], world));
    penetration_query one = *list->query;
    one.only = &target;
    penetration deepest;
    if (has_room && fh_deepest_penetration(&one, pos_zero(), &deepest)) {
        list->count =
            sorted_insert(list->overlaps, list->count, list->capacity, &named, sizeof named, overlap_precedes, world);
    }
}

static void name_surface(const penetration *deepest, fh_overlap *overlap) {
    const convex *piece = &deepest->piece;
    fh_pos way = deepest->way.normal;
    fh_pos normal = piece->kind == CONVEX_TRIANGLE ? fh_triangle_normal(piece->corners) : pos_zero();
    overlap->triangle = deepest->triangle;
    double most = -DBL_MAX;
    for (uint32_t i = 0; piece->kind == CONVEX_HULL && i < piece->hull->face_count; i++) {
        fh_pos face = placed_normal(&piece->place, piece->hull->faces[i].normal);
        if (pos_dot(face, way) > most) {
            most = pos_dot(face, way);
            normal = face;
            overlap->triangle = i;
        }
    }
    overlap->normal = vec_of(pos_is_zero(normal) ? way : pos_dot(normal, way) < 0 ? pos_neg(normal) : normal);
}

static double depenetrate_one(const penetration_query *one, const penetration *deepest, fh_pos direction) {
    if (deepest->piece.kind != CONVEX_TRIANGLE) {
        return fh_exit_distance(&one->body, &deepest->piece, direction);
    }
    /* Past the whole mesh's box, the body is surely clear. */
    const bounds *box = &collider_at(one->search.world, deepest->target.index)->box;
    fh_pos half = pos_scale(pos_sub(box->upper, box->lower), 0.5);
    fh_pos center = pos_add(pos_sub(box->lower, one->search.origin), half);
    double past = pos_dot(center, direction) + pos_dot(half, pos_abs(direction));
    return fh_depenetrate_along(one, direction, past + fh_convex_extent(&one->body, pos_neg(direction)));
}

static void measure_overlap(penetration_query one, fh_pos up, fh_overlap *overlap) {
    query_target target = overlap_target(overlap);
    one.only = &target;
    penetration deepest;
    if (!fh_deepest_penetration(&one, pos_zero(), &deepest)) {
        return;
    }
    name_surface(&deepest, overlap);
    double way_up = depenetrate_one(&one, &deepest, up);
    double way_down = depenetrate_one(&one, &deepest, pos_neg(up));
    depenetration best = {true, pos_scale(deepest.way.normal, deepest.way.depth), deepest.way.depth};
    if (deepest.piece.kind == CONVEX_TRIANGLE) {
        best =
            (depenetration){true, pos_scale(up, way_up <= way_down ? way_up : -way_down), min_double(way_up, way_down)};
        fh_shorten_depenetration(&one, &best);
    }
    overlap->translation = vec_of(best.move);
    overlap->depth = (float)best.length;
    overlap->way_up = (float)way_up;
    overlap->way_down = (float)way_down;
}

static uint32_t find_overlaps(penetration_query query, fh_vec3 up, fh_overlap *overlaps, uint32_t capacity) {
    overlap_list list = {&query, overlaps, 0, capacity};
    query_search search = query.search;
    search.context = &list;
    search.path = query.box;
    fh_search_targets(&search, list_overlap);
    for (uint32_t i = 0; i < list.count; i++) {
        measure_overlap(query, pos_unit(pos_of(up)), &overlaps[i]);
    }
    return list.count;
}

static convex placed_hull(const convex_hull *hull, fh_quat rotation, fh_vec3 scale) {
    return (convex){.kind = CONVEX_HULL, .hull = hull, .place = {fh_rotation_of(rotation), pos_of(scale), pos_zero()}};
}

fh_result fh_world_overlap_box(const fh_world *world, const fh_box *box, fh_vec3 up, const fh_filter *filter,
                               fh_overlap *overlaps, uint32_t capacity, uint32_t *count) {
    if (!world || !box || !overlaps || !count) {
        return FH_ERROR_NULL;
    }
    if (!good_box(box) || !good_direction(up)) {
        return FH_ERROR_INVALID;
    }
    hull_face faces[BOX_FACE_COUNT];
    convex_hull hull = fh_box_hull(box->size, faces);
    convex body = placed_hull(&hull, box->rotation, vec_all(1));
    body.is_box = true;
    *count = find_overlaps(fh_penetration_query(world, filter, box->center, &body), up, overlaps, capacity);
    return FH_OK;
}

fh_result fh_world_overlap_hull(const fh_world *world, const fh_hull *hull, fh_vec3 up, const fh_filter *filter,
                                fh_overlap *overlaps, uint32_t capacity, uint32_t *count) {
    fh_result result = hull ? FIND_SLOT(world, shape_slots, hull->shape, overlaps && count) : FH_ERROR_NULL;
    if (result != FH_OK) {
        return result;
    }
    const convex_hull *faces = &space_of(world)->shapes[hull->shape.index]->hull;
    if (faces->face_count == 0 || !good_place(hull->position) || !good_rotation(hull->rotation) ||
        !good_scale(hull->scale) || !good_direction(up)) {
        return FH_ERROR_INVALID;
    }
    convex body = placed_hull(faces, hull->rotation, hull->scale);
    penetration_query query = fh_penetration_query(world, filter, hull->position, &body);
    if (!parts_within(pos_add(pos_abs(query.box.center), query.box.half), 2 * FH_MAX_EXTENT)) {
        return FH_ERROR_INVALID;
    }
    *count = find_overlaps(query, up, overlaps, capacity);
    return FH_OK;
}

fh_result fh_world_overlap_capsule(const fh_world *world, const fh_capsule *capsule, const fh_filter *filter,
                                   fh_overlap *overlaps, uint32_t capacity, uint32_t *count) {
    if (!world || !capsule || !overlaps || !count) {
        return FH_ERROR_NULL;
    }
    if (!good_capsule(capsule)) {
        return FH_ERROR_INVALID;
    }
    convex body = convex_upright(pos_zero(), capsule->up, capsule->radius, capsule->height);
    *count = find_overlaps(fh_penetration_query(world, filter, capsule->feet, &body), capsule->up, overlaps, capacity);
    return FH_OK;
}
