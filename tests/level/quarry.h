/* A small level with every kind of shape and setting. tests/data/level-1/quarry.fhl is this level, baked. */
#ifndef FOOTHOLD_TESTS_LEVEL_QUARRY_H
#define FOOTHOLD_TESTS_LEVEL_QUARRY_H

#include "foothold/foothold.h"

enum quarry_part {
    QUARRY_FLOOR, /* A mesh with materials, from -10 to 10 m, with bumps of up to 0.1 m. */
    QUARRY_ROCK,
    QUARRY_CRATE,
    QUARRY_POOL, /* The crate's shape again, as water. */
    QUARRY_DUNE, /* A height field with a hole, from x = 20 m. */
    QUARRY_PLATE,
    QUARRY_LIFT, /* The only one that is not fixed, and the only one with an automatic key. */
    QUARRY_PARTS
};

/* `backwards` creates the colliders in the other order. */
fh_result quarry_build(fh_world *world, bool backwards, fh_level_collider parts[QUARRY_PARTS]);
/* Bytes to free, or null. */
uint8_t *quarry_bake(bool backwards, size_t *size);
/* Walks a character over each part, with the lift rising, and gives the world's hash. */
uint64_t quarry_walk(fh_world *world, int ticks);

#endif
