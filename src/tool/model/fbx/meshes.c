/* The vertices, triangles and skin of each mesh. */
#include "model/fbx/fbx.h"

#include "io/limits.h"
#include "model/polygon.h"

#include <stdlib.h>

struct face_room {
    fh_vec3 corners[LIMIT_FACE_CORNERS];
    uint32_t triangles[LIMIT_FACE_CORNERS][3];
};

static fh_vec3 vector_of(struct aiVector3D vector) { return (fh_vec3){vector.x, vector.y, vector.z}; }

/* Points and lines are left out. */
static bool add_faces(const struct fbx *fbx, const struct aiMesh *source, struct model_mesh *mesh,
                      struct face_room *room) {
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        if (face->mNumIndices < 3) {
            continue;
        }
        if (face->mNumIndices > LIMIT_FACE_CORNERS) {
            return FAIL_FBX(fbx, "\"%.60s\" has a face over the limit of %u corners; triangulate it",
                            source->mName.data, LIMIT_FACE_CORNERS);
        }
        for (unsigned corner = 0; corner < face->mNumIndices; corner++) {
            if (face->mIndices[corner] >= source->mNumVertices) {
                return FAIL_FBX(fbx, "\"%.60s\" has a face with a vertex that does not exist", source->mName.data);
            }
            room->corners[corner] = vector_of(source->mVertices[face->mIndices[corner]]);
        }
        bool done = polygon_triangulate(room->corners, face->mNumIndices, room->triangles);
        for (unsigned corner = 0; done && corner < 3 * (face->mNumIndices - 2); corner++) {
            done = LIST_PUSH(mesh->indices, face->mIndices[room->triangles[corner / 3][corner % 3]]);
        }
        if (!done) {
            return FAIL_FBX(fbx, "out of memory");
        }
    }
    return true;
}

static bool add_looks(const struct fbx *fbx, const struct aiMesh *source, struct model_mesh *mesh) {
    const struct aiColor4D *colors = source->mColors[0];
    /* Assimp gives an alpha of zero to colours that have none. */
    bool has_alpha = false;
    for (unsigned i = 0; colors && i < source->mNumVertices; i++) {
        has_alpha = has_alpha || colors[i].a > 0;
    }
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        struct model_look look = {.color = {1, 1, 1, 1}};
        if (source->mNormals) {
            look.normal = builder_unit_normal(vector_of(source->mNormals[i]));
        }
        if (colors) {
            builder_set_color(look.color, linear_from_srgb(colors[i].r), linear_from_srgb(colors[i].g),
                              linear_from_srgb(colors[i].b), has_alpha ? colors[i].a : 1);
        }
        if (!LIST_PUSH(mesh->looks, look)) {
            return false;
        }
    }
    fbx_set_uvs(fbx, source, mesh->looks.items);
    return true;
}

/* A bone that moves none of the mesh's vertices takes none of its joints. */
static bool add_bone(const struct fbx *fbx, const struct aiMesh *source, const struct aiBone *bone,
                     struct model_mesh *mesh) {
    size_t joint = mesh->joints.count;
    for (unsigned i = 0; i < bone->mNumWeights; i++) {
        struct aiVertexWeight influence = bone->mWeights[i];
        if (!skin_weight_counts(influence.mWeight) || influence.mVertexId >= source->mNumVertices) {
            continue;
        }
        if (mesh->joints.count == joint) {
            size_t node = 0;
            bool found = name_table_find(&fbx->nodes, bone->mName.data, &node);
            struct model_joint added = {found ? (int)node : MODEL_NONE, fbx_matrix(&bone->mOffsetMatrix)};
            if (!skin_add_joint(fbx->builder, source->mName.data, mesh, added)) {
                return false;
            }
        }
        skin_add_influence(&mesh->looks.items[influence.mVertexId], joint, influence.mWeight);
    }
    return true;
}

static bool add_skin(const struct fbx *fbx, const struct aiMesh *source, struct model_mesh *mesh) {
    for (unsigned i = 0; i < source->mNumBones; i++) {
        if (!add_bone(fbx, source, source->mBones[i], mesh)) {
            return false;
        }
    }
    skin_balance(mesh);
    return true;
}

static bool add_mesh(struct fbx *fbx, unsigned number, struct face_room *room) {
    const struct aiMesh *source = fbx->source->mMeshes[number];
    struct model *model = fbx->builder->model;
    fbx->meshes[number] = MODEL_NONE;
    if (!source->mVertices || !source->mFaces) {
        return true;
    }
    int material = source->mMaterialIndex < model->materials.count ? (int)source->mMaterialIndex : MODEL_NONE;
    if (!LIST_PUSH(model->meshes, (struct model_mesh){.material = material})) {
        return FAIL_FBX(fbx, "out of memory");
    }
    struct model_mesh *mesh = LIST_LAST(model->meshes);
    if (!add_faces(fbx, source, mesh, room)) {
        return false;
    }
    if (mesh->indices.count == 0) {
        model->meshes.count--;
        return true;
    }
    fbx->meshes[number] = (int)model->meshes.count - 1;
    bool done = (fbx->builder->detail != MODEL_LOOKS && source->mNumBones == 0) || add_looks(fbx, source, mesh);
    for (unsigned i = 0; done && i < source->mNumVertices; i++) {
        done = LIST_PUSH(mesh->positions, vector_of(source->mVertices[i]));
    }
    return done ? add_skin(fbx, source, mesh) && builder_name_mesh(fbx->builder, source->mName.data)
                : FAIL_FBX(fbx, "out of memory");
}

bool fbx_add_meshes(struct fbx *fbx) {
    struct face_room *room = malloc(sizeof *room);
    bool done = room || FAIL_FBX(fbx, "out of memory");
    for (unsigned i = 0; done && i < fbx->source->mNumMeshes; i++) {
        done = add_mesh(fbx, i, room);
    }
    free(room);
    return done;
}
