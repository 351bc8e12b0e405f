/* Small levels of boxes that differ by a seed. Each has floor at the origin. */
#ifndef FOOTHOLD_TESTS_SEEDED_LEVELS_H
#define FOOTHOLD_TESTS_SEEDED_LEVELS_H

#include "foothold/foothold.h"

typedef void (*level_builder)(fh_world *world, uint64_t *seed);

/* Nine loose slabs with cracks between them. Every second one is tilted. */
void build_raft(fh_world *world, uint64_t *seed);
/* A wall of 1 cm near one edge of a floor. The ledge behind it is reached round its ends. */
void build_ledge(fh_world *world, uint64_t *seed);
/* A walled room full of crates and boards, some of which lean. */
void build_lumber_room(fh_world *world, uint64_t *seed);
/* Five rooms by five. Some of the gaps between them are too narrow. */
void build_maze(fh_world *world, uint64_t *seed);
/* A crooked line of beams. */
void build_beams(fh_world *world, uint64_t *seed);
/* Open treads that wind round a small floor. */
void build_spiral_stair(fh_world *world, uint64_t *seed);

#endif
