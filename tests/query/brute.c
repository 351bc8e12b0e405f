#include "brute.h"

/* A cross product this short has no direction. */
#define NO_AREA 1e-12

fh_pos turned(fh_quat rotation, fh_pos a) {
    fh_pos axis = {rotation.x, rotation.y, rotation.z};
    double w = rotation.w;
    fh_pos swing = plus(times(cross(axis, a), w), cross(axis, cross(axis, a)));
    return plus(a, times(swing, 2 / (dot(axis, axis) + w * w)));
}

void capsule_figure(const fh_capsule *capsule, figure *made) {
    fh_pos up = unit_of(widen(capsule->up));
    fh_pos top = plus(capsule->feet, times(up, (double)capsule->height - capsule->radius));
    made->convex = true;
    made->solid = false;
    made->radius = capsule->radius;
    made->face_count = 1;
    made->faces[0] = (face){{plus(capsule->feet, times(up, capsule->radius)), top, top}};
}

double line_crossing(fh_pos origin, fh_pos path, const face *f) {
    fh_pos normal = normal_of(f);
    if (length_of(normal) < NO_AREA || dot(normal, path) == 0) {
        return NAN;
    }
    double share = dot(normal, minus(f->corners[0], origin)) / dot(normal, path);
    fh_pos point = plus(origin, times(path, share));
    for (int i = 0; i < 3; i++) {
        if (dot(normal_of(&(face){{point, f->corners[i], f->corners[(i + 1) % 3]}}), normal) < 0) {
            return NAN;
        }
    }
    return share;
}

static double point_to_segment(fh_pos point, fh_pos from, fh_pos to) {
    fh_pos along = minus(to, from);
    double share = dot(along, along) > 0 ? dot(minus(point, from), along) / dot(along, along) : 0;
    return distance_of(point, plus(from, times(along, share < 0 ? 0 : share > 1 ? 1 : share)));
}

double point_to_face(fh_pos point, const face *f) {
    double share = line_crossing(point, normal_of(f), f);
    double least = isnan(share) ? HUGE_VAL : fabs(share) * length_of(normal_of(f));
    for (int i = 0; i < 3; i++) {
        least = fmin(least, point_to_segment(point, f->corners[i], f->corners[(i + 1) % 3]));
    }
    return least;
}

/* Infinite unless the two lines are closest within both edges. */
static double between_edges(fh_pos a, fh_pos u, fh_pos b, fh_pos v) {
    fh_pos normal = cross(u, v);
    double squared = dot(normal, normal);
    if (squared < NO_AREA * NO_AREA) {
        return HUGE_VAL;
    }
    double s = dot(cross(minus(b, a), v), normal) / squared;
    double t = dot(cross(minus(b, a), u), normal) / squared;
    return s >= 0 && s <= 1 && t >= 0 && t <= 1 ? fabs(dot(minus(b, a), normal)) / sqrt(squared) : HUGE_VAL;
}

static fh_pos edge_of(const face *f, uint32_t i) { return minus(f->corners[(i + 1) % 3], f->corners[i]); }

static double between_faces(const face *a, const face *b) {
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < 3; i++) {
        double into_b = line_crossing(a->corners[i], edge_of(a, i), b);
        double into_a = line_crossing(b->corners[i], edge_of(b, i), a);
        if ((into_b >= 0 && into_b <= 1) || (into_a >= 0 && into_a <= 1)) {
            return 0;
        }
        least = fmin(least, fmin(point_to_face(a->corners[i], b), point_to_face(b->corners[i], a)));
        for (uint32_t k = 0; k < 3; k++) {
            least = fmin(least, between_edges(a->corners[i], edge_of(a, i), b->corners[k], edge_of(b, k)));
        }
    }
    return least;
}

double swept_gap_to_face(const figure *capsule, fh_pos from, fh_pos to, const face *f) {
    const fh_pos *axis = capsule->faces[0].corners;
    face first = {{plus(axis[0], from), plus(axis[1], from), plus(axis[1], to)}};
    face second = {{plus(axis[0], from), plus(axis[0], to), plus(axis[1], to)}};
    double apart = between_faces(&first, f);
    return (distance_of(from, to) > 0 ? fmin(apart, between_faces(&second, f)) : apart) - capsule->radius;
}

static bool solid_holds(const figure *other, fh_pos point) {
    bool holds = other->solid;
    for (uint32_t i = 0; i < other->face_count && holds; i++) {
        holds = dot(normal_of(&other->faces[i]), minus(point, other->faces[i].corners[0])) <= 0;
    }
    return holds;
}

double swept_gap(const figure *capsule, fh_pos from, fh_pos to, const figure *other) {
    if (solid_holds(other, plus(capsule->faces[0].corners[0], from))) {
        return -capsule->radius;
    }
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < other->face_count; i++) {
        least = fmin(least, swept_gap_to_face(capsule, from, to, &other->faces[i]) - other->radius);
    }
    return least;
}

typedef struct face_list {
    const face *faces;
    uint32_t count;
} face_list;

static double reach_of(face_list list, fh_pos axis) {
    double most = -HUGE_VAL;
    for (uint32_t i = 0; i < 3 * list.count; i++) {
        double reach = dot(list.faces[i / 3].corners[i % 3], axis);
        most = reach > most ? reach : most;
    }
    return most;
}

static double depth_on_axis(face_list a, fh_pos move, face_list b, fh_pos axis) {
    if (length_of(axis) < NO_AREA) {
        return HUGE_VAL;
    }
    fh_pos ahead = unit_of(axis);
    fh_pos back = times(ahead, -1);
    return fmin(reach_of(a, ahead) + reach_of(b, back) + dot(move, ahead),
                reach_of(a, back) + reach_of(b, ahead) + dot(move, back));
}

static double depth_on_every_axis(face_list a, fh_pos move, face_list b) {
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < a.count + b.count && least > 0; i++) {
        least = fmin(least, depth_on_axis(a, move, b, normal_of(i < b.count ? &b.faces[i] : &a.faces[i - b.count])));
    }
    for (uint32_t i = 0; i < 3 * a.count && least > 0; i++) {
        for (uint32_t k = 0; k < 3 * b.count; k++) {
            fh_pos axis = cross(edge_of(&a.faces[i / 3], i % 3), edge_of(&b.faces[k / 3], k % 3));
            least = fmin(least, depth_on_axis(a, move, b, axis));
        }
    }
    return least;
}

double overlap_depth(const figure *body, fh_pos move, const figure *other) {
    if (body->radius > 0) {
        return -swept_gap(body, move, move, other);
    }
    if (other->radius > 0) {
        return -swept_gap(other, times(move, -1), times(move, -1), body);
    }
    face_list own = {body->faces, body->face_count};
    if (other->convex) {
        return depth_on_every_axis(own, move, (face_list){other->faces, other->face_count});
    }
    double deepest = -HUGE_VAL;
    for (uint32_t i = 0; i < other->face_count; i++) {
        deepest = fmax(deepest, depth_on_every_axis(own, move, (face_list){&other->faces[i], 1}));
    }
    return deepest;
}
