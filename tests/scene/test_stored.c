/* A scene and a recording of version 1 open whole, and play as they did. A correction may move them a little. */
#include "sim/simulation.h"
#include "support/scratch.h"

#define CLOSE 0.05 /* m */

static const struct {
    int64_t tick;
    size_t spawn;
    fh_pos feet;
    fh_animation clip;
} MILESTONES[] = {
    {50, 0, {4.00, 0.11, 0}, FH_ANIMATION_RUN},       /* On the belt. */
    {125, 0, {7.41, 1.23, 0}, FH_ANIMATION_IDLE},     /* On the lift. */
    {150, 0, {7.41, 0.01, 0}, FH_ANIMATION_IDLE},     /* Dropped through it. */
    {250, 0, {13.20, 0.01, -1}, FH_ANIMATION_SNEAK},  /* After a sprint. */
    {300, 0, {14.91, 1.59, -1}, FH_ANIMATION_FLY},    /* After root motion. */
    {300, 2, {-5.10, 0.01, -2.63}, FH_ANIMATION_IDLE} /* One from the spawn list. */
};

static void version_1_plays_as_it_did(void **state) {
    (void)state;
    const struct scene *scene = expect_scene_file(STORED_FOLDER "/scene.ini", MODEL_GEOMETRY);
    struct input_script script = {0};
    assert_true(input_script_load(&script, STORED_FOLDER "/recording.csv", scene, &test_report));
    struct simulation *simulation = simulation_create(scene, 1, &test_report);
    assert_non_null(simulation);
    assert_string_equal(test_warnings, "");
    assert_int_equal(script.rows.count, 11);
    assert_int_equal(simulation->colliders.count, 8);
    for (size_t i = 0; i < COUNT_OF(MILESTONES); i++) {
        while (simulation->tick < MILESTONES[i].tick) {
            assert_true(simulation_replay(simulation, &script, NULL, &test_report));
            assert_true(simulation_step(simulation, &test_report));
        }
        fh_character_state now;
        fh_character_id who = simulation->characters[MILESTONES[i].spawn];
        assert_int_equal(fh_character_get_state(simulation->world, who, &now), FH_OK);
        expect_near(now.position.x, MILESTONES[i].feet.x, CLOSE);
        expect_near(now.position.y, MILESTONES[i].feet.y, CLOSE);
        expect_near(now.position.z, MILESTONES[i].feet.z, CLOSE);
        assert_int_equal(now.animation, MILESTONES[i].clip);
    }
    simulation_destroy(simulation);
    input_script_free(&script);
}

static void a_weight_of_0_is_still_read_as_1(void **state) {
    (void)state;
    expect_near(expect_scene("[character a]\nweight = 0\n")->characters.items->def.settings.mover.weight, 1, 0);
    expect_contains(test_warnings, "a weight of 0 is read as 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(version_1_plays_as_it_did),
        SCRATCH_TEST(a_weight_of_0_is_still_read_as_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
