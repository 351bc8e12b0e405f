/* What a tick costs a server: taking in every packet, the step, and making every packet. */
#include "arena.h"
#include "ghost.h"
#include "net.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define FEW 200U
#define SCALE 10U
#define OTHERS_IN_VIEW 20.0
#define WARM_UP_TICKS 60U
#define ROUND_TICKS 30U
#define ROUNDS 6U
#define INPUTS_IN_A_PACKET 6U
#define MOST_PACKETS_EACH 9U /* in one tick: an answer, and a snapshot in eight parts */

/* Packets side by side, as a transport holds them, so that the clock need not run while the ghosts do. */
typedef struct slip {
    uint32_t connection;
    size_t at, size;
} slip;

typedef struct tray {
    uint8_t *bytes;
    slip *slips;
    size_t size;
    uint32_t count;
} tray;

typedef struct crowd {
    uint32_t players;
    float view_distance;
    fh_world *world;
    fh_server *server;
    ghost *ghosts;
    bot *bots;
    uint32_t tick;
    size_t bytes;
    tray up, down;
} crowd;

static double seconds_of_processor(void) { return (double)clock() / CLOCKS_PER_SEC; }

static tray make_tray(uint32_t packets) {
    return (tray){.bytes = must_allocate(packets, FH_MAX_PACKET_SIZE), .slips = must_allocate(packets, sizeof(slip))};
}

static void free_tray(const tray *t) {
    free(t->bytes);
    free(t->slips);
}

static void add_slip(tray *t, uint32_t connection, size_t size) {
    t->slips[t->count++] = (slip){connection, t->size, size};
    t->size += size;
}

static void collect_packets(crowd *c) {
    c->up.size = c->up.count = 0;
    for (uint32_t i = 0; i < c->players; i++) {
        memcpy(c->up.bytes + c->up.size, c->ghosts[i].packet, c->ghosts[i].size);
        add_slip(&c->up, i, c->ghosts[i].size);
    }
}

static void take_packets(const crowd *c) {
    for (const slip *s = c->up.slips; s < c->up.slips + c->up.count; s++) {
        must(fh_server_receive(c->server, s->connection, c->up.bytes + s->at, s->size), c->world);
    }
}

static void give_packets(crowd *c) {
    uint32_t to = 0;
    size_t size = 0;
    c->down.size = c->down.count = 0;
    while (fh_server_next_packet(c->server, &to, c->down.bytes + c->down.size, FH_MAX_PACKET_SIZE, &size) == FH_OK) {
        add_slip(&c->down, to, size);
    }
}

static void deliver_packets(crowd *c) {
    for (const slip *s = c->down.slips; s < c->down.slips + c->down.count; s++) {
        ghost_hear(&c->ghosts[s->connection], c->down.bytes + s->at, s->size);
    }
    c->bytes += c->down.size;
}

/* Returns the server's seconds. */
static double run_tick(crowd *c) {
    c->tick++;
    for (uint32_t i = 0; i < c->players; i++) {
        fh_character_input input = bot_input(&c->bots[i]);
        wire_input rounded = fh_round_input(&input);
        ghost_say_inputs(&c->ghosts[i], c->tick, INPUTS_IN_A_PACKET, &rounded);
    }
    collect_packets(c);
    double start = seconds_of_processor();
    take_packets(c);
    fh_server_event event;
    while (fh_server_next_event(c->server, &event) == FH_OK) {
        must(fh_server_set_character(c->server, event.connection, arena_spawn(c->world, event.connection, c->players)),
             c->world);
    }
    must(fh_server_step(c->server), c->world);
    give_packets(c);
    double time = seconds_of_processor() - start;
    deliver_packets(c);
    return time;
}

/* In a small yard more of the players are by a wall and see fewer, so they must see further for the same load. This
 * solves for the chance that two points of a unit square are within r of each other. */
static float view_distance_for(uint32_t players) {
    double r = 0;
    for (int round = 0; round < 10; round++) {
        r = sqrt(OTHERS_IN_VIEW / (players - 1) / (FH_PI - 8 * r / 3 + r * r / 2));
    }
    return (float)(r * sqrt(AREA_PER_PLAYER * players));
}

static crowd gather(uint32_t players, uint64_t seed) {
    crowd c = {.players = players,
               .view_distance = view_distance_for(players),
               .up = make_tray(players),
               .down = make_tray(MOST_PACKETS_EACH * players),
               .world = arena_create(players),
               .ghosts = must_allocate(players, sizeof(ghost)),
               .bots = must_allocate(players, sizeof(bot))};
    fh_server_def def = fh_default_server_def();
    def.max_players = players;
    def.view_distance = c.view_distance;
    def.before_step = arena_move_machines;
    must(fh_server_create(c.world, &def, &c.server), c.world);
    identity who;
    fh_identify(c.world, def.level, &who);
    for (uint32_t i = 0; i < players; i++) {
        c.bots[i].seed = seed * FH_MAX_PLAYERS + i;
        ghost_say_hello(&c.ghosts[i], &who);
    }
    collect_packets(&c);
    take_packets(&c);
    give_packets(&c);
    deliver_packets(&c);
    while (c.tick < WARM_UP_TICKS) {
        run_tick(&c);
    }
    c.bytes = 0;
    return c;
}

static double mean_in_view(const crowd *c) {
    fh_pos *places = must_allocate(c->players, sizeof *places);
    uint32_t pairs = 0;
    for (uint32_t i = 0; i < c->players; i++) {
        places[i] = position_in(c->world, i + 1);
        for (uint32_t j = 0; j < i; j++) {
            pairs += distance_between(places[i], places[j]) <= (double)c->view_distance;
        }
    }
    free(places);
    return 2.0 * pairs / c->players;
}

static int shorter_first(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Servers that share one core, and tick in turn. */
typedef struct host {
    const char *name;
    uint32_t count, players;
    crowd crowds[SCALE];
    double times[ROUNDS * ROUND_TICKS]; /* s for a tick of them all */
} host;

static void time_round(host *h, uint32_t round) {
    for (uint32_t tick = round * ROUND_TICKS; tick < (round + 1) * ROUND_TICKS; tick++) {
        for (uint32_t i = 0; i < h->count; i++) {
            h->times[tick] += run_tick(&h->crowds[i]);
        }
    }
}

/* Returns the median tick's seconds. */
static double report(host *h) {
    qsort(h->times, ROUNDS * (size_t)ROUND_TICKS, sizeof *h->times, shorter_first);
    double time = h->times[ROUNDS * ROUND_TICKS / 2];
    const crowd *c = &h->crowds[0];
    printf("| %s | %.1f | %.2f ms | %.1f%% | %.1f kB/s |\n", h->name, mean_in_view(c), 1e3 * time,
           100 * time * ARENA_TICK_RATE,
           (double)c->bytes / c->players / (ROUNDS * ROUND_TICKS) * ARENA_TICK_RATE / 1e3);
    return time;
}

static void disperse(const crowd *c) {
    fh_server_destroy(c->server);
    fh_world_destroy(c->world);
    free(c->ghosts);
    free(c->bots);
    free_tray(&c->up);
    free_tray(&c->down);
}

/* The hosts take turns, so that all meet the same noise. Ten small servers need the memory of one large one, so they
 * tell the cost of outgrowing the processor's caches from that of more work for each player. */
void measure_net_load(uint64_t seed) {
    host hosts[] = {{.name = "200", .count = 1, .players = FEW},
                    {.name = "2,000", .count = 1, .players = SCALE * FEW},
                    {.name = "Ten servers of 200", .count = SCALE, .players = FEW}};
    host *end = hosts + sizeof hosts / sizeof *hosts;
    for (host *h = hosts; h < end; h++) {
        for (uint32_t i = 0; i < h->count; i++) {
            h->crowds[i] = gather(h->players, seed + i);
        }
    }
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (host *h = hosts; h < end; h++) {
            time_round(h, round);
        }
    }
    printf("| Players | Others in view | The server's tick | Of one core | Down, for each client "
           "|\n|--:|--:|--:|--:|--:|\n");
    double few = report(&hosts[0]);
    double many = report(&hosts[1]);
    double apart = report(&hosts[2]);
    printf("\nten times the players cost %.1f times as much, or %.1f times as much as one of the ten servers\n",
           many / few, SCALE * many / apart);
    for (host *h = hosts; h < end; h++) {
        for (uint32_t i = 0; i < h->count; i++) {
            disperse(&h->crowds[i]);
        }
    }
}
