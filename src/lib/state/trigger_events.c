/* Reads the movers' trigger logs out. */
#include "core/memory.h"
#include "mover/mover.h"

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

/* The only memory at hand is the caller's array. So each mover that has events first takes one place in it, with
 * their number in `trigger_key`. Those are sorted as a heap, with the highest key on top, and then spread out. */
static void sift_down(fh_trigger_event *heap, size_t count, size_t at, fh_trigger_event entry) {
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].mover_key > heap[child].mover_key;
        if (heap[child].mover_key < entry.mover_key) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = entry;
}

static void make_heap(fh_trigger_event *heap, uint32_t count) {
    for (uint32_t i = count / 2; i-- > 0;) {
        sift_down(heap, count, i, heap[i]);
    }
}

static void sort_by_mover(fh_trigger_event *entries, uint32_t count) {
    make_heap(entries, count);
    while (count-- > 1) {
        fh_trigger_event last = entries[count];
        entries[count] = entries[0];
        sift_down(entries, count, 0, last);
    }
}

/* Keeps the `capacity` movers of the lowest keys, and returns how many events all the movers have. */
static uint64_t gather_movers(const fh_world *world, fh_trigger_event *entries, uint32_t capacity, uint32_t *kept) {
    uint64_t total = 0;
    for (uint32_t rank = 0; has_had_triggers(world) && rank < capsule_count(world); rank++) {
        if (rank + LOGS_AHEAD < capsule_count(world)) {
            prefetch(&mover_at(world, live_capsule(world, rank + LOGS_AHEAD))->triggers, CACHE_LINE + 1);
        }
        uint32_t index = live_capsule(world, rank);
        uint64_t own = count_events(&mover_at(world, index)->triggers);
        total += own;
        if (own == 0 || capacity == 0) {
            continue;
        }
        fh_trigger_event entry = {
            .mover = mover_id_at(world, index), .trigger_key = own, .mover_key = capsule_key(world, index)};
        if (*kept < capacity) {
            entries[(*kept)++] = entry;
            make_heap(entries, *kept == capacity ? capacity : 0);
        } else if (entry.mover_key < entries[0].mover_key) {
            sift_down(entries, capacity, 0, entry);
        }
    }
    return total;
}

/* From the back, since no mover's events begin before its entry. */
static void spread_events(const fh_world *world, fh_trigger_event *events, uint32_t capacity, uint32_t movers) {
    uint64_t start = 0;
    for (uint32_t i = 0; i < movers; i++) {
        start += events[i].trigger_key;
    }
    for (uint32_t i = movers; i-- > 0;) {
        if (i >= LOGS_AHEAD) {
            prefetch(&mover_at(world, events[i - LOGS_AHEAD].mover.index)->triggers, CACHE_LINE + 1);
        }
        fh_trigger_event entry = events[i];
        start -= entry.trigger_key;
        if (start < capacity) {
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
    sort_by_mover(events, movers);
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
