#include "view/display.h"

#include "view/markers.h"

#include <stdlib.h>

static bool draws_in_software(void) {
    static const char *const NAMES[] = {"llvmpipe", "softpipe", "SwiftShader", "Software"};
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    bool found = false;
    for (size_t i = 0; renderer != NULL && i < COUNT_OF(NAMES); i++) {
        found = found || SDL_strstr(renderer, NAMES[i]) != NULL;
    }
    return found;
}

bool display_open(struct display *display, const struct window_def *def, struct report *report) {
    if (!window_open(&display->window, def, report)) {
        return false;
    }
    display->draft = draws_in_software();
    return renderer_create(&display->renderer, report) && canvas_create(&display->canvas, report);
}

void display_close(struct display *display) {
    if (display->window.context != NULL) {
        canvas_destroy(&display->canvas);
        target_destroy(&display->target);
        renderer_destroy(&display->renderer);
    }
    free(display->frame.instances.items);
    window_close(&display->window);
}

bool display_draw(struct display *display, struct stage *stage, const struct viewpoint *viewpoint,
                  const struct hud *hud, float share, struct report *report) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(display->window.handle, &width, &height);
    width = SDL_max(width, 1);
    height = SDL_max(height, 1);
    struct frame *frame = &display->frame;
    struct shot shot = {share, hud->figures, viewpoint_player_opacity(viewpoint)};
    if (!target_resize(&display->target, width, height, display->draft, report) ||
        !stage_compose(stage, &shot, frame, report)) {
        return false;
    }
    frame->draft = display->draft;
    viewpoint_compose(viewpoint, (float)width / (float)height, stage->extent, frame);
    renderer_draw(&display->renderer, frame, &display->target);

    canvas_begin(&display->canvas, width, height);
    if (hud->survey != NULL) {
        markers_draw_survey(&display->canvas, hud->survey, &frame->lens);
    }
    if (hud->figures) {
        markers_draw(&display->canvas, stage, &frame->lens, share);
    }
    hud_draw(&display->canvas, hud, stage->simulation);
    return canvas_end(&display->canvas, report);
}

void display_show(const struct display *display) {
    target_copy_to_window(&display->target);
    SDL_GL_SwapWindow(display->window.handle);
}
