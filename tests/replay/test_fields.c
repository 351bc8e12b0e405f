/* The fields that the API lists are the structs' own, and each one is checked, hashed and saved. */
#include "yard.h"

typedef union any_struct {
    fh_character_settings character;
    fh_mover_settings mover;
    fh_collider_settings collider;
    fh_character_input input;
} any_struct;

static any_struct default_of(fh_field_group group) {
    return group == FH_FIELDS_CHARACTER  ? (any_struct){.character = fh_default_character_def().settings}
           : group == FH_FIELDS_MOVER    ? (any_struct){.mover = fh_default_mover_def().settings}
           : group == FH_FIELDS_COLLIDER ? (any_struct){.collider = fh_default_collider_def().settings}
                                         : (any_struct){.input = fh_default_character_input()};
}

static fh_field find(fh_field_group group, const char *name) {
    fh_field field;
    assert_ok(fh_field_find(group, name, &field));
    return field;
}

static void describes_a_field(void **state) {
    (void)state;
    fh_field speed = find(FH_FIELDS_CHARACTER, "walk.speed");
    assert_string_equal(speed.scene_key, "speed");
    assert_string_equal(fh_unit_symbol(speed.unit), "m/s");
    assert_int_equal(speed.offset, offsetof(fh_character_settings, walk.speed));
    assert_true(speed.type == FH_FIELD_FLOAT && speed.count == 1 && speed.lowest == 0 && speed.highest == 10000);
    assert_true(speed.default_values[0] == (double)3.756F);
    assert_string_equal(find(FH_FIELDS_CHARACTER, "max_slope").name, "mover.max_slope");
    assert_int_equal(find(FH_FIELDS_MOVER, "max_slope").unit, FH_UNIT_RADIANS);
    assert_int_equal(find(FH_FIELDS_CHARACTER, "turn_speed").unit, FH_UNIT_RADIANS_PER_SECOND);
    assert_string_equal(find(FH_FIELDS_COLLIDER, "volume").choices, "none ladder water");
    assert_int_equal(find(FH_FIELDS_COLLIDER, "material").type, FH_FIELD_UINT16);
    assert_int_equal(find(FH_FIELDS_INPUT, "move").count, 3);
    assert_int_equal(fh_field_find(FH_FIELDS_INPUT, "", &speed), FH_ERROR_NOT_FOUND);
    assert_int_equal(fh_field_count((fh_field_group)99), 0);
}

static void each_has_its_own_names_and_its_default(void **state) {
    (void)state;
    for (fh_field_group group = FH_FIELDS_CHARACTER; group <= FH_FIELDS_INPUT; group++) {
        any_struct usual = default_of(group);
        fh_field field;
        uint32_t count = 0;
        for (; fh_field_at(group, count, &field) == FH_OK; count++) {
            double values[MOST_FIELD_VALUES];
            assert_int_equal(find(group, field.name).offset, field.offset);
            assert_int_equal(find(group, *field.scene_key ? field.scene_key : field.name).offset, field.offset);
            assert_true(field.lowest < field.highest);
            assert_ok(fh_field_get(group, &usual, field.name, values, field.count));
            for (uint32_t i = 0; i < field.count; i++) {
                assert_near(values[i], field.default_values[i % COUNT_OF(field.default_values)], 0);
                assert_between(values[i], field.lowest, field.highest);
            }
        }
        assert_int_equal(count, fh_field_count(group));
        assert_at_least(count, 9);
    }
}

static void refuses_what_is_out_of_range_and_changes_nothing(void **state) {
    (void)state;
    fh_world *world = new_world();
    fh_character_id id = add_character(world, 1, (fh_pos){0, 0, 0});
    uint64_t hash = fh_world_hash(world);
    fh_field field;
    for (uint32_t i = 0; fh_field_at(FH_FIELDS_CHARACTER, i, &field) == FH_OK; i++) {
        const double bad[] = {NAN, INFINITY, field.highest * 2 + 1, field.lowest - fabs(field.lowest) - 1,
                              field.type < FH_FIELD_FLOAT ? 0.5 : -(double)INFINITY};
        for (size_t k = 0; k < COUNT_OF(bad); k++) {
            double values[MOST_FIELD_VALUES];
            assert_ok(fh_character_get_field(world, id, field.name, values, field.count));
            values[field.count - 1] = bad[k];
            assert_int_equal(fh_character_set_field(world, id, field.name, values, field.count), FH_ERROR_INVALID);
            assert_non_null(strstr(fh_world_error(world), field.name));
        }
    }
    assert_int_equal(fh_character_set_field(world, id, "sped", &(double){1}, 1), FH_ERROR_NOT_FOUND);
    assert_non_null(strstr(fh_world_error(world), "sped"));
    assert_int_equal(fh_character_set_field(world, id, "up", &(double){1}, 1), FH_ERROR_INVALID);
    assert_int_equal(fh_character_get_field(world, id, "up", &(double){1}, 1), FH_ERROR_INVALID);
    assert_int_equal(fh_character_set_field(world, id, "up", (double[]){0, 0, 0}, 3), FH_ERROR_INVALID);
    assert_int_equal(fh_character_set_field(world, id, "height", &(double){0.5}, 1), FH_ERROR_INVALID);
    assert_int_equal(fh_character_set_field(world, id, NULL, &(double){1}, 1), FH_ERROR_NULL);
    assert_int_equal(fh_character_set_field(NULL, id, "speed", &(double){1}, 1), FH_ERROR_NULL);
    assert_int_equal(fh_character_set_field(world, (fh_character_id){0, 0}, "speed", &(double){1}, 1),
                     FH_ERROR_STALE_ID);
    assert_int_equal(fh_world_hash(world), hash);
    fh_world_destroy(world);
}

static void sets_one_setting_of_something_in_a_world(void **state) {
    (void)state;
    fh_world *world = new_world();
    fh_collider_id floor = add_collider(world, floor_def(world, 1));
    fh_character_id id = add_character(world, 1, (fh_pos){0, 0, 0});
    fh_mover_id mover;
    double values[3];
    assert_ok(fh_character_get_mover(world, id, &mover));
    assert_ok(fh_character_set_field(world, id, "speed", &(double){7}, 1));
    assert_ok(fh_mover_set_field(world, mover, "radius", &(double){0.25}, 1));
    assert_ok(fh_collider_set_field(world, floor, "surface.conveyor", (double[]){0, 0, 2}, 3));
    walk(world, id, 1, 0);
    run(world, 90);
    assert_near(state_of(world, id).world_velocity.x, 7, 0.01);
    assert_near(state_of(world, id).world_velocity.z, 2, 0.01);
    assert_ok(fh_character_get_field(world, id, "mover.radius", &values[0], 1));
    assert_ok(fh_mover_get_field(world, mover, "radius", &values[1], 1));
    assert_true(values[0] == 0.25 && values[1] == 0.25);
    assert_ok(fh_collider_get_field(world, floor, "conveyor", values, 3));
    assert_true(values[2] == 2);
    fh_world_destroy(world);
}

static void put(fh_world *world, fh_field_group group, const any_struct *object, fh_character_id id,
                fh_collider_id collider) {
    assert_ok(group == FH_FIELDS_CHARACTER ? fh_character_set_settings(world, id, &object->character)
              : group == FH_FIELDS_INPUT   ? fh_character_set_input(world, id, &object->input)
                                           : fh_collider_set_settings(world, collider, &object->collider));
}

static void each_one_is_restored_and_changes_the_hash_unless_it_only_animates(void **state) {
    (void)state;
    static snapshot saved;
    const fh_field_group groups[] = {FH_FIELDS_CHARACTER, FH_FIELDS_COLLIDER, FH_FIELDS_INPUT};
    for (size_t i = 0; i < 2 * COUNT_OF(groups); i++) {
        fh_field_group group = groups[i / 2];
        fh_field field;
        for (uint32_t k = 0; fh_field_at(group, k, &field) == FH_OK; k++) {
            fh_world *world = new_world();
            fh_collider_id collider = add_collider(world, floor_def(world, 1));
            fh_character_id id = add_character(world, 1, (fh_pos){0, 0, 0});
            any_struct usual = default_of(group);
            if (strcmp(field.name, "volume") == 0) {
                usual.collider.trigger = true;
            }
            any_struct changed = usual;
            change_field(group, &changed, &field, i % 2);
            put(world, group, &changed, id, collider);
            uint64_t hash = fh_world_hash(world);
            save_world(world, &saved);
            put(world, group, &usual, id, collider);
            bool only_animates = strncmp(field.name, "animation.", strlen("animation.")) == 0;
            assert_int_equal(fh_world_hash(world) == hash, only_animates);
            restore_world(world, &saved);
            assert_int_equal(fh_world_hash(world), hash);
            if (only_animates) {
                double wanted = 0;
                double restored = 0;
                assert_ok(fh_field_get(group, &changed, field.name, &wanted, 1));
                assert_ok(fh_character_get_field(world, id, field.name, &restored, 1));
                assert_true(restored == wanted);
            }
            fh_world_destroy(world);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(describes_a_field),
        cmocka_unit_test(each_has_its_own_names_and_its_default),
        cmocka_unit_test(refuses_what_is_out_of_range_and_changes_nothing),
        cmocka_unit_test(sets_one_setting_of_something_in_a_world),
        cmocka_unit_test(each_one_is_restored_and_changes_the_hash_unless_it_only_animates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
