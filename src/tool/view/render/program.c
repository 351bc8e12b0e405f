#include "view/render/program.h"

#include "view/embedded.h"

#define LOG_SIZE 1024

static bool attach_shader(GLuint program, GLenum stage, const char *name, const char *definitions,
                          struct report *report) {
    const char *sources[] = {(const char *)embedded_find("common.glsl")->bytes, definitions, "\n#line 1\n",
                             (const char *)embedded_find(name)->bytes};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 4, sources, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    char log[LOG_SIZE] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled == GL_TRUE || FAIL(report, whole_file(name), "the graphics driver refused this shader: %s", log);
}

bool program_create(GLuint *program, const char *vertex, const char *fragment, const char *definitions,
                    struct report *report) {
    *program = glCreateProgram();
    if (!attach_shader(*program, GL_VERTEX_SHADER, vertex, definitions, report) ||
        !attach_shader(*program, GL_FRAGMENT_SHADER, fragment, definitions, report)) {
        return false;
    }
    glLinkProgram(*program);
    GLint linked = GL_FALSE;
    char log[LOG_SIZE] = "";
    glGetProgramiv(*program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(*program, sizeof log, NULL, log);
    return linked == GL_TRUE || FAIL(report, whole_file(fragment), "the graphics driver cannot link it: %s", log);
}

void program_set_int(GLuint program, const char *name, int value) {
    glUniform1i(glGetUniformLocation(program, name), value);
}

void program_set_float(GLuint program, const char *name, float value) {
    glUniform1f(glGetUniformLocation(program, name), value);
}

void program_set_vec3(GLuint program, const char *name, vec3s value) {
    glUniform3fv(glGetUniformLocation(program, name), 1, value.raw);
}

void program_set_vec4(GLuint program, const char *name, vec4s value) {
    glUniform4fv(glGetUniformLocation(program, name), 1, value.raw);
}

void program_set_matrices(GLuint program, const char *name, const mat4s *values, int count) {
    glUniformMatrix4fv(glGetUniformLocation(program, name), count, GL_FALSE, values->raw[0]);
}

void program_feed_input(GLuint location, GLint width, GLenum type, size_t stride, size_t offset) {
    glEnableVertexAttribArray(location);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer */
    glVertexAttribPointer(location, width, type, GL_FALSE, (GLsizei)stride, (const void *)offset);
}

GLuint texture_create(GLint stored_as, GLenum format, int width, int height, const unsigned char *pixels) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, stored_as, width, height, 0, format, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}
