/* foothold::model, as a user's program calls it. */
#include "foothold/model.h"
#include "support/scratch.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#define NAMED MODEL_DATA "collider_names.gltf"
#define NOTHING (-99)
#define LOADER_TEST(test) cmocka_unit_test_setup_teardown(test, create_world, destroy_world)

static fh_world *world;
static char heard[REPORT_MESSAGE_SIZE];

static int create_world(void **state) {
    heard[0] = '\0';
    return fh_world_create(NULL, &world) == FH_OK ? scratch_enter(state) : -1;
}

static int destroy_world(void **state) {
    fh_world_destroy(world);
    return scratch_leave(state);
}

static double height_at(double x, double z) {
    fh_ray ray = {.origin = {x, 50, z}, .path = {0, -100, 0}};
    fh_hit hit;
    return fh_world_cast_ray(world, &ray, NULL, &hit) == FH_OK ? hit.point.y : NOTHING;
}

static void hear(const char *text, void *context) {
    (void)snprintf((char *)context + strlen(context), sizeof heard - strlen(context), "[%s]", text);
}

static void hear_collider(fh_collider_id collider, const char *name, void *context) {
    fh_collider_state state;
    assert_int_equal(fh_collider_get_state(world, collider, &state), FH_OK);
    hear(name, context);
}

static void one_call_loads_a_level(void **state) {
    (void)state;
    assert_int_equal(fh_model_create_colliders(world, NAMED, NULL), FH_OK);
    assert_string_equal(fh_model_error(), "");
    expect_near(height_at(0, 0), 0, CLOSE_ENOUGH);
    expect_near(height_at(-5, 0), 1, CLOSE_ENOUGH);
}

static void a_baked_level_is_loaded_with_its_names(void **state) {
    (void)state;
    fh_collider_def place = fh_default_collider_def();
    place.position.y = 10;
    fh_model_def def = {.collider = &place, .on_collider = hear_collider, .context = heard};
    assert_int_equal(fh_model_create_colliders(world, MODEL_QUARRY, &def), FH_OK);
    assert_string_equal(heard, "[floor][rock][crate][pool][d\303\274ne][][lift]");
    expect_near(height_at(23, 1), 10.375, CLOSE_ENOUGH);
    assert_int_equal(fh_model_create_colliders(world, MODEL_QUARRY, NULL), FH_ERROR_DUPLICATE_KEY);
    assert_int_equal(fh_model_create_colliders(world, "gone.fhl", NULL), FH_ERROR_NOT_FOUND);
}

static void colliders_follow_the_names_and_the_definition(void **state) {
    (void)state;
    fh_collider_def place = fh_default_collider_def();
    place.position.y = 10;
    place.settings.scale = (fh_vec3){1, 2, 1};
    place.key = 7;
    fh_model_def def = {.collider_names = true, .collider = &place, .on_collider = hear_collider, .context = heard};
    assert_int_equal(fh_model_create_colliders(world, NAMED, &def), FH_OK);
    assert_string_equal(heard, "[][UCX_Rock_00]");
    expect_near(height_at(-5, 0), 10, CLOSE_ENOUGH);
    expect_near(height_at(-2, 4), 14, CLOSE_ENOUGH);
    fh_collider_id rock;
    assert_int_equal(fh_collider_find(world, 8, &rock), FH_OK);
    assert_int_equal(fh_collider_destroy(world, rock), FH_OK);
    expect_near(height_at(-2, 4), 10, CLOSE_ENOUGH);
}

static void each_object_may_be_a_solid(void **state) {
    (void)state;
    write_text("level.obj", "o slab\nv 0 1 0\nv 4 1 0\nv 0 1 4\nf 1 2 3\no wire\nv 0 0 0\nv 1 0 0\nv 2 0 0\nf 4 5 6\n");
    fh_model_def def = {.kind = FH_SHAPE_BOX, .on_collider = hear_collider, .on_warning = hear, .context = heard};
    assert_int_equal(fh_model_create_colliders(world, "level.obj", &def), FH_OK);
    assert_string_equal(heard, "[level.obj: \"wire\" in the model has no area, and is left out][slab]");
    expect_near(height_at(3.9, 3.9), 1, CLOSE_ENOUGH);
}

static void a_whole_file_makes_one_shape(void **state) {
    (void)state;
    for (fh_shape_kind kind = FH_SHAPE_MESH; kind <= FH_SHAPE_BOX; kind++) {
        fh_shape_id shape;
        fh_shape_info info;
        assert_int_equal(fh_model_create_shape(world, MODEL_DATA "instancing.gltf", kind, &shape), FH_OK);
        assert_int_equal(fh_shape_get_info(world, shape, &info), FH_OK);
        assert_int_equal(info.kind, kind);
        EXPECT_VECTOR(info.lower, 2, 0, -2);
        EXPECT_VECTOR(info.upper, 22, 0, 2);
    }
}

static void a_failure_names_its_cause_and_leaves_nothing(void **state) {
    (void)state;
    fh_shape_id shape;
    assert_int_equal(fh_model_create_colliders(world, "gone.glb", NULL), FH_ERROR_NOT_FOUND);
    expect_contains(fh_model_error(), "gone.glb: cannot read it");
    write_text("bad.obj", "v 0 0 0\nf 1 2 3\n");
    assert_int_equal(fh_model_create_shape(world, "bad.obj", FH_SHAPE_MESH, &shape), FH_ERROR_INVALID);
    expect_contains(fh_model_error(), "bad.obj:2: there is no vertex 2");
    assert_int_equal(fh_model_create_shape(world, NAMED, FH_SHAPE_HEIGHT_FIELD, &shape), FH_ERROR_INVALID);
    assert_int_equal(fh_model_create_shape(world, NAMED, FH_SHAPE_MESH, NULL), FH_ERROR_NULL);
    assert_int_equal(fh_model_create_colliders(world, NULL, NULL), FH_ERROR_NULL);
    assert_int_equal(fh_model_create_colliders(NULL, NAMED, NULL), FH_ERROR_NULL);

    fh_collider_def place = fh_default_collider_def();
    place.position.x = 500;
    place.key = 2;
    fh_model_def def = {.kind = FH_SHAPE_HULL, .collider = &place};
    assert_int_equal(fh_model_create_colliders(world, NAMED, &def), FH_OK);
    place.position.x = 0;
    place.key = 0;
    assert_int_equal(fh_model_create_colliders(world, NAMED, &def), FH_ERROR_DUPLICATE_KEY);
    expect_near(height_at(0, 0), NOTHING, 0);
}

static void the_programs_locale_changes_nothing(void **state) {
    (void)state;
    /* NOLINTNEXTLINE(cert-env33-c): a fixed command, which builds the locale in the test's own folder */
    assert_int_equal(system("localedef -i de_DE -f ISO-8859-1 ./de"), 0);
    char *here = realpath(".", NULL);
    assert_true(here && setenv("LOCPATH", here, 1) == 0);
    free(here);
    assert_non_null(setlocale(LC_NUMERIC, "de"));
    write_text("level.obj", "v 0 1.5 0\nv 4 1.5 0\nv 0 1.5 4\nf 1 2 3\n");
    fh_result result = fh_model_create_colliders(world, "level.obj", NULL);
    char mark = *localeconv()->decimal_point;
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    assert_true(result == FH_OK && mark == ',');
    expect_near(height_at(1, 1), 1.5, CLOSE_ENOUGH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LOADER_TEST(one_call_loads_a_level),
        LOADER_TEST(a_baked_level_is_loaded_with_its_names),
        LOADER_TEST(colliders_follow_the_names_and_the_definition),
        LOADER_TEST(each_object_may_be_a_solid),
        LOADER_TEST(a_whole_file_makes_one_shape),
        LOADER_TEST(a_failure_names_its_cause_and_leaves_nothing),
        LOADER_TEST(the_programs_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
