/* Refuses the glTF documents that Assimp would misread, or spend too long on. */
#include "model/import/gltf.h"

#include "io/limits.h"

#include <stdlib.h>
#include <string.h>

#define TRIANGLES_MODE 4 /* Strips and fans have the two numbers above it; points and lines, those below. */

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

static bool check_version(const json_t *document, const struct builder *builder) {
    return starts_with(gltf_string(json_object_get(document, "asset"), "version"), "2") ||
           FAIL_FILE(builder, "it is not glTF 2.0; export it again as that");
}

static bool check_extensions(const json_t *document, const struct builder *builder) {
    /* Draco is decoded. The others change only how a thing is shaded. */
    static const char *const HARMLESS[] = {"KHR_draco_mesh_compression",
                                           "KHR_materials_",
                                           "KHR_texture_",
                                           "EXT_texture_",
                                           "MSFT_texture_",
                                           "KHR_lights_",
                                           "KHR_technique"};
    const json_t *required = json_object_get(document, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        bool harmless = !name;
        for (size_t known = 0; !harmless && known < COUNT_OF(HARMLESS); known++) {
            harmless = starts_with(name, HARMLESS[known]);
        }
        if (!harmless) {
            return FAIL_FILE(builder, "it needs the extension %.60s, which foothold cannot read; export it without",
                             name);
        }
    }
    return true;
}

static bool check_triangles(const json_t *document, const struct builder *builder) {
    const json_t *meshes = json_object_get(document, "meshes");
    double triangles = 0;
    double vertices = 0;
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t j = 0; j < json_array_size(primitives); j++) {
            const json_t *primitive = json_array_get(primitives, j);
            const json_t *positions =
                gltf_item(document, "accessors", json_object_get(json_object_get(primitive, "attributes"), "POSITION"));
            const json_t *indices = gltf_item(document, "accessors", json_object_get(primitive, "indices"));
            double corners = json_number_value(json_object_get(indices ? indices : positions, "count"));
            triangles +=
                json_integer_value(json_object_get(primitive, "mode")) > TRIANGLES_MODE ? corners - 2 : corners / 3;
            vertices += json_number_value(json_object_get(positions, "count"));
        }
    }
    return builder_check_size(builder, triangles, vertices);
}

/* `parents` has one more than each node's parent, and starts as zeros. */
static bool check_tree(const json_t *nodes, size_t *parents, const struct builder *builder) {
    size_t count = json_array_size(nodes);
    for (size_t i = 0; i < count; i++) {
        const json_t *node = json_array_get(nodes, i);
        const json_t *children = json_object_get(node, "children");
        if (!json_is_object(node)) {
            return FAIL_FILE(builder, "node %zu is not a JSON object", i);
        }
        for (size_t j = 0; j < json_array_size(children); j++) {
            size_t child = (size_t)json_integer_value(json_array_get(children, j));
            if (child >= count || parents[child]) {
                return FAIL_FILE(builder, "node %zu has a child that %s", i,
                                 child >= count ? "does not exist" : "has a parent already");
            }
            parents[child] = i + 1;
        }
    }
    for (size_t i = 0; i < count; i++) {
        size_t depth = 0;
        for (size_t above = parents[i]; above; above = parents[above - 1]) {
            if (++depth >= LIMIT_NODE_DEPTH) {
                return FAIL_FILE(builder, "node %zu is in a loop, or over the limit of %u nodes deep", i,
                                 LIMIT_NODE_DEPTH);
            }
        }
    }
    return true;
}

static bool check_nodes(const json_t *document, const struct builder *builder) {
    const json_t *nodes = json_object_get(document, "nodes");
    size_t *parents = calloc(json_array_size(nodes) + 1, sizeof *parents);
    bool done = parents ? check_tree(nodes, parents, builder) : FAIL_MEMORY(builder->report, whole_file(builder->path));
    free(parents);
    return done;
}

/* An image in WebP or KTX2 is named by an extension instead of by `source`, and Assimp drops it without a word. */
static void warn_of_textures(const json_t *document, const struct builder *builder) {
    const json_t *textures = json_object_get(document, "textures");
    for (size_t i = 0; builder->detail == MODEL_LOOKS && i < json_array_size(textures); i++) {
        if (!json_object_get(json_array_get(textures, i), "source")) {
            report_warning(
                builder->report, whole_file(builder->path),
                "cannot decode the texture numbered %zu, as it has no PNG or JPEG form; a plain colour stands in", i);
        }
    }
}

bool gltf_check(const json_t *document, const struct builder *builder) {
    warn_of_textures(document, builder);
    return check_version(document, builder) && check_extensions(document, builder) &&
           check_triangles(document, builder) && check_nodes(document, builder);
}
