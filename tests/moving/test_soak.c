/* The soak of worlds that move: random walkers with every move, among machines, on land and under sail, with rollbacks.
 * For a longer run, give it the first seed and a number of levels. */
#include "judge.h"

#include <stdlib.h>

#define TICKS 1500
#define REPLAY_EVERY 100
#define REPLAY_TICKS 10
#define LESSER_FAULTS_PER_MILLION 5.0

static long first_seed = 1;
static long level_count = 18;

typedef struct history {
    size_t size;
    uint8_t bytes[1 << 16];
    uint64_t hashes[REPLAY_TICKS];
} history;

static void expect_same_replay(game *g, const history *past, int saved_at) {
    sync_bodies(g, saved_at - 1);
    assert_ok(fh_world_restore(g->world, past->bytes, past->size));
    for (int i = 0; i < REPLAY_TICKS; i++) {
        play_tick(g, saved_at + 1 + i);
        if (fh_world_hash(g->world) != past->hashes[i]) {
            fail_msg("seed %d: saved at tick %d, the replay parts %d ticks later", (int)g->mill->seed, saved_at, i + 1);
        }
    }
}

static void play_level(judge *j, uint64_t seed) {
    static mill level;
    static history past;
    game original;
    game twin;
    plan_mill(&level, seed);
    build_game(&original, &level, false);
    build_game(&twin, &level, true);
    begin_judging(j, &original);
    for (int tick = 1; tick <= TICKS; tick++) {
        play_tick(&original, tick);
        judge_tick(j, &original, tick);
        int since = tick % REPLAY_EVERY;
        if (since == 0) {
            assert_ok(fh_world_save(original.world, past.bytes, sizeof past.bytes, &past.size));
        } else if (tick > REPLAY_EVERY && since <= REPLAY_TICKS) {
            past.hashes[since - 1] = fh_world_hash(original.world);
        }
        if (tick > REPLAY_EVERY && since == REPLAY_TICKS) {
            expect_same_replay(&twin, &past, tick - since);
        }
    }
    fh_world_destroy(original.world);
    fh_world_destroy(twin.world);
}

static void nobody_escapes_is_thrown_or_parts_from_a_replay(void **state) {
    (void)state;
    static judge j;
    for (long i = 0; i < level_count; i++) {
        play_level(&j, (uint64_t)(first_seed + i));
    }
    double steps = (double)level_count * TICKS * WALKERS;
    int lesser = j.counts[IN_MACHINE] + j.counts[FALSE_CRUSH] + j.counts[HOVERS];
    print_message("%.0f steps, %d crushes, %d rides on others, %d parkour moves, %d hooks; %d lesser faults\n", steps,
                  j.counts[CRUSHED], j.counts[RIDES_WALKER], j.counts[IN_PARKOUR], j.counts[ON_HOOK], lesser);
    for (int i = 0; i < GRAVE_FINDINGS; i++) {
        assert_int_equal(j.counts[i], 0);
    }
    assert_at_most(lesser / steps * 1e6, LESSER_FAULTS_PER_MILLION);
    for (int i = FAULT_FINDINGS; i < FINDINGS; i++) {
        assert_at_least(j.counts[i], 1);
    }
}

int main(int argc, char **argv) {
    if (argc == 3) {
        first_seed = strtol(argv[1], NULL, 10);
        level_count = strtol(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(nobody_escapes_is_thrown_or_parts_from_a_replay)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
