/* Chooses what to try next: the cheap and the likely first, and the rest only where they have failed. */
#include "survey/search.h"

#include <string.h>

#define PLAN_EFFORT 4U     /* The steps that one piece of planning counts as. */
#define FIRST_BARE_RUN 32U /* places */

static bool is_within(const bounds *box, fh_pos point) { return bounds_near(box, point, 0); }

bool fh_is_in_scope(const fh_survey *survey, const place_data *place) {
    const nav_map *map = survey->chart;
    bool is_fixed = place->frame == FIXED_FRAME;
    if (is_fixed && map->def.bounded && !is_within(&(bounds){map->def.lower, map->def.upper}, place->position)) {
        return false;
    }
    if (!survey->is_patch || (is_fixed ? is_within(&survey->scope, place->position)
                                       : bounds_overlap(&survey->scope, &map->bodies.items[place->frame - 1].sweep))) {
        return true;
    }
    fh_pos point = fh_frame_to_world(map, place->frame, 0, place->position);
    uint32_t node = fh_locate(map, NULL, 0, is_fixed ? NONE : place->frame, point).node;
    return node == NONE || (!is_spot(node) && !area_of_node(map, node)->known);
}

void fh_enqueue(fh_survey *survey, queue_rank rank, const attempt *a) {
    had_memory(survey, ARRAY_PUSH(&survey->map.counted, survey->search->queues[rank].list, *a));
}

attempt fh_attempt_from(const fh_survey *survey, uint32_t from, maneuver_style style, fh_vec3 aim) {
    const place_data *place = &survey->places.items[from];
    bool jumps = style >= STYLE_JUMP && style <= STYLE_WALL_JUMP;
    uint32_t buttons = (jumps ? FH_SURVEY_JUMP : 0U) | (place->crouched ? FH_SURVEY_CROUCH : 0U) |
                       (style == STYLE_DROP_THROUGH ? FH_SURVEY_DROP_THROUGH : 0U);
    maneuver how = {.aim = aim, .depart = place->tick, .style = (uint8_t)style, .buttons = (uint8_t)buttons};
    return (attempt){.from = from, .how = how, .purpose = PURPOSE_EXPLORE};
}

static uint32_t waiting_in(const search *work, queue_rank rank) {
    return work->queues[rank].list.count - work->queues[rank].taken;
}

static bool take_wave(search *work, queue_rank rank) {
    attempt_queue *queue = &work->queues[rank];
    work->wave_size = waiting_in(work, rank) < WAVE_SIZE ? waiting_in(work, rank) : WAVE_SIZE;
    if (work->wave_size == 0) {
        return false;
    }
    memcpy(work->wave, &queue->list.items[queue->taken], work->wave_size * sizeof(attempt));
    queue->taken += work->wave_size;
    if (queue->taken >= waiting_in(work, rank)) {
        queue->list.count -= queue->taken;
        memmove(queue->list.items, &queue->list.items[queue->taken], queue->list.count * sizeof(attempt));
        queue->taken = 0;
    }
    return true;
}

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
        fh_aim_for_way_back(survey, index);
        if (place->kind == FH_PLACE_TRAPPED && place->tight && !notes->fanned) {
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
    if (!plan_until_full(survey, plan_walks, QUEUE_WALKS, last_effort) || take_wave(work, QUEUE_WALKS)) {
        return true;
    }
    bool (*const planners[])(fh_survey *) = {plan_tiles, plan_rides, plan_floors, plan_goals, plan_ways_back};
    for (size_t i = 0; i < sizeof planners / sizeof planners[0] && waiting_in(work, QUEUE_JUMPS) == 0; i++) {
        if (!plan_until_full(survey, planners[i], QUEUE_JUMPS, last_effort)) {
            return true;
        }
    }
    return take_wave(work, QUEUE_JUMPS) || take_wave(work, QUEUE_MARGINS) || plan_bare_ground(survey);
}
