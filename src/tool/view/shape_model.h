/* Models made of bare triangles, for what has no file: the unit cube, and a collider as the library holds it. */
#ifndef VIEW_SHAPE_MODEL_H
#define VIEW_SHAPE_MODEL_H

#include "foothold/world.h"
#include "model/model.h"

/* Each three vertices in a row are a triangle. These give null if there is no memory; free with model_destroy. */
struct model *shape_model_create(const fh_world *world, fh_shape_id shape);
struct model *shape_model_create_cube(void);

#endif
