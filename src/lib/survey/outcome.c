/* Takes what the scouts found into the survey. */
#include "survey/search.h"

static void take_margin(fh_survey *survey, const attempt *a, const outcome *out) {
    /* The link may have been displaced meanwhile, by one that has a margin. */
    if (out->kind != OUTCOME_LINK || survey->links.items[a->subject].has_margin) {
        return;
    }
    if (vec_equal(a->nudge, fh_margin_attempt(survey, a->subject, 0).nudge)) {
        fh_test_margin(survey, a->subject, MARGIN_NUDGES - 1);
    } else {
        survey->links.items[a->subject].has_margin = true;
    }
}

static void take_link(fh_survey *survey, const outcome *out, uint32_t to) {
    const place_data *places = survey->places.items;
    link_data link = out->link;
    link.to = to;
    fh_search_add_link(survey, link);
    if (out->is_reversible && !places[to].crouched && !places[to].swimming) {
        link.to = link.from;
        link.from = to;
        link.how.aim = pos_between(places[link.from].position, places[link.to].position);
        link.how.depart = places[to].tick;
        fh_search_add_link(survey, link);
    }
}

/* False if the attempt must be made again, since it ended near a place that its scout could not see. */
static bool take_place(fh_survey *survey, const attempt *a, const outcome *out, uint32_t first_new) {
    link_data link = out->link;
    near_place near;
    if (fh_places_near(survey, out->place.frame, out->place.position, out->room, first_new, &near, 1)) {
        if (near.distance <= survey->map.scale.near) {
            take_link(survey, out, near.index);
        }
        return near.distance <= survey->map.scale.near;
    }
    /* It may have come to rest by a place that was too far from where it landed. */
    if (fh_places_near(survey, out->place.frame, out->place.position, survey->map.scale.near, 0, &near, 1)) {
        link.to = near.index;
    } else if (fh_search_add_place(survey, &out->place, &out->state, link.straight && a->purpose == PURPOSE_SPREAD)) {
        link.to = survey->places.count - 1;
    } else {
        return true;
    }
    if (link.to != link.from) {
        take_link(survey, out, link.to);
    }
    return true;
}

void fh_take_outcome(fh_survey *survey, const attempt *a, const outcome *out, uint32_t first_new) {
    search *work = survey->search;
    survey->steps += out->steps;
    if (a->purpose == PURPOSE_MARGIN) {
        take_margin(survey, a, out);
        return;
    }
    for (uint32_t i = 0; a->purpose != PURPOSE_JOIN && i < out->touch_count; i++) {
        const goal_touch *touch = &out->touches[i];
        goal_notes *goal = &work->goals.items[touch->goal];
        if (touch->score < goal->best.score) {
            goal->best = *touch;
            goal->proof = (proof_data){a->from, a->how, touch->goal, touch->ticks, false};
        }
    }
    if (out->kind == OUTCOME_PLACE && !take_place(survey, a, out, first_new)) {
        fh_enqueue(survey, QUEUE_WALKS, a);
        return;
    }
    if (a->looks_clear && survey->map.def.step && !out->link.straight && out->barred_by == FIXED_FRAME) {
        fh_pos end = pos_offset(survey->places.items[a->from].position, a->how.aim);
        had_memory(survey,
                   ARRAY_PUSH(&survey->map.counted, work->doubts, rounded_to_grain(map_point(&survey->map, end))));
    }
    if (out->kind == OUTCOME_LINK) {
        take_link(survey, out, out->link.to);
    } else if (out->kind == OUTCOME_FALL && a->purpose != PURPOSE_JOIN) {
        fall_data fall = {a->from, a->how, out->rim, out->link.ticks};
        work->notes.items[a->from].falls = had_memory(survey, ARRAY_PUSH(&survey->map.counted, work->falls, fall));
    }
    fh_plan_follow_ups(survey, a, out);
}
