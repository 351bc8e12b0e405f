/* Where to start in a level that does not say. */
#ifndef SIM_SAFE_SPOT_H
#define SIM_SAFE_SPOT_H

#include "scene/scene.h"

/* Sets the position and yaw of `def`, for a bare model whose collider is already in the world. */
bool safe_spot_find(fh_world *world, const struct scene *scene, fh_character_def *def, struct report *report);

#endif
