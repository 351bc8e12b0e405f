/* Rest is relative, so a mover aboard a ship needs to know which of the moving things around it is the ship. That is
 * its vessel: all that moves with it is fixed geometry, which wins any squeeze. Only still colliders outrank it. */
#include "mover/push/push.h"

/* A collider that rises or sinks by less than this share of its motion travels on the level. */
#define LEVEL_SHARE 1e-4F

/* A claim to be the vessel. The members are in the order in which they count. */
typedef struct standing {
    bool level;       /* Lifts and presses are not. */
    bool is_built_on; /* It carries the mover, and has more than one part here. */
    float size;       /* Of all its parts that are near. */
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

static standing standing_of(const solver *s, const collider_data *collider, const collider_data *carrier,
                            uint32_t count) {
    fh_vec3 motion = foot_motion(s, collider);
    standing claim = {.level = fabsf(motion.y) <= LEVEL_SHARE * vec_length(motion)};
    uint32_t parts = 0;
    for (uint32_t i = 0; i < count; i++) {
        const collider_data *part = collider_at(s->world, s->memory->pushers[i]);
        if (fh_move_together(s->mover, collider, part)) {
            claim.size += vec_length(pos_between(part->box.lower, part->box.upper));
            parts++;
        }
    }
    claim.is_built_on = collider == carrier && parts > 1;
    return claim;
}

static bool outranks(standing first, standing second) {
    return first.level != second.level               ? first.level
           : first.is_built_on != second.is_built_on ? first.is_built_on
                                                     : first.size > second.size;
}

/* What swings the capsule's axis does not leave it as it found it, and so cannot be taken for the land. */
static bool is_steady(const solver *s, const collider_data *collider) {
    return fh_axis_swing(s->mover, collider) <= s->skin;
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
    const collider_data *vessel =
        carrier && carrier->moved && is_steady(s, carrier) && !is_crusher(s, collider_index(s->world, carrier))
            ? carrier
            : NULL;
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
    standing best = vessel ? standing_of(s, vessel, carrier, count) : (standing){0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = s->memory->pushers[i];
        const collider_data *rival = collider_at(s->world, index);
        if ((vessel && fh_move_together(s->mover, vessel, rival)) || !is_steady(s, rival) || is_crusher(s, index)) {
            continue;
        }
        standing claim = standing_of(s, rival, carrier, count);
        float apart = vec_length(vec_sub(foot_motion(s, rival), carry));
        if (outranks(claim, best) && is_within_reach(s, index, carry, reach + apart)) {
            vessel = rival;
            best = claim;
        }
    }
    return vessel;
}
