/* What a running scene does before it writes a file. */
#ifndef SIM_OUTPUTS_H
#define SIM_OUTPUTS_H

#include "scene/scene.h"

/* Call it before opening a path to write. It refuses one of the scene's own files. A null path is allowed. */
bool outputs_prepare(const struct scene *scene, const char *path, struct report *report);

#endif
