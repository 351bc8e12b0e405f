/* The base colour and texture of each material. */
#include "model/import/import.h"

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

/* glTF names an embedded texture "*NUMBER", and FBX by the file that it once was. */
static const struct aiTexture *find_embedded(const struct importer *importer, const char *path) {
    const struct aiScene *source = importer->source;
    if (path[0] == '*') {
        unsigned long number = strtoul(path + 1, NULL, 10);
        return number < source->mNumTextures ? source->mTextures[number] : NULL;
    }
    for (unsigned i = 0; !importer->gltf && i < source->mNumTextures; i++) {
        if (strcmp(path_last_part(source->mTextures[i]->mFilename.data), path_last_part(path)) == 0) {
            return source->mTextures[i];
        }
    }
    return NULL;
}

static bool add_texture(const struct importer *importer, char *path, int *texture) {
    const struct aiTexture *embedded = find_embedded(importer, path);
    if (embedded) {
        /* These formats embed only encoded files, whose size Assimp gives as the width. */
        return texture_from_bytes(importer->builder, path, embedded->pcData, embedded->pcData ? embedded->mWidth : 0,
                                  texture);
    }
    if (importer->gltf) {
        gltf_unescape(path);
    }
    return texture_from_file(importer->builder, path, whole_file(importer->builder->path), texture);
}

static bool add_material(const struct importer *importer, const struct aiMaterial *source) {
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    if (!builder_add_material(importer->builder, name.data)) {
        return false;
    }
    struct model_material *material = LIST_LAST(importer->builder->model->materials);
    struct base_texture base = base_texture_of(source);
    struct aiColor4D color = {1, 1, 1, 1};
    /* In FBX a texture replaces the colour; in glTF the colour multiplies it. */
    if ((importer->gltf || !base.present) &&
        aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color) == aiReturn_SUCCESS) {
        builder_set_color(material->color, color.r, color.g, color.b, color.a);
    }
    return !base.present || add_texture(importer, base.path.data, &material->texture);
}

bool import_materials(struct importer *importer) {
    for (unsigned i = 0; importer->builder->detail == MODEL_LOOKS && i < importer->source->mNumMaterials; i++) {
        if (!add_material(importer, importer->source->mMaterials[i])) {
            return false;
        }
    }
    return true;
}

/* The rows of a 2 x 3 matrix, for coordinates whose origin is the top left corner. */
struct uv_map {
    float u[3], v[3];
};

/* Assimp restates KHR_texture_transform for a turn about the texture's centre, from its bottom left. This undoes that.
 */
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

void import_uvs(const struct importer *importer, const struct aiMesh *source, struct model_look *looks) {
    if (source->mMaterialIndex >= importer->source->mNumMaterials) {
        return;
    }
    const struct aiMaterial *material = importer->source->mMaterials[source->mMaterialIndex];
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
