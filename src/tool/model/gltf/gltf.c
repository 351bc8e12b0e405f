/* Opens a glTF or GLB file, and takes it through the steps of reading. */
#include "model/gltf/gltf.h"

#include "io/limits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A GLB file is "glTF", its version and its size, then chunks: each a size, a type and the data. JSON is the first. */
#define GLB_WORD ((size_t)4)
#define GLB_FILE_SIZE_AT 8
#define GLB_CHUNKS_AT 12
#define GLB_CHUNK_HEAD 8
#define UTF8_MARK "\xEF\xBB\xBF"

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

static size_t read_word(const unsigned char *at) {
    return at[0] | (size_t)at[1] << 8U | (size_t)at[2] << 16U | (size_t)at[3] << 24U;
}

static bool split_glb(const struct builder *builder, struct gltf_bytes file, struct gltf_bytes *json,
                      struct gltf_bytes *chunk) {
    bool whole = read_word(file.data + GLB_FILE_SIZE_AT) <= file.size;
    for (size_t at = GLB_CHUNKS_AT; whole && !chunk->data && at + GLB_CHUNK_HEAD <= file.size;) {
        struct gltf_bytes found = {.data = file.data + at + GLB_CHUNK_HEAD, .size = read_word(file.data + at)};
        bool fits = found.size <= file.size - at - GLB_CHUNK_HEAD;
        if (at == GLB_CHUNKS_AT || memcmp(file.data + at + GLB_WORD, "BIN", GLB_WORD) == 0) {
            *(at == GLB_CHUNKS_AT ? json : chunk) = found;
            whole = fits;
        }
        at = fits ? at + GLB_CHUNK_HEAD + (found.size + GLB_WORD - 1) / GLB_WORD * GLB_WORD : file.size;
    }
    return whole || FAIL_FILE(builder, "it is cut short, at %zu bytes", file.size);
}

/* glTF lets an integer be written as 12.0, which tinygltf would take for no value. So all numbers are parsed as reals,
 * and the whole ones are made integers here. Extras, which may be anything, are dropped. */
/* NOLINTNEXTLINE(misc-no-recursion): Jansson limits the depth */
static json_t *settle(json_t *value) {
    double number = json_real_value(value);
    if (json_is_real(value) && fabs(number) <= INT32_MAX && number == floor(number)) {
        return json_integer((json_int_t)number);
    }
    bool done = true;
    for (size_t i = 0; done && i < json_array_size(value); i++) {
        done = json_array_set_new(value, i, settle(json_array_get(value, i))) == 0;
    }
    json_object_del(value, "extras");
    for (void *at = json_object_iter(value); done && at; at = json_object_iter_next(value, at)) {
        json_t *member = settle(json_object_iter_value(at));
        done = member && json_object_iter_set_new(value, at, member) == 0;
    }
    return done ? json_incref(value) : NULL;
}

static json_t *parse(const struct builder *builder, struct gltf_bytes text, bool binary) {
    size_t mark = strlen(UTF8_MARK);
    mark = text.size >= mark && memcmp(text.data, UTF8_MARK, mark) == 0 ? mark : 0;
    json_error_t error;
    json_t *parsed = json_loadb((const char *)text.data + mark, text.size - mark,
                                JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &error);
    json_t *json = parsed ? settle(parsed) : NULL;
    if (!json) {
        struct place place = {builder->path, parsed || binary || error.line < 0 ? 0 : (size_t)error.line};
        report_error(builder->report, place, "its JSON is broken: %s",
                     !parsed && error.text[0] ? error.text : "out of memory");
    }
    json_decref(parsed);
    return json;
}

static bool check_version(const struct builder *builder, const json_t *json) {
    return starts_with(gltf_string(json_object_get(json, "asset"), "version"), "2") ||
           FAIL_FILE(builder, "it is not glTF 2.0; export it again as that");
}

/* See GLTF_INDICES. tinygltf drops a primitive with a bad attribute and says nothing, so that is refused here. */
static bool list_indices(const struct builder *builder, size_t mesh, json_t *primitive) {
    json_t *attributes = json_object_get(primitive, "attributes");
    json_t *indices = json_object_get(primitive, "indices");
    if (indices && json_is_object(attributes) && json_object_set(attributes, GLTF_INDICES, indices) != 0) {
        return FAIL_FILE(builder, "out of memory");
    }
    json_object_del(primitive, "indices");
    for (void *at = json_object_iter(attributes); at; at = json_object_iter_next(attributes, at)) {
        if (!json_is_integer(json_object_iter_value(at))) {
            return FAIL_FILE(builder, "mesh %zu names an accessor by something other than its number", mesh);
        }
    }
    return true;
}

static bool read_document(struct gltf *gltf, json_t *json) {
    const json_t *meshes = json_object_get(json, "meshes");
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t j = 0; j < json_array_size(primitives); j++) {
            if (!list_indices(gltf->builder, i, json_array_get(primitives, j))) {
                return false;
            }
        }
    }
    /* A camera or a light that is not valid must not cost the level. */
    json_object_del(json, "cameras");
    json_object_del(json, "extensions");
    size_t size = json_dumpb(json, NULL, 0, JSON_COMPACT);
    char *text = size ? malloc(size) : NULL;
    char error[GLTF_ERROR_SIZE] = "out of memory";
    if (text && json_dumpb(json, text, size, JSON_COMPACT) == size) {
        json_object_clear(json);
        gltf->document = gltf_document_parse(text, size, error);
    }
    free(text);
    return gltf->document || FAIL_GLTF(gltf, "%s", error);
}

bool gltf_read(struct builder *builder, const void *bytes, size_t size) {
    struct gltf_bytes text = {.data = bytes, .size = size};
    struct gltf_bytes chunk = {0};
    bool binary = is_glb(bytes, size);
    if (binary && !split_glb(builder, text, &text, &chunk)) {
        return false;
    }
    struct gltf gltf = {.builder = builder, .numbers_left = LIMIT_GLTF_NUMBERS};
    json_t *json = parse(builder, text, binary);
    bool done = json && check_version(builder, json) && gltf_check_extensions(builder, json) &&
                gltf_storage_open(&gltf.storage, builder, json, chunk) && read_document(&gltf, json) &&
                gltf_check_size(&gltf) && gltf_add_materials(&gltf) && gltf_add_nodes(&gltf) && gltf_add_clips(&gltf);
    json_decref(json);
    gltf_storage_close(&gltf.storage);
    gltf_document_destroy(gltf.document);
    free(gltf.nodes);
    return done;
}
