/* Bad arguments get a named error, and odd but good ones a finite answer. */
#include "jumble.h"

static const fh_vec3 UP = {0, 1, 0};

static int make_jumble(void **state) {
    *state = random_jumble(2);
    return 0;
}

static int clear_jumble(void **state) {
    destroy_jumble(*state);
    return 0;
}

static void null_pointers_are_named(void **state) {
    const jumble *j = *state;
    fh_capsule capsule = fh_default_capsule();
    fh_box box = fh_default_box();
    fh_ray ray = fh_default_ray();
    fh_debug_draw draw = fh_default_debug_draw();
    fh_mover_id mover = j->things[j->count - 1].mover;
    fh_hit hit;
    fh_overlap overlap;
    fh_probe_result probed;
    uint32_t count = 0;
    const fh_result results[] = {
        fh_world_cast_ray(NULL, &ray, NULL, &hit),
        fh_world_cast_ray(j->world, &ray, NULL, NULL),
        fh_world_cast_ray_all(j->world, &ray, NULL, &hit, 1, NULL),
        fh_world_cast_sphere(j->world, NULL, UP, NULL, &hit),
        fh_world_cast_capsule(j->world, &capsule, UP, NULL, NULL),
        fh_world_probe_ground(j->world, NULL, NULL, &probed),
        fh_world_overlap_box(j->world, &box, UP, NULL, NULL, 1, &count),
        fh_world_overlap_hull(j->world, NULL, UP, NULL, &overlap, 1, &count),
        fh_world_overlap_capsule(NULL, &capsule, NULL, &overlap, 1, &count),
        fh_world_capsule_fits(j->world, &capsule, NULL, NULL),
        fh_world_find_room(j->world, &capsule, 1, NULL, NULL),
        fh_mover_fits(j->world, mover, j->origin, NULL),
        fh_mover_find_room(NULL, mover, j->origin, 1, &hit.point),
        fh_mover_get_triggers(j->world, mover, NULL, 1, &count),
        fh_world_get_trigger_events(j->world, NULL, 0, NULL),
        fh_world_draw(j->world, &draw, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_result(results[i], FH_ERROR_NULL);
    }
}

static void never_draw(const fh_debug_item *item, void *context) {
    (void)item, (void)context;
    fail();
}

static void refuse_number(jumble *j, float bad) {
    const fh_quat unturned = fh_quat_identity();
    const fh_vec3 ones = {1, 1, 1};
    const fh_pos nowhere = {0, bad, 0};
    const fh_pos here = j->origin;
    fh_shape_id shape = random_hull_shape(j, false);
    fh_capsule capsule = fh_default_capsule();
    fh_box box = fh_default_box();
    fh_hit hit = {.triangle = 77};
    fh_overlap overlap;
    fh_probe_result probed;
    uint32_t count = 77;
    bool fits = false;
    const fh_result results[] = {
        fh_world_cast_ray(j->world, &(fh_ray){nowhere, UP, false}, NULL, &hit),
        fh_world_cast_ray_all(j->world, &(fh_ray){here, {0, 0, bad}, false}, NULL, &hit, 1, &count),
        fh_world_cast_sphere(j->world, &(fh_sphere){here, bad}, UP, NULL, &hit),
        fh_world_cast_capsule(j->world, &capsule, (fh_vec3){bad, 0, 0}, NULL, &hit),
        fh_world_probe_ground(j->world, &(fh_probe){.box = box, .spread = bad}, NULL, &probed),
        fh_world_probe_ground(j->world, &(fh_probe){.box = box, .max_distance = bad}, NULL, &probed),
        fh_world_overlap_box(j->world, &(fh_box){here, unturned, {1, bad, 1}}, UP, NULL, &overlap, 1, &count),
        fh_world_overlap_hull(j->world, &(fh_hull){shape, nowhere, unturned, ones}, UP, NULL, &overlap, 1, &count),
        fh_world_overlap_hull(j->world, &(fh_hull){shape, here, unturned, {1, 1, bad}}, UP, NULL, &overlap, 1, &count),
        fh_world_overlap_capsule(j->world, &(fh_capsule){here, UP, 1, bad}, NULL, &overlap, 1, &count),
        fh_world_find_room(j->world, &capsule, bad, NULL, &hit.point),
        fh_mover_fits(j->world, j->things[j->count - 1].mover, nowhere, &fits),
        fh_world_draw(j->world, &(fh_debug_draw){.draw = never_draw, .center = nowhere}, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++) {
        assert_result(results[i], FH_ERROR_INVALID);
    }
    assert_true(hit.triangle == 77 && count == 77);
}

static void numbers_out_of_range_are_refused(void **state) {
    refuse_number(*state, NAN);
    refuse_number(*state, INFINITY);
    refuse_number(*state, -2e9F);
}

static void impossible_shapes_and_stale_ids_are_refused(void **state) {
    jumble *j = *state;
    fh_overlap overlap;
    uint32_t count = 0;
    bool fits = false;
    assert_result(fh_world_capsule_fits(j->world, &(fh_capsule){j->origin, UP, 1, 1.9F}, NULL, &fits),
                  FH_ERROR_INVALID);
    assert_result(fh_world_capsule_fits(j->world, &(fh_capsule){.height = 1}, NULL, &fits), FH_ERROR_INVALID);
    assert_result(fh_world_overlap_box(j->world, &(fh_box){.size = UP}, UP, NULL, &overlap, 1, &count),
                  FH_ERROR_INVALID);
    fh_hull hull = fh_default_hull();
    assert_result(fh_world_overlap_hull(j->world, &hull, UP, NULL, &overlap, 1, &count), FH_ERROR_STALE_ID);
    hull.shape = random_collider_def(j, 0).shape;
    assert_result(fh_world_overlap_hull(j->world, &hull, UP, NULL, &overlap, 1, &count), FH_ERROR_INVALID);
    assert_result(fh_mover_fits(j->world, (fh_mover_id){0, 0}, j->origin, &fits), FH_ERROR_STALE_ID);
    fh_probe probe = fh_default_probe();
    fh_probe_result probed;
    probe.pattern = (fh_probe_pattern)4;
    assert_result(fh_world_probe_ground(j->world, &probe, NULL, &probed), FH_ERROR_INVALID);
}

static void flat_thin_and_empty_bodies_get_finite_answers(void **state) {
    jumble *j = *state;
    uint32_t total = 0;
    for (uint32_t i = 0; i < 3200; i++) {
        fh_pos place = random_place(j);
        fh_box box = {place, random_rotation(&j->seed), {(float)(i & 1), (float)(i & 2), (float)(i >> 2 & 1)}};
        fh_capsule thread = {place, UP, 0, (float)(i & 2)};
        fh_overlap found[8];
        uint32_t count = 0;
        assert_ok(i & 8 ? fh_world_overlap_box(j->world, &box, UP, NULL, found, 8, &count)
                        : fh_world_overlap_capsule(j->world, &thread, NULL, found, 8, &count));
        for (uint32_t k = 0; k < count; k++, total++) {
            assert_between(found[k].depth, 0, fminf(found[k].way_up, found[k].way_down) + 1e-5);
            assert_at_most(found[k].way_up + found[k].way_down, 30);
            assert_near(length_of(widen(found[k].normal)), 1, 1e-5);
        }
        fh_hit hit;
        assert_result(fh_world_cast_ray(j->world, &(fh_ray){.origin = place}, NULL, &hit), FH_ERROR_NOT_FOUND);
        assert_ok(fh_world_cast_ray_all(j->world, &(fh_ray){place, {9, 9, 9}, false}, NULL, &hit, 0, &count));
        assert_int_equal(count, 0);
    }
    assert_at_least(total, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_pointers_are_named),
        cmocka_unit_test(numbers_out_of_range_are_refused),
        cmocka_unit_test(impossible_shapes_and_stale_ids_are_refused),
        cmocka_unit_test(flat_thin_and_empty_bodies_get_finite_answers),
    };
    return cmocka_run_group_tests(tests, make_jumble, clear_jumble);
}
