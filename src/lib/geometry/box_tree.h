/* A balanced binary tree of boxes that come, go and move: the broad phase. */
#ifndef FOOTHOLD_GEOMETRY_BOX_TREE_H
#define FOOTHOLD_GEOMETRY_BOX_TREE_H

#include "geometry/vec.h"

/* Node 0 is never used, so a zeroed tree is an empty one. */
#define NO_BOX_NODE 0U
/* Sibling heights differ by at most this, so 2^24 boxes stand less than 54 high. */
#define BOX_TREE_LEAN 3U
#define BOX_TREE_STACK_SIZE 64
#define BOX_CACHE_SIZE 17U

typedef struct box_node {
    bounds box;
    uint32_t children[2]; /* In a leaf: NO_BOX_NODE, then the item. */
    uint32_t parent;      /* In a free node: the next free one. */
    uint32_t height;
} box_node;

typedef struct box_tree {
    box_node *nodes;
    uint32_t root, first_free, used, capacity;
    uint64_t revision; /* Rises with each insert and removal. */
} box_tree;

/* After this, inserts cannot fail while the tree holds at most `item_count` items. */
bool fh_box_tree_reserve(const fh_allocator *allocator, box_tree *tree, uint32_t item_count);
/* Returns the leaf, by which the item is removed. */
uint32_t fh_box_tree_insert(box_tree *tree, const bounds *box, uint32_t item);
void fh_box_tree_remove(box_tree *tree, uint32_t leaf);

/* Visits the items whose boxes overlap one box, in no order that a result may depend on. */
typedef struct box_walk {
    const box_tree *tree;
    const bounds *box;
    uint32_t depth;
    uint32_t stack[BOX_TREE_STACK_SIZE];
} box_walk;

static inline void box_walk_push(box_walk *walk, uint32_t node) {
    walk->stack[walk->depth] = node;
    walk->depth += bounds_overlap(&walk->tree->nodes[node].box, walk->box);
}

static inline void box_walk_begin(box_walk *walk, const box_tree *tree, const bounds *box) {
    walk->tree = tree;
    walk->box = box;
    walk->depth = 0;
    if (tree->root != NO_BOX_NODE) {
        box_walk_push(walk, tree->root);
    }
}

static inline bool box_walk_next(box_walk *walk, uint32_t *item) {
    while (walk->depth > 0) {
        const uint32_t *children = walk->tree->nodes[walk->stack[--walk->depth]].children;
        if (children[0] == NO_BOX_NODE) {
            *item = children[1];
            return true;
        }
        box_walk_push(walk, children[0]);
        box_walk_push(walk, children[1]);
    }
    return false;
}

/* The items around a place that is asked about again and again. Zeroed, it knows nothing. */
typedef struct box_cache {
    uint64_t revision;
    bounds box;
    uint32_t count; /* Over BOX_CACHE_SIZE if there were too many to keep. */
    uint32_t items[BOX_CACHE_SIZE];
} box_cache;

/* Lists at least the items whose boxes overlap `box`, and returns their count. The cache reaches `spare` further. */
uint32_t fh_box_tree_recall(const box_tree *tree, const bounds *box, float spare, box_cache *cache, uint32_t *items);

#endif
