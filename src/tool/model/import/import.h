/* glTF, GLB and FBX, through Assimp. Nothing outside this folder sees it. */
#ifndef SCENE_MODEL_IMPORT_IMPORT_H
#define SCENE_MODEL_IMPORT_IMPORT_H

#include "model/builder.h"
#include "model/import/gltf.h"

#include <assimp/scene.h>

struct importer {
    struct builder *builder;
    const struct aiScene *source;
    const struct gltf *gltf; /* Null for FBX. */
    struct name_table nodes; /* Assimp's names to places in the model. */
    int *meshes;             /* For each of Assimp's, its place in the model, or MODEL_NONE if it has no triangles. */
};

#define FAIL_IMPORT(importer, ...) FAIL_FILE((importer)->builder, __VA_ARGS__)

struct model_matrix import_matrix(const struct aiMatrix4x4 *matrix);

/* The nodes are in the model before these run. */
bool import_materials(struct importer *importer);
bool import_meshes(struct importer *importer);
bool import_clips(struct importer *importer);

/* Sets the texture coordinates of a mesh's looks, as its material wants them. */
void import_uvs(const struct importer *importer, const struct aiMesh *source, struct model_look *looks);

#endif
