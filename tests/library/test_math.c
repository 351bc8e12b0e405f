/* The library's own elementary functions against libm, and its rotations against their definitions. */
#include "chance.h"
#include "oracle.h"
#include "testing.h"

static double distance(fh_vec3 a, fh_vec3 b) { return sqrt(dot(minus(exact(a), exact(b)), minus(exact(a), exact(b)))); }

static void agrees_with_libm(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        double x = random_between(&seed, -1, 1) * (i % 2 ? 7.0 : 700.0);
        double y = random_between(&seed, -7, 7);
        assert_near(fh_sin(x * 100), sin(x * 100), 1e-15);
        assert_near(fh_cos(x), cos(x), 1e-15);
        assert_near(fh_atan2(y, x), atan2(y, x), 2e-15);
        assert_near(fh_exp(x) / exp(x), 1, 1e-15);
    }
    assert_near(fh_atan2(0, 0), 0, 0);
    assert_near(fh_exp(-1e300), 0, 0);
    assert_true(isinf(fh_exp(1e300)) && isnan(fh_exp(NAN)) && isnan(fh_sin(INFINITY)));
}

static void turns_about_x_then_y_then_z(void **state) {
    (void)state;
    fh_quat quarters = fh_quat_from_euler(FH_PI / 2, FH_PI / 2, FH_PI / 2);
    assert_at_most(distance(fh_quat_rotate(quarters, (fh_vec3){0, 1, 0}), (fh_vec3){0, 1, 0}), 1e-6);
    assert_at_most(distance(fh_quat_rotate(quarters, (fh_vec3){1, 0, 0}), (fh_vec3){0, 0, -1}), 1e-6);
}

static void composes_inverts_blends_and_aims_rotations(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < 2000; i++) {
        fh_quat a = random_rotation(&seed);
        fh_quat b = random_rotation(&seed);
        fh_vec3 v = fh_quat_rotate(random_rotation(&seed), (fh_vec3){1, 0, 0});
        fh_vec3 turned = fh_quat_rotate(a, v);
        assert_at_most(distance(fh_quat_rotate(fh_quat_multiply(b, a), v), fh_quat_rotate(b, turned)), 1e-5);
        assert_at_most(distance(fh_quat_rotate(fh_quat_inverse(a), turned), v), 1e-5);
        assert_at_most(distance(fh_quat_rotate(fh_quat_between(v, turned), v), turned), 1e-4);
        fh_vec3 opposite = {-v.x, -v.y, -v.z};
        assert_at_most(distance(fh_quat_rotate(fh_quat_between(v, opposite), v), opposite), 1e-5);
        fh_quat half = fh_quat_blend(fh_quat_identity(), a, 0.5F);
        assert_at_most(distance(fh_quat_rotate(half, fh_quat_rotate(half, v)), turned), 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_libm),
        cmocka_unit_test(turns_about_x_then_y_then_z),
        cmocka_unit_test(composes_inverts_blends_and_aims_rotations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
