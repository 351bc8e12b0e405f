#include "ghost.h"

void ghost_say_hello(ghost *g, const identity *who) {
    codec c = fh_packet_begin(PACKET_HELLO, g->packet, sizeof g->packet);
    identity copy = *who;
    fh_code_hello(&c, &copy, &g->head.sent_at);
    g->size = fh_packet_seal(&c);
}

void ghost_say_inputs(ghost *g, uint32_t first_tick, uint32_t count, const wire_input *input) {
    codec c = fh_packet_begin(PACKET_INPUTS, g->packet, sizeof g->packet);
    g->head.sequence++;
    g->head.first_tick = first_tick;
    g->head.count = count;
    fh_code_inputs_head(&c, &g->head);
    command last = {0};
    for (uint32_t i = 0; i < count; i++) {
        command next = {.input = *input};
        fh_code_command(&c, &next, &last);
        last = next;
    }
    g->size = fh_packet_seal(&c);
}

void ghost_hear(ghost *g, const uint8_t *bytes, size_t size) {
    codec c;
    if (!fh_packet_open(bytes, size, &c)) {
        return;
    }
    if (bytes[0] == PACKET_ANSWER) {
        answer a = {0};
        fh_code_answer(&c, &a);
        g->head.session = a.session;
    } else {
        snapshot_head head = {0};
        fh_code_snapshot_head(&c, &head);
        g->head.acknowledged = head.offset + (c.size - c.at);
        g->head.heard_tick = head.tick;
    }
}
