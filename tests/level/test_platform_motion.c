/* A platform's pose as a function of time. */
#include "testing.h"

static fh_platform_motion lift(void) {
    fh_platform_motion motion = fh_default_platform_motion();
    motion.home.position = (fh_pos){1, 10, 0};
    motion.travel = (fh_pos){0, 4, 0};
    motion.travel_time = 2;
    motion.pause = 1;
    motion.delay = 5;
    return motion;
}

static void a_lift_waits_travels_pauses_and_returns(void **state) {
    (void)state;
    static const double HEIGHTS[] = {10, 10, 10, 10, 10, 10, 12, 14, 14, 12, 10, 10, 12};
    fh_platform_motion motion = lift();
    assert_near(fh_platform_period(&motion), 6, 0);
    motion.velocity.x = 2;
    assert_near(fh_platform_period(&motion), 0, 0);
    for (size_t second = 0; second < COUNT_OF(HEIGHTS); second++) {
        fh_pose pose;
        assert_ok(fh_platform_pose(&motion, (double)second, &pose));
        assert_near(pose.position.y, HEIGHTS[second], 0);
        assert_near(pose.position.x, 1 + 2 * (double)second, 0);
    }
}

static void a_spin_is_about_the_worlds_axis(void **state) {
    (void)state;
    fh_platform_motion motion = lift();
    motion.home.rotation = fh_quat_from_euler(FH_PI / 2, 0, 0);
    motion.spin.y = FH_PI / 2;
    fh_pose pose;
    assert_ok(fh_platform_pose(&motion, 4e6 + 1, &pose));
    assert_near(fh_quat_rotate(pose.rotation, (fh_vec3){0, 1, 0}).x, 1, 1e-6);
    assert_near(fh_platform_period(&motion), 12, 0);
    motion.travel.y = 0;
    assert_near(fh_platform_period(&motion), 4, 1e-12);
}

static void a_bad_motion_is_refused(void **state) {
    (void)state;
    fh_pose pose;
    fh_platform_motion motion = lift();
    assert_int_equal(fh_platform_pose(&motion, NAN, &pose), FH_ERROR_INVALID);
    motion.travel_time = 0;
    assert_int_equal(fh_platform_pose(&motion, 1, &pose), FH_ERROR_INVALID);
    assert_near(fh_platform_period(&motion), 0, 0);
    assert_int_equal(fh_platform_pose(NULL, 1, &pose), FH_ERROR_NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_lift_waits_travels_pauses_and_returns),
                                       cmocka_unit_test(a_spin_is_about_the_worlds_axis),
                                       cmocka_unit_test(a_bad_motion_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
