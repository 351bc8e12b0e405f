/* A glTF document as tinygltf parses it, in plain C. Each index is in range, or GLTF_NONE where it may be left out.
 * Buffer views and images are the exception: storage.h has those, and checks their indices. */
#ifndef MODEL_GLTF_DOCUMENT_H
#define MODEL_GLTF_DOCUMENT_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GLTF_NONE (-1)
#define GLTF_ERROR_SIZE 256
/* The attribute that holds a primitive's indices. Under their own key, tinygltf refuses those that have no view. */
#define GLTF_INDICES "_indices"

#define SPAN(type)                                                                                                     \
    struct {                                                                                                           \
        const type *items;                                                                                             \
        size_t count;                                                                                                  \
    }

enum gltf_component {
    GLTF_INT8 = 5120,
    GLTF_UINT8 = 5121,
    GLTF_INT16 = 5122,
    GLTF_UINT16 = 5123,
    GLTF_UINT32 = 5125,
    GLTF_FLOAT = 5126
};

/* The numbers below these are points and lines. */
enum gltf_mode {
    GLTF_TRIANGLES = 4,
    GLTF_STRIP = 5,
    GLTF_FAN = 6
};

struct gltf_array {
    int view; /* GLTF_NONE: all zeros. */
    size_t offset;
    int component;
};

struct gltf_accessor {
    struct gltf_array dense, sparse_indices, sparse_values;
    size_t count, sparse_count;
    size_t width; /* Numbers in an element. */
    bool normalized;
};

struct gltf_attribute {
    const char *name;
    int accessor;
    int draco_id;
};

struct gltf_primitive {
    int mode, material, draco_view;
    SPAN(struct gltf_attribute) attributes;
    SPAN(int) morphs; /* For each target, the accessor of its displacements. */
};

struct gltf_mesh {
    const char *name;
    SPAN(struct gltf_primitive) primitives;
    SPAN(double) weights;
};

/* In the order of enum model_property. */
#define GLTF_PROPERTY_COUNT 3

struct gltf_node {
    const char *name;
    int mesh, skin;
    const double *matrix, *translation, *rotation, *scale; /* Each may be null. */
    SPAN(int) children;
    SPAN(double) weights;
    int instances[GLTF_PROPERTY_COUNT]; /* Accessors. */
    bool invisible;
};

struct gltf_skin {
    SPAN(int) joints;
    int inverse_binds;
};

struct gltf_channel {
    int node, property, times, values;
    bool stepped, cubic;
};

struct gltf_animation {
    const char *name;
    SPAN(struct gltf_channel) channels; /* Only those that move a node. */
};

/* With its base colour's texture, sampler and transform. */
struct gltf_material {
    const char *name, *alpha_mode;
    double color[4], alpha_cutoff;
    int texture, image; /* A texture has no image if it is in a format that is not read. */
    int mag_filter, min_filter, wrap_s, wrap_t;
    int uv_set;
    double uv_offset[2], uv_scale[2], uv_rotation;
};

struct gltf_document {
    SPAN(struct gltf_accessor) accessors;
    SPAN(struct gltf_mesh) meshes;
    SPAN(struct gltf_node) nodes;
    SPAN(struct gltf_skin) skins;
    SPAN(struct gltf_animation) animations;
    SPAN(struct gltf_material) materials;
    bool has_scene;
    SPAN(int) roots; /* Of the scene that is shown. */
};

/* Gives null, and the cause, on failure. */
struct gltf_document *gltf_document_parse(const char *json, size_t size, char error[GLTF_ERROR_SIZE]);
void gltf_document_destroy(struct gltf_document *document);

/* Decodes as far as the text is base64. The caller frees the result, which is null if memory runs out. */
unsigned char *gltf_decode_base64(const char *text, size_t *size);

#ifdef __cplusplus
}
#endif

#endif
