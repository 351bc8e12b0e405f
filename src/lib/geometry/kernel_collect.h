/* Part of kernel_body.h: walks a mesh's tree and brings the triangles in a window into the capsule's frame. */

/* A triangle is a sliver if its width is under 1e-5 of its length. Rounding then leaves its normal meaningless. */
#define SLIVER_RATIO_SQUARED 1e-10F

/* The square of the distance in metres, along one axis, between the window's box and each lane's span. */
WIDE_FUNCTION wide WIDE(squared_gap)(const mesh_window *window, int axis, wide lower, wide upper) {
    wide before = w_sub(lower, w_all(vec_axis(window->upper, axis)));
    wide after = w_sub(w_all(vec_axis(window->lower, axis)), upper);
    wide gap = w_mul(w_max(w_max(before, after), w_all(0)), w_all(vec_axis(window->metres_per_unit, axis)));
    return w_mul(gap, gap);
}

/* Each level of the tree waits for the one above, so nodes get the quickest test, and only triangles the exact one. */
WIDE_FUNCTION wide_mask WIDE(node_meets)(const mesh_window *window, const bvh_node *node, int axis, uint32_t lane) {
    return w_both(w_at_most(w_load(node->lower[axis] + lane), w_all(vec_axis(window->outer_upper, axis))),
                  w_at_most(w_all(vec_axis(window->outer_lower, axis)), w_load(node->upper[axis] + lane)));
}

WIDE_FUNCTION wide WIDE(leaf_gap)(const mesh_window *window, const bvh_leaf *leaf, int axis, uint32_t lane) {
    wide a = w_load(leaf->corners[0][axis] + lane);
    wide b = w_load(leaf->corners[1][axis] + lane);
    wide c = w_load(leaf->corners[2][axis] + lane);
    return WIDE(squared_gap)(window, axis, w_min(w_min(a, b), c), w_max(w_max(a, b), c));
}

WIDE_FUNCTION uint32_t WIDE(within_margin)(const mesh_window *window, wide x, wide y, wide z) {
    return w_bits(w_at_most(w_add(w_add(x, y), z), w_all(window->margin * window->margin)));
}

/* Packs the children that meet the window onto the cursor's lists, without a branch. Returns a bit for each that is a
 * node. */
WIDE_FUNCTION uint32_t WIDE(open_node)(const bvh_node *node, const mesh_window *window, bvh_cursor *cursor,
                                       uint32_t *nodes, uint32_t *leaves) {
    uint32_t inner = 0;
    for (uint32_t lane = 0; lane < BVH_WIDTH; lane += WIDE_LANES) {
        uint32_t hits =
            w_bits(w_both(w_both(WIDE(node_meets)(window, node, 0, lane), WIDE(node_meets)(window, node, 1, lane)),
                          WIDE(node_meets)(window, node, 2, lane)));
        uint32_t leaf_hits = hits & w_top_bits(node->children + lane);
        w_pack(cursor->nodes + *nodes, node->children + lane, w_order_of(hits ^ leaf_hits));
        w_pack(cursor->leaves + *leaves, node->children + lane, w_order_of(leaf_hits));
        *nodes += w_count(hits ^ leaf_hits);
        *leaves += w_count(leaf_hits);
        inner |= (hits ^ leaf_hits) << lane;
    }
    return inner;
}

/* Opens nodes until the queue of leaves is full. */
WIDE_FUNCTION void WIDE(open_nodes)(const mesh_bvh *tree, const mesh_window *window, bvh_cursor *cursor) {
    uint32_t nodes = cursor->node_count;
    uint32_t leaves = cursor->leaf_count;
    const uint32_t *next = cursor->nodes + nodes - (nodes > 0);
    while (nodes > 0 && leaves < LEAF_QUEUE_SIZE) {
        const bvh_node *node = &tree->nodes[*next];
        nodes--;
        const uint32_t *waiting = cursor->nodes + nodes - (nodes > 0);
        uint32_t inner = WIDE(open_node)(node, window, cursor, &nodes, &leaves);
        /* It is on top of the stack too, but reading it from the node need not wait for the packing. */
        const uint32_t *last_child = node->children + highest_bit(inner | 1U);
        next = inner ? last_child : waiting;
    }
    cursor->node_count = nodes;
    cursor->leaf_count = leaves;
}

/* Appends the triangles in the `chosen` lanes under these names, and returns the new count. */
WIDE_FUNCTION uint32_t WIDE(copy_lanes)(const bvh_leaf *leaf, uint32_t chosen, const uint32_t *names,
                                        triangle_batch *batch, uint32_t count) {
    for (uint32_t lane = 0; lane < BVH_WIDTH; lane += WIDE_LANES) {
        uint32_t hits = chosen >> lane & ((1U << WIDE_LANES) - 1);
        wide_order order = w_order_of(hits);
        for (int corner = 0; corner < 3; corner++) {
            w_pack(batch->corners[corner][0] + count, leaf->corners[corner][0] + lane, order);
            w_pack(batch->corners[corner][1] + count, leaf->corners[corner][1] + lane, order);
            w_pack(batch->corners[corner][2] + count, leaf->corners[corner][2] + lane, order);
        }
        w_pack(batch->triangle + count, names + lane, order);
        count += w_count(hits);
    }
    return count;
}

WIDE_FUNCTION uint32_t WIDE(lanes_in_window)(const bvh_leaf *leaf, const mesh_window *window) {
    uint32_t hits = 0;
    for (uint32_t lane = 0; lane < BVH_WIDTH; lane += WIDE_LANES) {
        hits |= WIDE(within_margin)(window, WIDE(leaf_gap)(window, leaf, 0, lane),
                                    WIDE(leaf_gap)(window, leaf, 1, lane), WIDE(leaf_gap)(window, leaf, 2, lane))
                << lane;
    }
    return hits;
}

WIDE_FUNCTION wide3 WIDE(place_corner)(const mesh_window *window, float (*rows)[BATCH_ROOM], uint32_t at) {
    wide3 placed = w3_sub(w3_sub(w3_load(rows, at), w3_all(window->origin)), w3_all(window->origin_rest));
    if (!window->aligned) {
        const fh_vec3 *to_frame = window->to_frame.rows;
        placed = (wide3){w3_dot(w3_all(to_frame[0]), placed), w3_dot(w3_all(to_frame[1]), placed),
                         w3_dot(w3_all(to_frame[2]), placed)};
    }
    w3_store(rows, at, placed);
    return placed;
}

WIDE_FUNCTION void WIDE(place_triangles)(const mesh_window *window, triangle_batch *batch, uint32_t at) {
    wide3 a = WIDE(place_corner)(window, batch->corners[0], at);
    wide3 ab = w3_sub(WIDE(place_corner)(window, batch->corners[1], at), a);
    wide3 ac = w3_sub(WIDE(place_corner)(window, batch->corners[2], at), a);
    wide3 normal = w3_cross(ab, ac);
    wide area_squared = w3_dot(normal, normal);
    wide longest_squared = w_max(w3_dot(ab, ab), w3_dot(ac, ac));
    wide least =
        w_add(w_mul(w_mul(longest_squared, w_all(SLIVER_RATIO_SQUARED)), longest_squared), w_all(NO_LENGTH_SQUARED));
    wide scale = w_div(w_all(1), w_sqrt(w_max(area_squared, least)));
    w3_store(batch->normal, at, w3_scale(normal, w_pick(w_less(least, area_squared), scale, w_all(0))));
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        batch->source[at + lane] = window->source;
    }
}

WIDE_FUNCTION void WIDE(place_all)(const mesh_window *window, triangle_batch *batch, uint32_t count) {
    for (uint32_t at = batch->count; at < count; at += WIDE_LANES) {
        WIDE(place_triangles)(window, batch, at);
    }
    batch->count = count;
}

WIDE_ENTRY void WIDE(place)(const mesh_window *window, triangle_batch *batch, uint32_t count) {
    WIDE(place_all)(window, batch, count);
}

WIDE_ENTRY bool WIDE(collect)(const mesh_bvh *tree, const mesh_window *window, bvh_cursor *cursor,
                              triangle_batch *batch) {
    /* A copy, so that the compiler knows that stores to the batch cannot change it. */
    const mesh_window fixed = *window;
    uint32_t count = batch->count;
    do {
        WIDE(open_nodes)(tree, &fixed, cursor);
        uint32_t leaves = cursor->leaf_count;
        while (leaves > 0 && count + BVH_WIDTH <= BATCH_CAPACITY) {
            uint32_t child = cursor->leaves[--leaves];
            const bvh_leaf *leaf = &tree->leaves[leaf_index(child)];
            count = WIDE(copy_lanes)(leaf, used_lanes(child) & WIDE(lanes_in_window)(leaf, &fixed), leaf->triangles,
                                     batch, count);
        }
        cursor->leaf_count = leaves;
    } while (cursor->leaf_count == 0 && cursor->node_count > 0);
    WIDE(place_all)(&fixed, batch, count);
    return cursor->leaf_count == 0;
}
