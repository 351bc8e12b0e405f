/* The broad phase against a loop over all boxes. */
#include "chance.h"
#include "testing.h"

#include "geometry/box_tree.h"
#include "geometry/memory.h"

#define ITEM_COUNT 500

static const fh_allocator ALLOCATOR = {NULL, NULL, NULL};

static bounds random_box(uint64_t *seed, float largest) {
    fh_vec3 center = random_vector(seed, 30);
    return bounds_around(pos_of(center), vec_abs(random_vector(seed, largest)));
}

static void finds_what_overlaps_as_boxes_come_and_go(void **state) {
    (void)state;
    uint64_t seed = 1;
    box_tree tree = {0};
    bounds boxes[ITEM_COUNT] = {0};
    uint32_t leaves[ITEM_COUNT] = {0};
    int found = 0;
    assert_true(fh_box_tree_reserve(&ALLOCATOR, &tree, ITEM_COUNT));
    for (int round = 0; round < 4000; round++) {
        uint32_t item = random_bits(&seed) % ITEM_COUNT;
        if (leaves[item] != NO_BOX_NODE) {
            fh_box_tree_remove(&tree, leaves[item]);
        }
        boxes[item] = random_box(&seed, round % 50 ? 3 : 40);
        leaves[item] = round % 4 ? fh_box_tree_insert(&tree, &boxes[item], item) : NO_BOX_NODE;

        int times_seen[ITEM_COUNT] = {0};
        bounds sought = random_box(&seed, 10);
        box_walk walk;
        for (box_walk_begin(&walk, &tree, &sought); box_walk_next(&walk, &item); found++) {
            times_seen[item]++;
        }
        for (int i = 0; i < ITEM_COUNT; i++) {
            assert_int_equal(times_seen[i], leaves[i] != NO_BOX_NODE && bounds_overlap(&boxes[i], &sought));
        }
    }
    assert_at_least(found, 4000);
    fh_release(&ALLOCATOR, tree.nodes);
}

static void stays_shallow_when_boxes_come_in_a_row(void **state) {
    (void)state;
    box_tree tree = {0};
    assert_true(fh_box_tree_reserve(&ALLOCATOR, &tree, 4096));
    for (uint32_t i = 0; i < 4096; i++) {
        bounds box = bounds_around((fh_pos){i, 0, 0}, vec_all(0.5F));
        fh_box_tree_insert(&tree, &box, i);
    }
    assert_between(tree.nodes[tree.root].height, 12, 17);
    fh_release(&ALLOCATOR, tree.nodes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_what_overlaps_as_boxes_come_and_go),
        cmocka_unit_test(stays_shallow_when_boxes_come_in_a_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
