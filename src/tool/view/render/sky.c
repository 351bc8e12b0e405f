#include "view/render/sky.h"

#include <stb_perlin.h>
#include <stdlib.h>

#define CLOUD_PIXELS 256
#define CLOUD_COARSEST 4 /* Cells across the texture. Each octave has twice as many, so all of them tile. */
#define CLOUD_FINEST 64
#define DRIFT_PERIOD 600.0 /* s for the clouds to move by one tile */

static unsigned char cloud_density(int column, int row) {
    float sum = 0;
    for (int cells = CLOUD_COARSEST; cells <= CLOUD_FINEST; cells *= 2) {
        float scale = (float)cells / CLOUD_PIXELS;
        float noise = stb_perlin_noise3((float)column * scale, (float)row * scale, 0.5F, cells, cells, 0);
        sum += noise * CLOUD_COARSEST / (float)cells;
    }
    return (unsigned char)(255 * glm_clamp_zo(0.5F + 0.55F * sum));
}

bool sky_create(struct sky *sky, struct report *report) {
    unsigned char *pixels = malloc((size_t)CLOUD_PIXELS * CLOUD_PIXELS);
    if (pixels == NULL) {
        return FAIL_MEMORY(report, whole_file(NULL));
    }
    for (int i = 0; i < CLOUD_PIXELS * CLOUD_PIXELS; i++) {
        pixels[i] = cloud_density(i % CLOUD_PIXELS, i / CLOUD_PIXELS);
    }
    sky->clouds = texture_create(GL_R8, GL_RED, CLOUD_PIXELS, CLOUD_PIXELS, pixels);
    free(pixels);
    glGenVertexArrays(1, &sky->array);
    return program_create(&sky->program, "sky.vert", "sky.frag", "", report);
}

void sky_destroy(struct sky *sky) {
    glDeleteProgram(sky->program);
    glDeleteVertexArrays(1, &sky->array);
    glDeleteTextures(1, &sky->clouds);
}

void sky_draw(const struct sky *sky, const struct frame *frame, const struct sun *sun) {
    const struct lens *lens = &frame->lens;
    float half_height = tanf(lens->fov / 2);
    glUseProgram(sky->program);
    program_set_vec3(sky->program, "forward", to_vec3s(lens->view.forward));
    program_set_vec3(sky->program, "right", glms_vec3_scale(to_vec3s(lens->view.right), half_height * lens->aspect));
    program_set_vec3(sky->program, "up", glms_vec3_scale(to_vec3s(lens->view.up), half_height));
    program_set_vec3(sky->program, "sun_direction", sun->direction);
    program_set_float(sky->program, "drift", (float)fmod(frame->seconds / DRIFT_PERIOD, 1));
    glBindTexture(GL_TEXTURE_2D, sky->clouds);
    glBindVertexArray(sky->array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
