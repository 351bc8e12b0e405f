/* Our own part of reading glTF: the checks and the rewriting. The text is tried as it is, and inside a GLB file. */
#include "fuzz_text.h"

#include "model/import/gltf.h"

#include <string.h>

static bool prepare(const char *path, const char *bytes, size_t size, struct report *report) {
    struct builder builder;
    struct gltf gltf = {0};
    struct memory_files files = {0};
    REQUIRE(builder_begin(&builder, path, MODEL_GEOMETRY, report));
    bool accepted = gltf_prepare(&gltf, &builder, bytes, size, &files);
    if (accepted) {
        const struct memory_file *rewritten = LIST_LAST(files.list);
        REQUIRE(gltf_is_binary(rewritten->bytes, rewritten->size) == gltf_is_binary(bytes, size));
    }
    memory_files_free(&files);
    gltf_free(&gltf);
    builder_end(&builder, false);
    return accepted;
}

bool fuzz_parse(struct text *text, struct report *report) {
    /* The last byte is taken from the size that the JSON chunk claims, so that it is not always the true one. */
    uint32_t json_size = (uint32_t)text->size - (text->size ? (unsigned char)text->data[text->size - 1] % 8U : 0);
    uint32_t head[] = {0, 2, 0, json_size, 0};
    size_t size = sizeof head + text->size;
    head[2] = (uint32_t)size;
    memcpy(head, "glTF", sizeof head[0]);
    char *glb = malloc(size);
    REQUIRE(glb);
    memcpy(glb, head, sizeof head);
    memcpy(glb + sizeof head, text->data, text->size);
    prepare(text->path, glb, size, report);
    free(glb);
    return prepare(text->path, text->data, text->size, report);
}
