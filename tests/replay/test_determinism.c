/* However the town is run, it gives the same bits. */
#include "../library/testing.h"
#include "town.h"
#include "two_threads.h"

#include <stdlib.h>

#define TICKS 600

typedef void (*step_fn)(fh_world *world);

static void step_together(fh_world *world) { assert_ok(fh_world_step(world, TOWN_DT)); }

static void step_one_by_one(fh_world *world) {
    assert_ok(fh_world_begin_tick(world, TOWN_DT));
    for (int i = 0; i < TOWN_PEOPLE; i++) {
        assert_ok(fh_character_step(world, town_person(world, i * 7 % TOWN_PEOPLE), TOWN_DT));
    }
}

static uint64_t history_of(const fh_world_def *def, bool backward, step_fn step) {
    fh_world *world = town_create(def, backward);
    uint64_t history = 0;
    for (int tick = 1; tick <= TICKS; tick++) {
        town_prepare(world, tick);
        step(world);
        history = town_hash_events(world, history * 31 + fh_world_hash(world));
    }
    fh_world_destroy(world);
    return history;
}

static uint64_t usual_history(void) { return history_of(NULL, false, step_together); }

static void instruction_set_agrees(void **state) {
    fh_world_def def = fh_default_world_def();
    def.simd = *(const fh_simd *)*state;
    fh_world *world = NULL;
    if (fh_world_create(&def, &world) != FH_OK) {
        skip();
    }
    assert_int_equal(fh_world_simd(world), def.simd);
    fh_world_destroy(world);
    assert_int_equal(history_of(&def, false, step_together), usual_history());
}

#define INSTRUCTION_SET(simd)                                                                                          \
    {                                                                                                                  \
        .name = #simd "_agrees", .test_func = instruction_set_agrees, .initial_state = &(fh_simd) { simd }             \
    }

static void the_order_of_creation_does_not_matter(void **state) {
    (void)state;
    assert_int_equal(history_of(NULL, true, step_together), usual_history());
}

static void stepping_each_alone_is_stepping_the_world(void **state) {
    (void)state;
    assert_int_equal(history_of(NULL, false, step_one_by_one), usual_history());
}

static void two_threads_agree_with_one(void **state) {
    (void)state;
    fh_world_def def = fh_default_world_def();
    def.worker_count = 2;
    def.parallel_for = run_on_two_threads;
    assert_int_equal(history_of(&def, false, step_together), usual_history());
}

static void step_and_wake_everyone(fh_world *world) {
    for (int i = 0; i < TOWN_PEOPLE; i++) {
        fh_character_settings settings;
        assert_ok(fh_character_get_settings(world, town_person(world, i), &settings));
        assert_ok(fh_character_set_settings(world, town_person(world, i), &settings));
    }
    step_together(world);
}

static void setting_what_is_already_set_changes_nothing(void **state) {
    (void)state;
    assert_int_equal(history_of(NULL, false, step_and_wake_everyone), usual_history());
}

static void *count_allocation(size_t size, void *context) {
    ++*(int *)context;
    return malloc(size);
}

static void free_allocation(void *memory, size_t size, void *context) {
    (void)size;
    (void)context;
    free(memory);
}

static void no_step_allocates(void **state) {
    (void)state;
    int allocations = 0;
    fh_world_def def = fh_default_world_def();
    def.allocator = (fh_allocator){count_allocation, free_allocation, &allocations};
    fh_world *world = town_create(&def, false);
    assert_at_least(allocations, 1);
    allocations = 0;
    town_run(world, 0, TICKS);
    assert_int_equal(allocations, 0);
    fh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        INSTRUCTION_SET(FH_SIMD_NONE),
        INSTRUCTION_SET(FH_SIMD_SSE2),
        INSTRUCTION_SET(FH_SIMD_AVX2),
        INSTRUCTION_SET(FH_SIMD_NEON),
        cmocka_unit_test(the_order_of_creation_does_not_matter),
        cmocka_unit_test(stepping_each_alone_is_stepping_the_world),
        cmocka_unit_test(two_threads_agree_with_one),
        cmocka_unit_test(setting_what_is_already_set_changes_nothing),
        cmocka_unit_test(no_step_allocates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
