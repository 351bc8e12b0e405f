/* The clips, with stepped and cubic keys restated as linear ones. */
#include "model/gltf/gltf.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define CUBIC_SAMPLE_RATE 60.0F  /* Hz */
#define MOST_CUBIC_SAMPLES 16.0F /* between two keys */

/* A cubic key has three values in a row. */
enum cubic_value {
    CUBIC_ARRIVING,
    CUBIC_VALUE,
    CUBIC_LEAVING,
    CUBIC_VALUE_COUNT
};

struct track {
    struct gltf_numbers times, values;
    size_t width; /* Of the property. */
    size_t count; /* Of keys. */
};

static float time_at(const struct track *track, size_t key) { return track->times.items[key * track->times.width]; }

static struct model_key key_of(const struct track *track, size_t value, float time) {
    struct model_key key = {.time = time};
    memcpy(key.value, &track->values.items[value * track->values.width], track->width * sizeof(float));
    return key;
}

/* Adds the keys from `number` up to, but not including, the next. */
static bool add_cubic_span(struct builder *builder, const struct track *track, size_t number) {
    size_t first = CUBIC_VALUE_COUNT * number;
    float start = time_at(track, number);
    struct model_key from = key_of(track, first + CUBIC_VALUE, start);
    bool done = clip_add_key(builder, from);
    if (number + 1 == track->count) {
        return done;
    }
    float span = time_at(track, number + 1) - start;
    struct model_key leaving = key_of(track, first + CUBIC_LEAVING, 0);
    struct model_key arriving = key_of(track, first + CUBIC_VALUE_COUNT + CUBIC_ARRIVING, 0);
    struct model_key to = key_of(track, first + CUBIC_VALUE_COUNT + CUBIC_VALUE, 0);
    int samples = (int)fminf(fmaxf(roundf(span * CUBIC_SAMPLE_RATE), 1), MOST_CUBIC_SAMPLES);
    for (int sample = 1; done && sample < samples; sample++) {
        float t = (float)sample / (float)samples;
        float rest = 1 - t;
        struct model_key key = {.time = start + t * span};
        for (size_t i = 0; i < track->width; i++) {
            key.value[i] = rest * rest * ((1 + 2 * t) * from.value[i] + t * span * leaving.value[i]) +
                           t * t * ((1 + 2 * rest) * to.value[i] - rest * span * arriving.value[i]);
        }
        done = clip_add_key(builder, key);
    }
    return done;
}

static bool add_keys(struct builder *builder, const struct gltf_channel *source, struct track *track) {
    /* Some exporters say cubic and write no tangents. */
    bool cubic = source->cubic && track->values.count / CUBIC_VALUE_COUNT >= track->times.count;
    track->count = track->values.count < track->times.count ? track->values.count : track->times.count;
    bool done = true;
    for (size_t i = 0; done && i < track->count; i++) {
        float time = time_at(track, i);
        if (source->stepped && i > 0) {
            done = clip_add_key(builder, key_of(track, i - 1, nextafterf(time, -INFINITY)));
        }
        done = done && (cubic ? add_cubic_span(builder, track, i) : clip_add_key(builder, key_of(track, i, time)));
    }
    return done;
}

static bool add_channel(struct gltf *gltf, const struct gltf_channel *source) {
    int node = gltf->nodes[source->node];
    if (node == MODEL_NONE) {
        return true;
    }
    struct track track = {.width = source->property == MODEL_ROTATION ? 4 : 3};
    bool done = gltf_read_accessor(gltf, source->times, 1, &track.times) &&
                gltf_read_accessor(gltf, source->values, track.width, &track.values) &&
                clip_begin_channel(gltf->builder, node, (enum model_property)source->property) &&
                add_keys(gltf->builder, source, &track);
    if (done) {
        clip_end_channel(gltf->builder);
    }
    free(track.times.items);
    free(track.values.items);
    return done;
}

bool gltf_add_clips(struct gltf *gltf) {
    bool done = true;
    for (size_t i = 0; done && i < gltf->document->animations.count; i++) {
        const struct gltf_animation *source = &gltf->document->animations.items[i];
        done = clip_begin(gltf->builder, source->name);
        for (size_t j = 0; done && j < source->channels.count; j++) {
            done = add_channel(gltf, &source->channels.items[j]);
        }
    }
    return done;
}
