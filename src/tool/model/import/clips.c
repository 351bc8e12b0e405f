/* The clips, with stepped and cubic keys restated as linear ones. */
#include "model/import/import.h"

#include "io/limits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_TICK_RATE 25.0   /* Hz: Assimp's, for a file that gives none */
#define CUBIC_SAMPLE_RATE 60.0F  /* Hz */
#define MOST_CUBIC_SAMPLES 16.0F /* between two keys */

/* One property of one node, as Assimp has it. */
struct track {
    const struct aiNodeAnim *source;
    enum model_property property;
    double tick_rate;
};

static unsigned key_count(struct track track) {
    if (!track.source) {
        return 0;
    }
    if (track.property == MODEL_ROTATION) {
        return track.source->mNumRotationKeys;
    }
    return track.property == MODEL_SCALE ? track.source->mNumScalingKeys : track.source->mNumPositionKeys;
}

static struct model_key key_at(struct track track, unsigned i) {
    if (track.property == MODEL_ROTATION) {
        const struct aiQuatKey *key = &track.source->mRotationKeys[i];
        return (struct model_key){(float)(key->mTime / track.tick_rate),
                                  {key->mValue.x, key->mValue.y, key->mValue.z, key->mValue.w}};
    }
    const struct aiVectorKey *key =
        track.property == MODEL_SCALE ? &track.source->mScalingKeys[i] : &track.source->mPositionKeys[i];
    return (struct model_key){(float)(key->mTime / track.tick_rate), {key->mValue.x, key->mValue.y, key->mValue.z, 0}};
}

/* A key that is not finite, or is out of order, is left out. Gives false only if there is no memory. */
static bool add_key(struct model_channel *channel, struct model_key key) {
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
    return LIST_PUSH(channel->keys, key);
}

/* Adds the keys from `number` up to, but not including, the next. `tangents` has three for each of the track's. */
static bool add_cubic_span(struct model_channel *channel, struct track track, struct track tangents, unsigned number) {
    float start = key_at(track, number).time;
    struct model_key from = key_at(tangents, 3 * number + 1);
    from.time = start;
    bool done = add_key(channel, from);
    if (number + 1 == key_count(track)) {
        return done;
    }
    float span = key_at(track, number + 1).time - start;
    struct model_key leaving = key_at(tangents, 3 * number + 2);
    struct model_key arriving = key_at(tangents, 3 * number + 3);
    struct model_key to = key_at(tangents, 3 * number + 4);
    int samples = (int)fminf(fmaxf(roundf(span * CUBIC_SAMPLE_RATE), 1), MOST_CUBIC_SAMPLES);
    for (int sample = 1; done && sample < samples; sample++) {
        float t = (float)sample / (float)samples;
        float rest = 1 - t;
        struct model_key key = {.time = start + t * span};
        for (size_t i = 0; i < 4; i++) {
            key.value[i] = rest * rest * ((1 + 2 * t) * from.value[i] + t * span * leaving.value[i]) +
                           t * t * ((1 + 2 * rest) * to.value[i] - rest * span * arriving.value[i]);
        }
        done = add_key(channel, key);
    }
    return done;
}

static struct track find_tangents(const struct importer *importer, size_t clip, struct track track) {
    size_t number = 0;
    struct track tangents = {NULL, track.property, track.tick_rate};
    if (gltf_find_twin(importer->gltf, clip, &number) && number < importer->source->mNumAnimations) {
        const struct aiAnimation *twin = importer->source->mAnimations[number];
        for (unsigned i = 0; i < twin->mNumChannels && !tangents.source; i++) {
            if (strcmp(twin->mChannels[i]->mNodeName.data, track.source->mNodeName.data) == 0) {
                tangents.source = twin->mChannels[i];
            }
        }
    }
    return tangents;
}

static bool add_keys(const struct importer *importer, size_t clip, struct track track, struct model_channel *channel) {
    enum gltf_interpolation interpolation =
        importer->gltf ? gltf_interpolation(importer->gltf, clip, track.source->mNodeName.data, track.property)
                       : GLTF_LINEAR;
    struct track tangents = interpolation == GLTF_CUBIC ? find_tangents(importer, clip, track) : (struct track){0};
    bool cubic = key_count(tangents) / 3 >= key_count(track);
    bool done = true;
    for (unsigned i = 0; done && i < key_count(track); i++) {
        if (interpolation == GLTF_STEP && i > 0) {
            struct model_key held = key_at(track, i - 1);
            held.time = nextafterf(key_at(track, i).time, -INFINITY);
            done = add_key(channel, held);
        }
        done = done && (cubic ? add_cubic_span(channel, track, tangents, i) : add_key(channel, key_at(track, i)));
    }
    return done;
}

static bool add_channel(const struct importer *importer, size_t number, struct track track, struct model_clip *clip) {
    size_t node = 0;
    if (!name_table_find(&importer->nodes, track.source->mNodeName.data, &node)) {
        return true;
    }
    struct model_channel channel = {.node = (int)node, .property = track.property};
    if (!add_keys(importer, number, track, &channel) ||
        (channel.keys.count > 0 && !LIST_PUSH(clip->channels, channel))) {
        free(channel.keys.items);
        return false;
    }
    if (channel.keys.count > 0) {
        clip->duration = fmaxf(clip->duration, LIST_LAST(channel.keys)->time);
    }
    return true;
}

static bool add_clip(const struct importer *importer, size_t number) {
    const struct aiAnimation *source = importer->source->mAnimations[number];
    struct model *model = importer->builder->model;
    if (!LIST_PUSH(model->clips, (struct model_clip){0})) {
        return false;
    }
    struct model_clip *clip = LIST_LAST(model->clips);
    clip->name = strdup(source->mName.data);
    bool done = clip->name != NULL;
    double tick_rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : DEFAULT_TICK_RATE;
    for (unsigned i = 0; i < source->mNumChannels; i++) {
        for (enum model_property property = MODEL_TRANSLATION; done && property <= MODEL_SCALE; property++) {
            done = add_channel(importer, number, (struct track){source->mChannels[i], property, tick_rate}, clip);
        }
    }
    return done;
}

bool import_clips(struct importer *importer) {
    size_t count = importer->source->mNumAnimations;
    if (importer->gltf && importer->gltf->clip_count < count) {
        count = importer->gltf->clip_count;
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_clip(importer, i)) {
            return FAIL_IMPORT(importer, "out of memory");
        }
    }
    return true;
}
