/* Triggers: colliders with `trigger` set, which block nothing and report the movers that enter and leave them.
 *
 * A mover is inside while its capsule overlaps a hull or a box, or touches a mesh's triangles. Its whole path counts,
 * so no speed can skip a trigger. A teleport or a respawn has no path; it is noticed at the next move or tick. */
#ifndef FOOTHOLD_TRIGGER_H
#define FOOTHOLD_TRIGGER_H

#include "foothold/world.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FH_MAX_TRIGGERS_MET 16U /* that one mover is in, enters or leaves in one tick */

typedef enum fh_trigger_event_kind {
    FH_TRIGGER_ENTERED = 0,
    FH_TRIGGER_LEFT = 1,    /* Also when the trigger was switched off or destroyed: then its id may be stale. */
    FH_TRIGGER_TOO_MANY = 2 /* The mover passed FH_MAX_TRIGGERS_MET, and some went unreported. No trigger is named. */
} fh_trigger_event_kind;

typedef struct fh_trigger_event {
    fh_trigger_event_kind kind;
    fh_collider_id trigger;
    fh_mover_id mover;
    uint64_t trigger_key, mover_key;
} fh_trigger_event;

/* The events since this tick began, in order of the mover's key, then of the trigger's, then of time. It writes the
 * first `capacity`, and `count` says how many that is. With null `events`, `count` says how many there are.
 * A mover that was destroyed has none. */
FH_API fh_result fh_world_get_trigger_events(const fh_world *world, fh_trigger_event *events, uint32_t capacity,
                                             uint32_t *count);
/* The first `capacity` of the triggers that a mover is in, in order of key. */
FH_API fh_result fh_mover_get_triggers(const fh_world *world, fh_mover_id mover, fh_collider_id *triggers,
                                       uint32_t capacity, uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
