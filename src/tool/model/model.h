/* A model in memory, the same whatever format it came from. */
#ifndef MODEL_MODEL_H
#define MODEL_MODEL_H

#include "foothold/names.h"
#include "io/list.h"
#include "io/report.h"

#define MODEL_NONE (-1)    /* as an index */
#define MODEL_INFLUENCES 4 /* joints for each vertex */

/* Column-major, as OpenGL and cglm have it: columns[3] is the translation. It is not aligned for SIMD. */
struct model_matrix {
    float columns[4][4];
};

/* Decoded to 8-bit sRGB with alpha, top row first. A texture coordinate of 0 0 is the top left corner. */
struct model_texture {
    char *name;
    int width, height;
    unsigned char *pixels;
};

enum model_wrap {
    MODEL_REPEAT,
    MODEL_CLAMP,
    MODEL_MIRROR
};

enum model_mipmaps {
    MODEL_MIPMAPS_LINEAR,
    MODEL_MIPMAPS_NEAREST,
    MODEL_MIPMAPS_NONE
};

/* All zeros is smooth and repeating. */
struct model_sampler {
    enum model_wrap wraps[2];
    bool nearest_magnified, nearest_minified;
    enum model_mipmaps mipmaps;
};

/* What alpha means. But for the first, it is that of the colour, the texture and the vertex multiplied. */
enum model_alpha {
    MODEL_UNSTATED, /* As in OBJ and FBX: the texture's cuts holes, and the colour's makes glass that always shows. */
    MODEL_OPAQUE,
    MODEL_MASK,
    MODEL_BLEND
};

struct model_material {
    char *name;
    float color[4]; /* Linear, with alpha. It multiplies the texture and the vertex colours. */
    int texture;    /* MODEL_NONE if there is none, or if it could not be read. */
    struct model_sampler sampler;
    enum model_alpha alpha;
    float cutoff; /* With MODEL_MASK, any less alpha is a hole. */
};

struct model_joint {
    int node;
    /* A skinned vertex lies at the weighted sum of (the node's matrix in the model) x inverse_bind x position. */
    struct model_matrix inverse_bind;
};

/* How a vertex is drawn. */
struct model_look {
    fh_vec3 normal; /* Of length 1, or zero where the file gives none: shade that face flat. */
    float uv[2];
    float color[4];                   /* Linear. White where the file gives none. */
    uint8_t joints[MODEL_INFLUENCES]; /* Into the mesh's joints. */
    float weights[MODEL_INFLUENCES];  /* They sum to 1 in a skinned mesh. */
};

/* Triangles of one material. There is at least one. */
struct model_mesh {
    LIST(fh_vec3) positions;
    LIST(struct model_look) looks; /* One for each position, with MODEL_LOOKS or a skin. */
    LIST(uint32_t) indices;
    LIST(struct model_joint) joints; /* Empty unless the mesh is skinned. */
    int material;                    /* MODEL_NONE: plain white. */
    char *name;                      /* Null if the format has none. */
};

/* A parent comes before its children. Each node that has parts is one "object in the file". */
struct model_node {
    char *name;
    int parent;
    fh_vec3 translation; /* These three are its rest pose in its parent: scale, then turn, then move. */
    fh_quat rotation;
    fh_vec3 scale;
    struct model_matrix rest; /* Its rest pose in the model. */
    bool invisible;           /* The file hides it, or a node above it. It still collides. */
};

/* A mesh on a node. One that is not skinned moves rigidly with the node, which may be a bone. */
struct model_part {
    int node;
    int mesh;
    /* What the names in the file ask for. It holds only where collider names are switched on. */
    fh_collision collision;
    bool hidden;
};

struct model_key {
    float time;     /* s */
    float value[4]; /* x y z, and w for a rotation */
};

enum model_property {
    MODEL_TRANSLATION,
    MODEL_ROTATION,
    MODEL_SCALE
};

/* Has at least one key, in order of time. Blend linearly between keys, along the arc for a rotation,
 * and hold the first and the last. */
struct model_channel {
    int node;
    enum model_property property;
    LIST(struct model_key) keys;
};

struct model_clip {
    char *name;
    float duration; /* s. It is 0 for a single pose. */
    LIST(struct model_channel) channels;
};

struct model {
    LIST(struct model_node) nodes;
    LIST(struct model_part) parts; /* In order of node. */
    LIST(struct model_mesh) meshes;
    LIST(struct model_material) materials;
    LIST(struct model_texture) textures;
    LIST(struct model_clip) clips;
    struct strings files;      /* The other files that it names, found or not: materials, buffers and textures. */
    const char *collider_name; /* The first name that marks a collider, or null. */
    fh_vec3 lower, upper;      /* Its bounds at rest. */
};

enum model_detail {
    MODEL_GEOMETRY, /* No looks, materials or textures. */
    MODEL_LOOKS
};

/* These give null on failure. A missing material or texture is only a warning. */
struct model *model_load(const char *path, enum model_detail detail, struct report *report);
/* A GLB file that is already in memory. `name` is for messages. */
struct model *model_load_glb(const char *name, const void *bytes, size_t size, enum model_detail detail,
                             struct report *report);
void model_destroy(struct model *model);

/* A node with no name goes by its parent's, since gltfpack puts the mesh of each named node on such a child. */
const char *model_object_name(const struct model *model, int node);
/* Where a vertex of a part lies in the model at rest. */
fh_vec3 model_rest_position(const struct model *model, const struct model_part *part, size_t vertex);

#endif
