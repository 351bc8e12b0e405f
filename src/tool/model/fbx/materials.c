/* The base colour and texture of each material. */
#include "model/fbx/fbx.h"

#include "io/path.h"

#include <assimp/material.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct base_texture {
    bool present;
    enum aiTextureType type;
    struct aiString path;
    unsigned uv_set;
};

static struct base_texture base_texture_of(const struct aiMaterial *material) {
    static const enum aiTextureType TYPES[] = {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE};
    struct base_texture base = {0};
    for (size_t i = 0; i < COUNT_OF(TYPES) && !base.present; i++) {
        base.type = TYPES[i];
        base.present = aiGetMaterialTexture(material, base.type, 0, &base.path, NULL, &base.uv_set, NULL, NULL, NULL,
                                            NULL) == aiReturn_SUCCESS;
    }
    return base;
}

/* An embedded texture is named "*NUMBER", or by the file that it once was. */
static const struct aiTexture *find_embedded(const struct fbx *fbx, const char *path) {
    const struct aiScene *source = fbx->source;
    if (path[0] == '*') {
        unsigned long number = strtoul(path + 1, NULL, 10);
        return number < source->mNumTextures ? source->mTextures[number] : NULL;
    }
    for (unsigned i = 0; i < source->mNumTextures; i++) {
        if (strcmp(path_last_part(source->mTextures[i]->mFilename.data), path_last_part(path)) == 0) {
            return source->mTextures[i];
        }
    }
    return NULL;
}

static bool add_texture(const struct fbx *fbx, const char *path, int *texture) {
    const struct aiTexture *embedded = find_embedded(fbx, path);
    if (embedded) {
        /* FBX embeds only encoded files, whose size Assimp gives as the width. */
        return texture_from_bytes(fbx->builder, path, embedded->pcData, embedded->pcData ? embedded->mWidth : 0,
                                  texture);
    }
    return texture_from_file(fbx->builder, path, whole_file(fbx->builder->path), texture);
}

static bool add_material(const struct fbx *fbx, const struct aiMaterial *source) {
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    if (!builder_add_material(fbx->builder, name.data)) {
        return false;
    }
    struct model_material *material = LIST_LAST(fbx->builder->model->materials);
    struct base_texture base = base_texture_of(source);
    struct aiColor4D color = {1, 1, 1, 1};
    /* A texture replaces the colour. */
    if (!base.present && aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color) == aiReturn_SUCCESS) {
        builder_set_color(material->color, color.r, color.g, color.b, color.a);
    }
    return !base.present || add_texture(fbx, base.path.data, &material->texture);
}

bool fbx_add_materials(struct fbx *fbx) {
    for (unsigned i = 0; fbx->builder->detail == MODEL_LOOKS && i < fbx->source->mNumMaterials; i++) {
        if (!add_material(fbx, fbx->source->mMaterials[i])) {
            return false;
        }
    }
    return true;
}

/* The rows of a 2 x 3 matrix, for coordinates whose origin is the top left corner. */
struct uv_map {
    float u[3], v[3];
};

/* Assimp's transform turns about the texture's centre, and counts from its bottom left. */
static struct uv_map uv_map_of(const struct aiMaterial *material, enum aiTextureType type) {
    struct aiUVTransform given = {.mScaling = {1, 1}};
    unsigned size = sizeof given / sizeof(float);
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&given, &size);
    float cosine = cosf(-given.mRotation);
    float sine = sinf(-given.mRotation);
    struct aiVector2D scale = given.mScaling;
    return (struct uv_map){
        {cosine * scale.x, sine * scale.y, given.mTranslation.x - scale.x * (sine - cosine + 1) / 2},
        {-sine * scale.x, cosine * scale.y, scale.y * (sine + cosine - 1) / 2 + 1 - scale.y - given.mTranslation.y}};
}

void fbx_set_uvs(const struct fbx *fbx, const struct aiMesh *source, struct model_look *looks) {
    if (source->mMaterialIndex >= fbx->source->mNumMaterials) {
        return;
    }
    const struct aiMaterial *material = fbx->source->mMaterials[source->mMaterialIndex];
    struct base_texture base = base_texture_of(material);
    struct uv_map map = uv_map_of(material, base.type);
    bool has_set = base.uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS && source->mTextureCoords[base.uv_set];
    const struct aiVector3D *uvs = source->mTextureCoords[has_set ? base.uv_set : 0];
    for (unsigned i = 0; uvs && i < source->mNumVertices; i++) {
        float u = uvs[i].x;
        float v = 1 - uvs[i].y;
        looks[i].uv[0] = map.u[0] * u + map.u[1] * v + map.u[2];
        looks[i].uv[1] = map.v[0] * u + map.v[1] * v + map.v[2];
    }
}
