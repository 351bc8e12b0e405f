/* The mover on its own: the options of a move, and a try of one. */
#include "stage.h"

typedef struct body {
    stage *stage;
    fh_mover_id id;
    fh_move_result result;
    fh_pos at;
} body;

static body add_body(stage *s, double x, double y, double z) {
    body b = {.stage = s};
    fh_character_settings settings = plain_settings();
    settings.mover.collide_movers = false;
    assert_ok(fh_character_get_mover(s->world, add_walker_with(s, x, y, z, settings)->id, &b.id));
    assert_ok(fh_world_begin_tick(s->world, 1.0F / (float)s->variant.rate));
    return b;
}

static void move_by(body *b, fh_move move, double x, double y, double z) {
    move.displacement = vector_to_world(b->stage, x, y, z);
    assert_ok(fh_mover_move(b->stage->world, b->id, &move, &b->result));
    b->at = stage_from_world(b->stage, b->result.state.position);
}

static void a_step_keeps_the_contacts_before_it(stage *s) {
    add_floor(s);
    const part *wall = add_box(s, -5, 0.2, 0, 3, 0.31, 1);
    add_slab(s, 0.9, 9, 0, 0.2);
    body b = add_body(s, -0.3, 0, 0);
    move_by(&b, fh_default_move(), 1.3, 0, 0.3);
    assert_true(b.result.hit_wall && b.result.stepped);
    assert_int_equal(b.result.contact_count, 1);
    assert_int_equal(b.result.contacts[0].collider.index, wall->id.index);
}

static void a_try_gives_what_the_move_would_and_changes_nothing(stage *s) {
    add_floor(s);
    add_stairs(s, 0.2, 0.4, 3);
    add_slab(s, 4, 5, 0, 9);
    add_volume(s, FH_VOLUME_WATER, 1, 2, 0, 1);
    body b = add_body(s, 0, 0, 0);
    uint64_t hash = fh_world_hash(s->world);
    fh_move move = {.displacement = vector_to_world(s, 6, 0, 1), .crouch = true};
    fh_move_result tried;
    assert_ok(fh_mover_try_move(s->world, b.id, &move, 0, &tried));
    assert_int_equal(fh_world_hash(s->world), hash);
    assert_int_equal(fh_mover_try_move(s->world, b.id, &move, 1, &tried), FH_ERROR_INVALID);
    move_by(&b, move, 6, 0, 1);
    assert_memory_equal(&tried.state.position, &b.result.state.position, sizeof(fh_pos));
    assert_true(tried.hit_wall && tried.state.crouched);
    assert_near(b.at.x, 3.7 - SKIN / 2, SKIN / 2);
}

static void steps_in_the_air_and_in_flight_only_if_asked(stage *s) {
    add_slab(s, 1, 9, -9, 0.34);
    add_box(s, 1, 9, -9, 0.4, 5, 20);
    for (int i = 0; i < 6; i++) {
        fh_move move = {.mode = i % 2 ? FH_MOVE_FLY : FH_MOVE_WALK, .steps = i >= 2};
        body b = add_body(s, 0, 0, 2 * i - (i < 4 ? 6 : 0));
        for (int k = 0; k < 20; k++) {
            move_by(&b, move, 0.1, 0, 0);
        }
        bool gets_up = i == 2 || i == 3;
        assert_near(b.at.x, gets_up ? 2 : 0.7, 0.01);
        assert_near(b.at.y, gets_up ? 0.34 : 0, SKIN);
    }
}

static void without_the_snap_it_leaves_a_crest_along_the_slope(stage *s) {
    add_floor(s);
    add_ramp(s, 1, 2, 20);
    add_slab(s, 3, 30, 0, 2 * tan_degrees(20));
    body b = add_body(s, 0, 0, 0);
    move_by(&b, (fh_move){.no_snap = true}, 2.5, 0, 0);
    assert_true(b.result.state.on_ground);
    move_by(&b, (fh_move){.no_snap = true}, 1.5, 0, 0);
    assert_false(b.result.state.on_ground);
    assert_near(b.at.y, 3 * tan_degrees(20) + 0.026, 0.005);
}

static void a_crouch_in_the_air_can_lift_the_feet(stage *s) {
    add_floor(s);
    body b = add_body(s, 0, 2, 0);
    move_by(&b, (fh_move){.crouch = true, .lift_feet = true}, 0, 0, 0);
    assert_near(b.at.y, 2.81, 0.001);
    move_by(&b, (fh_move){.lift_feet = true}, 0, 0, 0);
    assert_near(b.at.y, 2, 0.001);
    move_by(&b, (fh_move){.crouch = true, .lift_feet = true}, 0, -2.7, 0);
    move_by(&b, (fh_move){.lift_feet = true}, 0, 0, 0);
    assert_false(b.result.state.crouched);
    assert_near(b.at.y, SKIN / 2, SKIN / 2);
}

static void attached_to_a_turning_hold_a_jump_lands_where_it_began(stage *s) {
    part *deck = add_box(s, -6, 6, -0.2, 0, -6, 6);
    deck->spin.y = FH_PI / 4;
    walker *w = add_walker(s, 4, 0, 0);
    fh_mover_id mover;
    assert_ok(fh_character_get_mover(s->world, w->id, &mover));
    assert_ok(fh_mover_attach(s->world, mover, deck->id));
    jump(s, w);
    run(s, 2 - s->time);
    assert_at_least(w->seen.upper.y, 2.4);
    assert_near(w->at.x, 0, 0.005);
    assert_near(w->at.z, -4, 0.005);
    assert_ok(fh_mover_detach(s->world, mover));
    jump(s, w);
    run(s, 1);
    assert_at_least(hypot(w->at.x, w->at.z), 4.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(a_step_keeps_the_contacts_before_it),
        WALK(a_try_gives_what_the_move_would_and_changes_nothing),
        WALK(steps_in_the_air_and_in_flight_only_if_asked),
        WALK(without_the_snap_it_leaves_a_crest_along_the_slope),
        WALK(a_crouch_in_the_air_can_lift_the_feet),
        WALK(attached_to_a_turning_hold_a_jump_lands_where_it_began),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
