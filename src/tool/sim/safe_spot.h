/* Where to start in a level that does not say. */
#ifndef SIM_SAFE_SPOT_H
#define SIM_SAFE_SPOT_H

#include "sim/simulation.h"

/* Sets the position of `def`, and its yaw unless the scene gives one. The colliders must be in the world. */
bool safe_spot_find(struct simulation *simulation, const struct scene_character *character, fh_character_def *def,
                    struct report *report);

#endif
