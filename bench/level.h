/* The ground that a benchmark runs on, and where its walkers start. */
#ifndef FOOTHOLD_BENCH_LEVEL_H
#define FOOTHOLD_BENCH_LEVEL_H

#include "foothold/foothold.h"

typedef struct level {
    fh_triangle *triangles;
    uint32_t triangle_count, capacity;
    float half_width; /* Of a generated level. */
    double lowest;
} level;

/* A walled square of `cells` by `cells`: smooth hills of this height, with noise of this height on top. */
level level_field(uint32_t cells, float cell_size, float hills, float noise);
/* Flights of stairs and pillars on a flat field. */
level level_courtyard(void);
/* Any model that the tool reads. */
level level_load(const char *path);
fh_shape_id level_shape(const level *ground, fh_world *world);
/* Free standing places, at least a metre apart. The caller frees them. */
fh_pos *level_spawns(const level *ground, uint32_t count);
void level_release(level *ground);

/* These end the program on failure. */
void require(fh_result result, const fh_world *world);
void *allocate(size_t count, size_t size);

/* From 0 up to 1. */
static inline float chance(uint64_t *seed) {
    *seed = *seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return (float)(*seed >> 40) / 16777216.0F;
}

#endif
