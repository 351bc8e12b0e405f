/* A move through the air. Once something is in the way, the level and the vertical parts go one after the other,
 * so that no wall or steep slope turns speed into height. */
#include "mover/solver.h"

/* A rise that keeps less than this share has met a ceiling: one within 60 degrees of facing straight down. */
#define UNHINDERED_RISE 0.75F
/* On another mover's head, this share of the fall goes sideways, so that nobody balances there. */
#define HEAD_SLIP 0.7F

static fh_vec3 steer_falling(solver *s, fh_vec3 wish) {
    if (fh_support(s).kind != FOOTING_NONE) {
        return vec_zero();
    }
    fh_vec3 slip = vec_zero();
    for (uint32_t i = 0; i < s->seen.count; i++) {
        const plane *p = &s->seen.planes[i];
        if (is_touching(s, p) && is_mover(p) && p->normal.y >= s->walkable) {
            fh_vec3 off = vec_unit(vec_flat(p->normal));
            slip = vec_add(slip, vec_is_zero(off) ? vec(1, 0, 0) : off);
        }
    }
    return fh_steer_sliding(s, vec_along(wish, vec_shorten(slip, 1), -wish.y * HEAD_SLIP));
}

fh_vec3 fh_fall(solver *s, fh_vec3 at, float depth) {
    float share = fh_cast(s, at, vec_up(-depth));
    at.y -= depth * share;
    if (share < 1 && fh_support(s).kind == FOOTING_NONE) {
        at = fh_advance(s, at, vec_up(-depth * (1 - share)), steer_falling);
    }
    return at;
}

/* Whether anything that was seen from elsewhere could be touched at `at`. */
static bool may_touch(const solver *s, fh_vec3 at) {
    fh_vec3 moved = vec_sub(at, s->looked_from);
    for (uint32_t i = 0; i < s->seen.count; i++) {
        if (s->seen.planes[i].gap + vec_dot(s->seen.planes[i].normal, moved) <= s->touch) {
            return true;
        }
    }
    return false;
}

static void land(solver *s, stance *now) {
    fh_look(s, now->at, 0);
    now->ground = fh_support(s);
    for (uint32_t i = 0; i < s->seen.count && now->ground.kind != FOOTING_NONE; i++) {
        if (is_touching(s, &s->seen.planes[i]) && s->seen.planes[i].normal.y >= LEAST_BEARING) {
            fh_note_contact(s, &s->seen.planes[i]);
        }
    }
}

void fh_move_in_air(solver *s, stance *now, fh_vec3 wish, mover_data *mover) {
    now->ground = no_footing();
    fh_look_along(s, now->at, vec_shorten(wish, s->radius * LEG_PER_RADIUS));
    now->at = fh_unstick(s, now->at);
    float share = fh_cast(s, now->at, wish);
    now->at = vec_along(now->at, wish, share);
    fh_vec3 rest = vec_scale(wish, 1 - share);
    s->blocked = false;
    if (share < 1 && wish.y > 0) {
        fh_vec3 risen = slide(s, now->at, vec_up(rest.y));
        mover->hit_ceiling = risen.y - now->at.y < UNHINDERED_RISE * rest.y - s->touch * 1e-2F;
        now->at = fh_advance(s, risen, vec_flat(rest), fh_steer_level);
    } else if (share < 1) {
        now->at = fh_fall(s, fh_advance(s, now->at, vec_flat(rest), fh_steer_level), -rest.y);
    }
    mover->hit_wall = s->blocked;
    mover->hindered = s->blocked;
    if (wish.y <= 0 && (share < 1 || may_touch(s, now->at))) {
        land(s, now);
    }
}
