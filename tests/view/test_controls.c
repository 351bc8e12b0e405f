/* The keyboard and mouse through xdotool, and a virtual gamepad. */
#include "rig.h"

#define SPEED 3.756   /* m/s */
#define STRAIGHT 1e-3 /* m, off a line */
#define FIXED_CAMERA "[camera]\nmode = fixed\nposition = 10 5 0\ntarget = 0 0 0\n"

static fh_pos travel_for_a_second(void) {
    fh_pos from = rig_player().position;
    rig_frames(60);
    fh_pos to = rig_player().position;
    return (fh_pos){to.x - from.x, to.y - from.y, to.z - from.z};
}

static void keys_move_relative_to_the_camera(void **state) {
    (void)state;
    rig_open(FIXED_CAMERA FLOOR_SCENE "response_time = 0\n", (struct session){0});
    const struct {
        const char *commands;
        double x, z;
    } moves[] = {
        {"keydown w", -1, 0},        {"keyup w keydown s", 1, 0},    {"keyup s keydown d", 0, -1},
        {"keyup d keydown a", 0, 1}, {"keydown w", -0.7071, 0.7071}, {"keyup w a", 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        rig_send(moves[i].commands);
        fh_pos travel = travel_for_a_second();
        assert_near(travel.x, moves[i].x * SPEED, STRAIGHT);
        assert_near(travel.z, moves[i].z * SPEED, STRAIGHT);
    }
}

static void a_press_shorter_than_a_frame_counts(void **state) {
    (void)state;
    rig_open(FLOOR_SCENE, (struct session){0});
    const char *const jumps[] = {"key space", "click 3"};
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        assert_true(rig_player().on_ground);
        rig_send(jumps[i]);
        rig_frames(25);
        assert_near(rig_player().position.y, 2.5, 0.05);
        rig_frames(40);
    }
    rig_send("key w");
    assert_between(travel_for_a_second().z, 0.01, 0.1);
}

static void a_press_waits_for_the_next_tick(void **state) {
    (void)state;
    const struct play *play = rig_open("[world]\ntick_rate = 15\n" FLOOR_SCENE, (struct session){0});
    rig_send("key space");
    rig_frames(3);
    assert_int_equal(play->game.simulation->tick, 0);
    rig_frames(1);
    assert_false(rig_player().on_ground);
}

static void holding_jumps_once_and_a_quick_new_press_jumps_again(void **state) {
    (void)state;
    rig_open(FLOOR_SCENE, (struct session){0});
    rig_send("keydown space");
    rig_frames(10);
    assert_false(rig_player().on_ground);
    rig_frames(60);
    assert_true(rig_player().on_ground);
    rig_send("keyup space sleep 0.05 keydown space");
    rig_frames(2);
    assert_false(rig_player().on_ground);
}

static void the_mouse_orbits_and_movement_turns_with_it(void **state) {
    (void)state;
    const struct play *play = rig_open(FLOOR_SCENE, (struct session){0});
    const fh_camera *camera = &play->game.viewpoint.camera;
    float pitch = camera->pitch;
    rig_send("mousemove_relative 100 50");
    rig_frames(1);
    assert_true(camera->view.forward.x < -0.1); /* Facing +Z, the right is -X. */
    assert_true(camera->pitch < pitch - 0.05);
    rig_send("keydown w");
    fh_pos travel = travel_for_a_second();
    assert_near(travel.x / travel.z, camera->view.forward.x / camera->view.forward.z, STRAIGHT);

    float distance = camera->view.distance;
    rig_send("click 4");
    rig_frames(1);
    assert_true(camera->view.distance < 0.95 * distance);
}

static void the_camera_stays_in_front_of_a_wall(void **state) {
    (void)state;
    const struct play *play =
        rig_open(FLOOR_SCENE "[object wall]\nposition = 0 0 -3.5\nscale = 20 20 1\n", (struct session){0});
    rig_frames(1);
    assert_between(play->game.viewpoint.camera.view.position.z, -2.81, -2.7);
}

static void escape_frees_the_mouse_and_then_quits(void **state) {
    (void)state;
    const struct play *play = rig_open(FLOOR_SCENE, (struct session){0});
    rig_send("key Escape");
    rig_frames(1);
    rig_send("mousemove_relative 40 0");
    rig_frames(1);
    assert_false(play_is_over(play));
    assert_near(play->game.viewpoint.camera.view.forward.x, 0, STRAIGHT);
    rig_send("key Escape");
    rig_frames(1);
    assert_true(play_is_over(play));
}

static void the_view_changes_to_first_person_and_back(void **state) {
    (void)state;
    const struct play *play = rig_open(FLOOR_SCENE, (struct session){0});
    const fh_camera_view *view = &play->game.viewpoint.camera.view;
    rig_send("key v");
    rig_frames(1);
    assert_near(view->position.z, 0, STRAIGHT);
    assert_between(view->position.y, 1.5, 1.8);
    rig_send("key v");
    rig_frames(120);
    assert_true(view->position.z < -5);
}

static void pause_single_step_and_slow_motion(void **state) {
    (void)state;
    const struct simulation *simulation = rig_open(FLOOR_SCENE, (struct session){0})->game.simulation;
    rig_frames(10);
    rig_send("key p");
    rig_frames(10);
    assert_int_equal(simulation->tick, 10);
    rig_send("key n");
    rig_frames(10);
    assert_int_equal(simulation->tick, 11);
    rig_send("key p m");
    rig_frames(50);
    assert_int_equal(simulation->tick, 21);
    rig_send("key m");
    rig_frames(10);
    assert_int_equal(simulation->tick, 31);
}

static SDL_Joystick *plug_in_gamepad(void) {
    SDL_VirtualJoystickDesc description = {
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
        .vendor_id = 0x1209, /* The only one that desktop.c lets in. */
        .product_id = 0x0001,
    };
    SDL_Joystick *gamepad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
    assert_non_null(gamepad);
    rig_frames(2);
    assert_true(controls_have_gamepad());
    return gamepad;
}

static void unplug(SDL_Joystick *gamepad) {
    int device = 0;
    while (SDL_JoystickGetDeviceInstanceID(device) != SDL_JoystickInstanceID(gamepad)) {
        device++;
    }
    SDL_JoystickClose(gamepad);
    assert_int_equal(SDL_JoystickDetachVirtual(device), 0);
}

static void tilt(SDL_Joystick *gamepad, SDL_GameControllerAxis axis, double share) {
    assert_int_equal(SDL_JoystickSetVirtualAxis(gamepad, axis, (Sint16)(share * SDL_JOYSTICK_AXIS_MAX)), 0);
}

static void a_gamepad_moves_looks_and_jumps(void **state) {
    (void)state;
    const struct play *play = rig_open(FLOOR_SCENE "response_time = 0\n", (struct session){0});
    SDL_Joystick *gamepad = plug_in_gamepad();
    tilt(gamepad, SDL_CONTROLLER_AXIS_LEFTY, -0.15);
    tilt(gamepad, SDL_CONTROLLER_AXIS_RIGHTX, 0.15);
    assert_near(travel_for_a_second().z, 0, 0);
    assert_near(play->game.viewpoint.camera.view.forward.x, 0, STRAIGHT);
    tilt(gamepad, SDL_CONTROLLER_AXIS_LEFTY, -0.6);
    assert_near(travel_for_a_second().z, SPEED / 2, STRAIGHT);
    tilt(gamepad, SDL_CONTROLLER_AXIS_LEFTY, -1);
    assert_near(travel_for_a_second().z, SPEED, STRAIGHT);

    tilt(gamepad, SDL_CONTROLLER_AXIS_RIGHTX, 1);
    SDL_JoystickSetVirtualButton(gamepad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED);
    rig_frames(25);
    assert_true(play->game.viewpoint.camera.view.forward.x < -0.5);
    assert_near(rig_player().position.y, 2.5, 0.05);
    SDL_JoystickSetVirtualButton(gamepad, SDL_CONTROLLER_BUTTON_START, SDL_PRESSED);
    rig_frames(1);
    assert_true(play->paused);
    unplug(gamepad);
}

static void a_gamepad_can_be_pulled_out_and_plugged_in_again(void **state) {
    (void)state;
    rig_open(FLOOR_SCENE "response_time = 0\n", (struct session){0});
    for (int round = 0; round < 2; round++) {
        SDL_Joystick *gamepad = plug_in_gamepad();
        tilt(gamepad, SDL_CONTROLLER_AXIS_LEFTX, 1);
        assert_near(travel_for_a_second().x, -SPEED, STRAIGHT);
        unplug(gamepad);
        assert_near(travel_for_a_second().x, 0, 0);
        assert_false(controls_have_gamepad());
    }
}

static void all_devices_and_pauses_replay_to_the_same_hash(void **state) {
    (void)state;
    const struct play *play = rig_open(FLOOR_SCENE "[object wheel]\nscale = 9 0.4 9\nspin = 0 50 0\n",
                                       (struct session){.record = "played.csv"});
    rig_send("keydown w key space mousemove_relative 70 0");
    rig_frames(37);
    SDL_Joystick *gamepad = plug_in_gamepad();
    tilt(gamepad, SDL_CONTROLLER_AXIS_LEFTX, -0.43);
    tilt(gamepad, SDL_CONTROLLER_AXIS_RIGHTX, 0.77);
    rig_frames(41);
    rig_send("keyup w key p space n n r p m");
    rig_frames(33);
    unplug(gamepad);
    rig_finish();
    const struct simulation *simulation = play->game.simulation;
    const char *run = "'" FOOTHOLD_TOOL "' run scene.ini %s --duration %.6f > summary";
    assert_int_equal(desktop_run(run, "--input played.csv", (double)simulation->tick / 60), 0);
    assert_int_equal(read_hash("summary"), fh_world_hash(simulation->world));
    assert_int_equal(desktop_run(run, "", (double)simulation->tick / 60), 0);
    assert_int_not_equal(read_hash("summary"), fh_world_hash(simulation->world));
}

/* The numbers are X's key codes, which name places: 25 is where a US keyboard has W. */
static void every_action_has_a_key_on_any_layout(void **state) {
    static const struct {
        const char *name, *labels;
        int colliders, key_list, slow_motion, pause, restart;
    } LAYOUTS[] = {
        {"ru", "W A S D, G H M P R, Esc", 42, 43, 58, 33, 27},
        {"fr", "Z Q S D, G H M P R, Esc", 42, 43, 47, 33, 27},
        {"us -variant dvorak", ", A O E, G H M P R, Esc", 30, 44, 58, 27, 32},
        /* Its R is on a key that moves, and its P is where R was. */
        {"us -variant colemak", "W A R S, G H M P ;, Esc", 28, 43, 58, 27, 33},
    };
    for (size_t i = 0; i < COUNT_OF(LAYOUTS); i++) {
        const struct play *play = rig_open(FLOOR_SCENE, (struct session){0});
        assert_int_equal(desktop_run("setxkbmap %s", LAYOUTS[i].name), 0);
        rig_send("key 25");
        rig_frames(30);
        assert_true(rig_player().position.z > 0);
        char text[64];
        (void)snprintf(text, sizeof text, "key %d %d %d %d %d", LAYOUTS[i].colliders, LAYOUTS[i].key_list,
                       LAYOUTS[i].slow_motion, LAYOUTS[i].pause, LAYOUTS[i].restart);
        rig_send(text);
        rig_frames(1);
        assert_true(play->colliders && !play->key_list && play->slow && play->paused);
        assert_int_equal(play->game.simulation->tick, 0);
        (void)snprintf(text, sizeof text, "W A S D, G H M P R, Esc");
        controls_relabel(text);
        assert_string_equal(text, LAYOUTS[i].labels);
        assert_int_equal(desktop_run("setxkbmap us -variant ''"), 0);
        assert_int_equal(rig_close(state), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(keys_move_relative_to_the_camera),
        RIG_TEST(a_press_shorter_than_a_frame_counts),
        RIG_TEST(a_press_waits_for_the_next_tick),
        RIG_TEST(holding_jumps_once_and_a_quick_new_press_jumps_again),
        RIG_TEST(the_mouse_orbits_and_movement_turns_with_it),
        RIG_TEST(the_camera_stays_in_front_of_a_wall),
        RIG_TEST(escape_frees_the_mouse_and_then_quits),
        RIG_TEST(the_view_changes_to_first_person_and_back),
        RIG_TEST(pause_single_step_and_slow_motion),
        RIG_TEST(a_gamepad_moves_looks_and_jumps),
        RIG_TEST(a_gamepad_can_be_pulled_out_and_plugged_in_again),
        RIG_TEST(all_devices_and_pauses_replay_to_the_same_hash),
        RIG_TEST(every_action_has_a_key_on_any_layout),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
