/* Warnings for a level that seems to be in other units, to have another axis up, or to name its colliders. */
#include "scene/parse.h"

#include "model/vectors.h"

#include <math.h>

/* A level seems to be in centimetres if it is at least this high and this wide, and most triangles are this long. */
#define CENTIMETRE_HEIGHT 150.0F
#define CENTIMETRE_WIDTH 500.0F
#define CENTIMETRE_EDGE 10.0F
#define GIANT_HEIGHT 20.0F /* m. For a character this tall, such a level is in proportion. */

/* A level seems to have +Z up if its size along Z is less than this share of each of the others, and it shows more
 * area to Z than to Y. */
#define SIDELONG_SHARE 0.75F

static fh_vec3 size_of(const struct model *model) { return vector_along(model->upper, model->lower, -1); }

static bool seems_in_centimetres(const struct model *model) {
    fh_vec3 size = size_of(model);
    if (size.y < CENTIMETRE_HEIGHT || fmaxf(size.x, size.z) < CENTIMETRE_WIDTH) {
        return false;
    }
    size_t edges = 0;
    size_t long_edges = 0;
    for (size_t i = 0; i < model->parts.count; i++) {
        const struct model_part *part = &model->parts.items[i];
        const struct model_mesh *mesh = &model->meshes.items[part->mesh];
        for (size_t corner = 0; corner < mesh->indices.count; corner += 3, edges++) {
            fh_vec3 a = model_rest_position(model, part, mesh->indices.items[corner]);
            fh_vec3 b = model_rest_position(model, part, mesh->indices.items[corner + 1]);
            long_edges += fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z) > CENTIMETRE_EDGE;
        }
    }
    return long_edges * 2 > edges;
}

static bool seems_on_its_side(const struct model *model) {
    fh_vec3 size = size_of(model);
    if (size.z >= SIDELONG_SHARE * fminf(size.x, size.y)) {
        return false;
    }
    double excess = 0;
    for (size_t i = 0; i < model->parts.count; i++) {
        const struct model_part *part = &model->parts.items[i];
        const struct model_mesh *mesh = &model->meshes.items[part->mesh];
        for (size_t corner = 0; corner < mesh->indices.count; corner += 3) {
            fh_vec3 a = model_rest_position(model, part, mesh->indices.items[corner]);
            fh_vec3 u = vector_along(model_rest_position(model, part, mesh->indices.items[corner + 1]), a, -1);
            fh_vec3 v = vector_along(model_rest_position(model, part, mesh->indices.items[corner + 2]), a, -1);
            excess += fabsf(u.x * v.y - u.y * v.x) - fabsf(u.z * v.x - u.x * v.z);
        }
    }
    return excess > 0;
}

void hints_give(const struct scene *scene, const struct scene_object *object, const char *path, struct report *report) {
    const struct model *model = scene->models.items[object->collider];
    const struct scene_character *player = scene->characters.count > 0 ? scene->characters.items : NULL;
    bool giant = player && player->def.settings.mover.height >= GIANT_HEIGHT;
    bool scaled = scene->fit.scale > 0 || scene_gives(&object->section, "scale") ||
                  scene_gives(&object->section, "collider_scale");
    if (!scaled && !giant && seems_in_centimetres(model)) {
        fh_vec3 size = size_of(model);
        report_warning(report, whole_file(path), "it is %.0f m wide and %.0f m high; if it is in centimetres, %s",
                       fmaxf(size.x, size.z), size.y,
                       scene->bare_model ? "add --scale 0.01" : "give its [object] scale = 0.01");
    }
    bool free_to_choose = object->volume == SCENE_VOLUME_NONE && !object->pushable && !object->collider_path;
    if (model->collider_name && free_to_choose && !scene->fit.has_collider_names &&
        !scene_gives(&object->section, "collider_names")) {
        report_warning(report, whole_file(path), "\"%.60s\" is named as a collider; to obey such names, %s",
                       model->collider_name,
                       scene->bare_model ? "add --collider-names on" : "give its [object] collider_names = true");
    }
    /* Among other objects, one that stands on edge is just a wall. */
    bool turned = scene->fit.up != UP_NOT_GIVEN || scene_gives(&object->section, "rotation") ||
                  (player && scene_gives(&player->section, "up"));
    if (scene->objects.count == 1 && !turned && seems_on_its_side(model)) {
        report_warning(report, whole_file(path), "it seems to lie on its side; if +Z is up in it, %s",
                       scene->bare_model ? "add --up z" : "give its [object] rotation = -90 0 0");
    }
}
