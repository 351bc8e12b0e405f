/* What a capsule's last moves found around it. It saves time, and never changes a result. */
#ifndef FOOTHOLD_WORLD_CACHE_H
#define FOOTHOLD_WORLD_CACHE_H

#include "core/memory.h"
#include "world/world.h"

/* A tree with fewer leaves stays in the caches by itself. */
#define LEAST_LEAVES_TO_PREFETCH 512U

typedef struct capsule_cache {
    /* The parts of a large mesh that were last read. The mesh may be gone since. */
    uint32_t collider; /* An index plus one. */
    uint32_t node, leaves[2];
    aabb_cache still, kinematic;
} capsule_cache;

static inline void note_tree_visit(capsule_cache *cache, uint32_t collider, const mesh_bvh *tree,
                                   const tree_cursor *cursor) {
    if (tree->leaf_count >= LEAST_LEAVES_TO_PREFETCH) {
        cache->collider = collider + 1;
        cache->node = cursor->last_node;
        cache->leaves[0] = leaf_index(cursor->leaves[0]);
        cache->leaves[1] = leaf_index(cursor->leaves[1]);
    }
}

static inline void prefetch_tree_visit(const fh_world *world, const capsule_cache *cache) {
    const shape_data *shape = cache->collider ? space_of(world)->colliders[cache->collider - 1].shape : NULL;
    if (shape && cache->node < shape->tree.node_count && cache->leaves[0] < shape->tree.leaf_count &&
        cache->leaves[1] < shape->tree.leaf_count) {
        prefetch(&shape->tree.nodes[cache->node], sizeof(bvh_node));
        prefetch(&shape->tree.leaves[cache->leaves[0]], sizeof(bvh_leaf));
        prefetch(&shape->tree.leaves[cache->leaves[1]], sizeof(bvh_leaf));
    }
}

#endif
