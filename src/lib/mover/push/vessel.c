/* Rest is relative, so a mover needs one of the moving things around it to count as the land. That is its vessel: all
 * that moves with it is fixed geometry, which wins any squeeze. Only still colliders outrank it.
 *
 * Motion alone cannot tell a ship from a cart on its deck. What bears what can: the ship is under the cart. */
#include "foothold/query.h"
#include "mover/push/push.h"

/* A collider that rises or sinks by less than this share of its motion travels on the level. */
#define LEVEL_SHARE 1e-4F
#define NOT_MET (-FLT_MAX)

/* A body is all the colliders that move with one. */
typedef struct body {
    const solver *solver;
    const collider_data *collider;
} body;

/* A body's claim to be the vessel. */
typedef struct standing {
    bool level;   /* The land never rises or sinks, so a ceiling holds against a lift. */
    float depth;  /* From the foot straight down to it, or NOT_MET. */
    float height; /* The same upward, if it is under the foot too. Then it encloses the mover. */
    float apart;  /* Of its motion from the carry. The least is what the mover rides, or last rode. */
} standing;

uint32_t fh_list_pushers(solver *s, fh_vec3 at, float margin) {
    uint32_t *pushers = s->memory->pushers;
    bounds box = fh_sweep_bounds(s, vec_zero(), at, margin);
    uint32_t near = colliders_near(s, &box, pushers);
    uint32_t count = 0;
    for (uint32_t i = 0; i < near; i++) {
        const collider_data *collider = collider_at(s->world, pushers[i]);
        pushers[count] = pushers[i];
        count += collider->moved && (!collider->settings.passive || collider == ground_collider(s->world, s->mover));
    }
    return count;
}

static fh_vec3 foot_motion(const solver *s, const collider_data *collider) {
    return motion_at(s, collider, riding_point(s->mover));
}

static bool is_part_of(fh_collider_id collider, fh_mover_id mover, void *context) {
    (void)mover;
    const body *whole = context;
    return fh_move_together(whole->solver->mover, whole->collider, collider_at(whole->solver->world, collider.index));
}

/* From where the body has taken the foot. */
static float distance_to(body whole, fh_vec3 direction) {
    const mover_data *mover = whole.solver->mover;
    fh_ray ray = {.origin = pos_offset(riding_point(mover), collider_carry(whole.collider, riding_point(mover))),
                  .path = vec_scale(direction, FH_MAX_DISPLACEMENT)};
    fh_filter parts = {mover->settings.mask, FH_QUERY_COLLIDERS, {0, 0}, is_part_of, &whole};
    fh_hit hit;
    return fh_world_cast_ray(whole.solver->world, &ray, &parts, &hit) == FH_OK ? hit.distance : NOT_MET;
}

static standing standing_by_motion(const solver *s, const collider_data *collider, fh_vec3 carry) {
    fh_vec3 motion = foot_motion(s, collider);
    return (standing){.level = fabsf(motion.y) <= LEVEL_SHARE * vec_length(motion),
                      .depth = NOT_MET,
                      .height = NOT_MET,
                      .apart = vec_length(vec_sub(motion, carry))};
}

static void look_down_and_up(body whole, standing *claim) {
    claim->depth = distance_to(whole, vec_neg(whole.solver->mover->up));
    claim->height = claim->depth != NOT_MET ? distance_to(whole, whole.solver->mover->up) : NOT_MET;
}

static int compare_distances(const solver *s, float first, float second) {
    return (first > second + s->skin) - (second > first + s->skin);
}

static bool outranks(const solver *s, standing first, standing second) {
    if (first.level != second.level) {
        return first.level;
    }
    if ((first.height == NOT_MET) != (second.height == NOT_MET)) {
        return second.height == NOT_MET;
    }
    /* The outer one holds the other. If one is the lower and the other the higher, neither does. */
    int outer = compare_distances(s, first.depth, second.depth) + compare_distances(s, first.height, second.height);
    return outer != 0 ? outer > 0 : first.apart < second.apart;
}

/* Rays can only raise the vessel's standing, so they are cast only if it would lose without them. */
static bool displaces(const solver *s, standing claim, const collider_data *vessel, fh_vec3 carry) {
    standing held = standing_by_motion(s, vessel, carry);
    if (!outranks(s, claim, held)) {
        return false;
    }
    look_down_and_up((body){s, vessel}, &held);
    return outranks(s, claim, held);
}

/* What swings the capsule's axis does not leave it as it found it, and so cannot be taken for the land. Nor can what
 * has already come into it. */
static bool may_be_vessel(const solver *s, const collider_data *collider) {
    return fh_axis_swing(s->mover, collider) <= s->skin && !is_crusher(s, collider_index(s->world, collider));
}

static bool is_within_reach(solver *s, uint32_t collider, fh_vec3 at, float reach) {
    set_filter(s, only_collider(s, collider), at);
    fh_find_planes(s, at, reach);
    return s->near.count > 0;
}

const collider_data *fh_choose_vessel(solver *s, const collider_data *carrier, uint32_t count, fh_vec3 carry) {
    if (carrier && !carrier->moved) {
        return NULL;
    }
    const collider_data *vessel = carrier && may_be_vessel(s, carrier) ? carrier : NULL;
    float fastest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const collider_data *pusher = collider_at(s->world, s->memory->pushers[i]);
        if (!vessel || !fh_move_together(s->mover, vessel, pusher)) {
            fastest = max_float(fastest, vec_length(vec_sub(foot_motion(s, pusher), carry)) + s->touch);
        }
    }
    /* Whatever the mover might be squeezed against in this tick has a say. Alone, a collider needs no rank. */
    float reach = 2 * max_float(fastest, carrier ? vec_length(carry) : 0) + s->skin;
    count = fastest > 0 || count > 1 ? fh_list_pushers(s, carry, reach) : count;
    if (count < 2) {
        return vessel;
    }
    bool is_aboard = vessel != NULL;
    /* They are in order of key, which settles a tie. */
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = s->memory->pushers[i];
        const collider_data *rival = collider_at(s->world, index);
        if ((vessel && fh_move_together(s->mover, vessel, rival)) || !may_be_vessel(s, rival)) {
            continue;
        }
        standing claim = standing_by_motion(s, rival, carry);
        if (!is_within_reach(s, index, carry, reach + claim.apart)) {
            continue;
        }
        look_down_and_up((body){s, rival}, &claim);
        is_aboard = is_aboard || claim.depth != NOT_MET || claim.apart <= s->touch;
        vessel = !vessel || displaces(s, claim, vessel, carry) ? rival : vessel;
    }
    /* Bodies that only meet a mover in the air are no vessel, or a ram would take its carried velocity. */
    return is_aboard ? vessel : NULL;
}
