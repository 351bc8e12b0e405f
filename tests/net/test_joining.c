/* Players join, are refused, leave and come back, and calls with bad values change nothing. */
#include "ghost.h"
#include "playing.h"

static void a_player_joins_late_through_small_packets(void **state) {
    (void)state;
    match_def def = match_default_def(3, (link_def){.round_trip = 0.1, .jitter = 0.05, .loss = 0.15}, 1);
    def.server.packet_size = FH_MIN_PACKET_SIZE;
    match *m = match_create(&def);
    match_hang_up(m, 2);
    for (uint32_t i = 3; i < 40; i++) {
        arena_spawn(m->world, i, 40);
    }
    match_play(m, 3 * SECOND);
    match_connect(m, 2, NULL);
    for (uint32_t tick = 0; tick < 3 * SECOND; tick++) {
        m->seats[2].data_size = FH_MAX_INPUT_DATA;
        match_play(m, 1);
    }
    stop_bots(m);
    match_play(m, SECOND);
    assert_one_world(m);
    assert_between((double)m->seats[2].down.largest_packet, 200, FH_MIN_PACKET_SIZE);
    assert_between((double)m->seats[2].up.largest_packet, 200, FH_MIN_PACKET_SIZE);
    match_destroy(m);
}

static void a_player_leaves_and_its_character_stops_and_is_taken_up_again(void **state) {
    (void)state;
    match *m = begin(2, LOSSY_LINK);
    put(m, 2, (fh_pos){-5, 0, 0});
    m->seats[1].input.move.x = 1;
    match_play(m, SECOND);
    match_hang_up(m, 1);
    assert_false(has_key(m->seats[1].world, 1));
    assert_ok(fh_server_disconnect(m->server, 1));
    fh_server_event event;
    assert_ok(fh_server_next_event(m->server, &event));
    assert_int_equal(event.kind, FH_PLAYER_LEFT);
    assert_int_equal(event.character.index, character_in(m->world, 2).index);
    double x = position_in(m->world, 2).x;
    match_play(m, SECOND);
    assert_between(position_in(m->world, 2).x - x, 0, 0.6);
    assert_int_equal(server_state(m).player_count, 1);

    m->seats[1].input.move.x = 0;
    match_connect(m, 1, NULL);
    match_play(m, 2 * SECOND);
    assert_true(pose_in(m, 1, 2).own);
    assert_one_world(m);
    assert_int_equal(server_state(m).stats.desyncs, 0);
    match_destroy(m);
}

static void after_a_timeout_a_client_joins_again_by_itself(void **state) {
    (void)state;
    match *m = begin(2, (link_def){.round_trip = 0.1, .stall_at = 3, .stall_time = 6});
    match_play(m, 6 * SECOND + SECOND / 2);
    assert_int_equal(m->leaves, 2);
    assert_int_equal(client_state(m, 0).status, FH_CLIENT_JOINING);
    match_play(m, 2 * SECOND);
    assert_int_equal(m->joins, 4);
    assert_one_world(m);
    match_destroy(m);
}

static void a_client_that_begins_again_on_its_connection_need_not_wait_for_the_timeout(void **state) {
    (void)state;
    match *m = begin(1, LOSSY_LINK);
    match_connect(m, 0, NULL);
    match_play(m, 3 * SECOND / 2);
    assert_true(m->leaves == 1 && m->joins == 2);
    assert_one_world(m);
    match_destroy(m);
}

static void counts_are_totals_over_all_of_a_client_s_sessions(void **state) {
    (void)state;
    match *m = begin(1, (link_def){.round_trip = 0.1, .stall_at = 5, .stall_time = 6});
    put(m, 1, (fh_pos){0, 0, 0});
    m->seats[0].up.def.loss = 1;
    match_play(m, SECOND);
    m->seats[0].up.def.loss = 0;
    match_play(m, SECOND);
    fh_net_stats before = client_state(m, 0).stats;
    assert_true(before.missed_inputs > 0 && before.corrections > 0);
    match_play(m, 9 * SECOND);
    assert_int_equal(m->joins, 2);
    assert_int_equal(client_state(m, 0).stats.missed_inputs, before.missed_inputs);
    assert_int_equal(server_state(m).stats.corrections, client_state(m, 0).stats.corrections);
    match_destroy(m);
}

static void a_character_can_change_hands_or_be_destroyed(void **state) {
    (void)state;
    match *m = begin(2, LOSSY_LINK);
    assert_ok(fh_server_set_character(m->server, 0, character_in(m->world, 2)));
    match_play(m, SECOND);
    assert_true(pose_in(m, 0, 2).own);
    assert_int_equal(client_state(m, 1).character.generation, 0);
    assert_ok(fh_character_destroy(m->world, character_in(m->world, 2)));
    match_play(m, SECOND);
    assert_int_equal(client_state(m, 0).character.generation, 0);
    assert_false(has_key(m->seats[1].world, 2));
    assert_one_world(m);
    match_destroy(m);
}

static void assert_refused(match *m, const char *reason) {
    match_play(m, SECOND);
    assert_int_equal(client_state(m, 1).status, FH_CLIENT_REFUSED);
    assert_string_equal(fh_client_refusal(m->seats[1].client), reason);
    assert_int_equal(server_state(m).player_count, 1);
    assert_true(server_state(m).refusals > 0);
    match_destroy(m);
}

static void another_level_or_other_modes_are_refused_by_name_and_so_is_one_player_too_many(void **state) {
    (void)state;
    match_def def = match_default_def(2, CLEAN_LINK, 1);
    match *m = match_create(&def);
    fh_client_def other = fh_default_client_def();
    other.level = "docks";
    match_connect(m, 1, &other);
    assert_refused(m, "the server has the level \"arena\", and this client has \"docks\"");

    const uint64_t keys[] = {ARENA_FLOOR, ARENA_LIFT};
    for (uint32_t i = 0; i < COUNT_OF(keys); i++) {
        m = match_create(&def);
        assert_ok(fh_collider_destroy(m->seats[1].world, collider_in(m->seats[1].world, keys[i])));
        match_connect(m, 1, NULL);
        assert_refused(m, "the level \"arena\" has other colliders on the server than on this client");
    }

    m = match_create(&def);
    assert_ok(fh_world_add_mode(m->seats[1].world, &(fh_mode_def){.key = 1}));
    match_connect(m, 1, NULL);
    assert_refused(m, "the server's world has other modes than this client's");

    def.server.max_players = 1;
    assert_refused(match_create(&def), "the server is full");
}

static void another_release_is_refused_by_name(void **state) {
    (void)state;
    match_def def = match_default_def(1, CLEAN_LINK, 1);
    match *m = match_create(&def);
    answer later = {0};
    assert_true(fh_identify(m->world, "arena", &later.server));
    memcpy(later.server.release, "9.1.0", sizeof "9.1.0");
    ghost g = {0};
    ghost_say_hello(&g, &later.server);
    assert_ok(fh_server_receive(m->server, 5, g.packet, g.size));
    assert_int_equal(server_state(m).refusals, 1);

    codec c = fh_packet_begin(PACKET_ANSWER, g.packet, sizeof g.packet);
    fh_code_answer(&c, &later);
    assert_ok(fh_client_receive(m->seats[0].client, g.packet, fh_packet_seal(&c)));
    assert_non_null(strstr(fh_client_refusal(m->seats[0].client), "the server runs foothold 9.1.0"));
    assert_non_null(strstr(fh_client_refusal(m->seats[0].client), fh_version()));
    match_destroy(m);
}

static void bad_values_are_named(void **state) {
    (void)state;
    match *m = begin(1, CLEAN_LINK);
    fh_server_def def = fh_default_server_def();
    fh_server *server = NULL;
    def.packet_size = 100;
    assert_int_equal(fh_server_create(m->world, &def, &server), FH_ERROR_INVALID);
    assert_non_null(strstr(fh_world_error(m->world), "packet_size"));
    def = fh_default_server_def();
    def.level = "a name that goes on for longer than the sixty-three bytes that are allowed";
    assert_int_equal(fh_server_create(m->world, &def, &server), FH_ERROR_INVALID);
    assert_non_null(strstr(fh_world_error(m->world), "level"));
    def.level = "two\nlines";
    assert_int_equal(fh_server_create(m->world, &def, &server), FH_ERROR_INVALID);
    assert_int_equal(fh_server_disconnect(m->server, 7), FH_ERROR_NOT_FOUND);
    assert_int_equal(fh_server_set_character(m->server, 0, (fh_character_id){5, 1}), FH_ERROR_STALE_ID);

    seat *s = &m->seats[0];
    uint32_t ticks = 0;
    assert_int_equal(fh_client_step(s->client, &s->input, NULL, 0), FH_ERROR_INVALID);
    assert_non_null(strstr(fh_world_error(s->world), "no tick is due"));
    assert_int_equal(fh_client_advance(s->client, NAN, &ticks), FH_ERROR_INVALID);
    assert_ok(fh_client_advance(s->client, 0.04, &ticks));
    assert_between(ticks, 2, 3);
    assert_int_equal(fh_client_step(s->client, &(fh_character_input){.move.x = NAN}, NULL, 0), FH_ERROR_INVALID);
    assert_int_equal(fh_client_step(s->client, &s->input, s, FH_MAX_INPUT_DATA + 1), FH_ERROR_INVALID);
    assert_ok(fh_client_step(s->client, &s->input, NULL, 0));
    match_destroy(m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_joins_late_through_small_packets),
        cmocka_unit_test(a_player_leaves_and_its_character_stops_and_is_taken_up_again),
        cmocka_unit_test(after_a_timeout_a_client_joins_again_by_itself),
        cmocka_unit_test(a_client_that_begins_again_on_its_connection_need_not_wait_for_the_timeout),
        cmocka_unit_test(counts_are_totals_over_all_of_a_client_s_sessions),
        cmocka_unit_test(a_character_can_change_hands_or_be_destroyed),
        cmocka_unit_test(another_level_or_other_modes_are_refused_by_name_and_so_is_one_player_too_many),
        cmocka_unit_test(another_release_is_refused_by_name),
        cmocka_unit_test(bad_values_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
