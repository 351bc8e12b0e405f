/* Other movers' heads and unstandable surfaces are no ground, but several of them together can stop a fall for good.
 * That is a footing too, so that the mover can jump from it or scramble out over the heads. */
#include "mover/walk/walk.h"

/* A fall that keeps less than this share of its speed is held. */
#define HELD_SHARE 0.1F
/* A scramble goes on over a head until the contact normal rises by less than this. */
#define HEAD_NORMAL_Y 0.1F
/* It lands on heads that are within so many skins, and since they move, stays on them within HEAD_REACH_SKINS. */
#define LANDING_SKINS 3.0F

static footing wedged_at(const plane *p) {
    return (footing){FOOTING_WEDGE, 0, 0, vec_up(1), vec_up(1), p->point, p->point};
}

/* The fence toward another mover stands halfway to it, so whether that is touched says little. */
static bool is_near(const solver *s, const plane *p, float skins) {
    fh_vec3 center = vec_add(s->found_from, vec_up(s->radius));
    return is_mover(p) ? vec_dot(p->normal, vec_sub(center, p->point)) <= s->radius + skins * s->skin
                       : is_touching(s, p);
}

static footing wedge_within(const solver *s, float skins) {
    fh_vec3 normals[MAX_SOLVER_PLANES];
    uint32_t count = 0;
    const plane *flattest = NULL;
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_near(s, p, skins)) {
            normals[count++] = p->normal;
            flattest = p->slick && (!flattest || p->normal.y > flattest->normal.y) ? p : flattest;
        }
    }
    /* On an unstandable floor it is not held, since it can steer off. */
    bool held = flattest && count > 1 && (is_mover(flattest) || flattest->normal.y < s->walkable) &&
                vec_length(fh_project(vec_up(-1), normals, count)) < HELD_SHARE;
    return held ? wedged_at(flattest) : no_footing();
}

footing fh_wedge_support(const solver *s) { return wedge_within(s, LANDING_SKINS); }

/* Slides up over heads. Any other steep thing is a wall. */
static fh_vec3 steer_over_heads(const solver *s, attempt *a, fh_vec3 wish, const void *context) {
    (void)context;
    fh_vec3 normals[2 * MAX_SOLVER_PLANES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (!is_touching(s, p)) {
            continue;
        }
        normals[count++] = p->normal;
        if (!is_floor(s, p) && !(is_mover(p) && p->normal.y >= LEAST_BEARING) && is_against(p, wish)) {
            normals[count++] = vec_unit(vec_flat(p->normal));
            a->blocked = true;
            fh_note_contact(s, a, p);
        }
    }
    return fh_project(wish, normals, count);
}

static footing head_under(const solver *s) {
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_touching(s, p) && is_mover(p) && p->normal.y >= HEAD_NORMAL_Y) {
            return wedged_at(p);
        }
    }
    return no_footing();
}

void fh_scramble(solver *s, journey *j, fh_vec3 wish) {
    depenetrate_journey(s, j);
    fh_advance(s, &j->path, wish, steer_over_heads, NULL);
    fh_vec3 down = vec_up(-(vec_length(wish) + HEAD_REACH_SKINS * s->skin));
    fh_vec3 at = cast(s, j->path.at, down);
    fh_find_planes(s, at, HEAD_REACH_SKINS * s->skin);
    j->ground = fh_support(s);
    j->ground = j->ground.kind == FOOTING_NONE ? wedge_within(s, HEAD_REACH_SKINS) : j->ground;
    j->ground = j->ground.kind == FOOTING_NONE && !vec_is_zero(wish) ? head_under(s) : j->ground;
    if (j->ground.kind != FOOTING_NONE) {
        go_to(s, &j->path, at);
    }
}
