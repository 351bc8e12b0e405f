/* One direction of a simulated network link. The same seed gives the same delays and losses everywhere. */
#ifndef FOOTHOLD_BENCH_NET_LINK_H
#define FOOTHOLD_BENCH_NET_LINK_H

#include "foothold/foothold.h"

typedef struct link_def {
    const char *name;
    double round_trip;           /* s, at least. */
    double jitter;               /* s. Each packet takes up to this much longer, so they can overtake each other. */
    double loss;                 /* The share of packets that are lost... */
    double burst;                /* ...in runs of this many on average. 0 loses each by itself. */
    double repeats;              /* The share that arrive twice. */
    double drift;                /* The share by which the client's clock runs fast. */
    double stall_at, stall_time; /* s. Nothing gets through. */
} link_def;

typedef struct parcel {
    struct parcel *next;
    double due;
    size_t size;
    uint8_t bytes[];
} parcel;

typedef struct net_link {
    link_def def;
    uint64_t seed;
    bool is_losing;
    parcel *first; /* In order of arrival. */
    size_t bytes_sent, largest_packet;
} net_link;

void link_send(net_link *l, double now, const void *bytes, size_t size);
/* The next that has arrived, which the caller frees. Or null. */
parcel *link_receive(net_link *l, double now);
void link_clear(net_link *l);

/* From 0 up to 1. */
double link_chance(uint64_t *seed);
/* These end the program on failure. */
void must(fh_result result, const fh_world *world);
void *must_allocate(size_t count, size_t size);

#endif
