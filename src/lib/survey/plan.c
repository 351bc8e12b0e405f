/* Chooses what to try next: the cheap and the likely first, and the rest only where they have failed. */
#include "survey/search.h"

#include <string.h>

/* Places and floors that are looked at in one call, so that the caller soon has control again. */
#define PLANS_PER_CALL 4096U

void fh_enqueue(fh_survey *survey, queue_rank rank, const attempt *a) {
    had_memory(survey, ARRAY_PUSH(&survey->counted, survey->search->queues[rank].list, *a));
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
    if (survey->bodies.count == 0 || work->next_to_time == survey->places.count) {
        return false;
    }
    fh_aim_across_frames(survey, work->next_to_time++);
    return true;
}

static bool plan_tiles(fh_survey *survey) {
    search *work = survey->search;
    if (work->next_to_tile == survey->places.count) {
        return false;
    }
    const place_data *place = &survey->places.items[work->next_to_tile++];
    if (place->frame == FIXED_FRAME) {
        fh_floors_wake(survey, place->position);
    }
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

bool fh_plan_wave(fh_survey *survey) {
    search *work = survey->search;
    while (waiting_in(work, QUEUE_WALKS) < WAVE_SIZE && work->next_to_spread < survey->places.count) {
        fh_plan_spread(survey, work->next_to_spread++);
    }
    if (take_wave(work, QUEUE_WALKS)) {
        return true;
    }
    bool (*const planners[])(fh_survey *) = {plan_tiles, plan_rides, plan_floors, plan_goals, plan_ways_back};
    uint32_t plans = 0;
    for (size_t i = 0; i < sizeof planners / sizeof planners[0] && waiting_in(work, QUEUE_JUMPS) == 0; i++) {
        while (waiting_in(work, QUEUE_JUMPS) < WAVE_SIZE && !work->out_of_memory && planners[i](survey)) {
            if (++plans == PLANS_PER_CALL) {
                return true;
            }
        }
    }
    return take_wave(work, QUEUE_JUMPS) || take_wave(work, QUEUE_MARGINS);
}
