/* Checks a stored tree and works out its boxes. They are never stored, so they cannot be wrong. */
#include "geometry/mesh_bvh.h"

#include "core/memory.h"
#include "geometry/vec.h"

/* Each node on the way down leaves at most seven siblings on a walk's stack, and a wide store runs past the top. */
#define DEEPEST_NODE ((BVH_STACK_SIZE - 2 * BVH_WIDTH) / (BVH_WIDTH - 1))

/* False if the bit is out of range or was set before. */
static bool claim(uint8_t *bits, uint32_t count, uint32_t index) {
    if (index >= count || bits[index / 8] >> index % 8 & 1) {
        return false;
    }
    bits[index / 8] = (uint8_t)(bits[index / 8] | 1U << index % 8);
    return true;
}

static bool triangles_are_numbered_once(const mesh_bvh *tree, uint8_t *seen) {
    for (uint32_t i = 0; i < tree->triangle_count; i++) {
        if (!claim(seen, tree->triangle_count, tree->leaves[i / BVH_WIDTH].triangles[i % BVH_WIDTH])) {
            return false;
        }
    }
    return true;
}

/* Every leaf but the last is full. */
static bool claim_leaf(const mesh_bvh *tree, uint8_t *seen, uint32_t child) {
    bool last = leaf_index(child) == tree->leaf_count - 1;
    return claim(seen, tree->leaf_count, leaf_index(child)) &&
           leaf_count(child) == (last ? tree->triangle_count - BVH_WIDTH * leaf_index(child) : BVH_WIDTH);
}

/* Nodes are numbered breadth first, so each child node must be the next number. That rules out loops and sharing. */
static bool children_form_a_tree(const mesh_bvh *tree, uint8_t *seen) {
    uint32_t next_node = 1;
    uint32_t leaves = 0;
    uint32_t depth = 0;
    for (uint32_t i = 0, depth_end = 1; i < tree->node_count; i++) {
        if (i == depth_end) {
            depth++;
            depth_end = next_node;
        }
        if (i >= next_node || depth > DEEPEST_NODE) {
            return false;
        }
        for (uint32_t lane = 0; lane < BVH_WIDTH; lane++) {
            uint32_t child = tree->nodes[i].children[lane];
            bool is_leaf = child & BVH_LEAF_BIT;
            if (is_leaf ? !claim_leaf(tree, seen, child) : child == 0 ? lane == 0 : child != next_node++) {
                return false;
            }
            leaves += is_leaf;
        }
    }
    return next_node == tree->node_count && leaves == tree->leaf_count;
}

/* Clears `in_range` if a corner is NaN or too far out. */
static void span_of_leaf(const bvh_leaf *leaf, int axis, float *lower, float *upper, bool *in_range) {
    float low = BVH_NOWHERE;
    float high = -BVH_NOWHERE;
    uint32_t good = 0;
    for (int lane = 0; lane < BVH_WIDTH; lane++) {
        float a = leaf->corners[0][axis][lane];
        float b = leaf->corners[1][axis][lane];
        float c = leaf->corners[2][axis][lane];
        const float limit = (float)FH_MAX_EXTENT;
        good += (uint32_t)(fabsf(a) <= limit) & (uint32_t)(fabsf(b) <= limit) & (uint32_t)(fabsf(c) <= limit);
        low = min_float(low, min_float(min_float(a, b), c));
        high = max_float(high, max_float(max_float(a, b), c));
    }
    *lower = low;
    *upper = high;
    *in_range = *in_range && good == BVH_WIDTH;
}

static void span_of_node(const bvh_node *node, int axis, float *lower, float *upper) {
    *lower = BVH_NOWHERE;
    *upper = -BVH_NOWHERE;
    for (int lane = 0; lane < BVH_WIDTH; lane++) {
        *lower = min_float(*lower, node->lower[axis][lane]);
        *upper = max_float(*upper, node->upper[axis][lane]);
    }
}

static bool fit_boxes(mesh_bvh *tree) {
    bool in_range = true;
    for (uint32_t i = tree->node_count; i-- > 0;) {
        bvh_node *node = &tree->nodes[i];
        for (int lane = 0; lane < BVH_WIDTH; lane++) {
            uint32_t child = node->children[lane];
            for (int axis = 0; axis < 3; axis++) {
                float *lower = &node->lower[axis][lane];
                float *upper = &node->upper[axis][lane];
                if (child & BVH_LEAF_BIT) {
                    span_of_leaf(&tree->leaves[leaf_index(child)], axis, lower, upper, &in_range);
                } else if (child) {
                    span_of_node(&tree->nodes[child], axis, lower, upper);
                } else {
                    *lower = BVH_NOWHERE;
                    *upper = -BVH_NOWHERE;
                }
            }
        }
    }
    span_of_node(tree->nodes, 0, &tree->lower.x, &tree->upper.x);
    span_of_node(tree->nodes, 1, &tree->lower.y, &tree->upper.y);
    span_of_node(tree->nodes, 2, &tree->lower.z, &tree->upper.z);
    return in_range;
}

fh_result fh_mesh_bvh_fit(const fh_allocator *allocator, mesh_bvh *tree) {
    /* A bit for each triangle, and then one for each leaf. */
    size_t triangle_bytes = tree->triangle_count / 8 + 1;
    uint8_t *seen = fh_allocate_zeroed(allocator, triangle_bytes + tree->leaf_count / 8 + 1, 1);
    if (!seen) {
        return FH_ERROR_OUT_OF_MEMORY;
    }
    bool sound =
        triangles_are_numbered_once(tree, seen) && children_form_a_tree(tree, seen + triangle_bytes) && fit_boxes(tree);
    fh_release(allocator, seen);
    return sound ? FH_OK : FH_ERROR_INVALID;
}
