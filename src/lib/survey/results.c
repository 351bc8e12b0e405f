/* Reads what a survey found. */
#include "survey/survey.h"

static fh_result check_index(const fh_survey *survey, const void *out, uint32_t index, uint32_t count) {
    fh_result result = check_ended(survey, out);
    return result == FH_OK && index >= count ? FH_ERROR_NOT_FOUND : result;
}

fh_result fh_survey_get_place(const fh_survey *survey, uint32_t index, fh_place *place) {
    fh_result result = check_index(survey, place, index, survey ? survey->places.count : 0);
    if (result == FH_OK) {
        const place_data *own = &survey->places.items[index];
        uint32_t platform = own->frame == FIXED_FRAME ? NONE : survey->bodies.items[own->frame - 1].first_platform;
        *place = (fh_place){own->position, (fh_place_kind)own->kind, platform, own->swimming, own->crouched};
    }
    return result;
}

fh_result fh_survey_get_link(const fh_survey *survey, uint32_t index, fh_link *link) {
    fh_result result = check_index(survey, link, index, survey ? survey->links.count : 0);
    if (result == FH_OK) {
        const link_data *own = &survey->links.items[index];
        *link = (fh_link){.from = own->from,
                          .to = own->to,
                          .kind = (fh_link_kind)own->kind,
                          .buttons = own->how.buttons,
                          .duration = (float)own->ticks * survey->def.dt,
                          .has_margin = own->has_margin};
    }
    return result;
}

fh_result fh_survey_get_finding(const fh_survey *survey, uint32_t index, fh_finding *finding) {
    fh_result result = check_index(survey, finding, index, survey ? survey->findings.count : 0);
    if (result == FH_OK) {
        *finding = survey->findings.items[index];
    }
    return result;
}

fh_result fh_survey_get_goal(const fh_survey *survey, uint32_t index, fh_goal *goal) {
    fh_result result = check_index(survey, goal, index, survey ? survey->goal_points.count : 0);
    if (result == FH_OK) {
        /* Memory may have run out before this one was settled. */
        *goal = index < survey->goals.count ? survey->goals.items[index]
                                            : (fh_goal){.status = FH_GOAL_UNSETTLED, .proof = NONE};
    }
    return result;
}

static bool is_off_mesh(const fh_survey *survey, const link_data *link) {
    return link->has_margin && link->kind != FH_LINK_WALK && link->kind != FH_LINK_SWIM && link->kind != FH_LINK_RIDE &&
           survey->places.items[link->from].frame == FIXED_FRAME;
}

static bool has_kept_twin(const fh_survey *survey, const link_data *link, const bool *kept, float separation) {
    const place_data *places = survey->places.items;
    cell_square square = square_around(fh_cell_at(survey, FIXED_FRAME, places[link->from].position),
                                       (int32_t)ceilf(separation / survey->scale.spacing));
    while (square_next(&square)) {
        for (uint32_t near = fh_cell_get(&survey->place_cells, square.cell); near != NONE;
             near = places[near].next_in_cell) {
            bool is_near = distance_between(places[near].position, places[link->from].position) <= separation;
            for (uint32_t i = is_near ? places[near].first_out : NONE; i != NONE; i = survey->links.items[i].next_out) {
                const link_data *other = &survey->links.items[i];
                if (kept[i] && other->kind == link->kind &&
                    distance_between(places[other->to].position, places[link->to].position) <= separation) {
                    return true;
                }
            }
        }
    }
    return false;
}

fh_result fh_survey_get_off_mesh_links(const fh_survey *survey, float separation, fh_off_mesh_link *links,
                                       uint32_t capacity, uint32_t *count) {
    const float widest = 64; /* spacings */
    fh_result result = check_ended(survey, count);
    if (result != FH_OK || !(separation >= 0 && separation <= widest * survey->scale.spacing)) {
        return result != FH_OK ? result : FH_ERROR_INVALID;
    }
    bool *kept = fh_allocate_zeroed(&survey->allocator, survey->links.count, sizeof *kept);
    if (!kept) {
        return FH_ERROR_OUT_OF_MEMORY;
    }
    *count = 0;
    for (uint32_t i = 0; i < survey->links.count && (!links || *count < capacity); i++) {
        const link_data *link = &survey->links.items[i];
        kept[i] = is_off_mesh(survey, link) && !has_kept_twin(survey, link, kept, separation);
        if (kept[i] && links) {
            links[*count] = (fh_off_mesh_link){survey->places.items[link->from].position,
                                               survey->places.items[link->to].position, (fh_link_kind)link->kind};
        }
        *count += kept[i];
    }
    fh_release(&survey->allocator, kept);
    return FH_OK;
}
