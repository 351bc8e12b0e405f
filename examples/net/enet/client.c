/* A client on ENet. W, A, S and D walk and Space jumps. With --bot it has no window, and walks by itself. */
#include "window.h"

#include <stdio.h>

/* Round in a circle, with a jump every two seconds. */
static fh_character_input bot_input(uint32_t tick) {
    return (fh_character_input){.move = {(float)fh_sin(tick / 60.0), 0, (float)fh_cos(tick / 60.0)},
                                .jump = tick % 120 == 0};
}

/* Returns whether the server is still there. */
static bool play(game *g, ENetPeer *peer, fh_client *client, double frame_time) {
    for (ENetEvent heard; enet_host_service(peer->host, &heard, 0) > 0;) {
        if (heard.type == ENET_EVENT_TYPE_RECEIVE) {
            game_check(g, fh_client_receive(client, heard.packet->data, heard.packet->dataLength));
            enet_packet_destroy(heard.packet);
        }
    }
    uint32_t ticks = 0;
    game_check(g, fh_client_advance(client, frame_time, &ticks));
    for (; ticks > 0; ticks--) {
        fh_character_input input = g->is_bot ? bot_input(g->inputs_made++) : window_input();
        game_check(g, fh_client_step(client, &input, NULL, 0));
    }
    uint8_t bytes[FH_MAX_PACKET_SIZE];
    for (size_t size = 0; fh_client_next_packet(client, bytes, sizeof bytes, &size) == FH_OK;) {
        game_send(peer, bytes, size);
    }
    return peer->state != ENET_PEER_STATE_DISCONNECTED;
}

int main(int argc, char **argv) {
    game g = {0};
    game_open(&g, argc, argv);
    ENetHost *host = enet_host_create(NULL, 1, 1, 0, 0);
    ENetPeer *peer = host ? enet_host_connect(host, &g.address, 1, 0) : NULL;
    if (!peer || (!g.is_bot && !window_open())) {
        (void)fputs("cannot open a socket or a window\n", stderr);
        return 1;
    }
    fh_client_def def = fh_default_client_def();
    def.level = LEVEL_NAME;
    def.before_step = game_before_step;
    def.context = &g;
    fh_client *client = NULL;
    game_check(&g, fh_client_create(g.world, &def, &client));
    const char *problem = "";
    for (bool is_open = true; is_open && !*problem;) {
        problem = play(&g, peer, client, game_wait(&g, host)) ? fh_client_refusal(client) : "the server has gone";
        fh_drawn_pose poses[MOST_PLAYERS];
        uint32_t count = 0;
        fh_client_get_poses(client, poses, MOST_PLAYERS, &count);
        is_open = g.is_bot || window_draw(&g, client, poses, count);
        fh_client_state state;
        fh_client_get_state(client, &state);
        game_report(&g, state.confirmed_tick, count, state.stats.desyncs);
    }
    int status = *problem != 0;
    if (status) {
        (void)fprintf(stderr, "%s\n", problem);
    }
    enet_peer_disconnect_now(peer, 0);
    enet_host_destroy(host);
    fh_client_destroy(client);
    fh_world_destroy(g.world);
    return status;
}
