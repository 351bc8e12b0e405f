#include "geometry/box_tree.h"

#include "geometry/memory.h"

bool fh_box_tree_reserve(const fh_allocator *allocator, box_tree *tree, uint32_t item_count) {
    return fh_reserve(allocator, &tree->nodes, &tree->capacity, 2 * item_count + 1, sizeof(box_node));
}

static uint32_t take_node(box_tree *tree) {
    uint32_t node = tree->first_free;
    if (node == NO_BOX_NODE) {
        return ++tree->used;
    }
    tree->first_free = tree->nodes[node].parent;
    return node;
}

static void give_node_back(box_tree *tree, uint32_t node) {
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

static void set_children(box_tree *tree, uint32_t parent, uint32_t first, uint32_t second) {
    box_node *a = &tree->nodes[first];
    box_node *b = &tree->nodes[second];
    box_node *node = &tree->nodes[parent];
    a->parent = parent;
    b->parent = parent;
    node->children[0] = first;
    node->children[1] = second;
    node->box = bounds_join(&a->box, &b->box);
    node->height = 1 + (a->height > b->height ? a->height : b->height);
}

static void replace_child(box_tree *tree, uint32_t parent, uint32_t old, uint32_t replacement) {
    tree->nodes[replacement].parent = parent;
    if (parent == NO_BOX_NODE) {
        tree->root = replacement;
    } else {
        tree->nodes[parent].children[tree->nodes[parent].children[1] == old] = replacement;
    }
}

/* Refits a node. If one child stands two higher than the other, that child's taller half moves up a level. */
static void balance_node(box_tree *tree, uint32_t index) {
    const box_node *nodes = tree->nodes;
    bool second_is_taller = nodes[nodes[index].children[1]].height > nodes[nodes[index].children[0]].height;
    uint32_t tall = nodes[index].children[second_is_taller];
    uint32_t low = nodes[index].children[!second_is_taller];
    if (nodes[tall].height > nodes[low].height + 1) {
        const box_node *a = &nodes[nodes[tall].children[0]];
        const box_node *b = &nodes[nodes[tall].children[1]];
        bool second_rises = a->height == b->height
                                ? joined_surface(&a->box, &nodes[low].box) < joined_surface(&b->box, &nodes[low].box)
                                : b->height > a->height;
        uint32_t rising = nodes[tall].children[second_rises];
        set_children(tree, tall, nodes[tall].children[!second_rises], low);
        low = rising;
    }
    set_children(tree, index, tall, low);
}

static void balance_upward(box_tree *tree, uint32_t index) {
    for (; index != NO_BOX_NODE; index = tree->nodes[index].parent) {
        balance_node(tree, index);
    }
}

/* The growth of a node's surface, and a little of the surface itself, so that a tight child wins a tie. */
static double cost_of_entering(const box_node *node, const bounds *box) {
    const double size_weight = 1.0 / 1024;
    return joined_surface(&node->box, box) * (1 + size_weight) - surface_of(&node->box);
}

uint32_t fh_box_tree_insert(box_tree *tree, const bounds *box, uint32_t item) {
    uint32_t leaf = take_node(tree);
    box_node *nodes = tree->nodes;
    nodes[leaf] = (box_node){*box, {NO_BOX_NODE, item}, NO_BOX_NODE, 0};
    uint32_t sibling = tree->root;
    if (sibling == NO_BOX_NODE) {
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

void fh_box_tree_remove(box_tree *tree, uint32_t leaf) {
    uint32_t pair = tree->nodes[leaf].parent;
    give_node_back(tree, leaf);
    if (pair == NO_BOX_NODE) {
        tree->root = NO_BOX_NODE;
        return;
    }
    uint32_t above = tree->nodes[pair].parent;
    replace_child(tree, above, pair, tree->nodes[pair].children[tree->nodes[pair].children[0] == leaf]);
    give_node_back(tree, pair);
    balance_upward(tree, above);
}
