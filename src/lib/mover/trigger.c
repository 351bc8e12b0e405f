/* Follows movers through triggers. */
#include "mover/trigger.h"

#include "mover/mover.h"
#include "world/query/cast.h"

/* A path is swept with this share of the radius, so that one which ends in a mere touch has not passed through. */
#define PASSING_RADIUS_SHARE 0.9999

typedef struct trigger_leg {
    const fh_world *world;
    const mover_data *mover;
    convex body; /* About the feet. */
    fh_pos from, to;
    bool triggers_move; /* The leg is the start of a tick, in which they go from their old poses to their new ones. */
} trigger_leg;

static bool senses_mover(const trigger_leg *leg, const collider_data *trigger) {
    const fh_mover_settings *settings = &leg->mover->settings;
    return layers_meet(settings->layers, settings->mask, trigger->settings.layers, trigger->settings.mask);
}

static bool ends_inside(const trigger_leg *leg, uint32_t trigger) {
    return fh_capsule_meets(leg->world, leg->to, &leg->body, pos_zero(), (query_target){false, trigger});
}

static bool passes_through(const trigger_leg *leg, uint32_t trigger) {
    fh_pos from = leg->from;
    if (leg->triggers_move) {
        fh_pos middle = pos_scale(pos_add(leg->body.corners[0], leg->body.corners[1]), 0.5);
        from = pos_offset(from, collider_carry(collider_at(leg->world, trigger), pos_add(from, middle)));
    }
    convex slim = leg->body;
    slim.radius *= PASSING_RADIUS_SHARE;
    return !pos_equal(from, leg->to) &&
           fh_capsule_meets(leg->world, from, &slim, pos_sub(leg->to, from), (query_target){false, trigger});
}

/* 0 if a mover that was outside stayed so, 1 if it went in, or 2 if it came out again. */
static uint32_t crossings_from_outside(const trigger_leg *leg, uint32_t trigger) {
    return ends_inside(leg, trigger) ? 1 : passes_through(leg, trigger) ? 2 : 0;
}

static trigger_visit *find_visit(trigger_log *log, fh_collider_id trigger) {
    for (uint32_t i = 0; i < log->count; i++) {
        if (log->visits[i].trigger.index == trigger.index && log->visits[i].trigger.generation == trigger.generation) {
            return &log->visits[i];
        }
    }
    return NULL;
}

/* A log that holds `room` visits keeps the lowest keys. */
static void insert_visit(trigger_log *log, uint32_t room, trigger_visit visit) {
    log->overflowed = log->overflowed || log->count == room;
    uint32_t at = log->count;
    log->count += log->count < room;
    for (; at > 0 && log->visits[at - 1].key > visit.key; at--) {
        if (at < room) {
            log->visits[at] = log->visits[at - 1];
        }
    }
    if (at < room) {
        log->visits[at] = visit;
    }
}

/* Updates the visits to triggers that the mover was outside of, and lists those that it had not met yet. */
static void log_arrivals(const trigger_leg *leg, trigger_log *log, trigger_log *arrivals) {
    const fh_world *world = leg->world;
    swept_box own = fh_convex_box(&leg->body);
    fh_pos center = pos_add(pos_scale(pos_add(leg->from, leg->to), 0.5), own.center);
    fh_pos half = pos_along(own.half, pos_abs(pos_sub(leg->to, leg->from)), 0.5);
    bounds box = {pos_sub(center, half), pos_add(center, half)};
    aabb_walk walk;
    aabb_walk_begin(&walk, &space_of(world)->trigger_tree, &box);
    for (uint32_t index = 0; aabb_walk_next(&walk, &index);) {
        const collider_data *trigger = collider_at(world, index);
        trigger_visit *known = find_visit(log, collider_id_at(world, index));
        /* The tree's own boxes depend on its history, so they must not decide. */
        if ((known && known->inside) || !senses_mover(leg, trigger) || !bounds_overlap(&trigger->box, &box)) {
            continue;
        }
        uint32_t crossings = crossings_from_outside(leg, index);
        if (known) {
            known->crossings += crossings;
            known->inside = crossings == 1;
        } else if (crossings > 0) {
            trigger_visit visit = {collider_key(world, index), collider_id_at(world, index), crossings, crossings == 1};
            insert_visit(arrivals, FH_MAX_TRIGGERS_MET - log->count, visit);
        }
    }
}

/* By a box that holds the capsule whichever way is up. */
static bool has_trigger_near(const fh_world *world, const mover_data *mover, fh_pos from, fh_pos to) {
    bounds box = bounds_join(&(bounds){from, from}, &(bounds){to, to});
    box = bounds_grown(&box, vec_all(mover->height + mover->settings.radius));
    aabb_walk walk;
    aabb_walk_begin(&walk, &space_of(world)->trigger_tree, &box);
    uint32_t index = 0;
    return aabb_walk_next(&walk, &index);
}

static void log_leg(const fh_world *world, mover_data *mover, fh_pos from, fh_pos to, bool triggers_move) {
    trigger_log *log = &mover->triggers;
    if (log->count == 0 && !has_trigger_near(world, mover, from, to)) {
        return;
    }
    convex body = convex_upright(pos_zero(), mover->up, mover->settings.radius, mover->height);
    trigger_leg leg = {world, mover, body, from, to, triggers_move};
    uint32_t left = 0;
    for (uint32_t i = 0; i < log->count; i++) {
        const collider_data *trigger = trigger_around(world, log, i);
        bool stays = trigger && senses_mover(&leg, trigger) && ends_inside(&leg, log->visits[i].trigger.index);
        left |= log->visits[i].inside && !stays ? 1U << i : 0U;
    }
    trigger_log arrivals;
    arrivals.count = 0;
    arrivals.overflowed = false;
    log_arrivals(&leg, log, &arrivals);
    for (uint32_t i = 0; i < log->count; i++) {
        if (left >> i & 1U) {
            log->visits[i].inside = false;
            log->visits[i].crossings++;
        }
    }
    for (uint32_t i = 0; i < arrivals.count; i++) {
        insert_visit(log, FH_MAX_TRIGGERS_MET, arrivals.visits[i]);
    }
    log->overflowed = log->overflowed || arrivals.overflowed;
}

void fh_triggers_follow(const fh_world *world, mover_data *mover, fh_pos from, fh_pos to) {
    log_leg(world, mover, from, to, false);
}

static void forget_trigger_events(trigger_log *log) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < log->count; i++) {
        if (log->visits[i].inside) {
            log->visits[kept] = log->visits[i];
            log->visits[kept++].crossings = 0;
        }
    }
    log->count = kept;
    log->overflowed = false;
}

static void begin_trigger_range(void *task, uint32_t begin, uint32_t end, uint32_t worker) {
    (void)worker;
    fh_world *world = task;
    for (uint32_t rank = begin; rank < end; rank++) {
        mover_data *mover = &movers_of(world)->movers[live_capsule(world, rank)];
        forget_trigger_events(&mover->triggers);
        log_leg(world, mover, pos_offset(mover->position, vec_neg(mover->tick.shift)), mover->position, true);
    }
}

void fh_triggers_begin_tick(fh_world *world) {
    if (has_had_triggers(world)) {
        run_tasks(world, begin_trigger_range, world, capsule_count(world));
    }
}
