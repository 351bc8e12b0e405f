/* A server's life, and the order of its step. */
#include "net/server/server.h"

#define SHORTEST_TIMEOUT 0.1F

fh_server_def fh_default_server_def(void) {
    return (fh_server_def){.level = "",
                           .tick_rate = 60,
                           .snapshot_rate = 20,
                           .packet_size = 1200,
                           .max_players = 64,
                           .timeout = 5,
                           .near_distance = 2,
                           .rewind_time = 0.5F};
}

static bool check_server_def(fh_world *world, const fh_server_def *def) {
    return fh_check_range(world, "tick_rate", def->tick_rate, LOWEST_TICK_RATE, HIGHEST_TICK_RATE) &&
           fh_check_range(world, "snapshot_rate", def->snapshot_rate, 5, HIGHEST_TICK_RATE) &&
           fh_check_range(world, "packet_size", def->packet_size, FH_MIN_PACKET_SIZE, FH_MAX_PACKET_SIZE) &&
           fh_check_range(world, "max_players", def->max_players, 1, FH_MAX_PLAYERS) &&
           check_float(world, "timeout", def->timeout, SHORTEST_TIMEOUT, LONGEST_TIMEOUT) &&
           check_float(world, "view_distance", def->view_distance, 0, (float)FH_MAX_EXTENT) &&
           check_float(world, "near_distance", def->near_distance, 0, (float)FH_MAX_EXTENT) &&
           check_float(world, "rewind_time", def->rewind_time, 0, LONGEST_REWIND);
}

static bool check_shared_colliders(fh_world *world) {
    const slot_table *colliders = &space_of(world)->collider_slots;
    if (colliders->live - colliders->pinned > FH_MAX_SHARED_COLLIDERS) {
        fh_set_error(world, "the world has more than FH_MAX_SHARED_COLLIDERS colliders that are not fixed: create "
                            "scenery with `fixed` set");
        return false;
    }
    return true;
}

fh_result fh_server_create(fh_world *world, const fh_server_def *def, fh_server **server) {
    if (!world || !def || !server) {
        return fail_null(world, def ? "server" : "def");
    }
    identity own;
    if (!check_server_def(world, def) || !fh_identify(world, def->level, &own)) {
        return FH_ERROR_INVALID;
    }
    if (!check_shared_colliders(world)) {
        return FH_ERROR_LIMIT;
    }
    fh_server *made = fh_allocate_zeroed(allocator_of(world), 1, sizeof *made);
    if (!made) {
        return fail_memory(world);
    }
    made->world = world;
    made->def = *def;
    made->identity = own;
    made->present_colliders = own.colliders;
    made->lists = fh_map_lists();
    uint32_t snapshot_ticks = max_whole((def->tick_rate + def->snapshot_rate / 2) / def->snapshot_rate, 1);
    made->terms =
        (terms){def->tick_rate, snapshot_ticks, def->packet_size, def->timeout, def->near_distance, def->rewind_time};
    for (made->trail_length = 1;
         made->trail_length < ticks_in(&made->terms, (double)def->rewind_time) + COLLIDER_TRAIL_LENGTH;) {
        made->trail_length *= 2;
    }
    /* Each player has an event for joining and one for leaving, and as many again may be unread. */
    made->event_capacity = 4 * def->max_players;
    made->events = fh_allocate(allocator_of(world), made->event_capacity, sizeof *made->events);
    made->frame = fh_allocate(allocator_of(world), MOST_BACKLOG, 1);
    if (!made->events || !made->frame) {
        fh_server_destroy(made);
        return fail_memory(world);
    }
    *server = made;
    return FH_OK;
}

void fh_server_destroy(fh_server *server) {
    if (!server) {
        return;
    }
    const fh_allocator *allocator = allocator_of(server->world);
    while (server->player_slots.live > 0) {
        player *p = live_player(server, 0);
        p->joined = false;
        p->character = (fh_character_id){0, 0};
        fh_drop_player(server, p);
    }
    fh_watch_release(server);
    fh_slots_release(allocator, &server->player_slots);
    for (uint32_t i = 0; i < server->player_capacity; i += BLOCK_WIDTH) {
        fh_release(allocator, server->players[i].queue);
    }
    fh_release(allocator, server->players);
    fh_release(allocator, server->events);
    fh_release(allocator, server->frame);
    fh_release(allocator, server);
}

/* From the back, since dropping a player moves the last one into its place. */
static void drop_silent_players(fh_server *server) {
    uint32_t patience = ticks_in(&server->terms, (double)server->terms.timeout);
    for (uint32_t rank = server->player_slots.live; rank-- > 0;) {
        if (server->tick - live_player(server, rank)->heard_at > patience) {
            fh_drop_player(server, live_player(server, rank));
        }
    }
}

static void steer(fh_server *server, const player *p, uint32_t own) {
    watched_mover *w = &server->movers[own];
    w->input = p->used.input;
    fh_give_input(server->world, own, &w->input);
    w->input_changed = !same_input(&w->input, &w->last_input);
    w->player = (uint32_t)(p - server->players);
    w->coming_count = min_whole(max_whole(p->newest_change, server->tick) - server->tick, MOST_COMING);
}

static void prefetch_steering(const fh_server *server, const player *p) {
    prefetch(queued_at(p, server->tick), sizeof(command));
    if (p->character.index < characters_of(server->world)->character_capacity) {
        prefetch(&characters_of(server->world)->characters[p->character.index].input, sizeof(fh_character_input));
    }
}

static void prefetch_frame(const player *p) {
    prefetch(p->members, p->member_count * sizeof(member));
    prefetch(p->backlog.bytes, min_whole(p->backlog.size, 2 * CACHE_LINE));
}

static void steer_characters(fh_server *server) {
    for (uint32_t rank = 0; rank < server->player_slots.live; rank++) {
        player *p = live_player(server, rank);
        if (rank + LOOK_AHEAD < server->player_slots.live) {
            prefetch_steering(server, live_player(server, rank + LOOK_AHEAD));
        }
        if (p->joined) {
            fh_take_input(server, p);
            uint32_t own = own_mover(server, p);
            if (own != NO_SLOT) {
                steer(server, p, own);
            }
        }
    }
}

static void tell_players(fh_server *server) {
    for (uint32_t rank = server->player_slots.live; rank-- > 0;) {
        player *p = live_player(server, rank);
        if (rank >= LOOK_AHEAD) {
            prefetch_frame(live_player(server, rank - LOOK_AHEAD));
        }
        if (p->joined && !fh_write_frame(server, p)) {
            fh_drop_player(server, p);
        }
    }
    server->send_rank = 0;
}

fh_result fh_server_step(fh_server *server) {
    if (!server) {
        return FH_ERROR_NULL;
    }
    fh_world *world = server->world;
    if (!check_shared_colliders(world) || !fh_check_range(world, "the tick", server->tick, 0, LAST_SERVER_TICK)) {
        return FH_ERROR_LIMIT;
    }
    drop_silent_players(server);
    if (!fh_watch_before_step(server)) {
        return fail_memory(world);
    }
    server->tick++;
    steer_characters(server);
    if (server->def.before_step) {
        server->def.before_step(world, server->tick, server->def.context);
    }
    fh_watch_last_moves(server);
    fh_world_step(world, tick_time(&server->terms));
    fh_watch_after_step(server);
    tell_players(server);
    return FH_OK;
}
