/* Pushes a capsule out of the surfaces that it overlaps. */
#include "mover/solver.h"

#define UNSTICK_ROUNDS 6
/* An overlap of up to this many touches is rounding, and is left alone. */
#define TOLERATED_TOUCHES 2.0F
/* Enough to settle the narrowest wedge that LONGEST_PUSH_PER_DEPTH allows. */
#define PUSH_SWEEPS 160
/* A wedge that closes at under 15 degrees grips instead of squeezing out. */
#define LONGEST_PUSH_PER_DEPTH 4.0F

/* Hildreth's method: each plane in turn adds what it lacks, or takes back what it no longer needs. */
bool fh_solve_push(const plane *planes, uint32_t count, float tolerance, fh_vec3 *push) {
    float given[2 * MAX_SOLVER_PLANES];
    float depth = 0;
    for (uint32_t i = 0; i < count; i++) {
        given[i] = 0;
        depth = max_float(depth, -planes[i].gap);
    }
    *push = vec_zero();
    for (int sweep = 0; sweep < PUSH_SWEEPS; sweep++) {
        float largest = 0;
        for (uint32_t i = 0; i < count; i++) {
            float change = max_float(-(planes[i].gap + vec_dot(planes[i].normal, *push)), -given[i]);
            given[i] += change;
            *push = vec_along(*push, planes[i].normal, change);
            largest = max_float(largest, fabsf(change));
        }
        if (vec_length(*push) > LONGEST_PUSH_PER_DEPTH * depth + tolerance) {
            return false;
        }
        if (largest <= tolerance) {
            return true;
        }
    }
    return false;
}

static const plane *deepest_plane(const solver *s) {
    const plane *deepest = NULL;
    for (uint32_t i = 0; i < s->seen.count; i++) {
        const plane *p = &s->seen.planes[i];
        /* Geometry comes before other movers, however deep those are. */
        bool wins = !deepest || (is_mover(p) == is_mover(deepest) ? p->gap < deepest->gap : is_mover(deepest));
        if (p->gap < -TOLERATED_TOUCHES * s->touch && wins) {
            deepest = p;
        }
    }
    return deepest;
}

static fh_vec3 way_out(const solver *s, const plane *deepest) {
    plane planes[MAX_SOLVER_PLANES];
    for (uint32_t i = 0; i < s->seen.count; i++) {
        planes[i] = s->seen.planes[i];
        /* Straight up out of a floor, so that a character put on a slope stays where it was put. */
        if (is_floor(s, &planes[i]) && planes[i].gap < -s->touch) {
            planes[i].gap /= planes[i].normal.y;
            planes[i].normal = vec_up(1);
        }
    }
    fh_vec3 push;
    if (fh_solve_push(planes, s->seen.count, s->touch / 4, &push)) {
        return push;
    }
    return vec_scale(deepest->normal, -deepest->gap);
}

fh_vec3 fh_unstick(solver *s, fh_vec3 at) {
    uint32_t contact_count = s->contacts.count;
    for (int round = 0; round < UNSTICK_ROUNDS; round++) {
        fh_look(s, at, 0);
        const plane *deepest = deepest_plane(s);
        if (!deepest) {
            break;
        }
        /* Sliding there, rather than jumping, means that getting out of one thing never enters another. */
        fh_vec3 freed = slide(s, at, way_out(s, deepest));
        if (vec_length(vec_sub(freed, at)) < s->touch) {
            break;
        }
        at = freed;
    }
    s->contacts.count = contact_count;
    return at;
}
