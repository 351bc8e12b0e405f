#include "model/import/import.h"

#include "foothold/world.h"
#include "io/limits.h"
#include "io/path.h"
#include "model/matrix.h"

#include <assimp/cimport.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define METRES_PER_FBX_UNIT 0.01 /* when its UnitScaleFactor is 1 */
#define LFS_POINTER "version https://git-lfs"

struct model_matrix import_matrix(const struct aiMatrix4x4 *matrix) {
    return (struct model_matrix){{{matrix->a1, matrix->b1, matrix->c1, 0},
                                  {matrix->a2, matrix->b2, matrix->c2, 0},
                                  {matrix->a3, matrix->b3, matrix->c3, 0},
                                  {matrix->a4, matrix->b4, matrix->c4, 1}}};
}

static bool add_node(struct builder *builder, const char *name, int parent, const struct aiMatrix4x4 *transform) {
    if (!builder_add_node(builder, name, parent)) {
        return false;
    }
    struct model_node *node = LIST_LAST(builder->model->nodes);
    struct aiVector3D scale;
    struct aiVector3D translation;
    struct aiQuaternion turn;
    aiDecomposeMatrix(transform, &scale, &turn, &translation);
    node->translation = (fh_vec3){translation.x, translation.y, translation.z};
    node->scale = (fh_vec3){scale.x, scale.y, scale.z};
    float length = sqrtf(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w);
    if (isnormal(length)) {
        node->rotation = (fh_quat){turn.x / length, turn.y / length, turn.z / length, turn.w / length};
    }
    struct model_matrix local = import_matrix(transform);
    node->rest = parent == MODEL_NONE ? local : matrix_multiply(&builder->model->nodes.items[parent].rest, &local);
    return true;
}

static double fbx_setting(const struct aiMetadata *settings, const char *name, double otherwise) {
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, name) != 0) {
            continue;
        }
        if (entry->mType == AI_INT32) {
            return *(const int32_t *)entry->mData;
        }
        if (entry->mType == AI_FLOAT || entry->mType == AI_DOUBLE) {
            return entry->mType == AI_FLOAT ? *(const float *)entry->mData : *(const double *)entry->mData;
        }
    }
    return otherwise;
}

/* An FBX file states its own unit and axes. A node above all others turns them into metres with +Y up.
 * It replaces the transform of Assimp's root, which only some versions of Assimp set. */
static struct aiMatrix4x4 fbx_frame(const struct aiMetadata *settings) {
    static const char *const AXES[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double unit = fbx_setting(settings, "UnitScaleFactor", 1);
    unit = (unit > 0 && unit < FH_MAX_EXTENT ? unit : 1) * METRES_PER_FBX_UNIT;
    float rows[3][3] = {{0}};
    for (int row = 0; row < 3; row++) {
        double axis = fbx_setting(settings, AXES[row][0], row);
        rows[row][axis >= 0 && axis < 3 ? (int)axis : row] =
            (float)(fbx_setting(settings, AXES[row][1], 1) < 0 ? -unit : unit);
    }
    return (struct aiMatrix4x4){rows[0][0], rows[0][1], rows[0][2], 0, rows[1][0], rows[1][1], rows[1][2], 0,
                                rows[2][0], rows[2][1], rows[2][2], 0, 0,          0,          0,          1};
}

struct visit {
    const struct aiNode *node;
    int parent;
    unsigned depth;
};

struct visits {
    LIST(struct visit) list; /* Breadth first, as the model's nodes are. */
};

static bool add_nodes(struct importer *importer, struct visits *visits) {
    const struct aiScene *source = importer->source;
    if (!LIST_PUSH(visits->list, (struct visit){source->mRootNode, MODEL_NONE, 0})) {
        return FAIL_IMPORT(importer, "out of memory");
    }
    for (size_t i = 0; i < visits->list.count; i++) {
        struct visit visit = visits->list.items[i];
        const char *name = visit.node->mName.data;
        struct aiMatrix4x4 transform =
            i == 0 && !importer->gltf ? fbx_frame(source->mMetaData) : visit.node->mTransformation;
        if (visit.depth > LIMIT_NODE_DEPTH) {
            return FAIL_IMPORT(importer, "\"%.60s\" is over the limit of %u nodes deep", name, LIMIT_NODE_DEPTH);
        }
        size_t earlier = 0;
        bool done = add_node(importer->builder, importer->gltf ? gltf_node_name(importer->gltf, name) : name,
                             visit.parent, &transform) &&
                    (name_table_find(&importer->nodes, name, &earlier) || name_table_add(&importer->nodes, name, i));
        for (unsigned child = 0; done && child < visit.node->mNumChildren; child++) {
            done = LIST_PUSH(visits->list, (struct visit){visit.node->mChildren[child], (int)i, visit.depth + 1});
        }
        if (!done) {
            return FAIL_IMPORT(importer, "out of memory");
        }
    }
    return true;
}

static bool add_parts(const struct importer *importer, const struct visits *visits) {
    for (size_t i = 0; i < visits->list.count; i++) {
        const struct aiNode *node = visits->list.items[i].node;
        for (unsigned j = 0; j < node->mNumMeshes; j++) {
            int mesh =
                node->mMeshes[j] < importer->source->mNumMeshes ? importer->meshes[node->mMeshes[j]] : MODEL_NONE;
            if (mesh != MODEL_NONE && !LIST_PUSH(importer->builder->model->parts, (struct model_part){(int)i, mesh})) {
                return FAIL_IMPORT(importer, "out of memory");
            }
        }
    }
    return true;
}

static bool convert(struct importer *importer) {
    if (!importer->source->mRootNode) {
        return FAIL_IMPORT(importer, "it has no faces");
    }
    struct visits visits = {0};
    importer->meshes = calloc(importer->source->mNumMeshes + 1, sizeof *importer->meshes);
    bool done = (importer->meshes || FAIL_IMPORT(importer, "out of memory")) && add_nodes(importer, &visits) &&
                import_materials(importer) && import_meshes(importer) && add_parts(importer, &visits) &&
                import_clips(importer);
    free(visits.list.items);
    free(importer->meshes);
    name_table_free(&importer->nodes);
    return done;
}

static bool check_import(const struct importer *importer, const struct memory_files *files) {
    if (files->crashed) {
        return FAIL_IMPORT(importer,
                           "cannot import it: Assimp crashes on it, so it is likely damaged; export it again");
    }
    const char *cause = importer->source ? "" : aiGetErrorString();
    if (files->out_of_memory || strstr(cause, "bad_alloc")) {
        return FAIL_IMPORT(importer, "out of memory");
    }
    if (!importer->source) {
        return FAIL_IMPORT(importer, "cannot import it: %s", cause);
    }
    return !files->dropped_faces ||
           FAIL_IMPORT(importer, "it has faces with vertices that do not exist; export it again");
}

bool import_read(struct builder *builder, const void *bytes, size_t size) {
    if (size >= strlen(LFS_POINTER) && memcmp(bytes, LFS_POINTER, strlen(LFS_POINTER)) == 0) {
        return FAIL_FILE(builder, "it is only a Git LFS pointer; fetch the file with git lfs pull");
    }
    struct gltf gltf = {0};
    struct memory_files files = {0};
    struct importer importer = {.builder = builder, .nodes.exact_case = true};
    bool done = false;
    if (path_has_extension(builder->path, ".fbx") && !gltf_is_binary(bytes, size)) {
        done = LIST_PUSH(files.list, (struct memory_file){"model.fbx", bytes, size, NULL}) ||
               FAIL_FILE(builder, "out of memory");
    } else {
        importer.gltf = &gltf;
        done = gltf_prepare(&gltf, builder, bytes, size, &files);
    }
    importer.source = done ? memory_files_import(&files) : NULL;
    done = done && check_import(&importer, &files);
    memory_files_free(&files);
    done = done && convert(&importer);
    aiReleaseImport(importer.source);
    gltf_free(&gltf);
    return done;
}
