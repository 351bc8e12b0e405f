/* The rules of worlds that move: no path, no move; no faster than the cause; and the same aboard a ship. */
#include "stage.h"

/* The speed at which depth is given back to a default character. */
#define GIVE_BACK 3.0

static void set_sail(stage *s, fh_pos velocity) {
    for (int i = 0; i < s->part_count; i++) {
        fh_pos *own = &s->parts[i].velocity;
        *own = (fh_pos){own->x + velocity.x, own->y + velocity.y, own->z + velocity.z};
    }
}

static void set_passive(stage *s, const part *p) {
    fh_collider_settings settings = part_settings(s, p);
    settings.passive = true;
    set_part_settings(s, p, settings);
}

static void sidesteps_out_of_a_deep_squeeze_without_being_thrown(stage *s) {
    add_floor(s);
    add_box(s, 0.5, 1.5, 0, 2, -0.5, 0.5);
    add_box(s, -4.5, -0.5, 0.01, 2, -2, 2)->velocity.x = 1;
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 2);
    assert_true(w->state.crushed);
    assert_near(move_result(s, w).state.crush_depth / s->variant.scale, 1.6, 0.02);
    head(w, 90);
    run(s, 1);
    assert_at_most(w->seen.fastest, PACE + 2 + GIVE_BACK);
    assert_false(w->state.crushed);
    assert_stands_at(w, 0);
}

static void is_eased_out_from_under_a_slab_that_tips(stage *s) {
    add_slab(s, -30, 30, -3.1, -2.1);
    add_box(s, -5, 5, -0.2, 0.2, -5, 5)->spin.z = fh_radians(-5);
    walker *w = add_walker(s, 3, -2.1, 0);
    run(s, 4);
    assert_at_most(w->seen.fastest, 1 + GIVE_BACK + 4 * SKIN * s->variant.rate);
    assert_at_most(w->at.x, 1);
    assert_stands_at(w, -2.1);
}

static void a_ships_wall_holds_against_a_larger_ram(stage *s) {
    add_box(s, -1, 1, -0.2, 0, -1, 1);
    add_box(s, 1, 1.05, 0, 2, -1, 1);
    add_box(s, -9, -1, 0.01, 9, -9, 9)->velocity.x = 2;
    set_sail(s, (fh_pos){-7, 1, 3});
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 1.4);
    assert_true(w->state.crushed);
    assert_near(w->at.x + 7 * s->time, 0.7 - SKIN / 2, SKIN / 2 + 0.001);
    assert_near(w->at.z, 3 * s->time, 0.005);
}

/* The ram is the largest, and the cart is what the walker rides. Only the deck under the cart tells the ship. */
static void a_ships_wall_holds_for_one_who_rides_a_cart(stage *s) {
    add_box(s, -1, 1, -0.2, 0, -1, 1);
    add_box(s, 1, 1.05, 0, 2, -1, 1);
    add_box(s, -2, 2, 0.1, 0.2, -2, 2)->velocity.z = 0.2;
    add_box(s, -9, -1, 0.21, 9, -9, 9)->velocity.x = 2;
    set_sail(s, (fh_pos){-1.5, 0, 0});
    walker *w = add_walker(s, 0, 0.2, 0);
    for (int i = 0; i < 1.4 * s->variant.rate; i++) {
        (i % 20 ? tick : tick_with_rollback)(s);
        assert_at_most(w->at.x + 1.5 * s->time, 0.701);
    }
    assert_true(w->state.crushed);
    assert_near(w->at.x + 1.5 * s->time, 0.7 - SKIN / 2, SKIN / 2 + 0.001);
}

/* It has jumped out over the side, so nothing is under it. */
static void the_ship_that_it_last_rode_holds_against_a_larger_ram(stage *s) {
    add_box(s, -1, 0.2, -0.2, 0, -1, 1);
    add_box(s, 1, 1.05, 0, 6, -1, 1);
    add_box(s, -9, -1, 0.01, 9, -9, 9)->velocity.x = 4;
    set_sail(s, (fh_pos){-3, 0, 0});
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 0.1);
    jump(s, w);
    run(s, 0.55);
    assert_false(w->state.on_ground);
    assert_true(w->state.crushed);
    assert_near(w->at.x + 3 * s->time, 0.7 - SKIN / 2, SKIN / 2 + 0.001);
}

/* The ram has a foot that lies under the deck, so it is the lower of the two. */
static void a_cabin_holds_against_a_ram_that_reaches_under_its_floor(stage *s) {
    add_box(s, -1, 1, -0.2, 0, -1, 1);
    add_box(s, -1, 1, 2.5, 2.6, -1, 1);
    add_box(s, 1, 1.05, 0, 2.5, -1, 1);
    add_box(s, -9, -1, -2, 9, -9, 9)->velocity.x = 2;
    add_box(s, -9, 9, -2, -1, -9, 9)->velocity.x = 2;
    set_sail(s, (fh_pos){-1.5, 0, 0});
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 1.4);
    assert_true(w->state.crushed);
    assert_near(w->at.x + 1.5 * s->time, 0.7 - SKIN / 2, SKIN / 2 + 0.001);
}

/* The crate is hollow and is sunk in the floor. It is the lower of the two, but the cabin is the higher. */
static void a_cabin_holds_against_a_crate_that_it_stands_in(stage *s) {
    add_box(s, -1, 1, -0.2, 0, -1, 1);
    add_box(s, -1, 1, 4, 4.1, -1, 1);
    add_box(s, 1, 1.05, 0, 4, -1, 1);
    add_box(s, -9, -1, -1, 3, -9, 9)->velocity.x = 2;
    add_box(s, -9, 9, -1, -0.5, -9, 9)->velocity.x = 2;
    add_box(s, -9, 9, 2.5, 3, -9, 9)->velocity.x = 2;
    set_sail(s, (fh_pos){-1.5, 0, 0});
    walker *w = add_walker(s, 0, 0, 0);
    for (int i = 0; i < 1.4 * s->variant.rate; i++) {
        (i % 20 ? tick : tick_with_rollback)(s);
    }
    assert_true(w->state.crushed);
    assert_near(w->at.x + 1.5 * s->time, 0.7 - SKIN / 2, SKIN / 2 + 0.001);
}

static void a_ships_ceiling_holds_against_a_lift(stage *s) {
    add_box(s, -4, 4, -0.2, 0, -4, 4)->velocity.y = 2;
    add_box(s, -1, 1, 3, 3.1, -1, 1);
    set_sail(s, (fh_pos){5, 0, 0});
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 1);
    assert_true(w->state.crushed);
    assert_at_most(w->seen.upper.y, 1.2);
    assert_near(w->at.x, 5 * s->time, 0.005);
}

static void is_pushed_over_a_kerb_aboard_and_reports_the_step(stage *s) {
    add_floor(s);
    add_slab(s, 1, 30, 0, 0.3);
    add_box(s, -2, -1, 0.01, 5, -3, 3)->velocity.x = 2;
    set_sail(s, (fh_pos){0, 0, 4});
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 2);
    assert_int_equal(count_of_event(w, FH_EVENT_CRUSHED), 0);
    assert_int_equal(count_of_event(w, FH_EVENT_STEPPED), 1);
    assert_near(w->seen.stepped_height, 0.3, 0.03);
    assert_stands_at(w, 0.3);
}

static void a_fast_ram_does_not_push_it_through_a_moving_door(stage *s) {
    add_floor(s);
    add_box(s, 2, 2.02, 0.01, 3, -9, 9)->velocity.z = 1;
    add_box(s, -40, -1, 0.01, 3, -3, 3)->velocity.x = 20;
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 0.4);
    assert_true(w->state.crushed);
    assert_at_most(w->seen.upper.x, 1.7);
}

static void a_tumbling_box_pushes_no_further_than_it_moves(stage *s) {
    add_floor(s);
    fh_shape_id cube;
    assert_ok(fh_shape_create_box(s->world, &(fh_box_def){{0, 0, 0}, {0.3F, 0.3F, 0.3F}}, &cube));
    fh_collider_id box = add_shape(s, cube)->id;
    s->part_count--;
    assert_ok(fh_collider_teleport(s->world, box, stage_to_world(s, (fh_pos){-1, 1, 0}), s->rotation));
    walker *w = add_walker(s, 0, 0, 0);
    for (int i = 1; i <= 30; i++) {
        fh_quat turn = fh_quat_multiply(s->rotation, fh_quat_from_axis_angle((fh_vec3){0, 0, 1}, fh_radians(25 * i)));
        assert_ok(fh_collider_move(s->world, box, stage_to_world(s, (fh_pos){-1 + 0.1 * i, 1, 0}), turn));
        tick(s);
    }
    assert_int_equal(count_of_event(w, FH_EVENT_CRUSHED), 0);
    assert_at_most(w->seen.fastest / s->variant.rate, 0.2);
    assert_at_least(w->seen.lower.x, -0.001);
    assert_between(w->at.x, 2.4, 2.6);
}

static void add_cell(stage *s) {
    s->variant.hulls = true;
    add_floor(s);
    add_slab(s, -9, 9, 2.2, 3);
    add_slab(s, -2, -1, 0, 3);
    add_slab(s, 1, 2, 0, 3);
    add_box(s, -2, 2, 0, 3, 1, 2);
    add_box(s, -2, 2, 0, 3, -2, -1);
}

static void a_crate_that_appears_in_a_cell_crushes_it_there(stage *s) {
    add_cell(s);
    walker *w = add_walker(s, 0, 0, 0);
    const part *crate = add_box(s, -0.6, 0.6, 0, 1, -0.6, 0.6);
    run(s, 1);
    assert_true(w->state.crushed);
    assert_at_most(fmax(fabs(w->at.x), fabs(w->at.z)), 0.7);
    assert_stands_at(w, 0);
    fh_mover_id mover;
    fh_move_result tried;
    assert_ok(fh_character_get_mover(s->world, w->id, &mover));
    assert_ok(fh_mover_try_move(s->world, mover, &(fh_move){.mode = FH_MOVE_WALK}, 0, &tried));
    assert_near(tried.state.crush_depth, w->state.crush_depth, 0.001 * s->variant.scale);
    assert_ok(fh_collider_destroy(s->world, crate->id));
    assert_rests(s, w);
    assert_false(w->state.crushed);
}

static void is_not_spawned_through_the_roof_of_a_cell(stage *s) {
    add_cell(s);
    add_box(s, -0.6, 0.6, 0, 1, -0.6, 0.6);
    assert_at_most(add_walker(s, 0, 0, 0)->at.y, 0.4);
}

static void is_spawned_on_top_of_a_stack_that_buries_it(stage *s) {
    s->variant.hulls = true;
    for (int i = 0; i < 3; i++) {
        add_slab(s, -1, 1, 3 * i - 3, 3 * i);
        add_slab(s, -9, -1, 3 * i - 3, 3 * i);
        add_slab(s, 1, 9, 3 * i - 3, 3 * i);
    }
    add_box(s, -9, 9, -3, 6, 20, 21);
    add_box(s, -9, 9, -3, 6, -21, -20);
    assert_stands_at(add_walker(s, 0, 0.5, 0), 6);
}

static void cannot_enter_a_wall_behind_something_that_is_inside_it(stage *s) {
    add_floor(s);
    add_box(s, -9, 9, 0, 3, -1, -0.31);
    add_box(s, 0.5, 9, 0, 3, 0.1, 1);
    walker *w = add_walker(s, 0, 0, 0);
    add_triangles(s, (fh_pos[]){{-9, 0, 0.09}, {9, 0, 0.09}, {0, 9, 0.09}}, 1);
    head(w, 0);
    run(s, 0.4);
    assert_at_most(w->at.x, 0.25);
}

static void a_slow_turn_of_up_does_not_pierce_a_low_ceiling(stage *s) {
    add_triangles(s, (fh_pos[]){{-50, 0, -50}, {-50, 0, 90}, {90, 0, -50}, {-50, 1, -50}, {-50, 1, 90}, {90, 1, -50}},
                  2);
    fh_character_settings settings = plain_settings();
    settings.mover.height = 0.6F;
    settings.air.gravity = 0;
    settings.respawn.enabled = false;
    walker *w = add_walker_with(s, 0, 0.01, 0, settings);
    assert_ok(fh_character_set_up(s->world, w->id, vector_to_world(s, 1, 0, 0)));
    assert_ok(fh_character_get_settings(s->world, w->id, &settings));
    settings.mover.height *= 3;
    assert_ok(fh_character_set_settings(s->world, w->id, &settings));
    tick(s);
    assert_false(w->state.crouched);
    for (int i = 0; i <= 60; i++) {
        assert_ok(
            fh_character_set_up(s->world, w->id, vector_to_world(s, cos(FH_PI * i / 120), sin(FH_PI * i / 120), 0)));
        tick(s);
    }
    assert_at_least(w->at.y, -0.001);
    assert_at_most(w->at.y + w->state.height / s->variant.scale, 1.001);
}

static void a_passive_collider_blocks_and_carries_but_never_pushes(stage *s) {
    part *deck = add_box(s, -9, 9, -0.2, 0, -9, 9);
    deck->velocity.z = 1;
    set_passive(s, deck);
    part *lid = add_box(s, -0.5, 0.5, 2, 2.5, -9, 9);
    lid->velocity.y = -0.3;
    set_passive(s, lid);
    part *box = add_box(s, 1, 1.5, 0.01, 1, -9, 9);
    box->velocity.x = -0.9;
    set_passive(s, box);
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 1);
    assert_int_equal(count_of_event(w, FH_EVENT_CRUSHED), 0);
    assert_near(w->at.x, 0, 0.001);
    assert_near(w->at.z, s->time, 0.005);
    assert_stands_at(w, 0);
    head(w, 0);
    run(s, 0.06);
    assert_near(w->at.x, 0, 0.001);
}

/* In one step it slides along more panels than there are contacts, and then runs into the wall at their end. */
static void slide_along_panels(stage *s, double panel_speed) {
    add_floor(s);
    for (int i = 0; i < 3 * FH_MAX_CONTACTS; i++) {
        add_box(s, 0.25 * i - 1, 0.25 * i - 0.75, 0.01, 3, 0.31, 1)->velocity.z = -panel_speed;
    }
    const part *end = add_slab(s, 4.5, 5, 0, 3);
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 0.2);
    w->input = (fh_character_input){.root_motion = FH_ROOT_MOTION_LEVEL, .root_displacement = {5, 0, 1}};
    tick(s);
    assert_int_equal(move_result(s, w).contact_count, FH_MAX_CONTACTS);
    assert_true(w->state.on_wall);
    assert_int_equal(w->state.wall.collider.index, end->id.index);
}

static void reports_the_wall_that_it_met_fastest_when_its_contacts_overflow(stage *s) { slide_along_panels(s, 0); }
static void reports_that_wall_when_a_push_has_used_a_contact(stage *s) { slide_along_panels(s, 0.2); }

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(sidesteps_out_of_a_deep_squeeze_without_being_thrown),
        WALK(is_eased_out_from_under_a_slab_that_tips),
        WALK(a_ships_wall_holds_against_a_larger_ram),
        WALK(a_ships_wall_holds_for_one_who_rides_a_cart),
        WALK(the_ship_that_it_last_rode_holds_against_a_larger_ram),
        WALK(a_cabin_holds_against_a_ram_that_reaches_under_its_floor),
        WALK(a_cabin_holds_against_a_crate_that_it_stands_in),
        WALK(a_ships_ceiling_holds_against_a_lift),
        WALK(is_pushed_over_a_kerb_aboard_and_reports_the_step),
        WALK(a_fast_ram_does_not_push_it_through_a_moving_door),
        WALK(a_tumbling_box_pushes_no_further_than_it_moves),
        WALK(a_crate_that_appears_in_a_cell_crushes_it_there),
        WALK(is_not_spawned_through_the_roof_of_a_cell),
        WALK(is_spawned_on_top_of_a_stack_that_buries_it),
        WALK(cannot_enter_a_wall_behind_something_that_is_inside_it),
        WALK(a_slow_turn_of_up_does_not_pierce_a_low_ceiling),
        WALK(a_passive_collider_blocks_and_carries_but_never_pushes),
        WALK(reports_the_wall_that_it_met_fastest_when_its_contacts_overflow),
        WALK(reports_that_wall_when_a_push_has_used_a_contact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
