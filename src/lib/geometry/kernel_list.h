/* Part of kernel_body.h: lists the triangles round a place once, so that later gathers there need not walk the BVH. */

/* The kernel's distance to a triangle may be short by this share of its coordinates, times its length over its width.
 */
#define DISTANCE_ERROR 1e-6F

/* Leaves come in the order of one pass of `collect`. Within one pass, a smaller window keeps their order. */
WIDE_ENTRY bool WIDE(collect_places)(const mesh_bvh *tree, const mesh_window *window, triangle_batch *batch) {
    const mesh_window fixed = *window;
    bvh_cursor cursor;
    bvh_cursor_begin(&cursor);
    WIDE(open_nodes)(tree, &fixed, &cursor);
    if (cursor.leaf_count >= LEAF_QUEUE_SIZE) {
        return false;
    }
    uint32_t count = batch->count;
    for (uint32_t i = cursor.leaf_count; i-- > 0 && count <= MAX_LISTED;) {
        uint32_t leaf = leaf_index(cursor.leaves[i]);
        uint32_t places[BVH_WIDTH];
        for (uint32_t lane = 0; lane < BVH_WIDTH; lane++) {
            places[lane] = leaf * BVH_WIDTH + lane;
        }
        uint32_t hits = used_lanes(cursor.leaves[i]) & WIDE(lanes_in_window)(&tree->leaves[leaf], &fixed);
        count = WIDE(copy_lanes)(&tree->leaves[leaf], hits, places, batch, count);
    }
    if (count > MAX_LISTED) {
        return false;
    }
    WIDE(place_all)(&fixed, batch, count);
    return true;
}

WIDE_FUNCTION wide WIDE(distance_error)(triangle_batch *batch, uint32_t at, float extent) {
    wide3 a = w3_load(batch->corners[0], at);
    wide3 ab = w3_sub(w3_load(batch->corners[1], at), a);
    wide3 ac = w3_sub(w3_load(batch->corners[2], at), a);
    wide3 across = w3_cross(ab, ac);
    wide longest = w_max(w3_dot(ab, ab), w3_dot(ac, ac));
    wide least = w_add(w_mul(w_mul(longest, w_all(SLIVER_RATIO_SQUARED)), longest), w_all(NO_LENGTH_SQUARED));
    wide thinness = w_max(w_div(longest, w_sqrt(w_max(w3_dot(across, across), least))), w_all(1));
    wide size = w_add(w_sqrt(w_add(w3_dot(a, a), longest)), w_all(extent));
    return w_mul(w_mul(size, thinness), w_all(DISTANCE_ERROR));
}

WIDE_ENTRY void WIDE(make_list)(triangle_batch *batch, const list_recipe *recipe, triangle_list *list) {
    const capsule_probe fixed = recipe->probe;
    list->unsure = 0;
    list->count = batch->count;
    for (uint32_t at = 0; at < list->count; at += WIDE_LANES) {
        wide_faces faces = WIDE(measure_faces)(batch, &fixed, at);
        WIDE(measure)(batch, &fixed, &faces, at);
        /* Any direction would give a true plane. That of the closest points culls most. */
        wide distance = w_load(batch->distance + at);
        wide least = w_all(fixed.tolerance);
        wide3 normal = w3_scale(w3_load(batch->away, at),
                                w_pick(w_less(least, distance), w_div(w_all(1), w_max(distance, least)), w_all(0)));
        wide front = WIDE(front)(batch, at, normal);
        wide error = WIDE(distance_error)(batch, at, recipe->extent);
        list_row *row = &list->rows[at / BVH_WIDTH];
        uint32_t lane = at % BVH_WIDTH;
        w_store(row->offset + lane, w_add(front, error));
        list->unsure |= (listed_set)w_bits(w_less(w_all(recipe->allowed_error), error)) << at;
        for (int axis = 0; axis < 3; axis++) {
            const fh_vec3 *rows = recipe->from_world.rows;
            fh_vec3 column = vec(vec_axis(rows[0], axis), vec_axis(rows[1], axis), vec_axis(rows[2], axis));
            w_store(row->normal[axis] + lane, w3_dot(normal, w3_all(column)));
        }
        memcpy(row->places + lane, batch->triangle + at, WIDE_LANES * sizeof row->places[0]);
    }
}

WIDE_ENTRY listed_set WIDE(cull_list)(const triangle_list *list, const list_probe *probe) {
    wide3 center = w3_all(probe->center);
    wide3 half_axis = w3_all(probe->half_axis);
    wide radius = w_all(probe->radius);
    listed_set kept = 0;
    for (uint32_t at = 0; at < list->count; at += WIDE_LANES) {
        const list_row *row = &list->rows[at / BVH_WIDTH];
        uint32_t lane = at % BVH_WIDTH;
        wide3 normal = {w_load(row->normal[0] + lane), w_load(row->normal[1] + lane), w_load(row->normal[2] + lane)};
        wide middle = w3_dot(normal, center);
        wide lean = w3_dot(normal, half_axis);
        wide nearest = w_min(w_sub(middle, lean), w_add(middle, lean));
        kept |= (listed_set)w_bits(w_at_most(nearest, w_add(w_load(row->offset + lane), radius))) << at;
    }
    return kept;
}

WIDE_FUNCTION void WIDE(take_listed)(const mesh_bvh *tree, const mesh_window *window, bool tests_window,
                                     const triangle_list *list, listed_set chosen, triangle_batch *batch) {
    uint32_t count = batch->count;
    while (chosen) {
        uint32_t index = listed_place(list, lowest_bit(chosen)) / BVH_WIDTH;
        uint32_t lanes = 0;
        for (; chosen && listed_place(list, lowest_bit(chosen)) / BVH_WIDTH == index; chosen &= chosen - 1) {
            lanes |= 1U << listed_place(list, lowest_bit(chosen)) % BVH_WIDTH;
        }
        const bvh_leaf *leaf = &tree->leaves[index];
        lanes &= tests_window ? WIDE(lanes_in_window)(leaf, window) : lanes;
        count = WIDE(copy_lanes)(leaf, lanes, leaf->triangles, batch, count);
    }
    WIDE(place_all)(window, batch, count);
}

WIDE_ENTRY void WIDE(collect_listed)(const mesh_bvh *tree, const mesh_window *window, const triangle_list *list,
                                     listed_set chosen, triangle_batch *batch) {
    const mesh_window fixed = *window;
    WIDE(take_listed)(tree, &fixed, true, list, chosen, batch);
}

WIDE_ENTRY void WIDE(fetch_listed)(const mesh_bvh *tree, const mesh_window *window, const triangle_list *list,
                                   listed_set chosen, triangle_batch *batch) {
    WIDE(take_listed)(tree, window, false, list, chosen, batch);
}
