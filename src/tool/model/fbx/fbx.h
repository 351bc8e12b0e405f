/* What the parts of the FBX reader share. Nothing outside this folder sees Assimp. */
#ifndef MODEL_FBX_FBX_H
#define MODEL_FBX_FBX_H

#include "model/builder.h"
#include "model/fbx/assimp.h"

struct fbx {
    struct builder *builder;
    const struct aiScene *source;
    struct name_table nodes; /* Names to places in the model. */
    int *meshes;             /* For each of Assimp's, its place in the model, or MODEL_NONE if it has no triangles. */
};

#define FAIL_FBX(fbx, ...) FAIL_FILE((fbx)->builder, __VA_ARGS__)

struct model_matrix fbx_matrix(const struct aiMatrix4x4 *matrix);

/* The nodes are in the model before these run. */
bool fbx_add_materials(struct fbx *fbx);
bool fbx_add_meshes(struct fbx *fbx);
bool fbx_add_clips(struct fbx *fbx);

/* Sets the texture coordinates of a mesh's looks, as its material wants them. */
void fbx_set_uvs(const struct fbx *fbx, const struct aiMesh *source, struct model_look *looks);

#endif
