#include "world/query/search.h"

#include "world/query/triangles.h"

/* A path's box grows by this share of the largest coordinate in play, which covers the rounding of doubles. */
#define PATH_ROUNDING 1e-13

fh_filter fh_default_filter(void) {
    return (fh_filter){.mask = FH_ALL_LAYERS, .kinds = FH_QUERY_COLLIDERS | FH_QUERY_MOVERS};
}

static bool filter_accepts(const query_search *search, query_target target) {
    const fh_filter *filter = &search->filter;
    return !filter->accept ||
           filter->accept(target_collider(search->world, target), target_mover(search->world, target), filter->context);
}

static double path_rounding(const query_search *search) {
    const swept_box *path = &search->path;
    return PATH_ROUNDING * (pos_largest(search->origin) + pos_largest(path->center) + pos_largest(path->half) +
                            path->length * pos_largest(path->direction));
}

static swept_box path_in_world(const query_search *search) {
    const swept_box *path = &search->path;
    return (swept_box){pos_add(search->origin, path->center), pos_add(path->half, pos_all(path_rounding(search))),
                       path->direction, path->length};
}

static void search_collider_tree(query_search *search, const aabb_tree *tree, uint32_t shape_kinds,
                                 target_visit_fn visit) {
    swept_box path = path_in_world(search);
    bounds whole = swept_box_bounds(&path);
    uint32_t stack[AABB_TREE_STACK_SIZE];
    stack[0] = tree->root;
    for (uint32_t depth = tree->root != NO_AABB_NODE; depth > 0 && search->path.length >= 0;) {
        const aabb_node *node = &tree->nodes[stack[--depth]];
        path.length = search->path.length;
        double enters = 0;
        if (!bounds_overlap(&whole, &node->box) || !swept_box_meets(&path, &node->box, &enters)) {
            continue;
        }
        if (node->children[0] != NO_AABB_NODE) {
            fh_pos onward = pos_sub(tree->nodes[node->children[1]].box.lower, tree->nodes[node->children[0]].box.lower);
            bool second_is_nearer = pos_dot(onward, path.direction) < 0;
            stack[depth++] = node->children[!second_is_nearer];
            stack[depth++] = node->children[second_is_nearer];
            continue;
        }
        query_target target = {false, node->children[1]};
        const collider_data *collider = collider_at(search->world, target.index);
        /* The tree's fat boxes depend on past moves, so test the collider's exact box. */
        if ((collider->settings.layers & search->filter.mask) && (shape_kinds >> collider->shape->kind & 1U) &&
            swept_box_meets(&path, &collider->box, &enters) && filter_accepts(search, target)) {
            visit(search, target);
        }
    }
}

typedef struct mover_search {
    query_search *search;
    target_visit_fn visit;
    swept_box path;
} mover_search;

static void search_mover(void *context, uint32_t index) {
    mover_search *movers = context;
    query_search *search = movers->search;
    fh_mover_id ignored = search->filter.ignored_mover;
    capsule_data now = capsule_now(search->world, index);
    if (!(now.layers & search->filter.mask) || movers->path.length < 0 ||
        (index == ignored.index && slot_matches(&space_of(search->world)->capsule_slots, index, ignored.generation))) {
        return;
    }
    bounds box = capsule_bounds(&now);
    query_target target = {true, index};
    double enters = 0;
    if (swept_box_meets(&movers->path, &box, &enters) && filter_accepts(search, target)) {
        movers->visit(search, target);
        movers->path.length = search->path.length;
    }
}

static void search_movers(query_search *search, target_visit_fn visit) {
    mover_search movers = {search, visit, path_in_world(search)};
    fh_hash_grid_sweep(&space_of(search->world)->query_grid, &movers.path, search_mover, &movers);
}

void fh_search_targets(query_search *search, target_visit_fn visit) {
    uint32_t kinds = search->filter.kinds;
    if (kinds & FH_QUERY_COLLIDERS) {
        search_collider_tree(search, &space_of(search->world)->static_tree, kinds, visit);
        search_collider_tree(search, &space_of(search->world)->kinematic_tree, kinds, visit);
    }
    if (kinds & FH_QUERY_TRIGGERS) {
        search_collider_tree(search, &space_of(search->world)->trigger_tree, FH_QUERY_COLLIDERS, visit);
    }
    if (kinds & FH_QUERY_MOVERS) {
        search_movers(search, visit);
    }
}

static placement placement_in_search(const query_search *search, const collider_data *collider) {
    return (placement){collider->rotation, pos_of(collider->settings.scale),
                       pos_sub(collider->now.position, search->origin)};
}

bool fh_target_as_convex(const query_search *search, query_target target, convex *whole) {
    const fh_world *world = search->world;
    if (target.is_mover) {
        capsule_data now = capsule_now(world, target.index);
        *whole = convex_upright(pos_sub(now.feet, search->origin), now.up, now.radius, now.height);
        return true;
    }
    const collider_data *collider = collider_at(world, target.index);
    *whole =
        (convex){.kind = CONVEX_HULL, .hull = &collider->shape->hull, .place = placement_in_search(search, collider)};
    return whole->hull->face_count > 0;
}

typedef struct triangle_relay {
    query_search *search;
    query_target target;
    piece_visit_fn visit;
    placement place;
    convex piece;
} triangle_relay;

static double relay_triangle(void *context, const fh_triangle *triangle, uint32_t index) {
    triangle_relay *relay = context;
    place_corners(&relay->place, triangle, relay->piece.corners);
    relay->visit(relay->search, relay->target, &relay->piece, index);
    return relay->search->path.length;
}

static swept_box path_in_shape(const query_search *search, const collider_data *collider, const placement *place) {
    const swept_box *path = &search->path;
    const exact_rotation *turn = &collider->rotation;
    exact_rotation spread = {{pos_abs(turn->rows[0]), pos_abs(turn->rows[1]), pos_abs(turn->rows[2])}};
    double rounding = path_rounding(search) + PATH_ROUNDING * pos_largest(place->offset);
    fh_pos half = pos_add(rotation_undo(&spread, path->half), pos_all(rounding));
    return (swept_box){pos_mul(rotation_undo(turn, pos_sub(path->center, place->offset)), collider->inverse_scale),
                       pos_mul(half, pos_abs(collider->inverse_scale)),
                       pos_mul(rotation_undo(turn, path->direction), collider->inverse_scale), path->length};
}

void fh_search_pieces(query_search *search, query_target target, piece_visit_fn visit) {
    convex whole;
    if (fh_target_as_convex(search, target, &whole) && (target.is_mover || search->whole_solids)) {
        visit(search, target, &whole, 0);
        return;
    }
    const collider_data *collider = collider_at(search->world, target.index);
    triangle_relay relay = {search, target, visit, whole.place, {.kind = CONVEX_TRIANGLE}};
    fh_shape_visit_triangles(collider->shape, path_in_shape(search, collider, &relay.place), relay_triangle, &relay);
}
