/* The server's guards: bad packets are counted and dropped, no packet gains its sender anything, and memory is bounded.
 */
#include "playing.h"
#include "table.h"

static fh_net_stats stats_at(const ghost_table *t, uint32_t connection) {
    fh_player_state p;
    assert_ok(fh_server_get_player(t->server, connection, &p));
    return p.stats;
}

static void no_flood_of_inputs_makes_a_player_faster(void **state) {
    (void)state;
    ghost_table t;
    table_open(&t);
    wire_input honest = fh_round_input(&(fh_character_input){.move = {1, 0, 0}});
    wire_input greedy = fh_round_input(&(fh_character_input){.move = {1e6F, 0, 0},
                                                             .fly = true,
                                                             .no_gravity = true,
                                                             .root_motion = FH_ROOT_MOTION_FULL,
                                                             .root_displacement = {9, 0, 0}});
    greedy.move.yaw = TURN_PARTS / 8;
    fh_pos starts[] = {position_in(t.world, 1), position_in(t.world, 3)};
    for (uint32_t tick = 0; tick < 3 * SECOND; tick++) {
        ghost_say_inputs(&t.ghosts[0], t.tick + 1, 1, &honest);
        table_say(&t, 0);
        for (uint32_t burst = 0; burst < 10; burst++) {
            ghost_say_inputs(&t.ghosts[1], t.tick + 1 + 16 * burst, 16, &greedy);
            table_say(&t, 1);
        }
        table_step(&t);
    }
    double fair = distance_between(starts[0], position_in(t.world, 1));
    assert_at_least(fair, 10);
    assert_near(distance_between(starts[1], position_in(t.world, 3)), fair, 0.01);
    table_close(&t);
}

static void bad_packets_are_counted_and_move_nobody(void **state) {
    (void)state;
    ghost_table t;
    table_open(&t);
    ghost *g = &t.ghosts[0];
    wire_input run = fh_round_input(&(fh_character_input){.move = {1, 0, 0}});
    fh_pos starts[] = {position_in(t.world, 1), position_in(t.world, 3)};

    ghost_say_inputs(g, t.tick + 1, 16, &run);
    assert_ok(fh_server_receive(t.server, 1, g->packet, g->size));
    assert_int_equal(stats_at(&t, 1).foreign, 1);
    for (size_t bit = 8; bit < 8 * g->size; bit++) {
        g->packet[bit / 8] ^= (uint8_t)(1U << bit % 8);
        table_say(&t, 0);
        g->packet[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    assert_int_equal(stats_at(&t, 0).damaged, 8 * g->size - 8);
    uint32_t damaged = stats_at(&t, 0).damaged;

    ghost_say_inputs(g, t.tick + 1, MOST_COMMANDS_SENT + 1, &run);
    table_say(&t, 0);
    g->head.acknowledged += 1000;
    ghost_say_inputs(g, t.tick + 1, 1, &run);
    table_say(&t, 0);
    g->head.acknowledged -= 1000;
    assert_int_equal(stats_at(&t, 0).damaged, damaged + 2);

    ghost_say_inputs(g, t.tick + 1, 16, &run);
    ghost overtaken = *g;
    ghost_say_inputs(g, 0, 0, NULL);
    table_say(&t, 0);
    table_say(&t, 0);
    assert_ok(fh_server_receive(t.server, 0, overtaken.packet, overtaken.size));
    assert_ok(fh_server_receive(t.server, 0, "GET / HTTP/1.1", 14));
    assert_ok(fh_server_receive(t.server, 0, NULL, 0));
    fh_net_stats stats = stats_at(&t, 0);
    assert_true(stats.repeated == 1 && stats.late == 1 && stats.foreign == 2);

    for (uint32_t tick = 0; tick < SECOND; tick++) {
        table_step(&t);
    }
    assert_near(position_in(t.world, 1).x, starts[0].x, 0);
    assert_near(position_in(t.world, 3).x, starts[1].x, 0);
    table_close(&t);
}

static void a_client_that_always_complains_and_never_acknowledges_is_bounded_and_dropped(void **state) {
    (void)state;
    ghost_table t;
    table_open(&t);
    for (uint32_t i = 0; i < 60; i++) {
        arena_spawn(t.world, 4 + i, 64);
    }
    assert_ok(fh_server_disconnect(t.server, 1));
    table_step(&t);
    size_t usual = t.memory.bytes;
    fh_player_state p;
    while (fh_server_get_player(t.server, 0, &p) == FH_OK) {
        t.ghosts[0].head.acknowledged = 0;
        t.ghosts[0].head.has_gap = true;
        t.ghosts[0].head.desync_tick = t.tick;
        ghost_say_inputs(&t.ghosts[0], 0, 0, NULL);
        table_say(&t, 0);
        table_step(&t);
        assert_at_most((double)t.memory.bytes, (double)usual + (1 << 20));
        assert_at_most(t.tick, 60 * SECOND);
        assert_at_most(p.stats.desyncs, 1 + 4.0 * t.tick / SECOND);
    }
    assert_at_most((double)t.bytes_sent, 8 * 1200 * 20.0 * t.tick / SECOND);
    table_close(&t);
    assert_int_equal(t.memory.bytes, 0);
}

static void requests_to_join_that_are_never_followed_up_are_forgotten(void **state) {
    (void)state;
    ghost_table t;
    table_open(&t);
    identity who;
    assert_true(fh_identify(t.world, "", &who));
    ghost g = {0};
    ghost_say_hello(&g, &who);
    for (uint32_t connection = 2; connection < 1000; connection++) {
        assert_ok(fh_server_receive(t.server, connection, g.packet, g.size));
    }
    fh_server_state now;
    assert_ok(fh_server_get_state(t.server, &now));
    assert_true(now.player_count == 2 && now.refusals == 1000 - 64);
    for (uint32_t tick = 0; tick < 6 * SECOND; tick++) {
        table_step(&t);
    }
    assert_ok(fh_server_receive(t.server, 1000, g.packet, g.size));
    assert_ok(fh_server_get_state(t.server, &now));
    assert_int_equal(now.refusals, 1000 - 64);
    table_close(&t);
}

static void a_player_who_leaves_before_the_game_has_heard_of_it_has_no_event(void **state) {
    (void)state;
    ghost_table t;
    table_open(&t);
    assert_ok(fh_server_disconnect(t.server, 0));
    fh_server_event event;
    assert_ok(fh_server_next_event(t.server, &event));
    assert_true(event.kind == FH_PLAYER_JOINED && event.connection == 1);
    assert_int_equal(fh_server_next_event(t.server, &event), FH_ERROR_NOT_FOUND);
    table_close(&t);
}

static void assert_ok_or_no_memory(fh_result result) {
    assert_true(result == FH_OK || result == FH_ERROR_OUT_OF_MEMORY);
}

/* Returns whether the client was playing at the end. */
static bool play_directly(fh_server *server, fh_client *client, fh_character_id character) {
    uint8_t packet[FH_MAX_PACKET_SIZE];
    size_t size = 0;
    uint32_t number = 0;
    for (uint32_t tick = 0; tick < SECOND; tick++) {
        while (fh_client_next_packet(client, packet, sizeof packet, &size) == FH_OK) {
            assert_ok(fh_server_receive(server, 0, packet, size));
        }
        fh_server_set_character(server, 0, character);
        assert_ok_or_no_memory(fh_server_step(server));
        while (fh_server_next_packet(server, &number, packet, sizeof packet, &size) == FH_OK) {
            assert_ok_or_no_memory(fh_client_receive(client, packet, size));
        }
        number = 0;
        fh_result result = fh_client_advance(client, 1.0 / SECOND, &number);
        for (; result == FH_OK && number > 0; number--) {
            result = fh_client_step(client, &(fh_character_input){.move.x = 1}, NULL, 0);
        }
        assert_ok_or_no_memory(result);
    }
    fh_client_state now;
    assert_ok(fh_client_get_state(client, &now));
    return now.character.generation != 0;
}

static void each_allocation_may_fail_and_nothing_leaks(void **state) {
    (void)state;
    bool failed = true;
    for (uint32_t failing = 1; failed; failing++) {
        purse memory = {0};
        fh_world *worlds[] = {create_floor(&memory), create_floor(&memory)};
        fh_character_id character = arena_spawn(worlds[0], 0, 1);
        memory.until_failure = failing;
        fh_server_def server_def = fh_default_server_def();
        fh_client_def client_def = fh_default_client_def();
        fh_server *server = NULL;
        fh_client *client = NULL;
        assert_ok_or_no_memory(fh_server_create(worlds[0], &server_def, &server));
        assert_ok_or_no_memory(fh_client_create(worlds[1], &client_def, &client));
        bool played = server && client && play_directly(server, client, character);
        failed = memory.until_failure == 0;
        assert_true(failed || (played && failing > 50));
        fh_server_destroy(server);
        fh_client_destroy(client);
        fh_world_destroy(worlds[0]);
        fh_world_destroy(worlds[1]);
        assert_int_equal(memory.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_flood_of_inputs_makes_a_player_faster),
        cmocka_unit_test(bad_packets_are_counted_and_move_nobody),
        cmocka_unit_test(a_client_that_always_complains_and_never_acknowledges_is_bounded_and_dropped),
        cmocka_unit_test(requests_to_join_that_are_never_followed_up_are_forgotten),
        cmocka_unit_test(a_player_who_leaves_before_the_game_has_heard_of_it_has_no_event),
        cmocka_unit_test(each_allocation_may_fail_and_nothing_leaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
