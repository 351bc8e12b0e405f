/* Skins and clips, as every format's reader adds them. */
#include "model/builder.h"

#include "io/limits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

bool skin_add_joint(const struct builder *builder, const char *name, struct model_mesh *mesh,
                    struct model_joint joint) {
    if (joint.node == MODEL_NONE) {
        return FAIL_FILE(builder, "\"%.60s\" is skinned to a bone that is not in the scene; export the armature too",
                         name);
    }
    if (mesh->joints.count >= LIMIT_JOINTS) {
        return FAIL_FILE(builder, "\"%.60s\" is over the limit of %u joints in a mesh", name, LIMIT_JOINTS);
    }
    return LIST_PUSH(mesh->joints, joint) || FAIL_FILE(builder, "out of memory");
}

bool skin_weight_counts(float weight) { return isnormal(weight) && weight > 0; }

void skin_add_influence(struct model_look *look, size_t joint, float weight) {
    size_t weakest = 0;
    for (size_t i = 1; i < MODEL_INFLUENCES; i++) {
        weakest = look->weights[i] < look->weights[weakest] ? i : weakest;
    }
    if (weight > look->weights[weakest]) {
        look->joints[weakest] = (uint8_t)joint;
        look->weights[weakest] = weight;
    }
}

void skin_balance(struct model_mesh *mesh) {
    for (size_t i = 0; mesh->joints.count > 0 && i < mesh->looks.count; i++) {
        float *weights = mesh->looks.items[i].weights;
        float sum = weights[0] + weights[1] + weights[2] + weights[3];
        for (size_t j = 0; j < MODEL_INFLUENCES; j++) {
            /* A vertex that the artist left unpainted goes with the first joint. */
            weights[j] = sum > 0 ? weights[j] / sum : (float)(j == 0);
        }
    }
}

bool clip_begin(struct builder *builder, const char *name) {
    if (LIST_PUSH(builder->model->clips, (struct model_clip){0})) {
        LIST_LAST(builder->model->clips)->name = strdup(name);
        if (LIST_LAST(builder->model->clips)->name) {
            return true;
        }
    }
    return FAIL_FILE(builder, "out of memory");
}

bool clip_begin_channel(struct builder *builder, int node, enum model_property property) {
    struct model_clip *clip = LIST_LAST(builder->model->clips);
    return LIST_PUSH(clip->channels, (struct model_channel){.node = node, .property = property}) ||
           FAIL_FILE(builder, "out of memory");
}

bool clip_add_key(struct builder *builder, struct model_key key) {
    struct model_channel *channel = LIST_LAST(LIST_LAST(builder->model->clips)->channels);
    float *value = key.value;
    float square = value[0] * value[0] + value[1] * value[1] + value[2] * value[2] + value[3] * value[3];
    bool turns = channel->property == MODEL_ROTATION;
    if (!(fabsf(key.time) <= LIMIT_SECONDS) || !(turns ? isnormal(square) : isfinite(square)) ||
        (channel->keys.count > 0 && key.time <= LIST_LAST(channel->keys)->time)) {
        return true;
    }
    for (size_t i = 0; turns && i < 4; i++) {
        value[i] /= sqrtf(square);
    }
    if (++builder->key_count > LIMIT_KEYS) {
        return FAIL_FILE(builder, "its clips are over the limit of %u keys", LIMIT_KEYS);
    }
    return LIST_PUSH(channel->keys, key) || FAIL_FILE(builder, "out of memory");
}

void clip_end_channel(struct builder *builder) {
    struct model_clip *clip = LIST_LAST(builder->model->clips);
    const struct model_channel *channel = LIST_LAST(clip->channels);
    if (channel->keys.count == 0) {
        clip->channels.count--;
    } else {
        clip->duration = fmaxf(clip->duration, LIST_LAST(channel->keys)->time);
    }
}
