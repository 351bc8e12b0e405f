/* The capsules, contacts, ground normals and the survey, drawn over the picture so that nothing hides them. */
#ifndef VIEW_MARKERS_H
#define VIEW_MARKERS_H

#include "check/check.h"
#include "view/render/canvas.h"
#include "view/stage.h"

#define CAPSULE_COLOR 0xFFFFFFE0U
#define CONTACT_COLOR 0xFF5FE0FFU
#define NORMAL_COLOR 0xFFE040FFU

void markers_draw(struct canvas *canvas, const struct stage *stage, const struct lens *lens, float share);
/* The places that are near and in sight, the jumps and drops among them, and a numbered pin on each finding. */
void markers_draw_survey(struct canvas *canvas, const struct check *check, const struct lens *lens);

#endif
