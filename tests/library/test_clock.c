#include "testing.h"

#define CLOSE 1e-6F

static uint32_t advance(fh_clock *clock, double frame_time) {
    uint32_t ticks = 0;
    assert_ok(fh_clock_advance(clock, frame_time, &ticks));
    return ticks;
}

static void the_frame_rate_does_not_change_the_ticks(void **state) {
    (void)state;
    const int frame_rates[] = {11, 30, 60, 144, 1000};
    for (size_t i = 0; i < COUNT_OF(frame_rates); i++) {
        fh_clock clock = fh_default_clock();
        clock.tick_rate = 240;
        uint32_t ticks = 0;
        for (int frame = 0; frame < 10 * frame_rates[i]; frame++) {
            ticks += advance(&clock, 1.0 / frame_rates[i]);
        }
        assert_int_equal(ticks, 2400);
    }
}

static void frames_a_tick_long_give_one_tick_each(void **state) {
    (void)state;
    for (int rate = 15; rate <= 500; rate++) {
        fh_clock clock = fh_default_clock();
        clock.tick_rate = rate;
        for (int frame = 0; frame < 100; frame++) {
            assert_int_equal(advance(&clock, 1.0 / rate), 1);
        }
        assert_true(fh_clock_tick_time(&clock) == (float)(1.0 / rate));
    }
}

static void the_blend_is_the_share_of_a_tick_left_over(void **state) {
    (void)state;
    fh_clock clock = fh_default_clock();
    assert_int_equal(advance(&clock, 2.25 / 60), 2);
    assert_near(fh_clock_blend(&clock), 0.25F, CLOSE);
    fh_pos between = fh_pos_blend((fh_pos){1e9, 0, 8}, (fh_pos){1e9 + 1, 4, 0}, 0.25F);
    assert_true(between.x == 1e9 + 0.25 && between.y == 1 && between.z == 6);
}

static void a_long_frame_is_cut_short(void **state) {
    (void)state;
    fh_clock clock = fh_default_clock();
    assert_int_equal(advance(&clock, 30), 6);
    assert_int_equal(advance(&clock, 0), 0);
}

static void the_time_scale_slows_and_pauses(void **state) {
    (void)state;
    fh_clock clock = fh_default_clock();
    clock.time_scale = 0.25;
    assert_int_equal(advance(&clock, 0.1), 1);
    clock.time_scale = 0;
    assert_int_equal(advance(&clock, 0.1), 0);
    assert_near(fh_clock_blend(&clock), 0.5F, CLOSE);
}

static void bad_values_are_refused_and_change_nothing(void **state) {
    (void)state;
    fh_clock clock = fh_default_clock();
    uint32_t ticks = 7;
    assert_int_equal(fh_clock_advance(NULL, 0, &ticks), FH_ERROR_NULL);
    assert_int_equal(fh_clock_advance(&clock, 0, NULL), FH_ERROR_NULL);
    const double bad[] = {NAN, INFINITY, -1};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(fh_clock_advance(&clock, bad[i], &ticks), FH_ERROR_INVALID);
        double *fields[] = {&clock.tick_rate, &clock.max_frame_time, &clock.time_scale, &clock.remainder};
        for (size_t field = 0; field < COUNT_OF(fields); field++) {
            *fields[field] = bad[i];
            assert_int_equal(fh_clock_advance(&clock, 0.01, &ticks), FH_ERROR_INVALID);
            clock = fh_default_clock();
        }
    }
    clock.tick_rate = 1e300;
    assert_int_equal(fh_clock_advance(&clock, 0.01, &ticks), FH_ERROR_INVALID);
    assert_true(ticks == 7 && clock.remainder == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_rate_does_not_change_the_ticks),
        cmocka_unit_test(frames_a_tick_long_give_one_tick_each),
        cmocka_unit_test(the_blend_is_the_share_of_a_tick_left_over),
        cmocka_unit_test(a_long_frame_is_cut_short),
        cmocka_unit_test(the_time_scale_slows_and_pauses),
        cmocka_unit_test(bad_values_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
