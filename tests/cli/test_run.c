/* The real command, in a process of its own. */
#include "support/scratch.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define COMMAND_SIZE 2048
#define POLL_NANOSECONDS 1000000
#define RUN_TEST(test) cmocka_unit_test_setup_teardown(test, enter, scratch_leave)
#define IN_GERMAN "export LOCPATH=\"$PWD\" LC_ALL=commas; "
#define ENDLESS "--duration 1e9"

static int enter(void **state) {
    int status = scratch_enter(state);
    write_text("scene.ini",
               "[world]\ntick_rate = 10\n[object floor]\nposition = 0 -0.5 0\nscale = 9 1 9\n"
               "[character player]\nspeed = 1\nresponse_time = 0\n[character =odd]\nposition = -2 0 0\nyaw = -45\n");
    write_text("input.csv", "time,move_x,move_z,jump\n0.1,1,0,0\n");
    return status + setenv("FOOTHOLD", FOOTHOLD_TOOL, 1);
}

/* Starts a shell line, in which `foothold` takes the shell's place. Its streams go to the files out and err. */
static pid_t start(const char *line) {
    char command[COMMAND_SIZE];
    (void)snprintf(command, sizeof command, "exec >out 2>err; foothold() { exec \"$FOOTHOLD\" \"$@\"; }; %s", line);
    pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGINT, SIG_DFL);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    assert_true(child > 0);
    return child;
}

static void expect_exit(const char *line, int expected) {
    int status = 0;
    assert_true(waitpid(start(line), &status, 0) > 0);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != expected) {
        fail_msg("%s: wait status %d: %s", line, status, read_text("err"));
    }
}

static void expect_the_old_trace_alone(void) {
    assert_string_equal(read_text("trace.csv"), "old");
    assert_int_equal(count_files(), 5);
}

static void a_trace_has_a_row_for_each_character_and_tick(void **state) {
    (void)state;
    expect_exit("foothold run scene.ini --input input.csv --duration 0.16 --trace trace.csv", 0);
    expect_contains(read_text("out"),
                    "ticks       2 (0.2 s at 10 Hz)\ncolliders   1\ncharacters  2 (2 on the ground)\nhash   ");
    assert_string_equal(read_text("err"), "");
    expect_exit("cut -d, -f1-3,5- trace.csv", 0);
    assert_string_equal(read_text("out"), "tick,character,x,z,state,yaw,clip\n"
                                          "0,player,0.000000,0.000000,ground,0,idle\n"
                                          "0,'=odd,-2.000000,0.000000,ground,-45,idle\n"
                                          "1,player,0.000000,0.000000,ground,0,idle\n"
                                          "1,'=odd,-2.000000,0.000000,ground,-45,idle\n"
                                          "2,player,0.100000,0.000000,ground,90,run\n"
                                          "2,'=odd,-2.000000,0.000000,ground,-45,idle\n");
}

static void a_baked_scene_runs_as_the_scene_does(void **state) {
    (void)state;
    write_text("level.obj", "o Floor-col\nv -9 0 -9\nv -9 0 9\nv 9 1 0\nf 1 2 3\n"
                            "o Rock-convcol\nv 0 0 0\nv 1 0 0\nv 0 0 1\nv 0 2 0\nf 4 5 6 7\n");
    static const char HERO[] = "[character player]\nposition = -3 2 0\n";
    char text[COMMAND_SIZE];
    (void)snprintf(text, sizeof text, "[object hill]\nmodel = level.obj\ncollider_names = on\ngrip = 0.5\n%s", HERO);
    write_text("source.ini", text);
    (void)snprintf(text, sizeof text, "[object all]\nmodel = hill.fhl\n%s", HERO);
    write_text("baked.ini", text);
    expect_exit("foothold bake source.ini --out hill.fhl", 0);
    expect_contains(read_text("out"), "shapes      2\ncolliders   2\nbytes       ");
    write_text("alone.ini", "[object hill]\nmodel = level.obj\ncollider_names = on\n");
    expect_exit("foothold bake alone.ini --out alone.fhl", 0);
    expect_exit("grep -c hill/Rock-convcol hill.fhl", 0);
    expect_exit("foothold run source.ini --input input.csv --duration 3", 0);
    const char *summary = read_text("out");
    expect_exit("foothold run baked.ini --input input.csv --duration 3", 0);
    assert_string_equal(read_text("out"), summary);

    expect_exit("foothold bake level.obj --collider-names on --scale 2 --out - >level.fhl", 0);
    expect_exit("foothold run level.obj --collider-names on --scale 2 --input input.csv --duration 0.5", 0);
    summary = read_text("out");
    expect_exit("foothold run level.fhl --input input.csv --duration 0.5", 0);
    assert_string_equal(read_text("out"), summary);
    expect_exit("foothold bake level.fhl --out again.fhl", 0);
    expect_exit("cmp level.fhl again.fhl", 0);
}

static void a_baked_level_is_checked(void **state) {
    (void)state;
    write_text("small.ini", "[object floor]\nscale = 2 1 2\n[object lift]\nposition = 9 0 0\ntravel = 0 1 0\n");
    expect_exit("foothold bake small.ini --out small.fhl", 0);
    expect_contains(read_text("err"), "small.ini:3: lift is baked without its motion");
    expect_exit("foothold check small.fhl", 3);
    expect_contains(read_text("out"), "fall");
}

static void a_bake_never_costs_a_file(void **state) {
    (void)state;
    write_text("old.fhl", "old");
    expect_exit("foothold bake gone.obj --out old.fhl", 1);
    expect_exit("foothold bake old.fhl --out scene.ini", 2);
    expect_exit("foothold bake scene.ini", 2);
    expect_exit("foothold run old.fhl --duration 1 --scale 2", 2);
    assert_string_equal(read_text("old.fhl"), "old");
    expect_exit("foothold bake scene.ini --out old.fhl", 0);
    expect_exit("foothold bake old.fhl --out ./old.fhl", 1);
    expect_contains(read_text("err"), "would be written over");
}

static void standard_streams_and_threads_change_nothing(void **state) {
    (void)state;
    expect_exit("foothold run scene.ini --input input.csv --duration 2 --trace trace.csv", 0);
    const char *summary = read_text("out");
    expect_exit(" cat input.csv | foothold run scene.ini --input - --duration 2 --trace - "
                "--threads 2",
                0);
    assert_string_equal(read_text("out"), read_text("trace.csv"));
    assert_string_equal(read_text("err"), summary);
    expect_exit("foothold run - --input input.csv --duration 2 <scene.ini", 0);
    assert_string_equal(read_text("out"), summary);
    expect_exit("foothold run scene.ini --duration 2", 0);
    assert_string_not_equal(read_text("out"), summary);
}

static void a_locale_with_decimal_commas_changes_nothing(void **state) {
    (void)state;
    expect_exit("foothold run scene.ini --input input.csv --duration 0.5 --trace -", 0);
    const char *trace = read_text("out");
    expect_exit("localedef -i de_DE -f ISO-8859-1 ./commas && " IN_GERMAN "env printf %.1f 1", 0);
    assert_string_equal(read_text("out"), "1,0");
    expect_exit(IN_GERMAN "foothold run scene.ini --input input.csv --duration 0.5 --trace -", 0);
    assert_string_equal(read_text("out"), trace);
}

static void an_endless_input_is_refused_under_a_cap_on_memory(void **state) {
    (void)state;
    /* A sanitizer reserves terabytes of addresses, so it cannot start under the cap. */
    if (FOOTHOLD_SANITIZE[0]) {
        skip();
    }
    expect_exit("ulimit -v 1048576; yes | foothold run scene.ini --input - --duration 0", 1);
    expect_contains(read_text("err"), "standard input: the file is over the limit of 512 MiB");
    expect_exit("ulimit -v 262144; yes | foothold run scene.ini --input - --duration 0", 1);
    expect_contains(read_text("err"), "standard input: out of memory");
}

static void help_and_version_go_to_standard_output(void **state) {
    (void)state;
    expect_exit("foothold --help", 0);
    expect_contains(read_text("out"), "foothold run SCENE");
    expect_exit("foothold --version", 0);
    expect_contains(read_text("out"), fh_version());
}

static void bad_input_gives_1_and_a_wrong_call_2(void **state) {
    (void)state;
    write_text("trace.csv", "old");
    write_text("input.csv", "time,jump\nsoon,1\n");
    expect_exit("foothold run scene.ini --input input.csv --duration 1 --trace trace.csv", 1);
    assert_string_equal(read_text("err"), "foothold: input.csv:2: time must be a number, not \"soon\"\n");
    assert_string_equal(read_text("out"), "");
    expect_exit("foothold run scene.ini --trace trace.csv", 2);
    expect_contains(read_text("err"), "See foothold --help.");
    expect_the_old_trace_alone();
}

static void a_trace_never_replaces_a_part_of_the_scene(void **state) {
    (void)state;
    write_text("scene.ini", "[character a]\nspawns = spawns.txt\n");
    write_text("spawns.txt", "0 0 0\n");
    expect_exit("foothold run scene.ini --duration 1 --trace spawns.txt", 1);
    assert_string_equal(read_text("spawns.txt"), "0 0 0\n");
}

/* A limit on the size of files stands for a full disk. The short run fails only as it closes the file. */
static void a_full_disk_leaves_the_old_trace(void **state) {
    (void)state;
    write_text("trace.csv", "old");
    expect_exit("ulimit -f 1; foothold run scene.ini " ENDLESS " --trace trace.csv", 1);
    expect_contains(read_text("err"), "trace.csv: cannot write it: File too large");
    expect_exit("ulimit -f 1; foothold run scene.ini --duration 2 --trace trace.csv", 1);
    expect_the_old_trace_alone();
    expect_exit("ulimit -f 0; foothold run scene.ini --duration 0", 1);
}

static void a_closed_pipe_ends_the_run(void **state) {
    (void)state;
    expect_exit("{ (foothold run scene.ini " ENDLESS " --trace -); echo $? >status; } | head -n 1", 0);
    assert_string_equal(read_text("status"), "1\n");
    expect_contains(read_text("err"), "standard output: cannot write it: Broken pipe");
}

static void a_signal_leaves_the_old_trace(void **state) {
    (void)state;
    static const int SIGNALS[] = {SIGINT, SIGTERM};
    write_text("trace.csv", "old");
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        pid_t child = start("foothold run scene.ini " ENDLESS " --trace trace.csv");
        int status = 0;
        /* The sixth file is the draft. */
        while (count_files() < 6) {
            assert_int_equal(waitpid(child, &status, WNOHANG), 0);
            nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
        }
        assert_true(kill(child, SIGNALS[i]) == 0 && waitpid(child, &status, 0) == child);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGNALS[i]);
        expect_contains(read_text("err"), "so the trace was not written");
        expect_the_old_trace_alone();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RUN_TEST(a_trace_has_a_row_for_each_character_and_tick),
        RUN_TEST(a_baked_scene_runs_as_the_scene_does),
        RUN_TEST(a_baked_level_is_checked),
        RUN_TEST(a_bake_never_costs_a_file),
        RUN_TEST(standard_streams_and_threads_change_nothing),
        RUN_TEST(a_locale_with_decimal_commas_changes_nothing),
        RUN_TEST(an_endless_input_is_refused_under_a_cap_on_memory),
        RUN_TEST(help_and_version_go_to_standard_output),
        RUN_TEST(bad_input_gives_1_and_a_wrong_call_2),
        RUN_TEST(a_trace_never_replaces_a_part_of_the_scene),
        RUN_TEST(a_full_disk_leaves_the_old_trace),
        RUN_TEST(a_closed_pipe_ends_the_run),
        RUN_TEST(a_signal_leaves_the_old_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
