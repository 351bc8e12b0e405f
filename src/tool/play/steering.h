/* From what the player asks for to the character's input. */
#ifndef PLAY_STEERING_H
#define PLAY_STEERING_H

#include "sim/simulation.h"
#include "view/controls.h"

/* All zeros at first. It only makes inputs, so a replay has no need of it. */
struct steering {
    bool flying;
    float dash_wait; /* s until a dash, and the rest after it, are over. */
    fh_vec3 dash_direction;
};

/* Call it once a tick. `forward` is the camera's. */
fh_character_input steering_take_input(struct steering *steering, const struct intent *intent, fh_vec3 forward,
                                       const struct simulation *simulation);

#endif
