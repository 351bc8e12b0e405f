/* Orders trigger events by their movers' keys, which must differ. It works in place, and is never quadratic. */
#ifndef FOOTHOLD_STATE_EVENT_SORT_H
#define FOOTHOLD_STATE_EVENT_SORT_H

#include "foothold/trigger.h"

/* A heap has the highest key first. */
void fh_events_make_heap(fh_trigger_event *events, uint32_t count);
void fh_events_replace_top(fh_trigger_event *heap, uint32_t count, fh_trigger_event event);
void fh_events_sort(fh_trigger_event *events, uint32_t count);

#endif
