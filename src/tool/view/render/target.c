#include "view/render/target.h"

#include "io/list.h"

#include <stb_image_write.h>
#include <stdlib.h>

#define SAMPLES 4 /* Every OpenGL 3.3 has as many. */
#define DRAFT_PIXELS (960.0 * 540)
#define CHANNELS 3

static bool attach(GLuint storage, GLenum attachment, int width, int height, GLsizei samples) {
    GLenum format = attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT24 : GL_RGBA8;
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

bool target_resize(struct target *target, int width, int height, bool draft, struct report *report) {
    if (width == target->width && height == target->height && draft == target->draft) {
        return true;
    }
    target_destroy(target);
    double scale = draft ? fmin(1, sqrt(DRAFT_PIXELS / width / height)) : 1;
    int scene_width = (int)ceil(width * scale);
    int scene_height = (int)ceil(height * scale);
    GLsizei samples = draft ? 0 : SAMPLES;
    *target = (struct target){
        .width = width, .height = height, .draft = draft, .scene_width = scene_width, .scene_height = scene_height};
    glGenRenderbuffers(COUNT_OF(target->storage), target->storage);
    glGenFramebuffers(1, &target->sampled);
    glGenFramebuffers(1, &target->resolved);
    glBindFramebuffer(GL_FRAMEBUFFER, target->sampled);
    bool complete = attach(target->storage[0], GL_COLOR_ATTACHMENT0, scene_width, scene_height, samples) &&
                    attach(target->storage[1], GL_DEPTH_ATTACHMENT, scene_width, scene_height, samples);
    glBindFramebuffer(GL_FRAMEBUFFER, target->resolved);
    complete = complete && attach(target->storage[2], GL_COLOR_ATTACHMENT0, width, height, 0);
    return complete || FAIL(report, whole_file(NULL), "the graphics driver cannot draw %dx%d pixels", width, height);
}

void target_destroy(struct target *target) {
    glDeleteFramebuffers(1, &target->sampled);
    glDeleteFramebuffers(1, &target->resolved);
    glDeleteRenderbuffers(COUNT_OF(target->storage), target->storage);
    *target = (struct target){0};
}

void target_begin(const struct target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->sampled);
    glViewport(0, 0, target->scene_width, target->scene_height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void target_resolve(const struct target *target) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->sampled);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->resolved);
    glBlitFramebuffer(0, 0, target->scene_width, target->scene_height, 0, 0, target->width, target->height,
                      GL_COLOR_BUFFER_BIT, target->draft ? GL_LINEAR : GL_NEAREST);
    glViewport(0, 0, target->width, target->height);
}

void target_copy_to_window(const struct target *target) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, target->width, target->height, 0, 0, target->width, target->height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

unsigned char *target_read(const struct target *target) {
    size_t row_bytes = (size_t)target->width * CHANNELS;
    unsigned char *pixels = malloc(row_bytes * (size_t)target->height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolved);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    for (int row = 0; pixels != NULL && row < target->height; row++) {
        glReadPixels(0, target->height - 1 - row, target->width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     pixels + (size_t)row * row_bytes);
    }
    return pixels;
}

/* The stream keeps a failure for output_check to find. */
static void write_bytes(void *file, void *bytes, int count) { (void)fwrite(bytes, 1, (size_t)count, file); }

bool target_write_png(const struct target *target, const struct output *output, struct report *report) {
    unsigned char *pixels = target_read(target);
    bool encoded = pixels != NULL && stbi_write_png_to_func(write_bytes, output->file, target->width, target->height,
                                                            CHANNELS, pixels, 0);
    free(pixels);
    return encoded ? output_check(output, report) : FAIL_MEMORY(report, whole_file(output->name));
}
