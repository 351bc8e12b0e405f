/* Which clip plays in which state. */
#include "support/scratch.h"

#define MOST_CLIPS 16

/* `names` ends in null. */
static void expect_choice(const char *keys, char *const *names, int idle, int run, int jump, int fall) {
    struct model_clip clips[MOST_CLIPS] = {0};
    struct model model = {.clips.items = clips};
    for (; names[model.clips.count]; model.clips.count++) {
        clips[model.clips.count].name = names[model.clips.count];
    }
    const struct scene *scene = expect_scene(keys);
    int chosen[SCENE_CLIP_COUNT];
    scene_choose_clips(scene, scene->characters.items, &model, chosen, &test_report);
    assert_int_equal(chosen[FH_ANIMATION_IDLE], idle);
    assert_int_equal(chosen[FH_ANIMATION_RUN], run);
    assert_int_equal(chosen[FH_ANIMATION_JUMP], jump);
    assert_int_equal(chosen[FH_ANIMATION_FALL], fall);
}

static void the_plainest_fitting_name_wins(void **state) {
    (void)state;
    expect_choice("[character a]\n",
                  (char *[]){"Sword_Idle", "Drunk", "Jump_Idle", "Idle", "Walk", "Running_Left", "Running_A",
                             "Jump_Land", "Jump_Start", NULL},
                  3, 6, 8, 2);
    expect_choice("[character a]\n", (char *[]){"Runner|FreeFall", "Runner|jump", "Runner|walk", "Runner|IDLE", NULL},
                  3, 2, 1, 0);
    assert_string_equal(test_warnings, "");
}

static void a_key_takes_a_name_or_an_index(void **state) {
    (void)state;
    expect_choice("[character a]\nclip_idle = b\nclip_run = 0\nclip_jump = 1\nclip_fall = Rig|B\n",
                  (char *[]){"a", "Rig|B", "1", NULL}, 1, 0, 2, 1);
    assert_string_equal(test_warnings, "");
}

static void a_missing_clip_gets_a_stand_in(void **state) {
    (void)state;
    expect_choice("[character a]\nclip_run = Dahs\nclip_jump = 4\n", (char *[]){"Idle", "Dash", "Run", "Jump", NULL}, 0,
                  2, 3, 3);
    expect_contains(
        test_warnings,
        "scene.ini:2: the model has no clip \"Dahs\" among its 4, so another stands in; did you mean \"Dash\"?");
    expect_contains(test_warnings, "scene.ini:3: the model has no clip \"4\"");
    expect_contains(test_warnings, "no clip's name fits clip_fall, so Jump stands in");
    expect_choice("[character a]\n", (char *[]){NULL}, MODEL_NONE, MODEL_NONE, MODEL_NONE, MODEL_NONE);
    expect_contains(test_warnings, "the model has no clips");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_plainest_fitting_name_wins),
        SCRATCH_TEST(a_key_takes_a_name_or_an_index),
        SCRATCH_TEST(a_missing_clip_gets_a_stand_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
