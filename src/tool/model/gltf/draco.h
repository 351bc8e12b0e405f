/* Meshes that Draco has compressed. */
#ifndef MODEL_GLTF_DRACO_H
#define MODEL_GLTF_DRACO_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The counts hold over those of the accessors, which some exporters leave as they were before compression. */
struct draco_mesh {
    size_t vertex_count, corner_count;
};

/* Gives null if the data is damaged, or if memory runs out. */
struct draco_mesh *draco_decode(const void *bytes, size_t size);
void draco_destroy(struct draco_mesh *mesh);

void draco_copy_indices(const struct draco_mesh *mesh, float *indices);
/* Copies `width` numbers for each vertex, not normalised. Gives false if there is no such attribute. */
bool draco_copy_attribute(struct draco_mesh *mesh, int id, size_t width, float *numbers, bool *are_integers);

#ifdef __cplusplus
}
#endif

#endif
