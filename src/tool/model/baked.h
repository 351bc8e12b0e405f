/* A baked level's file, read and found sound. */
#ifndef MODEL_BAKED_H
#define MODEL_BAKED_H

#include "foothold/level.h"
#include "io/text.h"
#include "model/matrix.h"

/* All zeros is none. */
struct baked_level {
    struct text file;
    fh_level_info info;
    struct bounds bounds;
};

/* The path must outlive the level, which needs freeing even if this fails. */
bool baked_read(struct baked_level *level, const char *path, struct report *report);
void baked_free(struct baked_level *level);

/* Adds the level to a world. On success `colliders` is a list of info.collider_count to free. */
fh_result baked_place(const struct baked_level *level, fh_world *world, const fh_level_placement *placement,
                      fh_level_collider **colliders);

#endif
