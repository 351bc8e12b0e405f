#include "sim/simulation.h"
#include "sim/threads.h"
#include "support/scratch.h"

#include <stdatomic.h>

#define WORKERS 4
#define MOST_ITEMS 3000
#define CROWD_SIDE 12

struct tally {
    unsigned visits[MOST_ITEMS];
    atomic_bool in_use[WORKERS];
    atomic_bool clashed;
};

static void count_visits(void *task, uint32_t begin, uint32_t end, uint32_t worker) {
    struct tally *tally = task;
    if (worker >= WORKERS || atomic_exchange(&tally->in_use[worker], true)) {
        tally->clashed = true;
        return;
    }
    for (uint32_t i = begin; i < end; i++) {
        tally->visits[i]++;
    }
    tally->in_use[worker] = false;
}

static void each_item_is_done_once_by_a_free_worker(void **state) {
    (void)state;
    static struct tally tally;
    struct thread_pool *pool = thread_pool_create(WORKERS);
    assert_non_null(pool);
    for (uint32_t count = 0; count <= MOST_ITEMS; count++) {
        thread_pool_run(count_visits, &tally, count, pool);
    }
    thread_pool_destroy(pool);
    assert_false(tally.clashed);
    for (unsigned i = 0; i < MOST_ITEMS; i++) {
        assert_int_equal(tally.visits[i], MOST_ITEMS - i);
    }
}

static uint64_t hash_of_crowd(const struct scene *scene, uint32_t threads) {
    struct simulation *simulation = simulation_create(scene, threads, &test_report);
    assert_non_null(simulation);
    for (size_t i = 0; i < scene->spawns.count; i++) {
        fh_character_input input = fh_default_character_input();
        input.move = (fh_vec3){(float)-scene->spawns.items[i].position.x, 0, (float)-scene->spawns.items[i].position.z};
        assert_true(simulation_set_input(simulation, i, &input, &test_report));
    }
    while (simulation->tick < 120) {
        assert_true(simulation_step(simulation, &test_report));
    }
    uint64_t hash = fh_world_hash(simulation->world);
    simulation_destroy(simulation);
    return hash;
}

static void threads_do_not_change_the_hash(void **state) {
    (void)state;
    FILE *file = create_file("crowd.txt");
    for (int i = 0; i < CROWD_SIDE * CROWD_SIDE; i++) {
        (void)fprintf(file, "%d 0 %d\n", i % CROWD_SIDE - CROWD_SIDE / 2, i / CROWD_SIDE - CROWD_SIDE / 2);
    }
    assert_int_equal(fclose(file), 0);
    const struct scene *scene = expect_scene(
        "[object floor]\nposition = 0 -0.5 0\nscale = 40 1 40\nspin = 0 10 0\n[character bot]\nspawns = crowd.txt\n");
    assert_int_equal(hash_of_crowd(scene, WORKERS), hash_of_crowd(scene, 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_item_is_done_once_by_a_free_worker),
        SCRATCH_TEST(threads_do_not_change_the_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
