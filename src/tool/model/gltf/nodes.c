/* The scene's nodes, their meshes, and the instances of those. */
#include "model/gltf/gltf.h"

#include "io/limits.h"
#include "model/matrix.h"

#include <stdlib.h>
#include <string.h>

/* The meshes in the model that one of the document's became. Nodes share them, if they deform them alike. */
struct batch {
    bool made;
    int skin;
    size_t first, end;
};

struct tree {
    size_t *parents;       /* For each of the document's nodes, one more than its parent, or 0. */
    struct batch *batches; /* For each of the document's meshes. */
    LIST(int) sources;     /* For each of the model's nodes, the document's. Instances come after these. */
    double triangles, vertices;
};

static bool find_parents(const struct gltf *gltf, size_t *parents) {
    const struct gltf_document *document = gltf->document;
    for (size_t i = 0; i < document->nodes.count; i++) {
        for (size_t j = 0; j < document->nodes.items[i].children.count; j++) {
            int child = document->nodes.items[i].children.items[j];
            if (parents[child]) {
                return FAIL_GLTF(gltf, "node %zu has a child that has a parent already", i);
            }
            parents[child] = i + 1;
        }
    }
    for (size_t i = 0; i < document->nodes.count; i++) {
        size_t depth = 0;
        for (size_t above = parents[i]; above; above = parents[above - 1]) {
            if (++depth >= LIMIT_NODE_DEPTH) {
                return FAIL_GLTF(gltf, "node %zu is in a loop, or over the limit of %u nodes deep", i,
                                 LIMIT_NODE_DEPTH);
            }
        }
    }
    return true;
}

static fh_vec3 vector_of(const double *numbers, float otherwise) {
    return numbers ? (fh_vec3){(float)numbers[0], (float)numbers[1], (float)numbers[2]}
                   : (fh_vec3){otherwise, otherwise, otherwise};
}

/* A node that the scene lists twice is added once. */
static bool add_node(struct gltf *gltf, struct tree *tree, int index, int parent) {
    const struct gltf_node *source = &gltf->document->nodes.items[index];
    if (gltf->nodes[index] != MODEL_NONE) {
        return true;
    }
    gltf->nodes[index] = (int)tree->sources.count;
    if (!(LIST_PUSH(tree->sources, index) || FAIL_GLTF(gltf, "out of memory")) ||
        !builder_add_node(gltf->builder, source->name, parent)) {
        return false;
    }
    LIST_LAST(gltf->builder->model->nodes)->invisible |= source->invisible;
    if (source->matrix) {
        float numbers[16];
        for (size_t i = 0; i < COUNT_OF(numbers); i++) {
            numbers[i] = (float)source->matrix[i];
        }
        builder_place_node_by_matrix(gltf->builder, matrix_from_columns(numbers));
        return true;
    }
    const double *turn = source->rotation;
    builder_place_node(gltf->builder, vector_of(source->translation, 0),
                       turn ? (fh_quat){(float)turn[0], (float)turn[1], (float)turn[2], (float)turn[3]}
                            : (fh_quat){0, 0, 0, 1},
                       vector_of(source->scale, 1));
    return true;
}

static bool is_below_a_root(const struct tree *tree, const bool *listed, size_t node) {
    size_t above = tree->parents[node];
    while (above && !listed[above - 1]) {
        above = tree->parents[above - 1];
    }
    return above != 0;
}

/* A file with no scene shows all that it has. A scene that lists children among its roots gets them only as children.
 */
static bool add_roots(struct gltf *gltf, struct tree *tree) {
    const struct gltf_document *document = gltf->document;
    bool *listed = calloc(document->nodes.count + 1, sizeof *listed);
    bool done = listed || FAIL_GLTF(gltf, "out of memory");
    for (size_t i = 0; done && i < document->roots.count; i++) {
        listed[document->roots.items[i]] = true;
    }
    for (size_t i = 0; done && i < document->roots.count; i++) {
        int root = document->roots.items[i];
        done = is_below_a_root(tree, listed, (size_t)root) || add_node(gltf, tree, root, MODEL_NONE);
    }
    for (size_t i = 0; done && !document->has_scene && i < document->nodes.count; i++) {
        done = tree->parents[i] || add_node(gltf, tree, (int)i, MODEL_NONE);
    }
    free(listed);
    return done;
}

/* Breadth first. The order numbers the triangles, so a stored recording depends on it. */
static bool add_descendants(struct gltf *gltf, struct tree *tree) {
    for (size_t i = 0; i < tree->sources.count; i++) {
        const struct gltf_node *source = &gltf->document->nodes.items[tree->sources.items[i]];
        for (size_t j = 0; j < source->children.count; j++) {
            if (!add_node(gltf, tree, source->children.items[j], (int)i)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_parts(const struct gltf *gltf, struct tree *tree, size_t node, struct batch batch) {
    struct model *model = gltf->builder->model;
    for (size_t mesh = batch.first; mesh < batch.end; mesh++) {
        tree->triangles += (double)model->meshes.items[mesh].indices.count / 3;
        tree->vertices += (double)model->meshes.items[mesh].positions.count;
        if (!LIST_PUSH(model->parts, (struct model_part){.node = (int)node, .mesh = (int)mesh})) {
            return FAIL_GLTF(gltf, "out of memory");
        }
    }
    return builder_check_size(gltf->builder, tree->triangles, tree->vertices);
}

/* Each instance becomes a child of the node, under its name. */
static bool add_instances(struct gltf *gltf, struct tree *tree, size_t node, struct batch batch) {
    const struct gltf_node *source = &gltf->document->nodes.items[tree->sources.items[node]];
    struct gltf_numbers lists[GLTF_PROPERTY_COUNT] = {{0}};
    size_t count = SIZE_MAX;
    bool done = true;
    for (size_t i = 0; done && i < GLTF_PROPERTY_COUNT; i++) {
        if (source->instances[i] != GLTF_NONE) {
            done = gltf_read_accessor(gltf, source->instances[i], i == MODEL_ROTATION ? 4 : 3, &lists[i]) &&
                   (count == SIZE_MAX || count == lists[i].count ||
                    FAIL_GLTF(gltf, "the instances of \"%.60s\" have lists of different lengths", source->name));
            count = lists[i].count;
        }
    }
    for (size_t i = 0; done && i < count; i++) {
        float pose[GLTF_PROPERTY_COUNT][4] = {[MODEL_ROTATION] = {0, 0, 0, 1}, [MODEL_SCALE] = {1, 1, 1}};
        for (size_t j = 0; j < GLTF_PROPERTY_COUNT; j++) {
            if (lists[j].items) {
                memcpy(pose[j], &lists[j].items[i * lists[j].width], (j == MODEL_ROTATION ? 4 : 3) * sizeof(float));
            }
        }
        done = builder_add_node(gltf->builder, source->name, (int)node);
        if (done) {
            const float *move = pose[MODEL_TRANSLATION];
            const float *turn = pose[MODEL_ROTATION];
            const float *scale = pose[MODEL_SCALE];
            builder_place_node(gltf->builder, (fh_vec3){move[0], move[1], move[2]},
                               (fh_quat){turn[0], turn[1], turn[2], turn[3]}, (fh_vec3){scale[0], scale[1], scale[2]});
            done = add_parts(gltf, tree, gltf->builder->model->nodes.count - 1, batch);
        }
    }
    for (size_t i = 0; i < GLTF_PROPERTY_COUNT; i++) {
        free(lists[i].items);
    }
    return done;
}

static bool add_mesh_of(struct gltf *gltf, struct tree *tree, size_t node) {
    const struct gltf_node *source = &gltf->document->nodes.items[tree->sources.items[node]];
    if (source->mesh == GLTF_NONE) {
        return true;
    }
    struct batch batch = tree->batches[source->mesh];
    if (!batch.made || batch.skin != source->skin || source->weights.count > 0) {
        batch = (struct batch){source->weights.count == 0, source->skin, gltf->builder->model->meshes.count, 0};
        if (!gltf_add_meshes(gltf, source)) {
            return false;
        }
        batch.end = gltf->builder->model->meshes.count;
        tree->batches[source->mesh] = batch;
    }
    bool instanced = false;
    for (size_t i = 0; i < GLTF_PROPERTY_COUNT; i++) {
        instanced = instanced || source->instances[i] != GLTF_NONE;
    }
    return instanced && batch.end > batch.first ? add_instances(gltf, tree, node, batch)
                                                : add_parts(gltf, tree, node, batch);
}

bool gltf_add_nodes(struct gltf *gltf) {
    size_t count = gltf->document->nodes.count;
    struct tree tree = {.parents = calloc(count + 1, sizeof *tree.parents),
                        .batches = calloc(gltf->document->meshes.count + 1, sizeof *tree.batches)};
    gltf->nodes = calloc(count + 1, sizeof *gltf->nodes);
    bool done = (tree.parents && tree.batches && gltf->nodes) || FAIL_GLTF(gltf, "out of memory");
    for (size_t i = 0; done && i < count; i++) {
        gltf->nodes[i] = MODEL_NONE;
    }
    done = done && find_parents(gltf, tree.parents) && add_roots(gltf, &tree) && add_descendants(gltf, &tree);
    for (size_t i = 0; done && i < tree.sources.count; i++) {
        done = add_mesh_of(gltf, &tree, i);
    }
    free(tree.parents);
    free(tree.batches);
    free(tree.sources.items);
    return done;
}
