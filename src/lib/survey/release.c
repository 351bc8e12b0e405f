/* Gives back the memory of a survey. */
#include "survey/search.h"

void fh_search_release_plans(fh_survey *survey) {
    search *work = survey->search;
    for (int rank = 0; rank < QUEUE_COUNT; rank++) {
        ARRAY_RELEASE(&survey->map.counted, work->queues[rank].list);
    }
    ARRAY_RELEASE(&survey->map.counted, work->states);
    ARRAY_RELEASE(&survey->map.counted, work->claims);
    ARRAY_RELEASE(&survey->map.counted, work->put_off);
    ARRAY_RELEASE(&survey->map.counted, work->pads);
    ARRAY_RELEASE(&survey->map.counted, work->return_blocks);
    ARRAY_RELEASE(&survey->map.counted, work->leaps);
    ARRAY_RELEASE(&survey->map.counted, work->leap_blocks);
    ARRAY_RELEASE(&survey->map.counted, work->floors);
    ARRAY_RELEASE(&survey->map.counted, work->floor_cells);
    ARRAY_RELEASE(&survey->map.counted, work->tiles);
    ARRAY_RELEASE(&survey->map.counted, work->tile_cells);
    ARRAY_RELEASE(&survey->map.counted, work->due_tiles);
}

void fh_search_release(fh_survey *survey) {
    if (survey->search) {
        fh_search_release_plans(survey);
        ARRAY_RELEASE(&survey->map.counted, survey->search->notes);
        ARRAY_RELEASE(&survey->map.counted, survey->search->falls);
        ARRAY_RELEASE(&survey->map.counted, survey->search->doubts);
        ARRAY_RELEASE(&survey->map.counted, survey->search->goals);
        fh_release(&survey->map.counted, survey->search);
        survey->search = NULL;
    }
}

static void release_upkeep(fh_survey *survey) {
    survey_upkeep *upkeep = &survey->upkeep;
    ARRAY_RELEASE(&survey->map.counted, upkeep->colliders);
    ARRAY_RELEASE(&survey->map.counted, upkeep->collider_of_key);
    ARRAY_RELEASE(&survey->map.counted, upkeep->stale_tiles);
    ARRAY_RELEASE(&survey->map.counted, upkeep->regions);
    ARRAY_RELEASE(&survey->map.allocator, upkeep->grid.cells);
}

static void release_survey(fh_survey *survey) {
    fh_search_release(survey);
    for (uint32_t i = 0; i < survey->scouts.count; i++) {
        fh_scout_release(&survey->scouts.items[i]);
    }
    release_upkeep(survey);
    fh_map_release(&survey->map);
    void *arrays[] = {survey->starts.items,      survey->goal_points.items, survey->places.items,
                      survey->place_cells.items, survey->links.items,       survey->proofs.items,
                      survey->findings.items,    survey->goals.items};
    for (size_t i = 0; i < sizeof arrays / sizeof arrays[0]; i++) {
        fh_release(&survey->map.counted, arrays[i]);
    }
    fh_allocator allocator = survey->map.allocator;
    fh_release(&allocator, survey->scouts.items);
    fh_release(&allocator, survey);
}

void fh_survey_destroy(fh_survey *survey) {
    if (!survey) {
        return;
    }
    if (survey->upkeep.patch) {
        release_survey(survey->upkeep.patch);
    }
    release_survey(survey);
}
