#include "state/event_sort.h"

/* A heap jumps about in memory, so a longer run is first split by passes that do not. */
#define LONGEST_HEAP 128U
#define KEY_BITS 64U

static void sift_down(fh_trigger_event *heap, size_t count, size_t at, fh_trigger_event event) {
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].mover_key > heap[child].mover_key;
        if (heap[child].mover_key < event.mover_key) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = event;
}

void fh_events_make_heap(fh_trigger_event *events, uint32_t count) {
    for (uint32_t i = count / 2; i-- > 0;) {
        sift_down(events, count, i, events[i]);
    }
}

void fh_events_replace_top(fh_trigger_event *heap, uint32_t count, fh_trigger_event event) {
    sift_down(heap, count, 0, event);
}

static void heap_sort(fh_trigger_event *events, uint32_t count) {
    fh_events_make_heap(events, count);
    while (count-- > 1) {
        fh_trigger_event last = events[count];
        events[count] = events[0];
        sift_down(events, count, 0, last);
    }
}

/* Puts first those in the lower half of the range of keys, and returns their number. */
static uint32_t split(fh_trigger_event *events, uint32_t count) {
    uint64_t lowest = UINT64_MAX;
    uint64_t highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        lowest = events[i].mover_key < lowest ? events[i].mover_key : lowest;
        highest = events[i].mover_key > highest ? events[i].mover_key : highest;
    }
    uint64_t middle = lowest + (highest - lowest) / 2;
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        fh_trigger_event event = events[i];
        events[i] = events[lower];
        events[lower] = event;
        lower += event.mover_key <= middle;
    }
    return lower;
}

void fh_events_sort(fh_trigger_event *events, uint32_t count) {
    /* Each split halves the range of keys, so there are no more levels than bits. */
    uint32_t ends[KEY_BITS + 1] = {count};
    uint32_t level = 0;
    for (uint32_t begin = 0; begin < count;) {
        uint32_t length = ends[level] - begin;
        if (length > LONGEST_HEAP) {
            ends[++level] = begin + split(events + begin, length);
        } else {
            heap_sort(events + begin, length);
            begin = ends[level];
            level -= level > 0;
        }
    }
}
