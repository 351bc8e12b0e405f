/* Adds places and links to a survey that runs, with what the search needs to know of them. */
#include "survey/search.h"

#include <string.h>

bool fh_search_add_place(fh_survey *survey, const place_data *place, const kept_state *state, bool on_lattice) {
    search *work = survey->search;
    place_notes notes = {.state_at = work->states.count,
                         .state_size = state->size,
                         .on_lattice = on_lattice,
                         .calm = fh_is_calm(survey, place)};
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

static void note_leap(fh_survey *survey, const link_data *link) {
    search *work = survey->search;
    const place_data *places = survey->places.items;
    if (link->straight || link->kind > FH_LINK_JUMP || places[link->from].frame != FIXED_FRAME ||
        is_start(&places[link->from])) {
        return;
    }
    grid_cell block = block_of(fh_cell_at(survey, FIXED_FRAME, places[link->from].position), 0);
    leap made = {link->from, link->to, fh_cell_get(&work->leap_blocks, block), link->how.buttons, link->has_margin};
    had_memory(survey, ARRAY_PUSH(&survey->map.counted, work->leaps, made) &&
                           fh_cell_set(&survey->map.counted, &work->leap_blocks, block, work->leaps.count - 1));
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
    note_leap(survey, &link);
    /* The map keeps every ride. Of other links it needs few, and only those are tested. */
    if (had_memory(survey, fh_link_add(survey, link)) && link.kind == FH_LINK_RIDE &&
        !is_start(&survey->places.items[link.from])) {
        fh_test_margin(survey, survey->links.count - 1, 0);
    }
}
