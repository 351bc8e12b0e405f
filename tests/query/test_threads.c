#include "jumble.h"

#include <pthread.h>

#define THREAD_COUNT 4
#define CROWD 40

typedef struct asker {
    const fh_world *world;
    double sum; /* Of all that it was told. */
} asker;

static void add_item(const fh_debug_item *item, void *sum) { *(double *)sum += item->points[0].x; }

static void *ask_everything(void *context) {
    asker *a = context;
    uint64_t seed = 5;
    for (int i = 0; i < 100; i++) {
        fh_capsule capsule = fh_default_capsule();
        capsule.feet = widen(random_vector(&seed, JUMBLE_REACH));
        fh_probe probe = fh_default_probe();
        probe.box.center = capsule.feet;
        fh_vec3 path = random_vector(&seed, 8);
        fh_hit hit;
        fh_probe_result probed;
        fh_overlap overlap;
        uint32_t count = 0;
        fh_debug_draw draw = {add_item, &a->sum, capsule.feet, 1, false};
        a->sum += fh_world_cast_ray(a->world, &(fh_ray){capsule.feet, path, false}, NULL, &hit) ? 0 : hit.distance;
        a->sum += fh_world_cast_capsule(a->world, &capsule, path, NULL, &hit) ? 0 : hit.distance;
        a->sum += fh_world_probe_ground(a->world, &probe, NULL, &probed) ? 0 : probed.mean.distance;
        a->sum += fh_world_find_room(a->world, &capsule, 9, NULL, &hit.point) ? 0 : hit.point.y;
        fh_world_overlap_box(a->world, &probe.box, capsule.up, NULL, &overlap, 1, &count);
        a->sum += count ? overlap.depth : 0;
        fh_world_draw(a->world, &draw, NULL);
    }
    return NULL;
}

static void many_threads_get_the_same_answers(void **state) {
    (void)state;
    jumble *j = random_jumble(2);
    asker askers[THREAD_COUNT];
    pthread_t threads[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        askers[i] = (asker){j->world, 0};
        assert_int_equal(pthread_create(&threads[i], NULL, ask_everything, &askers[i]), 0);
    }
    asker alone = {j->world, 0};
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    ask_everything(&alone);
    assert_true(alone.sum != 0);
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_true(askers[i].sum == alone.sum);
    }
    destroy_jumble(j);
}

typedef struct half_of_task {
    fh_task_fn run;
    void *task;
    uint32_t end;
} half_of_task;

static void *run_first_half(void *context) {
    const half_of_task *half = context;
    half->run(half->task, 0, half->end, 1);
    return NULL;
}

static void run_in_two_threads(fh_task_fn run, void *task, uint32_t count, void *context) {
    (void)context;
    half_of_task half = {run, task, count / 2};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, run_first_half, &half), 0);
    run(task, half.end, count, 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
}

/* A crowd runs through a row of gates. Gives a digest of its events, in their order. */
static uint64_t run_through_gates(bool parallel) {
    fh_world_def def = fh_default_world_def();
    def.worker_count = 2;
    def.parallel_for = parallel ? run_in_two_threads : NULL;
    jumble *j = empty_jumble(2, &def);
    add_box_at(j, (fh_pos){0, -1, 0}, (fh_vec3){99, 2, 99});
    for (uint64_t i = 0; i < CROWD; i++) {
        uint64_t key = parallel ? CROWD - 1 - i : i;
        fh_collider_def gate = box_def_at(j, (fh_pos){2 + (double)key / 8, 1, (double)key}, (fh_vec3){0.2F, 2, 5});
        gate.key = key;
        gate.settings.trigger = true;
        add_collider(j, &gate);
        fh_character_def runner = fh_default_character_def();
        runner.key = key;
        runner.position.z = (double)key;
        fh_character_id id;
        assert_ok(fh_character_create(j->world, &runner, &id));
        assert_ok(fh_character_set_input(j->world, id, &(fh_character_input){.move = {1, 0, 0}}));
    }
    uint64_t digest = 0;
    uint32_t total = 0;
    for (uint64_t tick = 0; tick < 90; tick++) {
        assert_ok(fh_world_step(j->world, 1.0F / 30));
        fh_trigger_event events[4 * CROWD];
        uint32_t count = 0;
        assert_ok(fh_world_get_trigger_events(j->world, events, 4 * CROWD, &count));
        for (uint32_t i = 0; i < count; i++, total++) {
            digest = (((digest * 131 + tick) * 131 + events[i].mover_key) * 131 + events[i].trigger_key) * 3 +
                     (uint64_t)events[i].kind;
        }
    }
    assert_int_equal(total, 2 * (5 * CROWD - 6));
    destroy_jumble(j);
    return digest;
}

static void trigger_events_ignore_threads_and_the_order_of_creation(void **state) {
    (void)state;
    assert_int_equal(run_through_gates(true), run_through_gates(false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_threads_get_the_same_answers),
        cmocka_unit_test(trigger_events_ignore_threads_and_the_order_of_creation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
