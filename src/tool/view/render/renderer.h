/* Draws a frame: the shadow maps, the surfaces, then the sky. */
#ifndef VIEW_RENDER_RENDERER_H
#define VIEW_RENDER_RENDERER_H

#include "view/render/sky.h"
#include "view/render/target.h"

struct renderer {
    GLuint surface_program, draft_program, shadow_program;
    GLuint joint_buffer;
    GLuint shadow_framebuffer, shadow_maps;
    int shadow_map_size;
    struct sky sky;
};

/* It starts as all zeros, and needs destroying even if this fails. */
bool renderer_create(struct renderer *renderer, struct report *report);
void renderer_destroy(struct renderer *renderer);
/* Leaves the target resolved, and bound for drawing over. */
void renderer_draw(struct renderer *renderer, const struct frame *frame, const struct target *target);

#endif
