/* Prints one line of hashes for each way in which this build can run the town. scripts/check-platforms compares them.
 * Halfway, each run moves by snapshot into a world that was built backward. */
#include "town.h"

#ifdef REPLAY_HAS_THREADS
#include "two_threads.h"
#endif

#include <inttypes.h>
#include <stdio.h>

#define TICKS 3600

static void replay(const char *name, const fh_world_def *def) {
    static uint8_t snapshot[1 << 16];
    size_t size = 0;
    uint64_t history = 0;
    fh_world *world = town_create(def, false);
    for (int tick = 0; tick < TICKS; tick++) {
        town_run(world, tick, tick + 1);
        history = town_hash_events(world, history * 31 + fh_world_hash(world));
        if (tick == TICKS / 2) {
            town_require(fh_world_save(world, snapshot, sizeof snapshot, &size), world);
            fh_world_destroy(world);
            world = town_create(def, true);
            town_require(fh_world_restore(world, snapshot, size), world);
        }
    }
    uint64_t bytes = 0;
    for (size_t i = 0; i < size; i++) {
        bytes = bytes * 131 + snapshot[i];
    }
    printf("%016" PRIx64 " %016" PRIx64 " %s\n", history, bytes, name);
    fh_world_destroy(world);
}

int main(void) {
    const char *names[] = {[FH_SIMD_NONE] = "plain",
                           [FH_SIMD_SSE2] = "sse2",
                           [FH_SIMD_AVX2] = "avx2",
                           [FH_SIMD_NEON] = "neon",
                           [FH_SIMD_WASM] = "simd128"};
    fh_world_def def = fh_default_world_def();
    for (def.simd = FH_SIMD_NONE; def.simd <= FH_SIMD_WASM; def.simd++) {
        fh_world *supported = NULL;
        if (fh_world_create(&def, &supported) == FH_OK) {
            fh_world_destroy(supported);
            replay(names[def.simd], &def);
        }
    }
#ifdef REPLAY_HAS_THREADS
    def.simd = FH_SIMD_BEST;
    def.worker_count = 2;
    def.parallel_for = run_on_two_threads;
    replay("2 threads", &def);
#endif
    return 0;
}
