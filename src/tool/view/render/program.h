/* Shader programs, from the files in shaders/, which the build embeds. */
#ifndef VIEW_RENDER_PROGRAM_H
#define VIEW_RENDER_PROGRAM_H

#include "io/report.h"
#include "view/render/vectors.h"

#include <epoxy/gl.h>

/* Takes two file names. Each is compiled after common.glsl and `definitions`, which is source text. */
bool program_create(GLuint *program, const char *vertex, const char *fragment, const char *definitions,
                    struct report *report);

/* These need the program to be in use. */
void program_set_int(GLuint program, const char *name, int value);
void program_set_float(GLuint program, const char *name, float value);
void program_set_vec3(GLuint program, const char *name, vec3s value);
void program_set_vec4(GLuint program, const char *name, vec4s value);
void program_set_matrices(GLuint program, const char *name, const mat4s *values, int count);

/* Feeds an input from the bound array buffer. */
void program_feed_input(GLuint location, GLint width, GLenum type, size_t stride, size_t offset);

/* Makes a 2D texture and leaves it bound, filtered, with mipmaps, and repeating. */
GLuint texture_create(GLint stored_as, GLenum format, int width, int height, const unsigned char *pixels);

#endif
