/* Walks through each recipe of docs/recipes.md, with a rollback in the middle. */
#include "recipes/dash.h"
#include "recipes/grapple.h"
#include "recipes/ground_pound.h"
#include "recipes/portal.h"
#include "recipes/seat.h"
#include "recipes/stomp.h"
#include "recipes/swing.h"
#include "testing.h"

#define SECOND 60
#define TICK (1.0F / SECOND)
#define GRAVITY 28.8
#define GAP 0.01 /* m. The capsule's gap, and a little more. */

static const fh_vec3 UP = {0, 1, 0};

/* All that a rollback must put back outside the world is in here. */
typedef struct game game;
struct game {
    fh_world *world;
    fh_character_id hero;
    fh_character_input input;
    fh_character_state state;
    int tick;
    void (*before_step)(game *g, fh_character_input *input);
    void (*after_step)(game *g, const fh_character_state *before);
    fh_collider_id prop;
    double highest;
    int count; /* Of stomps or of passages. */
    fh_mover_id stomped;
};

static fh_collider_id add_box(game *g, fh_pos center, fh_vec3 size) {
    fh_collider_def def = fh_default_collider_def();
    fh_collider_id made;
    def.position = center;
    assert_ok(fh_shape_create_box(g->world, &(fh_box_def){.size = size}, &def.shape));
    assert_ok(fh_collider_create(g->world, &def, &made));
    return made;
}

static fh_character_id add_character(game *g, fh_pos feet) {
    fh_character_def def = fh_default_character_def();
    fh_character_id made;
    def.position = feet;
    assert_ok(fh_character_create(g->world, &def, &made));
    return made;
}

static fh_character_state state_of(const game *g, fh_character_id character) {
    fh_character_state state;
    assert_ok(fh_character_get_state(g->world, character, &state));
    return state;
}

static void put_hero(game *g, fh_pos feet) {
    assert_ok(fh_character_teleport(g->world, g->hero, feet));
    g->state = state_of(g, g->hero);
}

static void take_away_air_drag(game *g) {
    fh_character_settings settings;
    assert_ok(fh_character_get_settings(g->world, g->hero, &settings));
    settings.air.acceleration = 10;
    assert_ok(fh_character_set_settings(g->world, g->hero, &settings));
}

static int begin(void **state) {
    game *g = test_calloc(1, sizeof *g);
    *state = g;
    assert_ok(fh_world_create(NULL, &g->world));
    add_box(g, (fh_pos){0, -1, 0}, (fh_vec3){400, 2, 400});
    g->hero = add_character(g, (fh_pos){0, 0, 0});
    assert_ok(add_dash(g->world));
    assert_ok(add_ground_pound(g->world));
    assert_ok(add_grapple(g->world));
    return 0;
}

static int end(void **state) {
    game *g = *state;
    fh_world_destroy(g->world);
    test_free(g);
    return 0;
}

static void play(game *g, int ticks) {
    for (int i = 0; i < ticks; i++) {
        fh_character_input input = g->input;
        fh_character_state before = state_of(g, g->hero);
        g->tick++;
        if (g->before_step) {
            g->before_step(g, &input);
        }
        assert_ok(fh_character_set_input(g->world, g->hero, &input));
        assert_ok(fh_world_step(g->world, TICK));
        if (g->after_step) {
            g->after_step(g, &before);
        }
        g->state = state_of(g, g->hero);
        g->highest = fmax(g->highest, g->state.position.y);
    }
}

/* Plays, goes astray, rolls back, and plays again to the same bits. */
static void play_with_rollback(game *g, int ticks) {
    static uint8_t bytes[8192];
    size_t size = 0;
    game then = *g;
    assert_ok(fh_world_save(g->world, bytes, sizeof bytes, &size));
    play(g, ticks);
    uint64_t hash = fh_world_hash(g->world);
    g->input = (fh_character_input){.move = {0, 0, 1}, .jump = true};
    play(g, 2 * SECOND);
    *g = then;
    assert_ok(fh_world_restore(g->world, bytes, size));
    play(g, ticks);
    assert_true(fh_world_hash(g->world) == hash);
}

static void press(game *g, uint32_t button) {
    g->input.buttons = button;
    play(g, 1);
    g->input.buttons = 0;
}

static void a_dash_goes_its_length_and_cools_down(void **state) {
    game *g = *state;
    g->input.move.x = 1;
    press(g, DASH_BUTTON);
    g->input.move.x = 0;
    play(g, 4);
    assert_int_equal(g->state.animation, FH_ANIMATION_CUSTOM);
    play_with_rollback(g, 20);
    assert_near(g->state.position.x, 4, 1e-4);
    assert_true(g->state.on_ground);
    press(g, DASH_BUTTON);
    assert_int_equal(g->state.mode, 0);

    play(g, SECOND);
    put_hero(g, (fh_pos){0, 5, 0});
    press(g, DASH_BUTTON);
    play(g, 11);
    assert_near(g->state.position.x, 4, 1e-4);
    assert_near(g->state.position.y, 5, 1e-4);

    play(g, SECOND);
    add_box(g, (fh_pos){6, 1, 0}, (fh_vec3){0.02F, 2, 9});
    press(g, DASH_BUTTON);
    play(g, SECOND);
    assert_near(g->state.position.x, 5.69, GAP);
}

static void a_dash_follows_stairs(void **state) {
    game *g = *state;
    for (int i = 0; i < 8; i++) {
        add_box(g, (fh_pos){11 + 0.3 * i, 0.1 + 0.2 * i, 0}, (fh_vec3){20, 0.2F, 5});
    }
    g->input.move.x = 1;
    press(g, DASH_BUTTON);
    play(g, 11);
    assert_near(g->state.position.x, 4, 1e-3);
    assert_near(g->state.position.y, 1.6, GAP);
}

static void shock(game *g, const fh_character_state *before) {
    (void)before;
    send_shock_wave(g->world, g->hero);
}

static void a_ground_pound_throws_those_who_are_near(void **state) {
    game *g = *state;
    fh_character_id near = add_character(g, (fh_pos){2, 0, 0});
    fh_character_id far = add_character(g, (fh_pos){-4, 0, 0});
    g->after_step = shock;
    press(g, POUND_BUTTON);
    assert_int_equal(g->state.mode, 0);
    put_hero(g, (fh_pos){0, 3, 0});
    play(g, SECOND);
    assert_near(state_of(g, near).position.x, 2, 0);

    put_hero(g, (fh_pos){0, 6, 0});
    g->input.move.z = 1;
    press(g, POUND_BUTTON);
    play(g, 11);
    assert_near(g->state.position.y, 6, 1e-4);
    play_with_rollback(g, 12);
    assert_true(g->state.on_ground);
    assert_near(g->state.position.z, 0, 0);
    play(g, 2 * SECOND);
    assert_int_equal(g->state.mode, 0);
    assert_near(state_of(g, near).position.x, 2 + SHOCK_SPEED * (2 * SHOCK_SPEED / GRAVITY + 0.2), 0.15);
    assert_near(state_of(g, far).position.x, -4, 0);
}

static void water_ends_a_ground_pound(void **state) {
    game *g = *state;
    fh_collider_id pool = add_box(g, (fh_pos){0, 10, 0}, (fh_vec3){9, 20, 9});
    fh_collider_settings water = fh_default_collider_def().settings;
    water.trigger = true;
    water.volume = FH_VOLUME_WATER;
    assert_ok(fh_collider_set_settings(g->world, pool, &water));
    put_hero(g, (fh_pos){0, 25, 0});
    press(g, POUND_BUTTON);
    play(g, SECOND);
    assert_int_equal(g->state.locomotion, FH_LOCOMOTION_SWIMMING);
    assert_at_least(g->state.position.y, 5);
}

static void count_stomps(game *g, const fh_character_state *before) {
    (void)before;
    fh_mover_id victim = stomp(g->world, g->hero);
    g->stomped = victim.generation ? victim : g->stomped;
    g->count += victim.generation != 0;
}

static void a_stomp_bounces_off_a_head_and_not_off_a_side(void **state) {
    game *g = *state;
    fh_character_id enemy = add_character(g, (fh_pos){1, 0, 0});
    g->after_step = count_stomps;
    g->input.move.x = 1;
    play(g, SECOND / 2);
    assert_true(g->state.on_wall);
    assert_int_equal(g->count, 0);

    g->input.move.x = 0;
    assert_ok(fh_character_stop(g->world, g->hero));
    put_hero(g, (fh_pos){1.1, 2.5, 0});
    play(g, 5);
    play_with_rollback(g, 35);
    assert_int_equal(g->count, 1);
    assert_between(g->highest - STOMP_BOUNCE * STOMP_BOUNCE / (2 * GRAVITY), 1.79, 1.9);
    fh_character_id victim;
    assert_ok(fh_mover_get_character(g->world, g->stomped, &victim));
    assert_true(state_of(g, victim).key == state_of(g, enemy).key);
}

/* One lies level and faces up. The other is upright and faces +X. */
static void fling(game *g, const fh_character_state *before) {
    portal in = {{0, 5, 0}, fh_quat_between((fh_vec3){0, 0, 1}, UP), 1};
    portal out = {{50, 30, 0}, fh_quat_from_axis_angle(UP, FH_PI / 2), 1};
    g->count += use_portal(g->world, g->hero, before, &in, &out) || use_portal(g->world, g->hero, before, &out, &in);
}

static void a_portal_turns_a_fall_into_a_flight(void **state) {
    game *g = *state;
    take_away_air_drag(g);
    g->after_step = fling;
    put_hero(g, (fh_pos){1.2, 14.1, 0});
    play(g, 2 * SECOND);
    assert_int_equal(g->count, 0);

    put_hero(g, (fh_pos){0, 14.1, 0});
    play(g, 40);
    play_with_rollback(g, 11 + SECOND);
    assert_int_equal(g->count, 1);
    assert_near(g->state.world_velocity.x, sqrt(2 * GRAVITY * 10), GRAVITY * TICK + 1e-3);
    assert_near(g->state.position.x, 50 + 24, 1.5);
    assert_near(g->state.position.z, 0, 1e-3);
}

/* Both are upright: one faces -X and the other +Z. */
static void turn_a_corner(game *g, const fh_character_state *before) {
    portal in = {{3, 1, 0}, fh_quat_from_axis_angle(UP, -FH_PI / 2), 1};
    portal out = {{50, 1, 0}, fh_quat_identity(), 1};
    g->count += use_portal(g->world, g->hero, before, &in, &out);
}

static void a_portal_turns_a_walk(void **state) {
    game *g = *state;
    g->after_step = turn_a_corner;
    g->input.move.x = 1;
    while (g->count == 0 && g->tick < 2 * SECOND) {
        play(g, 1);
    }
    assert_near(g->state.position.x, 50, 1e-3);
    assert_near(g->state.facing.z, 1, 1e-4);
    assert_near(g->state.velocity.z, 3.756, 0.01);
    play(g, 1);
    assert_true(g->state.on_ground);
}

static const fh_pos ROPE_ANCHOR = {0, 12, 0};

static void hold_the_rope(game *g, fh_character_input *input) { swing(g->world, g->hero, ROPE_ANCHOR, 5, TICK, input); }

static void a_swing_keeps_its_height_and_its_speed_when_let_go(void **state) {
    game *g = *state;
    take_away_air_drag(g);
    g->before_step = hold_the_rope;
    put_hero(g, (fh_pos){-4, 12 - 3 - 1.8, 0});
    double start = g->state.position.y;
    play(g, SECOND);
    play_with_rollback(g, 9 * SECOND);
    g->highest = 0;
    for (int tick = 0; tick < 3 * SECOND; tick++) {
        play(g, 1);
        assert_near(length(from_to(ROPE_ANCHOR, moved(g->state.position, scaled(UP, 1.8F)))), 5, 1e-3);
    }
    assert_near(g->highest, start, 0.01);

    while (g->state.velocity.x < 10.6F && g->tick < 20 * SECOND) {
        play(g, 1);
    }
    g->before_step = NULL;
    play(g, SECOND / 3);
    assert_near(g->state.world_velocity.x, sqrt(2 * GRAVITY * 2), 0.15);
}

static void fly_the_blimp(game *g, fh_character_input *input) {
    (void)input;
    assert_ok(fh_collider_move(g->world, g->prop, (fh_pos){3.0 * g->tick / SECOND, 12.5, 0}, fh_quat_identity()));
}

static void a_grapple_hoists_and_tows_until_its_anchor_is_gone(void **state) {
    game *g = *state;
    g->prop = add_box(g, (fh_pos){0, 12.5, 0}, (fh_vec3){4, 1, 4});
    g->before_step = fly_the_blimp;
    g->input.axes[0] = 1;
    press(g, GRAPPLE_BUTTON);
    assert_int_equal(g->state.mode, 0);
    play(g, 1);

    g->input = (fh_character_input){.buttons = GRAPPLE_BUTTON, .axes = {0, 1, 0}};
    play(g, SECOND);
    assert_int_equal(g->state.mode, GRAPPLE_MODE);
    assert_near(g->state.position.y, REEL_SPEED, 0.3);
    play_with_rollback(g, 4 * SECOND);
    grapple_state hook;
    fh_pos anchor = {0, 0, 0};
    assert_ok(fh_character_get_mode_state(g->world, g->hero, GRAPPLE_MODE, &hook, sizeof hook));
    assert_true(find_anchor(g->world, &hook, &anchor));
    assert_near(anchor.x, 15, 0.1);
    assert_at_most(length(from_to(anchor, moved(g->state.position, scaled(UP, 1.5F)))), SHORTEST_ROPE + 1e-3);

    g->before_step = NULL;
    assert_ok(fh_collider_destroy(g->world, g->prop));
    play(g, 2 * SECOND);
    assert_int_equal(g->state.mode, 0);
    assert_true(g->state.on_ground);
}

static void a_snagged_grapple_stores_no_speed(void **state) {
    game *g = *state;
    add_box(g, (fh_pos){0, 20, 0}, (fh_vec3){4, 1, 4});
    g->input = (fh_character_input){.buttons = GRAPPLE_BUTTON, .axes = {0, 1, 0}};
    play(g, 1);
    fh_collider_id snag = add_box(g, (fh_pos){0, 4, 0}, (fh_vec3){4, 1, 4});
    play(g, 3 * SECOND);
    assert_ok(fh_collider_destroy(g->world, snag));
    play(g, 2);
    assert_between(g->state.world_velocity.y, 1, MOST_STRETCH / TICK + 1e-2);
}

static const fh_vec3 SEAT = {0.6F, 0.3F, 0.5F};

/* Round a bend of 20 m at 15 m/s, over bumps that are sharper than a fall. */
static void drive(game *g, fh_character_input *input) {
    double angle = 0.75 * g->tick / SECOND;
    fh_pos at = {20 - 20 * fh_cos(angle), 1 + 0.3 * fh_sin(g->tick / 4.0), 20 * fh_sin(angle)};
    assert_ok(fh_collider_move(g->world, g->prop, at, fh_quat_from_axis_angle(UP, angle)));
    *input = seated_input(g->world, g->hero, *input);
}

static void ride_a_seat(game *g, fh_vec3 seat, uint32_t mask) {
    g->prop = add_box(g, (fh_pos){0, 1, 0}, (fh_vec3){2, 0.4F, 4});
    fh_collider_settings settings = fh_default_collider_def().settings;
    settings.mask = mask;
    assert_ok(fh_collider_set_settings(g->world, g->prop, &settings));
    assert_ok(sit_down(g->world, g->hero, g->prop, seat));
    g->before_step = drive;
    g->input.move.x = 1;
    play(g, SECOND);
    play_with_rollback(g, 4 * SECOND);
    fh_collider_state car;
    assert_ok(fh_collider_get_state(g->world, g->prop, &car));
    assert_at_most(length(from_to(moved(car.position, fh_quat_rotate(car.rotation, seat)), g->state.position)), GAP);
    assert_near(dot(g->state.facing, fh_quat_rotate(car.rotation, (fh_vec3){0, 0, 1})), 1, 1e-3);

    g->input = (fh_character_input){.jump = true};
    play(g, 2);
    assert_int_equal(g->state.attached_to.generation, 0);
    assert_near(length(level(g->state.world_velocity, UP)), 15, 0.6);
    play(g, 3 * SECOND);
    assert_near(g->state.position.y, 0, GAP);
}

static void a_seat_holds_above_the_deck(void **state) { ride_a_seat(*state, SEAT, FH_ALL_LAYERS); }
static void a_seat_holds_on_the_deck(void **state) {
    ride_a_seat(*state, (fh_vec3){SEAT.x, 0.2F, SEAT.z}, FH_ALL_LAYERS);
}
static void a_seat_holds_inside_the_vehicle(void **state) { ride_a_seat(*state, (fh_vec3){SEAT.x, -0.3F, SEAT.z}, 2); }

#define WALK(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(a_dash_goes_its_length_and_cools_down),
        WALK(a_dash_follows_stairs),
        WALK(a_ground_pound_throws_those_who_are_near),
        WALK(water_ends_a_ground_pound),
        WALK(a_stomp_bounces_off_a_head_and_not_off_a_side),
        WALK(a_portal_turns_a_fall_into_a_flight),
        WALK(a_portal_turns_a_walk),
        WALK(a_swing_keeps_its_height_and_its_speed_when_let_go),
        WALK(a_grapple_hoists_and_tows_until_its_anchor_is_gone),
        WALK(a_snagged_grapple_stores_no_speed),
        WALK(a_seat_holds_above_the_deck),
        WALK(a_seat_holds_on_the_deck),
        WALK(a_seat_holds_inside_the_vehicle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
