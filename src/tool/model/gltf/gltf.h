/* What the parts of the glTF reader share. */
#ifndef MODEL_GLTF_GLTF_H
#define MODEL_GLTF_GLTF_H

#include "model/gltf/document.h"
#include "model/gltf/draco.h"
#include "model/gltf/storage.h"

struct gltf {
    struct builder *builder;
    struct gltf_storage storage;
    struct gltf_document *document;
    int *nodes;          /* For each of the document's, its place in the model, or MODEL_NONE if it is not shown. */
    size_t numbers_left; /* A small file can ask for any number of zeros, or for the same data again and again. */
};

#define FAIL_GLTF(gltf, ...) FAIL_FILE((gltf)->builder, __VA_ARGS__)

/* An accessor's elements. A float holds each index that is within the limits exactly. Release it with free(items). */
struct gltf_numbers {
    float *items;
    size_t count, width;
};

/* After a failure there is nothing to release. `width` is the least that will do. */
bool gltf_read_accessor(struct gltf *gltf, int accessor, size_t width, struct gltf_numbers *numbers);
/* The same for a primitive, whose `draco` may be null. If it has no such attribute, `items` is left null. */
bool gltf_read_attribute(struct gltf *gltf, const struct gltf_primitive *primitive, struct draco_mesh *draco,
                         const char *name, size_t width, struct gltf_numbers *numbers);
/* Null if there is none. */
const struct gltf_attribute *gltf_find_attribute(const struct gltf_primitive *primitive, const char *name);

/* The steps, in order. */
bool gltf_check_extensions(const struct builder *builder, const json_t *json);
bool gltf_check_size(const struct gltf *gltf);
bool gltf_add_materials(struct gltf *gltf);
bool gltf_add_nodes(struct gltf *gltf);
bool gltf_add_clips(struct gltf *gltf);

/* Adds a mesh to the model for each primitive of the node's mesh that has triangles. */
bool gltf_add_meshes(struct gltf *gltf, const struct gltf_node *node);

/* A primitive that is being read into a mesh of the model. */
struct gltf_piece {
    const struct gltf_node *node;
    const struct gltf_primitive *primitive;
    struct draco_mesh *draco;
    struct model_mesh *mesh;
    size_t vertex_count;     /* In the primitive. */
    LIST(uint32_t) vertices; /* For each of the mesh's, which of those it is. */
};

/* Adds normals, colours, texture coordinates and the skin, as far as they are wanted. */
bool gltf_add_looks(struct gltf *gltf, const struct gltf_piece *piece);

#endif
