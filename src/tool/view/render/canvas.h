/* Boxes, lines and text, drawn over the picture. Places are pixels from its top left corner. */
#ifndef VIEW_RENDER_CANVAS_H
#define VIEW_RENDER_CANVAS_H

#include "io/list.h"
#include "view/render/font.h"

/* 0xRRGGBBAA, in sRGB. */
typedef uint32_t canvas_color;

struct canvas_vertex {
    float position[2], local[2], shape[3], color[4];
};

struct canvas {
    GLuint program, array, buffer;
    struct font font;
    float width, height;
    float em; /* The height of text, which follows the picture's. Lay things out in it. */
    LIST(struct canvas_vertex) vertices;
    bool out_of_memory;
};

/* It starts as all zeros, and needs destroying even if this fails. */
bool canvas_create(struct canvas *canvas, struct report *report);
void canvas_destroy(struct canvas *canvas);

void canvas_begin(struct canvas *canvas, int width, int height);
void canvas_box(struct canvas *canvas, vec2s corner, vec2s size, float radius, canvas_color color);
/* With round ends, so one of no length is a dot. */
void canvas_line(struct canvas *canvas, vec2s from, vec2s to, float thickness, canvas_color color);
/* `start` is the left end of the text, halfway up. */
void canvas_text(struct canvas *canvas, vec2s start, const char *text, canvas_color color);
float canvas_text_width(const struct canvas *canvas, const char *text);
/* Draws it all into the bound framebuffer. */
bool canvas_end(struct canvas *canvas, struct report *report);

#endif
