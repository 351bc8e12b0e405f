/* The shortest push out of many planes, against a slow iterative solver and in cases with a known answer. */
#include "chance.h"
#include "testing.h"

#include "geometry/shortest_move.h"

#define TOLERANCE 1e-5F

static plane facing(fh_vec3 normal, float gap) { return (plane){.normal = vec_unit(normal), .gap = gap}; }

/* Hildreth's method: each plane in turn adds what it lacks, or takes back what it no longer needs. */
static fh_pos slow_push(const plane *planes, uint32_t count) {
    double given[MAX_PUSH_PLANES] = {0};
    fh_pos push = pos_zero();
    for (double largest = 1; largest > 1e-10;) {
        largest = 0;
        for (uint32_t i = 0; i < count; i++) {
            fh_pos normal = pos_of(planes[i].normal);
            double change = fmax(-((double)planes[i].gap + pos_dot(normal, push)), -given[i]);
            given[i] += change;
            push = pos_along(push, normal, change);
            largest = fmax(largest, fabs(change));
        }
    }
    return push;
}

static void finds_the_push_that_a_slow_solver_does(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 1000; round++) {
        plane planes[MAX_PUSH_PLANES];
        uint32_t count = 1 + round % MAX_PUSH_PLANES;
        fh_vec3 free_place = random_vector(&seed, 1);
        for (uint32_t i = 0; i < count; i++) {
            fh_vec3 normal = i % 5 == 4 ? planes[i - 1].normal : vec_unit(random_vector(&seed, 1));
            planes[i] = facing(normal, random_between(&seed, 0.05F, 0.5F) - vec_dot(normal, free_place));
        }
        fh_vec3 push;
        assert_true(fh_shortest_push(planes, count, TOLERANCE, 1e6F, &push));
        assert_near(vec_length(push), pos_length(slow_push(planes, count)), 1e-3);
        for (uint32_t i = 0; i < count; i++) {
            assert_at_least(planes[i].gap + vec_dot(planes[i].normal, push), -2 * TOLERANCE);
        }
    }
}

static void refuses_a_vice_and_a_narrow_wedge(void **state) {
    (void)state;
    fh_vec3 push = vec_zero();
    const plane vice[] = {facing(vec(1, 0, 0), -0.1F), facing(vec(-1, 0, 0), 0.05F)};
    assert_false(fh_shortest_push(vice, 2, TOLERANCE, 1e6F, &push));
    const plane wedge[] = {facing(vec(1, 0, 0.1F), -0.1F), facing(vec(-1, 0, 0.1F), -0.1F)};
    assert_false(fh_shortest_push(wedge, 2, TOLERANCE, 4, &push));
    assert_true(vec_is_zero(push));
    assert_true(fh_shortest_push(wedge, 2, TOLERANCE, 11, &push));
    assert_near(push.z, sqrt(1.01), 1e-5);
    assert_true(fh_shortest_push(wedge, 0, TOLERANCE, 4, &push));
    assert_true(vec_is_zero(push));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_push_that_a_slow_solver_does),
        cmocka_unit_test(refuses_a_vice_and_a_narrow_wedge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
