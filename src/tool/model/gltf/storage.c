#include "model/gltf/storage.h"

#include "io/limits.h"
#include "io/path.h"
#include "model/gltf/document.h"

#include <ctype.h>
#include <meshoptimizer.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DATA_SCHEME "data:"
#define BASE64_MARK ";base64,"
#define MESHOPT_MAX_STRIDE 256
/* The ratified extension adds a second codec for vertices, whose data begins with this byte, and a filter for colours.
 * meshoptimizer 1.0 has both. */
#define MESHOPT_SECOND_CODEC 0xA1
#define MESHOPT_HAS_ALL (MESHOPTIMIZER_VERSION >= 1000)
#define IMAGE_NAME_SIZE 32

/* A count or an index. SIZE_MAX, which fits nothing, if it is anything else. */
static size_t size_of(const json_t *object, const char *key, size_t otherwise) {
    const json_t *value = json_object_get(object, key);
    json_int_t number = json_is_integer(value) ? json_integer_value(value) : -1;
    return !value ? otherwise : number < 0 || number > INT32_MAX ? SIZE_MAX : (size_t)number;
}

static const json_t *meshopt_of(const json_t *object) {
    const json_t *extensions = json_object_get(object, "extensions");
    const json_t *ratified = json_object_get(extensions, "KHR_meshopt_compression");
    return ratified ? ratified : json_object_get(extensions, "EXT_meshopt_compression");
}

/* Turns "my%20level.bin" into "my level.bin". The caller frees the result, which is null if memory runs out. */
static char *unescape(const char *uri, size_t *size) {
    char *text = malloc(strlen(uri) + 1);
    for (*size = 0; text && *uri; uri++) {
        if (uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2])) {
            text[(*size)++] = (char)strtol((const char[]){uri[1], uri[2], '\0'}, NULL, 16);
            uri += 2;
        } else {
            text[(*size)++] = *uri;
        }
    }
    if (text) {
        text[*size] = '\0';
    }
    return text;
}

static bool is_data(const char *uri) { return strncmp(uri, DATA_SCHEME, strlen(DATA_SCHEME)) == 0 && strchr(uri, ','); }

static bool read_data(const struct builder *builder, const char *uri, struct gltf_bytes *bytes) {
    const char *payload = strchr(uri, ',') + 1;
    const char *mark = strstr(uri, BASE64_MARK);
    bytes->owned = mark && mark < payload ? (void *)gltf_decode_base64(payload, &bytes->size)
                                          : (void *)unescape(payload, &bytes->size);
    bytes->data = bytes->owned;
    return bytes->owned || FAIL_FILE(builder, "out of memory");
}

static bool read_file(struct gltf_storage *storage, const char *uri, struct gltf_bytes *bytes) {
    struct builder *builder = storage->builder;
    size_t length = 0;
    char *name = unescape(uri, &length);
    char *path = name ? path_beside(builder->path, name) : NULL;
    struct text file = {0};
    bool done = ((path && strings_add(&builder->model->files, path)) || FAIL_FILE(builder, "out of memory")) &&
                (file_read_regular(&file, path, storage->bytes_left, builder->report) ||
                 FAIL_FILE(builder, "it needs the buffer %s", builder->report->error));
    if (done) {
        *bytes = (struct gltf_bytes){(const unsigned char *)file.data, file.size, 0, file.data};
        storage->bytes_left -= file.size;
    }
    free(name);
    free(path);
    return done;
}

static bool read_buffer(struct gltf_storage *storage, size_t index, struct gltf_bytes chunk) {
    const json_t *buffer = json_array_get(storage->buffer_list, index);
    struct gltf_bytes *bytes = &storage->buffers[index];
    const char *uri = gltf_string(buffer, "uri");
    /* A fallback is for readers that cannot decompress, and need not exist. */
    if (json_is_true(json_object_get(meshopt_of(buffer), "fallback"))) {
        return true;
    }
    if (!*uri) {
        *bytes = index == 0 ? chunk : *bytes;
        return true;
    }
    if (!(is_data(uri) ? read_data(storage->builder, uri, bytes) : read_file(storage, uri, bytes))) {
        return false;
    }
    return size_of(buffer, "byteLength", 0) <= bytes->size ||
           FAIL_FILE(storage->builder, "its buffer \"%.60s\" is cut short, at %zu bytes", uri, bytes->size);
}

static json_t *take(json_t *json, const char *key) {
    json_t *list = json_incref(json_object_get(json, key));
    json_object_del(json, key);
    return list;
}

bool gltf_storage_open(struct gltf_storage *storage, struct builder *builder, json_t *json, struct gltf_bytes chunk) {
    *storage = (struct gltf_storage){.builder = builder,
                                     .buffer_list = take(json, "buffers"),
                                     .view_list = take(json, "bufferViews"),
                                     .image_list = take(json, "images"),
                                     .bytes_left = LIMIT_FILE_BYTES};
    storage->buffers = calloc(json_array_size(storage->buffer_list) + 1, sizeof *storage->buffers);
    storage->views = calloc(json_array_size(storage->view_list) + 1, sizeof *storage->views);
    bool done = (storage->buffers && storage->views) || FAIL_FILE(builder, "out of memory");
    for (size_t i = 0; done && i < json_array_size(storage->buffer_list); i++) {
        done = read_buffer(storage, i, chunk);
    }
    return done;
}

static void release(struct gltf_bytes *all, json_t *list) {
    for (size_t i = 0; all && i < json_array_size(list); i++) {
        free(all[i].owned);
    }
    free(all);
    json_decref(list);
}

void gltf_storage_close(struct gltf_storage *storage) {
    release(storage->buffers, storage->buffer_list);
    release(storage->views, storage->view_list);
    json_decref(storage->image_list);
}

/* `range` is a view, or the extension that stands in for one. */
static bool find_range(const struct gltf_storage *storage, const json_t *range, struct gltf_bytes *bytes) {
    size_t index = size_of(range, "buffer", SIZE_MAX);
    size_t offset = size_of(range, "byteOffset", 0);
    size_t size = size_of(range, "byteLength", SIZE_MAX);
    const struct gltf_bytes *buffer = index < json_array_size(storage->buffer_list) ? &storage->buffers[index] : NULL;
    if (!buffer || !buffer->data || offset > buffer->size || size > buffer->size - offset) {
        return false;
    }
    *bytes = (struct gltf_bytes){buffer->data + offset, size, size_of(range, "byteStride", 0), NULL};
    return true;
}

/* This and the next check each size that meshoptimizer would otherwise assert. */
static bool undo_filter(const char *filter, void *elements, size_t count, size_t stride) {
    if (strcmp(filter, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(elements, count, stride);
    } else if (strcmp(filter, "QUATERNION") == 0 && stride == 8) {
        meshopt_decodeFilterQuat(elements, count, stride);
    } else if (strcmp(filter, "EXPONENTIAL") == 0) {
        meshopt_decodeFilterExp(elements, count, stride);
#if MESHOPT_HAS_ALL
    } else if (strcmp(filter, "COLOR") == 0 && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterColor(elements, count, stride);
#endif
    } else {
        return !*filter || strcmp(filter, "NONE") == 0;
    }
    return true;
}

static bool decode_meshopt(const json_t *meshopt, struct gltf_bytes packed, size_t count, void *elements) {
    const char *mode = gltf_string(meshopt, "mode");
    size_t stride = packed.stride;
    if (strcmp(mode, "ATTRIBUTES") == 0) {
        return stride % 4 == 0 && stride <= MESHOPT_MAX_STRIDE &&
               meshopt_decodeVertexBuffer(elements, count, stride, packed.data, packed.size) == 0 &&
               undo_filter(gltf_string(meshopt, "filter"), elements, count, stride);
    }
    if (stride != 2 && stride != 4) {
        return false;
    }
    if (strcmp(mode, "TRIANGLES") == 0) {
        return count % 3 == 0 && meshopt_decodeIndexBuffer(elements, count, stride, packed.data, packed.size) == 0;
    }
    return strcmp(mode, "INDICES") == 0 &&
           meshopt_decodeIndexSequence(elements, count, stride, packed.data, packed.size) == 0;
}

static bool needs_newer_meshopt(const json_t *meshopt, struct gltf_bytes packed) {
    return !MESHOPT_HAS_ALL && ((packed.size > 0 && packed.data[0] == MESHOPT_SECOND_CODEC) ||
                                strcmp(gltf_string(meshopt, "filter"), "COLOR") == 0);
}

static bool decompress(struct gltf_storage *storage, int index, const json_t *view, struct gltf_bytes *bytes) {
    struct gltf_bytes packed;
    size_t count = size_of(meshopt_of(view), "count", SIZE_MAX);
    if (!find_range(storage, meshopt_of(view), &packed) || packed.stride == 0 ||
        count > storage->bytes_left / packed.stride) {
        return FAIL_FILE(storage->builder, "buffer view %d lies outside its buffer, or is over the limit of %zu MiB",
                         index, LIMIT_FILE_BYTES / MEBIBYTE);
    }
    size_t size = count * packed.stride;
    void *elements = malloc(size + 1);
    if (!elements) {
        return FAIL_FILE(storage->builder, "out of memory");
    }
    storage->bytes_left -= size;
    if (!decode_meshopt(meshopt_of(view), packed, count, elements)) {
        free(elements);
        if (needs_newer_meshopt(meshopt_of(view), packed)) {
            return FAIL_FILE(storage->builder,
                             "its compression needs meshoptimizer 1.0, and this build has 0.%d; export it with "
                             "gltfpack -cc in place of -cz, or build foothold with a newer meshoptimizer",
                             MESHOPTIMIZER_VERSION / 10);
        }
        return FAIL_FILE(storage->builder, "the meshopt data of buffer view %d is damaged", index);
    }
    *bytes = (struct gltf_bytes){elements, size, size_of(view, "byteStride", 0), elements};
    return true;
}

const struct gltf_bytes *gltf_storage_view(struct gltf_storage *storage, int view) {
    const json_t *json = view < 0 ? NULL : json_array_get(storage->view_list, (size_t)view);
    if (!json) {
        (void)FAIL_FILE(storage->builder, "it names buffer view %d, which does not exist", view);
        return NULL;
    }
    struct gltf_bytes *bytes = &storage->views[view];
    bool found = bytes->data ||
                 (meshopt_of(json) ? decompress(storage, view, json, bytes)
                                   : find_range(storage, json, bytes) ||
                                         FAIL_FILE(storage->builder, "buffer view %d lies outside its buffer", view));
    return found ? bytes : NULL;
}

bool gltf_storage_image(struct gltf_storage *storage, int image, int *texture) {
    struct builder *builder = storage->builder;
    const json_t *json = json_array_get(storage->image_list, (size_t)image);
    const char *uri = gltf_string(json, "uri");
    if (*uri && !is_data(uri)) {
        size_t length = 0;
        char *file = unescape(uri, &length);
        bool done = file ? texture_from_file(builder, file, whole_file(builder->path), texture)
                         : FAIL_FILE(builder, "out of memory");
        free(file);
        return done;
    }
    char name[IMAGE_NAME_SIZE];
    (void)snprintf(name, sizeof name, "image %d", image);
    if (texture_recall(builder, name, texture)) {
        return true;
    }
    /* An image whose view is not there is left with no bytes, and so costs only a warning. */
    struct gltf_bytes bytes = {0};
    if (!*uri) {
        (void)find_range(storage, json_array_get(storage->view_list, size_of(json, "bufferView", SIZE_MAX)), &bytes);
    }
    bool done = (!*uri || read_data(builder, uri, &bytes)) &&
                texture_from_bytes(builder, name, bytes.data, bytes.size, texture);
    free(bytes.owned);
    return done;
}
