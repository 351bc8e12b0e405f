/* What reaches the pixels. Each test compares two pictures that differ in one thing. */
#include "rig.h"

#include <stdlib.h>
#include <string.h>

/* It sees the mascot from its side, against the sky. */
#define SIDE_CAMERA "[camera]\nmode = fixed\nposition = 3 0.9 0\ntarget = 0 0.9 0\n"
#define HIGH_CAMERA "[camera]\nmode = fixed\nposition = 0 8 8\ntarget = 0 0 0\n"
#define HIGH_SUN "[sun]\nposition = 3 12 0\n"
#define SLAB "[object slab]\nposition = 3 3 0\nscale = 2 0.1 2\n"
#define UNATTENDED ((struct session){.has_duration = true, .duration = 100, .screenshot = "last.png"})

static struct picture first, second;

static void picture_scene(const char *text, struct picture *picture) {
    rig_open(text, UNATTENDED)->key_list = false;
    rig_take_picture(picture);
    rig_close(NULL);
}

static void the_pose_changes_the_pixels(void **state) {
    (void)state;
    struct play *play = rig_open(SIDE_CAMERA FLOOR_SCENE, UNATTENDED);
    play->key_list = false;
    struct clip_blend *clips = &play->game.stage.actors.items[0].after.clips;
    rig_take_picture(&first);
    rig_take_picture(&second);
    assert_memory_equal(&first, &second, sizeof first);
    for (int animation = FH_ANIMATION_RUN; animation <= FH_ANIMATION_FLY; animation++) {
        clips->layers[animation - 1].weight = 0;
        clips->layers[animation].weight = 1;
        rig_take_picture(&second);
        assert_true(count_changed(&first, &second) > 500);
        clips->layers[animation].phase = 0.7F;
        rig_take_picture(&first);
        assert_true(count_changed(&first, &second) > 100);
    }
}

/* The same simulation twice, but in the second the run is drawn with the idle clip. */
static void running_plays_the_run_clip(void **state) {
    (void)state;
    write_text("run.csv", "time,move_x,move_z,jump\n0,0,0.3,0\n");
    struct session session = UNATTENDED;
    session.input = "run.csv";
    const char *const scenes[] = {SIDE_CAMERA FLOOR_SCENE, SIDE_CAMERA FLOOR_SCENE "clip_run = idle\n"};
    for (int i = 0; i < 2; i++) {
        rig_open(scenes[i], session)->key_list = false;
        rig_frames(30);
        rig_take_picture(i == 0 ? &first : &second);
        rig_close(NULL);
    }
    assert_true(count_changed(&first, &second) > 500);
}

static void an_object_casts_a_shadow_unless_told_not_to(void **state) {
    (void)state;
    picture_scene(HIGH_CAMERA HIGH_SUN FLOOR_SCENE SLAB "casts_shadow = false\n", &first);
    picture_scene(HIGH_CAMERA HIGH_SUN FLOOR_SCENE SLAB, &second);
    assert_between(count_darker(&first, &second), 800, 2000); /* 4 square metres */
    assert_int_equal(count_darker(&second, &first), 0);
}

static void a_spot_shows_where_the_player_will_land(void **state) {
    (void)state;
#define SUNLESS HIGH_CAMERA "[sun]\nintensity = 0\n" FLOOR_SCENE
    picture_scene(SUNLESS "position = 0 500 0\n", &first);
    picture_scene(SUNLESS "position = 0 15 0\n", &second);
    assert_between(count_darker(&first, &second), 40, 300);
}

static void a_given_shadow_volume_ends_where_it_says(void **state) {
    (void)state;
    picture_scene(HIGH_CAMERA HIGH_SUN "size = 3\nnear = 1\nfar = 20\nshadow_map = 256\n" FLOOR_SCENE SLAB, &first);
    picture_scene(HIGH_CAMERA HIGH_SUN "size = 16\nnear = 1\nfar = 20\nshadow_map = 256\n" FLOOR_SCENE SLAB, &second);
    assert_true(count_darker(&first, &second) > 500);
}

/* The camera sees only floor, on which a low sun lays the mascot's shadow. */
static void the_pose_changes_the_shadow(void **state) {
    (void)state;
    struct play *play =
        rig_open("[camera]\nmode = fixed\nposition = -3 3 0.1\ntarget = -3 0 0\n"
                 "[sun]\nposition = 10 3 0\nintensity = 8\n[world]\nambient = 0.1 0.1 0.1\n" FLOOR_SCENE,
                 UNATTENDED);
    play->key_list = false;
    rig_take_picture(&first);
    struct clip_blend *clips = &play->game.stage.actors.items[0].after.clips;
    clips->layers[FH_ANIMATION_IDLE].weight = 0;
    clips->layers[FH_ANIMATION_JUMP].weight = 1;
    rig_take_picture(&second);
    assert_true(count_darker(&first, &second) > 300);
    assert_true(count_darker(&second, &first) > 300);
}

static void a_floor_under_a_low_sun_does_not_shadow_itself(void **state) {
    (void)state;
#define LOW_SUN HIGH_CAMERA "[sun]\nposition = 10 1.5 4\nintensity = 12\n[character player]\nposition = 0 -500 0\n"
    picture_scene(LOW_SUN "[object floor]\nscale = 90 1 90\nrotation = 3 20 0\ncasts_shadow = false\n", &first);
    picture_scene(LOW_SUN "[object floor]\nscale = 90 1 90\nrotation = 3 20 0\n", &second);
    assert_memory_equal(&first, &second, sizeof first);
}

static void a_thousand_kilometres_out_looks_the_same(void **state) {
    (void)state;
    picture_scene("[object floor]\nposition = 0 -0.5 0\nscale = 9 1 9\n[character player]\n", &first);
    picture_scene("[object floor]\nposition = 1e6 -0.5 1e6\nscale = 9 1 9\n[character player]\nposition = 1e6 0 1e6\n",
                  &second);
    assert_true(count_changed(&first, &second) < 20);
}

static const unsigned char *low_centre(const struct picture *picture) {
    return picture->pixels[RIG_HEIGHT * 2 / 3][RIG_WIDTH * 2 / 3];
}

static void a_level_that_lost_its_materials_gets_the_grid(void **state) {
    (void)state;
    write_text("level.obj", "mtllib lost.mtl\nusemtl stone\nv -90 0 -90\nv -90 0 90\nv 90 0 0\nf 1 2 3\n");
    picture_scene("[object level]\nmodel = level.obj\n[character player]\n", &first);
    assert_true(low_centre(&first)[1] > low_centre(&first)[2] + 30);
}

/* The slope is close to the one at which the grid changes its axes, where rounding could pick either. */
static void the_grid_is_clean_far_from_a_models_origin(void **state) {
    (void)state;
    write_text("near.obj", "v -20 -28 20\nv 20 -28 20\nv 0 28 -20\nf 1 2 3\n");
    write_text("far.obj", "v 4980 -28 5020\nv 5020 -28 5020\nv 5000 28 4980\nf 1 2 3\n");
#define SLOPE                                                                                                          \
    "[camera]\nmode = fixed\nposition = 0 1 2\ntarget = 0 0 0\n[character player]\nposition = 0 0 90\n[object "        \
    "slope]\n"
    picture_scene(SLOPE "model = near.obj\n", &first);
    picture_scene(SLOPE "model = far.obj\nposition = -5000 0 -5000\n", &second);
    assert_true(count_darker_by(&first, &second, 6) < RIG_WIDTH * RIG_HEIGHT / 100);
}

static void a_bare_level_is_lit_under_its_roof(void **state) {
    (void)state;
    write_text("hall.obj", "v -90 0 -90\nv -90 0 90\nv 90 0 0\nv -90 6 -90\nv 90 6 0\nv -90 6 90\nf 1 2 3\nf 4 5 6\n");
    struct session session = UNATTENDED;
    session.scene = "hall.obj";
    struct lantern *lantern = &rig_open("", session)->game.viewpoint.lantern;
    rig_take_picture(&first);
    lantern->brightness = 0;
    rig_take_picture(&second);
    assert_true(count_darker_by(&first, &second, 10) > 10000);
}

static void colliders_are_coloured_by_slope(void **state) {
    (void)state;
    const int turns[] = {45, 55};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        char scene[512];
        (void)snprintf(scene, sizeof scene,
                       HIGH_CAMERA "[character player]\nposition = 50 0 0\n"
                                   "[object ramp]\nposition = 1 0 0\nscale = 9 0.1 9\nrotation = %d 0 0\n",
                       turns[i]);
        rig_open(scene, (struct session){0});
        rig_send("key g h");
        rig_frames(1);
        rig_take_picture(&first);
        const unsigned char *pixel = first.pixels[RIG_HEIGHT * 2 / 3][RIG_WIDTH / 2];
        int red_over_green = pixel[0] - pixel[1];
        assert_true(turns[i] > 50 ? red_over_green > 50 : red_over_green < -50);
        rig_close(NULL);
    }
}

static void the_key_list_can_be_hidden(void **state) {
    (void)state;
    rig_open(FLOOR_SCENE, (struct session){0});
    rig_frames(1);
    rig_take_picture(&first);
    rig_send("key h");
    rig_frames(1);
    rig_take_picture(&second);
    assert_true(count_darker(&second, &first) > 5000);
}

static void the_draft_picture_shows_the_same_scene_and_shadow(void **state) {
    (void)state;
    const struct play *play = rig_open(HIGH_CAMERA HIGH_SUN FLOOR_SCENE SLAB, (struct session){0});
    rig_send("key F10 F10");
    rig_frames(1);
    rig_take_picture(&first);
    rig_send("key F10");
    rig_frames(1);
    rig_take_picture(&second);
    assert_true(play->display.target.draft);
    assert_between(count_changed(&first, &second), 1, 800);
}

static void text_shows_without_a_system_font(void **state) {
    (void)state;
    struct font *font = &rig_open(FLOOR_SCENE, UNATTENDED)->display.canvas.font;
    rig_take_picture(&first);
    int height = font->height;
    font_destroy(font);
    assert_true(font_create(font, height, (const char *[]){"missing.ttf", NULL}));
    rig_take_picture(&second);
    int white = 0;
    for (int i = 0; i < RIG_WIDTH * RIG_HEIGHT; i++) {
        white += memcmp(second.pixels[i / RIG_WIDTH][i % RIG_WIDTH], "\xFF\xFF\xFF", 3) == 0;
    }
    assert_between(white, 500, 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_pose_changes_the_pixels),
        RIG_TEST(running_plays_the_run_clip),
        RIG_TEST(an_object_casts_a_shadow_unless_told_not_to),
        RIG_TEST(a_spot_shows_where_the_player_will_land),
        RIG_TEST(a_given_shadow_volume_ends_where_it_says),
        RIG_TEST(the_pose_changes_the_shadow),
        RIG_TEST(a_floor_under_a_low_sun_does_not_shadow_itself),
        RIG_TEST(a_thousand_kilometres_out_looks_the_same),
        RIG_TEST(a_level_that_lost_its_materials_gets_the_grid),
        RIG_TEST(the_grid_is_clean_far_from_a_models_origin),
        RIG_TEST(a_bare_level_is_lit_under_its_roof),
        RIG_TEST(colliders_are_coloured_by_slope),
        RIG_TEST(the_key_list_can_be_hidden),
        RIG_TEST(the_draft_picture_shows_the_same_scene_and_shadow),
        RIG_TEST(text_shows_without_a_system_font),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
