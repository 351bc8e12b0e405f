/* What the names in a model mean: which of its objects collide, and which of its clips plays in each animation state.
 * Every loader and binding asks here, so that one file gives one result. */
#ifndef FOOTHOLD_NAMES_H
#define FOOTHOLD_NAMES_H

#include "foothold/character.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As an index of a node or a clip: none. */
#define FH_NO_INDEX 0xFFFFFFFFU

/* ---- Collider names ---- */

typedef enum fh_collision {
    FH_COLLISION_USUAL = 0, /* The names do not say, so it collides as it would without them. */
    FH_COLLISION_MESH = 1,
    FH_COLLISION_HULL = 2,
    FH_COLLISION_BOX = 3,
    FH_COLLISION_NONE = 4
} fh_collision;

/* A node of a model's tree, with its names as the file spells them. */
typedef struct fh_named_node {
    const char *name;      /* A node whose name is null or empty goes by its parent's. */
    const char *mesh_name; /* Null if the node has no mesh, and empty if its mesh has no name. */
    uint32_t parent;       /* An earlier node, or FH_NO_INDEX. */
} fh_named_node;

/* What becomes of a node's own mesh. */
typedef struct fh_node_role {
    fh_collision collision;
    bool hidden; /* It is not drawn. */
    bool marked; /* Its own name or its mesh's is a collider name. */
} fh_node_role;

/* Reads Godot's suffixes, such as Floor-col, and Unreal's prefixes, such as UCX_Rock, and gives a role for each node.
 * Pass all the nodes of a file at once, since one name can change what others mean. A null `allocator` means malloc. */
FH_API fh_result fh_collider_names_read(const fh_named_node *nodes, uint32_t count, const fh_allocator *allocator,
                                        fh_node_role *roles);

/* ---- Clip names ---- */

/* The built-in values of fh_animation, from zero up. */
#define FH_ANIMATION_COUNT 16U

/* The clip with this name, or FH_NO_INDEX. It may lack an armature's prefix, as "Run" does for "Armature|Run", and
 * letter case matters only where two clips differ in nothing else. */
FH_API uint32_t fh_clip_find(const char *const *names, uint32_t count, const char *name);

/* Chooses a clip for each animation state by the words in the clips' names. `clips` has FH_ANIMATION_COUNT entries, by
 * fh_animation: set each to FH_NO_INDEX, or to a clip of your own choice, which is kept. Where no name fits, a similar
 * state's clip stands in, or the entry stays FH_NO_INDEX. `unmatched` gets the bit 1 << state for each such state, and
 * may be null. */
FH_API fh_result fh_clips_choose(const char *const *names, uint32_t count, uint32_t *clips, uint32_t *unmatched);

#ifdef __cplusplus
}
#endif

#endif
