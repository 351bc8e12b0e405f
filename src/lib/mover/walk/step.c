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
/* A side of a pinch that is over 75 degrees hardly draws back within a step, and is not tried. */
#define LEANING_NORMAL_Y 0.25F

/* What a capsule would meet once it had nearly rolled onto an edge. */
typedef enum edge_room {
    ROOM_TO_ROLL,
    CRAMPED, /* A ceiling, or a wall that may itself be a step. */
    UNDER_HIGH_WALL
} edge_room;

static bool is_stalled(fh_vec3 from, fh_vec3 to, fh_vec3 wish) {
    return vec_dot(vec_sub(to, from), wish) < STALLED_SHARE * vec_dot(wish, wish);
}

static bool is_met_aslant(fh_vec3 normal, fh_vec3 wish) {
    return -vec_dot(vec_unit(vec_flat(normal)), vec_unit(wish)) < AHEAD_COSINE;
}

bool fh_is_pinched(const solver *s, fh_vec3 from, fh_vec3 to, fh_vec3 wish) {
    if (!is_stalled(from, to, wish)) {
        return false;
    }
    bool has_side = false;
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (!is_touching(s, p) || is_floor(s, p)) {
            continue;
        }
        if (is_met_aslant(p->normal, wish)) {
            has_side = true;
        } else if (p->normal.y < LEANING_NORMAL_Y) {
            return false;
        }
    }
    return has_side;
}

/* A face that leans back and is met aslant would be slid along, but for something on the other side. */
static bool is_leaning_side(const blocked_walk *walk, fh_vec3 normal) {
    return walk->pinched && normal.y >= LEANING_NORMAL_Y && is_met_aslant(normal, walk->wish);
}

static edge_room room_on_edge(solver *s, const blocked_walk *walk, fh_vec3 edge, fh_vec3 normal) {
    fh_vec3 out = vec_unit(vec_flat(normal));
    float reach = s->radius + s->skin;
    fh_vec3 rolled = vec_along(edge, out, reach * ROLLED_SINE);
    rolled.y += reach * ROLLED_COSINE - s->radius;
    fh_find_planes(s, rolled, 0);
    edge_room room = ROOM_TO_ROLL;
    for (uint32_t i = 0; i < s->near.count; i++) {
        const plane *p = &s->near.planes[i];
        if (p->gap >= -s->skin || is_mover(p)) {
            continue;
        }
        bool is_wall = vec_dot(p->normal, out) > AHEAD_COSINE && !is_floor(s, p);
        if (is_wall && !is_within_step(s, fh_rise(&walk->from->ground, fh_summit(s, p)))) {
            return UNDER_HIGH_WALL;
        }
        room = is_wall || p->normal.y < CEILING_NORMAL_Y ? CRAMPED : room;
    }
    return room;
}

/* Most walls and skirtings are ruled out here, for much less than a try would cost. */
static bool may_be_step(solver *s, const blocked_walk *walk, const obstacle *in_the_way) {
    return is_leaning_side(walk, in_the_way->normal) ||
           (is_within_step(s, fh_rise(&walk->from->ground, in_the_way->summit)) &&
            room_on_edge(s, walk, in_the_way->summit, in_the_way->normal) != UNDER_HIGH_WALL);
}

/* Where a capsule that was raised to `over` comes down. What is more than a step up is no ground. */
static stance come_down(solver *s, const blocked_walk *walk, fh_vec3 over, stance (*drop)(solver *, fh_vec3, float)) {
    stance down = drop(s, over, over.y - walk->from->at.y + s->snap_distance + s->skin);
    if (down.ground.kind != FOOTING_NONE && !is_within_step(s, fh_rise(&walk->from->ground, down.ground.point))) {
        down.ground.kind = FOOTING_NONE;
    }
    return down;
}

/* A perch holds only on the edge of a tread that can be rolled onto, or a wall with thin ledges would be a ladder. */
static bool holds(solver *s, const blocked_walk *walk, const footing *ground) {
    if (ground->kind != FOOTING_PERCH) {
        return ground->kind != FOOTING_NONE;
    }
    return is_tread(s, ground) && room_on_edge(s, walk, ground->point, ground->normal) == ROOM_TO_ROLL;
}

/* A steep face is a step's bevel if there is ground a radius further in, or in a pinch a radius further on. */
static bool is_bevel(solver *s, const blocked_walk *walk, const stance *on) {
    bool looks_in = !is_tread(s, &on->ground);
    bool looks_on = is_leaning_side(walk, on->ground.normal);
    if (on->ground.kind == FOOTING_NONE || (!looks_in && !looks_on)) {
        return false;
    }
    float lift = walk->from->ground.base.y + s->step_limit + 2 * s->skin - on->at.y;
    fh_vec3 raised = cast(s, on->at, vec_up(max_float(lift, 0)));
    if (looks_in) {
        fh_vec3 inward = vec_scale(vec_unit(vec_flat(on->ground.normal)), -s->radius);
        stance beyond = come_down(s, walk, probe(s, raised, inward, fh_steer_level), fh_set_down);
        if (holds(s, walk, &beyond.ground)) {
            return true;
        }
    }
    if (!looks_on) {
        return false;
    }
    /* This ground must not be reached by sliding back, or a gully that is too steep would be climbed. */
    fh_vec3 onward = vec_scale(vec_unit(walk->wish), s->radius);
    stance beyond = come_down(s, walk, probe(s, raised, onward, fh_steer_level), fh_probe_fall);
    return beyond.ground.kind != FOOTING_NONE && !is_stalled(raised, beyond.at, onward);
}

static bool try_lift(solver *s, const blocked_walk *walk, float lift, landing *to) {
    attempt *over = &to->path;
    attempt_from(over, cast(s, walk->from->at, vec_up(lift)));
    fh_advance(s, over, walk->wish, fh_steer_level, NULL);
    if (vec_dot(vec_sub(over->at, walk->path->at), walk->wish) <= LEAST_GAIN * vec_dot(walk->wish, walk->wish)) {
        return false;
    }
    stance down = come_down(s, walk, over->at, fh_set_down);
    over->at = down.at;
    to->ground = down.ground;
    if (holds(s, walk, &down.ground)) {
        return true;
    }
    to->ground.base = walk->from->ground.base;
    return is_bevel(s, walk, &down);
}

bool fh_step_up(solver *s, const blocked_walk *walk, landing *to) {
    float top = -FLT_MAX;
    for (uint32_t i = 0; i < walk->path->obstacle_count; i++) {
        const obstacle *in_the_way = &walk->path->obstacles[i];
        top = in_the_way->summit.y > top && may_be_step(s, walk, in_the_way) ? in_the_way->summit.y : top;
    }
    if (top == -FLT_MAX) {
        return false;
    }
    /* Just over what is in the way comes first, since that fits under a lintel. */
    float allowance = min_float(vec_length(walk->wish), s->radius * SLOPE_ALLOWANCE_PER_RADIUS);
    float lowest = top + 2 * s->skin - walk->from->at.y;
    float highest = s->step_limit + s->skin + allowance;
    gather_for_walk(s, walk->from->at, vec_up(highest), walk->wish);
    return (lowest > 0 && lowest < highest && try_lift(s, walk, lowest, to)) || try_lift(s, walk, highest, to);
}
