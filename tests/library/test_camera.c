#include "testing.h"

#define CLOSE 1e-4F
#define DT (1.0F / 60)
#define ORIGIN ((fh_pos){0, 0, 0})
#define Y_UP ((fh_vec3){0, 1, 0})

static void assert_vector(fh_vec3 v, float x, float y, float z) {
    assert_true(fabsf(v.x - x) < CLOSE && fabsf(v.y - y) < CLOSE && fabsf(v.z - z) < CLOSE);
}

static void assert_place(fh_pos p, float x, float y, float z) {
    assert_vector((fh_vec3){(float)p.x, (float)p.y, (float)p.z}, x, y, z);
}

static void update(fh_camera *camera, const fh_world *world, fh_pos feet, float dt) {
    assert_ok(fh_camera_update(camera, world, feet, dt));
}

static fh_camera level_camera(void) {
    fh_camera camera = fh_default_camera();
    camera.pitch = 0;
    return camera;
}

static int create_world(void **state) { return fh_world_create(NULL, (fh_world **)state) != FH_OK; }

static int destroy_world(void **state) {
    fh_world_destroy(*state);
    return 0;
}

static fh_collider_id add_box(fh_world *world, fh_box_def box) {
    fh_collider_def def = fh_default_collider_def();
    fh_collider_id collider;
    assert_ok(fh_shape_create_box(world, &box, &def.shape));
    assert_ok(fh_collider_create(world, &def, &collider));
    return collider;
}

static double distance_to_box(fh_pos p, fh_box_def box) {
    return hypot(
        hypot(fmax(0, fabs(p.x - box.center.x) - box.size.x / 2), fmax(0, fabs(p.y - box.center.y) - box.size.y / 2)),
        fmax(0, fabs(p.z - box.center.z) - box.size.z / 2));
}

static void it_orbits_the_pivot_within_its_pitch(void **state) {
    (void)state;
    fh_camera camera = level_camera();
    update(&camera, NULL, ORIGIN, DT);
    assert_place(camera.view.position, 0, 1.45F, -6);
    assert_vector(camera.view.right, -1, 0, 0);
    assert_ok(fh_camera_turn(&camera, (float)FH_PI / 2, (float)fh_radians(-30)));
    update(&camera, NULL, ORIGIN, DT);
    assert_place(camera.view.position, -6 * sqrtf(0.75F), 4.45F, 0);
    assert_vector(camera.view.up, 0.5F, sqrtf(0.75F), 0);
    assert_ok(fh_camera_turn(&camera, 0, 9));
    assert_true(camera.pitch == camera.settings.max_pitch);
}

static void any_direction_may_be_up(void **state) {
    (void)state;
    fh_camera camera = level_camera();
    camera.settings.up = (fh_vec3){0, 0, 2};
    update(&camera, NULL, ORIGIN, DT);
    assert_place(camera.view.position, 0, -6, 1.45F);
    assert_vector(camera.view.up, 0, 0, 1);
}

static void first_person_looks_from_the_eyes(void **state) {
    (void)state;
    fh_camera camera = fh_default_first_person_camera();
    assert_ok(fh_camera_turn(&camera, 1, -1));
    update(&camera, NULL, (fh_pos){3, 0, 4}, DT);
    assert_place(camera.view.position, 3, camera.settings.height, 4);
}

static void a_wall_takes_distance_at_once_and_gives_it_back_gently(void **state) {
    fh_camera camera = level_camera();
    update(&camera, *state, ORIGIN, DT);
    fh_collider_id wall = add_box(*state, (fh_box_def){{0, 0, -2.5F}, {9, 9, 1}});
    update(&camera, *state, ORIGIN, DT);
    assert_near(camera.view.distance, 1.8F, 0.01F);
    assert_ok(fh_collider_destroy(*state, wall));
    update(&camera, *state, ORIGIN, camera.settings.return_time);
    assert_near(camera.view.distance, (6 - 4.2F * expf(-1)), 0.01F);
}

static void characters_and_masked_colliders_do_not_block_it(void **state) {
    fh_character_def def = fh_default_character_def();
    def.position.z = -2;
    fh_character_id other;
    assert_ok(fh_character_create(*state, &def, &other));
    fh_camera camera = level_camera();
    update(&camera, *state, ORIGIN, DT);
    assert_near(camera.view.distance, 6, CLOSE);
    add_box(*state, (fh_box_def){{0, 0, -4}, {9, 9, 1}});
    camera.settings.mask = 2;
    update(&camera, *state, ORIGIN, DT);
    assert_near(camera.view.distance, 6, CLOSE);
}

static float next_random(uint32_t *seed) {
    *seed = *seed * 1664525U + 1013904223U;
    return (float)(*seed >> 8) / (1 << 23) - 1;
}

/* A character runs and jumps about a low, cluttered room while the camera swings wildly. */
static void it_never_enters_geometry(void **state) {
    const fh_box_def boxes[] = {
        {{0, -0.5F, 0}, {12, 1, 12}},   {{0, 4.5F, 0}, {12, 1, 12}},    {{5.5F, 2, 0}, {1, 5, 12}},
        {{-5.5F, 2, 0}, {1, 5, 12}},    {{0, 2, 5.5F}, {12, 5, 1}},     {{0, 2, -5.5F}, {12, 5, 1}},
        {{2, 2, 2}, {0.05F, 4, 0.05F}}, {{-3, 1.95F, 0}, {3, 0.1F, 6}}, {{3, 0.5F, -3}, {2, 1, 2}},
    };
    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        add_box(*state, boxes[i]);
    }
    fh_character_def def = fh_default_character_def();
    fh_character_id hero;
    assert_ok(fh_character_create(*state, &def, &hero));
    fh_camera cameras[] = {fh_default_camera(), fh_default_first_person_camera()};
    fh_character_input input = fh_default_character_input();
    uint32_t seed = 1;
    int far_frames = 0;
    for (int frame = 0; frame < 20000; frame++) {
        if (frame % 40 == 0) {
            input.move = (fh_vec3){next_random(&seed), 0, next_random(&seed)};
            input.jump = next_random(&seed) > 0;
        }
        fh_character_state character;
        assert_ok(fh_character_set_input(*state, hero, &input));
        assert_ok(fh_world_step(*state, DT));
        assert_ok(fh_character_get_state(*state, hero, &character));
        for (int c = 0; c < 2; c++) {
            assert_ok(fh_camera_turn(&cameras[c], 0.3F * next_random(&seed), 0.2F * next_random(&seed)));
            update(&cameras[c], *state, character.position, DT);
            for (size_t i = 0; i < COUNT_OF(boxes); i++) {
                assert_true(distance_to_box(cameras[c].view.position, boxes[i]) > cameras[c].settings.radius - CLOSE);
            }
        }
        far_frames += cameras[0].view.distance > 1;
    }
    assert_true(far_frames > 10000);
}

/* The feet jump up 0.2 m every sixth frame, which is a mean of 2 m/s. */
static void it_glides_over_stairs(void **state) {
    (void)state;
    fh_camera camera = level_camera();
    for (int frame = 0; frame < 180; frame++) {
        double before = camera.view.position.y;
        update(&camera, NULL, (fh_pos){0, 0.2 * floor(frame / 6.0), 0}, DT);
        if (frame > 60) {
            assert_near(((camera.view.position.y - before) / DT), 2, 0.3F);
        }
    }
}

static void the_glide_is_the_same_at_any_frame_rate_and_has_a_limit(void **state) {
    (void)state;
    float lags[2];
    for (int i = 0; i < 2; i++) {
        int frames = i == 0 ? 3 : 200;
        fh_camera camera = level_camera();
        for (int frame = 0; frame <= frames; frame++) {
            update(&camera, NULL, (fh_pos){0, (double)frame / frames, 0}, 0.25F / (float)frames);
        }
        lags[i] = camera.lag;
        update(&camera, NULL, (fh_pos){0, -100, 0}, DT);
        assert_place(camera.view.position, 0, -100 + 1.45F + camera.settings.max_lag, -6);
        camera.following = false;
        update(&camera, NULL, ORIGIN, DT);
        assert_place(camera.view.position, 0, 1.45F, -6);
    }
    assert_true(lags[0] < -0.5F);
    assert_near(lags[0], lags[1], CLOSE);
}

static void a_move_is_level_and_relative_to_the_camera(void **state) {
    (void)state;
    fh_vec3 looking_down_x = {1, -3, 0};
    assert_vector(fh_camera_relative_move(looking_down_x, Y_UP, (fh_stick){0, 0.5F}), 0.5F, 0, 0);
    assert_vector(fh_camera_relative_move(looking_down_x, Y_UP, (fh_stick){1, 1}), sqrtf(0.5F), 0, sqrtf(0.5F));
    assert_vector(fh_camera_relative_move((fh_vec3){0, 1, -1}, (fh_vec3){0, 0, 1}, (fh_stick){1, 0}), 1, 0, 0);
    assert_vector(fh_camera_relative_move(Y_UP, Y_UP, (fh_stick){1, 1}), 0, 0, 0);
    assert_vector(fh_camera_relative_move(looking_down_x, Y_UP, (fh_stick){NAN, 1}), 0, 0, 0);
}

static void the_dead_zone_is_round_and_keeps_the_full_range(void **state) {
    (void)state;
    const float cases[][4] = {{0.14F, 0.14F, 0, 0}, {0.36F, -0.48F, 0.3F, -0.4F}, {3, 4, 0.6F, 0.8F}, {NAN, 1, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fh_stick stick = fh_stick_apply_dead_zone((fh_stick){cases[i][0], cases[i][1]}, 0.2F);
        assert_vector((fh_vec3){stick.right, stick.forward, 0}, cases[i][2], cases[i][3], 0);
    }
}

static void bad_values_are_refused_and_change_nothing(void **state) {
    (void)state;
    fh_camera camera = level_camera();
    assert_int_equal(fh_camera_turn(NULL, 0, 0), FH_ERROR_NULL);
    assert_int_equal(fh_camera_update(NULL, NULL, ORIGIN, DT), FH_ERROR_NULL);
    assert_int_equal(fh_camera_turn(&camera, 1, NAN), FH_ERROR_INVALID);
    assert_int_equal(fh_camera_update(&camera, NULL, (fh_pos){NAN, 0, 0}, DT), FH_ERROR_INVALID);
    assert_int_equal(fh_camera_update(&camera, NULL, ORIGIN, -1), FH_ERROR_INVALID);
    assert_vector(camera.heading, 0, 0, 1);
    fh_camera_settings *s = &camera.settings;
    float *fields[] = {&s->up.x,       &s->height,  &s->radius,      &s->distance,      &s->min_pitch, &s->max_pitch,
                       &s->glide_time, &s->max_lag, &s->return_time, &camera.heading.y, &camera.pitch};
    for (size_t i = 0; i < 2 * COUNT_OF(fields); i++) {
        camera = level_camera();
        *fields[i / 2] = i % 2 ? NAN : INFINITY;
        assert_int_equal(fh_camera_update(&camera, NULL, ORIGIN, DT), FH_ERROR_INVALID);
        assert_false(camera.following);
    }
}

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, create_world, destroy_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_orbits_the_pivot_within_its_pitch),
        cmocka_unit_test(any_direction_may_be_up),
        cmocka_unit_test(first_person_looks_from_the_eyes),
        WORLD_TEST(a_wall_takes_distance_at_once_and_gives_it_back_gently),
        WORLD_TEST(characters_and_masked_colliders_do_not_block_it),
        WORLD_TEST(it_never_enters_geometry),
        cmocka_unit_test(it_glides_over_stairs),
        cmocka_unit_test(the_glide_is_the_same_at_any_frame_rate_and_has_a_limit),
        cmocka_unit_test(a_move_is_level_and_relative_to_the_camera),
        cmocka_unit_test(the_dead_zone_is_round_and_keeps_the_full_range),
        cmocka_unit_test(bad_values_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
