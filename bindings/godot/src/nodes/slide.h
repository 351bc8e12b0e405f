/* move_and_slide: what CharacterBody3D's settings mean, in the library's moves. */
#ifndef FOOTHOLD_GODOT_SLIDE_H
#define FOOTHOLD_GODOT_SLIDE_H

#include "agent/agent.h"

/* Returns whether it collided. */
bool slide_body(agent *self, double dt, bool by_hand);
void snap_body(agent *self);

#endif
