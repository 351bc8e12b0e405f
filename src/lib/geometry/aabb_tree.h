/* A dynamic AABB tree, which is the broad phase: a balanced binary tree with insertion and removal. */
#ifndef FOOTHOLD_GEOMETRY_AABB_TREE_H
#define FOOTHOLD_GEOMETRY_AABB_TREE_H

#include "geometry/vec.h"

/* Node 0 is never used, so a zeroed tree is an empty one. */
#define NO_AABB_NODE 0U
/* Sibling heights differ by at most this, so 2^24 boxes stand less than 54 high. */
#define AABB_TREE_IMBALANCE 3U
#define AABB_TREE_STACK_SIZE 64
#define AABB_CACHE_SIZE 9U
/* Past so many changes, asking the tree again costs less than looking through them. */
#define AABB_CHANGES_KEPT 16U

typedef struct aabb_node {
    bounds box;
    uint32_t children[2]; /* In a leaf: NO_AABB_NODE, then the item. */
    uint32_t parent;      /* In a free node: the next free one. */
    uint32_t height;
} aabb_node;

typedef struct aabb_tree {
    aabb_node *nodes;
    uint32_t root, first_free, used, capacity;
    uint64_t revision;                 /* Counts the inserts and removals. */
    bounds changes[AABB_CHANGES_KEPT]; /* The boxes of the last of them, in a ring. */
} aabb_tree;

/* After this, inserts cannot fail while the tree holds at most `item_count` items. */
bool fh_aabb_tree_reserve(const fh_allocator *allocator, aabb_tree *tree, uint32_t item_count);
/* Returns the leaf, by which the item is removed. */
uint32_t fh_aabb_tree_insert(aabb_tree *tree, const bounds *box, uint32_t item);
void fh_aabb_tree_remove(aabb_tree *tree, uint32_t leaf);

bool fh_aabb_tree_changed_within(const aabb_tree *tree, uint64_t revision, const bounds *box);

/* Whether it is sure that no item has come into a box, or left it, since `*revision`. If so, that is brought up to
 * date. */
static inline bool aabb_tree_is_same_within(const aabb_tree *tree, uint64_t *revision, const bounds *box) {
    if (*revision != tree->revision && fh_aabb_tree_changed_within(tree, *revision, box)) {
        return false;
    }
    *revision = tree->revision;
    return true;
}

/* Visits the items whose boxes overlap one box, in no order that a result may depend on. */
typedef struct aabb_walk {
    const aabb_tree *tree;
    const bounds *box;
    uint32_t depth;
    uint32_t stack[AABB_TREE_STACK_SIZE];
} aabb_walk;

static inline void aabb_walk_push(aabb_walk *walk, uint32_t node) {
    walk->stack[walk->depth] = node;
    walk->depth += bounds_overlap(&walk->tree->nodes[node].box, walk->box);
}

static inline void aabb_walk_begin(aabb_walk *walk, const aabb_tree *tree, const bounds *box) {
    walk->tree = tree;
    walk->box = box;
    walk->depth = 0;
    if (tree->root != NO_AABB_NODE) {
        aabb_walk_push(walk, tree->root);
    }
}

static inline bool aabb_walk_next(aabb_walk *walk, uint32_t *item) {
    while (walk->depth > 0) {
        const uint32_t *children = walk->tree->nodes[walk->stack[--walk->depth]].children;
        if (children[0] == NO_AABB_NODE) {
            *item = children[1];
            return true;
        }
        aabb_walk_push(walk, children[0]);
        aabb_walk_push(walk, children[1]);
    }
    return false;
}

/* The result of the last query, over a larger box, for queries that stay in one place. Zeroed, it is empty. */
typedef struct aabb_cache {
    uint64_t revision;
    bounds box;
    uint32_t count; /* Over AABB_CACHE_SIZE if there were too many to keep. */
    uint32_t items[AABB_CACHE_SIZE];
} aabb_cache;

/* Lists the items whose boxes overlap `box`, and returns their count. */
uint32_t fh_aabb_tree_query(const aabb_tree *tree, const bounds *box, uint32_t *items);
void fh_aabb_cache_fill(const aabb_tree *tree, const bounds *box, float spare, aabb_cache *cache);

/* Makes the cache hold for a box. It then reaches `spare` further. */
static inline void aabb_cache_cover(const aabb_tree *tree, const bounds *box, float spare, aabb_cache *cache) {
    if (!bounds_contain(&cache->box, box) || !aabb_tree_is_same_within(tree, &cache->revision, &cache->box)) {
        fh_aabb_cache_fill(tree, box, spare, cache);
    }
}

/* Lists at least what fh_aabb_tree_query does. */
static inline uint32_t aabb_tree_query_cached(const aabb_tree *tree, const bounds *box, float spare, aabb_cache *cache,
                                              uint32_t *items) {
    if (tree->root == NO_AABB_NODE) {
        return 0;
    }
    aabb_cache_cover(tree, box, spare, cache);
    if (cache->count > AABB_CACHE_SIZE) {
        return fh_aabb_tree_query(tree, box, items);
    }
    for (uint32_t i = 0; i < cache->count; i++) {
        items[i] = cache->items[i];
    }
    return cache->count;
}

#endif
