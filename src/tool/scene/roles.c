/* What an object is to the characters: its shape, surface and volume, whose keys depend on each other. */
#include "scene/parse.h"

#include "io/list.h"
#include "model/formats.h"

#include <string.h>

/* A baked level can be placed and painted. All else about its colliders was settled when it was baked. */
static bool check_baked_keys(const struct scene *scene, const struct scene_object *object, struct report *report) {
    static const char *const ALLOWED[] = {"model",        "collider",      "position",       "rotation", "color",
                                          "casts_shadow", "vertex_colors", "gravity_radius", "knockback"};
    for (size_t i = 0; i < object->section.given.count; i++) {
        const char *key = object->section.given.items[i].name;
        bool allowed = object->collider_path && object->model_path && strcmp(key, "collider_names") == 0;
        for (size_t j = 0; j < COUNT_OF(ALLOWED); j++) {
            allowed = allowed || strcmp(key, ALLOWED[j]) == 0;
        }
        if (!allowed) {
            return FAIL(report, scene_place(scene, &object->section, key),
                        "a baked level keeps its own shapes and settings and stays still, so it cannot have %s", key);
        }
    }
    return true;
}

static enum scene_shape usual_shape(const struct scene_object *object) {
    if (object->heights_path) {
        return SCENE_SHAPE_HEIGHT_FIELD;
    }
    if (!object->model_path && !object->collider_path) {
        return SCENE_SHAPE_BOX;
    }
    return object->volume != SCENE_VOLUME_NONE || object->pushable ? SCENE_SHAPE_HULL : SCENE_SHAPE_MESH;
}

bool roles_complete(const struct scene *scene, struct scene_object *object, struct report *report) {
    if (format_is_baked(object->collider_path ? object->collider_path : object->model_path) &&
        !check_baked_keys(scene, object, report)) {
        return false;
    }
    if (!scene_gives(&object->section, "shape")) {
        object->shape = usual_shape(object);
    }
    bool solid = object->shape == SCENE_SHAPE_HULL || object->shape == SCENE_SHAPE_BOX;
    bool field = object->shape == SCENE_SHAPE_HEIGHT_FIELD;
    bool volume = object->volume != SCENE_VOLUME_NONE;
    bool trigger = volume || object->settings.trigger;
    bool model_mesh = object->shape == SCENE_SHAPE_MESH && (object->model_path || object->collider_path);
    const struct {
        bool broken;
        const char *key, *cause;
    } rules[] = {
        {field && !object->heights_path, "shape", "a height_field needs a file; add heights = FILE"},
        {!field && object->heights_path, "heights", "heights needs shape = height_field"},
        {field && object->collider_path, "collider", "heights and collider both say what to collide with; keep one"},
        {volume && !solid, "volume", "a volume needs an inside, so its shape must be box or hull"},
        {volume && !object->settings.trigger && scene_gives(&object->section, "trigger"), "trigger",
         "a volume is always a trigger"},
        {object->materials && !model_mesh, "materials", "materials needs a model with shape = mesh; or use material"},
        {object->collider_names && !object->model_path && !object->collider_path, "collider_names",
         "collider_names needs a model to take the names from"},
        {object->collider_names && (volume || object->pushable), "collider_names",
         "a volume or a pushable object is solid whatever its names, so it cannot have collider_names"},
        {object->pushable && !solid, "pushable", "a pushable object's shape must be box or hull"},
        {object->pushable && volume, "pushable", "a volume blocks nobody, so it cannot be pushable"},
        {object->knockback > 0 && volume, "knockback", "a volume blocks nobody, so it cannot have knockback"},
        {trigger && (object->pushable || object->knockback > 0), "trigger",
         "a trigger blocks nobody, so it cannot be pushable or have knockback"},
        {object->pushable && scene_object_moves(object), "pushable",
         "a pushable object cannot have velocity, spin or travel too"},
        {object->pushable && object->gravity_radius > 0, "pushable", "a pushable object cannot have a gravity_radius"},
    };
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].broken) {
            return FAIL(report, scene_place(scene, &object->section, rules[i].key), "%s", rules[i].cause);
        }
    }
    object->settings.trigger = trigger;
    object->settings.volume = object->volume == SCENE_VOLUME_LADDER  ? FH_VOLUME_LADDER
                              : object->volume == SCENE_VOLUME_WATER ? FH_VOLUME_WATER
                                                                     : FH_VOLUME_PLAIN;
    return true;
}
