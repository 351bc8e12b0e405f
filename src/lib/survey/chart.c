/* Makes the map from what the survey found. Of its links the map takes only those that give a way which the floor and
 * the links before them do not. */
#include "navigation/floor.h"
#include "survey/search.h"

#define TILE_REACH 1.6F /* spacings round a place, which is as far as its walks go */
/* A link is needless if the map has a way that costs no more than this much over it. */
#define SLACK_TIME 2.0F      /* s */
#define OFF_FLOOR_SLACK 0.3F /* The same as a share, for a plain link to or from a spot. */
#define SEARCH_EFFORT 4U     /* The nodes of a search that count as a step. */

static void build_tile(fh_survey *survey, int32_t east, int32_t north) {
    had_memory(survey, fh_map_build_tile(survey->chart, survey->tile_world, east, north));
    survey->effort += TILE_EFFORT;
}

bool fh_chart_tile_near(fh_survey *survey, const place_data *place) {
    const nav_map *map = survey->chart;
    fh_vec3 at = map_point(map, place->position);
    float reach = cells_in(map, TILE_REACH * map->scale.spacing);
    for (unsigned i = 0; i < 4 && place->frame == FIXED_FRAME && !survey->search->out_of_memory; i++) {
        int32_t east = tile_along(at.x + (i & 1 ? reach : -reach));
        int32_t north = tile_along(at.z + (i & 2 ? reach : -reach));
        if (tile_at(map, east, north) == NONE) {
            build_tile(survey, east, north);
            return true;
        }
    }
    return false;
}

/* Leaves the search with only those that are new to the map. */
static void adopt_doubts(fh_survey *survey) {
    search *work = survey->search;
    nav_map *map = survey->chart;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < work->doubts.count; i++) {
        fh_vec3 doubt = work->doubts.items[i];
        bool is_new = true;
        for (uint32_t k = map->doubts.count; is_new && k-- > 0;) {
            is_new = vec_length_squared(vec_sub(map->doubts.items[k], doubt)) > 1;
        }
        if (is_new && had_memory(survey, ARRAY_PUSH(&map->counted, map->doubts, doubt))) {
            work->doubts.items[kept++] = doubt;
        }
    }
    work->doubts.count = kept;
}

/* Takes the floor off round the doubts of one tile. False if none is left. */
static bool chart_doubts(fh_survey *survey) {
    search *work = survey->search;
    nav_map *map = survey->chart;
    if (work->next_to_chart == 0) {
        adopt_doubts(survey);
    }
    if (work->doubts.count == 0 || work->next_to_chart == map->tiles.count) {
        return false;
    }
    const map_tile *tile = &map->tiles.items[work->next_to_chart++];
    fh_vec3 middle = vec(((float)tile->east + 0.5F) * TILE_SIZE, 0, ((float)tile->north + 0.5F) * TILE_SIZE);
    for (uint32_t i = 0; i < work->doubts.count; i++) {
        if (flat_length(vec_sub(work->doubts.items[i], middle)) < TILE_SIZE) {
            build_tile(survey, tile->east, tile->north);
            break;
        }
    }
    return true;
}

static void chart_place(fh_survey *survey, uint32_t index) {
    nav_map *map = survey->chart;
    place_data *place = &survey->places.items[index];
    if (is_start(place)) {
        return;
    }
    map_anchor anchor = fh_anchor_of_place(map, place);
    uint32_t node = fh_area_of_anchor(map, &anchor);
    if (node != NONE) {
        fh_vec3 on_area = fh_area_nearest(area_of_node(map, node), anchor.at);
        place->fenced = anchor.fenced = fh_is_fenced(map, survey->scouts.items[0].world, anchor.at, on_area);
    }
    had_memory(survey,
               node != NONE && !anchor.fenced ? fh_map_mark_known(map, node) : fh_map_add_anchor(map, anchor) != NONE);
}

/* Only ways that every follower who may take the link may take too can stand in for it. */
static bool is_needed(fh_survey *survey, const link_data *link, float cost) {
    const nav_map *map = survey->chart;
    const place_data *places = survey->places.items;
    map_location from = fh_locate_place(map, &places[link->from]);
    map_location to = fh_locate_place(map, &places[link->to]);
    if (from.node == NONE || to.node == NONE || from.node == to.node) {
        return false;
    }
    /* Rides differ by their times, so that a follower need not wait for long. A patch would add them all again. */
    if (link->kind == FH_LINK_RIDE && !survey->is_patch) {
        return true;
    }
    path_rules rules = {
        .given = {.jumps = link->how.buttons & FH_SURVEY_JUMP,
                  .ladders = link->kind == FH_LINK_LADDER,
                  .swims = places[link->to].swimming,
                  .rides = link->kind == FH_LINK_RIDE,
                  .pads = link->kind == FH_LINK_PAD,
                  .longest_drop = max_float(from.at.y - to.at.y, 0) * map->scale.cell + map->scale.radius,
                  .water_cost = 1}};
    path_search way;
    fh_path_begin(&way, map, &rules, from, to);
    way.is_exact = true;
    bool is_off_floor = link->straight && (is_spot(from.node) || is_spot(to.node));
    way.most_cost =
        cost + (is_off_floor ? OFF_FLOOR_SLACK * cost : cells_in(map, SLACK_TIME * map->def.settings.walk.speed));
    fh_result result = fh_path_run(&way);
    survey->effort += way.count / SEARCH_EFFORT;
    fh_path_end(&way);
    return had_memory(survey, result != FH_ERROR_OUT_OF_MEMORY) && result == FH_ERROR_NOT_FOUND;
}

static bool passes_margin_tests(fh_survey *survey, uint32_t index) {
    outcome *out = &survey->search->outcomes[0];
    for (uint32_t nudge = 0; nudge < MARGIN_NUDGES; nudge++) {
        attempt again = fh_margin_attempt(survey, index, nudge);
        fh_run_attempt(&survey->scouts.items[0], &again, out);
        survey->steps += out->steps;
        survey->effort += out->steps;
        if (out->kind != OUTCOME_LINK) {
            return false;
        }
    }
    return true;
}

static void chart_link(fh_survey *survey, uint32_t index, bool may_test) {
    nav_map *map = survey->chart;
    const place_data *places = survey->places.items;
    link_data *link = &survey->links.items[index];
    chart_stage stage = survey->search->charting;
    bool is_due = link->has_margin                ? stage == (link->straight ? CHART_WALKS : CHART_SURE_LINKS)
                  : stage == CHART_UNTESTED_LINKS ? may_test && link->kind != FH_LINK_RIDE
                                                  : stage == CHART_RISKY_LINKS;
    if (!is_due || link->needless || is_start(&places[link->from])) {
        return;
    }
    link_data hoped = *link;
    hoped.has_margin = stage != CHART_RISKY_LINKS;
    map_link made = fh_map_link_of(map, &hoped, places);
    link->needless = !is_needed(survey, link, made.cost);
    if (link->needless || (stage == CHART_UNTESTED_LINKS && !passes_margin_tests(survey, index))) {
        return;
    }
    link->has_margin = hoped.has_margin;
    made.from = fh_map_add_anchor(map, fh_anchor_of_place(map, &places[link->from]));
    made.to = fh_map_add_anchor(map, fh_anchor_of_place(map, &places[link->to]));
    had_memory(survey, made.from != NONE && made.to != NONE && fh_map_add_link(map, made));
}

/* False if the stage has no more to do. */
static bool chart_one(fh_survey *survey, bool may_test) {
    search *work = survey->search;
    chart_stage stage = work->charting;
    if (stage == CHART_DOUBTS) {
        return chart_doubts(survey);
    }
    if (stage == CHART_NOT_YET ||
        work->next_to_chart == (stage <= CHART_SPOTS ? survey->places.count : survey->links.count)) {
        return false;
    }
    if (stage == CHART_TILES) {
        const place_data *place = &survey->places.items[work->next_to_chart];
        bool is_tilted = place->frame == FIXED_FRAME && !vec_equal(place->up, survey->map.scale.up);
        bool has_tiles = !fh_chart_tile_near(survey, place);
        work->next_to_chart += has_tiles;
        if (has_tiles && is_tilted) {
            had_memory(survey,
                       ARRAY_PUSH(&survey->map.counted, work->doubts, fh_anchor_of_place(survey->chart, place).at));
        }
    } else if (stage == CHART_SPOTS) {
        chart_place(survey, work->next_to_chart++);
    } else {
        chart_link(survey, work->next_to_chart++, may_test);
    }
    return true;
}

bool fh_chart_a_little(fh_survey *survey, bool may_test) {
    search *work = survey->search;
    uint64_t last_effort = last_effort_of_call(survey);
    while (work->charting != CHART_DONE && !work->out_of_memory && survey->effort++ < last_effort) {
        if (!chart_one(survey, may_test)) {
            work->charting++;
            work->next_to_chart = 0;
        }
    }
    return work->charting != CHART_DONE && !work->out_of_memory;
}
