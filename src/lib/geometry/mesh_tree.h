/* A mesh's bounding volume hierarchy. It is eight wide, and its leaves hold the only copy of the triangles. */
#ifndef FOOTHOLD_GEOMETRY_MESH_TREE_H
#define FOOTHOLD_GEOMETRY_MESH_TREE_H

#include "foothold/world.h"

#define TREE_WIDTH 8
/* The builder halves evenly below some depth, so no walk needs a longer stack than this. */
#define TREE_STACK_SIZE 320

/* A child is a node's index or, with this bit set, a leaf's index times eight plus its triangle count less one. */
#define TREE_LEAF_BIT 0x80000000U

static inline uint32_t leaf_index(uint32_t child) { return (child & ~TREE_LEAF_BIT) / TREE_WIDTH; }
static inline uint32_t leaf_count(uint32_t child) { return child % TREE_WIDTH + 1; }

/* An unused lane has lower above upper. */
typedef struct tree_node {
    float lower[3][TREE_WIDTH];
    float upper[3][TREE_WIDTH];
    uint32_t children[TREE_WIDTH];
} tree_node;

/* Unused lanes repeat the last triangle. */
typedef struct tree_leaf {
    float corners[3][3][TREE_WIDTH]; /* By corner, then axis. */
    uint32_t triangles[TREE_WIDTH];
} tree_leaf;

typedef struct mesh_tree {
    tree_node *nodes; /* The root is first. */
    tree_leaf *leaves;
    uint32_t node_count, leaf_count, triangle_count;
    fh_vec3 lower, upper;
} mesh_tree;

static inline fh_triangle leaf_triangle(const tree_leaf *leaf, uint32_t lane) {
    fh_triangle triangle;
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] =
            (fh_vec3){leaf->corners[i][0][lane], leaf->corners[i][1][lane], leaf->corners[i][2][lane]};
    }
    return triangle;
}

typedef fh_triangle (*triangle_source_fn)(const void *source, uint32_t index);

/* Needs at least one triangle. False if memory runs out. */
bool fh_mesh_tree_build(const fh_allocator *allocator, triangle_source_fn fetch, const void *source, uint32_t count,
                        mesh_tree *tree);
void fh_mesh_tree_release(const fh_allocator *allocator, mesh_tree *tree);

#endif
