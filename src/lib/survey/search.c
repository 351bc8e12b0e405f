/* Starts the search, runs it a wave at a time, and ends it. */
#include "survey/search.h"

#include "core/check.h"
#include "navigation/guide.h"

/* With one worker, which may have a frame to draw. More workers take a whole wave, or they would wait on each other. */
#define ATTEMPTS_PER_CALL 16U

bool fh_search_begin(fh_survey *survey) {
    search *work = survey->search = fh_allocate_zeroed(&survey->map.counted, 1, sizeof(search));
    bool ready = work != NULL;
    for (uint32_t i = 0; ready && i < survey->goal_points.count; i++) {
        ready = ARRAY_PUSH(&survey->map.counted, work->goals, ((goal_notes){.best.score = FLT_MAX}));
    }
    if (ready) {
        fh_floors_of_bodies(survey);
    }
    scout *s = &survey->scouts.items[0];
    for (uint32_t i = 0; ready && i < survey->starts.count; i++) {
        kept_state state;
        ready = fh_scout_spawn(s, i) == FH_OK;
        fh_scout_keep(s, &state);
        place_data start = {.position = s->now.at, .up = s->now.up, .parent = NONE, .kind = FH_PLACE_UNSETTLED};
        ready = ready && fh_search_add_place(survey, &start, &state, false);
    }
    return ready && !work->out_of_memory;
}

fh_result fh_survey_create(fh_world *world, const fh_survey_def *def, fh_survey **survey) {
    fh_survey *made = NULL;
    fh_result result = survey ? fh_survey_begin(world, def, true, &made) : fail_null(world, "survey");
    if (result != FH_OK) {
        return result;
    }
    if (!fh_search_begin(made)) {
        fh_survey_destroy(made);
        return fail_memory(world);
    }
    made->map.most_bytes = made->map.def.max_bytes;
    *survey = made;
    return FH_OK;
}

static uint32_t count_unexplored(const fh_survey *survey) {
    const search *work = survey->search;
    return work ? survey->places.count - work->next_to_spread + work->put_off.count : survey->unexplored_count;
}

static void end_search(fh_survey *survey, fh_survey_status status) {
    survey->map.status = status;
    search *work = survey->search;
    survey->unexplored_count = count_unexplored(survey);
    for (uint32_t i = 0; i < survey->places.count; i++) {
        survey->outside_count += work->notes.items[i].set_aside;
    }
    survey->outside_count -= work->put_off.count;
    /* The conclusions and the rest of the map need less than this gives back. */
    fh_search_release_plans(survey);
    survey->map.most_bytes = UINT64_MAX;
    work->out_of_memory = false;
    bool concluded = survey->is_patch || fh_draw_conclusions(survey);
    while (fh_chart_a_little(survey, false)) {
    }
    if (!concluded || work->out_of_memory || !(survey->is_patch || fh_guide_finish(&survey->map))) {
        survey->map.status = FH_SURVEY_OUT_OF_MEMORY;
    }
    fh_search_release(survey);
}

static void run_attempts(void *task, uint32_t begin, uint32_t end, uint32_t worker) {
    fh_survey *survey = task;
    search *work = survey->search;
    for (uint32_t i = work->wave_done + begin; i < work->wave_done + end; i++) {
        fh_run_attempt(&survey->scouts.items[worker], &work->wave[i], &work->outcomes[i]);
    }
}

static void run_part_of_wave(fh_survey *survey) {
    search *work = survey->search;
    uint32_t most = survey->scouts.count > 1 ? WAVE_SIZE : survey->is_patch ? 1 : ATTEMPTS_PER_CALL;
    uint32_t count = work->wave_size - work->wave_done < most ? work->wave_size - work->wave_done : most;
    if (survey->scouts.count > 1 && count > 1) {
        survey->map.def.parallel_for(run_attempts, survey, count, survey->map.def.parallel_context);
    } else {
        run_attempts(survey, 0, count, 0);
    }
    for (; count > 0; count--) {
        survey->effort += work->outcomes[work->wave_done++].steps;
    }
}

static void take_outcomes(fh_survey *survey) {
    search *work = survey->search;
    uint32_t first_new = survey->places.count;
    for (uint32_t i = 0; i < work->wave_size && !work->out_of_memory; i++) {
        fh_take_outcome(survey, &work->wave[i], &work->outcomes[i], first_new);
    }
    work->wave_size = work->wave_done = 0;
}

/* Gives the status that follows. */
static fh_survey_status work_a_little(fh_survey *survey) {
    search *work = survey->search;
    work->last_effort = last_effort_of_call(survey);
    if (work->wave_size == 0 && work->left_to_sift == 0 && (work->charting != CHART_NOT_YET || !fh_plan_wave(survey))) {
        return fh_chart_a_little(survey, true) ? FH_SURVEY_RUNNING : FH_SURVEY_COMPLETE;
    }
    if (survey->steps >= survey->map.def.max_steps) {
        return FH_SURVEY_OUT_OF_STEPS;
    }
    if (work->left_to_sift > 0) {
        fh_fill_wave(survey);
        return FH_SURVEY_RUNNING;
    }
    run_part_of_wave(survey);
    if (work->wave_done == work->wave_size) {
        take_outcomes(survey);
    }
    return FH_SURVEY_RUNNING;
}

fh_result fh_survey_advance(fh_survey *survey, fh_survey_info *info) {
    if (!survey) {
        return FH_ERROR_NULL;
    }
    if (survey->map.status == FH_SURVEY_RUNNING) {
        fh_survey_status status = work_a_little(survey);
        status = survey->search->out_of_memory ? FH_SURVEY_OUT_OF_MEMORY : status;
        if (status != FH_SURVEY_RUNNING) {
            end_search(survey, status);
        }
    }
    return info ? fh_survey_get_info(survey, info) : FH_OK;
}

fh_result fh_survey_stop(fh_survey *survey) {
    if (survey && survey->map.status == FH_SURVEY_RUNNING) {
        end_search(survey, FH_SURVEY_STOPPED);
    }
    return survey ? FH_OK : FH_ERROR_NULL;
}

fh_result fh_survey_get_info(const fh_survey *survey, fh_survey_info *info) {
    if (!survey || !info) {
        return FH_ERROR_NULL;
    }
    *info = (fh_survey_info){.status = survey->map.status,
                             .place_count = survey->places.count,
                             .link_count = survey->links.count,
                             .unexplored_count = count_unexplored(survey),
                             .finding_count = survey->findings.count,
                             .goal_count = survey->goal_points.count,
                             .spacing = survey->map.scale.spacing,
                             .steps = survey->steps,
                             .bytes = survey->map.bytes,
                             .outside_count = survey->outside_count};
    return FH_OK;
}
