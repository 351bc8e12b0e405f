/* Each time is processor time, and the least of several rounds, in which building and loading take turns. */
#include "baking.h"

#include "level.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define BAKING_ROUNDS 5
#define TILES 1000U
#define ROCKS 10000U
#define ROCK_POINTS 40U

typedef void level_builder(const level *ground, fh_world *world);

static void place(fh_world *world, fh_shape_id shape, fh_pos position) {
    fh_collider_def def = fh_default_collider_def();
    def.shape = shape;
    def.position = position;
    def.fixed = true;
    require(fh_collider_create(world, &def, NULL), world);
}

static void build_whole(const level *ground, fh_world *world) { place(world, level_shape(ground, world), (fh_pos){0}); }

static void build_tiles(const level *ground, fh_world *world) {
    for (uint32_t i = 0; i < TILES; i++) {
        level tile = {.triangle_count = ground->triangle_count / TILES};
        tile.triangles = ground->triangles + (size_t)i * tile.triangle_count;
        build_whole(&tile, world);
    }
}

static void build_rocks(const level *ground, fh_world *world) {
    uint64_t seed = 1;
    for (uint32_t i = 0; i < ROCKS; i++) {
        float coordinates[3 * ROCK_POINTS];
        for (uint32_t j = 0; j < 3 * ROCK_POINTS; j++) {
            coordinates[j] = chance(&seed);
        }
        fh_hull_def rock = {coordinates, ROCK_POINTS, sizeof(fh_vec3)};
        fh_shape_id shape;
        require(fh_shape_create_hull(world, &rock, &shape), world);
        double x = ground->half_width * chance(&seed);
        place(world, shape, (fh_pos){x, 0, ground->half_width * chance(&seed)});
    }
}

static double milliseconds_since(clock_t start) { return 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC; }

static void compare_with_loading(const char *name, const level *ground, level_builder *build) {
    double building = HUGE_VAL;
    double loading = HUGE_VAL;
    size_t size = 0;
    for (int round = 0; round < BAKING_ROUNDS; round++) {
        fh_world *built = NULL;
        fh_world *loaded = NULL;
        require(fh_world_create(NULL, &built), NULL);
        require(fh_world_create(NULL, &loaded), NULL);
        clock_t start = clock();
        build(ground, built);
        building = fmin(building, milliseconds_since(start));
        require(fh_level_save(built, NULL, NULL, 0, NULL, 0, &size), built);
        void *bytes = allocate(size, 1);
        require(fh_level_save(built, NULL, NULL, 0, bytes, size, &size), built);
        start = clock();
        require(fh_level_load(loaded, bytes, size, NULL, NULL, 0), loaded);
        loading = fmin(loading, milliseconds_since(start));
        free(bytes);
        fh_world_destroy(loaded);
        fh_world_destroy(built);
    }
    printf("%-40s %8.0f %8.1f %7.1f %7.1f\n", name, building, loading, building / loading, (double)size / 1e6);
}

void measure_baking(void) {
    level ground = level_field(707, 0.5F, 1, 0.1F);
    printf("%-40s %8s %8s %7s %7s\n", "a baked level", "build ms", "load ms", "ratio", "MB");
    compare_with_loading("a million triangles, as one mesh", &ground, build_whole);
    compare_with_loading("the same, as 1,000 meshes", &ground, build_tiles);
    compare_with_loading("10,000 hulls of 40 points", &ground, build_rocks);
    level_release(&ground);
}
