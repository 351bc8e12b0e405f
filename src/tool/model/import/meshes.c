/* The vertices, triangles and skin of each mesh. */
#include "model/import/import.h"

#include "io/limits.h"
#include "model/polygon.h"

#include <math.h>
#include <stdlib.h>

struct face_room {
    fh_vec3 corners[LIMIT_FACE_CORNERS];
    uint32_t triangles[LIMIT_FACE_CORNERS][3];
};

static fh_vec3 vector_of(struct aiVector3D vector) { return (fh_vec3){vector.x, vector.y, vector.z}; }

/* Points and lines are left out. */
static bool add_faces(const struct importer *importer, const struct aiMesh *source, struct model_mesh *mesh,
                      struct face_room *room) {
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        if (face->mNumIndices < 3) {
            continue;
        }
        if (face->mNumIndices > LIMIT_FACE_CORNERS) {
            return FAIL_IMPORT(importer, "\"%.60s\" has a face over the limit of %u corners; triangulate it",
                               source->mName.data, LIMIT_FACE_CORNERS);
        }
        for (unsigned corner = 0; corner < face->mNumIndices; corner++) {
            if (face->mIndices[corner] >= source->mNumVertices) {
                return FAIL_IMPORT(importer, "\"%.60s\" has a face with a vertex that does not exist",
                                   source->mName.data);
            }
            room->corners[corner] = vector_of(source->mVertices[face->mIndices[corner]]);
        }
        bool done = polygon_triangulate(room->corners, face->mNumIndices, room->triangles);
        for (unsigned corner = 0; done && corner < 3 * (face->mNumIndices - 2); corner++) {
            done = LIST_PUSH(mesh->indices, face->mIndices[room->triangles[corner / 3][corner % 3]]);
        }
        if (!done) {
            return FAIL_IMPORT(importer, "out of memory");
        }
    }
    return true;
}

static bool add_looks(const struct importer *importer, const struct aiMesh *source, struct model_mesh *mesh) {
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
            builder_set_color(look.color, colors[i].r, colors[i].g, colors[i].b, has_alpha ? colors[i].a : 1);
        }
        if (!LIST_PUSH(mesh->looks, look)) {
            return false;
        }
    }
    import_uvs(importer, source, mesh->looks.items);
    return true;
}

/* A vertex keeps its strongest influences. */
static void add_influence(struct model_look *look, size_t joint, float weight) {
    size_t weakest = 0;
    for (size_t i = 1; i < MODEL_INFLUENCES; i++) {
        weakest = look->weights[i] < look->weights[weakest] ? i : weakest;
    }
    if (weight > look->weights[weakest]) {
        look->joints[weakest] = (uint8_t)joint;
        look->weights[weakest] = weight;
    }
}

static bool add_joint(const struct importer *importer, const struct aiMesh *source, struct model_mesh *mesh,
                      struct model_joint joint) {
    if (mesh->joints.count >= LIMIT_JOINTS) {
        return FAIL_IMPORT(importer, "\"%.60s\" is over the limit of %u joints in a mesh", source->mName.data,
                           LIMIT_JOINTS);
    }
    return LIST_PUSH(mesh->joints, joint) || FAIL_IMPORT(importer, "out of memory");
}

/* A bone that moves none of the mesh's vertices takes none of its joints. */
static bool add_bone(const struct importer *importer, const struct aiMesh *source, const struct aiBone *bone,
                     struct model_mesh *mesh) {
    size_t joint = mesh->joints.count;
    for (unsigned i = 0; i < bone->mNumWeights; i++) {
        struct aiVertexWeight influence = bone->mWeights[i];
        if (!isnormal(influence.mWeight) || influence.mWeight < 0 || influence.mVertexId >= source->mNumVertices) {
            continue;
        }
        size_t node = 0;
        if (mesh->joints.count == joint) {
            if (!name_table_find(&importer->nodes, bone->mName.data, &node)) {
                return FAIL_IMPORT(importer,
                                   "\"%.60s\" is skinned to a bone that is not in the scene; export the armature too",
                                   source->mName.data);
            }
            if (!add_joint(importer, source, mesh,
                           (struct model_joint){(int)node, import_matrix(&bone->mOffsetMatrix)})) {
                return false;
            }
        }
        add_influence(&mesh->looks.items[influence.mVertexId], joint, influence.mWeight);
    }
    return true;
}

static bool add_skin(const struct importer *importer, const struct aiMesh *source, struct model_mesh *mesh) {
    for (unsigned i = 0; i < source->mNumBones; i++) {
        if (!add_bone(importer, source, source->mBones[i], mesh)) {
            return false;
        }
    }
    for (size_t i = 0; mesh->joints.count > 0 && i < mesh->looks.count; i++) {
        float *weights = mesh->looks.items[i].weights;
        float sum = weights[0] + weights[1] + weights[2] + weights[3];
        for (size_t j = 0; j < MODEL_INFLUENCES; j++) {
            /* A vertex that the artist left unpainted goes with the first joint. */
            weights[j] = sum > 0 ? weights[j] / sum : (float)(j == 0);
        }
    }
    return true;
}

static bool add_mesh(struct importer *importer, unsigned number, struct face_room *room) {
    const struct aiMesh *source = importer->source->mMeshes[number];
    struct model *model = importer->builder->model;
    importer->meshes[number] = MODEL_NONE;
    if (!source->mVertices || !source->mFaces) {
        return true;
    }
    int material = source->mMaterialIndex < model->materials.count ? (int)source->mMaterialIndex : MODEL_NONE;
    if (!LIST_PUSH(model->meshes, (struct model_mesh){.material = material})) {
        return FAIL_IMPORT(importer, "out of memory");
    }
    struct model_mesh *mesh = LIST_LAST(model->meshes);
    if (!add_faces(importer, source, mesh, room)) {
        return false;
    }
    if (mesh->indices.count == 0) {
        model->meshes.count--;
        return true;
    }
    importer->meshes[number] = (int)model->meshes.count - 1;
    bool done =
        (importer->builder->detail != MODEL_LOOKS && source->mNumBones == 0) || add_looks(importer, source, mesh);
    for (unsigned i = 0; done && i < source->mNumVertices; i++) {
        done = LIST_PUSH(mesh->positions, vector_of(source->mVertices[i]));
    }
    return done ? add_skin(importer, source, mesh) : FAIL_IMPORT(importer, "out of memory");
}

bool import_meshes(struct importer *importer) {
    struct face_room *room = malloc(sizeof *room);
    bool done = room || FAIL_IMPORT(importer, "out of memory");
    for (unsigned i = 0; done && i < importer->source->mNumMeshes; i++) {
        done = add_mesh(importer, i, room);
    }
    free(room);
    return done;
}
