/* Step only when blocked: up, forward, down. The rise is measured between contact points, and every other distance
 * is tied to the radius, so that neither speed nor tick rate decides what can be climbed. */
#include "mover/solver.h"

/* A step must gain this share of the stride over plain walking. */
#define LEAST_GAIN 1e-3F
/* Ground that slopes up to a step raises the step's top by up to this much within one stride. */
#define SLOPE_ALLOWANCE_PER_RADIUS (1.0F / 3)
/* There is room to roll onto an edge if the capsule fits when it is 30 degrees short of the top. */
#define ROLLED_SINE 0.5F
#define ROLLED_COSINE 0.8660254F
/* A wall is ahead, rather than beside, if its normal is within 60 degrees of facing the capsule. */
#define AHEAD_COSINE 0.5F

/* Without this, a wall with thin ledges would be a ladder. */
static bool has_room_to_roll(solver *s, const stance *perch) {
    fh_vec3 out = vec_unit(vec_flat(perch->ground.normal));
    float reach = s->radius + s->skin;
    fh_vec3 rolled = vec_along(perch->ground.point, out, reach * ROLLED_SINE);
    rolled.y += reach * ROLLED_COSINE - s->radius;
    fh_look(s, rolled, 0);
    for (uint32_t i = 0; i < s->seen.count; i++) {
        const plane *p = &s->seen.planes[i];
        bool in_the_way = vec_dot(p->normal, out) > AHEAD_COSINE || p->normal.y < CEILING_NORMAL_Y;
        if (p->gap < -s->skin && in_the_way && !is_floor(s, p) && !is_mover(p)) {
            return false;
        }
    }
    return true;
}

static stance set_down(solver *s, const stance *from, fh_vec3 over) {
    fh_vec3 at = cast(s, over, vec_up(from->at.y - over.y - s->snap_distance));
    return (stance){at, fh_footing_at(s, at)};
}

static bool is_within_step(const solver *s, const stance *from, const stance *to) {
    return to->ground.kind != FOOTING_NONE && fh_rise(&from->ground, to->ground.point) <= s->step_height + s->touch / 2;
}

static bool holds(solver *s, const stance *from, const stance *to) {
    return is_within_step(s, from, to) &&
           (to->ground.kind != FOOTING_PERCH || (is_tread(s, &to->ground) && has_room_to_roll(s, to)));
}

/* A steep face is a step's bevel if there is ground a radius further in. */
static bool is_bevel(solver *s, const stance *from, const stance *on) {
    if (!is_within_step(s, from, on) || is_tread(s, &on->ground)) {
        return false;
    }
    fh_vec3 raised =
        cast(s, on->at, vec_up(max_float(from->ground.base.y + s->step_height + 2 * s->skin - on->at.y, 0)));
    fh_vec3 inward = vec_scale(vec_unit(vec_flat(on->ground.normal)), -s->radius);
    stance beyond = set_down(s, from, fh_advance(s, raised, inward, fh_steer_level));
    return holds(s, from, &beyond);
}

static bool step_over(solver *s, const stance *from, fh_vec3 wish, fh_vec3 walked_to, float lift, stance *to) {
    fh_vec3 over = fh_advance(s, cast(s, from->at, vec_up(lift)), wish, fh_steer_level);
    if (vec_dot(vec_sub(over, walked_to), wish) <= LEAST_GAIN * vec_dot(wish, wish)) {
        return false;
    }
    /* What follows only probes, and must not count as touching anything. */
    uint32_t contact_count = s->contact_count;
    bool blocked = s->blocked;
    stance landed = set_down(s, from, over);
    bool stepped = holds(s, from, &landed);
    if (!stepped && is_bevel(s, from, &landed)) {
        landed.ground.base = from->ground.base;
        stepped = true;
    }
    s->contact_count = contact_count;
    s->blocked = blocked;
    if (stepped) {
        *to = landed;
    }
    return stepped;
}

bool fh_step_up(solver *s, const stance *from, fh_vec3 wish, fh_vec3 walked_to, stance *to) {
    float allowance = s->radius * SLOPE_ALLOWANCE_PER_RADIUS;
    float top = s->blocked_at;
    if (top - max_float(from->ground.base.y, walked_to.y) > s->step_height + allowance) {
        return false;
    }
    /* Just over what is in the way comes first, since that fits under a lintel. */
    float lifts[2] = {top + 2 * s->skin - from->at.y,
                      s->step_height + s->skin + min_float(vec_length(wish), allowance)};
    for (int i = lifts[0] > 0 && lifts[0] < lifts[1] ? 0 : 1; i < 2; i++) {
        s->contact_count = 0;
        s->blocked = false;
        if (step_over(s, from, wish, walked_to, lifts[i], to)) {
            return true;
        }
    }
    return false;
}
