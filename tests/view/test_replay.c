/* The camera in a replay, which nobody steers. */
#include "rig.h"

#include "view/framing.h"

#define BLOCK(name, position, scale) "[object " name "]\nposition = " position "\nscale = " scale "\n"

/* A corridor along X, 2 m wide, whose floor ends 0.8 m short of its far wall. The camera starts in the near side. */
#define SIDES BLOCK("left", "2 2 1.5", "10 16 1") BLOCK("right", "2 2 -1.5", "10 16 1")
#define PLAYER "[character player]\nposition = 0 0 -0.6\n"
#define CORRIDOR BLOCK("floor", "1.6 -3 0", "7.2 6 2") SIDES BLOCK("end", "6.5 2 0", "1 16 2") PLAYER
#define FIXED_CAMERA "[camera]\nmode = fixed\nposition = 0 3 6\ntarget = 0 1 0\n"

static struct play *replay(const char *scene) {
    write_text("walk.csv", "time,move_x\n0,1\n");
    return rig_open(scene, (struct session){.input = "walk.csv"});
}

static bool is_seen(const struct play *play) {
    const struct viewpoint *viewpoint = &play->game.viewpoint;
    fh_pos drawn = viewpoint->mode == SCENE_CAMERA_FIXED ? rig_player().position : viewpoint->camera.feet;
    return viewpoint_player_opacity(viewpoint) > 0.9F &&
           framing_shows_player(viewpoint, play->game.simulation->world, drawn, (float)RIG_WIDTH / RIG_HEIGHT);
}

static void the_player_is_seen_along_a_corridor_and_down_a_hole(void **state) {
    (void)state;
    const struct play *play = replay(CORRIDOR);
    double lowest = 0;
    for (int i = 0; i < 300 && lowest > -10; i++) {
        rig_frames(1);
        lowest = fmin(lowest, rig_player().position.y);
        assert_true(is_seen(play));
    }
    assert_true(lowest <= -10);
}

static void a_camera_with_room_is_left_alone(void **state) {
    (void)state;
    const struct play *play = replay(FLOOR_SCENE);
    fh_camera before = play->game.viewpoint.camera;
    rig_frames(90);
    assert_near(play->game.viewpoint.camera.heading.x, before.heading.x, 1e-4);
    assert_near(play->game.viewpoint.camera.pitch, before.pitch, 1e-4);
}

static void a_fixed_camera_gives_way_until_the_user_chooses_it(void **state) {
    (void)state;
    const struct play *play = replay(FIXED_CAMERA FLOOR_SCENE);
    rig_frames(20);
    assert_int_equal(play->game.viewpoint.mode, SCENE_CAMERA_FIXED);
    rig_frames(160);
    assert_true(is_seen(play));
    rig_send("key v v");
    rig_frames(5);
    assert_int_equal(play->game.viewpoint.mode, SCENE_CAMERA_FIXED);
    assert_false(is_seen(play));
}

int main(void) {
    const struct CMUnitTest tests[] = {RIG_TEST(the_player_is_seen_along_a_corridor_and_down_a_hole),
                                       RIG_TEST(a_camera_with_room_is_left_alone),
                                       RIG_TEST(a_fixed_camera_gives_way_until_the_user_chooses_it)};
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
