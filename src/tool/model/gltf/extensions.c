/* Which of the extensions that a file requires stop it from being a level: only those that may change its geometry. */
#include "model/gltf/gltf.h"

#include "io/limits.h"

#include <string.h>

static const char *const READ[] = {"KHR_draco_mesh_compression", "KHR_mesh_quantization",   "EXT_meshopt_compression",
                                   "KHR_meshopt_compression",    "EXT_mesh_gpu_instancing", "KHR_node_visibility"};

/* An extension of any vendor with one of these in its name is about looks, sound or labels. */
static const char *const HARMLESS_WORDS[] = {
    "_material", "_texture",       "_light",        "_technique",     "_shader",         "_blend",    "_outline",
    "_lod",      "_splatting",     "_audio",        "_animation",     "_metadata",       "_features", "_xmp",
    "_packing",  "_selectability", "_hoverability", "_interactivity", "_edge_visibility"};

/* Where an extension can stand without bearing on geometry, and where it may. */
static const char *const LOOKS[] = {"materials", "textures", "images", "samplers", "cameras", "animations", "scenes"};
static const char *const GEOMETRY[] = {"buffers", "bufferViews", "accessors", "meshes", "nodes", "skins"};

static bool has_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name) != NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): Jansson limits the depth */
static bool is_used_within(json_t *value, const char *name) {
    bool used = has_extension(value, name);
    for (size_t i = 0; !used && i < json_array_size(value); i++) {
        used = is_used_within(json_array_get(value, i), name);
    }
    for (void *at = json_object_iter(value); !used && at; at = json_object_iter_next(value, at)) {
        used = is_used_within(json_object_iter_value(at), name);
    }
    return used;
}

static bool is_used_in(const json_t *json, const char *const *lists, size_t count, const char *name) {
    bool used = false;
    for (size_t i = 0; !used && i < count; i++) {
        used = is_used_within(json_object_get(json, lists[i]), name);
    }
    return used;
}

static bool is_known(const char *name) {
    bool known = false;
    for (size_t i = 0; !known && i < COUNT_OF(READ); i++) {
        known = strcmp(name, READ[i]) == 0;
    }
    for (size_t i = 0; !known && i < COUNT_OF(HARMLESS_WORDS); i++) {
        known = strstr(name, HARMLESS_WORDS[i]) != NULL;
    }
    return known;
}

/* One that stands nowhere changes the meaning of what is already there, as quantization does. */
static bool stands_apart_from_geometry(const json_t *json, const char *name) {
    return (has_extension(json, name) || is_used_in(json, LOOKS, COUNT_OF(LOOKS), name)) &&
           !is_used_in(json, GEOMETRY, COUNT_OF(GEOMETRY), name);
}

bool gltf_check_extensions(const struct builder *builder, const json_t *json) {
    const json_t *required = json_object_get(json, "extensionsRequired");
    if (json_array_size(required) > LIMIT_GLTF_EXTENSIONS) {
        return FAIL_FILE(builder, "it is over the limit of %u required extensions", LIMIT_GLTF_EXTENSIONS);
    }
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !is_known(name) && !stands_apart_from_geometry(json, name)) {
            return FAIL_FILE(builder, "it needs the extension %.60s, which foothold cannot read; export it without",
                             name);
        }
    }
    return true;
}
