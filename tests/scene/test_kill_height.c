/* A scene ends a fall out of its level, and nothing else, wherever the level lies. */
#include "sim/simulation.h"
#include "support/scratch.h"

static double kill_height_of(const char *text) {
    return expect_scene(text)->characters.items->def.settings.respawn.kill_height;
}

static void it_is_20_m_under_the_lowest_that_any_collider_gets(void **state) {
    (void)state;
    write_text("heights.txt", "0 -3\n1 0\n");
    expect_near(kill_height_of("[object a]\nposition = 0 -50 0\nscale = 9 2 9\n[character c]\n"), -71, CLOSE_ENOUGH);
    expect_near(kill_height_of("[object a]\nposition = 0 90 0\n[character c]\nposition = 0 91 0\n"), 69.5,
                CLOSE_ENOUGH);
    expect_near(kill_height_of("[object a]\ntravel = 0 -30 0\n[character c]\n"), -50.5, CLOSE_ENOUGH);
    expect_near(kill_height_of("[object a]\nscale = 40 1 1\nrotation = 0 0 90\n[character c]\n"), -40, 1e-4);
    expect_near(kill_height_of("[object a]\nscale = 40 1 1\nspin = 0 9 0\n[character c]\n"), -20.5, CLOSE_ENOUGH);
    expect_near(kill_height_of("[object a]\nscale = 40 1 1\nspin = 0 0 9\n[character c]\n"), -40, 0.02);
    expect_near(kill_height_of("[object a]\nheights = heights.txt\nscale = 1 10 1\n[character c]\n"), -50,
                CLOSE_ENOUGH);
    expect_near(kill_height_of("[object a]\nposition = 0 0 -7\n[character c]\nup = 0 0 2\n"), -27.5, CLOSE_ENOUGH);
    expect_near(kill_height_of("[object a]\nposition = 0 -50 0\nshape = none\n[character c]\n"), -20, 0);
    expect_near(kill_height_of("[world]\nkill_height = -5\n[object a]\nposition = 0 -50 0\n[character c]\n"), -5, 0);
}

static void it_sinks_with_a_lift_that_never_stops(void **state) {
    (void)state;
    const struct scene *scene = expect_scene("[object lift]\nposition = 0 -0.5 0\nvelocity = 0 -10 0\n"
                                             "[character rider]\n[character faller]\nposition = 5 0 0\n");
    struct simulation *simulation = simulation_create(scene, 1, &test_report);
    assert_non_null(simulation);
    bool respawned[2] = {false, false};
    while (simulation->tick < scene_tick_at(scene, 4)) {
        assert_true(simulation_step(simulation, &test_report));
        for (int i = 0; i < 2; i++) {
            fh_character_events events;
            assert_int_equal(fh_character_get_events(simulation->world, simulation->characters[i], &events), FH_OK);
            respawned[i] = respawned[i] || (events.flags & FH_EVENT_RESPAWNED);
        }
    }
    simulation_destroy(simulation);
    assert_false(respawned[0]);
    assert_true(respawned[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(it_is_20_m_under_the_lowest_that_any_collider_gets),
        SCRATCH_TEST(it_sinks_with_a_lift_that_never_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
