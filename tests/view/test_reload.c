/* Saving a file while the scene plays. */
#include "rig.h"

#include <string.h>

#define FRAMES_TO_NOTICE 30
#define FRAMES_TO_RETRY 6000 /* The wait grows with the time that the last try took. */
#define MODEL_SCENE "[object floor]\nmodel = floor.obj\n[character player]\n"
#define FLOOR_AT(y) "v -9 " y " -9\nv -9 " y " 9\nv 9 " y " 0\nf 1 2 3\n"
#define LIFT "[object lift]\nposition = 0 0.5 0\nscale = 3 1 3\nvelocity = 0 1 0\n"

static float player_speed(const struct play *play) {
    return play->game.scene->characters.items[0].def.settings.walk.speed;
}

static void a_saved_scene_reloads_in_place(void **state) {
    (void)state;
    const struct play *play = rig_open(FLOOR_SCENE, (struct session){0});
    rig_send("keydown w mousemove_relative 80 0");
    rig_frames(60);
    rig_send("keyup w");
    rig_frames(60);
    fh_character_state before = rig_player();
    fh_vec3 heading = play->game.viewpoint.camera.heading;
    write_text("scene.ini", FLOOR_SCENE "speed = 9\n");
    rig_frames(FRAMES_TO_NOTICE);
    assert_near(player_speed(play), 9, 0);
    assert_near(rig_player().position.z, before.position.z, 1e-6);
    assert_near(rig_player().yaw, before.yaw, 1e-6);
    assert_near(play->game.viewpoint.camera.heading.x, heading.x, 1e-5);

    rig_send("key r");
    rig_frames(1);
    assert_near(rig_player().position.z, 0, 1e-6);
}

static void a_rider_stays_on_its_lift(void **state) {
    (void)state;
    const struct play *play = rig_open(LIFT FLOOR_SCENE "position = 0 1 0\n", (struct session){0});
    rig_frames(180 - FRAMES_TO_NOTICE);
    write_text("scene.ini", LIFT FLOOR_SCENE "position = 0 1 0\nspeed = 9\n");
    rig_frames(FRAMES_TO_NOTICE);
    assert_near(player_speed(play), 9, 0);
    assert_true(rig_player().on_ground);
    assert_near(rig_player().position.y, 4, 0.02);
}

static void a_new_start_moves_the_character(void **state) {
    (void)state;
    rig_open(FLOOR_SCENE, (struct session){0});
    write_text("scene.ini", FLOOR_SCENE "position = 7 0 0\n");
    rig_frames(FRAMES_TO_NOTICE);
    assert_near(rig_player().position.x, 7, 1e-6);
}

static void a_saved_model_reloads(void **state) {
    (void)state;
    write_text("floor.obj", FLOOR_AT("0"));
    rig_open(MODEL_SCENE, (struct session){0});
    write_text("floor.obj", FLOOR_AT("-2"));
    rig_frames(FRAMES_TO_NOTICE + 60);
    assert_near(rig_player().position.y, -2, 0.02);
}

static void a_broken_file_shows_its_error_and_keeps_the_old_scene(void **state) {
    (void)state;
    static struct picture sound;
    static struct picture broken;
    const struct play *play = rig_open(FLOOR_SCENE, (struct session){0});
    rig_take_picture(&sound);
    write_text("scene.ini", FLOOR_SCENE "speed = fast\n");
    rig_frames(FRAMES_TO_NOTICE);
    assert_non_null(strstr(play->reload_error, "scene.ini:6:"));
    assert_int_equal(play->game.simulation->tick, FRAMES_TO_NOTICE);
    assert_true(rig_player().on_ground);
    rig_take_picture(&broken);
    assert_true(count_darker(&sound, &broken) > 4000);

    write_text("scene.ini", FLOOR_SCENE "speed = 9\n");
    rig_frames(FRAMES_TO_NOTICE);
    assert_string_equal(play->reload_error, "");
    assert_near(player_speed(play), 9, 0);
}

static void a_model_that_comes_after_its_scene_is_found(void **state) {
    (void)state;
    const struct play *play = rig_open(FLOOR_SCENE, (struct session){0});
    write_text("scene.ini", "[object floor]\nmodel = late.obj\n[character player]\n");
    rig_frames(FRAMES_TO_NOTICE);
    assert_non_null(strstr(play->reload_error, "late.obj"));
    write_text("late.obj", FLOOR_AT("-2"));
    rig_frames(FRAMES_TO_RETRY);
    assert_near(rig_player().position.y, -2, 0.02);
}

static void a_recording_keeps_its_scene(void **state) {
    (void)state;
    const struct play *play = rig_open(FLOOR_SCENE "speed = 2\n", (struct session){.record = "played.csv"});
    write_text("scene.ini", FLOOR_SCENE "speed = 9\n");
    rig_frames(FRAMES_TO_NOTICE);
    assert_near(player_speed(play), 2, 0);
    assert_non_null(strstr(play->notice, "recording"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_saved_scene_reloads_in_place),
        RIG_TEST(a_rider_stays_on_its_lift),
        RIG_TEST(a_new_start_moves_the_character),
        RIG_TEST(a_saved_model_reloads),
        RIG_TEST(a_broken_file_shows_its_error_and_keeps_the_old_scene),
        RIG_TEST(a_model_that_comes_after_its_scene_is_found),
        RIG_TEST(a_recording_keeps_its_scene),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
