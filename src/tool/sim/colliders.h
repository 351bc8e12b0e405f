/* Puts a scene's objects in a simulation's world. */
#ifndef SIM_COLLIDERS_H
#define SIM_COLLIDERS_H

#include "sim/simulation.h"

bool colliders_create(struct simulation *simulation, struct report *report);

#endif
