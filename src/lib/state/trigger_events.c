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

/* The only memory at hand is the caller's array. So each mover that has events first takes a small entry at its start.
 * Those are sorted as a heap, with the highest key on top, and then spread out into events. */
typedef struct mover_entry {
    uint64_t key;
    uint32_t index, event_count;
} mover_entry;

_Static_assert(sizeof(mover_entry) <= sizeof(fh_trigger_event), "there must be room for an entry for each event");

static mover_entry entry_at(const void *entries, size_t at) {
    mover_entry entry;
    memcpy(&entry, (const char *)entries + at * sizeof entry, sizeof entry);
    return entry;
}

static void put_entry(void *entries, size_t at, mover_entry entry) {
    memcpy((char *)entries + at * sizeof entry, &entry, sizeof entry);
}

static void sift_down(void *heap, size_t count, size_t at, mover_entry entry) {
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && entry_at(heap, child + 1).key > entry_at(heap, child).key;
        if (entry_at(heap, child).key < entry.key) {
            break;
        }
        put_entry(heap, at, entry_at(heap, child));
    }
    put_entry(heap, at, entry);
}

static void make_heap(void *entries, uint32_t count) {
    for (uint32_t i = count / 2; i-- > 0;) {
        sift_down(entries, count, i, entry_at(entries, i));
    }
}

static void sort_entries(void *entries, uint32_t count) {
    make_heap(entries, count);
    while (count-- > 1) {
        mover_entry last = entry_at(entries, count);
        put_entry(entries, count, entry_at(entries, 0));
        sift_down(entries, count, 0, last);
    }
}

static uint32_t at_most(uint64_t count, uint32_t most) { return count < most ? (uint32_t)count : most; }

/* Keeps the `capacity` movers of the lowest keys, and returns how many events all the movers have. */
static uint64_t gather_movers(const fh_world *world, void *entries, uint32_t capacity, uint32_t *kept) {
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
        mover_entry entry = {capsule_key(world, index), index, at_most(own, capacity)};
        if (*kept < capacity) {
            put_entry(entries, (*kept)++, entry);
            make_heap(entries, *kept == capacity ? capacity : 0);
        } else if (entry.key < entry_at(entries, 0).key) {
            sift_down(entries, capacity, 0, entry);
        }
    }
    return total;
}

/* From the back, since no mover's events begin before its entry. */
static void spread_events(const fh_world *world, fh_trigger_event *events, uint32_t capacity, uint32_t movers) {
    uint64_t start = 0;
    for (uint32_t i = 0; i < movers; i++) {
        start += entry_at(events, i).event_count;
    }
    for (uint32_t i = movers; i-- > 0;) {
        if (i >= LOGS_AHEAD) {
            prefetch(&mover_at(world, entry_at(events, i - LOGS_AHEAD).index)->triggers, CACHE_LINE + 1);
        }
        mover_entry entry = entry_at(events, i);
        start -= entry.event_count;
        if (start < capacity) {
            write_events(&mover_at(world, entry.index)->triggers, mover_id_at(world, entry.index), entry.key,
                         events + start, events + capacity);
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
    sort_entries(events, movers);
    spread_events(world, events, capacity, movers);
    *count = at_most(total, events ? capacity : UINT32_MAX);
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
