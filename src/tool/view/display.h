/* The window with all that draws into it. */
#ifndef VIEW_DISPLAY_H
#define VIEW_DISPLAY_H

#include "view/hud.h"
#include "view/render/renderer.h"
#include "view/viewpoint.h"
#include "view/window.h"

struct display {
    struct window window;
    struct renderer renderer;
    struct target target; /* Holds the last picture. */
    struct canvas canvas;
    struct frame frame;
    bool draft; /* Fast rather than fine. It starts set where the processor does the drawing. */
};

/* It starts as all zeros, and needs closing even if this fails. */
bool display_open(struct display *display, const struct window_def *def, struct report *report);
void display_close(struct display *display);
/* `share` is the clock's blend. The colliders are drawn in place of the objects if the HUD has its figures on. */
bool display_draw(struct display *display, struct stage *stage, const struct viewpoint *viewpoint,
                  const struct hud *hud, float share, struct report *report);
void display_show(const struct display *display);

#endif
