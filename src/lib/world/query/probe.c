/* The ground probe. */
#include "world/query/arguments.h"
#include "world/query/ray.h"

typedef struct probe_layout {
    uint32_t count;
    bool has_center;                    /* As the first ray. */
    double spots[FH_MAX_PROBE_RAYS][2]; /* In units of X and Z. */
} probe_layout;

static const probe_layout PROBE_LAYOUTS[] = {
    [FH_PROBE_CENTER] = {1, true, {{0, 0}}},
    [FH_PROBE_TWO_RAYS] = {2, false, {{1, 0}, {-1, 0}}},
    [FH_PROBE_FOUR_RAYS] = {4, true, {{0, 0}, {0, -1}, {1, 1}, {-1, 1}}},
    [FH_PROBE_FIVE_RAYS] = {5, true, {{0, 0}, {1, 0.95}, {-1, 0.95}, {1, -0.95}, {-1, -0.95}}},
};

fh_probe fh_default_probe(void) {
    return (fh_probe){.box = fh_default_box(),
                      .pattern = FH_PROBE_FOUR_RAYS,
                      .spread = 0.75F,
                      .min_distance = -1,
                      .max_distance = 0.1F,
                      .skip_back_faces = true};
}

static bool good_probe(const fh_probe *probe) {
    return good_box(&probe->box) && (uint32_t)probe->pattern <= FH_PROBE_FIVE_RAYS && good_length(probe->spread) &&
           good_size(vec_scale(probe->box.size, probe->spread)) &&
           good_offset(vec(probe->min_distance, probe->max_distance, 0)) && probe->min_distance <= probe->max_distance;
}

static void summarize_probe(fh_pos center, fh_probe_result *result) {
    fh_pos offsets = pos_zero();
    fh_pos normals = pos_zero();
    double distances = 0;
    result->nearest = result->hits[0];
    for (uint32_t i = 0; i < result->hit_count; i++) {
        const fh_hit *hit = &result->hits[i];
        offsets = pos_add(offsets, pos_sub(hit->point, center));
        normals = pos_add(normals, pos_of(hit->normal));
        distances += (double)hit->distance;
        if (hit->distance < result->nearest.distance) {
            result->nearest = *hit;
        }
    }
    double count = result->hit_count;
    result->mean = (fh_probe_surface){pos_along(center, offsets, 1 / count), vec_of(pos_unit(normals)),
                                      (float)(distances / count)};
}

fh_result fh_world_probe_ground(const fh_world *world, const fh_probe *probe, const fh_filter *filter,
                                fh_probe_result *result) {
    if (!world || !probe || !result) {
        return FH_ERROR_NULL;
    }
    if (!good_probe(probe)) {
        return FH_ERROR_INVALID;
    }
    const probe_layout *layout = &PROBE_LAYOUTS[probe->pattern];
    exact_rotation turn = fh_rotation_of(probe->box.rotation);
    fh_pos half = pos_scale(pos_of(probe->box.size), 0.5);
    ray_span span = {.direction = rotation_apply(&turn, (fh_pos){0, -1, 0}),
                     .from = probe->min_distance,
                     .to = probe->max_distance,
                     .skip_back_faces = probe->skip_back_faces};
    fh_probe_result found = {.hit_count = 0};
    bool center_hit = false;
    for (uint32_t i = 0; i < layout->count; i++) {
        fh_pos spot = {layout->spots[i][0] * (double)probe->spread, -1, layout->spots[i][1] * (double)probe->spread};
        span.origin = pos_add(probe->box.center, rotation_apply(&turn, pos_mul(spot, half)));
        found.hit_count += fh_trace_ray(world, &span, filter, &found.hits[found.hit_count], 1);
        center_hit = center_hit || (i == 0 && layout->has_center && found.hit_count > 0);
    }
    if (found.hit_count == 0) {
        return FH_ERROR_NOT_FOUND;
    }
    summarize_probe(probe->box.center, &found);
    const fh_hit *first = &found.hits[0];
    found.center = center_hit ? (fh_probe_surface){first->point, first->normal, first->distance} : found.mean;
    *result = found;
    return FH_OK;
}
