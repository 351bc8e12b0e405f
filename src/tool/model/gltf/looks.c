/* All that a vertex has beyond its position. */
#include "model/gltf/gltf.h"

#include "model/matrix.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define ATTRIBUTE_NAME_SIZE 32
#define MATRIX_NUMBERS 16

/* Meshes often have no name, where their nodes do. */
static const char *name_of(const struct gltf *gltf, const struct gltf_piece *piece) {
    const char *name = gltf->document->meshes.items[piece->node->mesh].name;
    return *name ? name : piece->node->name;
}

/* An attribute with too few elements is left out, and `items` is then null. A negative `set` is none. */
static bool read(struct gltf *gltf, const struct gltf_piece *piece, const char *kind, int set, size_t width,
                 struct gltf_numbers *numbers) {
    char name[ATTRIBUTE_NAME_SIZE];
    (void)snprintf(name, sizeof name, set < 0 ? "%s" : "%s_%d", kind, set);
    if (!gltf_read_attribute(gltf, piece->primitive, piece->draco, name, width, numbers)) {
        return false;
    }
    if (numbers->items && numbers->count < piece->vertex_count) {
        report_warning(gltf->builder->report, whole_file(gltf->builder->path),
                       "the %s of \"%.60s\" has too few elements, and is left out", name, name_of(gltf, piece));
        free(numbers->items);
        numbers->items = NULL;
    }
    return true;
}

static const float *element(const struct gltf_piece *piece, const struct gltf_numbers *numbers, size_t vertex) {
    return &numbers->items[piece->vertices.items[vertex] * numbers->width];
}

static bool add_shading(struct gltf *gltf, const struct gltf_piece *piece) {
    struct gltf_numbers normals = {0};
    struct gltf_numbers colors = {0};
    bool done = read(gltf, piece, "NORMAL", -1, 3, &normals) && read(gltf, piece, "COLOR", 0, 3, &colors);
    for (size_t i = 0; done && i < piece->vertices.count; i++) {
        struct model_look *look = &piece->mesh->looks.items[i];
        if (normals.items) {
            const float *normal = element(piece, &normals, i);
            look->normal = builder_unit_normal((fh_vec3){normal[0], normal[1], normal[2]});
        }
        if (colors.items) {
            const float *color = element(piece, &colors, i);
            builder_set_color(look->color, color[0], color[1], color[2], colors.width > 3 ? color[3] : 1);
        }
    }
    free(normals.items);
    free(colors.items);
    return done;
}

/* The material's texture transform is applied here. It also undoes the quantisation that gltfpack writes. */
static bool add_uvs(struct gltf *gltf, const struct gltf_piece *piece) {
    if (piece->primitive->material == GLTF_NONE) {
        return true;
    }
    const struct gltf_material *material = &gltf->document->materials.items[piece->primitive->material];
    struct gltf_numbers uvs;
    if (!read(gltf, piece, "TEXCOORD", material->uv_set, 2, &uvs) ||
        (!uvs.items && material->uv_set != 0 && !read(gltf, piece, "TEXCOORD", 0, 2, &uvs))) {
        return false;
    }
    double cosine = cos(material->uv_rotation);
    double sine = sin(material->uv_rotation);
    for (size_t i = 0; uvs.items && i < piece->vertices.count; i++) {
        double u = element(piece, &uvs, i)[0] * material->uv_scale[0];
        double v = element(piece, &uvs, i)[1] * material->uv_scale[1];
        float *uv = piece->mesh->looks.items[i].uv;
        uv[0] = (float)(cosine * u + sine * v + material->uv_offset[0]);
        uv[1] = (float)(cosine * v - sine * u + material->uv_offset[1]);
    }
    free(uvs.items);
    return true;
}

struct binder {
    const struct gltf_skin *skin;
    struct gltf_numbers inverse_binds;
    size_t *places; /* For each of the skin's joints, one more than its place in the mesh, or 0. */
};

/* A joint that moves none of the mesh's vertices takes none of its places. */
static bool bind(struct gltf *gltf, const struct gltf_piece *piece, struct binder *binder, size_t vertex, float number,
                 float weight) {
    if (!(number >= 0 && number < (float)binder->skin->joints.count)) {
        return FAIL_GLTF(gltf, "\"%.60s\" is skinned to a joint that its skin does not have", name_of(gltf, piece));
    }
    size_t index = (size_t)number;
    if (binder->places[index] == 0) {
        struct model_joint joint = {gltf->nodes[binder->skin->joints.items[index]], MATRIX_IDENTITY};
        if (binder->inverse_binds.items) {
            joint.inverse_bind = matrix_from_columns(&binder->inverse_binds.items[index * MATRIX_NUMBERS]);
        }
        if (!skin_add_joint(gltf->builder, name_of(gltf, piece), piece->mesh, joint)) {
            return false;
        }
        binder->places[index] = piece->mesh->joints.count;
    }
    skin_add_influence(&piece->mesh->looks.items[vertex], binder->places[index] - 1, weight);
    return true;
}

static bool bind_sets(struct gltf *gltf, const struct gltf_piece *piece, struct binder *binder) {
    bool done = true;
    bool found = true;
    for (int set = 0; done && found; set++) {
        struct gltf_numbers joints = {0};
        struct gltf_numbers weights = {0};
        done = read(gltf, piece, "JOINTS", set, MODEL_INFLUENCES, &joints) &&
               read(gltf, piece, "WEIGHTS", set, MODEL_INFLUENCES, &weights);
        found = joints.items && weights.items;
        for (size_t i = 0; done && found && i < piece->vertices.count * MODEL_INFLUENCES; i++) {
            size_t vertex = i / MODEL_INFLUENCES;
            float weight = element(piece, &weights, vertex)[i % MODEL_INFLUENCES];
            done = !skin_weight_counts(weight) ||
                   bind(gltf, piece, binder, vertex, element(piece, &joints, vertex)[i % MODEL_INFLUENCES], weight);
        }
        free(joints.items);
        free(weights.items);
    }
    return done;
}

static bool add_skin(struct gltf *gltf, const struct gltf_piece *piece) {
    struct binder binder = {.skin = &gltf->document->skins.items[piece->node->skin]};
    size_t count = binder.skin->joints.count;
    int matrices = binder.skin->inverse_binds;
    if (count == 0 || (matrices != GLTF_NONE && gltf->document->accessors.items[matrices].count < count)) {
        return FAIL_GLTF(gltf, "skin %d lacks joints, or an inverse bind matrix for each", piece->node->skin);
    }
    binder.places = calloc(count, sizeof *binder.places);
    bool done = (binder.places || FAIL_GLTF(gltf, "out of memory")) &&
                (matrices == GLTF_NONE || gltf_read_accessor(gltf, matrices, MATRIX_NUMBERS, &binder.inverse_binds)) &&
                bind_sets(gltf, piece, &binder);
    free(binder.places);
    free(binder.inverse_binds.items);
    skin_balance(piece->mesh);
    return done;
}

bool gltf_add_looks(struct gltf *gltf, const struct gltf_piece *piece) {
    bool drawn = gltf->builder->detail == MODEL_LOOKS;
    bool skinned = piece->node->skin != GLTF_NONE && gltf_find_attribute(piece->primitive, "WEIGHTS_0");
    for (size_t i = 0; (drawn || skinned) && i < piece->vertices.count; i++) {
        if (!LIST_PUSH(piece->mesh->looks, (struct model_look){.color = {1, 1, 1, 1}})) {
            return FAIL_GLTF(gltf, "out of memory");
        }
    }
    return (!drawn || (add_shading(gltf, piece) && add_uvs(gltf, piece))) && (!skinned || add_skin(gltf, piece));
}
