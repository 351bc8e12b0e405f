/* Step only when blocked: up, forward, down. The rise is measured between contact points, and every other distance
 * is tied to the radius, so that neither speed nor tick rate decides what can be climbed. */
#include "mover/walk/walk.h"

/* A step must gain this share of the stride over plain walking. */
#define LEAST_GAIN 1e-3F
/* Ground that slopes up to a step raises the step's top by up to this much within one stride. */
#define SLOPE_ALLOWANCE_PER_RADIUS (1.0F / 3)
/* There is room to roll onto an edge if the capsule fits when it is 30 degrees short of the top. */
#define ROLLED_SINE 0.5F
#define ROLLED_COSINE 0.8660254F
/* A wall is ahead, rather than beside, if its normal is within 60 degrees of facing the capsule. */
#define AHEAD_COSINE 0.5F
/* A walk that makes less than this share of its progress has stalled. */
#define STALLED_SHARE 0.25F
/* A notch with sides over 75 degrees hardly widens within a step, and is not tried. */
#define NOTCH_NORMAL_Y 0.25F

typedef struct blocked_walk {
    fh_vec3 wish, end;
    bool in_notch; /* It stalled, though nothing upright is ahead. */
} blocked_walk;

static bool is_stalled(fh_vec3 from, fh_vec3 to, fh_vec3 wish) {
    return vec_dot(vec_sub(to, from), wish) < STALLED_SHARE * vec_dot(wish, wish);
}

static bool is_met_aslant(fh_vec3 normal, fh_vec3 wish) {
    return -vec_dot(vec_unit(vec_flat(normal)), vec_unit(wish)) < AHEAD_COSINE;
}

/* By the planes where the walk ended. */
static bool is_in_notch(const solver *s, fh_vec3 from, fh_vec3 to, fh_vec3 wish) {
    bool in_notch = is_stalled(from, to, wish);
    for (uint32_t i = 0; in_notch && i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        in_notch = !is_touching(s, p) || p->normal.y >= NOTCH_NORMAL_Y || is_met_aslant(p->normal, wish);
    }
    return in_notch;
}

/* A face that leans back and is met aslant would be slid along, unless something on the other side pinches. */
static bool is_side_of_notch(const blocked_walk *walk, fh_vec3 normal) {
    return walk->in_notch && normal.y >= NOTCH_NORMAL_Y && is_met_aslant(normal, walk->wish);
}

/* From where the capsule would be once it had nearly rolled onto an edge. */
static void find_planes_on_edge(solver *s, fh_vec3 edge, fh_vec3 out) {
    float reach = s->radius + s->skin;
    fh_vec3 rolled = vec_along(edge, out, reach * ROLLED_SINE);
    rolled.y += reach * ROLLED_COSINE - s->radius;
    fh_find_planes(s, rolled, 0);
}

static bool is_wall_ahead(const solver *s, const plane *p, fh_vec3 out) {
    return p->gap < -s->skin && vec_dot(p->normal, out) > AHEAD_COSINE && !is_floor(s, p) && !is_mover(p);
}

/* Without this, a wall with thin ledges would be a ladder. */
static bool has_room_to_roll(solver *s, const stance *perch) {
    fh_vec3 out = vec_unit(vec_flat(perch->ground.normal));
    find_planes_on_edge(s, perch->ground.point, out);
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_wall_ahead(s, p, out) || (p->gap < -s->skin && p->normal.y < CEILING_NORMAL_Y && !is_mover(p))) {
            return false;
        }
    }
    return true;
}

static bool is_too_high(const solver *s, const footing *from, fh_vec3 point) {
    return !is_within_step(s, fh_rise(from, point));
}

/* Most walls and skirtings are ruled out here, for much less than a try would cost. */
static bool may_be_step(solver *s, const footing *from, const obstacle *in_the_way, const blocked_walk *walk) {
    if (is_side_of_notch(walk, in_the_way->normal)) {
        return true;
    }
    if (is_too_high(s, from, in_the_way->summit)) {
        return false;
    }
    fh_vec3 out = vec_unit(vec_flat(in_the_way->normal));
    find_planes_on_edge(s, in_the_way->summit, out);
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (is_wall_ahead(s, p, out) && is_too_high(s, from, fh_summit(s, p))) {
            return false;
        }
    }
    return true;
}

/* How far a capsule that was raised to `over` may go down in search of ground. */
static float drop_from(const solver *s, const stance *from, fh_vec3 over) {
    return over.y - from->at.y + s->snap_distance + s->skin;
}

static stance set_down(solver *s, const stance *from, fh_vec3 over) {
    return fh_set_down(s, over, drop_from(s, from, over));
}

static bool is_low_enough(const solver *s, const stance *from, const stance *to) {
    return to->ground.kind != FOOTING_NONE && !is_too_high(s, &from->ground, to->ground.point);
}

static bool holds(solver *s, const stance *from, const stance *to) {
    return is_low_enough(s, from, to) &&
           (to->ground.kind != FOOTING_PERCH || (is_tread(s, &to->ground) && has_room_to_roll(s, to)));
}

static bool has_ground_inward(solver *s, const stance *from, fh_vec3 raised, fh_vec3 face) {
    fh_vec3 inward = vec_scale(vec_unit(vec_flat(face)), -s->radius);
    stance beyond = set_down(s, from, probe(s, raised, inward, fh_steer_level));
    return holds(s, from, &beyond);
}

/* The ground must not be reached by sliding back, or a gully that is too steep would be climbed. */
static bool has_ground_onward(solver *s, const stance *from, fh_vec3 raised, fh_vec3 wish) {
    fh_vec3 onward = vec_scale(vec_unit(wish), s->radius);
    fh_vec3 over = probe(s, raised, onward, fh_steer_level);
    stance beyond = fh_probe_fall(s, over, drop_from(s, from, over));
    return is_low_enough(s, from, &beyond) && !is_stalled(raised, beyond.at, onward);
}

/* A steep face is a step's bevel if there is ground a radius further in, or in a notch a radius further on. */
static bool is_bevel(solver *s, const stance *from, const stance *on, const blocked_walk *walk) {
    bool in_notch = is_side_of_notch(walk, on->ground.normal);
    if (!is_low_enough(s, from, on) || (is_tread(s, &on->ground) && !in_notch)) {
        return false;
    }
    fh_vec3 raised =
        cast(s, on->at, vec_up(max_float(from->ground.base.y + s->step_limit + 2 * s->skin - on->at.y, 0)));
    return (!is_tread(s, &on->ground) && has_ground_inward(s, from, raised, on->ground.normal)) ||
           (in_notch && has_ground_onward(s, from, raised, walk->wish));
}

static bool step_over(solver *s, const stance *from, const blocked_walk *walk, float lift, attempt *over,
                      footing *ground) {
    fh_vec3 wish = walk->wish;
    attempt_from(over, cast(s, from->at, vec_up(lift)));
    fh_advance(s, over, wish, fh_steer_level, NULL);
    if (vec_dot(vec_sub(over->at, walk->end), wish) <= LEAST_GAIN * vec_dot(wish, wish)) {
        return false;
    }
    stance landed = set_down(s, from, over->at);
    if (!holds(s, from, &landed)) {
        if (!is_bevel(s, from, &landed, walk)) {
            return false;
        }
        landed.ground.base = from->ground.base;
    }
    over->at = landed.at;
    *ground = landed.ground;
    return true;
}

bool fh_step_up(solver *s, const stance *from, fh_vec3 wish, const attempt *walked, attempt *stepped, footing *ground) {
    if (walked->obstacle_count == 0) {
        return false;
    }
    blocked_walk walk = {wish, walked->at, is_in_notch(s, from->at, walked->at, wish)};
    float top = -FLT_MAX;
    for (uint32_t i = 0; i < walked->obstacle_count; i++) {
        if (walked->obstacles[i].summit.y > top && may_be_step(s, &from->ground, &walked->obstacles[i], &walk)) {
            top = walked->obstacles[i].summit.y;
        }
    }
    if (top == -FLT_MAX) {
        return false;
    }
    /* Just over what is in the way comes first, since that fits under a lintel. */
    float allowance = min_float(vec_length(wish), s->radius * SLOPE_ALLOWANCE_PER_RADIUS);
    float lowest = top + 2 * s->skin - from->at.y;
    float highest = s->step_limit + s->skin + allowance;
    gather_for_walk(s, from->at, vec_up(highest), wish);
    return (lowest > 0 && lowest < highest && step_over(s, from, &walk, lowest, stepped, ground)) ||
           step_over(s, from, &walk, highest, stepped, ground);
}
