#include "by_hand.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SNAPSHOT_TICKS 3U
#define INPUT_MARGIN 3U /* ticks, which is what fh_client keeps on a steady link */
#define LARGEST_PACKET 65536U

typedef struct puppet_place {
    float x, y, z;
} puppet_place;

typedef struct game {
    by_hand kind;
    uint32_t players;
    fh_character_input *inputs; /* By tick, then by player. */
    uint8_t packet[LARGEST_PACKET];
} game;

static fh_character_id character_at(const fh_world *world, uint32_t index) {
    fh_character_id character;
    must(fh_character_find(world, index + 1, &character), world);
    return character;
}

/* `own` is a client's player, or the count of players for the server. */
static fh_world *create_end(const game *g, uint32_t own) {
    fh_world *world = arena_create(g->players);
    for (uint32_t i = 0; i < g->players; i++) {
        double is_puppet = g->kind == PUPPETS && own < g->players && i != own;
        must(fh_character_set_field(world, arena_spawn(world, i, g->players), "puppet", &is_puppet, 1), world);
    }
    return world;
}

static void step_end(const game *g, fh_world *world, uint32_t own, uint32_t tick) {
    for (uint32_t i = 0; i < g->players; i++) {
        if (own == g->players || i == own) {
            must(fh_character_set_input(world, character_at(world, i), &g->inputs[tick * g->players + i]), world);
        }
    }
    arena_move_machines(world, tick, NULL);
    must(fh_world_step(world, ARENA_DT), world);
}

static size_t write_packet(game *g, const fh_world *world, uint32_t to, uint32_t tick) {
    memcpy(g->packet, &tick, sizeof tick);
    size_t at = sizeof tick;
    for (uint32_t i = 0; i < g->players && g->kind == PUPPETS; i++) {
        if (i != to) {
            fh_pos position = position_in(world, i + 1);
            memcpy(g->packet + at, &(puppet_place){(float)position.x, (float)position.y, (float)position.z},
                   sizeof(puppet_place));
            at += sizeof(puppet_place);
        }
    }
    size_t size = 0;
    must(g->kind == PUPPETS
             ? fh_character_save(world, character_at(world, to), g->packet + at, LARGEST_PACKET - at, &size)
             : fh_world_save(world, g->packet + at, LARGEST_PACKET - at, &size),
         world);
    return at + size;
}

static void restore(const game *g, fh_world *world, uint32_t own, const parcel *p, uint32_t tick) {
    size_t at = sizeof tick;
    if (g->kind == WHOLE_WORLD) {
        must(fh_world_restore(world, p->bytes + at, p->size - at), world);
        return;
    }
    /* This puts the machines back. */
    arena_move_machines(world, tick, NULL);
    must(fh_world_begin_tick(world, ARENA_DT), world);
    for (uint32_t i = 0; i < g->players; i++) {
        if (i != own) {
            puppet_place place;
            memcpy(&place, p->bytes + at, sizeof place);
            at += sizeof place;
            must(fh_character_teleport(world, character_at(world, i),
                                       (fh_pos){(double)place.x, (double)place.y, (double)place.z}),
                 world);
        }
    }
    must(fh_character_restore(world, character_at(world, own), p->bytes + at, p->size - at), world);
}

static void correct(const game *g, fh_world *world, uint32_t own, const parcel *p, uint32_t now, tally *sum) {
    uint32_t tick = 0;
    memcpy(&tick, p->bytes, sizeof tick);
    fh_pos predicted = position_in(world, own + 1);
    restore(g, world, own, p, tick);
    while (tick < now) {
        step_end(g, world, own, ++tick);
    }
    double correction = distance_between(predicted, position_in(world, own + 1));
    sum->corrections += correction > 0;
    sum->pops += correction > SMALLEST_POP;
    sum->largest_correction = fmax(sum->largest_correction, correction);
    sum->most_seen = sum->largest_correction;
}

static size_t play_client(game *g, const match_def *def, uint32_t own, uint32_t ticks, uint32_t lead, tally *sum) {
    fh_world *server = create_end(g, g->players);
    fh_world *client = create_end(g, own);
    net_link down = {.def = def->link, .seed = def->seed + own};
    for (uint32_t tick = 1; tick <= ticks + lead; tick++) {
        double now = (double)tick / ARENA_TICK_RATE;
        for (parcel *p = link_receive(&down, now); p; p = link_receive(&down, now)) {
            correct(g, client, own, p, tick - 1, sum);
            free(p);
        }
        step_end(g, client, own, tick);
        if (tick > lead) {
            step_end(g, server, g->players, tick - lead);
        }
        if (tick > lead && (tick - lead) % SNAPSHOT_TICKS == 0) {
            link_send(&down, now, g->packet, write_packet(g, server, own, tick - lead));
        }
    }
    link_clear(&down);
    fh_world_destroy(server);
    fh_world_destroy(client);
    return down.bytes_sent;
}

size_t play_by_hand(by_hand kind, const match_def *def, uint32_t ticks, tally *sum) {
    uint32_t lead = (uint32_t)ceil(def->link.round_trip / 2 * ARENA_TICK_RATE) + INPUT_MARGIN;
    game *g = must_allocate(1, sizeof *g);
    g->kind = kind;
    g->players = def->players;
    g->inputs = must_allocate((size_t)(ticks + lead + 1) * g->players, sizeof *g->inputs);
    for (uint32_t i = 0; i < g->players; i++) {
        bot b = {.seed = 3 * (def->seed * FH_MAX_PLAYERS + i)};
        for (uint32_t tick = 1; tick <= ticks + lead; tick++) {
            g->inputs[tick * g->players + i] = bot_input(&b);
        }
    }
    size_t bytes = 0;
    for (uint32_t own = 0; own < g->players; own++) {
        bytes += play_client(g, def, own, ticks, lead, sum);
    }
    free(g->inputs);
    free(g);
    return bytes;
}
