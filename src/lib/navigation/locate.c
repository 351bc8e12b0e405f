/* Finds where a point is on the map, and follows straight lines over it. */
#include "navigation/map.h"

/* Two that are on either side of a wall are two radii apart, but an area's outline may take up some of that. */
#define HOLDING_REACH 1.9F /* radii from an area, within which it holds an anchor or a follower */
#define SURE_RISE 0.75F    /* radii */
#define NEAR_SIGHT 1.5F    /* spacings */
#define FAR_SIGHT 4.0F     /* spacings */
#define STEEPEST_WALK 1.2F /* rise over run, to a point that is in sight */
#define ON_LINE 1e-2F      /* cells by which a line may miss a portal */
#define TRACE_SLACK 1.0F   /* cells: how well an area's outline fits its floor */
#define MOST_TRACED 4096U  /* areas */

float fh_area_height(const map_area *area, float x, float z) {
    const fh_vec3 *c = area->corners;
    float along = clamp_float((z - c[0].z) / (c[3].z - c[0].z), 0, 1);
    fh_vec3 west = vec_between(c[0], c[3], along);
    fh_vec3 east = vec_between(c[1], c[2], along);
    return west.y + (east.y - west.y) * clamp_float((x - west.x) / (east.x - west.x), 0, 1);
}

fh_vec3 fh_area_nearest(const map_area *area, fh_vec3 point) {
    fh_vec3 best = point;
    float least = FLT_MAX;
    for (int i = 0; i < 4; i++) {
        fh_vec3 a = area->corners[i];
        fh_vec3 b = area->corners[(i + 1) % 4];
        if (flat_cross(vec_sub(b, a), vec_sub(point, a)) < 0) {
            fh_vec3 on_edge = nearest_on_segment(a, b, point);
            fh_vec3 offset = vec_sub(on_edge, point);
            best = flat_dot(offset, offset) < least ? on_edge : best;
            least = min_float(least, flat_dot(offset, offset));
        }
    }
    best.y = fh_area_height(area, best.x, best.z);
    return best;
}

static bool is_on_floor(const nav_map *map, const map_area *area, fh_vec3 floor, fh_vec3 point) {
    const fh_mover_settings *body = &map->def.settings.mover;
    return fabsf(point.y - floor.y) <= area->unevenness + cells_in(map, max_float(body->step_height, body->radius));
}

static void search_tile(const nav_map *map, uint32_t index, fh_vec3 point, bool only_known, map_location *best) {
    const map_tile *tile = &map->tiles.items[index];
    for (uint32_t i = 0; i < tile->areas.count && best->distance > 0; i++) {
        const map_area *area = &tile->areas.items[i];
        float outside = max_float(max_float(area->corners[0].z - point.z, point.z - area->corners[3].z),
                                  max_float(area->west - point.x, point.x - area->east));
        if (outside < best->distance && (area->known || !only_known)) {
            fh_vec3 at = fh_area_nearest(area, point);
            float distance = flat_length(vec_sub(at, point));
            if (distance < best->distance && is_on_floor(map, area, at, point)) {
                *best = (map_location){index << AREA_BITS | i, at, distance};
            }
        }
    }
}

static map_location search_tiles(const nav_map *map, fh_vec3 point, float reach, bool only_known) {
    map_location best = {NONE, point, reach};
    uint32_t own = tile_at(map, tile_along(point.x), tile_along(point.z));
    if (own != NONE) {
        search_tile(map, own, point, only_known, &best);
    }
    reach = best.distance;
    for (int32_t north = tile_along(point.z - reach); reach > 0 && north <= tile_along(point.z + reach); north++) {
        for (int32_t east = tile_along(point.x - reach); east <= tile_along(point.x + reach); east++) {
            uint32_t index = tile_at(map, east, north);
            if (index != NONE && index != own) {
                search_tile(map, index, point, only_known, &best);
            }
        }
    }
    return best;
}

map_location fh_find_area(const nav_map *map, fh_vec3 point, float reach) {
    return search_tiles(map, point, reach, false);
}

/* Beside an area there may be a box, so there the floor's unevenness is no excuse for a rise. */
static bool is_held(const nav_map *map, map_location area, fh_vec3 point) {
    return area.node != NONE && area.distance <= cells_in(map, HOLDING_REACH * map->scale.radius) &&
           (area.distance <= TRACE_SLACK ||
            fabsf(point.y - area.at.y) <=
                cells_in(map, max_float(map->def.settings.mover.step_height, map->scale.near)));
}

uint32_t fh_area_of_anchor(const nav_map *map, const map_anchor *anchor) {
    bool is_afoot = anchor->frame == FIXED_FRAME && !anchor->swimming && !anchor->crouched && !anchor->tilted;
    map_location area = fh_find_area(map, anchor->at, cells_in(map, HOLDING_REACH * map->scale.radius));
    /* What is beside an area and well above it may be a slope that can be got onto from one side only. */
    bool is_raised =
        area.distance > TRACE_SLACK && anchor->at.y - area.at.y > cells_in(map, SURE_RISE * map->scale.radius);
    return is_afoot && !anchor->fenced && !is_raised && is_held(map, area, anchor->at) ? area.node : NONE;
}

grid_cell fh_anchor_cell(const nav_map *map, fh_vec3 point, uint32_t frame) {
    float width = cells_in(map, map->scale.spacing);
    return (grid_cell){(int32_t)floorf(point.x / width + 0.5F), (int32_t)floorf(point.z / width + 0.5F),
                       (int32_t)frame};
}

bool fh_can_walk_to(const nav_map *map, const fh_world *world, fh_pos from, fh_pos to, bool on_foot) {
    const fh_mover_settings *body = &map->def.settings.mover;
    fh_vec3 up = map->scale.up;
    fh_vec3 offset = pos_between(from, to);
    float steepest = max_float(body->step_height, body->radius) + STEEPEST_WALK * vec_length(vec_reject(offset, up));
    /* Just over a step, so that it sees up stairs but not over a crate. */
    float eye = on_foot ? min_float(body->step_height + map->scale.near, body->height - body->radius) : 0;
    return !world || vec_length(offset) <= body->radius ||
           ((!on_foot || fabsf(vec_dot(offset, up)) <= steepest) &&
            fh_line_is_clear(map, world, moved_by(from, up, eye), moved_by(to, up, eye), false));
}

bool fh_is_fenced(const nav_map *map, const fh_world *world, fh_vec3 point, fh_vec3 on_area) {
    fh_vec3 way = vec_sub(on_area, point);
    if (!world || flat_length(way) <= cells_in(map, map->scale.radius)) {
        return false;
    }
    fh_capsule over_steps = body_over_steps(map, point, map->scale.up, map->scale.radius);
    fh_vec3 end = vec_add(point, vec_shorten(way, vec_length(way) - TRACE_SLACK));
    collider_view view = {map, world, true, false};
    fh_filter filter = fh_view_filter(&view);
    fh_hit hit;
    return fh_world_cast_capsule(world, &over_steps, pos_between(world_point(map, point), world_point(map, end)),
                                 &filter, &hit) == FH_OK;
}

map_location fh_find_spot(const nav_map *map, const fh_world *world, uint64_t tick, uint32_t frame, fh_pos point,
                          float reach) {
    fh_vec3 at = map_point(map, fh_frame_from_world(map, frame, tick, point));
    map_location best = {NONE, at, reach};
    cell_square square =
        square_around(fh_anchor_cell(map, at, frame), (int32_t)ceilf(reach / cells_in(map, map->scale.spacing)));
    while (square_next(&square)) {
        for (uint32_t i = fh_cell_get(&map->anchor_cells, square.cell); i != NONE;
             i = map->anchors.items[i].next_in_cell) {
            const map_anchor *anchor = &map->anchors.items[i];
            float distance = vec_length(vec_sub(anchor->at, at));
            if (is_spot(anchor->node) && distance < best.distance &&
                (fh_can_walk_to(map, world, point, fh_frame_to_world(map, frame, tick, world_point(map, anchor->at)),
                                !anchor->swimming && !anchor->tilted))) {
                best = (map_location){anchor->node, anchor->at, distance};
            }
        }
    }
    return best;
}

map_location fh_locate_by_anchor(const nav_map *map, fh_vec3 anchor_at, fh_vec3 point) {
    for (uint32_t i = fh_cell_get(&map->anchor_cells, fh_anchor_cell(map, anchor_at, FIXED_FRAME)); i != NONE;
         i = map->anchors.items[i].next_in_cell) {
        uint32_t node = map->anchors.items[i].node;
        if (vec_equal(map->anchors.items[i].at, anchor_at)) {
            fh_vec3 at = is_spot(node) ? anchor_at : fh_area_nearest(area_of_node(map, node), point);
            return (map_location){node, at, vec_length(vec_sub(at, point))};
        }
    }
    return (map_location){.node = NONE};
}

/* A scrap of floor that no place fell on may lie right beside the floor that was reached. */
static map_location locate_area(const nav_map *map, fh_vec3 point, float reach) {
    map_location area = fh_find_area(map, point, reach);
    if (area.node == NONE || area_of_node(map, area.node)->known) {
        return area;
    }
    map_location known = search_tiles(map, point, reach, true);
    return is_held(map, known, point) ? known : area;
}

static map_location locate_within(const nav_map *map, const fh_world *world, uint64_t tick, uint32_t frame,
                                  fh_pos point, float reach) {
    map_location best = {NONE, vec_zero(), reach};
    if (frame == FIXED_FRAME || frame == NONE) {
        map_location area = locate_area(map, map_point(map, point), reach);
        bool holds = is_held(map, area, map_point(map, point));
        if (holds && fh_is_fenced(map, world, map_point(map, point), area.at)) {
            /* It is behind a thin wall, or it is a goal in one. */
            map_location spot = fh_find_spot(map, world, tick, FIXED_FRAME, point, reach);
            return spot.node != NONE ? spot : area;
        }
        if (holds && (frame == FIXED_FRAME || map->bodies.count == 0)) {
            return area;
        }
        best = holds || (area.node != NONE && fh_can_walk_to(map, world, point, world_point(map, area.at), true))
                   ? area
                   : best;
        best.distance = best.node == NONE ? reach : vec_length(vec_sub(best.at, map_point(map, point)));
    }
    for (uint32_t other = 0; other <= map->bodies.count; other++) {
        if (other == frame ||
            (frame == NONE && (other == FIXED_FRAME ||
                               bounds_near(&map->bodies.items[other - 1].sweep, point, reach * map->scale.cell)))) {
            map_location spot = fh_find_spot(map, world, tick, other, point, best.distance);
            best = spot.node != NONE ? spot : best;
        }
    }
    return best;
}

map_location fh_locate(const nav_map *map, const fh_world *world, uint64_t tick, uint32_t frame, fh_pos point) {
    float spacing = cells_in(map, map->scale.spacing);
    map_location found = locate_within(map, world, tick, frame, point, NEAR_SIGHT * spacing);
    return found.node != NONE || frame == NONE ? found
                                               : locate_within(map, world, tick, frame, point, FAR_SIGHT * spacing);
}

/* The last area that the line comes to, or null. */
static const map_area *follow_line(const nav_map *map, map_location from, fh_vec3 to, area_test allows,
                                   const void *context) {
    fh_vec3 line = vec_sub(to, from.at);
    float slack = ON_LINE * flat_length(line);
    uint32_t node = from.node;
    for (uint32_t left = MOST_TRACED; node != NONE && !is_spot(node) && left > 0; left--) {
        const map_area *area = area_of_node(map, node);
        if (allows && !allows(area, context)) {
            return NULL;
        }
        uint32_t next = NONE;
        for (uint32_t i = 0; i < area->portal_count && next == NONE; i++) {
            const map_portal *portal = &portals_of_node(map, node)[i];
            float to_left = flat_cross(line, vec_sub(portal->left, from.at));
            float to_right = flat_cross(line, vec_sub(portal->right, from.at));
            bool is_beyond = flat_cross(vec_sub(portal->right, portal->left), vec_sub(to, portal->left)) > 0;
            next = to_left >= -slack && to_right <= slack && to_left > to_right && is_beyond ? portal->to : NONE;
        }
        if (next == NONE) {
            return area;
        }
        node = next;
    }
    return NULL;
}

float fh_map_walk(const nav_map *map, map_location from, fh_vec3 *to) {
    const map_area *area = follow_line(map, from, *to, NULL, NULL);
    if (!area) {
        return FLT_MAX;
    }
    fh_vec3 end = fh_area_nearest(area, *to);
    to->y = end.y;
    return flat_length(vec_sub(end, *to));
}

bool fh_map_trace(const nav_map *map, map_location from, fh_vec3 to, area_test allows, const void *context) {
    const map_area *area = follow_line(map, from, to, allows, context);
    fh_vec3 end = area ? fh_area_nearest(area, to) : to;
    return area && flat_length(vec_sub(end, to)) <= TRACE_SLACK && is_on_floor(map, area, end, to);
}
