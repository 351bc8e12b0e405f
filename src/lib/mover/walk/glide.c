/* The short way over open ground, which most strides take: go straight to where the stride should end, find the
 * contact planes once, and sit on the floor there. A stride is too short to pass through anything on the way. */
#include "mover/walk/walk.h"

#define GLIDE_ROUNDS 3
/* How far the floor may be from where it was expected, as a share of the stride. */
#define LIFT_PER_STRIDE 0.5F
/* A longer move is unlikely to keep to one face. */
#define MOST_STRIDES_ON_FACE 8

static fh_vec3 along_slope(fh_vec3 from, fh_vec3 way, fh_vec3 slope) {
    fh_vec3 at = vec_add(from, way);
    at.y -= vec_dot(slope, way) / slope.y;
    return at;
}

bool fh_glide_on_face(solver *s, journey *j, const fh_vec3 *wish) {
    const footing *ground = &j->ground;
    fh_vec3 way = vec_unpacked(*wish);
    float needed = strides_needed(s, way);
    if (ground->kind != FOOTING_FLOOR || j->hindered || needed >= MOST_STRIDES_ON_FACE ||
        !vec_equal(ground->normal, ground->face) || ground->normal.y < s->walkable) {
        return false;
    }
    int count = (int)needed + 1;
    way = count > 1 ? vec_scale(way, 1 / (float)count) : way;
    float reach = vec_length(way) * LIFT_PER_STRIDE;
    fh_vec3 at = vec_zero();
    for (; count > 0; count--) {
        at = along_slope(at, way, ground->normal);
        if (!fh_stays_on_face(s, at, ground, reach)) {
            return false;
        }
    }
    go_to(s, &j->path, at);
    return true;
}

/* The floor that the capsule would come to rest on, and the height that it must rise by for that. */
static const plane *highest_floor(const solver *s, float *lift) {
    const plane *floor = NULL;
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_floor(s, p) && (!floor || -p->gap > *lift * p->normal.y)) {
            floor = p;
            *lift = -p->gap / p->normal.y;
        }
    }
    return floor;
}

static bool is_clear_after(const solver *s, float lift) {
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (p->gap + p->normal.y * lift < -s->touch / 2) {
            return false;
        }
    }
    return fabsf(lift) <= s->near.complete_to;
}

bool fh_glide(solver *s, const fh_vec3 *from, const footing *ground, const fh_vec3 *wish, glide *to) {
    fh_vec3 slope = ground->normal;
    if (ground->kind != FOOTING_FLOOR || slope.y < s->walkable) {
        return false;
    }
    fh_vec3 way = vec_unpacked(*wish);
    fh_vec3 at = along_slope(vec_unpacked(*from), way, slope);
    float reach = vec_length(way) * LIFT_PER_STRIDE;
    fh_gather_ahead(s, at, at, reach);
    for (int round = 0; round < GLIDE_ROUNDS && reach >= 0; round++) {
        fh_find_planes(s, at, reach);
        float lift = 0;
        const plane *floor = highest_floor(s, &lift);
        if (!floor || !is_clear_after(s, lift)) {
            return false;
        }
        at.y += lift;
        reach -= fabsf(lift);
        /* The lift slides the capsule over the floor's plane. If the floor ends there, it is now this far off. */
        float slid_squared = lift * lift * (1 - floor->normal.y * floor->normal.y);
        if (slid_squared <= s->radius * s->touch) {
            fh_vec3 point =
                vec_add(floor->point, floor->on_face ? vec_reject(vec_up(lift), floor->normal) : vec_zero());
            *to = (glide){floor, at, point};
            return is_same_face(ground, floor) || is_within_step(s, fh_rise(ground, point));
        }
    }
    return false;
}
