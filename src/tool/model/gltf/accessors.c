/* Turns an accessor of any component type, dense, sparse or compressed, into floats. */
#include "model/gltf/gltf.h"

#include "io/limits.h"

#include <stdlib.h>
#include <string.h>

#define FLOAT_WHOLE_LIMIT (1U << 24U) /* A float holds every whole number up to this. */
#define MAX_ELEMENTS LIMIT_VERTICES
_Static_assert(MAX_ELEMENTS < FLOAT_WHOLE_LIMIT && 3 * LIMIT_TRIANGLES <= MAX_ELEMENTS, "indices are read as floats");

static const struct component {
    int type;
    size_t size;
    float full; /* What stands for 1 when it is normalised. */
} COMPONENTS[] = {{GLTF_INT8, 1, INT8_MAX},     {GLTF_UINT8, 1, UINT8_MAX},          {GLTF_INT16, 2, INT16_MAX},
                  {GLTF_UINT16, 2, UINT16_MAX}, {GLTF_UINT32, 4, (float)UINT32_MAX}, {GLTF_FLOAT, 4, 1}};

static const struct component *find_component(int type) {
    for (size_t i = 0; i < COUNT_OF(COMPONENTS); i++) {
        if (COMPONENTS[i].type == type) {
            return &COMPONENTS[i];
        }
    }
    return NULL;
}

static float read_number(const unsigned char *at, const struct component *component) {
    union {
        uint32_t bits;
        float real;
    } number = {0};
    for (size_t i = 0; i < component->size; i++) {
        number.bits |= (uint32_t)at[i] << (8 * i);
    }
    switch (component->type) {
    case GLTF_INT8:
        return (int8_t)number.bits;
    case GLTF_INT16:
        return (int16_t)number.bits;
    case GLTF_FLOAT:
        return number.real;
    default:
        return (float)number.bits;
    }
}

static bool allocate(struct gltf *gltf, int accessor, size_t count, size_t width, struct gltf_numbers *numbers) {
    if (count > MAX_ELEMENTS) {
        return FAIL_GLTF(gltf, "accessor %d is over the limit of %u elements", accessor, MAX_ELEMENTS);
    }
    if (count * width > gltf->numbers_left) {
        return FAIL_GLTF(gltf, "it is over the limit of %u numbers in its meshes and clips", LIMIT_GLTF_NUMBERS);
    }
    gltf->numbers_left -= count * width;
    *numbers = (struct gltf_numbers){calloc(count * width + 1, sizeof(float)), count, width};
    return numbers->items || FAIL_GLTF(gltf, "out of memory");
}

static bool fill(struct gltf *gltf, int accessor, struct gltf_array array, const struct gltf_numbers *numbers) {
    const struct component *component = find_component(array.component);
    if (!component) {
        return FAIL_GLTF(gltf, "accessor %d has the component type %d, which glTF lacks", accessor, array.component);
    }
    if (array.view == GLTF_NONE || numbers->count == 0) {
        return true;
    }
    const struct gltf_bytes *view = gltf_storage_view(&gltf->storage, array.view);
    if (!view) {
        return false;
    }
    size_t size = component->size * numbers->width;
    size_t stride = view->stride ? view->stride : size;
    if (array.offset > view->size || size > view->size - array.offset ||
        numbers->count - 1 > (view->size - array.offset - size) / stride) {
        return FAIL_GLTF(gltf, "accessor %d lies outside its buffer view", accessor);
    }
    float *to = numbers->items;
    for (size_t i = 0; i < numbers->count; i++) {
        for (size_t part = 0; part < size; part += component->size) {
            *to++ = read_number(view->data + array.offset + i * stride + part, component);
        }
    }
    return true;
}

static bool substitute(struct gltf *gltf, int accessor, const struct gltf_numbers *numbers) {
    const struct gltf_accessor *source = &gltf->document->accessors.items[accessor];
    struct gltf_numbers places = {0};
    struct gltf_numbers values = {0};
    bool done = allocate(gltf, accessor, source->sparse_count, 1, &places) &&
                allocate(gltf, accessor, source->sparse_count, numbers->width, &values) &&
                fill(gltf, accessor, source->sparse_indices, &places) &&
                fill(gltf, accessor, source->sparse_values, &values);
    for (size_t i = 0; done && i < places.count; i++) {
        done = (places.items[i] >= 0 && places.items[i] < (float)numbers->count) ||
               FAIL_GLTF(gltf, "the sparse accessor %d replaces an element that does not exist", accessor);
        if (done) {
            memcpy(&numbers->items[(size_t)places.items[i] * values.width], &values.items[i * values.width],
                   values.width * sizeof(float));
        }
    }
    free(places.items);
    free(values.items);
    return done;
}

static void normalise(const struct gltf_accessor *source, const struct gltf_numbers *numbers) {
    const struct component *component = find_component(source->dense.component);
    for (size_t i = 0; component && component->type != GLTF_FLOAT && i < numbers->count * numbers->width; i++) {
        float share = numbers->items[i] / component->full;
        numbers->items[i] = share < -1 ? -1 : share;
    }
}

static bool keep_if(bool done, struct gltf_numbers *numbers) {
    if (!done) {
        free(numbers->items);
        *numbers = (struct gltf_numbers){0};
    }
    return done;
}

static bool begin(struct gltf *gltf, int accessor, size_t count, size_t width, struct gltf_numbers *numbers) {
    size_t given = gltf->document->accessors.items[accessor].width;
    *numbers = (struct gltf_numbers){0};
    return given >= width ? allocate(gltf, accessor, count, given, numbers)
                          : FAIL_GLTF(gltf, "accessor %d has elements of %zu numbers, where %zu are needed", accessor,
                                      given, width);
}

bool gltf_read_accessor(struct gltf *gltf, int accessor, size_t width, struct gltf_numbers *numbers) {
    const struct gltf_accessor *source = &gltf->document->accessors.items[accessor];
    bool done = begin(gltf, accessor, source->count, width, numbers) && fill(gltf, accessor, source->dense, numbers) &&
                (source->sparse_count == 0 || substitute(gltf, accessor, numbers));
    if (done && source->normalized) {
        normalise(source, numbers);
    }
    return keep_if(done, numbers);
}

const struct gltf_attribute *gltf_find_attribute(const struct gltf_primitive *primitive, const char *name) {
    for (size_t i = 0; i < primitive->attributes.count; i++) {
        const struct gltf_attribute *attribute = &primitive->attributes.items[i];
        if (attribute->accessor != GLTF_NONE && strcmp(attribute->name, name) == 0) {
            return attribute;
        }
    }
    return NULL;
}

bool gltf_read_attribute(struct gltf *gltf, const struct gltf_primitive *primitive, struct draco_mesh *draco,
                         const char *name, size_t width, struct gltf_numbers *numbers) {
    const struct gltf_attribute *attribute = gltf_find_attribute(primitive, name);
    *numbers = (struct gltf_numbers){0};
    if (draco && strcmp(name, GLTF_INDICES) == 0) {
        bool done = allocate(gltf, attribute ? attribute->accessor : GLTF_NONE, draco->corner_count, 1, numbers);
        if (done) {
            draco_copy_indices(draco, numbers->items);
        }
        return done;
    }
    if (!attribute) {
        return true;
    }
    const struct gltf_accessor *source = &gltf->document->accessors.items[attribute->accessor];
    bool compressed = draco && attribute->draco_id != GLTF_NONE;
    bool is_raw = !source->normalized;
    bool done = compressed
                    ? begin(gltf, attribute->accessor, draco->vertex_count, width, numbers) &&
                          (draco_copy_attribute(draco, attribute->draco_id, numbers->width, numbers->items, &is_raw) ||
                           FAIL_GLTF(gltf, "its Draco data lacks the %s that it promises", name))
                    : gltf_read_accessor(gltf, attribute->accessor, width, numbers);
    /* Whole numbers in a colour can mean nothing else, though some exporters do not mark them as normalised. */
    if (done && is_raw && (source->normalized || strcmp(name, "COLOR_0") == 0)) {
        normalise(source, numbers);
    }
    return keep_if(done, numbers);
}
