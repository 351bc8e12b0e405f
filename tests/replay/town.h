/* A busy scene for replays: rough ground, stairs, tilting platforms, a press, a ladder, water and a crowd.
 * Every pose and input follows from the tick alone, and nothing here uses libm, so it is the same everywhere.
 * Stored snapshots are of this scene: changing it makes them foreign. */
#ifndef FOOTHOLD_TESTS_TOWN_H
#define FOOTHOLD_TESTS_TOWN_H

#include "foothold/foothold.h"

#define TOWN_PEOPLE 60
#define TOWN_DT (1.0F / 60)

/* `backward` creates everything in the opposite order. It ends the program if the library refuses anything. */
fh_world *town_create(const fh_world_def *def, bool backward);
fh_character_id town_person(const fh_world *world, int person);
/* All that the game does before the step that ends at `tick`: poses, inputs, impulses and changes of settings. */
void town_prepare(fh_world *world, int tick);
/* The steps that end at the ticks after `from`, up to and including `to`. */
void town_run(fh_world *world, int from, int to);
/* Folds the last tick's events, in their order, into a hash. */
uint64_t town_hash_events(const fh_world *world, uint64_t hash);
void town_require(fh_result result, const fh_world *world);

#endif
