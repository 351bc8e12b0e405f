/* Makes attempts, and keeps those that wait their turn. */
#include "survey/search.h"

#include <string.h>

fh_vec3 fh_heading(const fh_survey *survey, fh_vec3 up, uint32_t index, uint32_t count) {
    fh_vec3 east = vec_equal(up, survey->map.scale.up) ? survey->map.scale.east : vec_of(pos_square_to(pos_of(up)));
    double angle = 2 * FH_PI * index / count;
    return vec_along(vec_scale(east, round_to_float(fh_cos(angle))), vec_cross(up, east),
                     round_to_float(fh_sin(angle)));
}

attempt fh_attempt_from(const fh_survey *survey, uint32_t from, maneuver_style style, fh_vec3 aim) {
    const place_data *place = &survey->places.items[from];
    bool jumps = style >= STYLE_JUMP && style <= STYLE_WALL_JUMP;
    uint32_t buttons = (jumps ? FH_SURVEY_JUMP : 0U) | (place->crouched ? FH_SURVEY_CROUCH : 0U) |
                       (style == STYLE_DROP_THROUGH ? FH_SURVEY_DROP_THROUGH : 0U);
    maneuver how = {.aim = aim, .depart = place->tick, .style = (uint8_t)style, .buttons = (uint8_t)buttons};
    return (attempt){.from = from, .how = how, .purpose = PURPOSE_EXPLORE};
}

void fh_enqueue(fh_survey *survey, queue_rank rank, const attempt *a) {
    had_memory(survey, ARRAY_PUSH(&survey->map.counted, survey->search->queues[rank].list, *a));
}

/* The first nudge is back and to one side of the aim, and the second is the opposite. */
attempt fh_margin_attempt(const fh_survey *survey, uint32_t index, uint32_t nudge) {
    const link_data *link = &survey->links.items[index];
    fh_vec3 up = survey->places.items[link->from].up;
    fh_vec3 ahead = vec_unit(vec_reject(link->how.aim, up));
    ahead = vec_is_zero(ahead) ? fh_heading(survey, up, 0, 1) : ahead;
    fh_vec3 aside = vec_unit(vec_add(ahead, vec_cross(up, ahead)));
    return (attempt){.from = link->from,
                     .how = link->how,
                     .purpose = PURPOSE_MARGIN,
                     .subject = index,
                     .nudge = nudge == 0 ? vec_neg(aside) : aside};
}

void fh_test_margin(fh_survey *survey, uint32_t index, uint32_t nudge) {
    attempt again = fh_margin_attempt(survey, index, nudge);
    fh_enqueue(survey, QUEUE_MARGINS, &again);
}

bool fh_begin_wave(search *work, queue_rank rank) {
    attempt_queue *queue = &work->queues[rank];
    if (queue->taken > 0 && queue->taken >= waiting_in(work, rank)) {
        queue->list.count -= queue->taken;
        memmove(queue->list.items, &queue->list.items[queue->taken], queue->list.count * sizeof(attempt));
        queue->taken = 0;
    }
    work->sifted_rank = rank;
    work->left_to_sift = waiting_in(work, rank);
    return work->left_to_sift > 0;
}
