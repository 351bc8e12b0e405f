/* What the readers of each format share as they fill a model. After a failure it is fit only for model_destroy. */
#ifndef SCENE_MODEL_BUILDER_H
#define SCENE_MODEL_BUILDER_H

#include "io/names.h"
#include "io/text.h"
#include "model/model.h"

struct builder {
    struct model *model;
    const char *path;
    enum model_detail detail;
    struct name_table textures; /* Those that were tried, to one more than their index, or to 0 if they failed. */
    struct report *report;
};

#define FAIL_FILE(builder, ...) FAIL((builder)->report, whole_file((builder)->path), __VA_ARGS__)

bool builder_begin(struct builder *builder, const char *path, enum model_detail detail, struct report *report);
/* Checks the model, finds its bounds and gives it. If that fails, or `read` is false, destroys it and gives null. */
struct model *builder_end(struct builder *builder, bool read);

/* Each adds a plain one at the end of its list. */
bool builder_add_node(struct builder *builder, const char *name, int parent);
bool builder_add_material(struct builder *builder, const char *name);

/* Fails if these are over the limits for one model. */
bool builder_check_size(const struct builder *builder, double triangles, double vertices);
/* Keeps each part from 0 to 1. */
void builder_set_color(float color[4], double red, double green, double blue, double alpha);
/* Gives zero for a vector that has no direction. */
fh_vec3 builder_unit_normal(fh_vec3 normal);

/* A texture that cannot be had is a warning, and gives MODEL_NONE. These fail only if memory runs out.
 * A file's name is relative to place.path. */
bool texture_from_file(struct builder *builder, const char *name, struct place place, int *texture);
bool texture_from_bytes(struct builder *builder, const char *name, const void *bytes, size_t size, int *texture);

/* The readers. Texts are decoded, and are changed. */
bool obj_read(struct builder *builder, struct text *text);
/* `materials` takes names to their places in the model. */
bool mtl_read(struct builder *builder, struct text *text, struct name_table *materials);
/* Takes the bytes of a glTF, GLB or FBX file. */
bool import_read(struct builder *builder, const void *bytes, size_t size);

#endif
