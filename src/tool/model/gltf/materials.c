/* The base colour, texture, sampler and alpha mode of each material. */
#include "model/gltf/gltf.h"

#include <string.h>

/* glTF's numbers, which are OpenGL's. */
enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648
};

static enum model_wrap wrap_of(int wrap) {
    return wrap == CLAMP_TO_EDGE ? MODEL_CLAMP : wrap == MIRRORED_REPEAT ? MODEL_MIRROR : MODEL_REPEAT;
}

static struct model_sampler sampler_of(const struct gltf_material *source) {
    int filter = source->min_filter;
    struct model_sampler sampler = {.wraps = {wrap_of(source->wrap_s), wrap_of(source->wrap_t)},
                                    .nearest_magnified = source->mag_filter == NEAREST,
                                    .nearest_minified = filter == NEAREST || filter == NEAREST_MIPMAP_NEAREST ||
                                                        filter == NEAREST_MIPMAP_LINEAR};
    if (filter == NEAREST || filter == LINEAR) {
        sampler.mipmaps = MODEL_MIPMAPS_NONE;
    } else if (filter == NEAREST_MIPMAP_NEAREST || filter == LINEAR_MIPMAP_NEAREST) {
        sampler.mipmaps = MODEL_MIPMAPS_NEAREST;
    }
    return sampler;
}

static enum model_alpha alpha_of(const char *mode) {
    return strcmp(mode, "MASK") == 0 ? MODEL_MASK : strcmp(mode, "BLEND") == 0 ? MODEL_BLEND : MODEL_OPAQUE;
}

static bool add_material(struct gltf *gltf, const struct gltf_material *source) {
    struct builder *builder = gltf->builder;
    if (!builder_add_material(builder, source->name)) {
        return false;
    }
    struct model_material *material = LIST_LAST(builder->model->materials);
    builder_set_color(material->color, source->color[0], source->color[1], source->color[2], source->color[3]);
    material->alpha = alpha_of(source->alpha_mode);
    material->cutoff = (float)source->alpha_cutoff;
    material->sampler = sampler_of(source);
    if (source->texture != GLTF_NONE && source->image < 0) {
        report_warning(builder->report, whole_file(builder->path),
                       "cannot decode the texture numbered %d, as it has no PNG, JPEG or WebP form" TEXTURE_STAND_IN,
                       source->texture);
    }
    return source->image < 0 || gltf_storage_image(&gltf->storage, source->image, &material->texture);
}

bool gltf_add_materials(struct gltf *gltf) {
    for (size_t i = 0; gltf->builder->detail == MODEL_LOOKS && i < gltf->document->materials.count; i++) {
        if (!add_material(gltf, &gltf->document->materials.items[i])) {
            return false;
        }
    }
    return true;
}
