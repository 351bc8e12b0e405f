/* Holds the classic example to the figures of the controller that it restates. */
#include "classic.h"
#include "testing.h"

#define SECOND CLASSIC_TICK_RATE

typedef struct game {
    classic_level level;
    classic_player player;
} game;

static const classic_keys NONE = {.w = false};
static const classic_keys LEFT = {.a = true};
static const classic_keys RIGHT = {.d = true};
static const classic_keys JUMP = {.jump = true};

static int begin(void **state) {
    game *g = test_calloc(1, sizeof *g);
    *state = g;
    return !classic_level_create(&g->level);
}

static int end(void **state) {
    game *g = *state;
    fh_world_destroy(g->level.world);
    test_free(g);
    return 0;
}

/* Returns how far the player went along X. */
static double hold(game *g, classic_keys keys, int ticks) {
    double start = g->player.feet.x;
    keys.camera_forward = (fh_vec3){0, 0, -1};
    for (int i = 0; i < ticks; i++) {
        classic_level_tick(&g->level);
        classic_tick(&g->player, g->level.world, keys);
    }
    return g->player.feet.x - start;
}

typedef struct flight {
    int ticks, jump_clip_ticks;
    double apex;
} flight;

static flight jump(game *g) {
    flight f = {0, 0, 0};
    for (hold(g, JUMP, 1); g->player.in_air && f.ticks < 9 * SECOND; hold(g, JUMP, 1)) {
        f.ticks++;
        f.jump_clip_ticks += g->player.animation == FH_ANIMATION_JUMP;
        f.apex = fmax(f.apex, g->player.feet.y);
    }
    return f;
}

static void it_runs_and_stops(void **state) {
    game *g = *state;
    assert_near(-hold(g, LEFT, SECOND / 2), 1.41, 0.01);
    hold(g, LEFT, SECOND);
    double speed = -hold(g, LEFT, SECOND);
    assert_int_equal(g->player.animation, FH_ANIMATION_RUN);
    assert_near(g->player.yaw, -FH_PI / 2, 1e-6);
    double coast = -hold(g, NONE, SECOND);
    print_message("top speed %.4f m/s, stop in %.4f m\n", speed, coast);
    assert_near(speed, 3.756, 0.001);
    assert_near(coast, 0.465, 0.001);
    assert_true(hold(g, NONE, 1) == 0);
    assert_int_equal(g->player.animation, FH_ANIMATION_IDLE);
}

static void it_jumps_once_for_each_press(void **state) {
    game *g = *state;
    flight f = jump(g);
    print_message("apex %.4f m, %d ticks in the air\n", f.apex, f.ticks);
    assert_near(f.apex, 2.525, 0.001);
    assert_in_range(f.ticks, 198, 200);
    assert_in_range(f.jump_clip_ticks, 150, 151);
    assert_int_equal(jump(g).ticks, 0);
}

static void a_slope_slows_it_uphill_only(void **state) {
    game *g = *state;
    hold(g, RIGHT, 5 * SECOND);
    double speed = hold(g, RIGHT, SECOND);
    print_message("%.4f m/s up 30 degrees\n", speed);
    assert_near(speed, 2.066, 0.001);
    assert_near(g->player.feet.y, (g->player.feet.x - 4) * tan(FH_PI / 6), 0.01);
    hold(g, LEFT, 3 * SECOND / 2);
    assert_near(-2 * hold(g, LEFT, SECOND / 2), 3.756, 0.001);
}

static void it_rides_the_lift(void **state) {
    game *g = *state;
    g->player.feet = (fh_pos){-0.5, 4.5, -2};
    hold(g, NONE, SECOND);
    double highest = 0;
    for (int i = 0; i < 5 * SECOND; i++) {
        hold(g, NONE, 1);
        fh_collider_state lift;
        assert_ok(fh_collider_get_state(g->level.world, g->level.lift, &lift));
        assert_false(g->player.in_air);
        assert_near(g->player.feet.y, lift.position.y + 0.25, 1e-5);
        highest = fmax(highest, g->player.feet.y);
    }
    assert_near(highest, 5.25, 1e-5);
    assert_near(g->player.feet.y, 3.75, 1e-5);
}

static void it_bumps_its_head_on_the_lift(void **state) {
    game *g = *state;
    g->player.feet = (fh_pos){-0.5, 0, -2};
    flight f = jump(g);
    assert_near(f.apex, 3.25 - 1.875, 1e-5);
    /* 33 ticks up, and 71 to fall from rest to within the probe's window. */
    assert_in_range(f.ticks, 103, 105);
    /* The way out is straight down, so a turned hitbox keeps its pace. */
    g->player = (classic_player){.feet = {-0.5, 1.37, -2}, .velocity = {0.01F, 0.02F, 0}, .yaw = 0.7, .in_air = true};
    hold(g, NONE, 1);
    assert_true(g->player.velocity.y == 0);
    assert_near(g->player.velocity.x, 0.01 / 1.033, 1e-7);
}

static void a_turned_corner_meets_the_lifts_side_and_stops_it(void **state) {
    game *g = *state;
    g->player = (classic_player){.feet = {1.12, 3, -2}, .velocity = {-0.015F, 0, 0}, .yaw = FH_PI / 4, .in_air = true};
    hold(g, NONE, 1);
    assert_near(g->player.feet.x, 0.25 + (1.275 + 1.172) / 2 * sqrt(0.5), 1e-5);
    assert_true(g->player.velocity.x == 0);
}

static void it_respawns_after_a_fall(void **state) {
    game *g = *state;
    hold(g, LEFT, 5 * SECOND);
    assert_true(g->player.in_air);
    double lowest = 0;
    for (int i = 0; i < 2 * SECOND; i++) {
        hold(g, NONE, 1);
        lowest = fmin(lowest, g->player.feet.y);
    }
    assert_between(lowest, -20, -19.8);
    assert_true(g->player.feet.x == 0 && g->player.feet.y == 0 && !g->player.in_air);
}

#define GAME(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        GAME(it_runs_and_stops),
        GAME(it_jumps_once_for_each_press),
        GAME(a_slope_slows_it_uphill_only),
        GAME(it_rides_the_lift),
        GAME(it_bumps_its_head_on_the_lift),
        GAME(a_turned_corner_meets_the_lifts_side_and_stops_it),
        GAME(it_respawns_after_a_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
