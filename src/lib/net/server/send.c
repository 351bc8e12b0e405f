/* Cuts each client's stream into packets. */
#include "net/server/server.h"

#define MOST_PACKETS_AT_ONCE 8U
/* Bytes. A backlog this short is sent whole each time, which hides any run of losses. Of a longer one each byte is
 * sent twice, and again only if the client reports a gap. */
#define CHEAP_BACKLOG 128U

void fh_begin_snapshot(player *p) {
    backlog *b = &p->backlog;
    b->cursor = b->has_gap || b->size <= CHEAP_BACKLOG ? b->start : b->sent_twice;
    b->sent_twice = b->sent;
    b->packets_due = MOST_PACKETS_AT_ONCE;
}

static size_t write_answer(const fh_server *server, const player *p, uint8_t *bytes) {
    answer a = {.server = server->identity, .terms = server->terms};
    if (p) {
        a.session = p->session;
        a.hello = p->hello;
        a.server.colliders = p->colliders;
    }
    codec c = fh_packet_begin(PACKET_ANSWER, bytes, server->terms.packet_size);
    fh_code_answer(&c, &a);
    return fh_packet_seal(&c);
}

static size_t write_snapshot(const fh_server *server, player *p, uint8_t *bytes) {
    backlog *b = &p->backlog;
    b->cursor = b->cursor > b->start ? b->cursor : b->start;
    snapshot_head head = {p->session,      ++p->sequence, server->tick, p->newest_input, p->stats.missed_inputs,
                          p->has_arrivals, p->newest,     p->slowest,   p->caught_up,    b->cursor};
    p->has_arrivals = false;
    codec c = fh_packet_begin(PACKET_SNAPSHOT, bytes, server->terms.packet_size);
    fh_code_snapshot_head(&c, &head);
    uint32_t skipped = (uint32_t)(b->cursor - b->start);
    uint32_t taken = min_whole(b->size - skipped, (uint32_t)(c.size - c.at));
    memcpy(bytes + c.at, b->bytes + skipped, taken);
    c.at += taken;
    b->cursor += taken;
    b->sent = b->cursor > b->sent ? b->cursor : b->sent;
    b->packets_due = skipped + taken < b->size ? b->packets_due - 1 : 0;
    return fh_packet_seal(&c);
}

fh_result fh_server_next_packet(fh_server *server, uint32_t *connection, void *bytes, size_t capacity, size_t *size) {
    if (!server || !connection || !bytes || !size) {
        return fail_null(server ? server->world : NULL, !connection ? "connection" : !bytes ? "bytes" : "size");
    }
    if (capacity < server->terms.packet_size) {
        fh_set_error(server->world, "capacity is less than the packet_size");
        return FH_ERROR_CAPACITY;
    }
    if (server->refused_count > 0) {
        *connection = server->refused[--server->refused_count];
        *size = write_answer(server, NULL, bytes);
        server->unowned.bytes_sent += *size;
        return FH_OK;
    }
    for (; server->send_rank < server->player_slots.live; server->send_rank++) {
        player *p = live_player(server, server->send_rank);
        if (p->owes_answer || p->backlog.packets_due > 0) {
            *connection = p->connection;
            *size = p->owes_answer ? write_answer(server, p, bytes) : write_snapshot(server, p, bytes);
            p->owes_answer = false;
            p->stats.bytes_sent += *size;
            return FH_OK;
        }
    }
    return FH_ERROR_NOT_FOUND;
}
