/* A client gives each crossing of a trigger once. */
#include "playing.h"

#define GATE 50U  /* 2 m thick, about x = 0. */
#define SHEET 51U /* 1 cm thick, at x = 3. */
#define KEYS 4U

static void add_triggers(fh_world *world) {
    for (uint64_t key = GATE; key <= SHEET; key++) {
        fh_collider_def def = fh_default_collider_def();
        assert_ok(fh_shape_create_box(world, &(fh_box_def){.size = {key == GATE ? 2 : 0.01F, 6, 60}}, &def.shape));
        def.key = key;
        def.position.x = key == GATE ? 0 : 3;
        def.settings.trigger = true;
        assert_ok(fh_collider_create(world, &def, NULL));
    }
}

/* How many events each character has had with each trigger. */
typedef struct crossings {
    uint32_t of[KEYS][2];
} crossings;

static void count_event(crossings *seen, const fh_world *world, const fh_trigger_event *event) {
    assert_int_equal(event->trigger.index, collider_in(world, event->trigger_key).index);
    assert_int_equal(event->mover.index, character_in(world, event->mover_key).index);
    uint32_t *count = &seen->of[event->mover_key][event->trigger_key - GATE];
    assert_int_equal(event->kind, (*count)++ % 2 ? FH_TRIGGER_LEFT : FH_TRIGGER_ENTERED);
}

/* `on_server` may be null. */
static void play_and_count(match *m, uint32_t ticks, crossings *on_client, crossings *on_server) {
    for (; ticks > 0; ticks--) {
        match_play(m, 1);
        for (fh_trigger_event event; fh_client_next_trigger_event(m->seats[0].client, &event) == FH_OK;) {
            count_event(on_client, m->seats[0].world, &event);
        }
        fh_trigger_event events[16];
        uint32_t count = 0;
        assert_ok(fh_world_get_trigger_events(m->world, events, COUNT_OF(events), &count));
        for (uint32_t i = 0; i < count && on_server; i++) {
            count_event(on_server, m->world, &events[i]);
        }
    }
}

/* Everyone stands 3 m before the gate, and the client has heard all that there is to hear. */
static match *begin_before_the_gate(uint32_t players, link_def link) {
    match_def def = match_default_def(players, link, 1);
    def.furnish = add_triggers;
    match *m = begin_with(&def);
    const double lanes[] = {0, -1, 5.2};
    for (uint32_t i = 0; i < players; i++) {
        put(m, i + 1, (fh_pos){-3, 0, lanes[i]});
    }
    play_and_count(m, SECOND, &(crossings){0}, NULL);
    return m;
}

static void each_crossing_is_given_once_however_often_it_is_replayed(void **state) {
    (void)state;
    match *m = begin_before_the_gate(3, LOSSY_LINK);
    crossings on_client = {0};
    crossings on_server = {0};
    uint32_t replayed = client_state(m, 0).replayed_ticks;
    for (uint32_t tick = 0; tick < 4 * 120; tick++) {
        for (uint32_t i = 0; i < 3; i++) {
            float way = tick / 120 % 2 ? -1 : 1;
            m->seats[i].input = (fh_character_input){.move.x = way, .buttons = tick};
            /* So that a replay moves each crossing to another tick. */
            if (tick % 10 == 0) {
                fh_vec3 nudge = {tick % 20 ? 1 : -1, 0, 0};
                assert_ok(fh_character_add_impulse(m->world, character_in(m->world, i + 1), nudge));
            }
        }
        play_and_count(m, 1, &on_client, &on_server);
    }
    stop_bots(m);
    play_and_count(m, SECOND, &on_client, &on_server);
    assert_at_least(client_state(m, 0).replayed_ticks - replayed, 1000);
    for (uint32_t key = 1; key <= 3; key++) {
        assert_true(on_server.of[key][0] == 8 && on_server.of[key][1] == 8);
    }
    assert_memory_equal(&on_client, &on_server, sizeof on_client);
    match_destroy(m);
}

static void a_player_hears_of_its_entry_at_once_and_of_a_wrong_one_being_undone(void **state) {
    (void)state;
    match *m = begin_before_the_gate(1, (link_def){.round_trip = 0.3});
    crossings on_client = {0};
    crossings on_server = {0};
    m->seats[0].input.move.x = 1;
    while (on_client.of[1][0] == 0) {
        play_and_count(m, 1, &on_client, &on_server);
        assert_at_most(m->tick, 5 * SECOND);
    }
    assert_near(pose_in(m, 0, 1).position.x, -1.3, 0.15);
    put(m, 1, (fh_pos){-5.5, 0, 0});
    stop_bots(m);
    play_and_count(m, 2 * SECOND, &on_client, &on_server);
    assert_int_equal(on_server.of[1][0], 0);
    assert_int_equal(on_client.of[1][0], 2);
    match_destroy(m);
}

static void one_who_appears_in_a_trigger_enters_it_and_leaves_when_it_is_destroyed(void **state) {
    (void)state;
    match *m = begin_before_the_gate(2, LOSSY_LINK);
    crossings seen = {0};
    assert_ok(fh_server_set_relevant(m->server, 0, (uint64_t[]){1}, 1));
    play_and_count(m, SECOND, &seen, NULL);
    put(m, 2, (fh_pos){0, 0, 0});
    play_and_count(m, SECOND, &seen, NULL);
    assert_int_equal(seen.of[2][0], 0);
    assert_ok(fh_server_set_relevant(m->server, 0, NULL, 0));
    play_and_count(m, SECOND, &seen, NULL);
    assert_int_equal(seen.of[2][0], 1);
    assert_ok(fh_collider_destroy(m->world, collider_in(m->world, GATE)));
    play_and_count(m, SECOND, &seen, NULL);
    assert_int_equal(seen.of[2][0], 2);
    match_destroy(m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_crossing_is_given_once_however_often_it_is_replayed),
        cmocka_unit_test(a_player_hears_of_its_entry_at_once_and_of_a_wrong_one_being_undone),
        cmocka_unit_test(one_who_appears_in_a_trigger_enters_it_and_leaves_when_it_is_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
