/* The broad phase against a loop over all boxes. */
#include "chance.h"
#include "testing.h"

#include "core/memory.h"
#include "geometry/aabb_tree.h"

#define ITEM_COUNT 500

static const fh_allocator ALLOCATOR = {NULL, NULL, NULL};

static bounds random_box(uint64_t *seed, float largest) {
    fh_vec3 center = random_vector(seed, 30);
    return bounds_around(pos_of(center), vec_abs(random_vector(seed, largest)));
}

static bool plainly_overlap(const bounds *a, const bounds *b) {
    return a->lower.x <= b->upper.x && b->lower.x <= a->upper.x && a->lower.y <= b->upper.y &&
           b->lower.y <= a->upper.y && a->lower.z <= b->upper.z && b->lower.z <= a->upper.z;
}

/* A box drifts along, and one cache serves it for as long as it can. */
static void check_recall(const aabb_tree *tree, const bounds *boxes, const uint32_t *leaves, int round) {
    static aabb_cache cache;
    for (int i = 0; i < 3; i++) {
        bounds sought = bounds_around((fh_pos){round / 100.0 - 20 + i * 0.7, 0, 0}, vec_all(2 + (float)round / 250));
        uint32_t items[ITEM_COUNT];
        int times_seen[ITEM_COUNT] = {0};
        for (uint32_t count = aabb_tree_query_cached(tree, &sought, 1, &cache, items); count > 0; count--) {
            times_seen[items[count - 1]]++;
        }
        for (int item = 0; item < ITEM_COUNT; item++) {
            bool present = leaves[item] != NO_AABB_NODE;
            assert_in_range(times_seen[item], present && plainly_overlap(&boxes[item], &sought), present);
        }
    }
}

static void check_heights(const aabb_tree *tree) {
    uint32_t stack[AABB_TREE_STACK_SIZE] = {tree->root};
    for (uint32_t depth = 1; depth > 0;) {
        const aabb_node *node = &tree->nodes[stack[--depth]];
        if (node->height > 0) {
            double first = tree->nodes[node->children[0]].height;
            double second = tree->nodes[node->children[1]].height;
            assert_true(node->height == 1 + fmax(first, second) && fabs(first - second) <= AABB_TREE_IMBALANCE);
            stack[depth++] = node->children[0];
            stack[depth++] = node->children[1];
        }
    }
}

static void finds_what_overlaps_as_boxes_come_and_go(void **state) {
    (void)state;
    uint64_t seed = 1;
    aabb_tree tree = {0};
    bounds boxes[ITEM_COUNT] = {0};
    uint32_t leaves[ITEM_COUNT] = {0};
    int found = 0;
    assert_true(fh_aabb_tree_reserve(&ALLOCATOR, &tree, ITEM_COUNT));
    for (int round = 0; round < 4000; round++) {
        uint32_t item = random_bits(&seed) % ITEM_COUNT;
        if (leaves[item] != NO_AABB_NODE) {
            fh_aabb_tree_remove(&tree, leaves[item]);
        }
        boxes[item] = random_box(&seed, round % 50 ? 3 : 40);
        leaves[item] = round % 4 ? fh_aabb_tree_insert(&tree, &boxes[item], item) : NO_AABB_NODE;

        int times_seen[ITEM_COUNT] = {0};
        bounds sought = random_box(&seed, 10);
        aabb_walk walk;
        for (aabb_walk_begin(&walk, &tree, &sought); aabb_walk_next(&walk, &item); found++) {
            times_seen[item]++;
        }
        for (int i = 0; i < ITEM_COUNT; i++) {
            assert_int_equal(times_seen[i], leaves[i] != NO_AABB_NODE && plainly_overlap(&boxes[i], &sought));
        }
        check_recall(&tree, boxes, leaves, round);
        check_heights(&tree);
    }
    assert_at_least(found, 4000);
    fh_release(&ALLOCATOR, tree.nodes);
}

static void stays_shallow_when_boxes_come_in_a_row(void **state) {
    (void)state;
    aabb_tree tree = {0};
    assert_true(fh_aabb_tree_reserve(&ALLOCATOR, &tree, 4096));
    for (uint32_t i = 0; i < 4096; i++) {
        bounds box = bounds_around((fh_pos){i, 0, 0}, vec_all(0.5F));
        fh_aabb_tree_insert(&tree, &box, i);
    }
    assert_between(tree.nodes[tree.root].height, 12, 26);
    fh_release(&ALLOCATOR, tree.nodes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_what_overlaps_as_boxes_come_and_go),
        cmocka_unit_test(stays_shallow_when_boxes_come_in_a_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
