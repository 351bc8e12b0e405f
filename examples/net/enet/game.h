/* What the server and the client share: the level, its lift, and the options. */
#ifndef EXAMPLE_NET_GAME_H
#define EXAMPLE_NET_GAME_H

#include <enet/enet.h>
#include <foothold/foothold.h>

#define LEVEL_NAME "yard"
#define TICK_RATE 60
#define MOST_PLAYERS 16
#define MOST_COLLIDERS 64

typedef struct game {
    fh_world *world;
    fh_collider_id colliders[MOST_COLLIDERS], lift;
    uint32_t collider_count;
    fh_platform_motion lift_motion;
    ENetAddress address;
    bool is_bot;
    uint32_t inputs_made;
    enet_uint32 last_time; /* ms */
    /* Once a second each end notes its world's hash, so that you can see that they agree. */
    uint32_t noted_tick;
    uint64_t noted_hash;
} game;

/* Reads the options and loads the level. These two end the program on failure. */
void game_open(game *g, int argc, char **argv);
void game_check(const game *g, fh_result result);
/* Foothold copes with packets that are lost or out of order, so ENet is asked for neither guarantee. */
void game_send(ENetPeer *peer, const void *bytes, size_t size);
/* Sends what is queued and waits a moment. Returns the seconds since it last returned. */
double game_wait(game *g, ENetHost *host);
/* An fh_tick_fn, whose context is the game. */
void game_before_step(fh_world *world, uint32_t tick, void *context);
/* Prints the noted hash, if its tick is no longer a prediction. */
void game_report(game *g, uint32_t confirmed_tick, uint32_t players, uint32_t desyncs);

#endif
