/* A game server on ENet. Each player who joins gets a character. */
#include "game.h"

#include <stdio.h>

static void serve(game *g, ENetHost *host, fh_server *server, uint32_t ticks) {
    for (ENetEvent heard; enet_host_service(host, &heard, 0) > 0;) {
        if (heard.type == ENET_EVENT_TYPE_RECEIVE) {
            fh_server_receive(server, heard.peer->incomingPeerID, heard.packet->data, heard.packet->dataLength);
            enet_packet_destroy(heard.packet);
        } else if (heard.type == ENET_EVENT_TYPE_DISCONNECT) {
            fh_server_disconnect(server, heard.peer->incomingPeerID);
        }
    }
    for (fh_server_event event; fh_server_next_event(server, &event) == FH_OK;) {
        if (event.kind == FH_PLAYER_LEFT) {
            fh_character_destroy(g->world, event.character);
            continue;
        }
        fh_character_def def = fh_default_character_def();
        def.key = event.connection + 1;
        def.position = (fh_pos){event.connection - 7.5, 0, 7};
        def.settings.respawn.enabled = true;
        game_check(g, fh_character_create(g->world, &def, &event.character));
        game_check(g, fh_server_set_character(server, event.connection, event.character));
    }
    for (; ticks > 0; ticks--) {
        game_check(g, fh_server_step(server));
    }
    uint8_t bytes[FH_MAX_PACKET_SIZE];
    size_t size = 0;
    for (uint32_t to = 0; fh_server_next_packet(server, &to, bytes, sizeof bytes, &size) == FH_OK;) {
        game_send(&host->peers[to], bytes, size);
    }
}

int main(int argc, char **argv) {
    game g = {0};
    game_open(&g, argc, argv);
    ENetHost *host = enet_host_create(&g.address, MOST_PLAYERS, 1, 0, 0);
    if (!host) {
        (void)fprintf(stderr, "cannot listen on port %d\n", g.address.port);
        return 1;
    }
    printf("listening on port %d\n", host->address.port);
    fh_server_def def = fh_default_server_def();
    def.level = LEVEL_NAME;
    def.before_step = game_before_step;
    def.context = &g;
    fh_server *server = NULL;
    game_check(&g, fh_server_create(g.world, &def, &server));
    fh_clock clock = fh_default_clock();
    for (;;) {
        uint32_t ticks = 0;
        fh_clock_advance(&clock, game_wait(&g, host), &ticks);
        serve(&g, host, server, ticks);
        fh_server_state state;
        fh_server_get_state(server, &state);
        game_report(&g, state.tick, state.player_count, state.stats.desyncs);
    }
}
