/* The sky, with clouds above and a sea of them below. */
#ifndef VIEW_RENDER_SKY_H
#define VIEW_RENDER_SKY_H

#include "view/render/sun.h"

struct sky {
    GLuint program, array, clouds;
};

bool sky_create(struct sky *sky, struct report *report);
void sky_destroy(struct sky *sky);
/* Fills the pixels that nothing else has. */
void sky_draw(const struct sky *sky, const struct frame *frame, const struct sun *sun);

#endif
