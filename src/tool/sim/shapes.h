/* The shapes that an object collides as. */
#ifndef SIM_SHAPES_H
#define SIM_SHAPES_H

#include "model/shapes.h"
#include "scene/scene.h"

/* Adds the object's height field, its unit cube, or the shapes of its model. */
bool shapes_create(struct shape_set *shapes, fh_world *world, const struct scene *scene,
                   const struct scene_object *object, struct report *report);

#endif
