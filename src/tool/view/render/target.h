/* The off-screen picture that a frame is drawn into. Its pixels do not depend on the window being visible. */
#ifndef VIEW_RENDER_TARGET_H
#define VIEW_RENDER_TARGET_H

#include "io/output.h"
#include "view/render/program.h"

/* All zeros is a target with no size yet. */
struct target {
    int width, height;
    bool draft; /* The scene is drawn with fewer pixels and one sample, then stretched. */
    int scene_width, scene_height;
    GLuint sampled, resolved; /* Framebuffers: for the scene, and for the finished picture. */
    GLuint storage[3];        /* The first one's colour and depth, and the second one's colour. */
};

bool target_resize(struct target *target, int width, int height, bool draft, struct report *report);
void target_destroy(struct target *target);

/* Drawing goes to the scene after the first, and to the finished picture after the second. */
void target_begin(const struct target *target);
void target_resolve(const struct target *target);

void target_copy_to_window(const struct target *target);
/* RGB bytes, top row first, for the caller to free. Null if there is no memory. */
unsigned char *target_read(const struct target *target);
bool target_write_png(const struct target *target, const struct output *output, struct report *report);

#endif
