/* A model must be sound, and have the same triangles with looks as without. */
#include "fuzz_text.h"

#include "model/builder.h"

#include <string.h>

/* Gives how many corners it has, or 0 if it is refused. */
static size_t read_copy(const struct text *text, enum model_detail detail, struct report *report) {
    struct text copy = {strdup(text->data), text->size, text->path};
    struct builder builder;
    REQUIRE(copy.data && builder_begin(&builder, text->path, detail, report));
    struct model *model = builder_end(&builder, obj_read(&builder, &copy));
    free(copy.data);
    size_t corners = 0;
    for (size_t i = 0; model && i < model->meshes.count; i++) {
        const struct model_mesh *mesh = &model->meshes.items[i];
        REQUIRE(mesh->indices.count > 0 && mesh->indices.count % 3 == 0 &&
                mesh->material < (int)model->materials.count);
        REQUIRE(mesh->looks.count == (detail == MODEL_LOOKS ? mesh->positions.count : 0));
        for (size_t corner = 0; corner < mesh->indices.count; corner++, corners++) {
            REQUIRE(mesh->indices.items[corner] < mesh->positions.count);
        }
    }
    model_destroy(model);
    return corners;
}

bool fuzz_parse(struct text *text, struct report *report) {
    /* A message may name an MTL file instead, if the text gives one by its whole path. */
    report->warn = NULL;
    size_t corners = read_copy(text, MODEL_GEOMETRY, report);
    REQUIRE(read_copy(text, MODEL_LOOKS, report) == corners);
    return corners > 0;
}
