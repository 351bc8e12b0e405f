/* The ledge guard keeps the centre of the foot over ground, as seen from above. */
#include "mover/walk/walk.h"

/* A contact normal that leans off its face's by less than this sine is not over an edge. */
#define LEAST_OVERHANG 1e-3F

static fh_vec3 lean_of(const footing *ground) { return vec_reject(ground->normal, ground->face); }

bool fh_is_on_edge(const solver *s, const footing *ground) {
    return (ground->kind == FOOTING_FLOOR || ground->kind == FOOTING_PERCH) && is_tread(s, ground) &&
           vec_length(lean_of(ground)) > LEAST_OVERHANG;
}

/* The point of a triangle that is nearest to `at` as seen from above. The normal must point up. */
static fh_vec3 nearest_from_above(const triangle_batch *batch, uint32_t row, fh_vec3 normal, fh_vec3 at) {
    fh_vec3 nearest = at;
    float least = FLT_MAX;
    int turns = 0;
    for (int i = 0; i < 3; i++) {
        fh_vec3 start = batch_corner(batch, i, row);
        fh_vec3 edge = vec_sub(batch_corner(batch, (i + 1) % 3, row), start);
        fh_vec3 offset = vec_flat(vec_sub(at, start));
        turns += vec_cross(edge, offset).y > 0 ? 1 : -1;
        float share = vec_dot(offset, edge) / (vec_length_squared(vec_flat(edge)) + NO_LENGTH_SQUARED);
        fh_vec3 point = vec_along(start, edge, clamp_float(share, 0, 1));
        float squared = vec_length_squared(vec_flat(vec_sub(at, point)));
        nearest = squared < least ? point : nearest;
        least = min_float(least, squared);
    }
    if (turns == 3 || turns == -3) {
        return vec_add(at, vec_up(vec_dot(normal, vec_sub(batch_corner(batch, 0, row), at)) / normal.y));
    }
    return nearest;
}

/* How far the centre of the foot is out past all the treads that are from `drop` under an edge to a step over it.
 * The contact alone cannot tell, because on stairs it is with the edge of a step and not with that of the drop. */
static fh_vec3 overhang_at(solver *s, fh_vec3 at, const footing *edge, float drop) {
    fh_vec3 overhang = vec_flat(vec_sub(at, edge->point));
    fh_gather_ahead(s, vec_add(at, vec_up(-drop - s->radius)), at, s->touch);
    fh_gather_all(s);
    const triangle_batch *batch = s->memory->batch;
    for (uint32_t i = 0; i < batch->count && !s->overflowed; i++) {
        fh_vec3 normal = batch_normal(batch, i);
        normal = normal.y < 0 ? vec_neg(normal) : normal;
        if (normal.y < s->walkable || !collider_at(s->world, batch->source[i])->settings.surface.standable) {
            continue;
        }
        fh_vec3 point = nearest_from_above(batch, i, normal, at);
        fh_vec3 out = vec_flat(vec_sub(at, point));
        footing tread = {FOOTING_FLOOR, 0, 0, normal, normal, point, point};
        float step = fh_step_between(s, edge, &tread);
        if (step >= -drop && is_within_step(s, step) && vec_length_squared(out) < vec_length_squared(overhang)) {
            overhang = out;
        }
    }
    return overhang;
}

static bool has_ground_beyond(solver *s, const stance *edge, fh_vec3 overhang) {
    fh_vec3 clear = vec_sub(vec_scale(vec_unit(overhang), s->radius + 2 * s->skin), overhang);
    fh_vec3 beyond = probe(s, edge->at, clear, fh_steer_level);
    /* As far as the steepest walkable slope drops on the way, and then the snap. */
    float slope = sqrtf(1 - s->walkable * s->walkable) / s->walkable;
    footing below = fh_probe_fall(s, beyond, 2 * s->snap_distance + s->radius * (1 + slope)).ground;
    return below.kind != FOOTING_NONE && fh_step_between(s, &edge->ground, &below) >= -(s->snap_distance + s->skin);
}

bool fh_guard_ledge(solver *s, const stance *from, const stance *to, fh_vec3 *wish) {
    bool falls = to->ground.kind == FOOTING_NONE;
    if (!falls && !fh_is_on_edge(s, &to->ground)) {
        return false;
    }
    const footing *edge = falls ? &from->ground : &to->ground;
    bool climbs = !falls && vec_dot(edge->normal, *wish) < 0;
    fh_vec3 overhang = overhang_at(s, to->at, edge, max_float(s->snap_distance, climbs ? s->step_limit : 0) + s->skin);
    fh_vec3 out = vec_unit(overhang);
    float excess = min_float(vec_length(overhang), vec_dot(*wish, out));
    if (excess > s->touch / 2 && (falls || !has_ground_beyond(s, to, overhang))) {
        *wish = vec_along(*wish, out, -excess);
        return true;
    }
    *wish = falls ? vec_zero() : *wish;
    return falls;
}
