#include "game.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_LEVEL 65536 /* bytes */
#define USUAL_PORT 7777
#define LONGEST_WAIT 4 /* ms */

static void fail(const char *what, const char *detail) {
    (void)fprintf(stderr, "%s%s\n", what, detail);
    exit(1);
}

void game_check(const game *g, fh_result result) {
    if (result != FH_OK) {
        fail("foothold: ", fh_world_error(g->world));
    }
}

static void read_options(game *g, int argc, char **argv) {
    const char *host = "127.0.0.1";
    g->address.port = USUAL_PORT;
    for (int i = 2; i < argc; i++) {
        if (strcmp(argv[i], "--bot") == 0) {
            g->is_bot = true;
        } else if (strcmp(argv[i], "--host") == 0 && i + 1 < argc) {
            host = argv[++i];
        } else if (strcmp(argv[i], "--port") == 0 && i + 1 < argc) {
            char *end = NULL;
            unsigned long port = strtoul(argv[++i], &end, 10);
            if (*end != '\0' || port > UINT16_MAX) {
                fail("this is no port: ", argv[i]);
            }
            g->address.port = (uint16_t)port;
        } else {
            fail("unknown option: ", argv[i]);
        }
    }
    if (enet_initialize() != 0 || enet_address_set_host(&g->address, host) != 0) {
        fail("cannot find the host ", host);
    }
}

static void load_level(game *g, const char *path) {
    static uint8_t bytes[LARGEST_LEVEL];
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail("cannot open ", path);
    }
    size_t size = fread(bytes, 1, sizeof bytes, file);
    (void)fclose(file);
    fh_level_collider colliders[MOST_COLLIDERS] = {0};
    game_check(g, fh_level_load(g->world, bytes, size, NULL, colliders, MOST_COLLIDERS));
    for (uint32_t i = 0; i < MOST_COLLIDERS && colliders[i].name; i++) {
        g->colliders[g->collider_count++] = colliders[i].collider;
        g->lift = strcmp(colliders[i].name, "lift") == 0 ? colliders[i].collider : g->lift;
    }
    fh_collider_state lift;
    if (fh_collider_get_state(g->world, g->lift, &lift) != FH_OK) {
        fail("there is no lift in ", path);
    }
    g->lift_motion = (fh_platform_motion){
        .home = {lift.position, lift.rotation}, .travel = {0, 3.9, 0}, .travel_time = 2.5, .pause = 1.5};
}

void game_open(game *g, int argc, char **argv) {
    if (argc < 2) {
        fail("arguments: ", "LEVEL.fhl [--host ADDRESS] [--port PORT] [--bot]");
    }
    (void)setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    read_options(g, argc, argv);
    game_check(g, fh_world_create(NULL, &g->world));
    load_level(g, argv[1]);
}

void game_before_step(fh_world *world, uint32_t tick, void *context) {
    game *g = context;
    fh_pose pose;
    fh_platform_pose(&g->lift_motion, (double)tick / TICK_RATE, &pose);
    fh_collider_move(world, g->lift, pose.position, pose.rotation);
    if (tick % TICK_RATE == 0) {
        g->noted_tick = tick;
        g->noted_hash = fh_world_hash(world);
    }
}

void game_report(game *g, uint32_t confirmed_tick, uint32_t players, uint32_t desyncs) {
    if (g->noted_tick > 0 && g->noted_tick <= confirmed_tick) {
        printf("tick %" PRIu32 ": hash %016" PRIx64 ", %" PRIu32 " players, %" PRIu32 " desyncs\n", g->noted_tick,
               g->noted_hash, players, desyncs);
        g->noted_tick = 0;
    }
}

void game_send(ENetPeer *peer, const void *bytes, size_t size) {
    ENetPacket *packet = enet_packet_create(bytes, size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet && enet_peer_send(peer, 0, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

double game_wait(game *g, ENetHost *host) {
    enet_host_flush(host);
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
    enet_socket_wait(host->socket, &condition, LONGEST_WAIT);
    enet_uint32 now = enet_time_get();
    double elapsed = g->last_time ? (now - g->last_time) / 1000.0 : 0;
    g->last_time = now;
    return elapsed;
}
