/* Baked levels: what goes in comes out, on any platform and in any later release. */
#include "chance.h"
#include "quarry.h"
#include "testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TICKS 120
#define STORED_ID 0x3CFBA2FE8D06EA02ULL

typedef struct fixture {
    fh_world *built, *world; /* The quarry, and an empty one. */
    fh_level_collider parts[QUARRY_PARTS];
    uint8_t *bytes;
    size_t size;
} fixture;

static int set_up(void **state) {
    static fixture f;
    *state = &f;
    f.bytes = quarry_bake(false, &f.size);
    return !f.bytes || fh_world_create(NULL, &f.built) || fh_world_create(NULL, &f.world) ||
           quarry_build(f.built, false, f.parts);
}

static int tear_down(void **state) {
    fixture *f = *state;
    fh_world_destroy(f->built);
    fh_world_destroy(f->world);
    free(f->bytes);
    return 0;
}

static fh_hit ground_at(const fh_world *world, double x, double z) {
    fh_ray ray = {{x, 50, z}, {0, -100, 0}, false};
    fh_hit hit = {.point.y = -50};
    fh_world_cast_ray(world, &ray, NULL, &hit);
    return hit;
}

static void expect_quarry(fixture *f, const uint8_t *bytes, size_t size) {
    fh_level_info info;
    assert_ok(fh_level_get_info(bytes, size, &info));
    assert_string_equal(info.name, "quarry");
    assert_int_equal(info.shape_count, 5);
    assert_int_equal(info.collider_count, QUARRY_PARTS);
    fh_level_collider loaded[QUARRY_PARTS];
    assert_ok(fh_level_load(f->world, bytes, size, NULL, loaded, QUARRY_PARTS));
    for (uint32_t i = 0; i < QUARRY_PARTS; i++) {
        fh_collider_state collider;
        assert_ok(fh_collider_get_state(f->world, loaded[i].collider, &collider));
        assert_string_equal(loaded[i].name, f->parts[i].name);
        assert_int_equal(collider.key, i == QUARRY_LIFT ? 1ULL << 63 : 10ULL * i);
        assert_int_equal(collider.fixed, i != QUARRY_LIFT);
    }
    assert_int_equal(ground_at(f->world, -9.9, -9).material, 300);
    assert_int_equal(ground_at(f->world, 4, 0).material, 65535);
    assert_int_equal(ground_at(f->world, 23, 1).material, 8);
    assert_near(ground_at(f->world, 23, 1).point.y, 0.375, 1e-5);
    assert_near(ground_at(f->world, 23, 7).point.y, -50, 0);
    assert_int_equal(fh_level_id(f->world), info.id);
    assert_int_equal(fh_level_id(f->built), info.id);
    assert_int_equal(fh_world_hash(f->world), fh_world_hash(f->built));
    assert_int_equal(quarry_walk(f->world, TICKS), quarry_walk(f->built, TICKS));
    assert_int_equal(fh_level_id(f->world), info.id);
}

static void a_loaded_level_plays_as_the_built_one(void **state) {
    fixture *f = *state;
    expect_quarry(f, f->bytes, f->size);
    uint8_t snapshot[16384];
    size_t size = 0;
    assert_ok(fh_world_save(f->built, snapshot, sizeof snapshot, &size));
    assert_ok(fh_world_step(f->world, 0.1F));
    assert_ok(fh_world_restore(f->world, snapshot, size));
    assert_int_equal(fh_world_hash(f->world), fh_world_hash(f->built));
}

static void the_stored_level_opens_whole(void **state) {
    static uint8_t stored[8192];
    FILE *file = fopen(STORED_FOLDER "/level-1/quarry.fhl", "rb");
    assert_non_null(file);
    size_t size = fread(stored, 1, sizeof stored, file);
    assert_int_equal(fclose(file), 0);
    fixture *f = *state;
    expect_quarry(f, stored, size);
    assert_int_equal(fh_level_id(f->world), STORED_ID);
}

static void the_bytes_depend_only_on_the_level(void **state) {
    fixture *f = *state;
    size_t size = 0;
    uint8_t *other = quarry_bake(true, &size);
    assert_int_equal(size, f->size);
    assert_memory_equal(other, f->bytes, size);
    fh_level_collider loaded[QUARRY_PARTS];
    fh_collider_state floor;
    assert_ok(fh_level_load(f->world, f->bytes, size, NULL, loaded, QUARRY_PARTS));
    assert_ok(fh_collider_get_state(f->world, loaded[QUARRY_FLOOR].collider, &floor));
    assert_ok(fh_shape_destroy(f->world, floor.shape));
    memset(other, 0xAA, size);
    assert_ok(fh_level_save(f->world, "quarry", loaded, QUARRY_PARTS, other, size, &size));
    assert_memory_equal(other, f->bytes, size);
    free(other);
}

static void the_id_tells_levels_apart(void **state) {
    fixture *f = *state;
    uint64_t id = fh_level_id(f->built);
    assert_ok(fh_collider_teleport(f->built, f->parts[QUARRY_LIFT].collider, (fh_pos){1, 2, 3}, fh_quat_identity()));
    assert_int_equal(fh_level_id(f->built), id);
    assert_ok(fh_collider_destroy(f->built, f->parts[QUARRY_LIFT].collider));
    assert_int_not_equal(fh_level_id(f->built), id);
    fh_level_placement nudged = fh_default_level_placement();
    nudged.position.y = 1e-9;
    assert_ok(fh_level_load(f->world, f->bytes, f->size, &nudged, NULL, 0));
    assert_int_not_equal(fh_level_id(f->world), id);
}

static void a_second_level_needs_keys_of_its_own(void **state) {
    fixture *f = *state;
    fh_level_placement placement = {{100, 5, 0}, fh_quat_from_axis_angle((fh_vec3){0, 1, 0}, FH_PI / 2), 20};
    uint64_t hash = fh_world_hash(f->built);
    assert_int_equal(fh_level_load(f->built, f->bytes, f->size, &placement, NULL, 0), FH_ERROR_DUPLICATE_KEY);
    placement.key_offset = FH_KEY_AUTO - 10;
    assert_int_equal(fh_level_load(f->built, f->bytes, f->size, &placement, NULL, 0), FH_ERROR_INVALID);
    assert_int_equal(fh_world_hash(f->built), hash);
    placement.key_offset = 1000;
    assert_ok(fh_level_load(f->built, f->bytes, f->size, &placement, NULL, 0));
    fh_hit dune = ground_at(f->built, 101, -23);
    fh_collider_state collider;
    assert_near(dune.point.y, 5.375, 1e-4);
    assert_ok(fh_collider_get_state(f->built, dune.collider, &collider));
    assert_int_equal(collider.key, 1000 + 10 * QUARRY_DUNE);
}

/* Sizes on both sides of a full leaf and a full node. Half are heaped so that the tree is as deep as it gets. */
static void meshes_of_every_size_come_back_the_same(void **state) {
    (void)state;
    static const uint32_t COUNTS[] = {1, 7, 8, 9, 63, 64, 65, 513, 5000, 5001};
    static fh_triangle triangles[5001];
    static fh_triangle copied[5001];
    static uint8_t bytes[300000];
    uint64_t seed = 1;
    for (size_t n = 0; n < COUNT_OF(COUNTS); n++) {
        for (uint32_t i = 0; i < 3 * COUNTS[n]; i++) {
            triangles[i / 3].corners[i % 3] = random_vector(&seed, n % 2 ? ldexpf(1e6F, -(int)(i / 192)) : 10);
        }
        fh_world *worlds[2];
        fh_mesh_def mesh = fh_default_mesh_def();
        mesh.vertices = triangles;
        mesh.vertex_count = 3 * COUNTS[n];
        fh_collider_def def = fh_default_collider_def();
        size_t size = 0;
        fh_level_collider loaded;
        fh_collider_state collider;
        assert_ok(fh_world_create(NULL, &worlds[0]));
        assert_ok(fh_world_create(NULL, &worlds[1]));
        assert_ok(fh_shape_create_mesh(worlds[0], &mesh, &def.shape));
        assert_ok(fh_collider_create(worlds[0], &def, NULL));
        assert_ok(fh_level_save(worlds[0], NULL, NULL, 0, bytes, sizeof bytes, &size));
        assert_ok(fh_level_load(worlds[1], bytes, size, NULL, &loaded, 1));
        assert_ok(fh_collider_get_state(worlds[1], loaded.collider, &collider));
        assert_ok(fh_shape_get_triangles(worlds[1], collider.shape, copied, COUNTS[n]));
        assert_memory_equal(copied, triangles, COUNTS[n] * sizeof *copied);
        for (int ray = 0; ray < 200; ray++) {
            fh_vec3 at = random_vector(&seed, 8);
            assert_int_equal(ground_at(worlds[0], at.x, at.z).triangle, ground_at(worlds[1], at.x, at.z).triangle);
        }
        fh_world_destroy(worlds[0]);
        fh_world_destroy(worlds[1]);
    }
}

static void an_empty_world_is_a_level(void **state) {
    fixture *f = *state;
    size_t size = 0;
    uint64_t hash = fh_world_hash(f->built);
    assert_ok(fh_level_save(f->world, NULL, NULL, 0, f->bytes, f->size, &size));
    assert_ok(fh_level_load(f->built, f->bytes, size, NULL, NULL, 0));
    assert_int_equal(fh_world_hash(f->built), hash);
}

static void expect_refused(fixture *f, size_t size, const char *cause) {
    uint64_t hash = fh_world_hash(f->world);
    assert_int_equal(fh_level_load(f->world, f->bytes, size, NULL, NULL, 0), FH_ERROR_BAD_LEVEL);
    assert_non_null(strstr(fh_world_error(f->world), cause));
    assert_int_equal(fh_world_hash(f->world), hash);
}

static void damage_is_refused_by_its_cause(void **state) {
    fixture *f = *state;
    fh_level_info info;
    for (size_t size = 0; size < f->size; size++) {
        expect_refused(f, size, size < 4 ? "not a baked level" : size < 51 ? "ends early" : "cut short");
        assert_int_equal(fh_level_get_info(f->bytes, size, &info), FH_ERROR_BAD_LEVEL);
    }
    for (size_t bit = 0; bit < 8 * f->size; bit++) {
        f->bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        expect_refused(f, f->size, bit < 32 ? "not a baked level" : bit / 8 < 20 ? "" : "damaged");
        f->bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    f->bytes[4] = FH_LEVEL_VERSION + 1;
    expect_refused(f, f->size, "later version");
}

static void bad_arguments_change_nothing(void **state) {
    fixture *f = *state;
    size_t size = 0;
    uint8_t small[64] = {0};
    assert_int_equal(fh_level_save(f->built, "quarry", f->parts, QUARRY_PARTS, small, sizeof small, &size),
                     FH_ERROR_CAPACITY);
    assert_int_equal(size, f->size);
    assert_int_equal(small[0], 0);
    assert_int_equal(fh_level_save(f->world, "", f->parts, 1, NULL, 0, &size), FH_ERROR_STALE_ID);
    assert_int_equal(fh_level_save(f->world, "", NULL, 1, NULL, 0, &size), FH_ERROR_NULL);
    assert_int_equal(fh_level_load(f->world, NULL, 0, NULL, NULL, 0), FH_ERROR_NULL);
    assert_int_equal(fh_level_load(f->world, f->bytes, f->size, NULL, f->parts, 1), FH_ERROR_CAPACITY);
    assert_int_equal(fh_level_load(f->world, f->bytes, f->size, &(fh_level_placement){0}, NULL, 0), FH_ERROR_INVALID);
    assert_near(ground_at(f->world, 0, 0).point.y, -50, 0);
}

static void *allocate_until(size_t size, void *left) { return (*(int *)left)-- == 0 ? NULL : test_malloc(size); }

static void release_counted(void *memory, size_t size, void *left) {
    (void)size;
    (void)left;
    test_free(memory);
}

static void any_allocation_may_fail(void **state) {
    fixture *f = *state;
    fh_result result = FH_ERROR_OUT_OF_MEMORY;
    for (int allowed = 0; result != FH_OK; allowed++) {
        int left = -1;
        fh_world_def def = fh_default_world_def();
        def.allocator = (fh_allocator){allocate_until, release_counted, &left};
        fh_world *world = NULL;
        size_t size = 0;
        assert_ok(fh_world_create(&def, &world));
        left = allowed;
        result = fh_level_load(world, f->bytes, f->size, NULL, NULL, 0);
        assert_int_equal(fh_world_hash(world), fh_world_hash(result == FH_OK ? f->built : f->world));
        result = result == FH_OK ? fh_level_save(world, "", NULL, 0, NULL, 0, &size) : result;
        assert_int_equal(result, left < 0 ? FH_ERROR_OUT_OF_MEMORY : FH_OK);
        fh_world_destroy(world);
    }
}

#define LEVEL_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        LEVEL_TEST(a_loaded_level_plays_as_the_built_one),
        LEVEL_TEST(the_stored_level_opens_whole),
        LEVEL_TEST(the_bytes_depend_only_on_the_level),
        LEVEL_TEST(the_id_tells_levels_apart),
        LEVEL_TEST(a_second_level_needs_keys_of_its_own),
        LEVEL_TEST(meshes_of_every_size_come_back_the_same),
        LEVEL_TEST(an_empty_world_is_a_level),
        LEVEL_TEST(damage_is_refused_by_its_cause),
        LEVEL_TEST(bad_arguments_change_nothing),
        LEVEL_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
