/* The window and its OpenGL 3.3 context. */
#ifndef VIEW_WINDOW_H
#define VIEW_WINDOW_H

#include "io/report.h"

#include <SDL.h>

struct window {
    SDL_Window *handle;
    SDL_GLContext context; /* Null until OpenGL can be called. */
};

struct window_def {
    const char *title;
    int width, height; /* 0: a size that suits the display. */
    bool hidden;
};

/* It starts as all zeros, and needs closing even if this fails. */
bool window_open(struct window *window, const struct window_def *def, struct report *report);
void window_close(struct window *window);
void window_toggle_full_screen(const struct window *window);

#endif
