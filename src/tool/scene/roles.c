/* What an object is to the characters: its shape, surface and volume, whose keys depend on each other. */
#include "scene/parse.h"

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
