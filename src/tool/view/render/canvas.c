#include "view/render/canvas.h"

#include <stdlib.h>

#define LINES_IN_PICTURE 45 /* How many times the text's height goes into the picture's. */
#define LEAST_TEXT_HEIGHT 12
#define BASELINE_DROP 0.31F /* From the middle of a capital, in text heights. */
#define EDGE_BLUR 1.0F      /* pixels */

/* A parallelogram, and what the shader is to draw in it. */
struct quad {
    vec2s centre, across, down; /* The last two reach from the centre to a side. */
    vec2s local_centre, local_reach;
    vec3s shape;
    canvas_color color;
};

bool canvas_create(struct canvas *canvas, struct report *report) {
    glGenVertexArrays(1, &canvas->array);
    glBindVertexArray(canvas->array);
    glGenBuffers(1, &canvas->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    size_t stride = sizeof(struct canvas_vertex);
    program_feed_input(0, 2, GL_FLOAT, stride, offsetof(struct canvas_vertex, position));
    program_feed_input(1, 2, GL_FLOAT, stride, offsetof(struct canvas_vertex, local));
    program_feed_input(2, 3, GL_FLOAT, stride, offsetof(struct canvas_vertex, shape));
    program_feed_input(3, 4, GL_FLOAT, stride, offsetof(struct canvas_vertex, color));
    return program_create(&canvas->program, "canvas.vert", "canvas.frag", "", report);
}

void canvas_destroy(struct canvas *canvas) {
    font_destroy(&canvas->font);
    glDeleteProgram(canvas->program);
    glDeleteVertexArrays(1, &canvas->array);
    glDeleteBuffers(1, &canvas->buffer);
    free(canvas->vertices.items);
}

void canvas_begin(struct canvas *canvas, int width, int height) {
    canvas->width = (float)width;
    canvas->height = (float)height;
    canvas->em = glm_clamp(roundf(canvas->height / LINES_IN_PICTURE), LEAST_TEXT_HEIGHT, FONT_MAX_HEIGHT);
    canvas->vertices.count = 0;
    canvas->out_of_memory = false;
    if (canvas->font.height != (int)canvas->em) {
        font_destroy(&canvas->font);
        canvas->out_of_memory = !font_create(&canvas->font, (int)canvas->em, SYSTEM_FONTS);
    }
}

static void add_quad(struct canvas *canvas, const struct quad *quad) {
    static const float CORNERS[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    struct canvas_vertex vertex = {.shape = {quad->shape.x, quad->shape.y, quad->shape.z}};
    for (unsigned channel = 0; channel < 4; channel++) {
        vertex.color[channel] = (float)(quad->color >> (24 - 8 * channel) & UINT8_MAX) / UINT8_MAX;
    }
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++) {
        float x = CORNERS[i][0];
        float y = CORNERS[i][1];
        vertex.position[0] = 2 * (quad->centre.x + quad->across.x * x + quad->down.x * y) / canvas->width - 1;
        vertex.position[1] = 1 - 2 * (quad->centre.y + quad->across.y * x + quad->down.y * y) / canvas->height;
        vertex.local[0] = quad->local_centre.x + quad->local_reach.x * x;
        vertex.local[1] = quad->local_centre.y + quad->local_reach.y * y;
        if (!LIST_PUSH(canvas->vertices, vertex)) {
            canvas->out_of_memory = true;
        }
    }
}

/* `shape` is half the size and the corners' radius. The box's width lies along `direction`. */
static void add_rounded_box(struct canvas *canvas, vec2s centre, vec2s direction, vec3s shape, canvas_color color) {
    vec2s reach = {{shape.x + EDGE_BLUR, shape.y + EDGE_BLUR}};
    add_quad(canvas, &(struct quad){.centre = centre,
                                    .across = glms_vec2_scale(direction, reach.x),
                                    .down = {{-direction.y * reach.y, direction.x * reach.y}},
                                    .local_reach = reach,
                                    .shape = shape,
                                    .color = color});
}

void canvas_box(struct canvas *canvas, vec2s corner, vec2s size, float radius, canvas_color color) {
    vec2s half = glms_vec2_scale(size, 0.5F);
    add_rounded_box(canvas, glms_vec2_add(corner, half), (vec2s){{1, 0}}, (vec3s){{half.x, half.y, radius}}, color);
}

void canvas_line(struct canvas *canvas, vec2s from, vec2s to, float thickness, canvas_color color) {
    float length = glms_vec2_distance(from, to);
    vec2s direction = length > 0 ? glms_vec2_divs(glms_vec2_sub(to, from), length) : (vec2s){{1, 0}};
    vec3s shape = {{(length + thickness) / 2, thickness / 2, thickness / 2}};
    add_rounded_box(canvas, glms_vec2_lerp(from, to, 0.5F), direction, shape, color);
}

void canvas_text(struct canvas *canvas, vec2s start, const char *text, canvas_color color) {
    float baseline = start.y + BASELINE_DROP * canvas->em;
    for (; *text != '\0'; text++) {
        const stbtt_bakedchar *letter = font_letter(&canvas->font, *text);
        vec2s half = {{(float)(letter->x1 - letter->x0) / 2, (float)(letter->y1 - letter->y0) / 2}};
        /* On whole pixels, letters stay sharp. */
        vec2s corner = {{roundf(start.x + letter->xoff), roundf(baseline + letter->yoff)}};
        vec2s in_sheet = {{(float)letter->x0 + half.x, (float)letter->y0 + half.y}};
        add_quad(canvas, &(struct quad){.centre = glms_vec2_add(corner, half),
                                        .across = {{half.x, 0}},
                                        .down = {{0, half.y}},
                                        .local_centre = glms_vec2_divs(in_sheet, FONT_SHEET_PIXELS),
                                        .local_reach = glms_vec2_divs(half, FONT_SHEET_PIXELS),
                                        .color = color});
        start.x += roundf(letter->xadvance);
    }
}

float canvas_text_width(const struct canvas *canvas, const char *text) {
    float width = 0;
    for (; *text != '\0'; text++) {
        width += roundf(font_letter(&canvas->font, *text)->xadvance);
    }
    return width;
}

bool canvas_end(struct canvas *canvas, struct report *report) {
    if (canvas->out_of_memory) {
        return FAIL_MEMORY(report, whole_file(NULL));
    }
    glUseProgram(canvas->program);
    glBindTexture(GL_TEXTURE_2D, canvas->font.texture);
    glBindVertexArray(canvas->array);
    glBindBuffer(GL_ARRAY_BUFFER, canvas->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(canvas->vertices.count * sizeof(struct canvas_vertex)),
                 canvas->vertices.items, GL_STREAM_DRAW);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)canvas->vertices.count);
    glDisable(GL_BLEND);
    return true;
}
