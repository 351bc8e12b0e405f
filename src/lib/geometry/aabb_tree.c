#include "geometry/aabb_tree.h"

#include "core/memory.h"

bool fh_aabb_tree_reserve(const fh_allocator *allocator, aabb_tree *tree, uint32_t item_count) {
    return fh_reserve(allocator, &tree->nodes, &tree->capacity, 2 * item_count + 1, sizeof(aabb_node));
}

static uint32_t take_node(aabb_tree *tree) {
    uint32_t node = tree->first_free;
    if (node == NO_AABB_NODE) {
        return ++tree->used;
    }
    tree->first_free = tree->nodes[node].parent;
    return node;
}

static void give_node_back(aabb_tree *tree, uint32_t node) {
    tree->nodes[node].parent = tree->first_free;
    tree->first_free = node;
}

static double surface_of(const bounds *box) {
    fh_pos size = pos_sub(box->upper, box->lower);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static double joined_surface(const bounds *a, const bounds *b) {
    bounds both = bounds_join(a, b);
    return surface_of(&both);
}

static void set_children(aabb_tree *tree, uint32_t parent, uint32_t first, uint32_t second) {
    aabb_node *a = &tree->nodes[first];
    aabb_node *b = &tree->nodes[second];
    aabb_node *node = &tree->nodes[parent];
    a->parent = parent;
    b->parent = parent;
    node->children[0] = first;
    node->children[1] = second;
    node->box = bounds_join(&a->box, &b->box);
    node->height = 1 + (a->height > b->height ? a->height : b->height);
}

static void replace_child(aabb_tree *tree, uint32_t parent, uint32_t old, uint32_t replacement) {
    tree->nodes[replacement].parent = parent;
    if (parent == NO_AABB_NODE) {
        tree->root = replacement;
    } else {
        tree->nodes[parent].children[tree->nodes[parent].children[1] == old] = replacement;
    }
}

static uint32_t height_over(uint32_t a, uint32_t b) { return 1 + (a > b ? a : b); }
static bool are_within(uint32_t a, uint32_t b, uint32_t difference) {
    return a <= b + difference && b <= a + difference;
}

/* A tree rotation: grandchild `half` of `child` swaps places with the node's other child. */
typedef struct tree_rotation {
    int child, half;
    double saving; /* Of surface. */
} tree_rotation;

/* A swap may change the node's height by one at most, so that one swap can always balance the node above. */
static void consider_swap(const aabb_node *nodes, const aabb_node *node, tree_rotation swap, tree_rotation *best) {
    const aabb_node *parted = &nodes[node->children[swap.child]];
    if (parted->height == 0) {
        return;
    }
    const aabb_node *sinking = &nodes[node->children[!swap.child]];
    const aabb_node *rising = &nodes[parted->children[swap.half]];
    const aabb_node *staying = &nodes[parted->children[!swap.half]];
    uint32_t joined = height_over(sinking->height, staying->height);
    if (are_within(sinking->height, staying->height, AABB_TREE_IMBALANCE) &&
        are_within(joined, rising->height, AABB_TREE_IMBALANCE) &&
        are_within(height_over(joined, rising->height), node->height, 1)) {
        swap.saving = surface_of(&parted->box) - joined_surface(&sinking->box, &staying->box);
        *best = swap.saving > best->saving ? swap : *best;
    }
}

/* Refits a node, after the swap that saves most surface. An unbalanced one takes a swap even at a loss. */
static void balance_node(aabb_tree *tree, uint32_t index) {
    const aabb_node *nodes = tree->nodes;
    const uint32_t *children = nodes[index].children;
    bool is_balanced = are_within(nodes[children[0]].height, nodes[children[1]].height, AABB_TREE_IMBALANCE);
    tree_rotation best = {-1, 0, is_balanced ? 0 : -DBL_MAX};
    for (int i = 0; i < 4; i++) {
        consider_swap(nodes, &nodes[index], (tree_rotation){i / 2, i % 2, 0}, &best);
    }
    if (best.child < 0) {
        set_children(tree, index, children[0], children[1]);
        return;
    }
    uint32_t parted = children[best.child];
    uint32_t rising = nodes[parted].children[best.half];
    set_children(tree, parted, nodes[parted].children[!best.half], children[!best.child]);
    set_children(tree, index, parted, rising);
}

static void balance_upward(aabb_tree *tree, uint32_t index) {
    for (; index != NO_AABB_NODE; index = tree->nodes[index].parent) {
        balance_node(tree, index);
    }
}

/* The growth of a node's surface, and a little of the surface itself, so that a tight child wins a tie. */
static double cost_of_entering(const aabb_node *node, const bounds *box) {
    const double size_weight = 1.0 / 1024;
    return joined_surface(&node->box, box) * (1 + size_weight) - surface_of(&node->box);
}

static void note_change(aabb_tree *tree, const bounds *box) {
    tree->changes[tree->revision++ % AABB_CHANGES_KEPT] = *box;
}

bool fh_aabb_tree_changed_within(const aabb_tree *tree, uint64_t revision, const bounds *box) {
    bool changed = tree->revision - revision > AABB_CHANGES_KEPT;
    for (; !changed && revision < tree->revision; revision++) {
        changed = bounds_overlap(&tree->changes[revision % AABB_CHANGES_KEPT], box);
    }
    return changed;
}

uint32_t fh_aabb_tree_insert(aabb_tree *tree, const bounds *box, uint32_t item) {
    note_change(tree, box);
    uint32_t leaf = take_node(tree);
    aabb_node *nodes = tree->nodes;
    nodes[leaf] = (aabb_node){*box, {NO_AABB_NODE, item}, NO_AABB_NODE, 0};
    uint32_t sibling = tree->root;
    if (sibling == NO_AABB_NODE) {
        tree->root = leaf;
        return leaf;
    }
    while (nodes[sibling].height > 0) {
        const uint32_t *children = nodes[sibling].children;
        sibling = children[cost_of_entering(&nodes[children[1]], box) < cost_of_entering(&nodes[children[0]], box)];
    }
    uint32_t pair = take_node(tree);
    replace_child(tree, nodes[sibling].parent, sibling, pair);
    set_children(tree, pair, sibling, leaf);
    balance_upward(tree, nodes[pair].parent);
    return leaf;
}

void fh_aabb_tree_remove(aabb_tree *tree, uint32_t leaf) {
    note_change(tree, &tree->nodes[leaf].box);
    uint32_t pair = tree->nodes[leaf].parent;
    give_node_back(tree, leaf);
    if (pair == NO_AABB_NODE) {
        tree->root = NO_AABB_NODE;
        return;
    }
    uint32_t above = tree->nodes[pair].parent;
    replace_child(tree, above, pair, tree->nodes[pair].children[tree->nodes[pair].children[0] == leaf]);
    give_node_back(tree, pair);
    balance_upward(tree, above);
}

/* Gives more than `most` if they do not fit. */
static uint32_t list_overlapping(const aabb_tree *tree, const bounds *box, uint32_t *items, uint32_t most) {
    aabb_walk walk;
    aabb_walk_begin(&walk, tree, box);
    uint32_t count = 0;
    for (uint32_t item = 0; aabb_walk_next(&walk, &item); count++) {
        if (count == most) {
            return most + 1;
        }
        items[count] = item;
    }
    return count;
}

void fh_aabb_cache_fill(const aabb_tree *tree, const bounds *box, float spare, aabb_cache *cache) {
    cache->revision = tree->revision;
    cache->box = bounds_grown(box, vec_all(spare));
    cache->count = list_overlapping(tree, &cache->box, cache->items, AABB_CACHE_SIZE);
}

uint32_t fh_aabb_tree_query(const aabb_tree *tree, const bounds *box, uint32_t *items) {
    return list_overlapping(tree, box, items, UINT32_MAX);
}
