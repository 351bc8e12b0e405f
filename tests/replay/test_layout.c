/* A program that was built for another layout of the structs gets an error when it creates a world. */
#include "../library/testing.h"
#include "foothold/foothold.h"
#include "packed.h"

#include <string.h>

static void creates_a_world_for_a_program_of_this_layout(void **state) {
    (void)state;
    fh_world *world = NULL;
    fh_result (*create)(const fh_world_def *, fh_world **) = &fh_world_create;
    assert_ok(create(NULL, &world));
    fh_world_destroy(world);
    assert_ok((fh_world_create)(&(fh_world_def){.simd = FH_SIMD_NONE, .worker_count = 2}, &world));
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

static void refuses_a_program_that_packs_its_structs_otherwise(void **state) {
    (void)state;
    assert_int_equal(create_a_world_with_packed_structs(), FH_ERROR_LAYOUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(creates_a_world_for_a_program_of_this_layout),
        cmocka_unit_test(refuses_another_version_or_size_without_reading_the_def),
        cmocka_unit_test(refuses_a_program_that_packs_its_structs_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
