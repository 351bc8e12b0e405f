/* Pushes a capsule out of the surfaces that it overlaps. */
#include "geometry/shortest_move.h"
#include "mover/contacts/contacts.h"

#define DEPENETRATION_ROUNDS 6
/* A wedge that closes at under 15 degrees grips instead of squeezing out. */
#define LONGEST_PUSH_PER_DEPTH 4.0F
#define PUSH_TOLERANCE_PER_TOUCH 0.25F

bool fh_find_push(const solver *s, const plane *planes, uint32_t count, fh_vec3 *push) {
    return fh_shortest_push(planes, count, s->touch * PUSH_TOLERANCE_PER_TOUCH, LONGEST_PUSH_PER_DEPTH, push);
}

/* Other movers are parted from by a rule of their own, and a passive collider only bears weight. */
static bool pushes_out(const solver *s, const plane *p) {
    return !is_mover(p) && (is_floor(s, p) || !collider_at(s->world, p->source)->settings.passive);
}

const plane *fh_deepest_plane(const solver *s) {
    const plane *deepest = NULL;
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_penetrating(s, p) && (!deepest || p->gap < deepest->gap) && pushes_out(s, p)) {
            deepest = p;
        }
    }
    return deepest;
}

static fh_vec3 way_out(const solver *s, const plane *deepest) {
    plane planes[MAX_SOLVER_PLANES];
    for (uint32_t i = 0; i < s->near.count; i++) {
        planes[i] = s->near.planes[i];
        planes[i].gap = pushes_out(s, &planes[i]) ? planes[i].gap : max_float(planes[i].gap, 0);
        /* Straight up out of a floor, so that a character put on a slope stays where it was put. */
        if (is_floor(s, &planes[i]) && planes[i].gap < -s->touch) {
            planes[i].gap /= planes[i].normal.y;
            planes[i].normal = vec_up(1);
        }
    }
    fh_vec3 push;
    return fh_find_push(s, planes, s->near.count, &push) ? push : vec_scale(deepest->normal, -deepest->gap);
}

fh_vec3 fh_depenetrate(solver *s, fh_vec3 at, float farthest) {
    for (int round = 0; round < DEPENETRATION_ROUNDS; round++) {
        fh_find_planes(s, at, 0);
        const plane *deepest = fh_deepest_plane(s);
        if (!deepest) {
            break;
        }
        /* Sliding there, rather than jumping, means that getting out of one thing never enters another. */
        fh_vec3 freed = probe(s, at, vec_shorten(way_out(s, deepest), farthest), fh_steer_sliding);
        float length = vec_length(vec_sub(freed, at));
        if (length < s->touch) {
            break;
        }
        farthest = max_float(farthest - length, 0);
        at = freed;
    }
    return at;
}
