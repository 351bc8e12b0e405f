/* A move through the air. Once something is in the way, the level and the vertical parts go one after the other,
 * so that no wall or steep slope turns speed into height. */
#include "mover/walk/walk.h"

/* A rise that keeps less than this share has met a ceiling: one within 60 degrees of facing straight down. */
#define UNHINDERED_RISE 0.75F
/* On another mover's head, this share of the fall goes sideways, so that nobody balances there. */
#define HEAD_SLIP 0.7F
/* A rise is not cut short by less than this many touches, which is rounding. */
#define RISE_ROUNDING_PER_TOUCH 1e-2F

static fh_vec3 steer_falling(const solver *s, attempt *a, fh_vec3 wish, const void *context) {
    if (fh_support(s).kind != FOOTING_NONE || fh_wedge_support(s).kind != FOOTING_NONE) {
        return vec_zero();
    }
    fh_vec3 slip = vec_zero();
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_touching(s, p) && is_mover(p) && p->normal.y >= s->walkable) {
            fh_vec3 off = vec_unit(vec_flat(p->normal));
            slip = vec_add(slip, vec_is_zero(off) ? vec(1, 0, 0) : off);
        }
    }
    return fh_steer_sliding(s, a, vec_along(wish, vec_shorten(slip, 1), -wish.y * HEAD_SLIP), context);
}

void fh_fall(solver *s, attempt *a, float depth) {
    float share = fh_cast(s, a->at, vec_up(-depth));
    go_to(s, a, vec_add(a->at, vec_up(-depth * share)));
    if (share < 1 && fh_support(s).kind == FOOTING_NONE) {
        fh_advance(s, a, vec_up(-depth * (1 - share)), steer_falling, NULL);
    }
}

stance fh_probe_fall(solver *s, fh_vec3 at, float depth) {
    attempt fallen;
    attempt_from(&fallen, at);
    fh_fall(s, &fallen, depth);
    fh_find_planes(s, fallen.at, 0);
    return (stance){fallen.at, fh_support(s)};
}

/* Whether any of the planes that were found from elsewhere could be touched at `at`. */
static bool may_touch(const solver *s, fh_vec3 at) {
    fh_vec3 moved = vec_sub(at, s->found_from);
    for (uint32_t i = 0; i < s->near.count; i++) {
        if (s->near.planes[i].gap + vec_dot(s->near.planes[i].normal, moved) <= s->touch) {
            return true;
        }
    }
    return false;
}

static void land(solver *s, journey *j) {
    fh_find_planes(s, j->path.at, 0);
    j->ground = fh_support(s);
    j->ground = j->ground.kind == FOOTING_NONE ? fh_wedge_support(s) : j->ground;
    for (uint32_t i = 0; i < s->near.count && j->ground.kind != FOOTING_NONE; i++) {
        if (is_touching(s, &s->near.planes[i]) && s->near.planes[i].normal.y >= LEAST_BEARING) {
            fh_note_contact(s, &j->path, &s->near.planes[i]);
        }
    }
}

/* Tries to go up a step that is in the way of level travel, measured from the feet. */
static bool try_step(solver *s, fh_vec3 at, fh_vec3 level, landing *stepped) {
    attempt walked;
    attempt_from(&walked, at);
    fh_advance(s, &walked, level, fh_steer_level, NULL);
    fh_find_planes(s, walked.at, 0);
    fh_vec3 sole = vec_add(at, vec_up(-s->skin));
    stance from = {at, {.kind = FOOTING_NONE, .point = sole, .base = sole}};
    return walked.obstacle_count > 0 &&
           fh_step_up(s, &(blocked_walk){&from, level, &walked, fh_is_pinched(s, at, walked.at, level)}, stepped) &&
           stepped->ground.point.y > sole.y;
}

/* With no ground to hold it on the step's edge, it goes all the way up at once. */
static void take_step(solver *s, journey *j, landing *stepped, bool stands) {
    stepped->path.at.y += stands ? 0 : fh_lift_to_level(s, stepped->path.at, &stepped->ground);
    j->stepped = true;
    j->stepped_height += stepped->path.at.y - j->path.at.y;
    j->ground = stands ? stepped->ground : no_footing();
    commit(s, &j->path, &stepped->path);
}

static void go_level(solver *s, journey *j, fh_vec3 level, bool rises) {
    landing stepped;
    if (j->options->steps && try_step(s, j->path.at, level, &stepped)) {
        take_step(s, j, &stepped, !rises);
    } else {
        fh_advance(s, &j->path, level, rises ? fh_steer_rising : fh_steer_level, NULL);
    }
}

static void rise(solver *s, journey *j, fh_vec3 wish) {
    float start = j->path.at.y;
    slide(s, &j->path, vec_up(wish.y));
    j->path.hit_ceiling = j->path.at.y - start < UNHINDERED_RISE * wish.y - s->touch * RISE_ROUNDING_PER_TOUCH;
    go_level(s, j, vec_flat(wish), true);
}

static void descend(solver *s, journey *j, fh_vec3 wish) {
    go_level(s, j, vec_flat(wish), false);
    stance edge;
    if (j->ground.kind != FOOTING_NONE) {
        return;
    }
    if (s->mover->settings.flat_footed && fh_land_on_edge(s, j->path.at, -wish.y, &edge)) {
        go_to(s, &j->path, edge.at);
        j->ground = edge.ground;
        return;
    }
    fh_fall(s, &j->path, -wish.y);
    land(s, j);
}

void fh_move_in_air(solver *s, journey *j, fh_vec3 wish) {
    j->ground = no_footing();
    fh_vec3 leg = vec_shorten(wish, s->radius * LEG_PER_RADIUS);
    fh_find_planes_along(s, j->path.at, leg);
    bool flat_footed = s->mover->settings.flat_footed;
    if (s->near.count == 0 && vec_equal(leg, wish) && !flat_footed) {
        go_to(s, &j->path, vec_add(j->path.at, wish));
        j->hindered = j->path.blocked;
        return;
    }
    depenetrate_journey(s, j);
    /* A flat sole lands on edges that the round foot does not reach. */
    float share = flat_footed && wish.y <= 0 ? 0 : fh_cast(s, j->path.at, wish);
    go_to(s, &j->path, vec_along(j->path.at, wish, share));
    if (share < 1 && wish.y > 0) {
        rise(s, j, vec_scale(wish, 1 - share));
    } else if (share < 1) {
        descend(s, j, vec_scale(wish, 1 - share));
    } else if (wish.y <= 0 && may_touch(s, j->path.at)) {
        land(s, j);
    }
    j->hindered = j->path.blocked;
    if (flat_footed) {
        go_to(s, &j->path, vec_add(j->path.at, vec_up(fh_lift_to_level(s, j->path.at, &j->ground))));
    }
    if (s->has_pad && j->ground.kind != FOOTING_NONE) {
        fh_note_pad(s, j);
    }
}

static fh_vec3 steer_flying(const solver *s, attempt *a, fh_vec3 wish, const void *context) {
    fh_vec3 path = fh_steer_sliding(s, a, wish, context);
    a->jammed = a->jammed || (!vec_equal(path, wish) && is_in_jam(s));
    for (uint32_t i = 0; i < s->near.count && !vec_equal(path, wish); i++) {
        const plane *p = &s->near.planes[i];
        if (is_touching(s, p) && is_against(p, wish) && !is_floor(s, p)) {
            a->hit_ceiling = a->hit_ceiling || p->normal.y < CEILING_NORMAL_Y;
            a->blocked = a->blocked || p->normal.y >= CEILING_NORMAL_Y;
        }
    }
    return path;
}

void fh_move_in_flight(solver *s, journey *j, fh_vec3 wish) {
    j->ground = no_footing();
    depenetrate_journey(s, j);
    landing stepped;
    if (j->options->steps && try_step(s, j->path.at, vec_flat(wish), &stepped)) {
        take_step(s, j, &stepped, false);
        wish = vec_up(max_float(wish.y - j->stepped_height, 0));
    }
    fh_advance(s, &j->path, wish, steer_flying, NULL);
}
