/* A client's packets, in both directions. */
#include "net/client/client.h"

#include <stdio.h>

#define IDLE_SEND_TIME 0.1 /* s between packets while it joins, or has no new input */

static uint64_t in_ms(double seconds) { return (uint64_t)(seconds * MS_PER_SECOND); }

static void explain_refusal(fh_client *client, const identity *server) {
    const identity *own = &client->identity;
    char *text = client->refusal;
    size_t room = sizeof client->refusal;
    if (strcmp(own->release, server->release) != 0) {
        (void)snprintf(text, room, "the server runs foothold %s, and this client runs %s", server->release,
                       own->release);
    } else if (strcmp(own->level, server->level) != 0) {
        (void)snprintf(text, room, "the server has the level \"%s\", and this client has \"%s\"", server->level,
                       own->level);
    } else if (own->colliders != server->colliders) {
        (void)snprintf(text, room, "the level \"%s\" has other colliders on the server than on this client",
                       own->level);
    } else if (own->modes != server->modes) {
        (void)snprintf(text, room, "the server's world has other modes than this client's");
    } else {
        (void)snprintf(text, room, "the server is full");
    }
    client->refused = true;
}

static void receive_answer(fh_client *client, codec *c) {
    session *s = &client->session;
    answer a = {0};
    fh_code_answer(c, &a);
    if (c->problem) {
        client->stats.damaged++;
    } else if (s->number || client->refused || (a.session && a.hello.sent_at < in_ms(s->began_at))) {
        client->stats.late++;
    } else if (!a.session || !fh_same_identity(&a.server, &client->identity)) {
        explain_refusal(client, &a.server);
    } else {
        s->number = a.session;
        s->terms = a.terms;
        s->heard = true;
        s->has_news = true;
        fh_note_arrival(client, a.hello, 0);
    }
}

/* Returns whether any of the bytes were new. */
static bool store(inbox *box, uint64_t offset, const uint8_t *bytes, uint32_t size) {
    bool any_new = false;
    for (uint64_t at = offset > box->start ? offset : box->start; at < offset + size; at++) {
        uint32_t place = (uint32_t)(at - box->start);
        if (!box->arrived[place]) {
            box->arrived[place] = true;
            box->bytes[place] = bytes[at - offset];
            box->end = max_whole(box->end, place + 1);
            any_new = true;
        }
    }
    while (box->whole < box->end && box->arrived[box->whole]) {
        box->whole++;
    }
    return any_new;
}

static void note_newest(fh_client *client, const snapshot_head *head) {
    session *s = &client->session;
    s->heard = true;
    s->heard_tick = head->tick;
    s->first_unsent = max_whole(s->first_unsent, max_whole(head->tick, min_whole(head->newest_input, s->tick)) + 1);
    client->stats.missed_inputs += head->missed_inputs - s->missed_inputs;
    s->missed_inputs = head->missed_inputs;
    if (head->has_arrivals) {
        fh_note_arrival(client, head->slowest, head->caught_up);
        double held = ((double)head->tick - head->newest.tick - 0.5) / s->terms.tick_rate;
        s->echo = (double)head->newest.sent_at / MS_PER_SECOND + held;
        s->has_echo = true;
    }
}

static fh_result receive_snapshot(fh_client *client, codec *c) {
    session *s = &client->session;
    inbox *box = &client->inbox;
    snapshot_head head = {0};
    fh_code_snapshot_head(c, &head);
    uint32_t size = (uint32_t)(c->size - c->at);
    if (!s->number || head.session != s->number) {
        client->stats.foreign++;
        return FH_OK;
    }
    if (c->problem || head.offset + size > box->start + 2ULL * MOST_BACKLOG) {
        client->stats.damaged++;
        return FH_OK;
    }
    uint32_t needed = head.offset + size > box->start ? (uint32_t)(head.offset + size - box->start) : 0;
    const fh_allocator *allocator = allocator_of(client->world);
    if (!fh_reserve(allocator, &box->bytes, &box->capacity, needed, 1) ||
        !fh_reserve(allocator, &box->arrived, &box->arrived_capacity, needed, sizeof(bool))) {
        return fail_memory(client->world);
    }
    packet_order order = fh_window_note(&s->window, head.sequence, &client->stats);
    if (order == PACKET_REPEATED) {
        client->stats.repeated++;
        return FH_OK;
    }
    bool any_new = store(box, head.offset, c->in + c->at, size);
    if (order == PACKET_NEWEST) {
        note_newest(client, &head);
    } else if (!any_new) {
        client->stats.late++;
    }
    return FH_OK;
}

fh_result fh_client_receive(fh_client *client, const void *bytes, size_t size) {
    if (!client || (!bytes && size > 0)) {
        return fail_null(client ? client->world : NULL, "bytes");
    }
    client->stats.bytes_received += size;
    uint8_t kind = size > 0 ? *(const uint8_t *)bytes : 0;
    codec c;
    if (kind != PACKET_ANSWER && kind != PACKET_SNAPSHOT) {
        client->stats.foreign++;
    } else if (!fh_packet_open(bytes, size, &c)) {
        client->stats.damaged++;
    } else if (kind == PACKET_ANSWER) {
        receive_answer(client, &c);
    } else {
        return receive_snapshot(client, &c);
    }
    return FH_OK;
}

static size_t write_hello(fh_client *client, uint8_t *bytes) {
    codec c = fh_packet_begin(PACKET_HELLO, bytes, FH_MIN_PACKET_SIZE);
    uint64_t now = in_ms(client->time);
    fh_code_hello(&c, &client->identity, &now);
    return fh_packet_seal(&c);
}

static size_t write_inputs(fh_client *client, inputs_head *head, uint8_t *bytes) {
    session *s = &client->session;
    codec c = fh_packet_begin(PACKET_INPUTS, bytes, s->terms.packet_size);
    head->first_tick = s->tick + 1 - head->count;
    fh_code_inputs_head(&c, head);
    const command none = {0};
    for (uint32_t tick = head->first_tick; tick <= s->tick; tick++) {
        fh_code_command(&c, &s->commands[tick % HISTORY],
                        tick == head->first_tick ? &none : &s->commands[(tick - 1) % HISTORY]);
    }
    return fh_packet_seal(&c);
}

/* Each packet has all the inputs that the server may still lack, or as many of the newest as fit. */
static size_t write_newest_inputs(fh_client *client, uint8_t *bytes) {
    session *s = &client->session;
    uint32_t first = max_whole(s->first_unsent, s->confirmed_tick + 1);
    inputs_head head = {.session = s->number,
                        .sequence = ++s->sequence,
                        .sent_at = in_ms(client->time),
                        .acknowledged = client->inbox.start + client->inbox.whole,
                        .has_gap = client->inbox.whole < client->inbox.end,
                        .heard_tick = s->heard_tick,
                        .held = s->heard ? 0 : (uint32_t)in_ms(client->time - s->heard_at),
                        .desync_tick = s->desync_tick,
                        .corrections = client->stats.corrections - s->earlier_corrections,
                        .count = s->tick >= first ? min_whole(s->tick + 1 - first, MOST_COMMANDS_SENT) : 0};
    size_t size = write_inputs(client, &head, bytes);
    while (size == 0) {
        head.count--;
        size = write_inputs(client, &head, bytes);
    }
    return size;
}

fh_result fh_client_next_packet(fh_client *client, void *bytes, size_t capacity, size_t *size) {
    if (!client || !bytes || !size) {
        return fail_null(client ? client->world : NULL, bytes ? "size" : "bytes");
    }
    if (capacity < FH_MAX_PACKET_SIZE) {
        fh_set_error(client->world, "capacity is less than FH_MAX_PACKET_SIZE");
        return FH_ERROR_CAPACITY;
    }
    session *s = &client->session;
    if (client->refused || (!s->has_news && client->time - s->sent_at < IDLE_SEND_TIME)) {
        return FH_ERROR_NOT_FOUND;
    }
    *size = s->number ? write_newest_inputs(client, bytes) : write_hello(client, bytes);
    s->has_news = false;
    s->sent_at = client->time;
    client->stats.bytes_sent += *size;
    return FH_OK;
}
