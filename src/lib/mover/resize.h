/* Changes of the capsule's height. */
#ifndef FOOTHOLD_MOVER_RESIZE_H
#define FOOTHOLD_MOVER_RESIZE_H

#include "mover/walk/walk.h"

/* Shrinks at once, and grows only when there is room for all of it. */
void fh_resize(solver *s, journey *j, float height, mover_data *mover);

static inline float height_for(const mover_data *mover, bool crouch) {
    const fh_mover_settings *settings = &mover->settings;
    return crouch ? max_float(settings->height * settings->crouch_scale, 2 * settings->radius) : settings->height;
}

#endif
