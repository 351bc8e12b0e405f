/* Part of kernel_body.h: takes the nearest triangle's plane, drops all that lies behind it, and repeats.
 * That is all the handling of seams that there is, so it needs no adjacency and works across objects. */

/* Within this many tolerances of the frame's origin, rounding takes less than a quarter of one from a distance. */
#define EXACT_SPAN_PER_TOLERANCE 2e5F

#ifndef FOOTHOLD_GEOMETRY_KERNEL_PLANES_SCALAR
#define FOOTHOLD_GEOMETRY_KERNEL_PLANES_SCALAR

static WIDE_INLINE fh_vec3 batch_vector(float (*rows)[BATCH_ROOM], uint32_t at) {
    return vec(rows[0][at], rows[1][at], rows[2][at]);
}

/* A triangle's normal on the side that `toward` points to. A sliver has none, and borrows `toward`. */
static WIDE_INLINE fh_vec3 face_toward(triangle_batch *batch, uint32_t at, fh_vec3 toward) {
    fh_vec3 normal = batch_vector(batch->normal, at);
    float side = vec_dot(normal, toward);
    return side > 0 ? normal : side < 0 || !vec_is_zero(normal) ? vec_neg(normal) : toward;
}

/* Where the axis itself meets a triangle, the way out is toward the side that holds more of it. */
static inline void orient_pierced(triangle_batch *batch, const capsule_probe *probe, uint32_t at, plane *found) {
    fh_vec3 normal = batch_vector(batch->normal, at);
    float below = batch->height[at];
    float above = probe->axis - below;
    if (vec_is_zero(normal)) {
        normal = vec_up(1);
    }
    found->normal = normal.y * (above - below) < 0 ? vec_neg(normal) : normal;
    found->face = found->normal;
    found->gap -= fabsf(normal.y) * min_float(above, below);
}

static WIDE_INLINE void plane_of(triangle_batch *batch, const capsule_probe *probe, uint32_t at, plane *found) {
    fh_vec3 away = batch_vector(batch->away, at);
    float distance = batch->distance[at];
    found->gap = distance - probe->radius;
    found->point = vec_sub(vec_add(probe->base, vec_up(batch->height[at])), away);
    found->top = found->point.y;
    found->triangle = batch->triangle[at];
    found->source = batch->source[at];
    found->row = (uint16_t)at;
    found->slick = false;
    found->on_face = batch->rank[at] < distance;
    if (distance < probe->tolerance) {
        orient_pierced(batch, probe, at, found);
    } else if (found->on_face) {
        found->normal = face_toward(batch, at, away);
        found->face = found->normal;
    } else {
        found->normal = vec_scale(away, 1 / distance);
        found->face = face_toward(batch, at, found->normal);
    }
}

/* A twin is a triangle at the same distance and in the same direction: it shares the edge, or continues the wall. */
static WIDE_INLINE void merge_twin(triangle_batch *batch, const capsule_probe *probe, uint32_t at, plane *found) {
    found->top = max_float(found->top, probe->base.y + batch->height[at] - batch->away[1][at]);
    fh_vec3 face = face_toward(batch, at, found->normal);
    if (face.y > found->face.y) {
        found->face = face;
        found->triangle = batch->triangle[at];
        found->source = batch->source[at];
    }
}
#endif

/* Ties go to the first triangle. The batch is in order of key, so that is the same one in every process. */
WIDE_FUNCTION uint32_t WIDE(first_ranked)(const triangle_batch *batch, float rank) {
    for (const uint16_t *row = batch->live_rows;; row++) {
        uint32_t hits = w_bits(w_at_most(w_load(batch->rank + *row), w_all(rank)));
        if (hits) {
            return *row + lowest_bit(hits);
        }
    }
}

/* How far each lane's triangle reaches along a direction. */
WIDE_FUNCTION wide WIDE(front)(triangle_batch *batch, uint32_t row, wide3 direction) {
    return w_max(
        w_max(w3_dot(w3_load(batch->corners[0], row), direction), w3_dot(w3_load(batch->corners[1], row), direction)),
        w3_dot(w3_load(batch->corners[2], row), direction));
}

/* Drops the triangles that `found` makes needless, and returns the least rank that is left. */
WIDE_FUNCTION float WIDE(hide_behind)(triangle_batch *batch, const capsule_probe *probe, uint32_t nearest, plane *found,
                                      uint32_t *row_count) {
    wide3 normal = w3_all(found->normal);
    wide3 away = w3_all(batch_vector(batch->away, nearest));
    wide limit = w_all(vec_dot(found->normal, found->point) + probe->tolerance);
    bool pierced = batch->distance[nearest] < probe->tolerance;
    wide twin_limit = w_all(pierced ? -1 : probe->tolerance * probe->tolerance);
    bool wants_twins = !found->on_face;
    if (pierced) {
        batch->rank[nearest] = NO_RANK;
    }
    wide least = w_all(NO_RANK);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *row_count; i++) {
        uint16_t row = batch->live_rows[i];
        wide rank = w_load(batch->rank + row);
        wide front = WIDE(front)(batch, row, normal);
        wide3 apart = w3_sub(w3_load(batch->away, row), away);
        wide_mask twins = w_both(w_at_most(w3_dot(apart, apart), twin_limit), w_less(rank, w_all(NO_RANK)));
        for (uint32_t bits = wants_twins ? w_bits(twins) : 0; bits; bits &= bits - 1) {
            merge_twin(batch, probe, row + lowest_bit(bits), found);
        }
        rank = w_pick(w_either(twins, w_less(front, limit)), w_all(NO_RANK), rank);
        w_store(batch->rank + row, rank);
        least = w_min(least, rank);
        batch->live_rows[kept] = row;
        kept += w_bits(w_less(rank, w_all(NO_RANK))) != 0;
    }
    *row_count = kept;
    return w_least(least);
}

/* Whether the triangles in these lanes are so clearly behind a face's plane that none could rank before it. */
WIDE_FUNCTION bool WIDE(lie_behind)(triangle_batch *batch, const capsule_probe *probe, const wide_faces *f,
                                    uint32_t lanes, fh_vec3 normal, fh_vec3 point) {
    float span = probe->tolerance * EXACT_SPAN_PER_TOLERANCE;
    float room = span * span / 2 - vec_length_squared(probe->base) - probe->axis * probe->axis;
    wide farthest = w_max(w_max(w3_dot(f->a, f->a), w3_dot(f->b, f->b)), w3_dot(f->c, f->c));
    wide limit = w_all(vec_dot(normal, point) + probe->tolerance / 4);
    return (w_bits(w_less(farthest, w_all(room))) & w_bits(f->used)) == w_bits(f->used) &&
           (w_bits(w_less(WIDE(front)(batch, 0, w3_all(normal)), limit)) & lanes) == lanes;
}

/* Most steps end over one face that hides all else. This gives the same plane for that case, without measuring edges.
 */
WIDE_FUNCTION bool WIDE(find_lone_face)(triangle_batch *batch, const capsule_probe *probe, const wide_faces *f,
                                        plane *found) {
    uint32_t faces = w_bits(w_both(f->on_face, f->used));
    if (faces == 0 || (faces & (faces - 1)) != 0) {
        return false;
    }
    uint32_t at = lowest_bit(faces);
    w_store(batch->height, f->height);
    w_store(batch->distance, f->over);
    float over = batch->distance[at];
    float distance = fabsf(over);
    if (distance < probe->tolerance || distance > probe->radius + probe->reach ||
        distance - probe->tolerance / 2 == distance) {
        return false;
    }
    fh_vec3 normal = batch_vector(batch->normal, at);
    fh_vec3 point = vec_sub(vec_add(probe->base, vec_up(batch->height[at])), vec_scale(normal, over));
    normal = vec_scale(normal, copysignf(1, over));
    *found = (plane){normal,
                     distance - probe->radius,
                     point,
                     point.y,
                     normal,
                     batch->triangle[at],
                     batch->source[at],
                     (uint16_t)at,
                     false,
                     true};
    return batch->count == 1 || WIDE(lie_behind)(batch, probe, f, w_bits(f->used) ^ faces, normal, point);
}

WIDE_ENTRY void WIDE(find_planes)(triangle_batch *batch, const capsule_probe *probe, plane_set *found) {
    const capsule_probe fixed = *probe;
    wide least = w_all(NO_RANK);
    uint32_t row_count = 0;
    for (uint32_t at = 0; at < batch->count; at += WIDE_LANES) {
        wide_faces faces = WIDE(measure_faces)(batch, &fixed, at);
        if (batch->count <= WIDE_LANES && WIDE(find_lone_face)(batch, &fixed, &faces, &found->planes[0])) {
            found->count = 1;
            found->complete_to = fixed.reach;
            return;
        }
        wide rank = WIDE(measure)(batch, &fixed, &faces, at);
        least = w_min(least, rank);
        batch->live_rows[row_count] = (uint16_t)at;
        row_count += w_bits(w_less(rank, w_all(NO_RANK))) != 0;
    }
    float rank = w_least(least);
    uint32_t count = 0;
    for (; row_count > 0 && count < MAX_PLANES; count++) {
        uint32_t nearest = WIDE(first_ranked)(batch, rank);
        plane_of(batch, &fixed, nearest, &found->planes[count]);
        rank = WIDE(hide_behind)(batch, &fixed, nearest, &found->planes[count], &row_count);
    }
    found->count = count;
    found->complete_to = row_count > 0 ? rank - fixed.radius : fixed.reach;
}
