/* Fixed colliders, and restores into a world that has gained and lost things. */
#include "../library/chance.h"
#include "yard.h"

#define MOST_MISMATCHES 16

static snapshot saved;
static fh_mismatch mismatches[MOST_MISMATCHES];
static uint32_t mismatch_count;

static fh_collider_id add_fixed(fh_world *world, fh_collider_def def) {
    def.fixed = true;
    return add_collider(world, def);
}

static fh_collider_def post_def(fh_world *world, uint64_t key) {
    return box_def(world, key, (fh_pos){-5, 0, (double)key}, (fh_vec3){0.5F, 2, 0.5F});
}

static void restore_partly(fh_world *world) {
    assert_ok(fh_world_restore_partial(world, saved.bytes, saved.size, mismatches, MOST_MISMATCHES, &mismatch_count));
}

static void expect_mismatches(const fh_mismatch *wanted, uint32_t count) {
    assert_int_equal(mismatch_count, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t found = 0;
        for (const fh_mismatch *m = mismatches; m < mismatches + count; m++) {
            found += m->kind == wanted[i].kind && m->key == wanted[i].key && m->mover_key == wanted[i].mover_key;
        }
        assert_int_equal(found, 1);
    }
}

static void a_fixed_collider_blocks_and_refuses_changes(void **state) {
    (void)state;
    fh_world *world = new_world();
    add_fixed(world, floor_def(world, 1));
    uint64_t without = fh_world_hash(world);
    fh_collider_id wall = add_fixed(world, wall_def(world, 2));
    uint64_t hash = fh_world_hash(world);
    fh_collider_settings settings = fh_default_collider_def().settings;
    fh_collider_state now;
    settings.enabled = false;
    assert_int_equal(fh_collider_move(world, wall, (fh_pos){9, 0, 0}, fh_quat_identity()), FH_ERROR_INVALID);
    assert_int_equal(fh_collider_teleport(world, wall, (fh_pos){9, 0, 0}, fh_quat_identity()), FH_ERROR_INVALID);
    assert_int_equal(fh_collider_set_settings(world, wall, &settings), FH_ERROR_INVALID);
    assert_int_equal(fh_collider_set_field(world, wall, "grip", &(double){2}, 1), FH_ERROR_INVALID);
    assert_non_null(strstr(fh_world_error(world), "fixed"));
    assert_ok(fh_collider_get_state(world, wall, &now));
    assert_true(now.fixed && fh_world_hash(world) == hash && hash != without);
    fh_character_id id = add_character(world, 1, (fh_pos){0, 0, 0});
    walk(world, id, 1, 0);
    run(world, 60);
    assert_near(state_of(world, id).position.x, 0.7, 0.02);
    assert_ok(fh_character_destroy(world, id));
    assert_ok(fh_collider_destroy(world, wall));
    assert_ok(fh_world_step(world, FH_MAX_TIME_STEP));
    assert_int_equal(fh_world_hash(world), without);
    fh_world_destroy(world);
}

/* Each third key is not fixed. A twin that has only what is left must be the same world. */
static void fixed_and_other_colliders_come_and_go_in_any_order(void **state) {
    (void)state;
    enum {
        KEYS = 60
    };
    uint64_t seed = 3;
    fh_world *world = new_world();
    for (int round = 0; round < 20; round++) {
        fh_world *twin = new_world();
        fh_collider_id id;
        for (int i = 0; i < 25; i++) {
            fh_collider_def def = post_def(world, random_bits(&seed) % KEYS);
            def.fixed = def.key % 3 != 0;
            assert_ok(fh_collider_find(world, def.key, &id) == FH_OK ? fh_collider_destroy(world, id)
                                                                     : fh_collider_create(world, &def, NULL));
        }
        size_t movable = 0;
        for (uint64_t key = 0; key < KEYS; key++) {
            if (fh_collider_find(world, key, &id) == FH_OK) {
                fh_collider_def def = post_def(twin, key);
                def.fixed = key % 3 != 0;
                movable += !def.fixed;
                add_collider(twin, def);
                fh_result moved = fh_collider_teleport(world, id, (fh_pos){round, 0, 0}, fh_quat_identity());
                assert_int_equal(moved, def.fixed ? FH_ERROR_INVALID : FH_OK);
            }
        }
        save_world(world, &saved);
        assert_at_most((double)saved.size, 32 + 20 * (double)movable);
        restore_world(twin, &saved);
        assert_int_equal(fh_world_hash(twin), fh_world_hash(world));
        fh_world_destroy(twin);
    }
    fh_world_destroy(world);
}

static void other_scenery_is_refused(void **state) {
    (void)state;
    for (int was_fixed = 0; was_fixed <= 1; was_fixed++) {
        fh_world *world = new_world();
        fh_collider_def def = wall_def(world, 2);
        def.fixed = was_fixed;
        fh_collider_id wall = add_collider(world, def);
        save_world(world, &saved);
        for (int change = 0; change < 4; change++) {
            fh_collider_def other = change == 0 ? post_def(world, 2) : wall_def(world, 2);
            other.position = (fh_pos){1.5, 2, change == 1 ? 1e-9 : 0};
            other.settings.surface.grip = change == 2 ? 0.5F : 1;
            assert_ok(fh_collider_destroy(world, wall));
            wall = add_fixed(world, other);
            uint64_t hash = fh_world_hash(world);
            if (change < 3) {
                expect_refusal(world, fh_world_restore(world, saved.bytes, saved.size), "fixed", hash);
            } else {
                restore_world(world, &saved);
            }
        }
        fh_world_destroy(world);
    }
}

static void a_world_takes_what_still_applies(void **state) {
    (void)state;
    fh_world *world = new_world();
    add_fixed(world, floor_def(world, 1));
    fh_collider_id kept = add_collider(world, post_def(world, 2));
    fh_collider_id gone = add_collider(world, post_def(world, 3));
    fh_collider_id reshaped = add_collider(world, post_def(world, 4));
    fh_character_id hero = add_character(world, 11, (fh_pos){0, 0, 0});
    fh_character_id leaver = add_character(world, 12, (fh_pos){0, 0, 5});
    fh_character_id changer = add_character(world, 13, (fh_pos){0, 0, 10});
    walk(world, hero, 1, 0);
    run(world, 10);
    save_world(world, &saved);
    restore_partly(world);
    assert_int_equal(mismatch_count, 0);
    run(world, 20);
    fh_pos later = state_of(world, hero).position;

    fh_mover_def bare = fh_default_mover_def();
    fh_mover_id mover;
    bare.key = 13;
    bare.position.z = 10;
    assert_ok(fh_collider_teleport(world, kept, (fh_pos){-9, 0, 0}, fh_quat_identity()));
    assert_ok(fh_collider_destroy(world, gone));
    assert_ok(fh_collider_destroy(world, reshaped));
    assert_ok(fh_character_destroy(world, leaver));
    assert_ok(fh_character_destroy(world, changer));
    assert_ok(fh_mover_create(world, &bare, &mover));
    reshaped = add_collider(world, box_def(world, 4, (fh_pos){-15, 0, 0}, (fh_vec3){1, 1, 1}));
    add_collider(world, post_def(world, 5));
    add_fixed(world, post_def(world, 6));
    fh_character_id newcomer = add_character(world, 14, (fh_pos){0, 0, -5});
    uint64_t hash = fh_world_hash(world);
    expect_refusal(world, fh_world_restore(world, saved.bytes, saved.size), "lacks the collider with key 3", hash);
    expect_refusal(world, fh_world_restore_partial(world, saved.bytes, saved.size - 1, NULL, 0, &mismatch_count),
                   "damaged", hash);

    restore_partly(world);
    const fh_mismatch wanted[] = {{FH_MISMATCH_COLLIDER_MISSING, 3, 0}, {FH_MISMATCH_COLLIDER_CHANGED, 4, 0},
                                  {FH_MISMATCH_COLLIDER_EXTRA, 5, 0},   {FH_MISMATCH_FIXED_CHANGED, 0, 0},
                                  {FH_MISMATCH_MOVER_MISSING, 12, 0},   {FH_MISMATCH_MOVER_CHANGED, 13, 0},
                                  {FH_MISMATCH_MOVER_EXTRA, 14, 0}};
    expect_mismatches(wanted, COUNT_OF(wanted));
    fh_collider_state poses[2];
    assert_ok(fh_collider_get_state(world, kept, &poses[0]));
    assert_ok(fh_collider_get_state(world, reshaped, &poses[1]));
    assert_true(poses[0].position.x == -5 && poses[1].position.x == -15 && state_of(world, newcomer).position.z == -5);
    run(world, 20);
    assert_true(state_of(world, hero).position.x == later.x);

    mismatches[2].key = 99;
    assert_ok(fh_world_restore_partial(world, saved.bytes, saved.size, mismatches, 2, &mismatch_count));
    assert_true(mismatch_count == COUNT_OF(wanted) && mismatches[2].key == 99);
    assert_int_equal(fh_world_restore_partial(world, saved.bytes, saved.size, NULL, 0, NULL), FH_ERROR_NULL);
    fh_world_destroy(world);
}

/* It goes on exactly as one does whose floor, wall and trigger are destroyed about it. */
static void a_character_does_without_what_is_gone(void **state) {
    (void)state;
    fh_world *world = new_world();
    fh_world *twin = new_world();
    fh_collider_id pieces[] = {add_fixed(world, floor_def(world, 1)), add_collider(world, wall_def(world, 2)),
                               add_collider(world, trigger_def(world, 3))};
    fh_character_id id = add_character(world, 11, (fh_pos){0, 0, 0});
    fh_character_id own = add_character(twin, 11, (fh_pos){0, 0, 0});
    walk(world, id, 1, 0);
    run(world, 40);
    run(twin, 1);
    save_character(world, id, &saved);
    uint64_t hash = fh_world_hash(twin);
    expect_refusal(twin, fh_character_restore(twin, own, saved.bytes, saved.size), "lacks, with key 1", hash);
    assert_ok(
        fh_character_restore_partial(twin, own, saved.bytes, saved.size, mismatches, MOST_MISMATCHES, &mismatch_count));
    const fh_mismatch wanted[] = {
        {FH_MISMATCH_LOST_COLLIDER, 1, 11}, {FH_MISMATCH_LOST_COLLIDER, 2, 11}, {FH_MISMATCH_LOST_COLLIDER, 3, 11}};
    expect_mismatches(wanted, COUNT_OF(wanted));
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        assert_ok(fh_collider_destroy(world, pieces[i]));
    }
    for (int tick = 0; tick < 20; tick++) {
        assert_int_equal(fh_world_hash(twin), fh_world_hash(world));
        run(world, 1);
        run(twin, 1);
    }
    assert_at_most(state_of(twin, own).position.y, -1);
    fh_character_id stranger = add_character(twin, 12, (fh_pos){0, 0, 0});
    hash = fh_world_hash(twin);
    expect_refusal(twin,
                   fh_character_restore_partial(twin, stranger, saved.bytes, saved.size, NULL, 0, &mismatch_count),
                   "another key", hash);
    fh_world_destroy(world);
    fh_world_destroy(twin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fixed_collider_blocks_and_refuses_changes),
        cmocka_unit_test(fixed_and_other_colliders_come_and_go_in_any_order),
        cmocka_unit_test(other_scenery_is_refused),
        cmocka_unit_test(a_world_takes_what_still_applies),
        cmocka_unit_test(a_character_does_without_what_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
