/* A glTF or GLB file is refused with a message, or gives a model in which every index is in range. */
#include "fuzzer.h"

#include "model/model.h"

#include <string.h>

/* In a folder that is not there, so that the files which it names are not either. */
#define PATH "no such folder/file"

static void check_mesh(const struct model *model, const struct model_mesh *mesh) {
    REQUIRE(mesh->indices.count > 0 && mesh->indices.count % 3 == 0 && mesh->looks.count == mesh->positions.count);
    REQUIRE(mesh->material >= MODEL_NONE && mesh->material < (int)model->materials.count);
    for (size_t i = 0; i < mesh->indices.count; i++) {
        REQUIRE(mesh->indices.items[i] < mesh->positions.count);
    }
    for (size_t i = 0; i < mesh->joints.count; i++) {
        REQUIRE((size_t)mesh->joints.items[i].node < model->nodes.count);
    }
}

static void check_clip(const struct model *model, const struct model_clip *clip) {
    for (size_t i = 0; i < clip->channels.count; i++) {
        const struct model_channel *channel = &clip->channels.items[i];
        REQUIRE((size_t)channel->node < model->nodes.count && channel->keys.count > 0);
        REQUIRE(LIST_LAST(channel->keys)->time <= clip->duration);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct report report = {0};
    struct model *model = model_load_glb(PATH, data, size, MODEL_LOOKS, &report);
    REQUIRE(model || strncmp(report.error, PATH ":", strlen(PATH ":")) == 0);
    for (size_t i = 0; model && i < model->nodes.count; i++) {
        REQUIRE(model->nodes.items[i].parent < (int)i);
    }
    for (size_t i = 0; model && i < model->meshes.count; i++) {
        check_mesh(model, &model->meshes.items[i]);
    }
    for (size_t i = 0; model && i < model->clips.count; i++) {
        check_clip(model, &model->clips.items[i]);
    }
    model_destroy(model);
    return 0;
}
