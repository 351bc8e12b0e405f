/* Checks a glTF document and rewrites it before Assimp sees it, where Assimp 5.2 would misread it: that binds bones
 * by names that need not be unique, takes every key for a linear one, and passes over extensions that it lacks. */
#ifndef SCENE_MODEL_IMPORT_GLTF_H
#define SCENE_MODEL_IMPORT_GLTF_H

#include "model/builder.h"
#include "model/import/memory_files.h"

#include <jansson.h>

enum gltf_interpolation {
    GLTF_LINEAR,
    GLTF_STEP,
    GLTF_CUBIC
};

/* Assimp gets each node's number as its name. After the file's own clips it gets a twin of each one that has cubic
 * keys. The twin has the in-tangent, the value and the out-tangent of every key as three linear keys. */
struct gltf {
    json_t *document;
    struct strings node_names;
    size_t clip_count;                /* The file's own. */
    struct name_table interpolations; /* Of the channels that are not linear. */
    struct name_table twins;          /* Clip numbers to those of their twins. */
};

bool gltf_is_binary(const void *bytes, size_t size);
/* Adds the buffers and the rewritten file to `files`. Start from all zeros, and call gltf_free even if this fails. */
bool gltf_prepare(struct gltf *gltf, struct builder *builder, const char *bytes, size_t size,
                  struct memory_files *files);
void gltf_free(struct gltf *gltf);

/* These take a node by the name that Assimp has for it. */
const char *gltf_node_name(const struct gltf *gltf, const char *node);
enum gltf_interpolation gltf_interpolation(const struct gltf *gltf, size_t clip, const char *node,
                                           enum model_property property);
bool gltf_find_twin(const struct gltf *gltf, size_t clip, size_t *twin);

/* Turns "my%20level.bin" into "my level.bin", in place. */
void gltf_unescape(char *uri);

/* The steps of gltf_prepare that work on the document alone. */
bool gltf_check(const json_t *document, const struct builder *builder);
bool gltf_prepare_clips(struct gltf *gltf, const struct builder *builder);

/* The item of one of the document's arrays that `index` names, or null. */
static inline json_t *gltf_item(const json_t *document, const char *array, const json_t *index) {
    return json_is_integer(index) ? json_array_get(json_object_get(document, array), (size_t)json_integer_value(index))
                                  : NULL;
}

/* Empty if the object has no such string. */
static inline const char *gltf_string(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

#endif
