/* Restore and replay gives the same bits as the first time, and a bad snapshot changes nothing. */
#include "town.h"
#include "yard.h"

static snapshot saved;
static snapshot again;

enum plight {
    CROUCHED,
    CRUSHED,
    CLIMBING,
    SWIMMING,
    FLYING,
    CARRIED,
    PLIGHT_COUNT
};

static void count_plights(const fh_world *world, int *counts) {
    for (int person = 0; person < TOWN_PEOPLE; person++) {
        fh_character_state now;
        assert_ok(fh_character_get_state(world, town_person(world, person), &now));
        counts[CROUCHED] += now.crouched;
        counts[CRUSHED] += now.crushed;
        counts[CLIMBING] += now.locomotion == FH_LOCOMOTION_CLIMBING;
        counts[SWIMMING] += now.locomotion == FH_LOCOMOTION_SWIMMING;
        counts[FLYING] += now.locomotion == FH_LOCOMOTION_FLYING;
        counts[CARRIED] += now.ground.velocity.y != 0;
    }
}

static void a_fresh_world_built_backward_carries_on_from_any_tick(void **state) {
    (void)state;
    fh_world *original = town_create(NULL, false);
    int plights[PLIGHT_COUNT] = {0};
    for (int tick = 0; tick < 1500; tick += 25) {
        fh_world *copy = town_create(NULL, true);
        save_world(original, &saved);
        assert_ok(fh_world_restore(copy, saved.bytes, saved.size));
        count_plights(copy, plights);
        for (int i = tick; i < tick + 25; i++) {
            town_run(original, i, i + 1);
            town_run(copy, i, i + 1);
            assert_int_equal(town_hash_events(copy, fh_world_hash(copy)),
                             town_hash_events(original, fh_world_hash(original)));
        }
        fh_world_destroy(copy);
    }
    for (int i = 0; i < PLIGHT_COUNT; i++) {
        assert_at_least(plights[i], 3);
    }
    fh_world_destroy(original);
}

static void rolls_back_also_from_the_middle_of_a_tick(void **state) {
    (void)state;
    fh_world *world = town_create(NULL, false);
    town_run(world, 0, 200);
    town_prepare(world, 201);
    assert_ok(fh_world_begin_tick(world, TOWN_DT));
    assert_ok(fh_character_step(world, town_person(world, 1), TOWN_DT));
    town_prepare(world, 202);
    save_world(world, &saved);
    uint64_t hashes[2];
    for (int pass = 0; pass < 2; pass++) {
        for (int person = 0; person < TOWN_PEOPLE; person++) {
            assert_ok(fh_character_step(world, town_person(world, person), TOWN_DT));
        }
        assert_ok(fh_world_step(world, TOWN_DT));
        town_run(world, 202, 400);
        hashes[pass] = fh_world_hash(world);
        assert_ok(fh_world_restore(world, saved.bytes, saved.size));
    }
    assert_int_equal(hashes[0], hashes[1]);
    save_world(world, &again);
    assert_int_equal(again.size, saved.size);
    assert_memory_equal(again.bytes, saved.bytes, saved.size);
    fh_world_destroy(world);
}

static void replays_a_character_that_was_swung_into_a_solid(void **state) {
    (void)state;
    fh_world *world = NULL;
    fh_collider_def wall = fh_default_collider_def();
    fh_character_def def = fh_default_character_def();
    fh_character_id id;
    assert_ok(fh_world_create(NULL, &world));
    assert_ok(fh_shape_create_box(world, &(fh_box_def){{2.4F, 0, 0}, {4, 9, 9}}, &wall.shape));
    assert_ok(fh_collider_create(world, &wall, NULL));
    assert_ok(fh_character_create(world, &def, &id));
    assert_ok(fh_world_step(world, TOWN_DT));
    for (int turn = 1; turn <= 20; turn++) {
        assert_ok(fh_character_set_up(world, id, (fh_vec3){(float)turn / 10, 1, 0}));
    }
    save_world(world, &saved);
    assert_ok(fh_world_step(world, TOWN_DT));
    uint64_t first = fh_world_hash(world);
    assert_ok(fh_world_restore(world, saved.bytes, saved.size));
    assert_ok(fh_world_step(world, TOWN_DT));
    assert_int_equal(fh_world_hash(world), first);
    fh_world_destroy(world);
}

static void characters_carry_over_one_by_one_within_the_budget(void **state) {
    (void)state;
    fh_world *server = town_create(NULL, false);
    fh_world *client = town_create(NULL, true);
    for (int tick = 0; tick < 900; tick += 30) {
        for (int person = 0; person < TOWN_PEOPLE; person++) {
            assert_ok(fh_character_teleport(client, town_person(client, person), (fh_pos){0, 50, 0}));
            save_character(server, town_person(server, person), &saved);
            assert_ok(fh_character_restore(client, town_person(client, person), saved.bytes, saved.size));
        }
        town_run(server, tick, tick + 30);
        town_run(client, tick, tick + 30);
        assert_int_equal(fh_world_hash(client), fh_world_hash(server));
    }
    fh_world_destroy(server);
    fh_world_destroy(client);
}

static void keeps_every_setting(void **state) {
    (void)state;
    fh_world *world = town_create(NULL, false);
    town_run(world, 0, 100);
    fh_character_id id = town_person(world, 0);
    fh_character_settings odd = fh_default_character_def().settings;
    fh_character_settings back = odd;
    change_every_field(FH_FIELDS_CHARACTER, &odd, false);
    assert_ok(fh_character_set_settings(world, id, &odd));
    assert_ok(fh_character_save(world, id, saved.bytes, sizeof saved.bytes, &saved.size));
    back.mover.user_data = &back;
    assert_ok(fh_character_set_settings(world, id, &back));
    assert_ok(fh_character_restore(world, id, saved.bytes, saved.size));
    assert_ok(fh_character_get_settings(world, id, &back));
    assert_ptr_equal(back.mover.user_data, &back);
    fh_field field;
    for (uint32_t i = 0; fh_field_at(FH_FIELDS_CHARACTER, i, &field) == FH_OK; i++) {
        double values[MOST_FIELD_VALUES];
        assert_ok(fh_field_get(FH_FIELDS_CHARACTER, &back, field.name, values, field.count));
        for (uint32_t part = 0; part < field.count; part++) {
            assert_near(values[part], other_value(&field, part, false), 0);
        }
    }
    fh_world_destroy(world);
}

static void refuses_every_flipped_byte_and_every_cut(void **state) {
    (void)state;
    fh_world *world = town_create(NULL, false);
    town_run(world, 0, 50);
    save_character(world, town_person(world, 5), &saved);
    town_run(world, 50, 60);
    uint64_t hash = fh_world_hash(world);
    fh_character_id id = town_person(world, 5);
    for (size_t i = 0; i < saved.size; i++) {
        expect_refusal(world, fh_character_restore(world, id, saved.bytes, i), "snapshot: ", hash);
        saved.bytes[i] ^= (uint8_t)(1U << i % 8);
        expect_refusal(world, fh_character_restore(world, id, saved.bytes, saved.size), "snapshot: ", hash);
        saved.bytes[i] ^= (uint8_t)(1U << i % 8);
    }
    size_t size = 0;
    assert_int_equal(fh_character_save(world, id, again.bytes, 10, &size), FH_ERROR_CAPACITY);
    assert_between((double)size, 11, FH_CHARACTER_SNAPSHOT_BUDGET);
    fh_world_destroy(world);
}

static void refuses_what_is_of_something_else(void **state) {
    (void)state;
    fh_world *world = town_create(NULL, false);
    town_run(world, 0, 100);
    save_world(world, &saved);
    save_character(world, town_person(world, 5), &again);
    town_run(world, 100, 110);
    uint64_t hash = fh_world_hash(world);
    expect_refusal(world, fh_world_restore(world, again.bytes, again.size), "not of a world", hash);
    expect_refusal(world, fh_character_restore(world, town_person(world, 5), saved.bytes, saved.size), "not of one",
                   hash);
    expect_refusal(world, fh_character_restore(world, town_person(world, 6), again.bytes, again.size), "another key",
                   hash);
    assert_ok(fh_character_destroy(world, town_person(world, TOWN_PEOPLE - 1)));
    hash = fh_world_hash(world);
    expect_refusal(world, fh_world_restore(world, saved.bytes, saved.size), "other keys or shapes", hash);
    fh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fresh_world_built_backward_carries_on_from_any_tick),
        cmocka_unit_test(rolls_back_also_from_the_middle_of_a_tick),
        cmocka_unit_test(replays_a_character_that_was_swung_into_a_solid),
        cmocka_unit_test(characters_carry_over_one_by_one_within_the_budget),
        cmocka_unit_test(keeps_every_setting),
        cmocka_unit_test(refuses_every_flipped_byte_and_every_cut),
        cmocka_unit_test(refuses_what_is_of_something_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
