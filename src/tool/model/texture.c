/* Finds and decodes textures. None of them is worth losing the model for. */
#include "model/builder.h"

#include "io/limits.h"
#include "io/path.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#ifdef FOOTHOLD_WITH_GLTF
#include <webp/decode.h>
#endif

#define CHANNELS 4

bool texture_recall(const struct builder *builder, const char *name, int *texture) {
    size_t entry = 0;
    bool known = name_table_find(&builder->textures, name, &entry);
    *texture = (int)entry - 1;
    return known;
}

static bool remember(struct builder *builder, const char *name, int texture) {
    return name_table_add(&builder->textures, name, texture == MODEL_NONE ? 0 : (size_t)texture + 1) ||
           FAIL_MEMORY(builder->report, whole_file(builder->path));
}

static bool measure(const void *bytes, size_t size, struct model_texture *image) {
#ifdef FOOTHOLD_WITH_GLTF
    if (WebPGetInfo(bytes, size, &image->width, &image->height)) {
        return true;
    }
#endif
    int channels = 0;
    return stbi_info_from_memory(bytes, (int)size, &image->width, &image->height, &channels);
}

static unsigned char *decode_pixels(const void *bytes, size_t size, struct model_texture *image) {
#ifdef FOOTHOLD_WITH_GLTF
    if (WebPGetInfo(bytes, size, NULL, NULL)) {
        size_t room = (size_t)image->width * (size_t)image->height * CHANNELS;
        unsigned char *pixels = malloc(room);
        if (pixels && WebPDecodeRGBAInto(bytes, size, pixels, room, image->width * CHANNELS)) {
            return pixels;
        }
        free(pixels);
        return NULL;
    }
#endif
    int channels = 0;
    return stbi_load_from_memory(bytes, (int)size, &image->width, &image->height, &channels, CHANNELS);
}

static bool decode(struct builder *builder, const char *name, const void *bytes, size_t size, struct place place,
                   int *texture) {
    struct model_texture image = {0};
    bool known = size > 0 && size <= LIMIT_FILE_BYTES && measure(bytes, size, &image);
    if (known && (image.width > LIMIT_TEXTURE_SIDE || image.height > LIMIT_TEXTURE_SIDE)) {
        report_warning(builder->report, place,
                       "the texture \"%.200s\" is %d x %d, over the limit of %d a side" TEXTURE_STAND_IN, name,
                       image.width, image.height, LIMIT_TEXTURE_SIDE);
        return true;
    }
    image.pixels = known ? decode_pixels(bytes, size, &image) : NULL;
    if (!image.pixels || image.width <= 0 || image.height <= 0) {
        free(image.pixels);
        report_warning(builder->report, place,
                       "cannot decode the texture \"%.200s\" as PNG, JPEG, WebP, TGA or BMP" TEXTURE_STAND_IN, name);
        return true;
    }
    image.name = strdup(name);
    if (!image.name || !LIST_PUSH(builder->model->textures, image)) {
        free(image.name);
        free(image.pixels);
        return FAIL_MEMORY(builder->report, place);
    }
    *texture = (int)builder->model->textures.count - 1;
    return true;
}

bool texture_from_bytes(struct builder *builder, const char *name, const void *bytes, size_t size, int *texture) {
    return texture_recall(builder, name, texture) ||
           (decode(builder, name, bytes, size, whole_file(builder->path), texture) &&
            remember(builder, name, *texture));
}

/* Exporters often keep a path from the artist's machine, while the file travels beside the model. */
static char *locate(const char *from, const char *name) {
    char *path = path_beside(from, name);
    char *folder = path_beside(from, "textures/");
    const char *const elsewhere[] = {from, folder};
    for (size_t i = 0; i < COUNT_OF(elsewhere) && path && folder && !path_exists(path); i++) {
        char *other = path_beside(elsewhere[i], path_last_part(name));
        bool found = other && path_exists(other);
        free(found ? path : other);
        path = found ? other : path;
    }
    free(folder);
    return path;
}

static bool load(struct builder *builder, const char *path, struct place place, int *texture) {
    if (!strings_add(&builder->model->files, path)) {
        return FAIL_MEMORY(builder->report, place);
    }
    struct text file;
    struct report attempt = {0};
    if (!file_read_regular(&file, path, LIMIT_FILE_BYTES, &attempt)) {
        report_warning(builder->report, place, "texture %s" TEXTURE_STAND_IN, attempt.error);
        return true;
    }
    bool done = decode(builder, path, file.data, file.size, place, texture);
    free(file.data);
    return done;
}

bool texture_from_file(struct builder *builder, const char *name, struct place place, int *texture) {
    char *path = locate(place.path, name);
    if (!path) {
        return FAIL_MEMORY(builder->report, place);
    }
    bool done = texture_recall(builder, path, texture) ||
                (load(builder, path, place, texture) && remember(builder, path, *texture));
    free(path);
    return done;
}
