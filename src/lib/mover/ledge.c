/* The two options at an edge: not to walk off it, and to stand level on it. */
#include "mover/solver.h"

/* A contact normal that leans off its face's by less than this sine is not over an edge. */
#define LEAST_OVERHANG 1e-3F

/* How far the centre of the foot is out past the edge that it rests on, as seen from above. */
static fh_vec3 overhang_of(const solver *s, const footing *ground) {
    fh_vec3 lean = vec_sub(ground->normal, vec_scale(ground->face, vec_dot(ground->normal, ground->face)));
    bool over_edge = ground->kind != FOOTING_CREASE && is_tread(s, ground) && vec_length(lean) > LEAST_OVERHANG;
    return over_edge ? vec_scale(vec_flat(lean), s->radius + s->skin) : vec_zero();
}

static bool has_ground_beyond(solver *s, const stance *edge, fh_vec3 overhang) {
    uint32_t contact_count = s->contacts.count;
    bool blocked = s->blocked;
    fh_vec3 clear = vec_sub(vec_scale(vec_unit(overhang), s->radius + 2 * s->skin), overhang);
    fh_vec3 beyond = fh_advance(s, edge->at, clear, fh_steer_level);
    /* As far as the steepest walkable slope drops on the way, and then the snap. */
    float slope = sqrtf(1 - s->walkable * s->walkable) / s->walkable;
    fh_look(s, fh_fall(s, beyond, 2 * s->snap_distance + s->radius * (1 + slope)), 0);
    footing below = fh_support(s);
    s->contacts.count = contact_count;
    s->blocked = blocked;
    return below.kind != FOOTING_NONE && fh_step_between(s, &edge->ground, &below) >= -(s->snap_distance + s->skin);
}

bool fh_guard_ledge(solver *s, const stance *to, fh_vec3 *wish) {
    if (to->ground.kind == FOOTING_NONE) {
        *wish = vec_zero();
        return true;
    }
    fh_vec3 overhang = overhang_of(s, &to->ground);
    fh_vec3 out = vec_unit(overhang);
    float excess = min_float(vec_length(overhang), vec_dot(*wish, out));
    if (excess <= s->touch / 2 || has_ground_beyond(s, to, overhang)) {
        return false;
    }
    *wish = vec_along(*wish, out, -excess);
    return true;
}

float fh_roll_onto_edge(solver *s, stance *now) {
    float sink = vec_is_zero(overhang_of(s, &now->ground)) ? 0 : s->radius * fh_cast(s, now->at, vec_up(-s->radius));
    now->at.y -= sink;
    return sink;
}

float fh_stand_level(solver *s, stance *now, const footing *edge) {
    if (edge->kind == FOOTING_NONE || vec_is_zero(overhang_of(s, edge))) {
        return 0;
    }
    fh_vec3 center = vec_add(now->at, vec_up(s->radius));
    float lift = (s->radius + s->skin - vec_dot(vec_sub(center, edge->point), edge->face)) / edge->face.y;
    lift = clamp_float(lift, 0, s->radius);
    lift *= fh_cast(s, now->at, vec_up(lift));
    now->at.y += lift;
    return lift;
}
