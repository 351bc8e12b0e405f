/* Places that change a character while it is in them: a planet's pull, and the volumes that switch a setting on. */
#ifndef SIM_ZONES_H
#define SIM_ZONES_H

#include "scene/scene.h"

struct simulation;

/* All zeros in a scene that has none. */
struct zones {
    LIST(size_t) planets; /* Objects with a gravity_radius. */
    uint8_t *effects;     /* For each spawn, the ones that are on it. */
};

/* False if there is no memory. It needs freeing even then. */
bool zones_create(struct zones *zones, const struct scene *scene);
void zones_free(struct zones *zones);
/* The up that a character starts with, whose feet are put at `feet`. */
fh_vec3 zones_first_up(const struct simulation *simulation, fh_pos feet, fh_vec3 own_up);
/* Call it before each step, if there are `effects`. */
fh_result zones_apply(struct simulation *simulation);
/* The same for one character that is not among the spawns. What is on it is told from its settings. */
fh_result zones_apply_alone(const struct simulation *simulation, fh_character_id character,
                            const struct scene_character *own);

#endif
