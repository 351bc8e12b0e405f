#include "model/builder.h"

#include "foothold/world.h"
#include "io/limits.h"
#include "model/matrix.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A rotation this near to length 1 is used as it is written. Stored recordings depend on the last bit of a vertex. */
#define UNIT_TOLERANCE 1e-3F

bool builder_begin(struct builder *builder, const char *path, enum model_detail detail, struct report *report) {
    *builder = (struct builder){calloc(1, sizeof *builder->model), path, detail, {.exact_case = true}, 0, report};
    return builder->model || FAIL_MEMORY(report, whole_file(path));
}

bool builder_add_node(struct builder *builder, const char *name, int parent) {
    struct model *model = builder->model;
    struct model_node node = {.parent = parent, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}, .rest = MATRIX_IDENTITY};
    node.invisible = parent != MODEL_NONE && model->nodes.items[parent].invisible;
    if (LIST_PUSH(model->nodes, node)) {
        LIST_LAST(model->nodes)->name = strdup(name);
        if (LIST_LAST(model->nodes)->name) {
            return true;
        }
    }
    return FAIL_MEMORY(builder->report, whole_file(builder->path));
}

static void set_rest(struct model *model, struct model_matrix local) {
    struct model_node *node = LIST_LAST(model->nodes);
    node->rest = node->parent == MODEL_NONE ? local : matrix_multiply(&model->nodes.items[node->parent].rest, &local);
}

void builder_place_node(struct builder *builder, fh_vec3 translation, fh_quat rotation, fh_vec3 scale) {
    struct model_node *node = LIST_LAST(builder->model->nodes);
    float length =
        sqrtf(rotation.x * rotation.x + rotation.y * rotation.y + rotation.z * rotation.z + rotation.w * rotation.w);
    if (isnormal(length)) {
        node->rotation = (fh_quat){rotation.x / length, rotation.y / length, rotation.z / length, rotation.w / length};
    }
    node->translation = translation;
    node->scale = scale;
    set_rest(builder->model,
             matrix_compose(translation, fabsf(length - 1) < UNIT_TOLERANCE ? rotation : node->rotation, scale));
}

void builder_place_node_by_matrix(struct builder *builder, struct model_matrix local) {
    struct model_node *node = LIST_LAST(builder->model->nodes);
    matrix_decompose(&local, &node->translation, &node->rotation, &node->scale);
    set_rest(builder->model, local);
}

bool builder_add_material(struct builder *builder, const char *name) {
    struct model *model = builder->model;
    if (LIST_PUSH(model->materials, (struct model_material){.color = {1, 1, 1, 1}, .texture = MODEL_NONE})) {
        LIST_LAST(model->materials)->name = strdup(name);
        if (LIST_LAST(model->materials)->name) {
            return true;
        }
    }
    return FAIL_MEMORY(builder->report, whole_file(builder->path));
}

bool builder_name_mesh(struct builder *builder, const char *name) {
    LIST_LAST(builder->model->meshes)->name = strdup(name);
    return LIST_LAST(builder->model->meshes)->name || FAIL_MEMORY(builder->report, whole_file(builder->path));
}

void builder_set_color(float color[4], double red, double green, double blue, double alpha) {
    const double parts[] = {red, green, blue, alpha};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        color[i] = (float)fmin(fmax(parts[i], 0), 1);
    }
}

float linear_from_srgb(double value) {
    value = fmin(fmax(value, 0), 1);
    return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

bool builder_check_size(const struct builder *builder, double triangles, double vertices) {
    if (triangles > LIMIT_TRIANGLES) {
        return FAIL_FILE(builder, "its %.0f triangles are over the limit of %u", triangles, LIMIT_TRIANGLES);
    }
    return vertices <= LIMIT_VERTICES ||
           FAIL_FILE(builder, "its %.0f vertices are over the limit of %u", vertices, LIMIT_VERTICES);
}

fh_vec3 builder_unit_normal(fh_vec3 normal) {
    float length = sqrtf(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    return isnormal(length) ? (fh_vec3){normal.x / length, normal.y / length, normal.z / length} : (fh_vec3){0, 0, 0};
}

static int compare_parts(const void *first, const void *second) {
    const struct model_part *a = first;
    const struct model_part *b = second;
    return a->node != b->node ? a->node - b->node : a->mesh - b->mesh;
}

static bool check_size(const struct builder *builder) {
    const struct model *model = builder->model;
    size_t triangles = 0;
    size_t vertices = 0;
    for (size_t i = 0; i < model->parts.count; i++) {
        const struct model_mesh *mesh = &model->meshes.items[model->parts.items[i].mesh];
        triangles += mesh->indices.count / 3;
        vertices += mesh->positions.count;
    }
    return triangles > 0 ? builder_check_size(builder, (double)triangles, (double)vertices)
                         : FAIL_FILE(builder, "it has no faces");
}

static bool find_bounds(const struct builder *builder) {
    struct model *model = builder->model;
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < model->parts.count; i++) {
        const struct model_part *part = &model->parts.items[i];
        for (size_t vertex = 0; vertex < model->meshes.items[part->mesh].positions.count; vertex++) {
            fh_vec3 at = model_rest_position(model, part, vertex);
            if (!(fabsf(at.x) <= FH_MAX_EXTENT && fabsf(at.y) <= FH_MAX_EXTENT && fabsf(at.z) <= FH_MAX_EXTENT)) {
                return FAIL_FILE(builder,
                                 "\"%.60s\" has a vertex at %g %g %g, and the limit is %g m from the model's origin",
                                 model->nodes.items[part->node].name, at.x, at.y, at.z, FH_MAX_EXTENT);
            }
            bounds_add(&bounds, at);
        }
    }
    model->lower = bounds.lower;
    model->upper = bounds.upper;
    return true;
}

struct model *builder_end(struct builder *builder, bool read) {
    struct model *model = builder->model;
    name_table_free(&builder->textures);
    if (!read || !check_size(builder) || !find_bounds(builder) || !collider_names_read(builder)) {
        model_destroy(model);
        return NULL;
    }
    qsort(model->parts.items, model->parts.count, sizeof *model->parts.items, compare_parts);
    return model;
}
