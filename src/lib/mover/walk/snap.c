/* Holds a walker to the ground going down, and tells a stair from a cliff by what lies below. */
#include "mover/walk/walk.h"

/* Sliding down a steep face loses less height than falling does, so the probe falls this many times as far. */
#define PROBE_PER_DEPTH 2.0F

static bool is_within_snap(const solver *s, const footing *from, const footing *to) {
    return to->kind != FOOTING_NONE && fh_rise(from, to->point) >= -(s->snap_distance + s->skin);
}

static bool has_ground_below(solver *s, const stance *perch) {
    float depth = perch->at.y - (perch->ground.base.y - s->snap_distance - s->skin);
    stance below = fh_probe_fall(s, perch->at, PROBE_PER_DEPTH * max_float(depth, s->skin));
    return is_within_snap(s, &perch->ground, &below.ground);
}

bool fh_snap_down(solver *s, const footing *from, fh_vec3 wish, bool guarded, stance *walked) {
    if (walked->ground.kind == FOOTING_NONE) {
        /* Even with no snap distance, a walker follows the curve of its own foot over an edge. */
        float depth = max_float(s->snap_distance, vec_length(wish)) + s->skin;
        *walked = fh_set_down(s, walked->at, depth);
        if (!is_within_snap(s, from, &walked->ground)) {
            return false;
        }
    }
    if (walked->ground.kind != FOOTING_PERCH) {
        return true;
    }
    bool on_tread = is_tread(s, &walked->ground) && is_within_step(s, fh_rise(from, walked->ground.point));
    if (!on_tread) {
        walked->ground.base = from->base;
    }
    bool leaving = !on_tread || (vec_dot(walked->ground.normal, wish) > 0 && !s->mover->settings.flat_footed);
    /* A guarded walker that has stopped keeps its perch, whatever lies below. */
    return !leaving || (guarded && vec_is_zero(wish)) || has_ground_below(s, walked);
}
