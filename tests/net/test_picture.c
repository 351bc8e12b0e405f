/* What a client draws, and the events that it gives. */
#include "playing.h"

static void a_correction_is_hidden_and_a_teleport_snaps(void **state) {
    (void)state;
    match *m = begin(1, LOSSY_LINK);
    put(m, 1, (fh_pos){0, 0, 0});
    match_play(m, SECOND);
    match_begin_counting(m);
    assert_ok(fh_character_add_impulse(m->world, character_in(m->world, 1), (fh_vec3){6, 0, 0}));
    match_play(m, 3 * SECOND);
    assert_at_least(m->seats[0].tally.largest_correction, 0.5);
    assert_between(m->seats[0].tally.most_seen, 0.01, 0.02);
    assert_at_most(distance_between(pose_in(m, 0, 1).position, position_in(m->world, 1)), 1e-4);

    /* It is shorter than the correction was. */
    fh_pos from = position_in(m->world, 1);
    fh_pos to = {from.x, from.y, from.z + 0.4};
    put(m, 1, to);
    for (uint32_t tick = 0; tick < SECOND; tick++) {
        match_play(m, 1);
        fh_drawn_pose drawn = pose_in(m, 0, 1);

        assert_at_most(distance_between(drawn.position, m->seats[0].tally.snaps ? to : from), 1e-3);
    }
    assert_int_equal(m->seats[0].tally.snaps, 1);
    match_destroy(m);
}

static void a_new_up_is_no_teleport(void **state) {
    (void)state;
    match *m = begin(1, LOSSY_LINK);
    for (uint32_t tick = 0; tick < SECOND; tick++) {
        assert_ok(fh_character_set_up(m->world, character_in(m->world, 1), (fh_vec3){0.005F * (float)tick, 1, 0}));
        match_play(m, 1);
    }
    assert_at_least(m->seats[0].tally.corrections, 1);
    assert_int_equal(m->seats[0].tally.snaps, 0);
    match_destroy(m);
}

static void a_ride_on_a_mover_that_the_game_moves_is_no_teleport(void **state) {
    (void)state;
    match *m = begin(1, LOSSY_LINK);
    fh_mover_def def = fh_default_mover_def();
    def.settings.carries_characters = true;
    fh_mover_id horse;
    assert_ok(fh_mover_create(m->world, &def, &horse));
    put(m, 1, (fh_pos){0, 2.5, 0});
    for (uint32_t tick = 0; tick < 4 * SECOND; tick++) {
        if (tick == 2 * SECOND) {
            match_begin_counting(m);
        }
        fh_move walk = {.displacement = {tick < 2 * SECOND ? 0 : 0.02F, -0.05F, 0}};
        assert_ok(fh_mover_move(m->world, horse, &walk, NULL));
        match_play(m, 1);
    }
    assert_near(position_in(m->world, 1).x, 2.4, 0.1);
    assert_int_equal(m->seats[0].tally.snaps, 0);
    match_destroy(m);
}

static void count_jumps_and_landings(fh_client *client, uint32_t *jumps, uint32_t *landings) {
    fh_client_event event;
    while (fh_client_next_event(client, &event) == FH_OK) {
        assert_int_equal(event.own, event.key == 1);
        jumps[event.key - 1] += (event.flags & FH_EVENT_JUMPED) != 0;
        landings[event.key - 1] += (event.flags & FH_EVENT_LANDED) != 0;
        assert_int_equal(event.impact_speed > 0, (event.flags & FH_EVENT_LANDED) != 0);
    }
}

/* The server nudges each jumper up or down, so that a replay moves its landing to another tick. */
static void each_event_is_given_once_however_often_it_is_replayed(void **state) {
    (void)state;
    match *m = begin(3, LOSSY_LINK);
    const fh_pos places[] = {{0, 0, 0}, {1, 0, 0}, {5, 0, -5}};
    uint32_t jumps[3] = {0};
    uint32_t landings[3] = {0};
    for (uint32_t i = 0; i < 3; i++) {
        put(m, i + 1, places[i]);
    }
    for (uint32_t tick = 0; tick < SECOND; tick++) {
        match_play(m, 1);
        count_jumps_and_landings(m->seats[0].client, (uint32_t[3]){0}, (uint32_t[3]){0});
    }
    uint32_t replayed = client_state(m, 0).replayed_ticks;
    for (uint32_t tick = 0; tick < 10 * 90; tick++) {
        for (uint32_t i = 0; i < 3; i++) {
            m->seats[i].input = (fh_character_input){.jump = tick % 90 < 3, .buttons = tick};
            if (tick % 90 == 50) {
                fh_vec3 nudge = {0, tick / 90 % 2 ? 3.0F : -3.0F, 0};
                assert_ok(fh_character_add_impulse(m->world, character_in(m->world, i + 1), nudge));
            }
        }
        match_play(m, 1);
        count_jumps_and_landings(m->seats[0].client, jumps, landings);
    }
    assert_at_least(client_state(m, 0).replayed_ticks - replayed, 1000);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(jumps[i], 10);
        assert_int_equal(landings[i], 10);
    }
    match_destroy(m);
}

static fh_pos in_frame(fh_pos place, fh_pos origin, fh_quat rotation) {
    fh_vec3 local =
        fh_quat_rotate(fh_quat_inverse(rotation), (fh_vec3){(float)(place.x - origin.x), (float)(place.y - origin.y),
                                                            (float)(place.z - origin.z)});
    return (fh_pos){(double)local.x, (double)local.y, (double)local.z};
}

static void a_distant_player_stays_on_its_platform(void **state) {
    (void)state;
    match *m = begin(2, LOSSY_LINK);
    put(m, 2, (fh_pos){3, 20.1, 100});
    match_play(m, 2 * SECOND);
    fh_collider_state ferry;
    assert_ok(fh_collider_get_state(m->world, collider_in(m->world, ARENA_FERRY), &ferry));
    fh_pos spot = in_frame(position_in(m->world, 2), ferry.position, ferry.rotation);
    double highest = 0;
    for (uint32_t tick = 0; tick < 6 * SECOND; tick++) {
        m->seats[1].input.jump = tick == 5 * SECOND;
        match_play(m, 1);
        fh_pose deck = collider_pose_in(m, 0, ARENA_FERRY);
        fh_pos drawn = in_frame(pose_in(m, 0, 2).position, deck.position, deck.rotation);
        highest = fmax(highest, drawn.y - spot.y);
        assert_at_most(tick < 5 * SECOND ? distance_between(drawn, spot) : 0, 0.002);
    }
    assert_near(highest, 2.5, 0.05);
    match_destroy(m);
}

/* It turns back sharply, which a guess would overshoot. */
static void a_distant_player_is_drawn_where_it_really_was_and_moves_smoothly(void **state) {
    (void)state;
    match_def def = match_default_def(2, (link_def){.round_trip = 0.1, .jitter = 0.01}, 1);
    match *m = begin_with(&def);
    put(m, 1, (fh_pos){0, 0, 5.5});
    put(m, 2, (fh_pos){0, 0, -5.5});
    match_play(m, SECOND);
    double furthest = 0;
    double furthest_drawn = 0;
    double last = pose_in(m, 0, 2).position.x;
    for (uint32_t tick = 0; tick < 3 * SECOND; tick++) {
        m->seats[1].input.move.x = tick < SECOND ? 1 : -1;
        match_play(m, 1);
        double x = pose_in(m, 0, 2).position.x;
        assert_at_most(fabs(x - last), 1.15 * 3.756 / SECOND);
        last = x;
        furthest = fmax(furthest, position_in(m->world, 2).x);
        furthest_drawn = fmax(furthest_drawn, x);
    }
    assert_near(furthest_drawn, furthest, 0.01);
    match_destroy(m);
}

static void poses_list_all_that_the_server_sent(void **state) {
    (void)state;
    match *m = begin(3, CLEAN_LINK);
    fh_drawn_pose poses[4];
    uint32_t count = 0;
    assert_ok(fh_client_get_poses(m->seats[1].client, poses, 4, &count));
    assert_int_equal(count, 3);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(poses[i].own, poses[i].key == 2);
        assert_int_equal(poses[i].animation, FH_ANIMATION_IDLE);
        assert_near((double)poses[i].height, 1.8, 1e-6);
    }
    assert_ok(fh_client_get_poses(m->seats[1].client, poses, 2, &count));
    assert_int_equal(count, 2);
    match_destroy(m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_correction_is_hidden_and_a_teleport_snaps),
        cmocka_unit_test(a_new_up_is_no_teleport),
        cmocka_unit_test(a_ride_on_a_mover_that_the_game_moves_is_no_teleport),
        cmocka_unit_test(each_event_is_given_once_however_often_it_is_replayed),
        cmocka_unit_test(a_distant_player_stays_on_its_platform),
        cmocka_unit_test(a_distant_player_is_drawn_where_it_really_was_and_moves_smoothly),
        cmocka_unit_test(poses_list_all_that_the_server_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
