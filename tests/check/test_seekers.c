/* Characters that have a goal, in a running scene. */
#include "model/vectors.h"
#include "sim/simulation.h"
#include "support/scratch.h"

/* A floor with a wall across most of it. The goal is behind the wall. */
#define COURT                                                                                                          \
    "[object floor]\nposition = 0 -0.5 0\nscale = 8 1 6\n[object wall]\nposition = 0 3 -1\nscale = 0.2 6 4\n"          \
    "[goal flag]\nposition = 2 0 -2\n"

static struct simulation *running;

static int leave(void **state) {
    simulation_destroy(running);
    running = NULL;
    return scratch_leave(state);
}

static void start(const char *scene) {
    running = simulation_create(expect_scene(scene), 1, &test_report);
    assert_non_null(running);
}

static void run_for(double seconds) {
    for (int64_t left = scene_tick_at(running->scene, seconds); left > 0; left--) {
        assert_true(simulation_step(running, &test_report));
    }
}

static double distance_of(size_t spawn, fh_pos point) {
    fh_character_state state;
    assert_int_equal(fh_character_get_state(running->world, running->characters[spawn], &state), FH_OK);
    return vector_length(vector_between(state.position, point));
}

static void those_that_move_alike_share_a_survey_and_stay_at_their_goals(void **state) {
    (void)state;
    start(COURT "[goal corner]\nposition = 3 0 2\n"
                "[character a]\nposition = -2 0 -2\ngoal = flag\ncollide_characters = no\n"
                "[character b]\nposition = -3 0 -2\ngoal = FLAG\ncollide_characters = no\n"
                "[character c]\nposition = -3 0 -1\ngoal = corner\ncollide_characters = no\n");
    assert_int_equal(running->seekers.surveyor_count, 1);
    assert_int_equal(running->seekers.routes.count, 2);
    run_for(8);
    expect_near(distance_of(0, (fh_pos){2, 0, -2}), 0, 0.25);
    expect_near(distance_of(1, (fh_pos){2, 0, -2}), 0, 0.25);
    expect_near(distance_of(2, (fh_pos){3, 0, 2}), 0, 0.25);
    assert_string_equal(test_warnings, "");
}

static void a_chaser_needs_no_survey_until_its_quarry_leaves(void **state) {
    (void)state;
    start(COURT "[character player]\nposition = -2 0 -2\n[character dog]\nposition = -3 0 -2\ngoal = player\n");
    run_for(1);
    assert_null(running->seekers.routes.items[0].route);
    fh_character_teleport(running->world, running->characters[0], (fh_pos){2, 0, -2.5});
    run_for(6);
    expect_near(distance_of(1, (fh_pos){2, 0, -2.5}), 1.4, 0.2);
}

static void a_patient_chaser_walks_straight_until_its_survey_ends(void **state) {
    (void)state;
    start(COURT "[object raft]\nposition = -2 -0.5 8\n[character player]\nposition = -2 0 8\n"
                "[character dog]\nposition = -2 0 -2\ngoal = player\n");
    running->seekers.patient = true;
    run_for(3);
    expect_near(distance_of(1, (fh_pos){-2, 0, 2.4}), 0, 0.4);
    fh_character_teleport(running->world, running->characters[0], (fh_pos){2, 0, -2.5});
    while (seekers_prepare(&running->seekers)) {
    }
    run_for(6);
    expect_near(distance_of(1, (fh_pos){2, 0, -2.5}), 1.4, 0.2);
}

#define CROWD 40

/* They start west of x = 0, and all must get east of x = 5 without a fall. */
static void assert_crowd_crosses(const char *scene, double seconds, double shift) {
    char spawns[CROWD * 24];
    size_t size = 0;
    for (int i = 0; i < CROWD; i++) {
        int row = i / 8;
        size += (size_t)snprintf(spawns + size, sizeof spawns - size, "%d 0 %.2f\n", -3 - row, i % 8 - 4 + shift * row);
    }
    write_text("spawns.txt", spawns);
    simulation_destroy(running);
    start(scene);
    fh_character_state state;
    for (int64_t left = scene_tick_at(running->scene, seconds); left > 0; left--) {
        assert_true(simulation_step(running, &test_report));
        for (size_t i = 0; i < CROWD; i++) {
            assert_int_equal(fh_character_get_state(running->world, running->characters[i], &state), FH_OK);
            assert_true(state.position.y > -1 && (left > 1 || state.position.x > 5));
        }
    }
}

#define WEST                                                                                                           \
    "[character c]\nspawns = spawns.txt\ngoal = flag\njump_height = 1.2\n[object west]\nposition = -4 -0.5 0\nscale "  \
    "= 8 1 9\n"

static void a_crowd_crosses_a_narrow_bridge(void **state) {
    (void)state;
    assert_crowd_crosses(WEST "[object bridge]\nposition = 2.5 -0.5 0\nscale = 5 1 1.2\n"
                              "[object east]\nposition = 9 -0.5 0\nscale = 8 1 9\n[goal flag]\nposition = 10 0 0\n",
                         40, 0);
}

static void a_crowd_jumps_up_by_one_crate(void **state) {
    (void)state;
    /* Whether a crowd jams is much a matter of luck, so it starts in several ways. */
    for (int i = 0; i < 4; i++) {
        assert_crowd_crosses(WEST "[object crate]\nposition = -0.5 0.5 0\n"
                                  "[object east]\nposition = 6.5 1 0\nscale = 13 2 9\n[goal flag]\nposition = 10 2 0\n",
                             100, 0.05 * i);
    }
}

static void an_input_takes_a_seeker_over(void **state) {
    (void)state;
    start(COURT "[character a]\nposition = -2 0 -2\ngoal = flag\n");
    fh_character_input input = fh_default_character_input();
    input.crouch = true;
    assert_true(simulation_set_input(running, 0, &input, &test_report));
    run_for(1);
    expect_near(distance_of(0, (fh_pos){-2, 0, -2}), 0, 0.02);
}

static void one_with_no_way_stands_and_is_warned_of(void **state) {
    (void)state;
    start(COURT "[goal top]\nposition = 0 6 -1\n[character a]\nposition = -2 0 -2\ngoal = top\n");
    run_for(1);
    expect_near(distance_of(0, (fh_pos){-2, 0, -2}), 0, 0.02);
    assert_string_equal(test_warnings, "scene.ini:13: a has no way to top\n");
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const struct refusal REFUSALS[] = {
        {"[goal flag]\n[character a]\n", "scene.ini:1: [goal flag] needs a position"},
        {"[goal flag]\nposition = 0 0 0\n[character a]\ngoal = flog\n",
         ":4: there is no [goal] or character called \"flog\"; did you mean \"flag\"?"},
        {"[character a]\ngoal = a\n", ":2: a character cannot chase itself"},
        {"[goal b]\nposition = 0 0 0\n[character a]\ngoal = b\n[character b]\n", "both a [goal] and a character"},
        {"[character a]\n[check]\nintended = trap 1 2 3, hole 1 2 3\n", ":3: intended must be like"},
        {"[character a]\n[check]\nintended = fall 1 2\n", "but has \"fall 1 2\""},
    };
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        write_text("scene.ini", REFUSALS[i].text);
        expect_scene_refused("scene.ini", REFUSALS[i].message);
    }
}

#define SEEKER_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        SEEKER_TEST(those_that_move_alike_share_a_survey_and_stay_at_their_goals),
        SEEKER_TEST(a_chaser_needs_no_survey_until_its_quarry_leaves),
        SEEKER_TEST(a_patient_chaser_walks_straight_until_its_survey_ends),
        SEEKER_TEST(a_crowd_crosses_a_narrow_bridge),
        SEEKER_TEST(a_crowd_jumps_up_by_one_crate),
        SEEKER_TEST(an_input_takes_a_seeker_over),
        SEEKER_TEST(one_with_no_way_stands_and_is_warned_of),
        SEEKER_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
