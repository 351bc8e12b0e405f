/* The playground can be played as it is meant to be. A simple player steers from one spot to the next. */
#include "desktop.h"
#include "sim/simulation.h"

#include <math.h>

#define PATIENCE 1500 /* ticks for one leg */
#define JUMP_HELD 24  /* ticks, which is up to the top */
#define ARRIVED 0.25  /* m */
#define TERRACE 2.4   /* m high, as the next is. */
#define TOWER 7.0

static struct scene *scene;
static struct simulation *simulation;
static struct report report;

static int load(void **state) {
    (void)state;
    scene = scene_load(FOOTHOLD_ASSETS "/playground.ini", MODEL_GEOMETRY, &report);
    simulation = scene != NULL ? simulation_create(scene, 1, &report) : NULL;
    if (simulation != NULL) {
        /* So that no time goes to the companion's survey. */
        simulation->seekers.patient = true;
    }
    return simulation == NULL;
}

static int unload(void **state) {
    (void)state;
    simulation_destroy(simulation);
    scene_destroy(scene);
    return 0;
}

static fh_character_state player(void) {
    fh_character_state state = {0};
    assert_int_equal(fh_character_get_state(simulation->world, simulation->characters[0], &state), FH_OK);
    return state;
}

static void step(fh_character_input input) {
    assert_true(simulation_set_input(simulation, 0, &input, &report) && simulation_step(simulation, &report));
}

static void wait_until(double seconds) {
    while (simulation->tick < scene_tick_at(scene, seconds)) {
        step(fh_default_character_input());
    }
}

static double now(void) { return (double)simulation->tick / scene->world.tick_rate; }

/* Waits for the next time that is `phase` seconds into a cycle. */
static void wait_for_phase(double phase, double period) { wait_until(ceil((now() - phase) / period) * period + phase); }

static void place(double x, double y, double z) {
    assert_int_equal(fh_character_teleport(simulation->world, simulation->characters[0], (fh_pos){x, y, z}), FH_OK);
    assert_int_equal(fh_character_set_velocity(simulation->world, simulation->characters[0], (fh_vec3){0}), FH_OK);
}

/* Jumps at once if `jump` is set. False if it never stands there. */
static bool reach(double x, double y, double z, bool jump) {
    for (int tick = 0; tick < PATIENCE; tick++) {
        fh_character_state state = player();
        fh_pos way = {x - state.position.x, y - state.position.y, z - state.position.z};
        if (state.on_ground && hypot(way.x, way.z) < ARRIVED && fabs(way.y) < ARRIVED) {
            return true;
        }
        fh_character_input input = fh_default_character_input();
        input.move = (fh_vec3){(float)(2 * way.x), 0, (float)(2 * way.z)};
        input.jump = jump && tick < JUMP_HELD;
        step(input);
    }
    return false;
}

#define assert_walks_to(x, y, z) assert_true(reach(x, y, z, false))
#define assert_jumps_to(x, y, z) assert_true(reach(x, y, z, true))

static void the_route_leads_to_the_flag(void **state) {
    (void)state;
    assert_walks_to(0, TERRACE, -3);
    assert_walks_to(4.3, TERRACE, -3);
    wait_for_phase(2.9, 4);
    assert_walks_to(12.7, TERRACE, -3.6);
    assert_jumps_to(15.3, 3.4, -4.6);
    assert_jumps_to(16.3, 4.6, -7.5);
    assert_jumps_to(14.6, 5.8, -10.4);
    assert_jumps_to(11.8, TOWER, -11.5);
    assert_walks_to(10.2, TOWER, -11.5);
    wait_for_phase(3, 8);
    assert_walks_to(8.3, TOWER, -11.5);
    wait_for_phase(7, 8);
    assert_walks_to(-5.7, TOWER, -10);
    assert_jumps_to(-8.6, 8, -10);
    assert_walks_to(-9.2, 8, -10.5);
    assert_jumps_to(-11.6, 9.1, -12.6);
    assert_walks_to(-11.3, 9.1, -13.3);
    assert_jumps_to(-10.4, 10.2, -16.2);
    assert_walks_to(-9.7, 10.2, -16.6);
    assert_jumps_to(-6.9, 11.3, -18.2);
    assert_walks_to(-6.2, 11.3, -18.5);
    assert_jumps_to(-3.4, 12.4, -19.7);
}

static void only_the_teal_ramps_can_be_walked_up(void **state) {
    (void)state;
    for (int ramp = 0; ramp < 5; ramp++) {
        double x = -12.9 + 2.3 * ramp;
        place(x, 0.1, 5.5);
        assert_int_equal(reach(x, TERRACE, -3, false), ramp < 3);
    }
}

static void the_lift_goes_from_the_terrace_to_the_tower(void **state) {
    (void)state;
    place(0.3, TERRACE, -6);
    wait_until(6.6);
    assert_walks_to(0.3, TERRACE, -8.3);
    wait_until(10.6);
    assert_walks_to(-3, TOWER, -8.3);
}

static void the_pusher_sweeps_the_ledge(void **state) {
    (void)state;
    place(6.5, TERRACE, -3);
    wait_until(3);
    assert_near(player().position.y, 0, ARRIVED);
}

static void the_turntable_carries_its_rider_round(void **state) {
    (void)state;
    assert_walks_to(7.5, 0.3, 6);
    wait_until(now() + 4.5);
    assert_between(player().position.z, 1.5, 2.5);
}

static void the_companion_finds_its_way_up_the_tower_to_the_player(void **state) {
    (void)state;
    simulation->seekers.patient = false;
    place(-3, TOWER, -9);
    wait_until(40);
    fh_character_state companion = {0};
    assert_int_equal(fh_character_get_state(simulation->world, simulation->characters[1], &companion), FH_OK);
    assert_near(companion.position.y, TOWER, ARRIVED);
    assert_at_most(hypot(companion.position.x + 3, companion.position.z + 9), 2.5);
}

static void the_assets_are_what_their_script_writes(void **state) {
    (void)state;
    assert_int_equal(desktop_run("made=$(mktemp -d) && '%s/../scripts/make-assets' \"$made\" && "
                                 "diff -r -q -x reference \"$made\" '%s'; same=$?; rm -r \"$made\"; exit $same",
                                 FOOTHOLD_ASSETS, FOOTHOLD_ASSETS),
                     0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_route_leads_to_the_flag, load, unload),
        cmocka_unit_test_setup_teardown(only_the_teal_ramps_can_be_walked_up, load, unload),
        cmocka_unit_test_setup_teardown(the_lift_goes_from_the_terrace_to_the_tower, load, unload),
        cmocka_unit_test_setup_teardown(the_pusher_sweeps_the_ledge, load, unload),
        cmocka_unit_test_setup_teardown(the_turntable_carries_its_rider_round, load, unload),
        cmocka_unit_test_setup_teardown(the_companion_finds_its_way_up_the_tower_to_the_player, load, unload),
        cmocka_unit_test(the_assets_are_what_their_script_writes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
