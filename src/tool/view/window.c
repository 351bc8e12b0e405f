#include "view/window.h"

#include <epoxy/gl.h>

#define DEFAULT_WIDTH 1280
#define DEFAULT_HEIGHT 720
#define NEEDED_VERSION 33
#define ADVICE "`foothold run` needs no window"

/* With no display, SDL falls back on a driver that shows nothing, and play would seem to hang. */
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    bool blind = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    const char *wanted = SDL_getenv("SDL_VIDEODRIVER");
    return !blind || (wanted != NULL && SDL_strcmp(wanted, driver) == 0);
}

static bool create_context(struct window *window, const struct window_def *def) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, NEEDED_VERSION / 10);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, NEEDED_VERSION % 10);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | (def->hidden ? SDL_WINDOW_HIDDEN : 0);
    /* A size that was asked for is in pixels, however fine the display's are. */
    flags |= def->width == 0 && !def->hidden ? SDL_WINDOW_ALLOW_HIGHDPI : 0;
    window->handle = SDL_CreateWindow(def->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      def->width > 0 ? def->width : DEFAULT_WIDTH,
                                      def->height > 0 ? def->height : DEFAULT_HEIGHT, flags);
    window->context = window->handle != NULL ? SDL_GL_CreateContext(window->handle) : NULL;
    return window->context != NULL;
}

bool window_open(struct window *window, const struct window_def *def, struct report *report) {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display()) {
        return FAIL(report, whole_file(NULL), "there is no display to open a window on; " ADVICE);
    }
    if (!create_context(window, def)) {
        return FAIL(report, whole_file(NULL), "this display has no OpenGL 3.3 (%s); " ADVICE, SDL_GetError());
    }
    int version = epoxy_gl_version();
    if (version < NEEDED_VERSION) {
        SDL_GL_DeleteContext(window->context);
        window->context = NULL;
        return FAIL(report, whole_file(NULL), "this display has no OpenGL 3.3 (only %d.%d); " ADVICE, version / 10,
                    version % 10);
    }
    SDL_GL_SetSwapInterval(1);
    /* Otherwise holding a key may open an input method's menu. */
    SDL_StopTextInput();
    return true;
}

void window_close(struct window *window) {
    if (window->context != NULL) {
        SDL_GL_DeleteContext(window->context);
    }
    if (window->handle != NULL) {
        SDL_DestroyWindow(window->handle);
    }
    SDL_Quit();
    *window = (struct window){0};
}

void window_toggle_full_screen(const struct window *window) {
    bool full = (SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN) != 0;
    SDL_SetWindowFullscreen(window->handle, full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}
