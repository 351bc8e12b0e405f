#include "model/import/gltf.h"

#include "io/limits.h"
#include "io/path.h"
#include "model/matrix.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A GLB file is "glTF", its version and its size, then chunks: each a size, a type and the data. JSON is the first. */
#define GLB_WORD ((size_t)4)
#define GLB_FILE_SIZE_AT 8
#define GLB_JSON_SIZE_AT 12
#define GLB_JSON_AT 20
#define FLOAT_COMPONENT 5126
#define IDENTITIES_FILE "identities.bin"
#define UTF8_MARK "\xEF\xBB\xBF"

bool gltf_is_binary(const void *bytes, size_t size) {
    return size >= GLB_JSON_AT && memcmp(bytes, "glTF", GLB_WORD) == 0;
}

static size_t read_word(const char *at) {
    size_t word = 0;
    for (size_t i = 0; i < GLB_WORD; i++) {
        word |= (size_t)(unsigned char)at[i] << (8 * i);
    }
    return word;
}

static void write_word(char *at, size_t word) {
    for (size_t i = 0; i < GLB_WORD; i++) {
        at[i] = (char)(unsigned char)(word >> (8 * i));
    }
}

void gltf_unescape(char *uri) {
    char *to = uri;
    for (const char *from = uri; *from; from++) {
        if (from[0] == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *to++ = (char)strtol((const char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 2;
        } else {
            *to++ = *from;
        }
    }
    *to = '\0';
}

static bool parse(struct gltf *gltf, const struct builder *builder, const char *json, size_t size, bool binary) {
    size_t mark = size >= strlen(UTF8_MARK) && memcmp(json, UTF8_MARK, strlen(UTF8_MARK)) == 0 ? strlen(UTF8_MARK) : 0;
    json_error_t error;
    gltf->document = json_loadb(json + mark, size - mark, JSON_DISABLE_EOF_CHECK, &error);
    if (!gltf->document) {
        struct place place = {builder->path, binary || error.line < 0 ? 0 : (size_t)error.line};
        return FAIL(builder->report, place, "its JSON is broken: %s", error.text[0] ? error.text : "out of memory");
    }
    return true;
}

static bool number_nodes(struct gltf *gltf, const struct builder *builder) {
    const json_t *nodes = json_object_get(gltf->document, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        json_t *node = json_array_get(nodes, i);
        if (!strings_add(&gltf->node_names, gltf_string(node, "name")) ||
            json_object_set_new(node, "name", json_sprintf("%zu", i)) != 0) {
            return FAIL_MEMORY(builder->report, whole_file(builder->path));
        }
    }
    return true;
}

const char *gltf_node_name(const struct gltf *gltf, const char *node) {
    char *end = NULL;
    size_t number = strtoul(node, &end, 10);
    return end != node && number < gltf->node_names.count ? gltf->node_names.items[number] : node;
}

static bool read_buffer(struct builder *builder, const char *uri, size_t bytes_left, struct text *text) {
    char *name = strdup(uri);
    if (name) {
        gltf_unescape(name);
    }
    char *path = name ? path_beside(builder->path, name) : NULL;
    bool done =
        (path && strings_add(&builder->model->files, path)) || FAIL_MEMORY(builder->report, whole_file(builder->path));
    done = done && (file_read_regular(text, path, bytes_left, builder->report) ||
                    FAIL_FILE(builder, "it needs the buffer %s", builder->report->error));
    free(name);
    free(path);
    return done;
}

static bool load_buffers(struct gltf *gltf, struct builder *builder, struct memory_files *files) {
    const json_t *buffers = json_object_get(gltf->document, "buffers");
    size_t bytes_left = LIMIT_FILE_BYTES;
    for (size_t i = 0; i < json_array_size(buffers); i++) {
        json_t *buffer = json_array_get(buffers, i);
        const char *uri = gltf_string(buffer, "uri");
        if (!*uri || strncmp(uri, "data:", strlen("data:")) == 0) {
            continue;
        }
        struct text text;
        if (!read_buffer(builder, uri, bytes_left, &text)) {
            return false;
        }
        bytes_left -= text.size;
        if (!LIST_PUSH(files->list, (struct memory_file){.bytes = text.data, .size = text.size, .owned = text.data})) {
            free(text.data);
            return FAIL_MEMORY(builder->report, whole_file(builder->path));
        }
        if (json_number_value(json_object_get(buffer, "byteLength")) > (double)text.size) {
            return FAIL_FILE(builder, "its buffer \"%.200s\" is cut short, at %zu bytes", uri, text.size);
        }
        char *name = LIST_LAST(files->list)->name;
        (void)snprintf(name, MEMORY_FILE_NAME_SIZE, "%zu.bin", i);
        if (json_object_set_new(buffer, "uri", json_string(name)) != 0) {
            return FAIL_MEMORY(builder->report, whole_file(builder->path));
        }
    }
    return true;
}

/* Appends to one of the document's arrays, and gives the item's index, or -1. */
static json_int_t append(const struct gltf *gltf, const char *name, json_t *item) {
    json_t *array = json_object_get(gltf->document, name);
    return json_array_append_new(array, item) == 0 ? (json_int_t)json_array_size(array) - 1 : -1;
}

/* Adds an accessor of identity matrices, and gives its index, or -1. */
static json_int_t add_identities(const struct gltf *gltf, size_t count, struct memory_files *files) {
    struct model_matrix *matrices = calloc(count, sizeof *matrices);
    size_t size = count * sizeof *matrices;
    if (!matrices ||
        !LIST_PUSH(files->list, (struct memory_file){IDENTITIES_FILE, (char *)matrices, size, (char *)matrices})) {
        free(matrices);
        return -1;
    }
    for (size_t i = 0; i < count; i++) {
        matrices[i] = MATRIX_IDENTITY;
    }
    json_int_t buffer =
        append(gltf, "buffers", json_pack("{s:s,s:I}", "uri", IDENTITIES_FILE, "byteLength", (json_int_t)size));
    json_int_t view =
        append(gltf, "bufferViews", json_pack("{s:I,s:I}", "buffer", buffer, "byteLength", (json_int_t)size));
    json_t *accessor = json_pack("{s:I,s:I,s:s,s:i}", "bufferView", view, "count", (json_int_t)count, "type", "MAT4",
                                 "componentType", FLOAT_COMPONENT);
    json_int_t index = append(gltf, "accessors", accessor);
    return buffer < 0 || view < 0 ? -1 : index;
}

/* A skin may leave out its inverse bind matrices if they are identities, but Assimp crashes without them. */
static bool complete_skins(const struct gltf *gltf, const struct builder *builder, struct memory_files *files) {
    const json_t *skins = json_object_get(gltf->document, "skins");
    json_int_t identities = -1;
    for (size_t i = 0; i < json_array_size(skins); i++) {
        json_t *skin = json_array_get(skins, i);
        size_t joints = json_array_size(json_object_get(skin, "joints"));
        const json_t *given = json_object_get(skin, "inverseBindMatrices");
        const json_t *matrices = gltf_item(gltf->document, "accessors", given);
        if (joints == 0 || joints > gltf->node_names.count ||
            (given && json_number_value(json_object_get(matrices, "count")) < (double)joints)) {
            return FAIL_FILE(builder, "skin %zu lacks joints, or an inverse bind matrix for each", i);
        }
        if (!given && identities < 0) {
            identities = add_identities(gltf, gltf->node_names.count, files);
        }
        if (!given &&
            (identities < 0 || json_object_set_new(skin, "inverseBindMatrices", json_integer(identities)) != 0)) {
            return FAIL_FILE(builder, "skin %zu has no data, or memory ran out", i);
        }
    }
    return true;
}

/* `header` is that of a GLB file, or null. `chunks` are those after its JSON. */
static bool write_file(const struct gltf *gltf, const char *header, const char *chunks, size_t chunks_size,
                       struct memory_files *files) {
    size_t json_at = header ? GLB_JSON_AT : 0;
    size_t json_size = json_dumpb(gltf->document, NULL, 0, JSON_COMPACT);
    size_t padded_size = (json_size + GLB_WORD - 1) / GLB_WORD * GLB_WORD;
    size_t size = json_at + padded_size + chunks_size;
    char *bytes = json_size ? malloc(size) : NULL;
    if (!bytes || json_dumpb(gltf->document, bytes + json_at, json_size, JSON_COMPACT) != json_size ||
        !LIST_PUSH(files->list, (struct memory_file){.bytes = bytes, .size = size, .owned = bytes})) {
        free(bytes);
        return false;
    }
    (void)snprintf(LIST_LAST(files->list)->name, MEMORY_FILE_NAME_SIZE, "model.%s", header ? "glb" : "gltf");
    memset(bytes + json_at + json_size, ' ', padded_size - json_size);
    if (header) {
        memcpy(bytes, header, GLB_JSON_AT);
        write_word(bytes + GLB_FILE_SIZE_AT, size);
        write_word(bytes + GLB_JSON_SIZE_AT, padded_size);
        memcpy(bytes + json_at + padded_size, chunks, chunks_size);
    }
    return true;
}

bool gltf_prepare(struct gltf *gltf, struct builder *builder, const char *bytes, size_t size,
                  struct memory_files *files) {
    bool binary = gltf_is_binary(bytes, size);
    size_t json_at = binary ? GLB_JSON_AT : 0;
    size_t json_size = binary ? read_word(bytes + GLB_JSON_SIZE_AT) : size;
    if (binary && (read_word(bytes + GLB_FILE_SIZE_AT) > size || json_size > size - json_at)) {
        return FAIL_FILE(builder, "it is cut short, at %zu bytes", size);
    }
    size_t chunks_at = (json_at + json_size + GLB_WORD - 1) / GLB_WORD * GLB_WORD;
    chunks_at = chunks_at < size ? chunks_at : size;
    return parse(gltf, builder, bytes + json_at, json_size, binary) && gltf_check(gltf->document, builder) &&
           number_nodes(gltf, builder) && gltf_prepare_clips(gltf, builder) && load_buffers(gltf, builder, files) &&
           complete_skins(gltf, builder, files) &&
           (write_file(gltf, binary ? bytes : NULL, bytes + chunks_at, size - chunks_at, files) ||
            FAIL_MEMORY(builder->report, whole_file(builder->path)));
}

void gltf_free(struct gltf *gltf) {
    json_decref(gltf->document);
    strings_free(&gltf->node_names);
    name_table_free(&gltf->interpolations);
    name_table_free(&gltf->twins);
}
