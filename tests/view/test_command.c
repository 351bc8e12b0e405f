/* The built `foothold play`, from outside. */
#include "rig.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define TOOL "'" FOOTHOLD_TOOL "'"
#define POLL_MS 10

/* CTest ends a wait in vain. */
static void wait_for_text(pid_t process, const char *path, const char *text) {
    while (!file_has(path, text)) {
        assert_int_equal(waitpid(process, NULL, WNOHANG), 0);
        SDL_Delay(POLL_MS);
    }
}

/* Runs and jumps in real time. The trace tells when each has happened. */
static pid_t start_and_play(void) {
    write_text("scene.ini", "[camera]\nmode = fixed\n[sun]\nshadow_map = 256\n" FLOOR_SCENE);
    write_text("trace.csv", "");
    pid_t game = desktop_start("exec " TOOL " play scene.ini --size 160x120 --record played.csv --trace - "
                               "> trace.csv 2> played.txt");
    wait_for_text(game, "trace.csv", ",idle");
    assert_int_equal(desktop_run("xdotool search --sync --onlyvisible --name foothold windowfocus --sync keydown d"),
                     0);
    wait_for_text(game, "trace.csv", ",90,run");
    assert_int_equal(desktop_run("xdotool key space"), 0);
    wait_for_text(game, "trace.csv", ",air,");
    assert_int_equal(desktop_run("xdotool keyup d"), 0);
    return game;
}

static void assert_recording_replays(void) {
    const char *replay =
        TOOL " %s scene.ini --input played.csv --duration $(tail -n 1 played.csv | cut -d , -f 1) %s > again.txt";
    assert_int_equal(desktop_run(replay, "run", "--trace again.csv"), 0);
    assert_int_equal(read_hash("again.txt"), read_hash("played.txt"));
    assert_int_equal(desktop_run("cmp trace.csv again.csv"), 0);
    assert_int_equal(desktop_run(replay, "play", "--size 160x120"), 0);
    assert_int_equal(read_hash("again.txt"), read_hash("played.txt"));
}

static void what_was_played_replays_to_the_same_hash(void **state) {
    (void)state;
    pid_t game = start_and_play();
    assert_int_equal(desktop_run("xdotool key Escape"), 0);
    assert_int_equal(desktop_wait(game), 0);
    assert_recording_replays();
}

static void a_signal_keeps_the_recording(void **state) {
    (void)state;
    pid_t game = start_and_play();
    assert_int_equal(kill(game, SIGTERM), 0);
    assert_int_equal(desktop_wait(game), 0);
    assert_recording_replays();
}

static void the_playground_gives_the_same_screenshot_each_time(void **state) {
    (void)state;
    write_text("walk.csv", "time,move_x,move_z,jump\n0,0.1,-0.3,0\n1,0,-0.3,1\n");
    const char *shoot = TOOL " play --input walk.csv --size 200x120 --duration %s --screenshot %s > summary";
    assert_int_equal(desktop_run(shoot, "1.3", "first.png"), 0);
    assert_int_equal(desktop_run(shoot, "1.3", "second.png"), 0);
    assert_int_equal(desktop_run(shoot, "1.32", "later.png"), 0);
    assert_true(file_has("first.png", "PNG"));
    assert_int_equal(desktop_run("cmp first.png second.png"), 0);
    assert_int_equal(desktop_run("cmp -s first.png later.png"), 1);
}

static void a_bare_level_gets_the_mascot_on_its_ground(void **state) {
    (void)state;
    assert_int_equal(desktop_run(TOOL " play '" FOOTHOLD_ASSETS "/playground/terrace.glb' --duration 1 --size 64x64 "
                                      "--screenshot bare.png > summary"),
                     0);
    assert_true(file_has("summary", "(1 on the ground)"));
}

static void no_display_points_to_run(void **state) {
    (void)state;
    write_text("kept.csv", "kept");
    assert_int_equal(
        desktop_run("env -u DISPLAY -u SDL_VIDEODRIVER -u XDG_RUNTIME_DIR " TOOL " play --record kept.csv 2> error"),
        1);
    assert_true(file_has("error", "no display"));
    assert_true(file_has("error", "foothold run"));
    assert_true(file_has("kept.csv", "kept"));
}

static void an_old_opengl_points_to_run(void **state) {
    (void)state;
    assert_int_equal(desktop_run("MESA_GL_VERSION_OVERRIDE=2.1 " TOOL " play --duration 0 2> error"), 1);
    assert_true(file_has("error", "no OpenGL 3.3"));
    assert_true(file_has("error", "foothold run"));
}

static void a_file_that_cannot_be_written_is_refused_before_playing(void **state) {
    (void)state;
    assert_int_equal(desktop_run(TOOL " play --screenshot nowhere/shot.png 2> error"), 1);
    assert_true(file_has("error", "nowhere/shot.png"));
}

static void a_file_of_the_scene_is_never_written_over(void **state) {
    (void)state;
    write_text("spawns.txt", "0 0 0\n");
    write_text("scene.ini", FLOOR_SCENE "spawns = spawns.txt\n");
    assert_int_equal(desktop_run(TOOL " play scene.ini --duration 0 --record spawns.txt 2> error"), 1);
    assert_true(file_has("spawns.txt", "0 0 0"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_played_replays_to_the_same_hash),
        cmocka_unit_test(a_signal_keeps_the_recording),
        cmocka_unit_test(the_playground_gives_the_same_screenshot_each_time),
        cmocka_unit_test(a_bare_level_gets_the_mascot_on_its_ground),
        cmocka_unit_test(no_display_points_to_run),
        cmocka_unit_test(an_old_opengl_points_to_run),
        cmocka_unit_test(a_file_that_cannot_be_written_is_refused_before_playing),
        cmocka_unit_test(a_file_of_the_scene_is_never_written_over),
    };
    return cmocka_run_group_tests(tests, desktop_open, desktop_close);
}
