/* Holds a walker to the ground going down, and tells a stair from a cliff by what lies below. */
#include "mover/solver.h"

/* Sliding down a steep face loses less height than falling does, so the probe falls this many times as far. */
#define PROBE_PER_DEPTH 2.0F

static bool is_within_snap(const solver *s, const footing *from, const footing *to) {
    return to->kind != FOOTING_NONE && fh_rise(from, to->point) >= -(s->snap_distance + s->skin);
}

static bool has_ground_below(solver *s, const stance *perch) {
    float depth = perch->at.y - (perch->ground.base.y - s->snap_distance - s->skin);
    uint32_t contact_count = s->contacts.count;
    fh_look(s, fh_fall(s, perch->at, PROBE_PER_DEPTH * max_float(depth, s->skin)), 0);
    s->contacts.count = contact_count;
    footing below = fh_support(s);
    return is_within_snap(s, &perch->ground, &below);
}

bool fh_snap_down(solver *s, const footing *from, fh_vec3 wish, stance walked, stance *to) {
    stance landed = walked;
    if (landed.ground.kind == FOOTING_NONE) {
        /* Even with no snap distance, a walker follows the curve of its own foot over an edge. */
        float depth = max_float(s->snap_distance, vec_length(wish)) + s->skin;
        landed = fh_set_down(s, walked.at, depth);
        if (!is_within_snap(s, from, &landed.ground)) {
            return false;
        }
    }
    if (landed.ground.kind == FOOTING_PERCH) {
        bool on_tread = is_tread(s, &landed.ground) && fh_rise(from, landed.ground.point) <= s->step_height + s->touch;
        if (!on_tread) {
            landed.ground.base = from->base;
        }
        bool leaving = !on_tread || (vec_dot(landed.ground.normal, wish) > 0 && !s->mover->settings.flat_footed);
        /* A guarded walker that has stopped keeps its perch, whatever lies below. */
        bool is_held = s->guards_ledges && vec_is_zero(wish);
        if (leaving && !is_held && !has_ground_below(s, &landed)) {
            return false;
        }
    }
    *to = landed;
    return true;
}
