/* The search for where to start. */
#include "quarry.h"
#include "testing.h"

#define SKIN 0.01 /* m. More than the gap under the feet. */

static int set_up(void **state) { return fh_world_create(NULL, (fh_world **)state) != FH_OK; }

static int tear_down(void **state) {
    fh_world_destroy(*state);
    return 0;
}

/* Its shape's id ends, as a loader's do. */
static fh_collider_id add_floor(fh_world *world, float x0, float z0, float x1, float z1, float y) {
    const fh_vec3 corners[] = {{x0, y, z0}, {x0, y, z1}, {x1, y, z1}, {x0, y, z0}, {x1, y, z1}, {x1, y, z0}};
    fh_mesh_def mesh = fh_default_mesh_def();
    mesh.vertices = corners;
    mesh.vertex_count = 6;
    fh_collider_def def = fh_default_collider_def();
    fh_collider_id collider;
    assert_ok(fh_shape_create_mesh(world, &mesh, &def.shape));
    assert_ok(fh_collider_create(world, &def, &collider));
    assert_ok(fh_shape_destroy(world, def.shape));
    return collider;
}

static fh_start find(fh_world *world, const fh_start_def *def) {
    fh_start start;
    uint64_t hash = fh_world_hash(world);
    assert_ok(fh_world_find_start(world, def, &start));
    assert_int_equal(fh_world_hash(world), hash);
    return start;
}

static void a_ring_is_started_on_clear_of_its_brinks_and_facing_along_it(void **state) {
    add_floor(*state, -20, -20, 20, -12, 0);
    add_floor(*state, -20, 12, 20, 20, 0);
    add_floor(*state, -20, -12, -12, 12, 0);
    add_floor(*state, 12, -12, 20, 12, 0);
    fh_start start = find(*state, NULL);
    assert_true(start.on_floor);
    assert_between(fmax(fabs(start.position.x), fabs(start.position.z)), 14, 18);
    fh_character_def def = fh_default_character_def();
    def.position = start.position;
    def.yaw = start.yaw;
    fh_character_id hero;
    fh_character_state now;
    assert_ok(fh_character_create(*state, &def, &hero));
    assert_ok(fh_character_get_state(*state, hero, &now));
    fh_character_input input = fh_default_character_input();
    input.move = now.facing;
    assert_ok(fh_character_set_input(*state, hero, &input));
    for (int tick = 0; tick < 40; tick++) {
        assert_ok(fh_world_step(*state, 0.1F));
        assert_ok(fh_character_get_state(*state, hero, &now));
        assert_true(now.on_ground);
    }
    assert_at_least(hypot(now.position.x - start.position.x, now.position.z - start.position.z), 14);
}

static void a_wide_floor_that_is_inside_out_beats_a_perch(void **state) {
    add_floor(*state, 10, -10, -10, 10, 0);
    add_floor(*state, 2, 2, 3, 3, 3);
    assert_near(find(*state, NULL).position.y, 0, SKIN);
}

static void a_room_beats_its_roof(void **state) {
    add_floor(*state, -4, -4, 4, 4, 0);
    add_floor(*state, 10, -10, -10, 10, 2.5F);
    assert_near(find(*state, NULL).position.y, 0, SKIN);
}

static bool is_not(fh_collider_id collider, fh_mover_id mover, void *refused) {
    (void)mover;
    return collider.index != ((fh_collider_id *)refused)->index;
}

static void a_floor_may_be_ruled_out(void **state) {
    fh_collider_id wide = add_floor(*state, -10, -10, 10, 10, 0);
    add_floor(*state, 14, 0, 16, 2, 5);
    assert_near(find(*state, NULL).position.y, 0, SKIN);
    fh_start_def def = fh_default_start_def();
    def.kill_height = 1;
    assert_near(find(*state, &def).position.y, 5, SKIN);
    def = fh_default_start_def();
    def.accept = is_not;
    def.context = &wide;
    assert_near(find(*state, &def).position.y, 5, SKIN);
    assert_ok(fh_collider_move(*state, wide, (fh_pos){0, 0.1, 0}, fh_quat_identity()));
    assert_near(find(*state, NULL).position.y, 5, SKIN);
    def.kill_height = 6;
    fh_start none = find(*state, &def);
    assert_false(none.on_floor);
    assert_near(none.position.y, 5.3, SKIN);
    def.settings.radius = -1;
    assert_int_equal(fh_world_find_start(*state, &def, &none), FH_ERROR_INVALID);
}

static void a_search_changes_no_later_step(void **state) {
    fh_world *other = NULL;
    fh_level_collider parts[QUARRY_PARTS];
    assert_ok(fh_world_create(NULL, &other));
    assert_ok(quarry_build(*state, false, parts));
    assert_ok(quarry_build(other, false, parts));
    assert_int_equal(quarry_walk(*state, 30), quarry_walk(other, 30));
    assert_true(find(*state, NULL).on_floor);
    assert_int_equal(quarry_walk(*state, 30), quarry_walk(other, 30));
    fh_world_destroy(other);
}

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(a_ring_is_started_on_clear_of_its_brinks_and_facing_along_it),
        WORLD_TEST(a_wide_floor_that_is_inside_out_beats_a_perch),
        WORLD_TEST(a_room_beats_its_roof),
        WORLD_TEST(a_floor_may_be_ruled_out),
        WORLD_TEST(a_search_changes_no_later_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
