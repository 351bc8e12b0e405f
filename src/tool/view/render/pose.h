/* Poses a model's nodes by a blend of its clips. */
#ifndef VIEW_RENDER_POSE_H
#define VIEW_RENDER_POSE_H

#include "scene/scene.h"
#include "view/render/vectors.h"

struct clip_layer {
    int clip;    /* MODEL_NONE: the rest pose. */
    float phase; /* From 0 to 1. */
    float weight;
};

/* With no weight at all, it is the rest pose. */
struct clip_blend {
    struct clip_layer layers[SCENE_CLIP_COUNT];
};

struct node_pose {
    fh_vec3 translation;
    fh_quat rotation;
    fh_vec3 scale;
};

/* Each array has one item for each of the model's nodes. */
struct pose {
    mat4s *matrices; /* In the model. */
    struct node_pose *blended, *sampled;
};

bool pose_create(struct pose *pose, const struct model *model);
void pose_destroy(struct pose *pose);
void pose_evaluate(struct pose *pose, const struct model *model, const struct clip_blend *blend);
/* Where a vertex of a part lies in the model, as the shader will place it. */
fh_vec3 pose_position(const struct pose *pose, const struct model *model, const struct model_part *part, size_t vertex);

mat4s from_model_matrix(const struct model_matrix *matrix);

#endif
