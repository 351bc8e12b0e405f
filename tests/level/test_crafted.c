/* Levels that were changed on purpose, and given a true checksum. */
#include "level/format.h"
#include "quarry.h"
#include "testing.h"

#include <stdlib.h>

/* Where the quarry's first shape, the floor, has its parts. */
#define TRIANGLES_AT 75U
#define TRIANGLE_SIZE 40U
#define CHILDREN_AT (TRIANGLES_AT + 72 * TRIANGLE_SIZE)

static void put(uint8_t *to, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        to[i] = (uint8_t)(value >> 8 * i);
    }
}

/* Whatever loads must be safe to play. */
static fh_result load_with(const uint8_t *level, size_t size, size_t at, uint32_t word) {
    uint8_t *bytes = malloc(size);
    assert_non_null(bytes);
    memcpy(bytes, level, size);
    put(bytes + at, word, sizeof word);
    put(bytes + size - sizeof(uint64_t), fh_level_checksum(bytes, size - sizeof(uint64_t)), sizeof(uint64_t));
    fh_world *world = NULL;
    assert_ok(fh_world_create(NULL, &world));
    uint64_t empty = fh_world_hash(world);
    fh_result result = fh_level_load(world, bytes, size, NULL, NULL, 0);
    free(bytes);
    if (result == FH_OK) {
        quarry_walk(world, 1);
    } else {
        assert_int_equal(result, FH_ERROR_BAD_LEVEL);
        assert_int_equal(fh_world_hash(world), empty);
    }
    fh_world_destroy(world);
    return result;
}

static void a_false_tree_is_refused(void **state) {
    (void)state;
    size_t size = 0;
    uint8_t *level = quarry_bake(false, &size);
    assert_ok(load_with(level, size, TRIANGLES_AT, 0x3F800000));
    static const struct {
        size_t at;
        uint32_t word;
    } LIES[] = {
        {TRIANGLES_AT, 0x7FC00000},     /* A corner is NaN... */
        {TRIANGLES_AT, 0x7F000000},     /* ...or too far out. */
        {TRIANGLES_AT + 36, 72},        /* A triangle's number is past the last. */
        {TRIANGLES_AT - 8, 99999999},   /* It has more triangles than bytes. */
        {TRIANGLES_AT - 4, 0},          /* It has no root. */
        {CHILDREN_AT, 0},               /* The root has no first child. */
        {CHILDREN_AT + 28, 1000},       /* A child is past the last node... */
        {CHILDREN_AT + 28, 0x80001007}, /* ...or the last leaf. */
        {CHILDREN_AT + 28, 0x80000007}, /* A leaf has two parents. */
        {CHILDREN_AT + 32 + 28, 1},     /* A node is its own child. */
    };
    for (size_t i = 0; i < COUNT_OF(LIES); i++) {
        assert_int_equal(load_with(level, size, LIES[i].at, LIES[i].word), FH_ERROR_BAD_LEVEL);
    }
    free(level);
}

static void any_word_may_be_anything(void **state) {
    (void)state;
    static const uint32_t WORDS[] = {0, 1, 0x4B000000, 0xFFFFFFFF};
    size_t size = 0;
    uint8_t *level = quarry_bake(false, &size);
    size_t loaded = 0;
    size_t tried = 0;
    /* Past the floor's first triangles, the rest are more of the same. */
    for (size_t at = 0; at + 12 <= size; at = at == TRIANGLES_AT + 2 * TRIANGLE_SIZE ? CHILDREN_AT : at + 1) {
        for (size_t i = 0; i < COUNT_OF(WORDS); i++, tried++) {
            loaded += load_with(level, size, at, WORDS[i]) == FH_OK;
        }
    }
    assert_in_range(loaded, tried / 10, tried - tried / 10);
    free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_false_tree_is_refused),
                                       cmocka_unit_test(any_word_may_be_anything)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
