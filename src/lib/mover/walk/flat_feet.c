/* Standing level on an edge, as if the sole were flat. */
#include "mover/walk/walk.h"

float fh_sink_onto_edge(solver *s, fh_vec3 at, const footing *ground) {
    return fh_is_on_edge(s, ground) ? s->radius * fh_cast(s, at, vec_up(-s->radius)) : 0;
}

/* How far the feet are under the level of an edge's face. */
static float depth_under(const solver *s, fh_vec3 at, const footing *edge) {
    fh_vec3 center = vec_add(at, vec_up(s->radius));
    return (s->radius + s->skin - vec_dot(vec_sub(center, edge->point), edge->face)) / edge->face.y;
}

float fh_lift_to_level(solver *s, fh_vec3 at, const footing *edge) {
    if (!fh_is_on_edge(s, edge)) {
        return 0;
    }
    float lift = clamp_float(depth_under(s, at, edge), 0, s->radius + s->skin);
    return lift * fh_cast(s, at, vec_up(lift));
}

bool fh_land_on_edge(solver *s, fh_vec3 at, float depth, stance *to) {
    fh_vec3 down = vec_up(-(depth + s->radius));
    float share = fh_cast(s, at, down);
    if (share == 1) {
        return false;
    }
    to->at = vec_along(at, down, share);
    to->ground = fh_footing_at(s, to->at);
    if (!fh_is_on_edge(s, &to->ground)) {
        return false;
    }
    float fall = -depth_under(s, at, &to->ground);
    return fall >= -s->skin && fall <= depth + s->touch;
}
