/* The capsules, contacts and ground normals, drawn over the picture so that nothing hides them. */
#ifndef VIEW_MARKERS_H
#define VIEW_MARKERS_H

#include "view/render/canvas.h"
#include "view/stage.h"

#define CAPSULE_COLOR 0xFFFFFFE0U
#define CONTACT_COLOR 0xFF5FE0FFU
#define NORMAL_COLOR 0xFFE040FFU

void markers_draw(struct canvas *canvas, const struct stage *stage, const struct lens *lens, float share);

#endif
