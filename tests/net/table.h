/* A server with two ghosts, whose packets a test writes by itself, in a world whose memory is counted and can fail. */
#ifndef FOOTHOLD_TESTS_NET_TABLE_H
#define FOOTHOLD_TESTS_NET_TABLE_H

#include "arena.h"
#include "ghost.h"

#include <stdlib.h>

#define GHOSTS 2U

typedef struct purse {
    size_t bytes;
    uint32_t until_failure; /* That allocation fails. Zero for none. */
} purse;

typedef struct ghost_table {
    purse memory;
    fh_world *world;
    fh_server *server;
    ghost ghosts[GHOSTS];
    uint32_t tick;
    size_t bytes_sent;
} ghost_table;

static inline void *allocate_from_purse(size_t size, void *context) {
    purse *p = context;
    if (p->until_failure > 0 && --p->until_failure == 0) {
        return NULL;
    }
    p->bytes += size;
    return malloc(size);
}

static inline void release_to_purse(void *memory, size_t size, void *context) {
    ((purse *)context)->bytes -= size;
    free(memory);
}

/* A wide floor, which is not fixed. */
static inline fh_world *create_floor(purse *memory) {
    fh_world_def def = fh_default_world_def();
    def.allocator = (fh_allocator){allocate_from_purse, release_to_purse, memory};
    fh_world *world = NULL;
    must(fh_world_create(&def, &world), NULL);
    fh_collider_def floor = fh_default_collider_def();
    must(fh_shape_create_box(world, &(fh_box_def){{0, -0.5F, 0}, {1000, 1, 1000}}, &floor.shape), world);
    floor.key = 1;
    must(fh_collider_create(world, &floor, NULL), world);
    return world;
}

static inline void table_say(ghost_table *t, uint32_t index) {
    must(fh_server_receive(t->server, index, t->ghosts[index].packet, t->ghosts[index].size), t->world);
}

static inline void table_step(ghost_table *t) {
    must(fh_server_step(t->server), t->world);
    t->tick++;
    uint8_t packet[FH_MAX_PACKET_SIZE];
    uint32_t connection = 0;
    size_t size = 0;
    while (fh_server_next_packet(t->server, &connection, packet, sizeof packet, &size) == FH_OK) {
        t->bytes_sent += size;
        if (connection < GHOSTS) {
            ghost_hear(&t->ghosts[connection], packet, size);
        }
    }
}

static inline void table_open(ghost_table *t) {
    memset(t, 0, sizeof *t);
    t->world = create_floor(&t->memory);
    fh_server_def def = fh_default_server_def();
    must(fh_server_create(t->world, &def, &t->server), t->world);
    identity who;
    fh_identify(t->world, "", &who);
    for (uint32_t i = 0; i < GHOSTS; i++) {
        ghost_say_hello(&t->ghosts[i], &who);
        table_say(t, i);
        table_step(t);
        ghost_say_inputs(&t->ghosts[i], 0, 0, NULL);
        table_say(t, i);
        must(fh_server_set_character(t->server, i, arena_spawn(t->world, 2 * i, 4)), t->world);
    }
    table_step(t);
}

static inline void table_close(ghost_table *t) {
    fh_server_destroy(t->server);
    fh_world_destroy(t->world);
}

#endif
