/* A program that was built for another layout of the structs gets an error when it creates a world. */
#include "../library/testing.h"
#include "foothold/foothold.h"

#include <string.h>

static void source_compiles_and_runs_as_it_did(void **state) {
    (void)state;
    fh_world *world = NULL;
    fh_result (*create)(const fh_world_def *, fh_world **) = &fh_world_create;
    assert_ok(create(NULL, &world));
    fh_world_destroy(world);
    assert_ok((fh_world_create)(&(fh_world_def){.simd = FH_SIMD_NONE, .worker_count = 2}, &world));
    fh_world_destroy(world);
    assert_ok(fh_world_create_for_version(NULL, &world));
    fh_world_destroy(world);
    assert_string_equal(fh_version(), PROJECT_VERSION);
}

static void refuses_another_version_or_size_without_reading_the_def(void **state) {
    (void)state;
    fh_world *world = NULL;
    fh_world_def noise;
    memset(&noise, 0xA5, sizeof noise);
    assert_int_equal(fh_world_create_checked(&noise, FH_LAYOUT_VERSION + 1, FH_STRUCT_BYTES, &world), FH_ERROR_LAYOUT);
    assert_int_equal(fh_world_create_checked(&noise, FH_LAYOUT_VERSION - 1, 0, &world), FH_ERROR_LAYOUT);
    assert_int_equal(fh_world_create_checked(NULL, FH_LAYOUT_VERSION, FH_STRUCT_BYTES + 4, &world), FH_ERROR_LAYOUT);
    assert_null(world);
    assert_string_equal(fh_result_name(FH_ERROR_LAYOUT), "FH_ERROR_LAYOUT");
}

#undef fh_world_create

/* Its object code calls the bare name, and has room for this much of a def. */
static void refuses_a_program_built_for_0_1(void **state) {
    (void)state;
    struct old_def {
        void *allocator[3];
        uint32_t simd, worker_count;
        void *parallel[2];
    };
    fh_world *world = NULL;
    fh_world_def def = fh_default_world_def();
    assert_int_equal(sizeof def, sizeof(struct old_def));
    assert_int_equal(fh_world_create(&def, &world), FH_ERROR_LAYOUT);
    assert_int_equal(fh_world_create(NULL, &world), FH_ERROR_LAYOUT);
    assert_null(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(source_compiles_and_runs_as_it_did),
        cmocka_unit_test(refuses_another_version_or_size_without_reading_the_def),
        cmocka_unit_test(refuses_a_program_built_for_0_1),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
