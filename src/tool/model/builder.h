/* What the readers of each format share as they fill a model. After a failure it is fit only for model_destroy. */
#ifndef MODEL_BUILDER_H
#define MODEL_BUILDER_H

#include "io/names.h"
#include "io/text.h"
#include "model/model.h"

struct builder {
    struct model *model;
    const char *path;
    enum model_detail detail;
    struct name_table textures; /* Those that were tried, to one more than their index, or to 0 if they failed. */
    size_t key_count;
    struct report *report;
};

#define FAIL_FILE(builder, ...) FAIL((builder)->report, whole_file((builder)->path), __VA_ARGS__)

bool builder_begin(struct builder *builder, const char *path, enum model_detail detail, struct report *report);
/* Checks the model, finds its bounds and gives it. If that fails, or `read` is false, destroys it and gives null. */
struct model *builder_end(struct builder *builder, bool read);

/* Each adds a plain one at the end of its list. */
bool builder_add_node(struct builder *builder, const char *name, int parent);
bool builder_add_material(struct builder *builder, const char *name);
/* Names the last mesh. */
bool builder_name_mesh(struct builder *builder, const char *name);
/* These set the pose of the node that was added last. */
void builder_place_node(struct builder *builder, fh_vec3 translation, fh_quat rotation, fh_vec3 scale);
void builder_place_node_by_matrix(struct builder *builder, struct model_matrix local);

/* Fails if these are over the limits for one model. */
bool builder_check_size(const struct builder *builder, double triangles, double vertices);
/* Keeps each part from 0 to 1. */
void builder_set_color(float color[4], double red, double green, double blue, double alpha);
float linear_from_srgb(double value);
/* Gives zero for a vector that has no direction. */
fh_vec3 builder_unit_normal(fh_vec3 normal);

/* `name` is the mesh's, for messages. It fails if the joint's node is MODEL_NONE. */
bool skin_add_joint(const struct builder *builder, const char *name, struct model_mesh *mesh, struct model_joint joint);
bool skin_weight_counts(float weight);
/* A vertex keeps its strongest influences. */
void skin_add_influence(struct model_look *look, size_t joint, float weight);
/* Makes each vertex's weights sum to 1. */
void skin_balance(struct model_mesh *mesh);

/* Each adds to the last clip or channel. A key that is not finite or is out of order is left out, and so is a channel
 * that ends with none. */
bool clip_begin(struct builder *builder, const char *name);
bool clip_begin_channel(struct builder *builder, int node, enum model_property property);
bool clip_add_key(struct builder *builder, struct model_key key);
void clip_end_channel(struct builder *builder);

#define TEXTURE_STAND_IN "; a plain colour stands in"

/* A texture that cannot be had is a warning, and gives MODEL_NONE. These fail only if memory runs out.
 * A file's name is relative to place.path. */
bool texture_from_file(struct builder *builder, const char *name, struct place place, int *texture);
bool texture_from_bytes(struct builder *builder, const char *name, const void *bytes, size_t size, int *texture);
/* Gives whether the name was tried before, and if so, how that went. */
bool texture_recall(const struct builder *builder, const char *name, int *texture);

/* Sets each part's collision, and whether it is hidden. */
bool collider_names_read(const struct builder *builder);

/* The readers. Texts are decoded, and are changed. */
bool obj_read(struct builder *builder, struct text *text);
/* `materials` takes names to their places in the model. */
bool mtl_read(struct builder *builder, struct text *text, struct name_table *materials);
/* A build may lack either of these. The first takes GLB too. */
bool gltf_read(struct builder *builder, const void *bytes, size_t size);
bool fbx_read(struct builder *builder, const void *bytes, size_t size);
bool is_glb(const void *bytes, size_t size);

#endif
