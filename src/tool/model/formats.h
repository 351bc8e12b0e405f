/* What a file's name says of its format. */
#ifndef MODEL_FORMATS_H
#define MODEL_FORMATS_H

#include "io/report.h"

#include <stdbool.h>

#define BAKED_EXTENSION ".fhl"
#define EXPORT_ADVICE "export it as glTF, GLB, OBJ or FBX"

/* Each takes null for no path. */
bool format_is_baked(const char *path);
/* Whether it is a model or a baked level, and so no scene file. That includes formats that are not read. */
bool format_is_level(const char *path);
/* Fails, naming the format if it knows it, unless model_load reads it. */
bool format_check_model(const char *path, struct report *report);

#endif
