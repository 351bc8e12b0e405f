/* Each of the playground's moves and surfaces, through `foothold run` with a scripted input. */
#include "desktop.h"
#include "model/vectors.h"

#include <stdlib.h>
#include <string.h>

#define RATE 60
#define LONGEST_RUN 12 /* s */
#define LINE_SIZE 256
#define SPEED 5.0  /* m/s */
#define CLOSE 0.05 /* m, or m/s */
#define RIM 3.0    /* m high, as the next is. */
#define PIER 1.0
#define PLANET ((fh_pos){14.6, 12.5, 16.4})
#define PLANET_RADIUS 2.6
#define OPEN_GRASS "2 0 14"
#define WALK "time,move_x,move_z"

struct row {
    fh_pos feet;
    bool on_ground;
    char clip[LINE_SIZE];
};

static struct row trace[LONGEST_RUN * RATE + 1];
static int last_tick;

static void read_trace(void) {
    FILE *file = fopen("trace.csv", "r");
    char line[LINE_SIZE];
    assert_non_null(fgets(line, sizeof line, file));
    for (int tick = 0; tick <= last_tick; tick++) {
        assert_non_null(fgets(line, sizeof line, file));
        struct row *row = &trace[tick];
        char *cell = strstr(line, "player,") + strlen("player");
        row->feet.x = strtod(cell + 1, &cell);
        row->feet.y = strtod(cell + 1, &cell);
        row->feet.z = strtod(cell + 1, &cell);
        row->on_ground = strncmp(cell, ",ground,", strlen(",ground,")) == 0;
        assert_true(row->on_ground || strncmp(cell, ",air,", strlen(",air,")) == 0);
        line[strcspn(line, "\n")] = '\0';
        (void)snprintf(row->clip, sizeof row->clip, "%s", strrchr(line, ',') + 1);
    }
    assert_int_equal(fclose(file), 0);
}

/* Plays input.csv in the playground, with the player's start changed and no companion. */
static void run_file(const char *start, int seconds) {
    last_tick = seconds * RATE;
    assert_int_equal(
        desktop_run(
            "sed -e 's|^position = 0 0 12.4$|position = %s|' -e 's|= playground/|= %s/playground/|' "
            "-e '/^.character companion/,$d' '%s/playground.ini' >scene.ini && '%s' run scene.ini --input input.csv "
            "--duration %d --trace trace.csv >summary 2>warnings && test ! -s warnings",
            start, FOOTHOLD_ASSETS, FOOTHOLD_ASSETS, FOOTHOLD_TOOL, seconds),
        0);
    read_trace();
}

static void run(const char *start, int seconds, const char *input) {
    write_text("input.csv", input);
    run_file(start, seconds);
}

static const struct row *at(double seconds) { return &trace[lround(seconds * RATE)]; }
static double eastward_speed(double seconds) { return (at(seconds)->feet.x - at(seconds)[-1].feet.x) * RATE; }
static double planet_height(const struct row *row) {
    return vector_length(vector_between(PLANET, row->feet)) - PLANET_RADIUS;
}

static double highest(void) {
    double height = -HUGE_VAL;
    for (int tick = 0; tick <= last_tick; tick++) {
        height = fmax(height, trace[tick].feet.y);
    }
    return height;
}

#define assert_stands_at(seconds, height)                                                                              \
    (assert_true(at(seconds)->on_ground), assert_near(at(seconds)->feet.y, height, CLOSE))

static void the_tunnel_takes_a_crouch_and_standing_waits_for_its_end(void **state) {
    (void)state;
    run("3 0 11.65", 4, WALK ",crouch\n0,1,0,0\n0.8,0,0,0\n1,1,0,1\n1.6,0,0,0\n2.5,1,0,0\n3.5,0,0,0\n");
    assert_at_most(at(1)->feet.x, 5);
    assert_string_equal(at(1.5)->clip, "sneak");
    assert_near(eastward_speed(1.5), SPEED / 2, 2 * CLOSE);
    assert_string_equal(at(2.4)->clip, "crouch");
    assert_at_least(at(3.5)->feet.x, 8.3);
    assert_string_equal(at(3.5)->clip, "run");
}

static void sprinting_is_faster(void **state) {
    (void)state;
    run("2 0 9.3", 1, WALK ",sprint\n0,1,0,1\n");
    assert_near(eastward_speed(1), 1.6 * SPEED, CLOSE);
}

static void a_jump_is_as_given_and_can_be_cut_or_repeated_once(void **state) {
    (void)state;
    run(OPEN_GRASS, 1, "time,jump\n0,1\n");
    assert_near(highest(), 2.1, CLOSE);
    assert_near(at(0.382)->feet.y, highest(), 1e-3);
    run(OPEN_GRASS, 1, "time,jump\n0,1\n0.05,0\n");
    assert_between(highest(), 0.8, 1);
    run(OPEN_GRASS, 2, "time,jump\n0,1\n0.37,0\n0.39,1\n0.8,0\n0.82,1\n");
    assert_near(highest(), 4.2, CLOSE);
}

static void ice_keeps_a_runner_sliding(void **state) {
    (void)state;
    run("1 0 16", 1, WALK "\n0,1,0\n0.6,0,0\n");
    assert_stands_at(1, 0.1);
    assert_at_least(eastward_speed(1), 3);
    run("1 0 9", 1, WALK "\n0,1,0\n0.6,0,0\n");
    assert_at_most(eastward_speed(1), 0.5);
}

static void the_conveyor_carries(void **state) {
    (void)state;
    run("11 0.2 11.9", 1, WALK "\n");
    assert_near(at(1)->feet.x, 13.5, CLOSE);
    assert_string_equal(at(1)->clip, "idle");
}

static void the_bumper_knocks_back(void **state) {
    (void)state;
    run("16.9 0 13", 1, WALK "\n0,1,0\n0.3,0,0\n");
    assert_at_most(eastward_speed(0.35), -4);
    assert_at_most(at(0.5)->feet.x, 16.4);
}

static void the_cone_is_never_ground(void **state) {
    (void)state;
    run("17.3 1 16.6", 4, WALK "\n");
    for (int tick = 0; tick <= last_tick; tick++) {
        assert_false(trace[tick].on_ground && trace[tick].feet.y > CLOSE);
    }
    assert_stands_at(4, 0);
    assert_at_least(at(4)->feet.x, 18.5);
}

static void one_way_platforms_are_jumped_and_dropped_through(void **state) {
    (void)state;
    run("18.7 0 9", 4, "time,jump,drop_through\n0,1,0\n0.9,0,0\n1,1,0\n2,0,1\n2.05,0,0\n3,0,1\n3.05,0,0\n");
    assert_stands_at(0.9, RIM / 2);
    assert_stands_at(1.9, RIM);
    assert_stands_at(2.9, RIM / 2);
    assert_stands_at(3.9, 0);
}

static void only_the_teal_pier_guards_its_ledge(void **state) {
    (void)state;
    run("6 1 20.4", 3, WALK "\n0,0,0.5\n2,0.3,0.3\n");
    assert_stands_at(2, PIER);
    assert_at_least(at(2)->feet.z, 23.1);
    assert_stands_at(3, PIER);
    run("3.6 1 20.4", 2, WALK "\n0,0,0.5\n1.5,0,0\n");
    assert_stands_at(2, 0);
    run("6 1 22", 3, WALK "\n0,0,-0.5\n1.5,0,0\n2,1,0\n");
    assert_stands_at(1.9, 0);
}

static double height_past_the_piers_end(const char *start) {
    run(start, 3, WALK "\n0,0,0.1\n");
    int tick = 0;
    while (tick < last_tick && trace[tick].feet.z < 23.68) {
        tick++;
    }
    assert_at_least(trace[tick].feet.z, 23.68);
    return trace[tick].feet.y - trace[0].feet.y;
}

static void the_navy_pier_keeps_the_feet_level(void **state) {
    (void)state;
    assert_at_most(height_past_the_piers_end("3.6 1 23"), -CLOSE);
    assert_near(height_past_the_piers_end("8.4 1 23"), 0, 0.005);
}

static void the_ladder_leads_to_the_pool(void **state) {
    (void)state;
    run("15 0 9", 8,
        WALK ",move_y,jump\n0,0,-1,0,0\n1.8,0,0,0,0\n2.5,0,-1,0,0\n2.9,0,0,0,0\n"
             "6,0,0,-1,0\n7,0,0,0,0\n");
    assert_string_equal(at(1)->clip, "climb");
    assert_false(at(1)->on_ground);
    assert_stands_at(2.4, RIM);
    assert_string_equal(at(5.9)->clip, "swim");
    assert_near(at(5.9)->feet.y, 2.75 - 0.7 * 1.8, CLOSE);
    assert_near(at(7)->feet.y, 0.3, CLOSE);
    assert_at_least(at(8)->feet.y, 0.8);
}

static void a_swimmer_jumps_out(void **state) {
    (void)state;
    run("17 1.5 6", 2, WALK ",jump\n0,0,1,0\n0.6,0,1,1\n0.85,0,0,1\n");
    assert_string_equal(at(0.5)->clip, "swim");
    assert_stands_at(2, RIM);
}

static void flight_rises_and_stops_at_walls(void **state) {
    (void)state;
    run("-3.5 0 5", 5, WALK ",move_y,fly\n0,0,0,1,1\n0.7,0,-1,0,1\n4,0,0,0,0\n");
    assert_string_equal(at(3.9)->clip, "fly");
    assert_near(at(3.9)->feet.y, 0.7 * 6, CLOSE);
    assert_near(at(3.9)->feet.z, -6.7, CLOSE);
    assert_stands_at(5, 2.4);
}

static void root_motion_gives_the_step_and_still_collides(void **state) {
    (void)state;
    run("3 0 11.65", 1, "time,root_motion,root_x\n0,1,0.1\n");
    assert_near(at(0.2)->feet.x, 4.2, 1e-3);
    assert_near(at(1)->feet.x, 4.7, CLOSE);
}

static void the_crate_gives_way_and_stops_at_the_launch_pad(void **state) {
    (void)state;
    run("8.8 0 15", 3, WALK "\n0,1,0\n");
    assert_between(eastward_speed(0.7), 1, 3);
    assert_near(at(3)->feet.x, 13.2 - 1.1 - 1.1 - 0.3, 2 * CLOSE);
    assert_stands_at(3, 0);
}

static void the_dune_is_walked_up_and_its_hole_fallen_through(void **state) {
    (void)state;
    run("12.6 0 16.8", 3, WALK "\n0,0,0.4\n2.2,0,0\n");
    assert_near(highest(), 1.12, CLOSE);
    assert_stands_at(3, 0);
    assert_near(at(3)->feet.z, 20.2, 0.7);
}

static void the_pad_reaches_the_planet_and_two_jumps_leave_it(void **state) {
    (void)state;
    run("13.2 0.2 15.2", 8, "time,jump\n2,1\n3,0\n4,1\n4.37,0\n4.39,1\n");
    assert_true(at(1.9)->on_ground && at(3.9)->on_ground);
    assert_near(planet_height(at(1.9)), 0, CLOSE);
    assert_near(planet_height(at(3.9)), 0, CLOSE);
    assert_stands_at(8, 0);
}

/* Half way round, the feet lie further along up than the kill height. */
static void the_planet_is_walked_all_the_way_round(void **state) {
    (void)state;
    FILE *input = create_file("input.csv");
    (void)fputs("time,move_x,move_y,move_z\n", input);
    for (int tenth = 0; tenth < 40; tenth++) {
        double angle = tenth * 0.1 * SPEED / (PLANET_RADIUS + 0.3);
        double level = cos(angle) * sqrt(0.5);
        (void)fprintf(input, "%g,%f,%f,%f\n", tenth * 0.1, level, -sin(angle), level);
    }
    assert_int_equal(fclose(input), 0);
    run_file("14.6 15.1 16.4", 4);
    double lowest = HUGE_VAL;
    for (int tick = 0; tick <= last_tick; tick++) {
        assert_true(trace[tick].on_ground);
        assert_near(planet_height(&trace[tick]), 0, 2 * CLOSE);
        lowest = fmin(lowest, trace[tick].feet.y);
    }
    assert_near(lowest, PLANET.y - PLANET_RADIUS, 2 * CLOSE);
    assert_at_least(at(4)->feet.y, PLANET.y + 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_tunnel_takes_a_crouch_and_standing_waits_for_its_end),
        SCRATCH_TEST(sprinting_is_faster),
        SCRATCH_TEST(a_jump_is_as_given_and_can_be_cut_or_repeated_once),
        SCRATCH_TEST(ice_keeps_a_runner_sliding),
        SCRATCH_TEST(the_conveyor_carries),
        SCRATCH_TEST(the_bumper_knocks_back),
        SCRATCH_TEST(the_cone_is_never_ground),
        SCRATCH_TEST(one_way_platforms_are_jumped_and_dropped_through),
        SCRATCH_TEST(only_the_teal_pier_guards_its_ledge),
        SCRATCH_TEST(the_navy_pier_keeps_the_feet_level),
        SCRATCH_TEST(the_ladder_leads_to_the_pool),
        SCRATCH_TEST(a_swimmer_jumps_out),
        SCRATCH_TEST(flight_rises_and_stops_at_walls),
        SCRATCH_TEST(root_motion_gives_the_step_and_still_collides),
        SCRATCH_TEST(the_crate_gives_way_and_stops_at_the_launch_pad),
        SCRATCH_TEST(the_dune_is_walked_up_and_its_hole_fallen_through),
        SCRATCH_TEST(the_pad_reaches_the_planet_and_two_jumps_leave_it),
        SCRATCH_TEST(the_planet_is_walked_all_the_way_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
