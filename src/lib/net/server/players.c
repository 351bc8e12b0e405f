/* Players come and go, and each gives one input to each tick. */
#include "net/server/server.h"

static fh_server_event *event_at(const fh_server *server, uint32_t place) {
    return &server->events[(server->first_event + place) % server->event_capacity];
}

static void add_event(fh_server *server, fh_server_event event) { *event_at(server, server->event_count++) = event; }

fh_result fh_server_next_event(fh_server *server, fh_server_event *event) {
    if (!server || !event) {
        return FH_ERROR_NULL;
    }
    if (server->event_count == 0) {
        return FH_ERROR_NOT_FOUND;
    }
    *event = *event_at(server, 0);
    server->first_event = (server->first_event + 1) % server->event_capacity;
    server->event_count--;
    return FH_OK;
}

static bool reserve_player(fh_server *server) {
    const fh_allocator *allocator = allocator_of(server->world);
    uint32_t index = server->player_slots.used;
    if (!fh_reserve(allocator, &server->players, &server->player_capacity, index + 1, sizeof(player))) {
        return false;
    }
    player *p = &server->players[index];
    if (!p->queue) {
        p->queue = index % BLOCK_WIDTH ? server->players[index - 1].queue + 1
                                       : fh_allocate(allocator, INPUT_QUEUE_LENGTH, BLOCK_WIDTH * sizeof(command));
    }
    return p->queue;
}

player *fh_add_player(fh_server *server, uint32_t connection) {
    const fh_allocator *allocator = allocator_of(server->world);
    slot_table *slots = &server->player_slots;
    if (slots->live == server->def.max_players ||
        server->event_count + 2 * (slots->live + 1) > server->event_capacity || !fh_slots_reserve(allocator, slots) ||
        !reserve_player(server)) {
        return NULL;
    }
    player *p = &server->players[fh_slots_take(slots, connection)];
    command *queue = p->queue;
    uint64_t unique = digest_word(digest_word(server->sessions++, server->tick), connection);
    memset(p, 0, sizeof *p);
    p->connection = connection;
    p->queue = queue;
    for (uint32_t tick = 0; tick < INPUT_QUEUE_LENGTH; tick++) {
        *queued_at(p, tick) = (command){0};
    }
    p->session = (uint32_t)unique | 1U;
    p->heard_at = server->tick;
    p->used.input = fh_idle_input();
    p->told_own = FH_KEY_AUTO;
    return p;
}

void fh_admit_player(fh_server *server, player *p) {
    p->joined = true;
    p->wants_all_state = true;
    add_event(server, (fh_server_event){.kind = FH_PLAYER_JOINED, .connection = p->connection});
}

static void add_counts(fh_net_stats *sum, const fh_net_stats *more) {
    sum->bytes_sent += more->bytes_sent;
    sum->bytes_received += more->bytes_received;
    sum->damaged += more->damaged;
    sum->late += more->late;
    sum->repeated += more->repeated;
    sum->foreign += more->foreign;
    sum->missed_inputs += more->missed_inputs;
    sum->corrections += more->corrections;
    sum->desyncs += more->desyncs;
}

/* Its character would otherwise run on with the last input. */
static void let_go_of_character(fh_server *server, player *p) {
    if (find_character(server->world, p->character, true) == FH_OK) {
        wire_input idle = fh_idle_input();
        fh_give_input(server->world, p->character.index, &idle);
    }
    p->character = (fh_character_id){0, 0};
}

/* A game that never hears of a player has nothing to undo. Returns whether the event was still unread. */
static bool take_back_joining(fh_server *server, uint32_t connection) {
    for (uint32_t i = server->event_count; i-- > 0;) {
        if (event_at(server, i)->connection == connection) {
            for (server->event_count--; i < server->event_count; i++) {
                *event_at(server, i) = *event_at(server, i + 1);
            }
            return true;
        }
    }
    return false;
}

void fh_drop_player(fh_server *server, player *p) {
    const fh_allocator *allocator = allocator_of(server->world);
    bool has_one = find_character(server->world, p->character, true) == FH_OK;
    if (p->joined && !take_back_joining(server, p->connection)) {
        add_event(server,
                  (fh_server_event){FH_PLAYER_LEFT, p->connection, has_one ? p->character : (fh_character_id){0, 0}});
    }
    let_go_of_character(server, p);
    add_counts(&server->unowned, &p->stats);
    fh_release(allocator, p->relevant);
    fh_release(allocator, p->members);
    fh_release(allocator, p->backlog.bytes);
    fh_slots_give_back(&server->player_slots, (uint32_t)(p - server->players));
    server->send_rank = 0;
}

void fh_take_input(const fh_server *server, player *p) {
    const command *queued = queued_at(p, server->tick);
    if (queued->tick == server->tick) {
        p->used = *queued;
        p->misses = 0;
        return;
    }
    /* A client that has just joined sends no input until its clock is ahead, and that is no miss. */
    p->stats.missed_inputs += p->used.tick != 0;
    p->used.data_size = 0;
    if (++p->misses > ticks_in(&server->terms, STAND_IN_TIME)) {
        p->used.input = fh_idle_input();
    }
}

static fh_result require_player(fh_server *server, uint32_t connection, player **found) {
    if (!server) {
        return FH_ERROR_NULL;
    }
    *found = find_player(server, connection);
    if (!*found) {
        fh_set_error(server->world, "connection: no player has %u", (unsigned)connection);
    }
    return *found ? FH_OK : FH_ERROR_NOT_FOUND;
}

fh_result fh_server_disconnect(fh_server *server, uint32_t connection) {
    player *p = NULL;
    fh_result result = require_player(server, connection, &p);
    /* One that was still joining is forgotten too. */
    uint32_t index = server ? fh_slots_find(&server->player_slots, connection) : NO_SLOT;
    if (index != NO_SLOT) {
        fh_drop_player(server, &server->players[index]);
    }
    return result;
}

fh_result fh_server_set_character(fh_server *server, uint32_t connection, fh_character_id character) {
    player *p = NULL;
    fh_result result = require_player(server, connection, &p);
    if (result == FH_OK && character.generation) {
        result = CHECK_CHARACTER(server->world, character, server);
    }
    if (result != FH_OK) {
        return result;
    }
    for (uint32_t rank = 0; rank < server->player_slots.live; rank++) {
        player *other = live_player(server, rank);
        if (other == p || memcmp(&other->character, &character, sizeof character) == 0) {
            let_go_of_character(server, other);
        }
    }
    p->character = character;
    return FH_OK;
}

fh_result fh_server_set_relevant(fh_server *server, uint32_t connection, const uint64_t *keys, uint32_t count) {
    player *p = NULL;
    fh_result result = require_player(server, connection, &p);
    if (result != FH_OK) {
        return result;
    }
    if (!keys) {
        fh_release(allocator_of(server->world), p->relevant);
        p->relevant = NULL;
        return FH_OK;
    }
    if (!fh_check_range(server->world, "count", count, 0, FH_MAX_RELEVANT)) {
        return FH_ERROR_LIMIT;
    }
    p->relevant = p->relevant ? p->relevant : fh_allocate(allocator_of(server->world), FH_MAX_RELEVANT, sizeof *keys);
    if (!p->relevant) {
        return fail_memory(server->world);
    }
    memcpy(p->relevant, keys, count * sizeof *keys);
    p->relevant_count = count;
    return FH_OK;
}

fh_result fh_server_get_player(const fh_server *server, uint32_t connection, fh_player_state *state) {
    if (!server || !state) {
        return FH_ERROR_NULL;
    }
    const player *p = find_player(server, connection);
    if (!p) {
        return FH_ERROR_NOT_FOUND;
    }
    *state = (fh_player_state){.input_missed = p->misses > 0, .data_size = p->used.data_size, .stats = p->stats};
    if (find_character(server->world, p->character, true) == FH_OK) {
        state->character = p->character;
    }
    fh_unpack_input(&p->used.input, &state->input);
    memcpy(state->data, p->used.data, p->used.data_size);
    return FH_OK;
}

fh_result fh_server_get_state(const fh_server *server, fh_server_state *state) {
    if (!server || !state) {
        return FH_ERROR_NULL;
    }
    *state = (fh_server_state){.tick = server->tick, .refusals = server->refusals, .stats = server->unowned};
    for (uint32_t rank = 0; rank < server->player_slots.live; rank++) {
        state->player_count += live_player(server, rank)->joined;
        add_counts(&state->stats, &live_player(server, rank)->stats);
    }
    return FH_OK;
}
