/* Takes what the scouts found into the survey. */
#include "survey/search.h"

#include <string.h>

#define NUDGE_HEADINGS 8U

bool fh_search_add_place(fh_survey *survey, const place_data *place, const kept_state *state, bool on_lattice) {
    search *work = survey->search;
    place_notes notes = {.state_at = work->states.count, .state_size = state->size, .on_lattice = on_lattice};
    if (!had_memory(survey, ARRAY_RESERVE(&survey->map.counted, work->states, work->states.count + state->size) &&
                                ARRAY_RESERVE(&survey->map.counted, work->notes, work->notes.count + 1) &&
                                ARRAY_RESERVE(&survey->map.counted, survey->links, survey->links.count + 1) &&
                                fh_place_add(survey, *place))) {
        return false;
    }
    memcpy(&work->states.items[work->states.count], state->bytes, state->size);
    work->states.count += state->size;
    work->notes.items[work->notes.count++] = notes;
    return true;
}

/* The first nudge is back and to one side of the aim, and the second is the opposite. */
attempt fh_margin_attempt(const fh_survey *survey, uint32_t index, uint32_t nudge) {
    const link_data *link = &survey->links.items[index];
    fh_vec3 up = survey->places.items[link->from].up;
    fh_vec3 ahead = vec_unit(vec_reject(link->how.aim, up));
    ahead = vec_is_zero(ahead) ? fh_heading(survey, up, 0, NUDGE_HEADINGS) : ahead;
    fh_vec3 aside = vec_unit(vec_add(ahead, vec_cross(up, ahead)));
    return (attempt){link->from, link->how, PURPOSE_MARGIN, index, nudge == 0 ? vec_neg(aside) : aside, false};
}

static void test_margin(fh_survey *survey, uint32_t index, uint32_t nudge) {
    attempt again = fh_margin_attempt(survey, index, nudge);
    fh_enqueue(survey, QUEUE_MARGINS, &again);
}

/* Of two links between the same places, only a straight one displaces another. Rides differ by their times. */
void fh_search_add_link(fh_survey *survey, link_data link) {
    for (uint32_t i = survey->places.items[link.from].first_out; i != NONE; i = survey->links.items[i].next_out) {
        link_data *old = &survey->links.items[i];
        if (old->to != link.to || (link.kind == FH_LINK_RIDE && old->how.depart != link.how.depart)) {
            continue;
        }
        if (link.straight && link.has_margin && !old->straight) {
            link.next_out = old->next_out;
            link.next_in = old->next_in;
            *old = link;
        }
        return;
    }
    /* The map keeps every ride. Of other links it needs few, and only those are tested. */
    if (had_memory(survey, fh_link_add(survey, link)) && link.kind == FH_LINK_RIDE &&
        !is_start(&survey->places.items[link.from])) {
        test_margin(survey, survey->links.count - 1, 0);
    }
}

static void take_margin(fh_survey *survey, const attempt *a, const outcome *out) {
    /* The link may have been displaced meanwhile, by one that has a margin. */
    if (out->kind != OUTCOME_LINK || survey->links.items[a->subject].has_margin) {
        return;
    }
    fh_vec3 up = survey->places.items[a->from].up;
    fh_vec3 ahead = vec_reject(a->how.aim, up);
    ahead = vec_is_zero(ahead) ? fh_heading(survey, up, 0, NUDGE_HEADINGS) : ahead;
    if (vec_dot(a->nudge, ahead) < 0) {
        test_margin(survey, a->subject, MARGIN_NUDGES - 1);
    } else {
        survey->links.items[a->subject].has_margin = true;
    }
}

/* False if the attempt must be made again, since it ended near a place that its scout could not see. */
static bool take_place(fh_survey *survey, const attempt *a, const outcome *out, uint32_t first_new) {
    link_data link = out->link;
    near_place near;
    if (fh_places_near(survey, out->place.frame, out->place.position, out->room, first_new, &near, 1)) {
        link.to = near.index;
        if (near.distance <= survey->map.scale.near) {
            fh_search_add_link(survey, link);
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
        fh_search_add_link(survey, link);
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
        fh_search_add_link(survey, out->link);
    } else if (out->kind == OUTCOME_FALL && a->purpose != PURPOSE_JOIN) {
        fall_data fall = {a->from, a->how, out->rim, out->link.ticks};
        work->notes.items[a->from].falls = had_memory(survey, ARRAY_PUSH(&survey->map.counted, work->falls, fall));
    }
    fh_plan_follow_ups(survey, a, out);
}
