/* The clips. Assimp has turned each curve into linear keys. */
#include "model/fbx/fbx.h"

#define DEFAULT_TICK_RATE 25.0 /* Hz: Assimp's, for a file that gives none */

static struct model_key key_at(const struct aiNodeAnim *source, enum model_property property, unsigned i,
                               double tick_rate) {
    if (property == MODEL_ROTATION) {
        const struct aiQuatKey *key = &source->mRotationKeys[i];
        return (struct model_key){(float)(key->mTime / tick_rate),
                                  {key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w}};
    }
    const struct aiVectorKey *key = property == MODEL_SCALE ? &source->mScalingKeys[i] : &source->mPositionKeys[i];
    return (struct model_key){(float)(key->mTime / tick_rate), {key->mValue.x, key->mValue.y, key->mValue.z, 0}};
}

static bool add_channels(const struct fbx *fbx, const struct aiNodeAnim *source, double tick_rate) {
    const unsigned counts[] = {[MODEL_TRANSLATION] = source->mNumPositionKeys,
                               [MODEL_ROTATION] = source->mNumRotationKeys,
                               [MODEL_SCALE] = source->mNumScalingKeys};
    size_t node = 0;
    if (!name_table_find(&fbx->nodes, source->mNodeName.data, &node)) {
        return true;
    }
    for (enum model_property property = MODEL_TRANSLATION; property <= MODEL_SCALE; property++) {
        bool done = clip_begin_channel(fbx->builder, (int)node, property);
        for (unsigned i = 0; done && i < counts[property]; i++) {
            done = clip_add_key(fbx->builder, key_at(source, property, i, tick_rate));
        }
        if (!done) {
            return false;
        }
        clip_end_channel(fbx->builder);
    }
    return true;
}

bool fbx_add_clips(struct fbx *fbx) {
    bool done = true;
    for (unsigned i = 0; done && i < fbx->source->mNumAnimations; i++) {
        const struct aiAnimation *source = fbx->source->mAnimations[i];
        double tick_rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : DEFAULT_TICK_RATE;
        done = clip_begin(fbx->builder, source->mName.data);
        for (unsigned j = 0; done && j < source->mNumChannels; j++) {
            done = add_channels(fbx, source->mChannels[j], tick_rate);
        }
    }
    return done;
}
