/* Ground is a walkable contact, or steep ones whose joint reaction to gravity is walkable. So a V holds you up. */
#include "mover/walk/walk.h"

static bool bears_weight(const solver *s, const plane *p) {
    return is_touching(s, p) && !p->slick && p->normal.y >= LEAST_BEARING;
}

footing fh_support(const solver *s) {
    fh_vec3 normals[MAX_SOLVER_PLANES];
    uint32_t count = 0;
    const plane *flattest = NULL;
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_touching(s, p) && !p->slick) {
            normals[count++] = p->normal;
        }
        if (bears_weight(s, p) && (!flattest || p->normal.y > flattest->normal.y)) {
            flattest = p;
        }
    }
    if (flattest && is_floor(s, flattest)) {
        return footing_on(FOOTING_FLOOR, flattest);
    }
    if (flattest && count > 1) {
        fh_vec3 reaction = vec_unit(vec_add(fh_project(vec_up(-1), normals, count), vec_up(1)));
        if (reaction.y >= s->walkable) {
            footing crease = footing_on(FOOTING_CREASE, flattest);
            crease.normal = reaction;
            return crease;
        }
    }
    return no_footing();
}

footing fh_footing_at(solver *s, fh_vec3 at) {
    fh_find_planes(s, at, 0);
    footing ground = fh_support(s);
    if (ground.kind != FOOTING_NONE) {
        return ground;
    }
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (bears_weight(s, p) && (ground.kind == FOOTING_NONE || p->face.y > ground.face.y)) {
            ground = footing_on(FOOTING_PERCH, p);
        }
    }
    return ground;
}

static fh_vec3 steer_dropping(const solver *s, attempt *a, fh_vec3 wish, const void *context) {
    for (uint32_t i = 0; i < s->near.count; i++) {
        if (bears_weight(s, &s->near.planes[i])) {
            return vec_zero();
        }
    }
    return fh_steer_sliding(s, a, wish, context);
}

stance fh_set_down(solver *s, fh_vec3 at, float depth) {
    float share = fh_cast(s, at, vec_up(-depth));
    stance down = {.at = vec_add(at, vec_up(-depth * share))};
    down.ground = share < 1 ? fh_footing_at(s, down.at) : no_footing();
    if (share < 1 && down.ground.kind == FOOTING_NONE) {
        /* A wall that leans back a little stops a cast, but is nothing to stand on. */
        down.at = probe(s, down.at, vec_up(-depth * (1 - share)), steer_dropping);
        down.ground = fh_footing_at(s, down.at);
    }
    return down;
}

float fh_rise(const footing *from, fh_vec3 point) {
    fh_vec3 offset = vec_sub(point, from->base);
    if (from->kind != FOOTING_FLOOR || from->face.y < LEAST_BEARING) {
        return offset.y;
    }
    fh_vec3 slope = from->face.y > from->normal.y ? from->face : from->normal;
    float over_slope = vec_dot(offset, slope) / slope.y;
    return fabsf(over_slope) < fabsf(offset.y) ? over_slope : offset.y;
}

float fh_step_between(const solver *s, const footing *from, const footing *to) {
    /* Across a step, the two faces agree on which ground is higher. Across a fold, they do not. */
    fh_vec3 across = vec_sub(to->base, from->base);
    float first = over_face(s, from, across);
    float second = over_face(s, to, across);
    return first * second <= 0 ? 0 : fabsf(first) < fabsf(second) ? first : second;
}
