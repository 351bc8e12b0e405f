/* What a scene is run with: its files, and for how long. */
#ifndef SIM_SESSION_H
#define SIM_SESSION_H

#include "scene/scene.h"

/* A path that was not given is null. */
struct session {
    const char *scene;
    struct model_fit fit;
    const char *input;
    const char *trace;
    const char *record;
    const char *screenshot;
    bool has_duration;
    double duration;   /* s */
    int width, height; /* Pixels. 0 if not given. */
    uint32_t threads;
};

#endif
