/* The bytes of a glTF file: its buffers, views and images. They are kept from tinygltf, which refuses a compressed
 * buffer, an image in a WebP data URI and a buffer's file with padding at its end. */
#ifndef MODEL_GLTF_STORAGE_H
#define MODEL_GLTF_STORAGE_H

#include "model/builder.h"

#include <jansson.h>

struct gltf_bytes {
    const unsigned char *data;
    size_t size;
    size_t stride; /* Of a view. 0: packed. */
    void *owned;
};

struct gltf_storage {
    struct builder *builder;
    json_t *buffer_list, *view_list, *image_list;
    struct gltf_bytes *buffers, *views; /* A view is found, or decompressed, when it is first wanted. */
    size_t bytes_left;
};

/* Moves those three lists out of the JSON, and reads the buffers. `chunk` is the binary one of a GLB file.
 * Close the storage even if this fails. */
bool gltf_storage_open(struct gltf_storage *storage, struct builder *builder, json_t *json, struct gltf_bytes chunk);
void gltf_storage_close(struct gltf_storage *storage);

/* Gives null on failure. */
const struct gltf_bytes *gltf_storage_view(struct gltf_storage *storage, int view);
/* Adds an image to the model's textures, as texture_from_file does. */
bool gltf_storage_image(struct gltf_storage *storage, int image, int *texture);

/* Empty if the object has no such string. */
static inline const char *gltf_string(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

#endif
