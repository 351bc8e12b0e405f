/* What clients send. None of it is trusted: a packet is read whole before any of it is used. */
#include "net/server/server.h"

/* s. A client that reports a desync more often waits for its state. */
#define SHORTEST_REPAIR_GAP 0.25

static void refuse(fh_server *server, uint32_t connection) {
    server->refusals++;
    if (server->refused_count < MOST_WAITING_REFUSALS) {
        server->refused[server->refused_count++] = connection;
    }
}

/* A game that adds or removes colliders may build a late client's level as it was at first, or as it is now. */
static bool has_the_level(const fh_server *server, const identity *client) {
    identity present = server->identity;
    present.colliders = server->present_colliders;
    return fh_same_identity(client, &server->identity) || fh_same_identity(client, &present);
}

static void receive_hello(fh_server *server, uint32_t connection, player *p, codec *c, fh_net_stats *stats) {
    identity client = {0};
    uint64_t sent_at = 0;
    fh_code_hello(c, &client, &sent_at);
    if (c->problem) {
        stats->damaged++;
    } else if (p && p->joined && server->tick - p->heard_at <= ticks_in(&server->terms, STAND_IN_TIME)) {
        stats->late++;
    } else if (!has_the_level(server, &client)) {
        refuse(server, connection);
    } else {
        /* Its player has fallen silent, so the client has begun again, and need not wait for the timeout. */
        if (p && p->joined) {
            fh_drop_player(server, p);
            p = NULL;
        }
        p = p ? p : fh_add_player(server, connection);
        if (!p) {
            refuse(server, connection);
            return;
        }
        p->owes_answer = true;
        p->colliders = client.colliders;
        p->hello = (arrival){sent_at, server->tick};
        server->send_rank = 0;
    }
}

static double lateness(const fh_server *server, arrival a) {
    return a.tick - (double)a.sent_at * server->terms.tick_rate / MS_PER_SECOND;
}

static void note_arrival(const fh_server *server, player *p, const inputs_head *head, uint32_t new_inputs) {
    arrival now = {head->sent_at, server->tick};
    if (!p->has_arrivals || now.sent_at < p->newest.sent_at || lateness(server, now) > lateness(server, p->slowest)) {
        p->slowest = now;
    }
    p->newest = now;
    uint32_t caught_up = min_whole(max_whole(new_inputs, 1) - 1, MOST_CAUGHT_UP);
    p->caught_up = max_whole(p->has_arrivals ? p->caught_up : 0, caught_up);
    p->has_arrivals = true;
    p->heard_at = server->tick;
    if (head->heard_tick > 0) {
        /* On average a packet arrives halfway between two steps. */
        double ticks = server->tick - head->heard_tick + 0.5;
        fh_note_round_trip(&p->stats, ticks / server->terms.tick_rate - head->held / MS_PER_SECOND);
    }
}

/* Returns how many were new. The first input for a tick stands. */
static uint32_t queue_inputs(const fh_server *server, player *p, const command *commands, uint32_t count) {
    uint32_t added = 0;
    for (const command *next = commands; next < commands + count; next++) {
        if (next->tick <= p->newest_input || next->tick > server->tick + INPUT_QUEUE_LENGTH) {
            continue;
        }
        if (!same_input(&next->input, &queued_at(p, p->newest_input)->input)) {
            p->newest_change = next->tick;
        }
        *queued_at(p, next->tick) = *next;
        p->newest_input = next->tick;
        added++;
    }
    return added;
}

static void acknowledge(backlog *b, const inputs_head *head) {
    if (head->acknowledged > b->start) {
        uint32_t done = (uint32_t)(head->acknowledged - b->start);
        b->size -= done;
        memmove(b->bytes, b->bytes + done, b->size);
        b->start = head->acknowledged;
    }
    b->has_gap = head->has_gap;
}

static void note_desync(const fh_server *server, player *p, uint32_t tick) {
    if (tick > 0 && tick >= p->had_all_state_at && !p->wants_all_state &&
        server->tick >= p->had_all_state_at + ticks_in(&server->terms, SHORTEST_REPAIR_GAP)) {
        p->wants_all_state = true;
        p->stats.desyncs++;
    }
}

static void receive_inputs(fh_server *server, player *p, codec *c) {
    prefetch(p, sizeof *p);
    prefetch(queued_at(p, p->newest_input), sizeof(command));
    prefetch(queued_at(p, p->newest_input + 1), sizeof(command));
    prefetch(p->backlog.bytes, min_whole(p->backlog.size, 2 * CACHE_LINE));
    inputs_head head = {0};
    fh_code_inputs_head(c, &head);
    if (head.session != p->session) {
        p->stats.foreign++;
        return;
    }
    command commands[MOST_COMMANDS_SENT + 1] = {0};
    codec_require(c, head.count <= MOST_COMMANDS_SENT, "it has too many inputs");
    for (uint32_t i = 1; i <= head.count && !c->problem; i++) {
        commands[i].tick = head.first_tick + i - 1;
        fh_code_command(c, &commands[i], &commands[i - 1]);
    }
    if (c->problem || c->at != c->size || head.acknowledged > p->backlog.sent || head.heard_tick > server->tick) {
        p->stats.damaged++;
        return;
    }
    packet_order order = fh_window_note(&p->window, head.sequence, &p->stats);
    if (order != PACKET_NEWEST) {
        p->stats.repeated += order == PACKET_REPEATED;
        p->stats.late += order == PACKET_OVERTAKEN;
        return;
    }
    if (!p->joined) {
        fh_admit_player(server, p);
    }
    note_arrival(server, p, &head, queue_inputs(server, p, commands + 1, head.count));
    acknowledge(&p->backlog, &head);
    note_desync(server, p, head.desync_tick);
    p->stats.corrections = head.corrections;
}

fh_result fh_server_receive(fh_server *server, uint32_t connection, const void *bytes, size_t size) {
    if (!server || (!bytes && size > 0)) {
        return fail_null(server ? server->world : NULL, "bytes");
    }
    uint32_t index = fh_slots_find(&server->player_slots, connection);
    player *p = index != NO_SLOT ? &server->players[index] : NULL;
    fh_net_stats *stats = p ? &p->stats : &server->unowned;
    stats->bytes_received += size;
    uint8_t kind = size > 0 ? *(const uint8_t *)bytes : 0;
    codec c;
    if (kind != PACKET_HELLO && (kind != PACKET_INPUTS || !p)) {
        stats->foreign++;
    } else if (!fh_packet_open(bytes, size, &c)) {
        stats->damaged++;
    } else if (kind == PACKET_HELLO) {
        receive_hello(server, connection, p, &c, stats);
    } else {
        receive_inputs(server, p, &c);
    }
    return FH_OK;
}
