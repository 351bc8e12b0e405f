/* Turns a model into the shapes that an object collides as. */
#ifndef SCENE_SHAPES_H
#define SCENE_SHAPES_H

#include "scene/scene.h"

struct shape_set {
    LIST(fh_shape_id) ids;
};

/* Adds one mesh for the whole model, or a solid for each object in it. A null model is the unit cube. */
bool shapes_create(struct shape_set *shapes, fh_world *world, const struct model *model, enum scene_shape kind,
                   struct place place, struct report *report);

#endif
