/* Turns a model into the library's shapes. */
#ifndef MODEL_SHAPES_H
#define MODEL_SHAPES_H

#include "foothold/world.h"
#include "model/model.h"

struct shape_recipe {
    const struct model *model;
    fh_collision usual; /* A mesh, a hull or a box. */
    bool by_names;
    const uint16_t *material_ids; /* For each of the model's materials, to label a mesh's triangles with. Or null. */
    uint16_t plain_id;            /* The same for a mesh that has no material. */
};

struct made_shape {
    fh_shape_id id;
    int node; /* MODEL_NONE if it is not of one object alone. */
};

/* Release it with free(list.items). */
struct shape_set {
    LIST(struct made_shape) list;
};

/* Never FH_COLLISION_USUAL. */
fh_collision shape_recipe_for(const struct shape_recipe *recipe, const struct model_part *part);

/* Adds one mesh for all that collides as one, and a solid for each other object. After a failure the set has those
 * that were made. */
bool shape_set_fill(struct shape_set *shapes, fh_world *world, const struct shape_recipe *recipe, struct place place,
                    struct report *report);
/* Adds one shape of the usual kind for all of the model. */
bool shape_set_add_whole(struct shape_set *shapes, fh_world *world, const struct shape_recipe *recipe,
                         struct place place, struct report *report);
/* Adds the shape that a call to the library has just made, or reports why that failed. */
bool shape_set_keep(struct shape_set *shapes, fh_world *world, fh_result result, struct made_shape shape,
                    struct place place, struct report *report);

#endif
