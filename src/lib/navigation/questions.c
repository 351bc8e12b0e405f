/* What a game asks of the map: paths, near and random points, and straight walks. */
#include "core/digest.h"
#include "navigation/route.h"

#define RANDOM_TRIES 64U
#define WALK_MARGIN 0.6F /* radii by which the ends of a straight walk may be off the open floor */

/* An area's heights are rough, so the world gives the true one. */
static fh_pos on_floor(const nav_map *map, const fh_world *world, fh_vec3 point) {
    fh_pos rough = world_point(map, point);
    float reach = map->def.settings.mover.height / 2;
    collider_view view = {map, world, true, true};
    fh_filter filter = fh_view_filter(&view);
    fh_ray ray = {.origin = moved_by(rough, map->scale.up, reach), .path = vec_scale(map->scale.up, -2 * reach)};
    fh_hit hit;
    return fh_world_cast_ray(world, &ray, &filter, &hit) == FH_OK ? hit.point : rough;
}

static fh_pos position_of(const nav_map *map, const fh_world *world, uint64_t tick, uint32_t anchor, fh_vec3 point) {
    return anchor == NONE ? on_floor(map, world, point)
                          : fh_frame_to_world(map, map->anchors.items[anchor].frame, tick, world_point(map, point));
}

static uint32_t anchor_of_node(uint32_t node) { return is_spot(node) ? node & ~SPOT_BIT : NONE; }

static fh_result check_question(const fh_route *route, const fh_world *world, const void *answer, fh_pos a, fh_pos b) {
    return !route || !world || !answer ? FH_ERROR_NULL : is_position(a) && is_position(b) ? FH_OK : FH_ERROR_INVALID;
}

typedef struct path_writer {
    const fh_route *route;
    const fh_world *world;
    uint64_t tick;
    fh_path_corner *corners;
    uint32_t capacity;
    fh_route_path path;
    way_corner last, held; /* `held` is left out if the corner after it can be seen from `last`. */
    bool holds;
    fh_pos written;
    float link_surplus; /* Cells that the links' times add to their lengths. */
} path_writer;

static void write_corner(path_writer *w, way_corner corner) {
    const nav_map *map = w->route->map;
    fh_pos position = position_of(map, w->world, w->tick, corner.anchor, corner.at);
    fh_link_kind onward = FH_LINK_WALK;
    if (corner.link != NONE) {
        const map_link *link = &map->links.items[corner.link];
        onward = (fh_link_kind)link->kind;
        w->link_surplus += link->length - vec_length(vec_sub(map->anchors.items[link->to].at, corner.at));
    }
    w->path.length += w->path.corner_count > 0 ? distance_between(w->written, position) : 0;
    if (w->path.corner_count++ < w->capacity) {
        w->corners[w->path.corner_count - 1] = (fh_path_corner){position, onward};
    }
    w->written = position;
    w->last = corner;
}

static void take_corner(const way_corner *corner, void *context) {
    path_writer *w = context;
    const nav_map *map = w->route->map;
    if (w->holds && !fh_is_shortcut(map, &w->route->rules, fh_find_area(map, w->last.at, 1), corner->at)) {
        write_corner(w, w->held);
    }
    w->held = *corner;
    w->holds = corner->anchor == NONE;
    if (!w->holds) {
        write_corner(w, *corner);
    }
}

fh_result fh_route_find_path(const fh_route *route, const fh_world *world, uint64_t tick, fh_pos from, fh_pos to,
                             fh_path_corner *corners, uint32_t capacity, fh_route_path *path) {
    fh_result result = check_question(route, world, corners || capacity == 0 ? path : NULL, from, to);
    if (result != FH_OK) {
        return result;
    }
    const nav_map *map = route->map;
    map_location start = fh_locate_goal(map, world, tick, &from);
    map_location goal = fh_locate_goal(map, world, tick, &to);
    if (start.node == NONE || goal.node == NONE) {
        return FH_ERROR_NOT_FOUND;
    }
    path_search search;
    fh_path_begin(&search, map, &route->rules, start, goal);
    result = fh_path_run(&search);
    if (result == FH_OK) {
        path_writer w = {.route = route, .world = world, .tick = tick, .corners = corners, .capacity = capacity};
        if (!is_spot(start.node)) {
            write_corner(&w, (way_corner){start.at, NONE, NONE, 0});
        }
        fh_path_corners(&search, start, goal, take_corner, &w);
        if (w.holds) {
            write_corner(&w, w.held);
        }
        w.path.duration =
            (w.path.length + w.link_surplus * map->scale.cell) / max_float(map->def.settings.walk.speed, LEAST_PACE);
        *path = w.path;
    }
    fh_path_end(&search);
    return result;
}

/* The search needs ending whatever this gives. */
static fh_result flood_from(path_search *search, const fh_route *route, const fh_world *world, uint64_t tick,
                            fh_pos from) {
    map_location start = fh_locate_goal(route->map, world, tick, &from);
    fh_path_begin(search, route->map, &route->rules, start, (map_location){.node = NONE});
    return start.node == NONE ? FH_ERROR_NOT_FOUND : fh_path_run(search);
}

/* In the map's coordinates, but with a platform's spot where it is now. */
static fh_vec3 nearest_of_node(const nav_map *map, uint64_t tick, uint32_t node, fh_vec3 point) {
    if (!is_spot(node)) {
        return fh_area_nearest(area_of_node(map, node), point);
    }
    const map_anchor *spot = &map->anchors.items[node & ~SPOT_BIT];
    return map_point(map, fh_frame_to_world(map, spot->frame, tick, world_point(map, spot->at)));
}

static fh_pos answer_at(const nav_map *map, const fh_world *world, uint32_t node, fh_vec3 point) {
    return anchor_of_node(node) == NONE ? on_floor(map, world, point) : world_point(map, point);
}

fh_result fh_route_find_nearest(const fh_route *route, const fh_world *world, uint64_t tick, fh_pos from, fh_pos point,
                                fh_pos *nearest) {
    fh_result result = check_question(route, world, nearest, from, point);
    if (result != FH_OK) {
        return result;
    }
    path_search search;
    result = flood_from(&search, route, world, tick, from);
    fh_vec3 wanted = map_point(route->map, point);
    map_location best = {search.start.node, search.start.at, FLT_MAX};
    for (uint32_t i = 0; i < search.count; i++) {
        fh_vec3 at = nearest_of_node(route->map, tick, search.labels[i].node, wanted);
        float distance = vec_length(vec_sub(at, wanted));
        best = distance < best.distance ? (map_location){search.labels[i].node, at, distance} : best;
    }
    if (result == FH_OK) {
        *nearest = answer_at(route->map, world, best.node, best.at);
    }
    fh_path_end(&search);
    return result;
}

/* From 0 up to 1. */
static float next_chance(uint64_t *state) {
    *state += 0x9E3779B97F4A7C15ULL;
    return (float)(scramble(*state) >> 40) / 16777216.0F;
}

/* The part of a node's bounds, as seen from above, that is in the square round a circle. Gives its size, and for a spot
 * that of the floor which it stands for. */
static float bounds_in_reach(const nav_map *map, uint64_t tick, uint32_t node, fh_vec3 centre, float radius,
                             fh_vec3 ends[2]) {
    ends[0] = ends[1] = nearest_of_node(map, tick, node, centre);
    if (vec_length(vec_sub(ends[0], centre)) > radius) {
        return 0;
    }
    if (is_spot(node)) {
        return cells_in(map, map->scale.radius) * cells_in(map, map->scale.spacing);
    }
    const map_area *area = area_of_node(map, node);
    ends[0] = vec_max(vec(area->west, 0, area->corners[0].z), vec_sub(centre, vec_all(radius)));
    ends[1] = vec_min(vec(area->east, 0, area->corners[3].z), vec_add(centre, vec_all(radius)));
    return (ends[1].x - ends[0].x) * (ends[1].z - ends[0].z);
}

/* Throws points evenly at the nodes' bounds until one is on its node and in reach. Failing that, it gives the start. */
static map_location choose_point(const path_search *search, uint64_t tick, fh_vec3 centre, float radius,
                                 uint64_t seed) {
    const nav_map *map = search->map;
    fh_vec3 ends[2];
    float total = 0;
    for (uint32_t i = 0; i < search->count; i++) {
        total += bounds_in_reach(map, tick, search->labels[i].node, centre, radius, ends);
    }
    uint64_t state = scramble(seed);
    for (uint32_t left = RANDOM_TRIES; left > 0 && total > 0; left--) {
        float rest = next_chance(&state) * total;
        uint32_t node = NONE;
        for (uint32_t i = 0; i < search->count && rest >= 0; i++) {
            node = search->labels[i].node;
            rest -= bounds_in_reach(map, tick, node, centre, radius, ends);
        }
        fh_vec3 thrown = vec_between(ends[0], ends[1], next_chance(&state));
        thrown.z = vec_between(ends[0], ends[1], next_chance(&state)).z;
        fh_vec3 at = nearest_of_node(map, tick, node, thrown);
        if (flat_length(vec_sub(at, thrown)) == 0 && vec_length(vec_sub(at, centre)) <= radius) {
            return (map_location){node, at, 0};
        }
    }
    return (map_location){search->start.node, nearest_of_node(map, tick, search->start.node, centre), 0};
}

fh_result fh_route_find_random(const fh_route *route, const fh_world *world, uint64_t tick, fh_pos from, float radius,
                               uint64_t seed, fh_pos *point) {
    fh_result result = check_question(route, world, point, from, from);
    if (result != FH_OK || !(radius >= 0)) {
        return result != FH_OK ? result : FH_ERROR_INVALID;
    }
    const nav_map *map = route->map;
    path_search search;
    result = flood_from(&search, route, world, tick, from);
    if (result == FH_OK) {
        map_location found =
            choose_point(&search, tick, map_point(map, from), min_float(cells_in(map, radius), FURTHEST_CELL), seed);
        *point = answer_at(map, world, found.node, found.at);
    }
    fh_path_end(&search);
    return result;
}

fh_result fh_route_is_walk_clear(const fh_route *route, fh_pos from, fh_pos to, bool *clear) {
    if (!route || !clear) {
        return FH_ERROR_NULL;
    }
    if (!is_position(from) || !is_position(to)) {
        return FH_ERROR_INVALID;
    }
    const nav_map *map = route->map;
    float margin = cells_in(map, WALK_MARGIN * map->scale.radius);
    map_location end = fh_find_area(map, map_point(map, to), margin);
    *clear = end.node != NONE && fh_map_trace(map, fh_find_area(map, map_point(map, from), margin), end.at, NULL, NULL);
    return FH_OK;
}
