/* Notes which channels of a glTF document are stepped or cubic, and adds the twins that carry the tangents. */
#include "model/import/gltf.h"

#include <stdio.h>
#include <string.h>

#define KEY_SIZE 80

static const char *const PROPERTY_NAMES[] = {
    [MODEL_TRANSLATION] = "translation", [MODEL_ROTATION] = "rotation", [MODEL_SCALE] = "scale"};

enum gltf_interpolation gltf_interpolation(const struct gltf *gltf, size_t clip, const char *node,
                                           enum model_property property) {
    char key[KEY_SIZE];
    (void)snprintf(key, sizeof key, "%zu %.20s %s", clip, node, PROPERTY_NAMES[property]);
    size_t interpolation = GLTF_LINEAR;
    name_table_find(&gltf->interpolations, key, &interpolation);
    return (enum gltf_interpolation)interpolation;
}

bool gltf_find_twin(const struct gltf *gltf, size_t clip, size_t *twin) {
    char key[KEY_SIZE];
    (void)snprintf(key, sizeof key, "%zu", clip);
    return name_table_find(&gltf->twins, key, twin);
}

/* The twin's sampler needs a time for each of its values, and nobody reads them: the values themselves will do. */
static bool add_to_twin(const struct gltf *gltf, json_t *twin, const json_t *sampler, json_t *target) {
    json_t *output = json_object_get(sampler, "output");
    json_t *accessors = json_object_get(gltf->document, "accessors");
    json_t *values = gltf_item(gltf->document, "accessors", output);
    if (!json_is_object(values)) {
        return true;
    }
    json_t *times = json_copy(values);
    json_t *samplers = json_object_get(twin, "samplers");
    return json_array_append_new(accessors, times) == 0 &&
           json_object_set_new(times, "type", json_string("SCALAR")) == 0 &&
           json_array_append_new(
               json_object_get(twin, "channels"),
               json_pack("{s:I,s:O}", "sampler", (json_int_t)json_array_size(samplers), "target", target)) == 0 &&
           json_array_append_new(samplers, json_pack("{s:I,s:O}", "input", (json_int_t)json_array_size(accessors) - 1,
                                                     "output", output)) == 0;
}

static bool note_channel(struct gltf *gltf, size_t number, const json_t *clip, const json_t *channel, json_t *twin) {
    const json_t *sampler = gltf_item(clip, "samplers", json_object_get(channel, "sampler"));
    json_t *target = json_object_get(channel, "target");
    bool cubic = strcmp(gltf_string(sampler, "interpolation"), "CUBICSPLINE") == 0;
    if (!cubic && strcmp(gltf_string(sampler, "interpolation"), "STEP") != 0) {
        return true;
    }
    char key[KEY_SIZE];
    (void)snprintf(key, sizeof key, "%zu %" JSON_INTEGER_FORMAT " %.20s", number,
                   json_integer_value(json_object_get(target, "node")), gltf_string(target, "path"));
    size_t earlier = 0;
    return name_table_find(&gltf->interpolations, key, &earlier) ||
           (name_table_add(&gltf->interpolations, key, cubic ? GLTF_CUBIC : GLTF_STEP) &&
            (!cubic || add_to_twin(gltf, twin, sampler, target)));
}

static bool moves_a_node(const struct gltf *gltf, const json_t *channel) {
    const json_t *target = json_object_get(channel, "target");
    for (size_t i = 0; i < COUNT_OF(PROPERTY_NAMES); i++) {
        if (strcmp(gltf_string(target, "path"), PROPERTY_NAMES[i]) == 0) {
            return gltf_item(gltf->document, "nodes", json_object_get(target, "node")) != NULL;
        }
    }
    return false;
}

/* Channels of other kinds, such as morph weights, are not played, so Assimp need not trip over them. */
static bool prepare_clip(struct gltf *gltf, json_t *clips, size_t number) {
    json_t *clip = json_array_get(clips, number);
    const json_t *channels = json_object_get(clip, "channels");
    json_t *kept = json_array();
    json_t *twin = json_pack("{s:[],s:[]}", "channels", "samplers");
    bool done = kept && twin;
    for (size_t i = 0; done && i < json_array_size(channels); i++) {
        json_t *channel = json_array_get(channels, i);
        done = !moves_a_node(gltf, channel) ||
               (json_array_append(kept, channel) == 0 && note_channel(gltf, number, clip, channel, twin));
    }
    done = done && (!channels || json_object_set(clip, "channels", kept) == 0);
    if (done && json_array_size(json_object_get(twin, "channels")) > 0) {
        char key[KEY_SIZE];
        (void)snprintf(key, sizeof key, "%zu", number);
        done = name_table_add(&gltf->twins, key, json_array_size(clips)) && json_array_append(clips, twin) == 0;
    }
    json_decref(kept);
    json_decref(twin);
    return done;
}

bool gltf_prepare_clips(struct gltf *gltf, const struct builder *builder) {
    json_t *clips = json_object_get(gltf->document, "animations");
    gltf->clip_count = json_array_size(clips);
    for (size_t i = 0; i < gltf->clip_count; i++) {
        if (!prepare_clip(gltf, clips, i)) {
            return FAIL_MEMORY(builder->report, whole_file(builder->path));
        }
    }
    return true;
}
