/* Which triggers a mover is in, and which it has crossed in this tick. */
#ifndef FOOTHOLD_MOVER_TRIGGER_H
#define FOOTHOLD_MOVER_TRIGGER_H

#include "foothold/trigger.h"
#include "world/world.h"

typedef struct trigger_visit {
    uint64_t key;
    fh_collider_id trigger;
    uint32_t crossings; /* In this tick. They alternate, and end in `inside`. */
    bool inside;
} trigger_visit;

/* Plain data. Zeroed, it is in none. Only the keys of those that it is inside matter to the next tick. */
typedef struct trigger_log {
    uint32_t count;
    bool overflowed;
    trigger_visit visits[FH_MAX_TRIGGERS_MET]; /* In order of key. */
} trigger_log;

/* The trigger of one of the log's visits, or null unless the mover is inside it and it is still a trigger. */
static inline const collider_data *trigger_around(const fh_world *world, const trigger_log *log, uint32_t visit) {
    fh_collider_id id = log->visits[visit].trigger;
    if (!log->visits[visit].inside || !slot_matches(&space_of(world)->collider_slots, id.index, id.generation)) {
        return NULL;
    }
    const collider_data *collider = collider_at(world, id.index);
    return collider->settings.enabled && collider->settings.trigger ? collider : NULL;
}

struct mover_data;

/* Logs a straight leg of a mover's path. It changes only that mover, so it may run for many at once. */
void fh_triggers_follow(const fh_world *world, struct mover_data *mover, fh_pos from, fh_pos to);
/* Forgets the last tick's events, and logs how the movers and the triggers were moved as this one began. */
void fh_triggers_begin_tick(fh_world *world);

#endif
