/* A client with no world, which writes its packets with the library's own wire format. Thousands of them cost next to
 * nothing, and a test can make one say what no real client would. */
#ifndef FOOTHOLD_BENCH_NET_GHOST_H
#define FOOTHOLD_BENCH_NET_GHOST_H

#include "link.h"
#include "net/input.h"

typedef struct ghost {
    inputs_head head; /* Of its last packet. */
    uint8_t packet[FH_MAX_PACKET_SIZE];
    size_t size;
} ghost;

/* These two fill its packet. */
void ghost_say_hello(ghost *g, const identity *who);
/* The same input for `count` ticks. */
void ghost_say_inputs(ghost *g, uint32_t first_tick, uint32_t count, const wire_input *input);
/* Takes the session from an answer, and acknowledges a snapshot. */
void ghost_hear(ghost *g, const uint8_t *bytes, size_t size);

#endif
