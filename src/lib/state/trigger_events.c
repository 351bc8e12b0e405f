/* Reads the movers' trigger logs out. */
#include "mover/mover.h"

typedef struct event_list {
    fh_trigger_event *events;
    uint32_t count, capacity;
} event_list;

/* A mover's events come in order, so a stable sort by mover is all that is left to do. */
static void list_trigger_event(event_list *list, const fh_trigger_event *event) {
    if (!list->events) {
        list->count++;
        return;
    }
    uint32_t at = list->count;
    list->count += list->count < list->capacity;
    for (; at > 0 && list->events[at - 1].mover_key > event->mover_key; at--) {
        if (at < list->capacity) {
            list->events[at] = list->events[at - 1];
        }
    }
    if (at < list->capacity) {
        list->events[at] = *event;
    }
}

static void list_mover_events(event_list *list, const trigger_log *log, fh_mover_id mover, uint64_t key) {
    for (uint32_t i = 0; i < log->count; i++) {
        const trigger_visit *visit = &log->visits[i];
        for (uint32_t to_come = visit->crossings; to_come > 0; to_come--) {
            fh_trigger_event_kind kind = (to_come % 2 == 1) == visit->inside ? FH_TRIGGER_ENTERED : FH_TRIGGER_LEFT;
            list_trigger_event(list, &(fh_trigger_event){kind, visit->trigger, mover, visit->key, key});
        }
    }
    if (log->overflowed) {
        list_trigger_event(list, &(fh_trigger_event){.kind = FH_TRIGGER_TOO_MANY, .mover = mover, .mover_key = key});
    }
}

fh_result fh_world_get_trigger_events(const fh_world *world, fh_trigger_event *events, uint32_t capacity,
                                      uint32_t *count) {
    if (!world || !count) {
        return FH_ERROR_NULL;
    }
    event_list list = {events, 0, capacity};
    for (uint32_t i = 0; has_had_triggers(world) && i < space_of(world)->capsule_slots.used; i++) {
        if (slot_in_use(&space_of(world)->capsule_slots, i)) {
            list_mover_events(&list, &movers_of(world)->movers[i].triggers, mover_id_at(world, i),
                              capsule_key(world, i));
        }
    }
    *count = list.count;
    return FH_OK;
}

fh_result fh_mover_get_triggers(const fh_world *world, fh_mover_id mover, fh_collider_id *triggers, uint32_t capacity,
                                uint32_t *count) {
    fh_result result = FIND_SLOT(world, capsule_slots, mover, triggers && count);
    if (result != FH_OK) {
        return result;
    }
    const trigger_log *log = &movers_of(world)->movers[mover.index].triggers;
    *count = 0;
    for (uint32_t i = 0; i < log->count && *count < capacity; i++) {
        if (trigger_around(world, log, i)) {
            triggers[(*count)++] = log->visits[i].trigger;
        }
    }
    return FH_OK;
}
