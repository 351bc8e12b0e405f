#include "link.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double link_chance(uint64_t *seed) {
    *seed = *seed * 6364136223846793005ULL + 1442695040888963407ULL;
    uint64_t mixed = (*seed ^ *seed >> 29) * 0x9E3779B97F4A7C15ULL;
    return (double)(mixed >> 40) / 16777216.0;
}

void must(fh_result result, const fh_world *world) {
    if (result != FH_OK) {
        (void)fprintf(stderr, "%s: %s\n", fh_result_name(result), world ? fh_world_error(world) : "");
        abort();
    }
}

void *must_allocate(size_t count, size_t size) {
    void *memory = calloc(count > 0 ? count : 1, size);
    if (!memory) {
        abort();
    }
    return memory;
}

static bool loses(net_link *l, double now) {
    const link_def *def = &l->def;
    double chance = link_chance(&l->seed);
    if (def->burst <= 1) {
        l->is_losing = chance < def->loss;
    } else {
        l->is_losing = chance < (l->is_losing ? 1 - 1 / def->burst : def->loss / def->burst / (1 - def->loss));
    }
    return l->is_losing || (now >= def->stall_at && now < def->stall_at + def->stall_time);
}

void link_send(net_link *l, double now, const void *bytes, size_t size) {
    l->bytes_sent += size;
    l->largest_packet = size > l->largest_packet ? size : l->largest_packet;
    if (loses(l, now)) {
        return;
    }
    for (int copies = link_chance(&l->seed) < l->def.repeats ? 2 : 1; copies > 0; copies--) {
        parcel *made = must_allocate(1, sizeof *made + size);
        made->due = now + l->def.round_trip / 2 + l->def.jitter * link_chance(&l->seed);
        made->size = size;
        memcpy(made->bytes, bytes, size);
        parcel **place = &l->first;
        while (*place && (*place)->due <= made->due) {
            place = &(*place)->next;
        }
        made->next = *place;
        *place = made;
    }
}

parcel *link_receive(net_link *l, double now) {
    parcel *first = l->first;
    if (!first || first->due > now) {
        return NULL;
    }
    l->first = first->next;
    return first;
}

void link_clear(net_link *l) {
    for (parcel *p = link_receive(l, HUGE_VAL); p; p = link_receive(l, HUGE_VAL)) {
        free(p);
    }
}
