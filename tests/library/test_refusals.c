/* Bad arguments and failed allocations give a named error, and leave the world as it was. */
#include "testing.h"

#include <stdlib.h>
#include <string.h>

#define SNAPSHOT_ROOM 8192

static const fh_vec3 CORNERS[4] = {{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}, {0, -3, 0}};
static const float HEIGHTS[4] = {-1, -1, -1, -1};

typedef struct scene {
    fh_world *world;
    fh_shape_id shape;
    fh_collider_id floor;
    fh_character_id hero;
    fh_mover_id mover;
    uint8_t snapshot[SNAPSHOT_ROOM];
    size_t size;
} scene;

static scene now;

static fh_mesh_def floor_def(void) {
    fh_mesh_def def = fh_default_mesh_def();
    def.vertices = CORNERS;
    def.vertex_count = 3;
    return def;
}

static int create_scene(void **state) {
    (void)state;
    fh_mesh_def mesh = floor_def();
    fh_collider_def floor = fh_default_collider_def();
    fh_character_def hero = fh_default_character_def();
    floor.key = hero.key = 7;
    assert_ok(fh_world_create(NULL, &now.world));
    assert_ok(fh_shape_create_mesh(now.world, &mesh, &now.shape));
    floor.shape = now.shape;
    assert_ok(fh_collider_create(now.world, &floor, &now.floor));
    assert_ok(fh_character_create(now.world, &hero, &now.hero));
    assert_ok(fh_character_get_mover(now.world, now.hero, &now.mover));
    assert_ok(fh_world_step(now.world, 0.01F));
    assert_ok(fh_world_save(now.world, now.snapshot, SNAPSHOT_ROOM, &now.size));
    return 0;
}

static int destroy_scene(void **state) {
    (void)state;
    fh_world_destroy(now.world);
    return 0;
}

static void check_refusal(fh_result result, fh_result wanted, const char *mentioned, int line) {
    static uint8_t after[SNAPSHOT_ROOM];
    size_t size = 0;
    assert_ok(fh_world_save(now.world, after, sizeof after, &size));
    bool unchanged = size == now.size && memcmp(after, now.snapshot, size) == 0;
    if (result != wanted || !strstr(fh_world_error(now.world), mentioned) || !unchanged) {
        print_error("%s, \"%s\", and the world is %s\n", fh_result_name(result), fh_world_error(now.world),
                    unchanged ? "as it was" : "changed");
        _fail(__FILE__, line);
    }
}

#define assert_refused(call, wanted, mentioned) check_refusal(call, wanted, mentioned, __LINE__)
#define assert_invalid(call, mentioned) assert_refused(call, FH_ERROR_INVALID, mentioned)

static void names_what_is_not_finite(void **state) {
    (void)state;
    const float bad[] = {NAN, INFINITY, -INFINITY, 1e30F};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        fh_world *world = now.world;
        fh_vec3 vector = {0, 1, bad[i]};
        fh_pos place = {bad[i], 0, 0};
        fh_shape_id shape;
        assert_invalid(fh_world_step(world, bad[i]), "dt");
        assert_invalid(fh_character_step(world, now.hero, bad[i]), "dt");
        assert_invalid(fh_character_teleport(world, now.hero, place), "position");
        assert_invalid(fh_character_set_respawn_point(world, now.hero, place), "point");
        assert_invalid(fh_character_set_velocity(world, now.hero, vector), "velocity");
        assert_invalid(fh_character_add_impulse(world, now.hero, vector), "impulse");
        assert_invalid(fh_character_set_up(world, now.hero, vector), "up");
        assert_invalid(fh_character_set_yaw(world, now.hero, bad[i]), "yaw");
        assert_invalid(fh_character_set_input(world, now.hero, &(fh_character_input){.move = vector}), "move");
        assert_invalid(fh_character_set_input(world, now.hero, &(fh_character_input){.facing = vector}), "facing");
        assert_invalid(fh_mover_move(world, now.mover, &(fh_move){.displacement = vector}, NULL), "displacement");
        assert_invalid(fh_collider_move(world, now.floor, place, fh_quat_identity()), "position");
        assert_invalid(fh_collider_teleport(world, now.floor, (fh_pos){0, 0, 0}, (fh_quat){0, bad[i], 0, 1}),
                       "rotation");
        assert_invalid(fh_shape_create_box(world, &(fh_box_def){{0, 0, 0}, vector}, &shape), "size.z");
        fh_vec3 points[3] = {CORNERS[0], vector, CORNERS[2]};
        fh_mesh_def mesh = floor_def();
        mesh.vertices = points;
        assert_invalid(fh_shape_create_mesh(world, &mesh, &shape), "vertices[1]");
        assert_invalid(fh_shape_create_hull(world, &(fh_hull_def){points, 3, 12}, &shape), "points[1]");
        fh_height_field_def field = {(float[]){0, 0, bad[i], 0}, 2, 2, 1, 1, NULL, NULL};
        assert_invalid(fh_shape_create_height_field(world, &field, &shape), "heights[2]");
    }
}

#define SETTING(name)                                                                                                  \
    { #name, offsetof(fh_character_settings, name) }

static void names_each_impossible_setting(void **state) {
    (void)state;
    const struct {
        const char *name;
        size_t offset;
    } fields[] = {SETTING(mover.radius),
                  SETTING(mover.height),
                  SETTING(mover.crouch_scale),
                  SETTING(mover.max_slope),
                  SETTING(mover.step_height),
                  SETTING(mover.snap_distance),
                  SETTING(walk.speed),
                  SETTING(walk.response_time),
                  SETTING(walk.slope_drag),
                  SETTING(walk.stop_speed),
                  SETTING(walk.max_speed),
                  SETTING(walk.turn_speed),
                  SETTING(walk.sprint_speed_scale),
                  SETTING(walk.crouch_speed_scale),
                  SETTING(walk.knockback_time),
                  SETTING(air.gravity),
                  SETTING(air.max_fall_speed),
                  SETTING(air.response_time),
                  SETTING(jump.speed),
                  SETTING(jump.coyote_time),
                  SETTING(jump.buffer_time),
                  SETTING(jump.cut),
                  SETTING(climb.speed),
                  SETTING(swim.speed),
                  SETTING(swim.response_time),
                  SETTING(swim.float_speed),
                  SETTING(fly.speed),
                  SETTING(fly.response_time),
                  SETTING(animation.idle_time),
                  SETTING(animation.run_time),
                  SETTING(animation.jump_time),
                  SETTING(animation.fall_time),
                  SETTING(animation.crouch_time),
                  SETTING(animation.sneak_time),
                  SETTING(animation.climb_time),
                  SETTING(animation.swim_time),
                  SETTING(animation.fly_time),
                  SETTING(animation.run_threshold)};
    const float bad[] = {NAN, INFINITY, -1};
    for (size_t i = 0; i < COUNT_OF(fields) * COUNT_OF(bad); i++) {
        fh_character_def def = fh_default_character_def();
        memcpy((char *)&def.settings + fields[i / 3].offset, &bad[i % 3], sizeof(float));
        const char *name = fields[i / 3].name + (strncmp(fields[i / 3].name, "mover.", 6) == 0 ? 6 : 0);
        fh_character_id id;
        assert_invalid(fh_character_create(now.world, &def, &id), name);
        assert_invalid(fh_character_set_settings(now.world, now.hero, &def.settings), name);
    }
    fh_mover_settings body = fh_default_mover_def().settings;
    body.max_slope = 45;
    assert_invalid(fh_mover_set_settings(now.world, now.mover, &body), "radians");
    body = fh_default_mover_def().settings;
    body.height = 0.5F;
    assert_invalid(fh_mover_set_settings(now.world, now.mover, &body), "height is 0.5, but must be from 0.6");
    fh_collider_settings settings = fh_default_collider_def().settings;
    settings.scale.y = 0;
    assert_invalid(fh_collider_set_settings(now.world, now.floor, &settings), "scale.y");
    settings.scale.y = 1;
    settings.volume = FH_VOLUME_WATER;
    assert_invalid(fh_collider_set_settings(now.world, now.floor, &settings), "must be a trigger");
}

static void names_bad_counts_indices_and_keys(void **state) {
    (void)state;
    fh_shape_id shape;
    fh_mesh_def mesh = floor_def();
    mesh.indices = (uint32_t[]){0, 1, 3, 0};
    mesh.index_count = 3;
    assert_invalid(fh_shape_create_mesh(now.world, &mesh, &shape), "indices[2] is 3");
    mesh.index_count = 4;
    assert_invalid(fh_shape_create_mesh(now.world, &mesh, &shape), "multiple of 3");
    mesh.index_count = 0;
    assert_invalid(fh_shape_create_mesh(now.world, &mesh, &shape), "index_count");
    mesh.index_count = 3 * FH_MAX_TRIANGLES + 3;
    assert_refused(fh_shape_create_mesh(now.world, &mesh, &shape), FH_ERROR_LIMIT, "index_count");
    fh_height_field_def field = {HEIGHTS, 70000, 70000, 1, 1, NULL, NULL};
    assert_refused(fh_shape_create_height_field(now.world, &field, &shape), FH_ERROR_LIMIT, "triangles");
    fh_collider_def collider = fh_default_collider_def();
    fh_mover_def mover = fh_default_mover_def();
    fh_mover_id id;
    collider.shape = now.shape;
    collider.key = mover.key = 7;
    assert_refused(fh_collider_create(now.world, &collider, NULL), FH_ERROR_DUPLICATE_KEY, "key");
    assert_refused(fh_mover_create(now.world, &mover, &id), FH_ERROR_DUPLICATE_KEY, "key");
    assert_int_equal(fh_mover_find(now.world, 8, &id), FH_ERROR_NOT_FOUND);
}

static void refuses_null_pointers(void **state) {
    (void)state;
    fh_character_def def = fh_default_character_def();
    assert_refused(fh_character_create(now.world, NULL, &now.hero), FH_ERROR_NULL, "def");
    assert_refused(fh_character_create(now.world, &def, NULL), FH_ERROR_NULL, "character");
    assert_refused(fh_character_set_input(now.world, now.hero, NULL), FH_ERROR_NULL, "input");
    assert_refused(fh_collider_set_settings(now.world, now.floor, NULL), FH_ERROR_NULL, "settings");
    assert_refused(fh_mover_move(now.world, now.mover, NULL, NULL), FH_ERROR_NULL, "move");
    assert_refused(fh_shape_create_mesh(now.world, &(fh_mesh_def){0}, &now.shape), FH_ERROR_NULL, "vertices");
    assert_refused(fh_world_restore(now.world, NULL, 9), FH_ERROR_NULL, "bytes");
    assert_int_equal(fh_character_get_state(now.world, now.hero, NULL), FH_ERROR_NULL);
    assert_int_equal(fh_character_create(NULL, &def, &now.hero), FH_ERROR_NULL);
    assert_int_equal(fh_character_step(NULL, now.hero, 0.01F), FH_ERROR_NULL);
    assert_int_equal(fh_collider_destroy(NULL, now.floor), FH_ERROR_NULL);
    assert_int_equal(fh_world_step(NULL, 0.01F), FH_ERROR_NULL);
    assert_int_equal(fh_world_create(NULL, NULL), FH_ERROR_NULL);
}

static void refuses_stale_ids_also_when_their_slots_are_reused(void **state) {
    (void)state;
    fh_collider_def collider = fh_default_collider_def();
    fh_mover_def body = fh_default_mover_def();
    fh_mover_id heir;
    fh_character_id none;
    collider.shape = now.shape;
    assert_ok(fh_collider_destroy(now.world, now.floor));
    assert_ok(fh_collider_create(now.world, &collider, NULL));
    assert_ok(fh_character_destroy(now.world, now.hero));
    assert_ok(fh_mover_create(now.world, &body, &heir));
    assert_ok(fh_shape_destroy(now.world, now.shape));
    assert_ok(fh_world_save(now.world, now.snapshot, SNAPSHOT_ROOM, &now.size));
    assert_int_equal(heir.index, now.hero.index);
    assert_int_equal(fh_mover_get_character(now.world, heir, &none), FH_ERROR_NOT_FOUND);
    assert_refused(fh_character_step(now.world, now.hero, 0.01F), FH_ERROR_STALE_ID, "character");
    assert_refused(fh_character_step(now.world, (fh_character_id){heir.index, heir.generation}, 0.01F),
                   FH_ERROR_STALE_ID, "character");
    assert_refused(fh_mover_destroy(now.world, now.mover), FH_ERROR_STALE_ID, "mover");
    assert_refused(fh_mover_destroy(now.world, (fh_mover_id){0, 0}), FH_ERROR_STALE_ID, "mover");
    assert_refused(fh_collider_destroy(now.world, now.floor), FH_ERROR_STALE_ID, "collider");
    assert_refused(fh_collider_destroy(now.world, (fh_collider_id){UINT32_MAX, 1}), FH_ERROR_STALE_ID, "collider");
    assert_refused(fh_collider_create(now.world, &collider, NULL), FH_ERROR_STALE_ID, "shape");
}

typedef struct ledger {
    int until_failure;
    bool failed;
    size_t held;
} ledger;

static void *allocate_or_fail(size_t size, void *context) {
    ledger *book = context;
    if (book->until_failure-- == 0) {
        book->failed = true;
        return NULL;
    }
    book->held += size;
    return malloc(size);
}

static void release_and_count(void *memory, size_t size, void *context) {
    ((ledger *)context)->held -= size;
    free(memory);
}

/* Only one allocation fails, so the second try must work. */
#define assert_ok_on_retry(call)                                                                                       \
    do {                                                                                                               \
        fh_result first = (call);                                                                                      \
        assert_ok(first == FH_ERROR_OUT_OF_MEMORY ? (call) : first);                                                   \
    } while (0)

static uint64_t build_and_run(ledger *book) {
    fh_world_def def = fh_default_world_def();
    def.allocator = (fh_allocator){allocate_or_fail, release_and_count, book};
    def.worker_count = 2;
    fh_world *world = NULL;
    fh_shape_id shapes[4];
    fh_mesh_def mesh = floor_def();
    mesh.materials = (uint16_t[]){4};
    fh_height_field_def field = {HEIGHTS, 2, 2, 1, 1, (uint8_t[]){0}, mesh.materials};
    fh_box_def box = fh_default_box_def();
    assert_ok_on_retry(fh_world_create(&def, &world));
    assert_ok_on_retry(fh_shape_create_mesh(world, &mesh, &shapes[0]));
    assert_ok_on_retry(fh_shape_create_hull(world, &(fh_hull_def){CORNERS, 4, 12}, &shapes[1]));
    assert_ok_on_retry(fh_shape_create_box(world, &box, &shapes[2]));
    assert_ok_on_retry(fh_shape_create_height_field(world, &field, &shapes[3]));
    for (int i = 0; i < 12; i++) {
        fh_collider_def collider = fh_default_collider_def();
        fh_character_def character = fh_default_character_def();
        fh_character_id id;
        collider.shape = shapes[i % 4];
        collider.settings.trigger = i % 5 == 1;
        collider.position.x = character.position.x = i * 0.4;
        assert_ok_on_retry(fh_collider_create(world, &collider, NULL));
        assert_ok_on_retry(fh_character_create(world, &character, &id));
    }
    for (int i = 0; i < 20; i++) {
        assert_ok(fh_world_step(world, 0.02F));
    }
    uint64_t hash = fh_world_hash(world);
    fh_world_destroy(world);
    assert_int_equal(book->held, 0);
    return hash;
}

static void survives_each_allocation_failing_in_turn(void **state) {
    (void)state;
    uint64_t usual = build_and_run(&(ledger){.until_failure = -1});
    int turn = 0;
    for (bool failed = true; failed; turn++) {
        ledger book = {.until_failure = turn};
        assert_int_equal(build_and_run(&book), usual);
        failed = book.failed;
    }
    assert_at_least(turn, 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(names_what_is_not_finite, create_scene, destroy_scene),
        cmocka_unit_test_setup_teardown(names_each_impossible_setting, create_scene, destroy_scene),
        cmocka_unit_test_setup_teardown(names_bad_counts_indices_and_keys, create_scene, destroy_scene),
        cmocka_unit_test_setup_teardown(refuses_null_pointers, create_scene, destroy_scene),
        cmocka_unit_test_setup_teardown(refuses_stale_ids_also_when_their_slots_are_reused, create_scene,
                                        destroy_scene),
        cmocka_unit_test_setup_teardown(survives_each_allocation_failing_in_turn, create_scene, destroy_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
