/* What a server would ask: how many characters a core can step, what a rollback costs, and how much memory they take.
 */
#include "heat.h"
#include "plaza.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define AREA_PER_WALKER 4.9 /* m^2 */
#define CAPACITY_TICKS 60
#define CAPACITY_ROUNDS 3
#define PLAYERS 64
#define TICKS_ROLLED_BACK 8

/* In microseconds. */
static double crowd_step_cost(uint32_t count) {
    level ground = level_field((uint32_t)sqrt(count * AREA_PER_WALKER), 1, 1, 0);
    fh_pos *spawns = level_spawns(&ground, count);
    contest rules = {.ground = &ground, .spawns = spawns, .walker_count = count, .crowd = true};
    double least[CAPACITY_TICKS] = {0};
    double cost = 0;
    for (int round = 0; round < CAPACITY_ROUNDS; round++) {
        cost = heat_mean(foothold_contender(), &rules, CAPACITY_TICKS, least);
    }
    free(spawns);
    level_release(&ground);
    return cost;
}

/* A step costs more in a larger crowd, so each estimate is measured again at its own size. */
static void measure_capacity(void) {
    uint32_t count = 10000;
    for (int i = 0; i < CAPACITY_ROUNDS; i++) {
        count = (uint32_t)(1e6 * (double)BENCH_DT / crowd_step_cost(count));
    }
    printf("one core steps about %u colliding characters at 60 Hz\n", count / 100 * 100);
}

/* As a rollback does: restores, and then steps and saves each tick again. */
static void roll_back(const plaza *p) {
    static char snapshots[2][1 << 16];
    static size_t sizes[2];
    if (sizes[0] == 0) {
        require(fh_world_save(p->world, snapshots[0], sizeof snapshots[0], &sizes[0]), NULL);
    }
    require(fh_world_restore(p->world, snapshots[0], sizes[0]), p->world);
    for (int tick = 0; tick < TICKS_ROLLED_BACK; tick++) {
        plaza_step(p);
        require(fh_world_save(p->world, snapshots[1], sizeof snapshots[1], &sizes[1]), NULL);
    }
}

static void *counted_allocate(size_t size, void *total) {
    *(size_t *)total += size;
    return malloc(size);
}

static void counted_release(void *memory, size_t size, void *total) {
    *(size_t *)total -= size;
    free(memory);
}

static double bytes_with(uint32_t count) {
    size_t total = 0;
    fh_world_def def = fh_default_world_def();
    def.allocator = (fh_allocator){counted_allocate, counted_release, &total};
    plaza p = plaza_create(&def, count);
    double bytes = (double)total;
    plaza_destroy(p);
    return bytes;
}

/* Arrays grow in jumps, so the figure depends on the count. */
static void measure_memory(void) {
    double empty = bytes_with(0);
    double least = HUGE_VAL;
    double most = 0;
    for (uint32_t count = 500; count <= 5000; count += count / 30) {
        double each = (bytes_with(count) - empty) / count;
        least = fmin(least, each);
        most = fmax(most, each);
    }
    printf("a character takes %.0f to %.0f bytes, with its caches\n", least, most);
}

void measure_server(void) {
    measure_capacity();
    printf("rolling %d players back by %d ticks takes %.0f us\n", PLAYERS, TICKS_ROLLED_BACK,
           1e6 * plaza_time(plaza_create(NULL, PLAYERS), roll_back));
    measure_memory();
}
