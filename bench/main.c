/* The benchmark. Each tick's time is its least over several rounds, and the two sides of a ratio take turns. */
#include "baking.h"
#include "heat.h"
#include "net/net.h"
#include "platforms.h"
#include "plaza.h"
#include "routes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROUNDS 4
#define TAIL_ROUNDS 3
#define RACE_WALKERS 200
#define RACE_TICKS 360
#define CROWD_WALKERS 1000
/* Few, because Jolt checks every pair of characters. */
#define CROWD_TICKS 20
#define PLATFORMS 100
#define HILLS 1.0F /* m */

typedef struct side {
    const contender *who;
    contest rules;
    double cost;
} side;

static void take_turns(side *sides, int count, uint32_t ticks) {
    double *least = allocate(ticks * (size_t)count, sizeof *least);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < count; i++) {
            sides[i].cost = heat_mean(sides[i].who, &sides[i].rules, ticks, least + ticks * (size_t)i);
        }
    }
    free(least);
}

static void run_race(const char *name, contest rules, uint32_t ticks) {
    side sides[2] = {{foothold_contender(), rules, 0}, {jolt_contender(), rules, 0}};
    int count = sides[1].who ? 2 : 1;
    take_turns(sides, count, ticks);
    for (int i = 0; i < count; i++) {
        tail slow = heat_tail(sides[i].who, &rules, ticks, TAIL_ROUNDS);
        printf("%-16s %-9s %8.2f %8.1f %8.1f %9.0f %7.1f\n", name, i ? "Jolt" : "foothold", sides[i].cost, slow.rare,
               slow.worst, slow.metres, sides[i].cost / sides[0].cost);
    }
}

static void race(const char *name, level ground, bool crowd) {
    uint32_t walkers = crowd ? CROWD_WALKERS : RACE_WALKERS;
    fh_pos *spawns = level_spawns(&ground, walkers);
    run_race(name, (contest){.ground = &ground, .spawns = spawns, .walker_count = walkers, .crowd = crowd},
             crowd ? CROWD_TICKS : RACE_TICKS);
    free(spawns);
    level_release(&ground);
}

static void race_on_platforms(void) {
    level ground = level_field(80, 2, HILLS, 0);
    platform_pose *poses = platform_poses(PLATFORMS, RACE_TICKS);
    fh_pos *spawns = platform_spawns(poses, PLATFORMS);
    run_race("platforms", (contest){.ground = &ground, .spawns = spawns, .walker_count = PLATFORMS, .platforms = poses},
             RACE_TICKS);
    free(spawns);
    free(poses);
    level_release(&ground);
}

static void print_race_header(void) {
    printf("%-16s %-9s %8s %8s %8s %9s %7s\n", "level", "who", "mean us", "99.9% us", "worst us", "walked m", "ratio");
}

static void compare(const char *what, level small, level large, contest first, contest second, uint32_t ticks) {
    level *grounds[2] = {&small, &large};
    side sides[2] = {{foothold_contender(), first, 0}, {foothold_contender(), second, 0}};
    fh_pos *spawns[2];
    for (int i = 0; i < 2; i++) {
        sides[i].rules.ground = grounds[i];
        sides[i].rules.spawns = spawns[i] = level_spawns(grounds[i], sides[i].rules.walker_count);
    }
    take_turns(sides, 2, ticks);
    printf("%-46s %8.2f %8.2f %7.2f\n", what, sides[0].cost, sides[1].cost, sides[1].cost / sides[0].cost);
    for (int i = 0; i < 2; i++) {
        free(spawns[i]);
        level_release(grounds[i]);
    }
}

static void measure_scaling(void) {
    printf("%-46s %8s %8s %7s\n", "a step's cost, at one density", "us", "us", "ratio");
    contest thousand = {.walker_count = 1000};
    contest crowd = {.walker_count = 1000, .crowd = true};
    contest throng = {.walker_count = 10000, .crowd = true};
    contest throng_on_two = {.walker_count = 10000, .crowd = true, .threads = 2};
    compare("1,000 to 10,000 colliding characters", level_field(70, 1, HILLS, 0), level_field(221, 1, HILLS, 0), crowd,
            throng, 180);
    compare("200,000 to 2 million triangles", level_field(316, 0.5F, HILLS, 0), level_field(1000, 0.5F, HILLS, 0),
            thousand, thousand, 600);
    compare("2,000 to 20,000 colliders, a tenth moving", level_field(28, 5, 0, 0), level_field(89, 5, 0, 0),
            (contest){.walker_count = 1000, .box_count = 2000}, (contest){.walker_count = 1000, .box_count = 20000},
            600);
    compare("2 threads to 1, with 10,000 characters", level_field(221, 1, HILLS, 0), level_field(221, 1, HILLS, 0),
            throng_on_two, throng, 180);
}

/* Of a character with the default settings, as it runs and jumps over the ground. */
static size_t largest_snapshot(fh_world *world, fh_collider_def ground) {
    fh_character_def def = fh_default_character_def();
    fh_character_id id;
    def.position = (fh_pos){1.1, 2 * HILLS, 2.2};
    require(fh_collider_create(world, &ground, NULL), world);
    require(fh_character_create(world, &def, &id), world);
    size_t largest = 0;
    for (int tick = 0; tick < RACE_TICKS; tick++) {
        size_t size = 0;
        fh_character_input input = {.move = {0.6F, 0, 0.8F}, .jump = tick % 100 == 0};
        require(fh_character_set_input(world, id, &input), world);
        require(fh_world_step(world, BENCH_DT), world);
        require(fh_character_save(world, id, NULL, 0, &size), world);
        largest = size > largest ? size : largest;
    }
    return largest;
}

static void measure_building(void) {
    level ground = level_field(707, 0.5F, HILLS, 0.1F);
    const contender *sides[2] = {foothold_contender(), jolt_contender()};
    for (int i = 0; i < 2 && sides[i]; i++) {
        double least = HUGE_VAL;
        for (int round = 0; round < TAIL_ROUNDS; round++) {
            double start = seconds_now();
            void *built = sides[i]->create(&(contest){.ground = &ground});
            least = fmin(least, seconds_now() - start);
            sides[i]->destroy(built);
        }
        printf("%s builds %u triangles in %.2f s\n", i ? "Jolt" : "foothold", ground.triangle_count, least);
    }
    fh_world *world = NULL;
    fh_shape_info info;
    require(fh_world_create(NULL, &world), NULL);
    fh_collider_def collider = fh_default_collider_def();
    collider.shape = level_shape(&ground, world);
    require(fh_shape_get_info(world, collider.shape, &info), NULL);
    printf("foothold keeps %.1f bytes a triangle\n", (double)info.bytes / info.triangle_count);
    printf("a character's snapshot takes up to %zu bytes\n", largest_snapshot(world, collider));
    fh_world_destroy(world);
    level_release(&ground);
}

static void measure_levels(void) {
    print_race_header();
    race("hills", level_field(80, 1, HILLS, 0), false);
    race("courtyard", level_courtyard(), false);
    race("cobbles", level_field(240, 0.1F, 0, 0.06F), false);
    race("crowd", level_field(80, 1, HILLS, 0), true);
    race_on_platforms();
}

static const char *file_name(const char *path) { return strrchr(path, '/') ? strrchr(path, '/') + 1 : path; }

int main(int argc, char **argv) {
    static const struct {
        const char *flag;
        void (*measure)(void);
    } tables[] = {{"--levels", measure_levels}, {"--scaling", measure_scaling}, {"--growth", measure_growth},
                  {"--server", measure_server}, {"--towns", measure_towns},     {"--building", measure_building},
                  {"--baking", measure_baking}};
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    if (argc > 2 && (strcmp(argv[1], "--routes") == 0 || strcmp(argv[1], "--chase") == 0)) {
        for (int i = 2; i < argc; i++) {
            (strcmp(argv[1], "--chase") == 0 ? measure_chase : measure_routes)(file_name(argv[i]), level_load(argv[i]));
        }
        return 0;
    }
    if ((argc == 2 || argc == 3) && strcmp(argv[1], "--net") == 0) {
        return run_net_bench(argc == 3 ? argv[2] : "1");
    }
    if (argc > 1 && argv[1][0] != '-') {
        print_race_header();
        for (int i = 1; i < argc; i++) {
            race(file_name(argv[i]), level_load(argv[i]), false);
        }
        return 0;
    }
    bool known = false;
    for (size_t i = 0; i < sizeof tables / sizeof tables[0]; i++) {
        if (argc == 1 || (argc == 2 && strcmp(argv[1], tables[i].flag) == 0)) {
            tables[i].measure();
            known = true;
        }
    }
    if (!known) {
        (void)fputs("usage: bench [--levels | --scaling | --growth | --server | --towns | --building | --baking | "
                    "--net [SEED] | "
                    "[--routes | --chase] "
                    "LEVEL...]\n",
                    stderr);
    }
    return known ? 0 : 2;
}
