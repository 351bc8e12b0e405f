/* Fills each wave from a queue, and leaves out the attempts that would only repeat a way which the survey has. */
#include "survey/search.h"

#define TWIN_REACH 5       /* spacings from each end of a link, within which another stands in for it */
#define LANDING_REACH 1.0F /* spacings from a forecast landing to its place */
#define UNTESTED_TWINS 3U  /* that do as well as one with a margin, since any of them may fail its test */
#define MOST_DELAYS 3U
#define SIFT_EFFORT 4U /* The steps that one search for a twin counts as. */

static bool are_near(const fh_survey *survey, fh_pos a, fh_pos b) {
    float reach = TWIN_REACH * survey->map.scale.spacing;
    return vec_length_squared(pos_between(a, b)) <= reach * reach;
}

/* Whether a leap that takes no other buttons, with a short walk at each end, leads from the attempt's place to another.
 */
static bool has_twin(fh_survey *survey, const attempt *a, uint32_t to) {
    const search *work = survey->search;
    const place_data *places = survey->places.items;
    fh_pos start = places[a->from].position;
    grid_cell cell = fh_cell_at(survey, FIXED_FRAME, start);
    uint32_t untested = 0;
    survey->effort += SIFT_EFFORT;
    for (cell_square square = square_between(block_of(cell, -TWIN_REACH), block_of(cell, TWIN_REACH));
         square_next(&square);) {
        for (uint32_t i = fh_cell_get(&work->leap_blocks, square.cell); i != NONE;
             i = work->leaps.items[i].next_in_block) {
            const leap *other = &work->leaps.items[i];
            if (!(other->buttons & ~a->how.buttons) &&
                are_near(survey, places[other->to].position, places[to].position) &&
                are_near(survey, places[other->from].position, start) &&
                fh_walks_lead_to(survey, a->from, other->from) && fh_walks_lead_to(survey, other->to, to) &&
                (other->has_margin || ++untested == UNTESTED_TWINS)) {
                return true;
            }
        }
    }
    return false;
}

/* The place that stands for a landing, which must be on the same floor and in sight of it. */
static uint32_t place_of_landing(fh_survey *survey, fh_pos at) {
    const map_scale *scale = &survey->map.scale;
    near_place near;
    if (!fh_places_near(survey, FIXED_FRAME, at, LANDING_REACH * scale->spacing, 0, &near, 1)) {
        return NONE;
    }
    fh_pos there = survey->places.items[near.index].position;
    bool is_beside = fabsf(vec_dot(pos_between(at, there), scale->up)) <= scale->near + near.distance / 2;
    return is_beside && fh_can_walk_to(&survey->map, survey->scouts.items[0].world, at, there, true) ? near.index
                                                                                                     : NONE;
}

typedef enum verdict {
    VERDICT_MAKE,
    VERDICT_SKIP,
    VERDICT_DELAY /* One like it is in the wave, so it waits to see how that goes. */
} verdict;

static verdict judge(fh_survey *survey, attempt *a) {
    search *work = survey->search;
    if (a->purpose == PURPOSE_JOIN && work->notes.items[a->from].calm &&
        fh_walks_lead_to(survey, a->from, a->subject)) {
        return VERDICT_SKIP;
    }
    if (!a->is_guess || !work->notes.items[a->from].calm) {
        return VERDICT_MAKE;
    }
    fh_pos start = survey->places.items[a->from].position;
    if (a->delays == 0 && a->how.style == STYLE_JUMP) {
        a->expected = fh_probe_jump(survey, start, a->how.aim);
    }
    if (a->expected.kind != LANDING_FLOOR) {
        return a->expected.kind == LANDING_VOID && a->walk_falls ? VERDICT_SKIP : VERDICT_MAKE;
    }
    uint32_t to = place_of_landing(survey, a->expected.at);
    bool is_plain = a->how.style == STYLE_WALK && !a->drops;
    if (is_plain && (to == NONE || !work->notes.items[to].on_lattice ||
                     distance_between(a->expected.at, survey->places.items[to].position) > survey->map.scale.radius)) {
        return VERDICT_MAKE;
    }
    if (to != NONE && (fh_walks_lead_to(survey, a->from, to) || (!is_plain && has_twin(survey, a, to)))) {
        return VERDICT_SKIP;
    }
    if (is_plain) {
        return VERDICT_MAKE;
    }
    for (uint32_t i = work->wave_filled; a->delays < MOST_DELAYS && i-- > 0;) {
        const attempt *other = &work->wave[i];
        if (other->is_guess && other->expected.kind == LANDING_FLOOR &&
            (other->drops || other->how.style != STYLE_WALK) && are_near(survey, other->expected.at, a->expected.at) &&
            are_near(survey, survey->places.items[other->from].position, start)) {
            return VERDICT_DELAY;
        }
    }
    return VERDICT_MAKE;
}

void fh_fill_wave(fh_survey *survey) {
    search *work = survey->search;
    attempt_queue *queue = &work->queues[work->sifted_rank];
    while (work->left_to_sift > 0 && work->wave_filled < WAVE_SIZE && !work->out_of_memory) {
        if (survey->effort >= work->last_effort) {
            return;
        }
        attempt a = queue->list.items[queue->taken++];
        work->left_to_sift--;
        verdict choice = judge(survey, &a);
        if (choice == VERDICT_MAKE) {
            work->wave[work->wave_filled++] = a;
        } else if (choice == VERDICT_DELAY) {
            a.delays++;
            fh_enqueue(survey, work->sifted_rank, &a);
        } else if (a.drops) {
            fh_plan_past_edge(survey, &a, false);
        }
    }
    work->wave_size = work->wave_filled;
    work->wave_filled = work->left_to_sift = 0;
}
