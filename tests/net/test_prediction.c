/* Clients predict what the server will do, over links of every kind, and keep their clocks just ahead of it. */
#include "playing.h"

#define DASH_BUTTON 4U

typedef struct dash {
    float time_left;
    float speed;
} dash;

static bool dash_begins(const fh_mode_step *step) { return step->buttons_pressed & DASH_BUTTON; }

static void dash_moves(const fh_mode_step *step, fh_motion *motion) {
    dash *state = step->state;
    if (step->time == 0) {
        *state = (dash){0.3F, 10 * step->input->axes[0]};
    }
    state->time_left -= step->dt;
    motion->kind = FH_MOTION_COAST;
    motion->velocity = (fh_vec3){state->speed * step->facing.x, 0, state->speed * step->facing.z};
}

static bool dash_ends(const fh_mode_step *step, fh_motion *parting) {
    (void)parting;
    return ((const dash *)step->state)->time_left <= 0;
}

static void add_dash(fh_world *world) {
    fh_mode_def def = {
        .key = 7, .state_size = sizeof(dash), .begins = dash_begins, .move = dash_moves, .ends = dash_ends};
    assert_ok(fh_world_add_mode(world, &def));
}

/* Returns in how many ticks the first player dashed. */
static uint32_t play_with_dashes(match *m, uint32_t ticks) {
    uint32_t dashing = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (uint32_t i = 0; i < m->def.players; i++) {
            m->seats[i].is_bot = true;
            m->seats[i].bot.turns = i % 2 == 0;
            m->seats[i].bot.input.buttons = (tick + 17 * i) % 90 < 5 ? DASH_BUTTON : 0;
            m->seats[i].bot.input.axes[0] = 0.77F;
        }
        match_play(m, 1);
        fh_character_state state;
        assert_ok(fh_character_get_state(m->world, character_in(m->world, 1), &state));
        dashing += state.mode == 7;
    }
    return dashing;
}

static void a_crowd_with_machines_and_a_mode_ends_in_one_world(void **state) {
    (void)state;
    const link_def links[] = {
        LOSSY_LINK,
        {.round_trip = 0.002},
        {.round_trip = 0.3, .jitter = 0.1, .loss = 0.2},
        {.round_trip = 0.1, .loss = 0.1, .burst = 6},
        {.round_trip = 0.1, .loss = 0.05, .drift = 0.02},
        {.round_trip = 0.1, .loss = 0.05, .drift = -0.02},
        {.round_trip = 0.1, .loss = 0.05, .stall_at = 5, .stall_time = 2},
    };
    for (uint32_t i = 0; i < COUNT_OF(links); i++) {
        match_def def = match_default_def(5, links[i], i);
        def.furnish = add_dash;
        match *m = begin_with(&def);
        assert_at_least(play_with_dashes(m, 10 * SECOND), 30);
        stop_bots(m);
        match_play(m, 2 * SECOND);
        assert_one_world(m);
        assert_int_equal(m->joins, 5);
        for (uint32_t index = 0; index < def.players; index++) {
            assert_int_equal(client_state(m, index).stats.desyncs, 0);
            assert_at_most(m->seats[index].tally.most_seen, links[i].stall_time > 0 ? HUGE_VAL : 0.02);
        }
        match_destroy(m);
    }
}

static void a_player_who_meets_nobody_is_never_corrected_and_never_replays(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed <= 4; seed++) {
        match_def def = match_default_def(1, LOSSY_LINK, seed);
        def.link.drift = seed % 2 ? 0.01 : -0.01;
        def.furnish = add_dash;
        match *m = begin_with(&def);
        m->seats[0].up.def.loss = 0;
        put(m, 1, (fh_pos){3, 2.2, 3});
        match_play(m, SECOND);
        match_begin_counting(m);
        fh_client_state before = client_state(m, 0);
        play_with_dashes(m, 30 * SECOND);
        fh_client_state after = client_state(m, 0);
        assert_int_equal(after.stats.missed_inputs, before.stats.missed_inputs);
        assert_int_equal(after.stats.corrections, before.stats.corrections);
        assert_int_equal(after.replayed_ticks, before.replayed_ticks);
        assert_int_equal(m->seats[0].tally.corrections, 0);
        match_destroy(m);
    }
}

static void uneven_frames_at_any_rate_bring_no_correction(void **state) {
    (void)state;
    const double rates[] = {15, 30, 75, 240};
    for (uint32_t i = 0; i < COUNT_OF(rates); i++) {
        match_def def = match_default_def(1, CLEAN_LINK, i);
        def.frame_rate = rates[i];
        def.furnish = add_dash;
        match *m = begin_with(&def);
        uint32_t missed = client_state(m, 0).stats.missed_inputs;
        assert_at_least(play_with_dashes(m, 15 * SECOND), 30);
        assert_int_equal(client_state(m, 0).stats.missed_inputs, missed);
        assert_int_equal(m->seats[0].tally.corrections, 0);
        match_destroy(m);
    }
}

static void a_clock_stays_just_ahead_at_any_rate_and_follows_a_link_that_changes(void **state) {
    (void)state;
    const uint32_t rates[] = {20, 60, 144};
    for (uint32_t i = 0; i < COUNT_OF(rates); i++) {
        match_def def = match_default_def(1, CLEAN_LINK, 1);
        def.server.tick_rate = rates[i];
        match *m = begin_with(&def);
        const double round_trips[] = {0.1, 0.4, 0.04};
        for (uint32_t j = 0; j < COUNT_OF(round_trips); j++) {
            m->seats[0].up.def.round_trip = round_trips[j];
            m->seats[0].down.def.round_trip = round_trips[j];
            match_play(m, 7 * rates[i]);
            uint32_t missed = player_of(m, 0).stats.missed_inputs;
            match_play(m, rates[i]);
            assert_int_equal(player_of(m, 0).stats.missed_inputs, missed);
            double tick = 1.0 / rates[i];
            assert_between((client_state(m, 0).tick - m->tick) * tick - round_trips[j] / 2, -tick, 0.04 + 2 * tick);
            assert_near((double)client_state(m, 0).stats.round_trip, round_trips[j], 1.5 * tick);
            assert_near((double)player_of(m, 0).stats.round_trip, round_trips[j], 1.5 * tick);
        }
        match_destroy(m);
    }
}

static void both_ends_report_loss_bytes_and_corrections(void **state) {
    (void)state;
    match_def def = match_default_def(4, (link_def){.round_trip = 0.1, .jitter = 0.08, .loss = 0.2, .repeats = 0.1}, 1);
    match *m = match_create(&def);
    match_play(m, 20 * SECOND);
    assert_ok(fh_character_add_impulse(m->world, character_in(m->world, 1), (fh_vec3){0, 5, 0}));
    stop_bots(m);
    match_play(m, 2 * SECOND);
    fh_net_stats client = client_state(m, 0).stats;
    fh_net_stats server = player_of(m, 0).stats;
    assert_near((double)client.loss, 0.2, 0.08);
    assert_near((double)server.loss, 0.2, 0.08);
    assert_int_equal(client.bytes_sent, m->seats[0].up.bytes_sent);
    assert_int_equal(server.bytes_sent, m->seats[0].down.bytes_sent);
    assert_near((double)client.bytes_received, 0.88 * (double)server.bytes_sent, 0.08 * (double)server.bytes_sent);
    assert_true(client.repeated > 0 && server.repeated > 0 && client.late > 0 && server.late > 0);
    assert_true(client.corrections > 0);
    assert_int_equal(client.corrections, m->seats[0].tally.corrections);
    assert_int_equal(server.corrections, client.corrections);
    match_destroy(m);
}

static void a_silent_player_runs_on_briefly_and_then_stands(void **state) {
    (void)state;
    match *m = begin(1, CLEAN_LINK);
    put(m, 1, (fh_pos){-5, 0, 0});
    match_play(m, SECOND);
    m->seats[0].input.move.x = 1;
    match_play(m, SECOND / 2);
    double x = position_in(m->world, 1).x;
    m->seats[0].up.def.loss = 1;
    match_play(m, 2 * SECOND);
    assert_between(position_in(m->world, 1).x - x, 2, 3.2);
    assert_true(player_of(m, 0).input_missed);
    match_destroy(m);
}

static void a_game_s_own_bytes_arrive_once_with_their_input(void **state) {
    (void)state;
    match *m = begin(1, LOSSY_LINK);
    uint32_t arrived = 0;
    for (uint32_t tick = 0; tick < 11 * SECOND; tick++) {
        if (tick % 6 == 0 && tick < 10 * SECOND) {
            m->seats[0].data[FH_MAX_INPUT_DATA - 1] = (uint8_t)(tick / 6);
            m->seats[0].data_size = FH_MAX_INPUT_DATA;
            m->seats[0].input.buttons = tick;
        }
        match_play(m, 1);
        fh_player_state p = player_of(m, 0);
        if (p.data_size > 0) {
            assert_int_equal(p.data_size, FH_MAX_INPUT_DATA);
            assert_int_equal(p.data[FH_MAX_INPUT_DATA - 1], arrived);
            assert_int_equal(p.input.buttons, 6 * arrived++);
        }
    }
    assert_int_equal(arrived, 100);
    match_destroy(m);
}

static void an_input_is_rounded_finely_in_every_direction_and_exactly_along_the_axes(void **state) {
    (void)state;
    match *m = begin(1, (link_def){.round_trip = 0.002});
    const fh_vec3 axes[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {0, 0, 0}};
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 300; i++) {
        bool is_exact = i < COUNT_OF(axes);
        fh_vec3 way = is_exact ? axes[i]
                               : (fh_vec3){(float)link_chance(&seed) - 0.5F, (float)link_chance(&seed) - 0.5F,
                                           (float)link_chance(&seed) - 0.5F};
        m->seats[0].input = (fh_character_input){.move = way, .facing = {3 * way.z, 3 * way.x, 3 * way.y}};
        match_play(m, 8);
        fh_character_input got = player_of(m, 0).input;
        fh_pos sent = {(double)way.x, (double)way.y, (double)way.z};
        double length = distance_between(sent, (fh_pos){0, 0, 0});
        fh_pos move = {(double)got.move.x, (double)got.move.y, (double)got.move.z};
        fh_pos facing = {length * (double)got.facing.y, length * (double)got.facing.z, length * (double)got.facing.x};
        assert_at_most(distance_between(move, sent), is_exact ? 0 : 0.006);
        assert_at_most(distance_between(facing, sent), is_exact ? 0 : 0.0044 * length);
    }
    assert_int_equal(client_state(m, 0).stats.desyncs, 0);
    match_destroy(m);
}

static void sixteen_players_who_steer_with_a_mouse_take_under_4_kb_a_second(void **state) {
    (void)state;
    match *m = begin(16, (link_def){.round_trip = 0.1, .loss = 0.05});
    for (uint32_t i = 0; i < 16; i++) {
        m->seats[i].is_bot = m->seats[i].bot.turns = true;
    }
    match_play(m, 2 * SECOND);
    assert_between((double)m->seats[0].down.bytes_sent / 2, 2000, 4000);
    match_destroy(m);
}

static void a_client_that_has_been_frozen_counts_no_correction_for_catching_up(void **state) {
    (void)state;
    match *m = begin(1, CLEAN_LINK);
    put(m, 1, (fh_pos){-5, 0, 0});
    m->seats[0].input.move.x = 1;
    match_play(m, SECOND / 2);
    uint32_t corrections = client_state(m, 0).stats.corrections;
    uint32_t ticks = 0;
    fh_client *frozen = m->seats[0].client;
    uint8_t packet[FH_MAX_PACKET_SIZE];
    for (size_t size = 0; ticks < SECOND / 3; ticks++) {
        assert_ok(fh_server_step(m->server));
        for (uint32_t to = 0; fh_server_next_packet(m->server, &to, packet, sizeof packet, &size) == FH_OK;) {
            assert_ok(fh_client_receive(frozen, packet, size));
        }
    }
    uint32_t predicted = client_state(m, 0).tick;
    assert_ok(fh_client_advance(frozen, 1.0 / 3, &ticks));
    assert_true(client_state(m, 0).confirmed_tick > predicted);
    assert_int_equal(client_state(m, 0).stats.corrections, corrections);
    match_destroy(m);
}

static uint32_t missed_in_a_minute(double burst, double *lead) {
    match *m = begin(1, (link_def){.round_trip = 0.1, .loss = 0.05, .burst = burst});
    match_play(m, 20 * SECOND);
    uint32_t missed = player_of(m, 0).stats.missed_inputs;
    match_play(m, 60 * SECOND);
    missed = player_of(m, 0).stats.missed_inputs - missed;
    *lead = client_state(m, 0).tick - m->tick;
    match_destroy(m);
    return missed;
}

static void a_client_runs_further_ahead_only_on_a_link_that_loses_packets_in_bursts(void **state) {
    (void)state;
    double lead = 0;
    assert_int_equal(missed_in_a_minute(0, &lead), 0);
    assert_at_most(lead, 7);
    assert_at_most(missed_in_a_minute(4, &lead), 40);
    assert_at_most(lead, 14);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_with_machines_and_a_mode_ends_in_one_world),
        cmocka_unit_test(a_player_who_meets_nobody_is_never_corrected_and_never_replays),
        cmocka_unit_test(uneven_frames_at_any_rate_bring_no_correction),
        cmocka_unit_test(a_clock_stays_just_ahead_at_any_rate_and_follows_a_link_that_changes),
        cmocka_unit_test(both_ends_report_loss_bytes_and_corrections),
        cmocka_unit_test(a_silent_player_runs_on_briefly_and_then_stands),
        cmocka_unit_test(a_game_s_own_bytes_arrive_once_with_their_input),
        cmocka_unit_test(an_input_is_rounded_finely_in_every_direction_and_exactly_along_the_axes),
        cmocka_unit_test(sixteen_players_who_steer_with_a_mouse_take_under_4_kb_a_second),
        cmocka_unit_test(a_client_that_has_been_frozen_counts_no_correction_for_catching_up),
        cmocka_unit_test(a_client_runs_further_ahead_only_on_a_link_that_loses_packets_in_bursts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
