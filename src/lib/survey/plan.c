/* Chooses what to try next: the cheap and the likely first, and the rest only where they have failed. */
#include "survey/search.h"

#define PLAN_EFFORT 4U     /* The steps that one piece of planning counts as. */
#define SMALL_TRAP 64U     /* places */
#define FIRST_BARE_RUN 32U /* places */

/* Each of these does one small piece of planning, or gives false if it has none to do. */

static bool plan_rides(fh_survey *survey) {
    search *work = survey->search;
    if (survey->map.bodies.count == 0 || work->next_to_time == survey->places.count) {
        return false;
    }
    if (!work->notes.items[work->next_to_time++].set_aside) {
        fh_aim_across_frames(survey, work->next_to_time - 1);
    }
    return true;
}

static bool plan_tiles(fh_survey *survey) {
    search *work = survey->search;
    if (work->next_to_tile == survey->places.count) {
        return false;
    }
    const place_data *place = &survey->places.items[work->next_to_tile];
    work->next_to_tile += place->frame != FIXED_FRAME || work->notes.items[work->next_to_tile].set_aside ||
                          fh_floors_wake(survey, place->position, true);
    return true;
}

static bool plan_floors(fh_survey *survey) {
    search *work = survey->search;
    if (work->next_due_tile == work->due_tiles.count) {
        work->next_due_tile = work->due_tiles.count = 0;
        return false;
    }
    floor_tile *tile = &work->tiles.items[work->due_tiles.items[work->next_due_tile]];
    tile->due = tile->due && work->next_floor > 0;
    if (work->next_floor < tile->count) {
        fh_aim_at_floor(survey, &work->floors.items[tile->first + work->next_floor++]);
    } else {
        work->next_floor = 0;
        work->next_due_tile++;
    }
    return true;
}

static bool plan_goals(fh_survey *survey) {
    bool planned = false;
    for (uint32_t i = 0; i < survey->goal_points.count; i++) {
        if (survey->search->goals.items[i].tried_below < survey->places.count) {
            fh_aim_at_goal(survey, i);
            planned = true;
        }
    }
    return planned;
}

/* Whether only a few places can be reached from one. */
static bool is_shut_in(fh_survey *survey, uint32_t first) {
    place_notes *notes = survey->search->notes.items;
    uint32_t mark = ++survey->search->last_mark;
    uint32_t list[SMALL_TRAP] = {first};
    uint32_t count = 1;
    notes[first].mark = mark;
    for (uint32_t next = 0; next < count; next++) {
        for (uint32_t i = survey->places.items[list[next]].first_out; i != NONE; i = survey->links.items[i].next_out) {
            uint32_t to = survey->links.items[i].to;
            if (notes[to].mark != mark && count == SMALL_TRAP) {
                return false;
            }
            if (notes[to].mark != mark) {
                notes[to].mark = mark;
                list[count++] = to;
            }
        }
    }
    return true;
}

/* A round goes through the places that have no way back, and another follows if it made any link. */
static bool plan_ways_back(fh_survey *survey) {
    search *work = survey->search;
    if (work->next_to_free == 0) {
        if (work->round > 0 && work->links_at_round == survey->links.count) {
            return false;
        }
        work->links_at_round = survey->links.count;
        had_memory(survey, fh_trace_ways_back(survey));
    }
    if (work->next_to_free == survey->places.count) {
        work->next_to_free = 0;
        return waiting_in(work, QUEUE_JUMPS) == 0;
    }
    uint32_t index = work->next_to_free++;
    place_notes *notes = &work->notes.items[index];
    const place_data *place = &survey->places.items[index];
    if (!notes->returns_since && !is_start(place) && place->kind != FH_PLACE_UNSETTLED) {
        fh_plan_escape(survey, index);
        uint32_t waiting = waiting_in(work, QUEUE_JUMPS);
        bool is_small = is_shut_in(survey, index);
        fh_aim_for_way_back(survey, index, is_small || !notes->calm);
        bool has_hope = !notes->calm || waiting_in(work, QUEUE_JUMPS) > waiting;
        if (place->kind == FH_PLACE_TRAPPED && place->tight && !notes->fanned && (has_hope || is_small)) {
            notes->fanned = true;
            fh_plan_fan(survey, index);
        }
    }
    return true;
}

/* Whether a place's tile is one flat area and nothing else, as most of a backdrop is. */
static bool is_on_bare_ground(const nav_map *map, const place_data *place) {
    fh_vec3 at = map_point(map, place->position);
    uint32_t index = place->frame == FIXED_FRAME ? tile_at(map, tile_along(at.x), tile_along(at.z)) : NONE;
    const map_tile *tile = index == NONE ? NULL : &map->tiles.items[index];
    return tile && tile->areas.count == 1 && tile->gates.count == SIDE_COUNT && tile->areas.items[0].unevenness < 1;
}

static bool plan_walks(fh_survey *survey) {
    search *work = survey->search;
    if (work->next_to_spread == survey->places.count) {
        return false;
    }
    const place_data *place = &survey->places.items[work->next_to_spread];
    if (fh_chart_tile_near(survey, place)) {
        return true;
    }
    uint32_t index = work->next_to_spread++;
    place_notes *notes = &work->notes.items[index];
    if (!is_start(place)) {
        notes->set_aside = !fh_is_in_scope(survey, place);
        notes->bare_run = is_on_bare_ground(survey->chart, place) ? work->notes.items[place->parent].bare_run + 1 : 0;
    }
    if (!notes->set_aside && notes->bare_run > FIRST_BARE_RUN + work->longest_bare_run) {
        notes->set_aside = had_memory(survey, ARRAY_PUSH(&survey->map.counted, work->put_off, index));
    }
    if (!notes->set_aside) {
        fh_plan_spread(survey, index);
    }
    return true;
}

/* The places that were put off go on, for twice as far. */
static bool plan_bare_ground(fh_survey *survey) {
    search *work = survey->search;
    if (work->put_off.count == 0) {
        return false;
    }
    work->longest_bare_run = 2 * work->longest_bare_run + FIRST_BARE_RUN;
    while (work->put_off.count > 0) {
        uint32_t index = work->put_off.items[--work->put_off.count];
        work->notes.items[index].set_aside = false;
        fh_plan_spread(survey, index);
    }
    return true;
}

/* Plans until a queue holds a wave or the planner has no more. False if the call's share of work is used up first. */
static bool plan_until_full(fh_survey *survey, bool (*planner)(fh_survey *), queue_rank rank, uint64_t last_effort) {
    while (waiting_in(survey->search, rank) < WAVE_SIZE && planner(survey)) {
        survey->effort += PLAN_EFFORT;
        if (survey->effort >= last_effort || survey->search->out_of_memory) {
            return false;
        }
    }
    return true;
}

bool fh_plan_wave(fh_survey *survey) {
    search *work = survey->search;
    uint64_t last_effort = last_effort_of_call(survey);
    if (!plan_until_full(survey, plan_walks, QUEUE_WALKS, last_effort) || fh_begin_wave(work, QUEUE_WALKS)) {
        return true;
    }
    bool (*const planners[])(fh_survey *) = {plan_tiles, plan_rides, plan_floors, plan_goals, plan_ways_back};
    for (size_t i = 0; i < sizeof planners / sizeof planners[0] && waiting_in(work, QUEUE_JUMPS) == 0; i++) {
        if (!plan_until_full(survey, planners[i], QUEUE_JUMPS, last_effort)) {
            return true;
        }
    }
    return fh_begin_wave(work, QUEUE_JUMPS) || fh_begin_wave(work, QUEUE_MARGINS) || plan_bare_ground(survey);
}
