/* Objects that answer a touch: props, which slide when they are pushed, and bumpers, which knock back. */
#ifndef SIM_PROPS_H
#define SIM_PROPS_H

#include "foothold/query.h"
#include "scene/scene.h"

struct simulation;

/* It slides and falls, but never turns. */
struct prop {
    const struct scene_object *object;
    fh_collider_id collider;
    fh_hull body;
    fh_pos last_position; /* A tick ago, for drawing. */
    fh_vec3 velocity;
    float thickness; /* m */
};

/* For a pushable object whose collider was just made from `def`. False if there is no memory. */
bool props_add(struct simulation *simulation, const struct scene_object *object, const fh_collider_def *def,
               fh_collider_id collider);
/* Null unless the object is pushable. */
struct prop *props_find(const struct simulation *simulation, const struct scene_object *object);
/* Call the first before each step, and the second after it. */
fh_result props_move(struct simulation *simulation);
fh_result props_answer_contacts(struct simulation *simulation);
/* The second for one character. */
fh_result props_answer(const struct simulation *simulation, fh_character_id character);

#endif
