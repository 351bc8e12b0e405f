#include "jumble.h"

#define CLOSE 2e-5 /* m */
#define NEARER_TRIES 40

static bool is_clear(const jumble *j, const fh_filter *filter, const figure *body, fh_pos move, double slack) {
    for (const thing *t = j->things; t < j->things + j->count; t++) {
        if (filter_sees(j, filter, t) && overlap_depth(body, move, &t->figure) > slack) {
            return false;
        }
    }
    return true;
}

static bool has_room_within(jumble *j, const fh_filter *filter, const figure *body, double distance) {
    for (int i = 0; i < NEARER_TRIES; i++) {
        if (is_clear(j, filter, body, times(unit_of(widen(random_vector(&j->seed, 1))), distance), 0)) {
            return true;
        }
    }
    return false;
}

static void room_is_clear_and_chance_finds_none_nearer(void **state) {
    (void)state;
    int moved = 0;
    int beaten = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        jumble *j = random_jumble(seed);
        for (int i = 0; i < 100; i++) {
            fh_filter filter = random_filter(j);
            fh_capsule capsule = random_capsule(j);
            figure body;
            capsule_figure(&capsule, &body);
            bool fits = false;
            assert_ok(fh_world_capsule_fits(j->world, &capsule, &filter, &fits));
            assert_int_equal(fits, is_clear(j, &filter, &body, (fh_pos){0, 0, 0}, 0));
            fh_pos feet;
            assert_ok(fh_world_find_room(j->world, &capsule, 20, &filter, &feet));
            double distance = distance_of(feet, capsule.feet);
            assert_int_equal(distance == 0, fits);
            if (!fits) {
                assert_true(is_clear(j, &filter, &body, minus(feet, capsule.feet), CLOSE));
                beaten += has_room_within(j, &filter, &body, 0.99 * distance);
                moved++;
                capsule.feet = feet;
                assert_ok(fh_world_capsule_fits(j->world, &capsule, &filter, &fits));
                assert_true(fits);
            }
        }
        destroy_jumble(j);
    }
    print_message("%d capsules were moved, of which %d had nearer room\n", moved, beaten);
    assert_at_least(moved, 200);
    assert_at_most(beaten, moved / 100.0);
}

static void a_corner_of_three_solids_is_left_in_one_move(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    add_box_at(j, (fh_pos){0, -5, 0}, (fh_vec3){20, 10, 20});
    add_box_at(j, (fh_pos){-5, 0, 0}, (fh_vec3){10, 20, 20});
    add_box_at(j, (fh_pos){0, 0, -5}, (fh_vec3){20, 20, 10});
    fh_capsule capsule = fh_default_capsule();
    capsule.feet = (fh_pos){-0.7, -2, -1.7};
    fh_pos feet = {7, 7, 7};
    assert_result(fh_world_find_room(j->world, &capsule, 2.99F, NULL, &feet), FH_ERROR_NOT_FOUND);
    assert_true(feet.x == 7);
    assert_ok(fh_world_find_room(j->world, &capsule, 3.01F, NULL, &feet));
    assert_close_to(feet, ((fh_pos){0.3, 0, 0.3}), CLOSE);
    destroy_jumble(j);
}

static void a_capsule_under_a_low_roof_is_sent_out_from_under_it(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    add_box_at(j, (fh_pos){0, -5, 0}, (fh_vec3){40, 10, 40});
    add_box_at(j, (fh_pos){-9, 6.7, 0}, (fh_vec3){20, 10, 40});
    fh_capsule capsule = fh_default_capsule();
    fh_pos feet;
    assert_ok(fh_world_find_room(j->world, &capsule, 5, NULL, &feet));
    /* Its round head slips under the roof's edge, which is 0.2 above the head's centre. */
    assert_close_to(feet, ((fh_pos){1 + sqrt(0.3 * 0.3 - 0.2 * 0.2), 0, 0}), 1e-4);
    destroy_jumble(j);
}

static bool mover_fits(const jumble *j, const thing *mover, double x) {
    bool fits = false;
    assert_ok(fh_mover_fits(j->world, mover->mover, (fh_pos){x, 0, 0}, &fits));
    return fits;
}

static void a_mover_minds_only_what_would_block_it(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    fh_mover_def def = fh_default_mover_def();
    def.settings.mask = 1;
    const thing *self = add_mover(j, &def);
    for (int i = 0; i < 5; i++) {
        fh_collider_def box = box_def_at(j, (fh_pos){10 + 10 * i, 0, 0}, (fh_vec3){1, 9, 9});
        box.settings.trigger = i == 1;
        box.settings.surface.one_way = i == 4;
        box.settings.layers = def.settings.layers = i == 2 ? 2 : 1;
        box.settings.mask = def.settings.mask = i == 3 ? 2 : 1;
        def.settings.collide_movers = i != 1 && i != 4;
        def.position.x = -box.position.x;
        add_collider(j, &box);
        add_mover(j, &def);
        assert_int_equal(mover_fits(j, self, box.position.x), i > 0);
        assert_int_equal(mover_fits(j, self, def.position.x), i > 0);
    }
    assert_true(mover_fits(j, self, 0));
    fh_pos feet;
    assert_ok(fh_mover_find_room(j->world, self->mover, (fh_pos){10.1, 0, 0}, 1, &feet));
    assert_close_to(feet, ((fh_pos){10.8, 0, 0}), CLOSE);
    destroy_jumble(j);
}

static void a_crouch_shows_in_the_tick_that_it_happens(void **state) {
    (void)state;
    fh_world *world = NULL;
    fh_mover_def def = fh_default_mover_def();
    fh_collider_def roof = fh_default_collider_def();
    fh_mover_id mover;
    assert_ok(fh_world_create(NULL, &world));
    assert_ok(fh_shape_create_box(world, &(fh_box_def){{5, 1.7F, 0}, {1, 1, 1}}, &roof.shape));
    assert_ok(fh_collider_create(world, &roof, NULL));
    assert_ok(fh_mover_create(world, &def, &mover));
    for (int crouch = 0; crouch < 2; crouch++) {
        assert_ok(fh_mover_move(world, mover, &(fh_move){.crouch = crouch}, NULL));
        fh_hit hit;
        bool fits = false;
        assert_ok(fh_world_cast_ray(world, &(fh_ray){.origin = {0, 3, 0}, .path = {0, -3, 0}}, NULL, &hit));
        assert_near(hit.point.y, crouch ? 0.99 : 1.8, CLOSE);
        assert_ok(fh_mover_fits(world, mover, (fh_pos){5, 0, 0}, &fits));
        assert_int_equal(fits, crouch);
    }
    fh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(room_is_clear_and_chance_finds_none_nearer),
        cmocka_unit_test(a_corner_of_three_solids_is_left_in_one_move),
        cmocka_unit_test(a_capsule_under_a_low_roof_is_sent_out_from_under_it),
        cmocka_unit_test(a_mover_minds_only_what_would_block_it),
        cmocka_unit_test(a_crouch_shows_in_the_tick_that_it_happens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
