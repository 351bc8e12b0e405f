/* A model's meshes and textures on the graphics card. */
#ifndef VIEW_RENDER_GPU_MODEL_H
#define VIEW_RENDER_GPU_MODEL_H

#include "view/render/pose.h"
#include "view/render/program.h"

struct gpu_mesh {
    GLuint array;
    GLuint buffers[3]; /* Positions, looks and indices. */
    bool blank;        /* Its material is plain white, as for a mesh that the file gives none. */
    bool colored;      /* Not all of its vertices are white. */
};

struct gpu_model {
    const struct model *model;
    struct gpu_mesh *meshes;
    GLuint *textures;
    GLuint *samplers; /* One for each material. */
    bool blends;      /* A material has MODEL_BLEND. */
    struct pose pose; /* Scratch, for whichever instance is being drawn. */
};

/* The model must outlive it. It may have been loaded without looks. Null if there is no memory. */
struct gpu_model *gpu_model_create(const struct model *model);
void gpu_model_destroy(struct gpu_model *gpu);

#endif
