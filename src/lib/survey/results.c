/* Reads what a survey found. */
#include "survey/survey.h"

#define WIDEST_SEPARATION 64.0F /* spacings */
#define OFF_MESH_RADIUS 2.0F    /* of the character's */
#define FINDING_REACH 1.5F      /* spacings */
#define MOST_NEARBY 8U

static fh_result check_index(const fh_survey *survey, const void *out, uint32_t index, uint32_t count) {
    fh_result result = check_ended(survey, out);
    return result == FH_OK && index >= count ? FH_ERROR_NOT_FOUND : result;
}

fh_result fh_survey_get_place(const fh_survey *survey, uint32_t index, fh_place *place) {
    fh_result result = check_index(survey, place, index, survey ? survey->places.count : 0);
    if (result == FH_OK) {
        const place_data *own = &survey->places.items[index];
        uint32_t platform = own->frame == FIXED_FRAME ? NONE : survey->map.bodies.items[own->frame - 1].first_platform;
        *place = (fh_place){own->position, (fh_place_kind)own->kind, platform, own->swimming, own->crouched};
    }
    return result;
}

fh_result fh_survey_get_link(const fh_survey *survey, uint32_t index, fh_link *link) {
    fh_result result = check_index(survey, link, index, survey ? survey->links.count : 0);
    if (result == FH_OK) {
        const link_data *own = &survey->links.items[index];
        *link = (fh_link){.from = own->from,
                          .to = own->to,
                          .kind = (fh_link_kind)own->kind,
                          .buttons = own->how.buttons,
                          .duration = (float)own->ticks * survey->map.def.dt,
                          .has_margin = own->has_margin};
    }
    return result;
}

fh_result fh_survey_get_finding(const fh_survey *survey, uint32_t index, fh_finding *finding) {
    fh_result result = check_index(survey, finding, index, survey ? survey->findings.count : 0);
    if (result == FH_OK) {
        *finding = survey->findings.items[index];
    }
    return result;
}

fh_result fh_survey_get_goal(const fh_survey *survey, uint32_t index, fh_goal *goal) {
    fh_result result = check_index(survey, goal, index, survey ? survey->goal_points.count : 0);
    if (result == FH_OK) {
        /* Memory may have run out before this one was settled. */
        *goal = index < survey->goals.count ? survey->goals.items[index]
                                            : (fh_goal){.status = FH_GOAL_UNSETTLED, .proof = NONE};
    }
    return result;
}

static bool is_off_mesh(const nav_map *map, const map_link *link) {
    return link->serial != 0 && link->has_margin && link->kind != FH_LINK_WALK && link->kind != FH_LINK_SWIM &&
           link->kind != FH_LINK_RIDE && map->anchors.items[link->from].frame == FIXED_FRAME;
}

static bool has_kept_twin(const nav_map *map, const map_link *link, const bool *kept, float separation) {
    const map_anchor *anchors = map->anchors.items;
    cell_square square = square_around(fh_anchor_cell(map, anchors[link->from].at, FIXED_FRAME),
                                       (int32_t)ceilf(separation / cells_in(map, map->scale.spacing)));
    while (square_next(&square)) {
        for (uint32_t near = fh_cell_get(&map->anchor_cells, square.cell); near != NONE;
             near = anchors[near].next_in_cell) {
            bool is_near = vec_length(vec_sub(anchors[near].at, anchors[link->from].at)) <= separation;
            for (uint32_t i = is_near ? anchors[near].first_out : NONE; i != NONE; i = map->links.items[i].next_out) {
                const map_link *other = &map->links.items[i];
                if (kept[i] && other->kind == link->kind &&
                    vec_length(vec_sub(anchors[other->to].at, anchors[link->to].at)) <= separation) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* A navigation mesh is worn back from edges much as the areas are, so each end is put on its area. */
static fh_pos end_on_floor(const nav_map *map, uint32_t index) {
    const map_anchor *anchor = &map->anchors.items[index];
    fh_vec3 at = is_spot(anchor->node) ? anchor->at : fh_area_nearest(area_of_node(map, anchor->node), anchor->at);
    return world_point(map, vec(at.x, anchor->at.y, at.z));
}

fh_result fh_survey_get_off_mesh_links(const fh_survey *survey, float separation, fh_off_mesh_link *links,
                                       uint32_t capacity, uint32_t *count) {
    fh_result result = check_ended(survey, count);
    if (result != FH_OK || !(separation >= 0 && separation <= WIDEST_SEPARATION * survey->map.scale.spacing)) {
        return result != FH_OK ? result : FH_ERROR_INVALID;
    }
    const nav_map *map = &survey->map;
    bool *kept = fh_allocate_zeroed(&map->allocator, map->links.count, sizeof *kept);
    if (!kept) {
        return FH_ERROR_OUT_OF_MEMORY;
    }
    *count = 0;
    for (uint32_t i = 0; i < map->links.count && (!links || *count < capacity); i++) {
        const map_link *link = &map->links.items[i];
        kept[i] = is_off_mesh(map, link) && !has_kept_twin(map, link, kept, cells_in(map, separation));
        if (kept[i] && links) {
            links[*count] = (fh_off_mesh_link){end_on_floor(map, link->from), end_on_floor(map, link->to),
                                               (fh_link_kind)link->kind, OFF_MESH_RADIUS * map->scale.radius};
        }
        *count += kept[i];
    }
    fh_release(&map->allocator, kept);
    return FH_OK;
}

fh_result fh_survey_find_place(const fh_survey *survey, const fh_world *world, uint64_t tick, fh_pos position,
                               uint32_t *place) {
    fh_result result = check_ended(survey, world ? place : NULL);
    if (result != FH_OK || !is_position(position)) {
        return result != FH_OK ? result : FH_ERROR_INVALID;
    }
    const nav_map *map = &survey->map;
    near_place best = {NONE, FLT_MAX};
    for (uint32_t frame = 0; frame <= map->bodies.count; frame++) {
        near_place near[MOST_NEARBY];
        uint32_t count = fh_places_near(survey, frame, fh_frame_from_world(map, frame, tick, position),
                                        FINDING_REACH * map->scale.spacing, 0, near, MOST_NEARBY);
        for (uint32_t i = 0; i < count && near[i].distance < best.distance; i++) {
            const place_data *own = &survey->places.items[near[i].index];
            bool on_foot = !own->swimming && vec_equal(own->up, map->scale.up);
            if (fh_can_walk_to(map, world, position, fh_frame_to_world(map, frame, tick, own->position), on_foot)) {
                best = near[i];
            }
        }
    }
    *place = best.index != NONE ? best.index : *place;
    return best.index != NONE ? FH_OK : FH_ERROR_NOT_FOUND;
}

/* FLT_MAX if there is no way. */
static float cost_to_goal(const fh_route *route, const place_data *place) {
    map_location from = fh_locate_place(route->map, place);
    map_location goal = fh_route_goal_now(route, NULL, 0);
    path_search search;
    fh_path_begin(&search, route->map, &route->rules, from, goal);
    search.is_exact = true;
    float cost = from.node != NONE && goal.node != NONE && fh_path_run(&search) == FH_OK ? search.cost : FLT_MAX;
    fh_path_end(&search);
    return cost;
}

fh_result fh_route_get_next_link(const fh_route *route, uint32_t place, uint32_t *link) {
    if (!route || !link) {
        return FH_ERROR_NULL;
    }
    const fh_survey *survey = survey_of(route);
    const nav_map *map = &survey->map;
    const place_data *places = survey->places.items;
    if (place >= survey->places.count) {
        return FH_ERROR_NOT_FOUND;
    }
    float own = cost_to_goal(route, &places[place]);
    float least = FLT_MAX;
    for (uint32_t i = places[place].first_out; i != NONE; i = survey->links.items[i].next_out) {
        const link_data *next = &survey->links.items[i];
        float after = cost_to_goal(route, &places[next->to]);
        float cost = after + fh_map_link_of(map, next, places).cost;
        if (after < own && cost < least) {
            least = cost;
            *link = i;
        }
    }
    return least < FLT_MAX ? FH_OK : FH_ERROR_NOT_FOUND;
}
