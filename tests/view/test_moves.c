/* The keys and buttons for crouching, sprinting, dashing, dropping, flying and diving, and how those moves look. */
#include "rig.h"

#define SPEED 3.756 /* m/s */
#define CLOSE 0.02  /* m, or m/s */
#define INSTANT FLOOR_SCENE "response_time = 0\n"
#define SHELF "[object shelf]\nposition = 0 1 0\nscale = 4 0.1 4\none_way = true\n"
#define WATER "[object water]\nposition = 0 2 0\nscale = 4 4.2 4\nvolume = water\n"
#define PLANET "[object planet]\nposition = 0 0 0\nscale = 4\ngravity_radius = 9\n[character player]\n"
#define SIDE_CAMERA "[camera]\nmode = fixed\nposition = 5 0.9 0\ntarget = 0 0.9 0\n"

static struct picture first, second;

static void keys_crouch_and_sprint_while_they_are_held(void **state) {
    (void)state;
    const struct play *play = rig_open("[camera]\nmode = first_person\n" INSTANT, (struct session){0});
    double eyes = play->game.viewpoint.camera.view.position.y;
    rig_send("keydown w keydown c");
    rig_frames(40);
    assert_int_equal(rig_player().animation, FH_ANIMATION_SNEAK);
    assert_near(play->game.viewpoint.camera.view.position.y, 0.55 * eyes, CLOSE);
    rig_send("keyup c keydown Shift_L");
    rig_frames(40);
    assert_near(rig_player().velocity.z, 1.6 * SPEED, CLOSE);
    assert_near(play->game.viewpoint.camera.view.position.y, eyes, CLOSE);
    rig_send("keyup Shift_L keyup w");
}

static void a_dash_goes_its_length_and_rests_before_the_next(void **state) {
    (void)state;
    rig_open(INSTANT, (struct session){0});
    rig_send("key e");
    rig_frames(20);
    rig_send("key e");
    rig_frames(30);
    assert_near(rig_player().position.z, 3.6, CLOSE);
    rig_send("key e");
    rig_frames(30);
    assert_near(rig_player().position.z, 7.2, CLOSE);
}

static void a_tap_drops_through(void **state) {
    (void)state;
    rig_open(SHELF FLOOR_SCENE "position = 0 1.05 0\n", (struct session){0});
    rig_frames(10);
    assert_near(rig_player().position.y, 1.05, CLOSE);
    rig_send("key x");
    rig_frames(40);
    assert_near(rig_player().position.y, 0, CLOSE);
}

static void jump_and_crouch_rise_and_dive(void **state) {
    (void)state;
    rig_open(WATER FLOOR_SCENE "position = 0 2.8 0\n", (struct session){0});
    rig_send("keydown c");
    rig_frames(60);
    assert_int_equal(rig_player().locomotion, FH_LOCOMOTION_SWIMMING);
    assert_at_most(rig_player().position.y, 1.5);
    rig_send("keyup c key f keydown space");
    rig_frames(120);
    assert_int_equal(rig_player().locomotion, FH_LOCOMOTION_FLYING);
    assert_at_least(rig_player().position.y, 8);
    rig_send("keyup space key f");
    rig_frames(1);
    assert_int_equal(rig_player().locomotion, FH_LOCOMOTION_ON_FOOT);
}

static void the_camera_and_the_keys_go_round_a_planet(void **state) {
    (void)state;
    const struct play *play = rig_open(PLANET "position = 0 2 0\nmax_slope = 60\n", (struct session){0});
    rig_send("keydown w");
    for (int frame = 0; frame < 600 && rig_player().position.y > -1.99; frame++) {
        rig_frames(1);
    }
    rig_send("keyup w");
    rig_frames(60);
    assert_near(rig_player().position.y, -2, 0.3);
    vec3s up = glms_vec3_normalize(offset_between((fh_pos){0, 0, 0}, rig_player().position));
    assert_at_least(glms_vec3_dot(to_vec3s(play->game.viewpoint.camera.view.up), up), 0.9);
    assert_at_least(glms_vec3_dot(to_vec3s(play->game.stage.actors.items[0].after.up), up), 0.99);
}

static void all_the_moves_replay_to_the_same_hash(void **state) {
    (void)state;
    const struct play *play =
        rig_open("", (struct session){.scene = FOOTHOLD_ASSETS "/playground.ini", .record = "played.csv"});
    const char *const presses[] = {"keydown d keydown c",
                                   "key e",
                                   "keyup c keydown Shift_L",
                                   "key x space",
                                   "key f keydown space",
                                   "keyup space keyup Shift_L key f",
                                   "keyup d"};
    for (size_t i = 0; i < COUNT_OF(presses); i++) {
        rig_send(presses[i]);
        rig_frames(37);
    }
    rig_finish();
    const struct simulation *simulation = play->game.simulation;
    assert_int_equal(desktop_run("'%s' run '%s/playground.ini' --input played.csv --duration %.6f >summary",
                                 FOOTHOLD_TOOL, FOOTHOLD_ASSETS, (double)simulation->tick / 60),
                     0);
    assert_int_equal(read_hash("summary"), fh_world_hash(simulation->world));
}

static void picture_scene(const char *text, bool draft, struct picture *picture) {
    write_text("crouch.csv", "time,crouch\n0,1\n");
    struct play *play = rig_open(
        text, (struct session){.has_duration = true, .duration = 100, .screenshot = "last.png", .input = "crouch.csv"});
    play->key_list = false;
    play->display.draft = draft;
    rig_frames(20);
    rig_take_picture(picture);
    rig_close(NULL);
}

static void water_is_blue_and_shows_what_is_in_it(void **state) {
    (void)state;
    for (int draft = 0; draft < 2; draft++) {
        picture_scene(SIDE_CAMERA WATER FLOOR_SCENE "position = 90 0 0\n", draft, &first);
        const unsigned char *floor = first.pixels[RIG_HEIGHT * 2 / 3][RIG_WIDTH / 2];
        assert_true(floor[2] > floor[0] + 40);
        picture_scene(SIDE_CAMERA WATER FLOOR_SCENE, draft, &second);
        assert_true(count_changed(&first, &second) > 300);
    }
}

static void a_ladder_volume_is_unseen_and_a_bare_height_field_is_drawn(void **state) {
    (void)state;
    picture_scene(SIDE_CAMERA FLOOR_SCENE, false, &first);
    picture_scene(SIDE_CAMERA "[object a]\nposition = 2 1 0\nvolume = ladder\n" FLOOR_SCENE, false, &second);
    assert_int_equal(count_changed(&first, &second), 0);
    write_text("hill.txt", "3 0\n3 0\n3 0\n");
    picture_scene(SIDE_CAMERA "[object a]\nposition = 1 0 -1\nheights = hill.txt\n" FLOOR_SCENE, false, &second);
    assert_true(count_changed(&first, &second) > 10000);
}

static void a_model_with_no_crouch_of_its_own_is_squashed(void **state) {
    (void)state;
    const char *const scenes[] = {FLOOR_SCENE, FLOOR_SCENE "clip_crouch = idle\n"};
    for (int i = 0; i < 2; i++) {
        const struct play *play = rig_open(scenes[i], (struct session){0});
        rig_send("keydown c");
        rig_frames(30);
        rig_take_picture(&first);
        fh_vec3 scale = play->display.frame.instances.items[0].scale;
        assert_near(scale.y / scale.x, i == 0 ? 1 : 0.55, 1e-3);
        rig_send("keyup c");
        rig_close(NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(keys_crouch_and_sprint_while_they_are_held),
        RIG_TEST(a_dash_goes_its_length_and_rests_before_the_next),
        RIG_TEST(a_tap_drops_through),
        RIG_TEST(jump_and_crouch_rise_and_dive),
        RIG_TEST(the_camera_and_the_keys_go_round_a_planet),
        RIG_TEST(all_the_moves_replay_to_the_same_hash),
        RIG_TEST(water_is_blue_and_shows_what_is_in_it),
        RIG_TEST(a_ladder_volume_is_unseen_and_a_bare_height_field_is_drawn),
        RIG_TEST(a_model_with_no_crouch_of_its_own_is_squashed),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
