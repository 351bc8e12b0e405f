/* Turns a model into the shapes that an object collides as. */
#ifndef SIM_SHAPES_H
#define SIM_SHAPES_H

#include "scene/scene.h"

struct shape_set {
    LIST(fh_shape_id) ids;
};

/* Adds the object's height field, one mesh for its whole model, or a solid for each object in that model. */
bool shapes_create(struct shape_set *shapes, fh_world *world, const struct scene *scene,
                   const struct scene_object *object, struct report *report);

#endif
