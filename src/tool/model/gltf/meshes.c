/* The triangles and positions of each primitive. */
#include "model/gltf/gltf.h"

#include "model/vectors.h"

#include <stdlib.h>

static bool has_triangles(const struct gltf_primitive *primitive) {
    return primitive->mode >= GLTF_TRIANGLES && primitive->mode <= GLTF_FAN &&
           gltf_find_attribute(primitive, "POSITION");
}

static size_t count_triangles(int mode, size_t corners) {
    return mode == GLTF_TRIANGLES ? corners / 3 : corners > 2 ? corners - 2 : 0;
}

bool gltf_check_size(const struct gltf *gltf) {
    const struct gltf_document *document = gltf->document;
    double triangles = 0;
    double vertices = 0;
    for (size_t i = 0; i < document->meshes.count; i++) {
        for (size_t j = 0; j < document->meshes.items[i].primitives.count; j++) {
            const struct gltf_primitive *primitive = &document->meshes.items[i].primitives.items[j];
            if (has_triangles(primitive)) {
                const struct gltf_attribute *indices = gltf_find_attribute(primitive, GLTF_INDICES);
                size_t count = document->accessors.items[gltf_find_attribute(primitive, "POSITION")->accessor].count;
                vertices += (double)count;
                count = indices ? document->accessors.items[indices->accessor].count : count;
                triangles += (double)count_triangles(primitive->mode, count);
            }
        }
    }
    return builder_check_size(gltf->builder, triangles, vertices);
}

/* Where a triangle's corner stands in the list of indices. */
static size_t corner_place(int mode, size_t triangle, size_t corner) {
    if (mode == GLTF_STRIP) {
        /* Every second triangle is turned over, so that all face one way. */
        return triangle + (triangle % 2 == 1 && corner < 2 ? 1 - corner : corner);
    }
    if (mode == GLTF_FAN) {
        return corner == 0 ? 0 : triangle + corner;
    }
    return 3 * triangle + corner;
}

static bool add_triangles(struct gltf *gltf, const struct gltf_piece *piece) {
    struct gltf_numbers indices;
    if (!gltf_read_attribute(gltf, piece->primitive, piece->draco, GLTF_INDICES, 1, &indices)) {
        return false;
    }
    int mode = piece->draco ? GLTF_TRIANGLES : piece->primitive->mode;
    size_t triangles = count_triangles(mode, indices.items ? indices.count : piece->vertex_count);
    bool done = true;
    for (size_t corner = 0; done && corner < 3 * triangles; corner++) {
        size_t place = corner_place(mode, corner / 3, corner % 3);
        float index = indices.items ? indices.items[place * indices.width] : (float)place;
        done = ((index >= 0 && index < (float)piece->vertex_count) ||
                FAIL_GLTF(gltf, "it has faces with vertices that do not exist; export it again")) &&
               (LIST_PUSH(piece->mesh->indices, (uint32_t)index) || FAIL_GLTF(gltf, "out of memory"));
    }
    free(indices.items);
    return done;
}

/* Primitives may share one list of vertices. Each keeps only its own, or its hull would span those of the others. */
static bool choose_vertices(struct gltf_piece *piece) {
    uint32_t *places = calloc(piece->vertex_count + 1, sizeof *places);
    uint32_t *indices = piece->mesh->indices.items;
    bool done = places != NULL;
    for (size_t i = 0; done && i < piece->mesh->indices.count; i++) {
        places[indices[i]] = 1;
    }
    for (uint32_t vertex = 0; done && vertex < piece->vertex_count; vertex++) {
        if (places[vertex]) {
            places[vertex] = (uint32_t)piece->vertices.count;
            done = LIST_PUSH(piece->vertices, vertex);
        }
    }
    for (size_t i = 0; done && i < piece->mesh->indices.count; i++) {
        indices[i] = places[indices[i]];
    }
    free(places);
    return done;
}

static fh_vec3 vector_at(const struct gltf_numbers *numbers, size_t index) {
    const float *at = &numbers->items[index * numbers->width];
    return (fh_vec3){at[0], at[1], at[2]};
}

/* Morph targets are not played, but the weights that they rest at are part of the shape. */
static bool apply_morphs(struct gltf *gltf, const struct gltf_piece *piece) {
    const struct gltf_node *node = piece->node;
    const struct gltf_mesh *source = &gltf->document->meshes.items[node->mesh];
    const double *weights = node->weights.count ? node->weights.items : source->weights.items;
    size_t count = node->weights.count ? node->weights.count : source->weights.count;
    for (size_t i = 0; i < count && i < piece->primitive->morphs.count; i++) {
        int accessor = piece->primitive->morphs.items[i];
        struct gltf_numbers moves = {0};
        if (weights[i] != 0 && accessor != GLTF_NONE && !gltf_read_accessor(gltf, accessor, 3, &moves)) {
            return false;
        }
        bool fits = moves.items && moves.count >= piece->vertex_count;
        for (size_t j = 0; fits && j < piece->vertices.count; j++) {
            fh_vec3 *position = &piece->mesh->positions.items[j];
            *position = vector_along(*position, vector_at(&moves, piece->vertices.items[j]), (float)weights[i]);
        }
        free(moves.items);
    }
    return true;
}

static bool fill_mesh(struct gltf *gltf, struct gltf_piece *piece) {
    struct gltf_numbers positions;
    if (!gltf_read_attribute(gltf, piece->primitive, piece->draco, "POSITION", 3, &positions)) {
        return false;
    }
    piece->vertex_count = positions.count;
    bool done = add_triangles(gltf, piece) && (choose_vertices(piece) || FAIL_GLTF(gltf, "out of memory"));
    for (size_t i = 0; done && i < piece->vertices.count; i++) {
        done = LIST_PUSH(piece->mesh->positions, vector_at(&positions, piece->vertices.items[i])) ||
               FAIL_GLTF(gltf, "out of memory");
    }
    free(positions.items);
    return done && (piece->vertices.count == 0 || (apply_morphs(gltf, piece) && gltf_add_looks(gltf, piece)));
}

static bool decompress(struct gltf *gltf, struct gltf_piece *piece) {
    int index = piece->primitive->draco_view;
    const struct gltf_bytes *view = gltf_storage_view(&gltf->storage, index);
    piece->draco = view ? draco_decode(view->data, view->size) : NULL;
    return view && (piece->draco || FAIL_GLTF(gltf, "the Draco data of buffer view %d is damaged", index));
}

static bool add_mesh(struct gltf *gltf, const struct gltf_node *node, const struct gltf_primitive *primitive) {
    struct model *model = gltf->builder->model;
    int material = gltf->builder->detail == MODEL_LOOKS ? primitive->material : MODEL_NONE;
    if (!LIST_PUSH(model->meshes, (struct model_mesh){.material = material})) {
        return FAIL_GLTF(gltf, "out of memory");
    }
    struct gltf_piece piece = {.node = node, .primitive = primitive, .mesh = LIST_LAST(model->meshes)};
    bool done = (primitive->draco_view == GLTF_NONE || decompress(gltf, &piece)) && fill_mesh(gltf, &piece);
    draco_destroy(piece.draco);
    free(piece.vertices.items);
    if (piece.mesh->indices.count == 0) {
        model->meshes.count--;
        return done;
    }
    return done && builder_name_mesh(gltf->builder, gltf->document->meshes.items[node->mesh].name);
}

bool gltf_add_meshes(struct gltf *gltf, const struct gltf_node *node) {
    const struct gltf_mesh *mesh = &gltf->document->meshes.items[node->mesh];
    for (size_t i = 0; i < mesh->primitives.count; i++) {
        if (has_triangles(&mesh->primitives.items[i]) && !add_mesh(gltf, node, &mesh->primitives.items[i])) {
            return false;
        }
    }
    return true;
}
