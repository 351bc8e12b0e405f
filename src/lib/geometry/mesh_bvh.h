/* A mesh's bounding volume hierarchy (BVH). It is eight wide, and its leaves hold the only copy of the triangles. */
#ifndef FOOTHOLD_GEOMETRY_MESH_BVH_H
#define FOOTHOLD_GEOMETRY_MESH_BVH_H

#include "foothold/world.h"

#define BVH_WIDTH 8
/* The builder halves evenly below some depth, so no walk needs a longer stack than this. */
#define BVH_STACK_SIZE 320
/* Beyond FH_MAX_EXTENT, yet its square is finite. */
#define BVH_NOWHERE 1e15F

/* A child is a node's index or, with this bit set, a leaf's index times eight plus its triangle count less one. */
#define BVH_LEAF_BIT 0x80000000U

static inline uint32_t leaf_index(uint32_t child) { return (child & ~BVH_LEAF_BIT) / BVH_WIDTH; }
static inline uint32_t leaf_count(uint32_t child) { return child % BVH_WIDTH + 1; }
static inline uint32_t used_lanes(uint32_t child) { return (1U << leaf_count(child)) - 1; }

/* An unused lane has lower above upper. */
typedef struct bvh_node {
    float lower[3][BVH_WIDTH];
    float upper[3][BVH_WIDTH];
    uint32_t children[BVH_WIDTH];
} bvh_node;

/* Unused lanes repeat the last triangle. */
typedef struct bvh_leaf {
    float corners[3][3][BVH_WIDTH]; /* By corner, then axis. */
    uint32_t triangles[BVH_WIDTH];
} bvh_leaf;

typedef struct mesh_bvh {
    bvh_node *nodes; /* The root is first. */
    bvh_leaf *leaves;
    uint32_t node_count, leaf_count, triangle_count;
    fh_vec3 lower, upper;
} mesh_bvh;

static inline fh_triangle leaf_triangle(const bvh_leaf *leaf, uint32_t lane) {
    fh_triangle triangle;
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] =
            (fh_vec3){leaf->corners[i][0][lane], leaf->corners[i][1][lane], leaf->corners[i][2][lane]};
    }
    return triangle;
}

typedef fh_triangle (*triangle_source_fn)(const void *source, uint32_t index);

/* Needs at least one triangle. False if memory runs out. */
bool fh_mesh_bvh_build(const fh_allocator *allocator, triangle_source_fn fetch, const void *source, uint32_t count,
                       mesh_bvh *tree);
/* Completes a tree that has only its leaves, its counts and its nodes' children, with zero for an unused lane. These
 * may come from anywhere: it gives FH_ERROR_INVALID unless they are safe to walk and hold each triangle once. */
fh_result fh_mesh_bvh_fit(const fh_allocator *allocator, mesh_bvh *tree);
void fh_mesh_bvh_release(const fh_allocator *allocator, mesh_bvh *tree);

#endif
