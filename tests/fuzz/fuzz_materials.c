/* The value of an object's `materials` key. It is one line of a scene. */
#include "fuzz_text.h"

#include "scene/keys.h"
#include "scene/parse.h"

#include <string.h>

bool fuzz_parse(struct text *text, struct report *report) {
    char grass[] = "grass";
    char stone[] = "Wet Stone";
    struct model_material materials[] = {{.name = grass}, {.name = stone}};
    struct model model = {.materials = {.items = materials, .count = COUNT_OF(materials)}};
    struct model *models[] = {&model};
    struct scene scene = {.path = strdup(text->path), .models = {.items = models, .count = 1}};
    struct scene_object object = scene_default_object();
    object.collider = 0;
    object.materials = text->data;
    text->data[strcspn(text->data, "\r\n")] = '\0';
    bool accepted = material_ids_assign(&scene, &object, report);
    free(object.material_ids);
    free(scene.path);
    return accepted;
}
