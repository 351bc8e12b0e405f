/* A route's rules and its goal. */
#include "navigation/route.h"

/* A setting counts as less able if it is so by more than this share. */
#define ALIKE 1e-3F

fh_route_rules fh_default_route_rules(void) {
    return (fh_route_rules){.jumps = true,
                            .ladders = true,
                            .swims = true,
                            .rides = true,
                            .pads = true,
                            .longest_drop = FH_MAX_DISPLACEMENT,
                            .water_cost = 1};
}

fh_result fh_route_create(const fh_survey *survey, fh_route **route) {
    if (!survey || !route) {
        return FH_ERROR_NULL;
    }
    const nav_map *map = map_of(survey);
    if (map->status == FH_SURVEY_RUNNING) {
        return FH_ERROR_INVALID;
    }
    fh_route *made = fh_allocate_zeroed(&map->allocator, 1, sizeof *made);
    if (!made) {
        return FH_ERROR_OUT_OF_MEMORY;
    }
    made->map = map;
    made->rules.given = fh_default_route_rules();
    *route = made;
    return FH_OK;
}

static void release_field(fh_route *route) {
    if (route->field) {
        fh_path_end(route->field);
        fh_release(&route->map->allocator, route->field);
    }
    route->field = NULL;
    route->has_field = false;
}

void fh_route_destroy(fh_route *route) {
    if (route) {
        release_field(route);
        fh_release(&route->map->allocator, route);
    }
}

/* It goes from the middle of the goal's area, so that it is the same wherever in that area the goal came first.
 * Without the memory for it, followers search for themselves. */
static void find_field(fh_route *route) {
    const nav_map *map = route->map;
    map_location from = fh_route_goal_now(route, NULL, 0);
    if (!route->field || from.node == NONE ||
        (route->has_field && route->field_in == map->revision && route->field->start.node == from.node)) {
        return;
    }
    from.at = is_spot(from.node) ? from.at : middle_of_area(area_of_node(map, from.node));
    fh_path_end(route->field);
    fh_path_begin(route->field, map, &route->rules, from, (map_location){.node = NONE});
    route->field->backward = true;
    route->has_field = fh_path_run(route->field) == FH_OK;
    route->field_in = map->revision;
}

static void note_new_rules(fh_route *route) {
    route->rules_revision++;
    route->has_field = false;
    find_field(route);
}

fh_result fh_route_get_rules(const fh_route *route, fh_route_rules *rules) {
    if (!route || !rules) {
        return FH_ERROR_NULL;
    }
    *rules = route->rules.given;
    return FH_OK;
}

static bool is_cost(float cost) { return cost >= 1 && cost <= FH_MAX_ROUTE_COST; }

fh_result fh_route_set_rules(fh_route *route, const fh_route_rules *rules) {
    if (!route || !rules) {
        return FH_ERROR_NULL;
    }
    if (!is_cost(rules->water_cost) || !(rules->longest_drop >= 0)) {
        return FH_ERROR_INVALID;
    }
    if (!rules->shared) {
        release_field(route);
    } else if (!route->field) {
        route->field = fh_allocate(&route->map->allocator, 1, sizeof *route->field);
        if (!route->field) {
            return FH_ERROR_OUT_OF_MEMORY;
        }
        fh_path_begin(route->field, route->map, &route->rules, route->located, route->located);
    }
    route->rules.given = *rules;
    note_new_rules(route);
    return FH_OK;
}

fh_result fh_route_set_material_cost(fh_route *route, uint16_t material, float cost) {
    if (!route || !is_cost(cost)) {
        return route ? FH_ERROR_INVALID : FH_ERROR_NULL;
    }
    path_rules *rules = &route->rules;
    uint32_t at = 0;
    while (at < rules->cost_count && rules->costs[at].material != material) {
        at++;
    }
    if (cost > 1 && at == FH_MAX_ROUTE_MATERIALS) {
        return FH_ERROR_LIMIT;
    }
    if (cost > 1) {
        rules->costs[at] = (material_cost){material, cost};
        rules->cost_count += at == rules->cost_count;
    } else if (at < rules->cost_count) {
        rules->costs[at] = rules->costs[--rules->cost_count];
    }
    note_new_rules(route);
    return FH_OK;
}

static bool is_less(float own, float surveyed) { return own < surveyed * (1 - ALIKE); }

const char *fh_route_find_misfit(const fh_route *route, const fh_character_settings *settings) {
    if (!route || !settings) {
        return NULL;
    }
    const fh_survey_def *def = &route->map->def;
    const fh_character_settings *surveyed = &def->settings;
    const char *name = is_less(surveyed->mover.radius, settings->mover.radius)             ? "radius"
                       : is_less(surveyed->mover.height, settings->mover.height)           ? "height"
                       : is_less(settings->mover.step_height, surveyed->mover.step_height) ? "step_height"
                       : is_less(settings->mover.max_slope, surveyed->mover.max_slope)     ? "max_slope"
                                                                                           : NULL;
    /* A game's own step may change the rest from place to place, as it did for the survey. */
    if (name || def->step || !route->rules.given.jumps || !(def->buttons & FH_SURVEY_JUMP)) {
        return name;
    }
    return is_less(settings->jump.speed, surveyed->jump.speed)                             ? "jump_speed"
           : is_less(surveyed->air.gravity, settings->air.gravity)                         ? "gravity"
           : settings->jump.air_jumps < surveyed->jump.air_jumps                           ? "air_jumps"
           : is_less(settings->parkour.mantle_height, surveyed->parkour.mantle_height)     ? "mantle_height"
           : is_less(settings->parkour.wall_jump_speed, surveyed->parkour.wall_jump_speed) ? "wall_jump_speed"
                                                                                           : NULL;
}

static map_location locate_known(const nav_map *map, const fh_world *world, uint64_t tick, fh_pos point) {
    map_location found = fh_locate(map, world, tick, NONE, point);
    found.node = found.node == NONE || is_spot(found.node) || area_of_node(map, found.node)->known ? found.node : NONE;
    return found;
}

map_location fh_locate_goal(const nav_map *map, const fh_world *world, uint64_t tick, fh_pos *goal) {
    map_location found = locate_known(map, world, tick, *goal);
    if (found.node != NONE && found.distance == 0) {
        return found;
    }
    collider_view view = {map, world, false, true};
    fh_filter filter = fh_view_filter(&view);
    const map_scale *scale = &map->scale;
    fh_ray ray = {.origin = moved_by(*goal, scale->up, scale->radius),
                  .path = vec_scale(scale->up, -(scale->radius + scale->jump_rise + map->def.goal_distance))};
    fh_hit hit;
    bool has_floor = fh_world_cast_ray(world, &ray, &filter, &hit) == FH_OK;
    bool is_deep = !has_floor || hit.distance > 2 * scale->radius + map->def.settings.mover.step_height;
    const map_anchor *spot =
        found.node != NONE && is_spot(found.node) ? &map->anchors.items[found.node & ~SPOT_BIT] : NULL;
    if (spot && (spot->swimming || spot->tilted)) {
        return found;
    }
    if (found.node == NONE) {
        return has_floor ? locate_known(map, world, tick, hit.point) : found;
    }
    if (is_deep) {
        /* Over an edge, a radius toward the area is far enough to stand. */
        fh_vec3 at = map_point(map, *goal);
        at = vec_add(at, vec_shorten(vec_flat(vec_sub(found.at, at)), cells_in(map, scale->radius)));
        at = spot ? found.at : vec(at.x, found.at.y, at.z);
        *goal = fh_frame_to_world(map, spot ? spot->frame : FIXED_FRAME, tick, world_point(map, at));
    }
    return found;
}

void fh_route_aim(fh_route *route, target goal, map_location located, float distance) {
    route->has_goal = true;
    route->has_finale = false;
    route->goal = goal;
    route->distance = distance;
    route->located = located;
    route->located_in = route->map->revision;
    route->footing = world_point(route->map, located.at);
    find_field(route);
}

map_location fh_route_goal_now(const fh_route *route, const fh_world *world, uint64_t tick) {
    const nav_map *map = route->map;
    if (!route->has_goal || route->located_in == map->revision) {
        return route->has_goal ? route->located : (map_location){.node = NONE};
    }
    return fh_locate(map, world, tick, route->goal.frame,
                     fh_frame_to_world(map, route->goal.frame, tick, route->footing));
}

fh_result fh_route_set_goal(fh_route *route, const fh_world *world, uint64_t tick, fh_pos goal, float distance) {
    if (!route || !world) {
        return FH_ERROR_NULL;
    }
    if (!is_position(goal) || !(distance >= 0 && distance <= FH_MAX_DISPLACEMENT)) {
        return FH_ERROR_INVALID;
    }
    const nav_map *map = route->map;
    map_location found = fh_locate_goal(map, world, tick, &goal);
    if (found.node == NONE) {
        return FH_ERROR_NOT_FOUND;
    }
    target to = is_spot(found.node) ? target_of_anchor(map, &map->anchors.items[found.node & ~SPOT_BIT]) : (target){0};
    to.point = fh_frame_from_world(map, to.frame, tick, goal);
    fh_route_aim(route, to, found, distance);
    return FH_OK;
}
