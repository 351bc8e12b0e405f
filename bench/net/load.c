/* What a tick costs a server: taking in every packet, the step, and making every packet. */
#include "arena.h"
#include "ghost.h"
#include "net.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define VIEW_DISTANCE 16.0F /* m, within which a player has about 20 others */
#define WARM_UP_TICKS 60U
#define ROUND_TICKS 30U
#define ROUNDS 6U
#define INPUTS_IN_A_PACKET 6U

typedef struct crowd {
    uint32_t players;
    fh_world *world;
    fh_server *server;
    ghost *ghosts;
    bot *bots;
    uint32_t tick;
    size_t bytes;
    double least; /* s for a tick, in the quickest round. */
} crowd;

static double seconds_of_processor(void) { return (double)clock() / CLOCKS_PER_SEC; }

static void take_packets(crowd *c) {
    for (uint32_t i = 0; i < c->players; i++) {
        must(fh_server_receive(c->server, i, c->ghosts[i].packet, c->ghosts[i].size), c->world);
    }
}

static void give_packets(crowd *c) {
    uint8_t packet[FH_MAX_PACKET_SIZE];
    uint32_t connection = 0;
    size_t size = 0;
    while (fh_server_next_packet(c->server, &connection, packet, sizeof packet, &size) == FH_OK) {
        ghost_hear(&c->ghosts[connection], packet, size);
        c->bytes += size;
    }
}

/* Returns the server's seconds. */
static double run_tick(crowd *c) {
    c->tick++;
    for (uint32_t i = 0; i < c->players; i++) {
        fh_character_input input = bot_input(&c->bots[i]);
        wire_input rounded = fh_round_input(&input);
        ghost_say_inputs(&c->ghosts[i], c->tick, INPUTS_IN_A_PACKET, &rounded);
    }
    double start = seconds_of_processor();
    take_packets(c);
    fh_server_event event;
    while (fh_server_next_event(c->server, &event) == FH_OK) {
        must(fh_server_set_character(c->server, event.connection, arena_spawn(c->world, event.connection, c->players)),
             c->world);
    }
    must(fh_server_step(c->server), c->world);
    give_packets(c);
    return seconds_of_processor() - start;
}

static crowd gather(uint32_t players, uint64_t seed) {
    crowd c = {.players = players,
               .least = HUGE_VAL,
               .world = arena_create(players),
               .ghosts = must_allocate(players, sizeof(ghost)),
               .bots = must_allocate(players, sizeof(bot))};
    fh_server_def def = fh_default_server_def();
    def.max_players = players;
    def.view_distance = VIEW_DISTANCE;
    def.before_step = arena_move_machines;
    must(fh_server_create(c.world, &def, &c.server), c.world);
    identity who;
    fh_identify(c.world, def.level, &who);
    for (uint32_t i = 0; i < players; i++) {
        c.bots[i].seed = seed * FH_MAX_PLAYERS + i;
        ghost_say_hello(&c.ghosts[i], &who);
    }
    take_packets(&c);
    give_packets(&c);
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
            pairs += distance_between(places[i], places[j]) <= (double)VIEW_DISTANCE;
        }
    }
    free(places);
    return 2.0 * pairs / c->players;
}

static void time_round(crowd *c) {
    double sum = 0;
    for (uint32_t tick = 0; tick < ROUND_TICKS; tick++) {
        sum += run_tick(c);
    }
    c->least = fmin(c->least, sum / ROUND_TICKS);
}

static void report_and_disperse(crowd *c) {
    printf("| %u | %.1f | %.2f ms | %.1f%% | %.1f kB/s |\n", c->players, mean_in_view(c), 1e3 * c->least,
           100 * c->least * ARENA_TICK_RATE,
           (double)c->bytes / c->players / (ROUNDS * ROUND_TICKS) * ARENA_TICK_RATE / 1e3);
    fh_server_destroy(c->server);
    fh_world_destroy(c->world);
    free(c->ghosts);
    free(c->bots);
}

/* The two take turns, so that both meet the same noise. */
void measure_net_load(uint64_t seed) {
    crowd few = gather(200, seed);
    crowd many = gather(2000, seed);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        time_round(&few);
        time_round(&many);
    }
    printf("| Players | Others in view | The server's tick | Of one core | Down, for each client "
           "|\n|--:|--:|--:|--:|--:|\n");
    report_and_disperse(&few);
    report_and_disperse(&many);
    printf("\nten times the players cost %.1f times as much\n", many.least / few.least);
}
