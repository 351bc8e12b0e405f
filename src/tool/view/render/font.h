/* Printable ASCII at one size, in a texture. It is the system's sans-serif, or stb's plain font if none is found. */
#ifndef VIEW_RENDER_FONT_H
#define VIEW_RENDER_FONT_H

#include "view/render/program.h"

#include <stb_truetype.h>

#define FONT_FIRST ' '
#define FONT_COUNT 95
#define FONT_SHEET_PIXELS 1024
#define FONT_MAX_HEIGHT 64 /* pixels */

struct font {
    GLuint texture;
    int height; /* pixels */
    stbtt_bakedchar letters[FONT_COUNT];
};

/* `paths` are TrueType files to try, and end with a null. False if there is no memory. */
bool font_create(struct font *font, int height, const char *const *paths);
void font_destroy(struct font *font);
/* A byte that it lacks gives a question mark. */
const stbtt_bakedchar *font_letter(const struct font *font, char byte);

extern const char *const SYSTEM_FONTS[];

#endif
