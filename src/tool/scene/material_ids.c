/* The `materials` key: an id for each of the materials that a model names. */
#include "scene/parse.h"

#include "io/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct assigner {
    const struct model *model;
    uint16_t *ids;
    struct name_table named;
    struct place place;
    struct report *report;
};

static bool assign(struct assigner *assigner, const char *name, uint16_t id) {
    struct suggestion suggestion = {.word = name};
    size_t earlier = 0;
    if (name_table_find(&assigner->named, name, &earlier)) {
        return FAIL(assigner->report, assigner->place, "materials names \"%.60s\" twice; keep one", name);
    }
    bool found = false;
    for (size_t i = 0; i < assigner->model->materials.count; i++) {
        const char *known = assigner->model->materials.items[i].name;
        suggestion_offer(&suggestion, known);
        if (strcasecmp(known, name) == 0) {
            assigner->ids[i] = id;
            found = true;
        }
    }
    if (!found) {
        return FAIL(assigner->report, assigner->place, "the model that is collided with has no material \"%.60s\"%s",
                    name, suggestion.hint);
    }
    return name_table_add(&assigner->named, name, id) || FAIL_MEMORY(assigner->report, assigner->place);
}

/* The id is the last word, so that a name may have spaces in it. */
static bool read_pair(struct assigner *assigner, char *pair) {
    char *last_word = pair + strlen(pair);
    while (last_word > pair && !is_blank(last_word[-1])) {
        last_word--;
    }
    double id = 0;
    if (last_word == pair || !parse_number(last_word, &id) || id < 0 || id > UINT16_MAX || id != floor(id)) {
        return FAIL(assigner->report, assigner->place,
                    "materials takes names with ids from 0 to %d, as in \"grass 1, stone 2\", not \"%.60s\"",
                    UINT16_MAX, pair);
    }
    *last_word = '\0';
    return assign(assigner, text_trim(pair), (uint16_t)id);
}

bool material_ids_assign(const struct scene *scene, struct scene_object *object, struct report *report) {
    const struct model *model = scene->models.items[object->collider];
    object->material_ids = calloc(model->materials.count + 1, sizeof *object->material_ids);
    struct assigner assigner = {.model = model,
                                .ids = object->material_ids,
                                .place = scene_place(scene, &object->section, "materials"),
                                .report = report};
    char *pairs = strdup(object->materials);
    bool done = (pairs && assigner.ids) || FAIL_MEMORY(report, assigner.place);
    for (size_t i = 0; done && i < model->materials.count; i++) {
        assigner.ids[i] = object->settings.surface.material;
    }
    for (char *pair = pairs; done && pair;) {
        char *comma = strchr(pair, ',');
        if (comma) {
            *comma = '\0';
        }
        done = read_pair(&assigner, text_trim(pair));
        pair = comma ? comma + 1 : NULL;
    }
    free(pairs);
    name_table_free(&assigner.named);
    return done;
}
