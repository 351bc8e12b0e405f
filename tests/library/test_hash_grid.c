/* The spatial hash against a loop over all items, as boxes of every size come, go and move. */
#include "chance.h"
#include "testing.h"

#include "geometry/hash_grid.h"

#define ITEM_COUNT 1500U

static const fh_allocator ALLOCATOR = {NULL, NULL, NULL};
static bounds boxes[ITEM_COUNT];
static bool present[ITEM_COUNT];
static uint32_t visits[ITEM_COUNT];

static bounds random_box(uint64_t *seed, fh_pos origin) {
    fh_pos center = pos_offset(origin, random_vector(seed, 12));
    float size = random_bits(seed) % 16 ? 0.5F : powf(10, random_between(seed, -4, 3));
    return bounds_around(center, vec_abs(random_vector(seed, size)));
}

static void count_visit(void *context, uint32_t item) {
    (void)context;
    visits[item]++;
}

static void change_some(uint64_t *seed, hash_grid *grid, uint32_t items, fh_pos origin) {
    assert_true(fh_hash_grid_reserve(&ALLOCATOR, grid, items));
    for (int i = 0; i < 30; i++) {
        uint32_t item = random_bits(seed) % items;
        fh_vec3 nudge = random_vector(seed, 0.3F);
        bounds nudged = {pos_offset(boxes[item].lower, nudge), pos_offset(boxes[item].upper, nudge)};
        boxes[item] = present[item] && i % 2 ? nudged : random_box(seed, origin);
        present[item] = i % 7 > 0;
        if (present[item]) {
            fh_hash_grid_set(grid, item, &boxes[item]);
        } else {
            fh_hash_grid_remove(grid, item);
        }
    }
}

static uint32_t check_box(const hash_grid *grid, const bounds *box) {
    uint32_t found = 0;
    fh_hash_grid_visit(grid, box, count_visit, NULL);
    for (uint32_t i = 0; i < ITEM_COUNT; i++) {
        assert_int_equal(visits[i], present[i] && bounds_overlap(&boxes[i], box));
        found += visits[i];
        visits[i] = 0;
    }
    return found;
}

static uint32_t check_sweep(const hash_grid *grid, const swept_box *path) {
    uint32_t found = 0;
    fh_hash_grid_sweep(grid, path, count_visit, NULL);
    for (uint32_t i = 0; i < ITEM_COUNT; i++) {
        double enters = 0;
        bool touched = present[i] && swept_box_meets(path, &boxes[i], &enters);
        assert_in_range(visits[i], touched, present[i]);
        found += touched;
        visits[i] = 0;
    }
    return found;
}

static void finds_what_a_loop_over_all_items_does(void **state) {
    (void)state;
    const fh_pos origins[] = {{0, 0, 0}, {-9.9e8, 9.9e8, 1234.5}};
    uint64_t seed = 1;
    for (size_t place = 0; place < COUNT_OF(origins); place++) {
        hash_grid grid = {0};
        uint32_t found = 0;
        for (uint32_t round = 0; round < ITEM_COUNT; round++) {
            change_some(&seed, &grid, round + 1, origins[place]);
            bounds box = random_box(&seed, origins[place]);
            found += check_box(&grid, &box);
            fh_vec3 direction = round % 5 ? random_vector(&seed, 1) : vec(0, round % 2 ? -1.0F : 0.0F, 0);
            double length = pow(10, (double)random_between(&seed, -1, 4));
            fh_pos half = pos_scale(pos_sub(box.upper, box.lower), round % 3 ? 0 : 0.5);
            found += check_sweep(&grid, &(swept_box){box.lower, half, pos_unit(pos_of(direction)), length});
        }
        assert_at_least(found, ITEM_COUNT);
        for (uint32_t i = 0; i < ITEM_COUNT; i++) {
            fh_hash_grid_remove(&grid, i);
            present[i] = false;
        }
        assert_int_equal(grid.count + grid.used_level_count, 0);
        fh_hash_grid_release(&ALLOCATOR, &grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(finds_what_a_loop_over_all_items_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
