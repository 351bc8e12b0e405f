#include "view/render/font.h"

#include <SDL.h>
#include <stb_easy_font.h>
#include <stdlib.h>

#define PLAIN_LINE 12 /* The plain font's line and baseline, in its own dots. */
#define PLAIN_BASELINE 7
#define PLAIN_MAX_BOXES 32 /* in one letter */
#define PLAIN_COLUMNS 12   /* letters across the sheet */

const char *const SYSTEM_FONTS[] = {
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/usr/local/share/fonts/dejavu/DejaVuSans.ttf",
    "/System/Library/Fonts/Supplemental/Verdana.ttf",
    NULL,
};

static bool bake_truetype(struct font *font, const char *path, unsigned char *sheet) {
    unsigned char *file = SDL_LoadFile(path, NULL);
    bool baked = file != NULL && stbtt_BakeFontBitmap(file, 0, (float)font->height, sheet, FONT_SHEET_PIXELS,
                                                      FONT_SHEET_PIXELS, FONT_FIRST, FONT_COUNT, font->letters) > 0;
    SDL_free(file);
    return baked;
}

static void bake_plain_letter(struct font *font, int index, unsigned char *sheet) {
    int dot = SDL_max(1, font->height / PLAIN_LINE);
    int cell = dot * (PLAIN_LINE + 1);
    int left = index % PLAIN_COLUMNS * cell;
    int top = index / PLAIN_COLUMNS * cell;
    char text[] = {(char)(FONT_FIRST + index), '\0'};
    /* Four corners for each box, clockwise from the top left. Each is x, y, z and a colour. */
    float boxes[PLAIN_MAX_BOXES][4][4] = {0};
    int count = stb_easy_font_print(0, 0, text, NULL, boxes, sizeof boxes);
    for (int i = 0; i < count; i++) {
        for (int y = (int)boxes[i][0][1] * dot; y < (int)boxes[i][2][1] * dot; y++) {
            for (int x = (int)boxes[i][0][0] * dot; x < (int)boxes[i][2][0] * dot; x++) {
                sheet[(top + y) * FONT_SHEET_PIXELS + left + x] = UINT8_MAX;
            }
        }
    }
    font->letters[index] = (stbtt_bakedchar){
        .x0 = (unsigned short)left,
        .y0 = (unsigned short)top,
        .x1 = (unsigned short)(left + cell - dot),
        .y1 = (unsigned short)(top + stb_easy_font_height(text) * dot),
        .yoff = (float)(-PLAIN_BASELINE * dot),
        .xadvance = (float)(stb_easy_font_width(text) * dot),
    };
}

bool font_create(struct font *font, int height, const char *const *paths) {
    unsigned char *sheet = calloc(FONT_SHEET_PIXELS, FONT_SHEET_PIXELS);
    if (sheet == NULL) {
        return false;
    }
    font->height = height;
    while (*paths != NULL && !bake_truetype(font, *paths, sheet)) {
        paths++;
    }
    if (*paths == NULL) {
        stb_easy_font_spacing(0);
        for (int i = 0; i < FONT_COUNT; i++) {
            bake_plain_letter(font, i, sheet);
        }
    }
    font->texture = texture_create(GL_R8, GL_RED, FONT_SHEET_PIXELS, FONT_SHEET_PIXELS, sheet);
    free(sheet);
    return true;
}

void font_destroy(struct font *font) {
    glDeleteTextures(1, &font->texture);
    *font = (struct font){0};
}

const stbtt_bakedchar *font_letter(const struct font *font, char byte) {
    int index = (unsigned char)byte - FONT_FIRST;
    return &font->letters[index >= 0 && index < FONT_COUNT ? index : '?' - FONT_FIRST];
}
