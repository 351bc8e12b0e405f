/* What a capsule's last moves found around it. It saves time, and never changes a result. */
#ifndef FOOTHOLD_WORLD_MEMO_H
#define FOOTHOLD_WORLD_MEMO_H

#include "geometry/memory.h"
#include "world/world.h"

/* A tree with fewer leaves stays in the caches by itself. */
#define LEAST_LEAVES_TO_PREFETCH 512U

typedef struct capsule_memo {
    /* The parts of a large mesh that were last read. The mesh may be gone since. */
    uint32_t collider; /* An index plus one. */
    uint32_t node, leaves[2];
    box_memo still, restless;
} capsule_memo;

static inline void note_tree_visit(capsule_memo *memo, uint32_t collider, const mesh_tree *tree,
                                   const tree_cursor *cursor) {
    if (tree->leaf_count >= LEAST_LEAVES_TO_PREFETCH) {
        memo->collider = collider + 1;
        memo->node = cursor->last_node;
        memo->leaves[0] = leaf_index(cursor->leaves[0]);
        memo->leaves[1] = leaf_index(cursor->leaves[1]);
    }
}

static inline void prefetch_tree_visit(const fh_world *world, const capsule_memo *memo) {
    const shape_data *shape = memo->collider ? world->colliders[memo->collider - 1].shape : NULL;
    if (shape && memo->node < shape->tree.node_count && memo->leaves[0] < shape->tree.leaf_count &&
        memo->leaves[1] < shape->tree.leaf_count) {
        prefetch(&shape->tree.nodes[memo->node], sizeof(tree_node));
        prefetch(&shape->tree.leaves[memo->leaves[0]], sizeof(tree_leaf));
        prefetch(&shape->tree.leaves[memo->leaves[1]], sizeof(tree_leaf));
    }
}

#endif
