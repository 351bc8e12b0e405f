/* How a character's model is fitted to its capsule. */
#ifndef VIEW_COSTUME_H
#define VIEW_COSTUME_H

#include "view/render/gpu_model.h"

/* Its vectors are in metres, in the character's frame: +Y is up and +Z is ahead. */
struct costume {
    struct gpu_model *model;
    fh_quat turn; /* Comes before the scale. */
    float scale;
    fh_vec3 offset; /* From the feet to the model's origin. */
    int clips[SCENE_CLIP_COUNT];
    fh_vec3 travels[SCENE_CLIP_COUNT]; /* How far each clip carries the model, if that is to be undone. */
};

struct costume costume_fit(struct gpu_model *model, const struct scene *scene, const struct scene_character *character,
                           struct report *report);
/* The offset, less the way that the clips have travelled so far. */
fh_vec3 costume_offset(const struct costume *costume, const struct clip_blend *clips);

#endif
