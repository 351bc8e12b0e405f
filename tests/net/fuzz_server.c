/* Changes what one client sends. Its character goes no faster than a sprint, and the other player's stays put. */
#include "forge.h"
#include "table.h"

#define TICKS 12
#define FASTEST_STEP (3.756 * 1.6 / ARENA_TICK_RATE * 1.001) /* m */

static void send_forged(ghost_table *t, feed *from) {
    ghost *g = &t->ghosts[0];
    if (feed_byte(from) % 8 == 7) {
        identity who;
        fh_identify(t->world, "", &who);
        ghost_say_hello(g, &who);
        REQUIRE(fh_server_receive(t->server, GHOSTS, g->packet, forge(g->packet, g->size, from)) == FH_OK);
    }
    wire_input input =
        fh_round_input(&(fh_character_input){.move = {1, 0, -1}, .facing.x = 1, .sprint = true, .axes[1] = 2});
    ghost_say_inputs(g, t->tick + 1, 3, &input);
    g->size = forge(g->packet, g->size, from);
    table_say(t, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ghost_table t;
    table_open(&t);
    REQUIRE(fh_server_receive(t.server, 0, data, size) == FH_OK);
    feed from = {data, size};
    fh_pos other = position_in(t.world, 3);
    for (int tick = 0; tick < TICKS; tick++) {
        fh_pos before = position_in(t.world, 1);
        send_forged(&t, &from);
        table_step(&t);
        fh_pos after = position_in(t.world, 1);
        REQUIRE(hypot(after.x - before.x, after.z - before.z) <= FASTEST_STEP);
        fh_hit hit;
        fh_result result =
            fh_server_cast_ray(t.server, 0, &(fh_ray){{other.x, 9, other.z}, {0, -20, 0}, false}, NULL, &hit);
        REQUIRE(result == FH_OK && hit.mover.generation);
    }
    REQUIRE(position_in(t.world, 3).x == other.x && position_in(t.world, 3).z == other.z);
    table_close(&t);
    REQUIRE(t.memory.bytes == 0);
    return 0;
}
