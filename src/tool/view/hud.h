/* The text over the picture: the keys, the player's figures, and messages. */
#ifndef VIEW_HUD_H
#define VIEW_HUD_H

#include "check/check.h"
#include "view/render/canvas.h"

/* Text that is empty is not shown. */
struct hud {
    bool key_list;
    bool gamepad; /* The list names its buttons too. */
    bool figures;
    double step_seconds;        /* What a tick has lately cost. */
    const struct check *survey; /* To draw over the level, or null. */
    const char *status;
    const char *error;
};

void hud_draw(struct canvas *canvas, const struct hud *hud, const struct simulation *simulation);

#endif
