/* Reads the movers' trigger logs out. */
#include "core/memory.h"
#include "mover/mover.h"
#include "state/event_sort.h"

/* The logs of this many movers ahead are loaded early. */
#define LOGS_AHEAD 8U

static uint64_t count_events(const trigger_log *log) {
    uint64_t count = log->overflowed;
    for (uint32_t i = 0; i < log->count; i++) {
        count += log->visits[i].crossings;
    }
    return count;
}

static void write_events(const trigger_log *log, fh_mover_id mover, uint64_t key, fh_trigger_event *to,
                         const fh_trigger_event *end) {
    for (uint32_t i = 0; i < log->count; i++) {
        const trigger_visit *visit = &log->visits[i];
        for (uint32_t to_come = visit->crossings; to_come > 0 && to < end; to_come--) {
            fh_trigger_event_kind kind = (to_come % 2 == 1) == visit->inside ? FH_TRIGGER_ENTERED : FH_TRIGGER_LEFT;
            *to++ = (fh_trigger_event){kind, visit->trigger, mover, visit->key, key};
        }
    }
    if (log->overflowed && to < end) {
        *to = (fh_trigger_event){.kind = FH_TRIGGER_TOO_MANY, .mover = mover, .mover_key = key};
    }
}

/* The only memory at hand is the caller's array. So each mover that has events first takes one entry in it: its only
 * event, or one of this kind with their number in `trigger_key`. The entries are sorted, and then spread out. */
#define SEVERAL FH_TRIGGER_TOO_MANY

static uint64_t events_in(const fh_trigger_event *entry) { return entry->kind == SEVERAL ? entry->trigger_key : 1; }

/* Keeps the `capacity` movers of the lowest keys, and returns how many events all the movers have. */
static uint64_t gather_movers(const fh_world *world, fh_trigger_event *entries, uint32_t capacity, uint32_t *kept) {
    uint64_t total = 0;
    for (uint32_t rank = 0; has_had_triggers(world) && rank < capsule_count(world); rank++) {
        if (rank + LOGS_AHEAD < capsule_count(world)) {
            prefetch(&mover_at(world, live_capsule(world, rank + LOGS_AHEAD))->triggers, CACHE_LINE + 1);
        }
        uint32_t index = live_capsule(world, rank);
        const trigger_log *log = &mover_at(world, index)->triggers;
        uint64_t own = count_events(log);
        total += own;
        if (own == 0 || capacity == 0) {
            continue;
        }
        fh_trigger_event entry = {SEVERAL, {0, 0}, mover_id_at(world, index), own, capsule_key(world, index)};
        if (own == 1 && !log->overflowed) {
            write_events(log, entry.mover, entry.mover_key, &entry, &entry + 1);
        }
        if (*kept < capacity) {
            entries[(*kept)++] = entry;
            fh_events_make_heap(entries, *kept == capacity ? capacity : 0);
        } else if (entry.mover_key < entries[0].mover_key) {
            fh_events_replace_top(entries, capacity, entry);
        }
    }
    return total;
}

/* From the back, since no mover's events begin before its entry. */
static void spread_events(const fh_world *world, fh_trigger_event *events, uint32_t capacity, uint32_t movers) {
    uint64_t start = 0;
    for (uint32_t i = 0; i < movers; i++) {
        start += events_in(&events[i]);
    }
    for (uint32_t i = movers; i-- > 0;) {
        fh_trigger_event entry = events[i];
        start -= events_in(&entry);
        if (start < capacity && entry.kind != SEVERAL) {
            events[start] = entry;
        } else if (start < capacity) {
            write_events(&mover_at(world, entry.mover.index)->triggers, entry.mover, entry.mover_key, events + start,
                         events + capacity);
        }
    }
}

fh_result fh_world_get_trigger_events(const fh_world *world, fh_trigger_event *events, uint32_t capacity,
                                      uint32_t *count) {
    if (!world || !count) {
        return FH_ERROR_NULL;
    }
    uint32_t movers = 0;
    uint64_t total = gather_movers(world, events, events ? capacity : 0, &movers);
    fh_events_sort(events, movers);
    spread_events(world, events, capacity, movers);
    uint32_t most = events ? capacity : UINT32_MAX;
    *count = total < most ? (uint32_t)total : most;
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
