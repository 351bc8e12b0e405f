/* Opens an FBX file, and reads its nodes. */
#include "model/fbx/fbx.h"

#include "foothold/world.h"
#include "io/limits.h"
#include "model/matrix.h"

#include <stdlib.h>
#include <string.h>

#define METRES_PER_FBX_UNIT 0.01 /* when its UnitScaleFactor is 1 */
#define STEP_MARK "_$AssimpFbx$_"

struct model_matrix fbx_matrix(const struct aiMatrix4x4 *matrix) {
    return (struct model_matrix){{{matrix->a1, matrix->b1, matrix->c1, 0},
                                  {matrix->a2, matrix->b2, matrix->c2, 0},
                                  {matrix->a3, matrix->b3, matrix->c3, 0},
                                  {matrix->a4, matrix->b4, matrix->c4, 1}}};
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
    const struct aiNode *steps; /* The first of its steps in the scene with pivots, or null. */
    int parent;
    unsigned depth;
    struct model_matrix geometric; /* Moves its meshes, but not its children. */
};

struct visits {
    LIST(struct visit) list; /* Breadth first, as the model's nodes are. */
};

/* What follows the mark in the name of a node that is one step of a transform, or null for any other node. */
static const char *step_name(const struct aiNode *node) {
    const char *mark = strstr(node->mName.data, STEP_MARK);
    return mark && node->mNumChildren > 0 ? mark + strlen(STEP_MARK) : NULL;
}

/* Parts a node's steps into its own transform and the geometric one. Gives what its children hang from. */
static const struct aiNode *part_steps(const struct aiNode *step, struct model_matrix *own,
                                       struct model_matrix *geometric) {
    for (; step_name(step); step = step->mChildren[0]) {
        struct model_matrix *product = strstr(step_name(step), "Geometric") ? geometric : own;
        struct model_matrix factor = fbx_matrix(&step->mTransformation);
        *product = matrix_multiply(product, &factor);
    }
    /* Below the node itself come steps that undo the geometric ones. */
    while (step->mNumChildren == 1 && step_name(step->mChildren[0]) &&
           strstr(step_name(step->mChildren[0]), "Geometric") && strstr(step_name(step->mChildren[0]), "Inverse")) {
        step = step->mChildren[0];
    }
    return step;
}

static bool add_node(struct fbx *fbx, struct visits *visits, size_t index) {
    struct visit visit = visits->list.items[index];
    const char *name = visit.node->mName.data;
    if (visit.depth > LIMIT_NODE_DEPTH) {
        return FAIL_FBX(fbx, "\"%.60s\" is over the limit of %u nodes deep", name, LIMIT_NODE_DEPTH);
    }
    struct model_matrix own = MATRIX_IDENTITY;
    struct model_matrix geometric = MATRIX_IDENTITY;
    const struct aiNode *hook = visit.steps ? part_steps(visit.steps, &own, &geometric) : NULL;
    visits->list.items[index].geometric = geometric;
    struct aiMatrix4x4 whole = index == 0 ? fbx_frame(fbx->source->mMetaData) : visit.node->mTransformation;
    if (!builder_add_node(fbx->builder, name, visit.parent)) {
        return false;
    }
    builder_place_node_by_matrix(fbx->builder, matrix_is_identity(&geometric) ? fbx_matrix(&whole) : own);
    size_t earlier = 0;
    bool done = name_table_find(&fbx->nodes, name, &earlier) || name_table_add(&fbx->nodes, name, index);
    for (unsigned i = 0; done && i < visit.node->mNumChildren; i++) {
        struct visit child = {.node = visit.node->mChildren[i], .parent = (int)index, .depth = visit.depth + 1};
        child.steps = hook && i < hook->mNumChildren ? hook->mChildren[i] : NULL;
        done = LIST_PUSH(visits->list, child);
    }
    return done || FAIL_FBX(fbx, "out of memory");
}

/* A geometric transform becomes a child that holds the meshes, so that it also stays when a clip moves the node. */
static bool add_parts(const struct fbx *fbx, const struct visit *visit, int holder) {
    const struct aiNode *node = visit->node;
    struct model *model = fbx->builder->model;
    if (node->mNumMeshes > 0 && !matrix_is_identity(&visit->geometric)) {
        if (!builder_add_node(fbx->builder, node->mName.data, holder)) {
            return false;
        }
        builder_place_node_by_matrix(fbx->builder, visit->geometric);
        holder = (int)model->nodes.count - 1;
    }
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        int mesh = node->mMeshes[i] < fbx->source->mNumMeshes ? fbx->meshes[node->mMeshes[i]] : MODEL_NONE;
        if (mesh != MODEL_NONE && !LIST_PUSH(model->parts, (struct model_part){.node = holder, .mesh = mesh})) {
            return FAIL_FBX(fbx, "out of memory");
        }
    }
    return true;
}

static bool convert(struct fbx *fbx, const struct aiNode *steps) {
    if (!fbx->source->mRootNode) {
        return FAIL_FBX(fbx, "it has no faces");
    }
    struct visits visits = {0};
    struct visit root = {.node = fbx->source->mRootNode, .steps = steps, .parent = MODEL_NONE};
    fbx->meshes = calloc(fbx->source->mNumMeshes + 1, sizeof *fbx->meshes);
    bool done = (fbx->meshes && LIST_PUSH(visits.list, root)) || FAIL_FBX(fbx, "out of memory");
    for (size_t i = 0; done && i < visits.list.count; i++) {
        done = add_node(fbx, &visits, i);
    }
    done = done && fbx_add_materials(fbx) && fbx_add_meshes(fbx);
    for (size_t i = 0; done && i < visits.list.count; i++) {
        done = add_parts(fbx, &visits.list.items[i], (int)i);
    }
    done = done && fbx_add_clips(fbx);
    free(visits.list.items);
    free(fbx->meshes);
    name_table_free(&fbx->nodes);
    return done;
}

/* NOLINTNEXTLINE(misc-no-recursion): Assimp has built the tree by deeper calls than these */
static bool has_steps(const struct aiNode *node) {
    bool found = step_name(node) != NULL;
    for (unsigned i = 0; !found && i < node->mNumChildren; i++) {
        found = has_steps(node->mChildren[i]);
    }
    return found;
}

/* With pivots kept, Assimp applies a bone's twice once it is animated. With them folded in, it passes a geometric
 * transform on to the node's children. So a file that has pivots is read both ways. */
bool fbx_read(struct builder *builder, const void *bytes, size_t size) {
    char error[ASSIMP_ERROR_SIZE];
    struct aiScene *stepped = assimp_import(bytes, size, true, error);
    bool twice = stepped && stepped->mRootNode && has_steps(stepped->mRootNode);
    struct aiScene *folded = twice ? assimp_import(bytes, size, false, error) : NULL;
    struct fbx fbx = {.builder = builder, .source = twice ? folded : stepped, .nodes.exact_case = true};
    bool done =
        fbx.source ? convert(&fbx, twice ? stepped->mRootNode : NULL) : FAIL_FBX(&fbx, "cannot import it: %s", error);
    assimp_release(stepped);
    assimp_release(folded);
    return done;
}
