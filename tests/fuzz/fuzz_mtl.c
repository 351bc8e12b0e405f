/* Nothing in an MTL file may cost the model. */
#include "fuzz_text.h"

#include "model/builder.h"

bool fuzz_parse(struct text *text, struct report *report) {
    struct builder builder;
    struct name_table materials = {.exact_case = true};
    REQUIRE(builder_begin(&builder, text->path, MODEL_LOOKS, report) && mtl_read(&builder, text, &materials));
    for (size_t i = 0; i < builder.model->materials.count; i++) {
        const float *color = builder.model->materials.items[i].color;
        for (size_t part = 0; part < 4; part++) {
            REQUIRE(color[part] >= 0 && color[part] <= 1);
        }
    }
    name_table_free(&materials);
    builder_end(&builder, false);
    return true;
}
