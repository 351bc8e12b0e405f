/* What the server's game does to its world reaches the clients, and what a client gets wrong is found and named. */
#include "playing.h"

#define CRATE 50U
#define GUARD 60U
#define BALL 61U

static void add_crate(fh_world *world) {
    fh_collider_def def = fh_default_collider_def();
    assert_ok(fh_shape_create_box(world, &(fh_box_def){.size = {2, 0.5F, 2}}, &def.shape));
    def.key = CRATE;
    def.position = (fh_pos){3, 0.25, -3};
    assert_ok(fh_collider_create(world, &def, NULL));
}

static void set_field(fh_world *world, uint64_t key, const char *name, double value) {
    assert_ok(fh_character_set_field(world, character_in(world, key), name, &value, 1));
}

static double field_of(const fh_world *world, uint64_t key, const char *name) {
    double value = 0;
    assert_ok(fh_character_get_field(world, character_in(world, key), name, &value, 1));
    return value;
}

static void assert_no_desync(const match *m) {
    for (uint32_t i = 0; i < m->def.players; i++) {
        fh_desync desync = {.field = ""};
        fh_result result = fh_client_get_desync(m->seats[i].client, &desync);
        assert_string_equal(desync.field, "");
        assert_int_equal(result, FH_ERROR_NOT_FOUND);
    }
    assert_int_equal(server_state(m).stats.desyncs, 0);
}

static void meddle(match *m, uint64_t *seed) {
    fh_world *world = m->world;
    uint64_t key = 1 + (uint64_t)(link_chance(seed) * m->def.players);
    fh_character_id character = character_in(world, key);
    fh_collider_id crate = collider_in(world, CRATE);
    double amount = link_chance(seed);
    switch ((int)(link_chance(seed) * 12)) {
    case 0:
        put(m, key, (fh_pos){amount, 0.6, 0});
        break;
    case 1:
        put(m, key, (fh_pos){3, 0.5, amount - 3});
        assert_ok(fh_world_settle(world));
        break;
    case 2:
        assert_ok(fh_character_add_impulse(world, character, (fh_vec3){4, 6 * (float)amount, 0}));
        break;
    case 3:
        set_field(world, key, "walk.speed", 2 + 4 * amount);
        break;
    case 4:
        set_field(world, key, "height", 1 + amount);
        break;
    case 5:
        set_field(world, key, "weight", 0.5 + 3 * amount);
        set_field(world, key, "carries_characters", amount < 0.5);
        break;
    case 6:
        assert_ok(amount < 0.5 ? fh_character_attach(world, character, collider_in(world, ARENA_TURNTABLE))
                               : fh_character_detach(world, character));
        break;
    case 7:
        assert_ok(fh_character_set_input(world, character, &(fh_character_input){.fly = amount < 0.3}));
        break;
    case 8:
        assert_ok(fh_collider_teleport(world, crate, (fh_pos){3 + amount, 0.25, -3}, fh_quat_from_euler(0, amount, 0)));
        break;
    case 9:
        assert_ok(fh_collider_set_field(world, crate, amount < 0.5 ? "enabled" : "trigger",
                                        &(double){fmod(amount, 0.2) < 0.1}, 1));
        break;
    case 10:
        assert_ok(fh_character_set_input(world, character_in(world, GUARD),
                                         &(fh_character_input){.move = {(float)amount - 0.5F, 0, 0.1F}}));
        break;
    default:
        assert_ok(fh_character_set_yaw(world, character, (float)amount));
    }
}

static void every_kind_of_change_arrives_exactly(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        match_def def = match_default_def(4, LOSSY_LINK, seed);
        def.furnish = add_crate;
        match *m = match_create(&def);
        match_play(m, 2 * SECOND);
        fh_character_def guard = fh_default_character_def();
        guard.key = GUARD;
        fh_character_id character;
        assert_ok(fh_character_create(m->world, &guard, &character));
        fh_mover_id ball;
        assert_ok(fh_mover_create(m->world, &(fh_mover_def){{1, 0, 1}, BALL, guard.settings.mover}, &ball));
        uint64_t chance = seed;
        for (uint32_t tick = 0; tick < 10 * SECOND; tick++) {
            if (link_chance(&chance) < 0.2) {
                meddle(m, &chance);
            }
            fh_move roll = {.displacement = {0.03F * (float)fh_sin(tick * 0.02), -0.05F, 0}};
            assert_ok(fh_mover_move(m->world, ball, &roll, NULL));
            match_play(m, 1);
        }
        assert_ok(fh_mover_destroy(m->world, ball));
        stop_bots(m);
        match_play(m, SECOND);
        assert_one_world(m);
        assert_no_desync(m);
        match_destroy(m);
    }
}

static void a_collider_that_only_the_server_moves_carries_its_rider_on_every_screen(void **state) {
    (void)state;
    match_def def = match_default_def(2, LOSSY_LINK, 1);
    def.furnish = add_crate;
    match *m = begin_with(&def);
    put(m, 1, (fh_pos){3, 0.5, -3});
    match_play(m, SECOND);
    match_begin_counting(m);
    for (uint32_t tick = 0; tick < 4 * SECOND; tick++) {
        fh_pos place = {3, 1.25 - fh_cos(tick * 0.02), -3};
        assert_ok(
            fh_collider_move(m->world, collider_in(m->world, CRATE), place, fh_quat_from_euler(0, tick * 0.01, 0)));
        match_play(m, 1);
        for (uint32_t i = 0; i < 2; i++) {
            assert_near(pose_in(m, i, 1).position.y - collider_pose_in(m, i, CRATE).position.y, 0.25, 0.015);
        }
    }
    assert_int_equal(m->seats[0].tally.pops, 0);
    match_play(m, SECOND);
    assert_one_world(m);
    assert_no_desync(m);
    match_destroy(m);
}

static void a_collider_that_the_server_destroys_is_switched_off_even_for_one_who_joins_later(void **state) {
    (void)state;
    match_def def = match_default_def(2, LOSSY_LINK, 1);
    def.furnish = add_crate;
    match *m = begin_with(&def);
    match_hang_up(m, 1);
    assert_ok(fh_server_disconnect(m->server, 1));
    assert_ok(fh_collider_destroy(m->world, collider_in(m->world, CRATE)));
    match_play(m, SECOND);
    match_connect(m, 1, NULL);
    match_play(m, 2 * SECOND);
    for (uint32_t i = 0; i < 2; i++) {
        fh_collider_settings settings;
        assert_ok(fh_collider_get_settings(m->seats[i].world, collider_in(m->seats[i].world, CRATE), &settings));
        assert_false(settings.enabled);
    }
    assert_no_desync(m);
    match_destroy(m);
}

static void a_collider_that_the_server_moves_once_is_not_guessed_to_go_on(void **state) {
    (void)state;
    match_def def = match_default_def(1, CLEAN_LINK, 1);
    def.furnish = add_crate;
    match *m = begin_with(&def);
    /* One of the three moves is in the last tick of a snapshot. */
    for (uint32_t move = 1; move <= 3; move++) {
        fh_pos to = {3, 0.25 + move, -3};
        assert_ok(fh_collider_move(m->world, collider_in(m->world, CRATE), to, fh_quat_identity()));
        for (uint32_t tick = 0; tick < SECOND + 1; tick++) {
            match_play(m, 1);
            assert_at_most(collider_pose_in(m, 0, CRATE).position.y, to.y + 1e-4);
        }
    }
    match_destroy(m);
}

static void a_late_client_may_have_the_level_as_it_is_now(void **state) {
    (void)state;
    match *m = begin(2, LOSSY_LINK);
    match_hang_up(m, 1);
    assert_ok(fh_server_disconnect(m->server, 1));
    add_crate(m->world);
    add_crate(m->seats[1].world);
    match_play(m, 1);
    match_connect(m, 1, NULL);
    match_play(m, 2 * SECOND);
    assert_int_equal(client_state(m, 1).status, FH_CLIENT_PLAYING);
    assert_int_equal(client_state(m, 1).stats.desyncs, 0);
    match_destroy(m);
}

static void clip_times_are_a_client_s_own(void **state) {
    (void)state;
    match_def def = match_default_def(3, LOSSY_LINK, 1);
    match *m = match_create(&def);
    match_play(m, 2 * SECOND);
    fh_world *world = m->seats[0].world;
    set_field(world, 1, "animation.run_time", 0.5);
    set_field(world, 2, "animation.run_time", 0.25);
    set_field(m->world, 1, "animation.run_time", 2);
    set_field(m->world, 1, "walk.speed", 5);
    match_play(m, 3 * SECOND);
    assert_no_desync(m);
    assert_ok(fh_character_destroy(world, character_in(world, 3)));
    match_play(m, 2 * SECOND);
    assert_int_equal(client_state(m, 0).stats.desyncs, 1);
    assert_true(has_key(world, 3));
    assert_near(field_of(world, 1, "walk.speed"), 5, 0);
    assert_near(field_of(world, 1, "animation.run_time"), 0.5, 0);
    assert_near(field_of(world, 2, "animation.run_time"), 0.25, 0);
    match_destroy(m);
}

/* The client whose world is the context does one thing that the server does not. */
#define WRONG_TICK (3 * SECOND)

static void speed_up_on_one_client(fh_world *world, uint32_t tick, void *context) {
    arena_move_machines(world, tick, NULL);
    if (world == context && tick == WRONG_TICK) {
        set_field(world, 2, "walk.speed", 5);
    }
}

static void misplace_crate_on_one_client(fh_world *world, uint32_t tick, void *context) {
    arena_move_machines(world, tick, NULL);
    if (world == context && tick == WRONG_TICK) {
        assert_ok(fh_collider_teleport(world, collider_in(world, CRATE), (fh_pos){3, 0.5, -3}, fh_quat_identity()));
    }
}

static fh_desync desync_from(fh_tick_fn mistake) {
    match_def def = match_default_def(3, LOSSY_LINK, 1);
    def.furnish = add_crate;
    match *m = match_create(&def);
    fh_client_def wrong = fh_default_client_def();
    wrong.level = def.server.level;
    wrong.before_step = mistake;
    wrong.context = m->seats[0].world;
    match_connect(m, 0, &wrong);
    match_play(m, 5 * SECOND);
    fh_desync desync;
    assert_ok(fh_client_get_desync(m->seats[0].client, &desync));
    assert_between(desync.agreed_tick, WRONG_TICK - 3, WRONG_TICK - 1);
    assert_between(desync.tick, WRONG_TICK, WRONG_TICK + 2);
    assert_int_equal(player_of(m, 0).stats.desyncs, 1);
    assert_int_equal(player_of(m, 1).stats.desyncs, 0);
    stop_bots(m);
    match_play(m, SECOND);
    assert_one_world(m);
    match_destroy(m);
    return desync;
}

static void a_desync_names_its_tick_its_key_and_its_field_and_is_mended(void **state) {
    (void)state;
    fh_desync desync = desync_from(speed_up_on_one_client);
    assert_false(desync.of_collider);
    assert_int_equal(desync.key, 2);
    assert_string_equal(desync.field, "walk.speed");
    assert_near(desync.client_value, 5, 0);
    assert_near(desync.server_value, 3.756, 1e-6);

    desync = desync_from(misplace_crate_on_one_client);
    assert_true(desync.of_collider);
    assert_int_equal(desync.key, CRATE);
    assert_non_null(strstr(desync.field, "position"));
    assert_near(desync.client_value - desync.server_value, 0.25, 0);
}

static void a_collider_that_a_client_lacks_is_named_until_it_has_it(void **state) {
    (void)state;
    match *m = begin(1, LOSSY_LINK);
    add_crate(m->world);
    match_play(m, SECOND);
    fh_desync desync;
    assert_ok(fh_client_get_desync(m->seats[0].client, &desync));
    assert_int_equal(desync.key, CRATE);
    assert_string_equal(desync.field, "missing");
    add_crate(m->seats[0].world);
    match_play(m, SECOND);
    assert_one_world(m);
    match_destroy(m);
}

static const char *desync_field(const match *m) {
    fh_desync desync;
    assert_ok(fh_client_get_desync(m->seats[0].client, &desync));
    return desync.field;
}

static void add_block(fh_world *world, float width, bool fixed) {
    fh_collider_def def = fh_default_collider_def();
    assert_ok(fh_shape_create_box(world, &(fh_box_def){.size = {width, 4, 4}}, &def.shape));
    def.key = CRATE;
    def.fixed = fixed;
    assert_ok(fh_collider_create(world, &def, NULL));
}

static void a_desync_that_state_cannot_mend_is_named_and_hides_no_other(void **state) {
    (void)state;
    match *m = begin(1, LOSSY_LINK);
    add_block(m->world, 1, false);
    add_block(m->seats[0].world, 2, false);
    match_play(m, 2 * SECOND);
    assert_string_equal(desync_field(m), "shape");
    set_field(m->seats[0].world, 1, "walk.speed", 9);
    match_play(m, SECOND);
    assert_near(field_of(m->seats[0].world, 1, "walk.speed"), field_of(m->world, 1, "walk.speed"), 0);
    assert_at_least(client_state(m, 0).stats.desyncs, 6);
    match_destroy(m);
}

static void scenery_that_only_the_server_has_is_named(void **state) {
    (void)state;
    match *m = begin(1, LOSSY_LINK);
    put(m, 1, (fh_pos){-2, 0, 0});
    add_block(m->world, 1, true);
    m->seats[0].input.move.x = 1;
    match_play(m, 2 * SECOND);
    assert_string_equal(desync_field(m), "fixed");
    match_destroy(m);
}

static void the_game_says_who_is_relevant(void **state) {
    (void)state;
    match *m = begin(3, LOSSY_LINK);
    const fh_world *world = m->seats[0].world;
    assert_ok(fh_server_set_relevant(m->server, 0, (uint64_t[]){3, 3, 99}, 3));
    match_play(m, SECOND);
    assert_true(has_key(world, 1) && !has_key(world, 2) && has_key(world, 3));
    assert_ok(fh_server_set_relevant(m->server, 0, NULL, 0));
    match_play(m, SECOND);
    assert_one_world(m);
    match_destroy(m);
}

/* Those at the edge of a client's view run into others that it lacks. */
static void a_short_view_in_a_crowd_brings_no_desync(void **state) {
    (void)state;
    match_def def = match_default_def(12, LOSSY_LINK, 1);
    def.server.view_distance = 3;
    match *m = begin_with(&def);
    uint32_t hidden = 0;
    for (uint32_t tick = 0; tick < 8 * SECOND; tick++) {
        for (uint32_t i = 0; i < def.players; i++) {
            fh_pos at = position_in(m->world, i + 1);
            double goal = (tick / (3 * SECOND) + i) % 2 ? 2.0 : -2.0;
            m->seats[i].input.move = (fh_vec3){(float)round(goal - at.x), 0, (float)round(-at.z)};
        }
        match_play(m, 1);
        hidden += tick >= 3 * SECOND && !has_key(m->seats[tick % def.players].world, 1 + tick / 7 % def.players);
    }
    stop_bots(m);
    match_play(m, SECOND);
    for (uint64_t key = 2; key <= def.players; key++) {
        double apart = distance_between(position_in(m->world, 1), position_in(m->world, key));
        assert_true(has_key(m->seats[0].world, key) ? apart <= 3.3 : apart > 3);
    }
    assert_between(hidden, 10, 4 * SECOND);
    assert_no_desync(m);
    match_destroy(m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_change_arrives_exactly),
        cmocka_unit_test(a_collider_that_only_the_server_moves_carries_its_rider_on_every_screen),
        cmocka_unit_test(a_collider_that_the_server_destroys_is_switched_off_even_for_one_who_joins_later),
        cmocka_unit_test(a_collider_that_the_server_moves_once_is_not_guessed_to_go_on),
        cmocka_unit_test(a_late_client_may_have_the_level_as_it_is_now),
        cmocka_unit_test(clip_times_are_a_client_s_own),
        cmocka_unit_test(a_desync_names_its_tick_its_key_and_its_field_and_is_mended),
        cmocka_unit_test(a_collider_that_a_client_lacks_is_named_until_it_has_it),
        cmocka_unit_test(a_desync_that_state_cannot_mend_is_named_and_hides_no_other),
        cmocka_unit_test(scenery_that_only_the_server_has_is_named),
        cmocka_unit_test(the_game_says_who_is_relevant),
        cmocka_unit_test(a_short_view_in_a_crowd_brings_no_desync),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
