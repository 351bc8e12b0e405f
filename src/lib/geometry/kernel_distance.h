/* Part of kernel_body.h: the closest points of a vertical segment and each lane's triangle, in closed form. */

/* The rank of a triangle that is out of reach or already dealt with. */
#define NO_RANK FLT_MAX
/* A face whose normal rises by less than this is a wall, equally close along the whole axis. */
#define UPRIGHT_NORMAL_Y 1e-6F

#define wide_closest WIDE(closest)
typedef struct wide_closest {
    wide3 away;
    wide height, squared;
} wide_closest;

WIDE_FUNCTION wide WIDE(clamp)(wide a, wide high) { return w_min(w_max(a, w_all(0)), high); }

/* The axis runs up from the origin, and the edge from `start` along `edge`. */
WIDE_FUNCTION wide_closest WIDE(closest_to_edge)(wide3 start, wide3 edge, wide axis) {
    wide level = w_add(w_add(w_mul(edge.x, edge.x), w_mul(edge.z, edge.z)), w_all(NO_LENGTH_SQUARED));
    wide toward = w_sub(w_all(0), w_add(w_mul(start.x, edge.x), w_mul(start.z, edge.z)));
    /* Take the edge's nearest point as seen from above, then the axis's nearest to that, then the edge's to that. */
    wide share = WIDE(clamp)(w_div(toward, level), w_all(1));
    wide height = WIDE(clamp)(w_add(start.y, w_mul(edge.y, share)), axis);
    wide per_length = w_div(w_all(1), w_add(level, w_mul(edge.y, edge.y)));
    share = WIDE(clamp)(w_mul(w_add(toward, w_mul(edge.y, w_sub(height, start.y))), per_length), w_all(1));
    wide y = w_add(start.y, w_mul(edge.y, share));
    height = WIDE(clamp)(y, axis);
    wide3 away = {w_sub(w_all(0), w_add(start.x, w_mul(edge.x, share))), w_sub(height, y),
                  w_sub(w_all(0), w_add(start.z, w_mul(edge.z, share)))};
    return (wide_closest){away, height, w3_dot(away, away)};
}

WIDE_FUNCTION wide_closest WIDE(closer)(wide_mask second_wins, wide_closest first, wide_closest second) {
    return (wide_closest){w3_pick(second_wins, second.away, first.away),
                          w_pick(second_wins, second.height, first.height),
                          w_pick(second_wins, second.squared, first.squared)};
}

/* Of two edges that are as close, the higher wins, so that the top of a wall is found. */
WIDE_FUNCTION wide_closest WIDE(closer_edge)(wide_closest first, wide_closest second, wide height_bias) {
    wide handicap = w_mul(w_sub(second.height, first.height), height_bias);
    return WIDE(closer)(w_less(w_sub(second.squared, first.squared), handicap), first, second);
}

/* Whether the axis's point at `height` is on the inner side of an edge. Never so for a sliver's zero normal. */
WIDE_FUNCTION wide WIDE(inwardness)(wide3 start, wide3 edge, wide3 normal, wide height) {
    start.y = w_sub(start.y, height);
    return w3_dot(w3_cross(start, edge), normal);
}

/* One row of lanes, with the corners taken from the lower end of the axis. */
#define wide_faces WIDE(faces)
typedef struct wide_faces {
    wide3 a, b, c, normal;
    wide height;       /* Of the point of the axis that is nearest to the triangle's plane. */
    wide over;         /* How far that point is in front of the plane. */
    wide_mask on_face; /* It lies over the triangle. */
    wide_mask used;
} wide_faces;

WIDE_FUNCTION wide_faces WIDE(measure_faces)(triangle_batch *batch, const capsule_probe *probe, uint32_t at) {
    static const float lane_numbers[BVH_WIDTH] = {0, 1, 2, 3, 4, 5, 6, 7};
    wide axis = w_all(probe->axis);
    wide3 a = w3_sub(w3_load(batch->corners[0], at), w3_all(probe->base));
    wide3 b = w3_sub(w3_load(batch->corners[1], at), w3_all(probe->base));
    wide3 c = w3_sub(w3_load(batch->corners[2], at), w3_all(probe->base));
    wide3 normal = w3_load(batch->normal, at);

    /* The nearest point is an end of the axis, or where it crosses the plane. */
    wide plane_offset = w3_dot(a, normal);
    wide_mask upright = w_less(w_mul(normal.y, normal.y), w_all(UPRIGHT_NORMAL_Y * UPRIGHT_NORMAL_Y));
    wide crossing = WIDE(clamp)(w_div(plane_offset, w_pick(upright, w_all(1), normal.y)), axis);
    wide height = w_pick(upright, w_mul(axis, w_all(0.5F)), crossing);
    wide inward = w_min(
        w_min(WIDE(inwardness)(a, w3_sub(b, a), normal, height), WIDE(inwardness)(b, w3_sub(c, b), normal, height)),
        WIDE(inwardness)(c, w3_sub(a, c), normal, height));
    return (wide_faces){a,
                        b,
                        c,
                        normal,
                        height,
                        w_sub(w_mul(normal.y, height), plane_offset),
                        w_less(w_all(0), inward),
                        w_less(w_load(lane_numbers), w_all((float)(batch->count - at)))};
}

/* Fills in the batch's working space for one row of lanes, and returns their ranks. */
WIDE_FUNCTION wide WIDE(measure)(triangle_batch *batch, const capsule_probe *probe, const wide_faces *f, uint32_t at) {
    wide axis = w_all(probe->axis);
    wide height_bias = w_all(probe->tolerance * probe->radius / (2 * (probe->axis + probe->radius)));
    wide_closest best = WIDE(closer_edge)(WIDE(closest_to_edge)(f->a, w3_sub(f->b, f->a), axis),
                                          WIDE(closest_to_edge)(f->b, w3_sub(f->c, f->b), axis), height_bias);
    best = WIDE(closer_edge)(best, WIDE(closest_to_edge)(f->c, w3_sub(f->a, f->c), axis), height_bias);
    best = WIDE(closer)(f->on_face, best,
                        (wide_closest){w3_scale(f->normal, f->over), f->height, w_mul(f->over, f->over)});

    /* A face goes before a rim that is as close, because its normal is exact. */
    wide distance = w_sqrt(best.squared);
    wide rank = w_pick(f->on_face, w_sub(distance, w_all(probe->tolerance / 2)), distance);
    rank = w_pick(w_both(w_at_most(distance, w_all(probe->radius + probe->reach)), f->used), rank, w_all(NO_RANK));
    w3_store(batch->away, at, best.away);
    w_store(batch->height + at, best.height);
    w_store(batch->distance + at, distance);
    w_store(batch->rank + at, rank);
    return rank;
}
