/* Walk in the ground's plane, keeping horizontal speed and heading. Every other plane becomes a wall in 2D. */
#include "mover/walk/walk.h"

/* A walk that keeps this share of its progress along the wish was not hindered. */
#define UNHINDERED_SHARE 0.9999F
/* A plane is parallel to the floor, and so is no wall, if their slopes differ by less than the root of this. */
#define SAME_FLOOR_SQUARED 1e-10F
/* To roll over an edge whose contact normal rises by more than this gains under a hundredth of the radius. */
#define LEVEL_EDGE_NORMAL_Y 0.99F

/* The best way along the floor with this normal. Off the ground, nothing steep may be climbed either. */
static fh_vec3 follow_floor(const solver *s, fh_vec3 wish, fh_vec3 floor, bool on_ground) {
    fh_vec3 walls[2 * MAX_SOLVER_PLANES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (!is_touching(s, p)) {
            continue;
        }
        fh_vec3 wall = vec_flat(vec_along(p->normal, floor, -p->normal.y / floor.y));
        if (vec_length_squared(wall) > SAME_FLOOR_SQUARED) {
            walls[count++] = vec_unit(wall);
        }
        if (!on_ground && floor.y < 1 && p->normal.y > 0 && !is_floor(s, p)) {
            walls[count++] = vec_unit(vec_flat(p->normal));
        }
    }
    fh_vec3 path = count ? fh_project(wish, walls, count) : wish;
    path.y = -(floor.x * path.x + floor.z * path.z) / floor.y;
    return path;
}

static bool is_hindered(fh_vec3 path, fh_vec3 wish) {
    return vec_dot(path, wish) < UNHINDERED_SHARE * vec_dot(wish, wish);
}
static fh_vec3 farther(fh_vec3 a, fh_vec3 b, fh_vec3 wish) { return vec_dot(b, wish) > vec_dot(a, wish) ? b : a; }

/* Which floors a walk may go on to. */
typedef struct walk_rule {
    const footing *stood_on; /* Null in the air. */
    bool takes_edges;
} walk_rule;

/* A round foot would roll over a low edge as if it were a slope, but the step height holds for those too. */
static bool can_walk_onto(const solver *s, const walk_rule *rule, const plane *p) {
    if (!is_floor(s, p) || p->on_face || !rule->stood_on) {
        return is_floor(s, p) && (p->on_face || rule->takes_edges || p->normal.y > LEVEL_EDGE_NORMAL_Y);
    }
    footing edge = footing_on(FOOTING_FLOOR, p);
    return is_within_step(s, fh_step_between(s, rule->stood_on, &edge));
}

static void note_walls(const solver *s, const walk_rule *rule, attempt *a, fh_vec3 wish, fh_vec3 path) {
    fh_vec3 lost = vec_unit(vec_sub(wish, vec_flat(path)));
    a->jammed = a->jammed || is_in_jam(s);
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_touching(s, p) && !can_walk_onto(s, rule, p) &&
            (vec_dot(p->normal, wish) < 0 || vec_dot(p->normal, lost) < 0)) {
            /* What is overhead, or another mover, can never be stepped onto. */
            if (!p->slick && p->normal.y >= -LEAST_BEARING && a->obstacle_count < MAX_OBSTACLES) {
                a->obstacles[a->obstacle_count++] = (obstacle){fh_summit(s, p), p->normal};
            }
            a->blocked = a->blocked || rule->takes_edges || !is_floor(s, p);
            fh_note_contact(s, a, p);
        }
    }
}

/* Improves on `path` with each floor that is touched, and counts them. */
static uint32_t try_floors(const solver *s, const walk_rule *rule, fh_vec3 wish, fh_vec3 *path) {
    uint32_t floors = 0;
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_touching(s, p) && can_walk_onto(s, rule, p)) {
            *path = farther(*path, follow_floor(s, wish, p->normal, rule->stood_on), wish);
            floors++;
        }
    }
    return floors;
}

fh_vec3 fh_steer_on_ground(const solver *s, attempt *a, fh_vec3 wish, const void *context) {
    walk_rule rule = {context, true};
    fh_vec3 path = vec_zero();
    if (try_floors(s, &rule, wish, &path) == 0) {
        footing ground = fh_support(s);
        path = follow_floor(s, wish, ground.kind == FOOTING_NONE ? vec_up(1) : ground.normal, true);
    }
    if (is_hindered(path, wish) && path.y < 0) {
        /* Downhill into something that level travel may clear. */
        path = farther(path, follow_floor(s, wish, vec_up(1), true), wish);
    }
    if (is_hindered(path, wish)) {
        note_walls(s, &rule, a, wish, path);
    }
    return path;
}

static fh_vec3 steer_in_air(const solver *s, const walk_rule *rule, attempt *a, fh_vec3 wish) {
    fh_vec3 path = follow_floor(s, wish, vec_up(1), false);
    if (is_hindered(path, wish)) {
        try_floors(s, rule, wish, &path);
    }
    if (is_hindered(path, wish)) {
        note_walls(s, rule, a, wish, path);
    }
    return path;
}

fh_vec3 fh_steer_level(const solver *s, attempt *a, fh_vec3 wish, const void *context) {
    (void)context;
    return steer_in_air(s, &(walk_rule){NULL, true}, a, wish);
}

fh_vec3 fh_steer_rising(const solver *s, attempt *a, fh_vec3 wish, const void *context) {
    (void)context;
    return steer_in_air(s, &(walk_rule){NULL, false}, a, wish);
}
