/* Gives a proof's input, by making again each maneuver that first led to its place. */
#include "survey/scout.h"

#define LONGEST_FALL 10.0 /* s, from below the level to the respawn */

/* Stops after `most_ticks`, or outside the level. */
static pilot_stage replay(scout *s, const place_data *from, const maneuver *how, uint32_t most_ticks) {
    fh_scout_wait(s, from, how->depart);
    fh_scout_begin_maneuver(s);
    pilot state = {.ticks = 0};
    fh_character_input input;
    target start = target_of_place(from);
    while (most_ticks-- > 0 && !is_out_of_level(&s->survey->map, &s->now) &&
           fh_pilot(&s->survey->map, &start, how, &s->now, &state, &input)) {
        fh_scout_step(s, &input);
    }
    return (pilot_stage)state.stage;
}

/* `way` goes backward, from the proof's place to its start. */
static fh_result replay_way(scout *s, const proof_data *proof, const uint32_t *way, uint32_t length, tape *record) {
    const fh_survey *survey = s->survey;
    const place_data *places = survey->places.items;
    fh_result result = fh_scout_spawn(s, way[length - 1]);
    if (result != FH_OK) {
        return result;
    }
    s->tape = record;
    for (uint32_t i = length - 1; i > 0; i--) {
        const maneuver *how = &places[way[i - 1]].birth;
        fh_scout_settle(s, &places[way[i]], how, replay(s, &places[way[i]], how, UINT32_MAX));
    }
    replay(s, &places[proof->from], &proof->how, proof->ticks);
    fh_character_input none = fh_default_character_input();
    bool waits_for_respawn = proof->falls && survey->map.def.settings.respawn.enabled;
    for (uint32_t left = waits_for_respawn ? ticks_in(&survey->map, LONGEST_FALL) : 0;
         left > 0 && !(s->now.events & FH_EVENT_RESPAWNED); left--) {
        fh_scout_step(s, &none);
    }
    s->tape = NULL;
    return FH_OK;
}

fh_result fh_survey_get_proof(fh_survey *survey, uint32_t proof, fh_character_input *inputs, uint32_t capacity,
                              uint32_t *count, uint32_t *start) {
    fh_result result = check_ended(survey, count);
    if (result != FH_OK || proof >= survey->proofs.count) {
        return result != FH_OK ? result : FH_ERROR_NOT_FOUND;
    }
    const proof_data *own = &survey->proofs.items[proof];
    ARRAY(uint32_t) way = {0};
    for (uint32_t place = own->from; result == FH_OK && place != NONE; place = survey->places.items[place].parent) {
        result = ARRAY_PUSH(&survey->map.allocator, way, place) ? FH_OK : FH_ERROR_OUT_OF_MEMORY;
    }
    result = result == FH_OK && !way.items ? FH_ERROR_NOT_FOUND : result;
    tape measure = {NULL, 0, 0};
    result = result == FH_OK ? replay_way(survey->scouts.items, own, way.items, way.count, &measure) : result;
    if (result == FH_OK) {
        *count = measure.count;
        if (start) {
            *start = way.items[way.count - 1];
        }
    }
    if (result == FH_OK && inputs) {
        result = measure.count > capacity
                     ? FH_ERROR_CAPACITY
                     : replay_way(survey->scouts.items, own, way.items, way.count, &(tape){inputs, capacity, 0});
    }
    ARRAY_RELEASE(&survey->map.allocator, way);
    return result;
}

fh_result fh_route_set_proof(fh_route *route, uint32_t proof) {
    const fh_survey *survey = route ? survey_of(route) : NULL;
    if (!survey || proof >= survey->proofs.count) {
        return survey ? FH_ERROR_NOT_FOUND : FH_ERROR_NULL;
    }
    const nav_map *map = &survey->map;
    const proof_data *own = &survey->proofs.items[proof];
    const place_data *place = &survey->places.items[own->from];
    fh_route_aim(route, target_of_place(place), fh_locate_place(map, place), map->scale.near);
    route->has_finale = true;
    route->finale = (route_finale){.how = own->how, .falls = own->falls, .touches = own->goal != NONE};
    if (own->goal != NONE) {
        route->finale.point = survey->goal_points.items[own->goal];
        float best = own->goal < survey->goals.count
                         ? distance_between(survey->goals.items[own->goal].nearest, route->finale.point)
                         : 0;
        route->finale.reach = min_float(best + map->scale.near, map->def.goal_distance);
    }
    return FH_OK;
}
