/* What the survey promises of itself: the same result on any threads, budgets, stopping, storing and refusals. */
#include "../replay/two_threads.h"

#include "yard.h"

#include <string.h>

#define SAVED_ROOM (1U << 19)

typedef struct saved {
    uint8_t bytes[SAVED_ROOM];
    size_t size;
} saved;

static saved first, second;

/* A trap, a lift, and a goal that cannot be reached. */
static yard *begin_pit(stage *s) {
    add_walls(s, -3, 3, 3);
    add_floor_round(s, 1, 2.5, 1, 2.5);
    add_box(s, 1, 2.5, -5, -3, 1, 2.5);
    part *lift = add_box(s, -2.9, -2, 0, 0.2, 2, 2.9);
    lift->travel = (fh_pos){0, 1, 0};
    lift->travel_time = 1;
    yard *y = begin_yard(s, -2, 0.01, -2, jumper_settings());
    add_goal(y, 0, 6, 0);
    return y;
}

static void save_survey(const fh_survey *survey, saved *into) {
    assert_ok(fh_survey_save(survey, into->bytes, sizeof into->bytes, &into->size));
}

static void assert_same_saves(void) {
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.bytes, second.bytes, first.size);
}

static void run_backward(fh_task_fn work, void *task, uint32_t count, void *context) {
    (void)context;
    for (uint32_t i = count; i-- > 0;) {
        work(task, i, i + 1, i % 5);
    }
}

static void gives_the_same_bytes_on_any_workers_and_leaves_the_world_alone(stage *s) {
    yard *y = begin_pit(s);
    survey_yard(y);
    save_survey(y->survey, &first);
    assert_ok(fh_world_save(s->world, second.bytes, sizeof second.bytes, &second.size));
    assert_int_equal(second.size, y->first_size);
    assert_memory_equal(second.bytes, y->first_state, second.size);
    for (int i = 0; i < 2; i++) {
        y->def.worker_count = i ? 5 : 2;
        y->def.parallel_for = i ? run_backward : run_on_two_threads;
        survey_yard(y);
        save_survey(y->survey, &second);
        assert_same_saves();
    }
}

static void assert_nothing_unsettled_is_claimed(const yard *y) {
    assert_int_equal(y->info.finding_count, 0);
    assert_int_equal(goal_of(y, 0).status, FH_GOAL_UNSETTLED);
    fh_place place;
    for (uint32_t i = 0; fh_survey_get_place(y->survey, i, &place) == FH_OK; i++) {
        assert_true(place.kind == FH_PLACE_RETURNS || place.kind == FH_PLACE_UNSETTLED);
    }
}

static void claims_no_trap_and_no_unreachable_goal_when_it_ends_early(stage *s) {
    yard *y = begin_pit(s);
    survey_yard(y);
    assert_int_equal(finding_of(y, 0).kind, FH_FINDING_TRAP);
    assert_int_equal(goal_of(y, 0).status, FH_GOAL_UNREACHABLE);
    fh_survey_info whole = y->info;
    y->def.max_steps = whole.steps / 2;
    survey_yard(y);
    assert_int_equal(y->info.status, FH_SURVEY_OUT_OF_STEPS);
    assert_between((double)y->info.steps, (double)whole.steps / 2, (double)whole.steps - 1);
    assert_nothing_unsettled_is_claimed(y);
}

static void stops_when_told_and_keeps_to_its_memory(stage *s) {
    yard *y = begin_pit(s);
    assert_ok(fh_survey_create(s->world, &y->def, &y->survey));
    do {
        assert_ok(fh_survey_advance(y->survey, &y->info));
    } while (y->info.place_count < 20);
    fh_place place;
    assert_int_equal(fh_survey_get_place(y->survey, 0, &place), FH_ERROR_INVALID);
    assert_int_equal(fh_route_create(y->survey, &y->route), FH_ERROR_INVALID);
    uint64_t bytes = y->info.bytes;
    assert_ok(fh_survey_stop(y->survey));
    assert_ok(fh_survey_advance(y->survey, &y->info));
    assert_int_equal(y->info.status, FH_SURVEY_STOPPED);
    assert_true(y->info.unexplored_count > 0);
    assert_nothing_unsettled_is_claimed(y);
    y->def.max_bytes = bytes;
    survey_yard(y);
    assert_int_equal(y->info.status, FH_SURVEY_OUT_OF_MEMORY);
    assert_true(y->info.place_count > 4 && y->info.bytes <= bytes);
    assert_nothing_unsettled_is_claimed(y);
}

static void assert_refused(const yard *y, const char *why) {
    fh_survey *loaded = NULL;
    assert_int_equal(fh_survey_load(y->stage->world, &y->def, first.bytes, first.size, &loaded), FH_ERROR_BAD_SNAPSHOT);
    assert_null(loaded);
    assert_non_null(strstr(fh_world_error(y->stage->world), why));
}

static void loads_what_it_saved_and_refuses_what_is_stale(stage *s) {
    yard *y = begin_pit(s);
    survey_yard(y);
    save_survey(y->survey, &first);
    assert_int_equal(fh_survey_save(y->survey, second.bytes, first.size - 1, &second.size), FH_ERROR_CAPACITY);
    replay_proof(y, finding_of(y, 0).proof);
    uint64_t hash = fh_world_hash(s->world);
    fh_route_destroy(y->route);
    fh_survey_destroy(y->survey);
    y->route = NULL;
    y->survey = NULL;
    /* The lift has moved on, which makes nothing stale. */
    assert_ok(fh_survey_load(s->world, &y->def, first.bytes, first.size, &y->survey));
    save_survey(y->survey, &second);
    assert_same_saves();
    replay_proof(y, finding_of(y, 0).proof);
    assert_true(fh_world_hash(s->world) == hash);

    fh_survey_def def = y->def;
    y->def.settings.air.response_time *= 2;
    assert_refused(y, "stale");
    y->def = def;
    y->def.buttons |= FH_SURVEY_SPRINT;
    assert_refused(y, "stale");
    y->def = def;
    s->parts[s->part_count - 1].travel.y = 1.1;
    assert_refused(y, "stale");
    s->parts[s->part_count - 1].travel.y = 1;
    first.bytes[first.size / 2] ^= 1;
    assert_refused(y, "damaged");
    first.bytes[first.size / 2] ^= 1;
    assert_ok(fh_collider_teleport(s->world, s->parts[0].id, (fh_pos){0, 0.01, 0}, fh_quat_identity()));
    assert_refused(y, "stale");
}

#define ASSERT_BAD_DEF(change, result, field)                                                                          \
    do {                                                                                                               \
        fh_survey_def def = y->def;                                                                                    \
        (change);                                                                                                      \
        assert_bad_def(y, &def, result, field);                                                                        \
    } while (0)

static void assert_bad_def(yard *y, const fh_survey_def *def, fh_result result, const char *field) {
    assert_int_equal(fh_survey_create(y->stage->world, def, &y->survey), result);
    assert_null(y->survey);
    assert_non_null(strstr(fh_world_error(y->stage->world), field));
}

static void names_what_is_wrong_with_a_def(stage *s) {
    yard *y = begin_pit(s);
    ASSERT_BAD_DEF(def.starts = NULL, FH_ERROR_NULL, "starts");
    ASSERT_BAD_DEF(def.pose = NULL, FH_ERROR_NULL, "pose");
    ASSERT_BAD_DEF(def.start_count = 0, FH_ERROR_INVALID, "start_count");
    ASSERT_BAD_DEF(def.dt = NAN, FH_ERROR_INVALID, "dt");
    ASSERT_BAD_DEF(def.spacing = 0.01F, FH_ERROR_INVALID, "spacing");
    ASSERT_BAD_DEF(def.worker_count = 0, FH_ERROR_INVALID, "worker_count");
    ASSERT_BAD_DEF(def.settings.walk.speed = -1, FH_ERROR_INVALID, "speed");
    ASSERT_BAD_DEF(y->platforms[0].period = 0, FH_ERROR_INVALID, "period");
    ASSERT_BAD_DEF(y->goals[0].x = INFINITY, FH_ERROR_INVALID, "goals");
    y->goals[0].x = 0;
    ASSERT_BAD_DEF(y->platforms[0].collider.generation += 2, FH_ERROR_STALE_ID, "collider");
}

typedef struct ration {
    long left, held;
} ration;

static void *allocate_rationed(size_t size, void *context) {
    ration *r = context;
    r->held += r->left != 0;
    return r->left-- == 0 ? NULL : malloc(size);
}

static void release_rationed(void *memory, size_t size, void *context) {
    (void)size;
    ((ration *)context)->held--;
    free(memory);
}

/* Each allocation fails in turn. The survey also outlives its world. */
static void survives_any_failure_to_allocate(void **state) {
    (void)state;
    bool completed = false;
    for (long allowed = 0; !completed; allowed++) {
        ration r = {-1, 0};
        fh_world_def world_def = fh_default_world_def();
        world_def.allocator = (fh_allocator){allocate_rationed, release_rationed, &r};
        fh_world *world = NULL;
        fh_box_def box = fh_default_box_def();
        fh_collider_def plinth = fh_default_collider_def();
        assert_ok(fh_world_create(&world_def, &world));
        assert_ok(fh_shape_create_box(world, &box, &plinth.shape));
        assert_ok(fh_collider_create(world, &plinth, NULL));
        fh_survey_def def = fh_default_survey_def();
        def.starts = def.goals = &(fh_pos){0, 0.5, 0};
        def.start_count = def.goal_count = 1;
        def.buttons = 0;
        fh_survey *survey = NULL;
        r.left = allowed;
        fh_result result = fh_survey_create(world, &def, &survey);
        fh_world_destroy(world);
        fh_survey_info info = {.status = FH_SURVEY_RUNNING};
        while (result == FH_OK && info.status == FH_SURVEY_RUNNING) {
            assert_ok(fh_survey_advance(survey, &info));
        }
        completed = r.left >= 0;
        assert_true(completed ? info.status == FH_SURVEY_COMPLETE && info.finding_count == 1
                              : result == FH_ERROR_OUT_OF_MEMORY || info.status == FH_SURVEY_OUT_OF_MEMORY);
        fh_survey_destroy(survey);
        assert_int_equal(r.held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SURVEY_WALK(gives_the_same_bytes_on_any_workers_and_leaves_the_world_alone),
        SURVEY_WALK(claims_no_trap_and_no_unreachable_goal_when_it_ends_early),
        SURVEY_WALK(stops_when_told_and_keeps_to_its_memory),
        SURVEY_WALK(loads_what_it_saved_and_refuses_what_is_stale),
        SURVEY_WALK(names_what_is_wrong_with_a_def),
        cmocka_unit_test(survives_any_failure_to_allocate),
    };
    return cmocka_run_group_tests(tests, NULL, end_yard);
}
