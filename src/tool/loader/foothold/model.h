/* Shapes and colliders from an OBJ, glTF, GLB or FBX file. This is a library of its own: link foothold::model.
 *
 * A file gives the same triangles here as in the foothold command. A call that fails leaves nothing in the world, and
 * gives FH_ERROR_NOT_FOUND if there is no such file, or FH_ERROR_INVALID if it cannot be read. */
#ifndef FOOTHOLD_MODEL_H
#define FOOTHOLD_MODEL_H

#include "foothold/foothold.h"

#ifndef FH_MODEL_API
#define FH_MODEL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* All zeros is the default. */
typedef struct fh_model_def {
    /* FH_SHAPE_MESH: one collider for all the triangles. A hull or a box: one for each object in the file. */
    fh_shape_kind kind;
    /* Whether names such as Floor-col and UCX_Rock say what collides, and as what. */
    bool collider_names;
    /* The place and settings for each collider, or null for the default. Its shape is not used. A key other than
     * FH_KEY_AUTO goes to the first collider, and the others count up from it. */
    const fh_collider_def *collider;
    /* Called for each collider once all exist, with its object's name, which is empty for the mesh. May be null. */
    void (*on_collider)(fh_collider_id collider, const char *name, void *context);
    /* Called for what does not stop the load, such as an object with no area. May be null. */
    void (*on_warning)(const char *message, void *context);
    void *context;
} fh_model_def;

FH_MODEL_API fh_model_def fh_default_model_def(void);
/* Puts a level in the world. A null `def` means the default. Each shape lasts as long as its collider.
 * A baked level, whose name ends in .fhl, keeps its own shapes and settings. Of `def` it takes the callbacks, and the
 * collider's position and rotation; the collider's key is added to its own keys. */
FH_MODEL_API fh_result fh_model_create_colliders(fh_world *world, const char *path, const fh_model_def *def);
/* Makes one mesh, hull or box of the whole file, to place as often as you like. */
FH_MODEL_API fh_result fh_model_create_shape(fh_world *world, const char *path, fh_shape_kind kind, fh_shape_id *shape);
/* "FILE:LINE: cause", for the last of those calls on this thread. Empty if it did not fail. */
FH_MODEL_API const char *fh_model_error(void);

#ifdef __cplusplus
}
#endif

#endif
