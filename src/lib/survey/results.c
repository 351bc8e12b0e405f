/* Reads what a survey found. */
#include "survey/survey.h"

#define FINDING_REACH 1.5F /* spacings */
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
