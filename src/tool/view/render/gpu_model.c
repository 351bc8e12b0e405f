#include "view/render/gpu_model.h"

#include <stdlib.h>

/* As in surface.vert. */
enum input_location {
    INPUT_POSITION,
    INPUT_NORMAL,
    INPUT_UV,
    INPUT_COLOR,
    INPUT_JOINTS,
    INPUT_WEIGHTS
};

static bool is_white(const float color[4]) { return color[0] == 1 && color[1] == 1 && color[2] == 1; }

static bool is_colored(const struct model_mesh *mesh) {
    for (size_t i = 0; i < mesh->looks.count; i++) {
        if (!is_white(mesh->looks.items[i].color)) {
            return true;
        }
    }
    return false;
}

static bool is_unpainted(const struct model *model, const struct model_mesh *mesh) {
    if (mesh->material == MODEL_NONE) {
        return true;
    }
    const struct model_material *material = &model->materials.items[mesh->material];
    return material->texture == MODEL_NONE && is_white(material->color) && material->alpha != MODEL_MASK &&
           material->alpha != MODEL_BLEND;
}

static GLuint create_sampler(struct model_sampler wanted) {
    static const GLint WRAPS[] = {
        [MODEL_REPEAT] = GL_REPEAT, [MODEL_CLAMP] = GL_CLAMP_TO_EDGE, [MODEL_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint FILTERS[][2] = {[MODEL_MIPMAPS_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
                                       [MODEL_MIPMAPS_NEAREST] = {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
                                       [MODEL_MIPMAPS_NONE] = {GL_LINEAR, GL_NEAREST}};
    GLuint sampler = 0;
    glGenSamplers(1, &sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, WRAPS[wanted.wraps[0]]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, WRAPS[wanted.wraps[1]]);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, FILTERS[wanted.mipmaps][wanted.nearest_minified]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, FILTERS[MODEL_MIPMAPS_NONE][wanted.nearest_magnified]);
    return sampler;
}

static void fill_buffer(GLenum target, GLuint buffer, const void *items, size_t bytes) {
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)bytes, items, GL_STATIC_DRAW);
}

static void upload_mesh(struct gpu_mesh *gpu, const struct model_mesh *mesh) {
    glGenVertexArrays(1, &gpu->array);
    glBindVertexArray(gpu->array);
    glGenBuffers(COUNT_OF(gpu->buffers), gpu->buffers);
    fill_buffer(GL_ARRAY_BUFFER, gpu->buffers[0], mesh->positions.items, mesh->positions.count * sizeof(fh_vec3));
    program_feed_input(INPUT_POSITION, 3, GL_FLOAT, sizeof(fh_vec3), 0);
    /* An input that is not fed reads as zeros, and a normal of zeros is shaded flat. */
    if (mesh->looks.count > 0) {
        size_t stride = sizeof(struct model_look);
        fill_buffer(GL_ARRAY_BUFFER, gpu->buffers[1], mesh->looks.items, mesh->looks.count * stride);
        program_feed_input(INPUT_NORMAL, 3, GL_FLOAT, stride, offsetof(struct model_look, normal));
        program_feed_input(INPUT_UV, 2, GL_FLOAT, stride, offsetof(struct model_look, uv));
        program_feed_input(INPUT_COLOR, 4, GL_FLOAT, stride, offsetof(struct model_look, color));
        program_feed_input(INPUT_JOINTS, 4, GL_UNSIGNED_BYTE, stride, offsetof(struct model_look, joints));
        program_feed_input(INPUT_WEIGHTS, 4, GL_FLOAT, stride, offsetof(struct model_look, weights));
    }
    fill_buffer(GL_ELEMENT_ARRAY_BUFFER, gpu->buffers[2], mesh->indices.items, mesh->indices.count * sizeof(uint32_t));
}

struct gpu_model *gpu_model_create(const struct model *model) {
    struct gpu_model *gpu = calloc(1, sizeof *gpu);
    if (gpu == NULL) {
        return NULL;
    }
    gpu->model = model;
    /* One spare, because calloc may give null for none. */
    gpu->meshes = calloc(model->meshes.count + 1, sizeof *gpu->meshes);
    gpu->textures = calloc(model->textures.count + 1, sizeof *gpu->textures);
    gpu->samplers = calloc(model->materials.count + 1, sizeof *gpu->samplers);
    if (gpu->meshes == NULL || gpu->textures == NULL || gpu->samplers == NULL || !pose_create(&gpu->pose, model)) {
        gpu_model_destroy(gpu);
        return NULL;
    }
    for (size_t i = 0; i < model->meshes.count; i++) {
        upload_mesh(&gpu->meshes[i], &model->meshes.items[i]);
        gpu->meshes[i].blank = is_unpainted(model, &model->meshes.items[i]);
        gpu->meshes[i].colored = is_colored(&model->meshes.items[i]);
    }
    for (size_t i = 0; i < model->materials.count; i++) {
        gpu->samplers[i] = create_sampler(model->materials.items[i].sampler);
        gpu->blends = gpu->blends || model->materials.items[i].alpha == MODEL_BLEND;
    }
    for (size_t i = 0; i < model->textures.count; i++) {
        const struct model_texture *texture = &model->textures.items[i];
        gpu->textures[i] = texture_create(GL_SRGB8_ALPHA8, GL_RGBA, texture->width, texture->height, texture->pixels);
    }
    return gpu;
}

void gpu_model_destroy(struct gpu_model *gpu) {
    if (gpu == NULL) {
        return;
    }
    for (size_t i = 0; gpu->meshes != NULL && i < gpu->model->meshes.count; i++) {
        glDeleteVertexArrays(1, &gpu->meshes[i].array);
        glDeleteBuffers(COUNT_OF(gpu->meshes[i].buffers), gpu->meshes[i].buffers);
    }
    if (gpu->textures != NULL) {
        glDeleteTextures((GLsizei)gpu->model->textures.count, gpu->textures);
    }
    if (gpu->samplers != NULL) {
        glDeleteSamplers((GLsizei)gpu->model->materials.count, gpu->samplers);
    }
    pose_destroy(&gpu->pose);
    free(gpu->meshes);
    free(gpu->textures);
    free(gpu->samplers);
    free(gpu);
}
