/* Conservative advancement: go as far as the first contact plane, find the planes again, and repeat. No speed can
 * tunnel, and running out of rounds only stops short. */
#include "mover/contacts/contacts.h"

#define MAX_ROUNDS 32
/* A long move is split so that open space takes at most this many of the rounds. */
#define OPEN_ROUNDS 16

/* A contact plane goes on past the edge that it came from, so a leg that slides along one is kept short. */
#define DEFLECTED_LEG_PER_RADIUS 0.5F

/* A cast may go into a plane by this share of its length, to graze a wall that is upright only to within rounding. */
#define GRAZING_SLACK 1e-3F
/* What is left of a move is dropped once it is this much shorter than the touch. */
#define NEGLIGIBLE_PER_TOUCH 1e-3F

static bool is_in_cone(fh_vec3 direction, const fh_vec3 *normals, uint32_t count, float slack) {
    for (uint32_t i = 0; i < count; i++) {
        if (vec_dot(normals[i], direction) < -slack) {
            return false;
        }
    }
    return true;
}

fh_vec3 fh_project(fh_vec3 wish, const fh_vec3 *normals, uint32_t count) {
    float slack = CONE_SLACK * vec_length(wish);
    if (is_in_cone(wish, normals, count, slack)) {
        return wish;
    }
    for (uint32_t i = 0; i < count; i++) {
        fh_vec3 along = vec_reject(wish, normals[i]);
        if (vec_dot(wish, normals[i]) < 0 && is_in_cone(along, normals, count, slack)) {
            return along;
        }
    }
    fh_vec3 best = vec_zero();
    for (uint32_t i = 1; i < count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            /* The difference keeps its digits where the two normals are nearly the same, or nearly opposite. */
            fh_vec3 apart = vec_along(normals[k], normals[i], vec_dot(normals[i], normals[k]) > 0 ? -1.0F : 1.0F);
            fh_vec3 crease = vec_unit(vec_cross(normals[i], apart));
            fh_vec3 along = vec_scale(crease, vec_dot(crease, wish));
            if (vec_length_squared(along) > vec_length_squared(best) && is_in_cone(along, normals, count, slack)) {
                best = along;
            }
        }
    }
    return best;
}

/* The share of a path that can be travelled before a plane that is not yet touched, and within the reach of those
 * found. */
static float free_share(const solver *s, fh_vec3 path, float length, float farthest) {
    /* Where planes were too many to keep, a round may spend part of the skin: that slows, but lets nothing in. */
    float sight = max_float(s->near.complete_to + s->skin / 2, 0);
    float share = min_float(1, min_float(farthest, sight) / length);
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        float closing = -vec_dot(p->normal, path);
        if (!is_touching(s, p) && closing * share > p->gap) {
            share = p->gap / closing;
        }
    }
    return share;
}

void fh_advance(solver *s, attempt *a, fh_vec3 wish, steer_fn steer, const void *context) {
    float left = vec_length(wish);
    float negligible = s->touch * NEGLIGIBLE_PER_TOUCH;
    float leg = max_float(s->radius * LEG_PER_RADIUS, left / OPEN_ROUNDS);
    float deflected_leg = max_float(s->radius * DEFLECTED_LEG_PER_RADIUS, left / OPEN_ROUNDS);
    for (int round = 0; round < MAX_ROUNDS && left > negligible; round++) {
        float reach = min_float(left * SLOPE_ALLOWANCE, leg);
        fh_find_planes(s, a->at, reach);
        fh_vec3 path = steer(s, a, wish, context);
        float length = vec_length(path);
        if (length <= negligible) {
            break;
        }
        float share = free_share(s, path, length, vec_equal(path, wish) ? reach : min_float(reach, deflected_leg));
        go_to(s, a, vec_along(a->at, path, share));
        wish = vec_scale(wish, 1 - share);
        left *= 1 - share;
    }
}

fh_vec3 fh_steer_sliding(const solver *s, attempt *a, fh_vec3 wish, const void *context) {
    (void)context;
    fh_vec3 normals[MAX_SOLVER_PLANES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_touching(s, p)) {
            normals[count++] = p->normal;
            if (is_against(p, wish)) {
                fh_note_contact(s, a, p);
            }
        }
    }
    return count ? fh_project(wish, normals, count) : wish;
}

static bool is_in_the_way(const solver *s, fh_vec3 leg, float length) {
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        float closing = -vec_dot(p->normal, leg);
        if (is_touching(s, p) &&
            closing > min_float(GRAZING_SLACK * length, max_float(p->gap + s->skin / 2, CONE_SLACK * length))) {
            return true;
        }
    }
    return false;
}

float fh_cast(solver *s, fh_vec3 at, fh_vec3 path) {
    float length = vec_length(path);
    float negligible = s->touch * NEGLIGIBLE_PER_TOUCH;
    float longest = max_float(s->radius * LEG_PER_RADIUS, length / OPEN_ROUNDS);
    float done = 0;
    for (int round = 0; round < MAX_ROUNDS && (1 - done) * length > negligible; round++) {
        float part = min_float(1 - done, longest / length);
        fh_vec3 leg = vec_scale(path, part);
        fh_find_planes_along(s, vec_along(at, path, done), leg);
        if (is_in_the_way(s, leg, part * length)) {
            return done;
        }
        done += part * free_share(s, leg, part * length, FLT_MAX);
    }
    return (1 - done) * length > negligible ? done : 1;
}
