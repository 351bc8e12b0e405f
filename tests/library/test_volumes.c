/* Ladders, water and flight. */
#include "stage.h"

static walker *build_ladder(stage *s) {
    add_floor(s);
    add_slab(s, 2, 9, 0, 4);
    add_volume(s, FH_VOLUME_LADDER, 1.9, 2, 0, 4);
    return add_walker_with(s, 0, 0, 0, default_settings());
}

static void climbs_a_ladder_gets_off_at_its_top_and_climbs_back_down(stage *s) {
    walker *w = build_ladder(s);
    head(w, 0);
    run(s, 1.4);
    assert_int_equal(w->state.locomotion, FH_LOCOMOTION_CLIMBING);
    assert_int_equal(w->state.animation, FH_ANIMATION_CLIMB);
    halt(w);
    watch(w);
    run(s, 0.4);
    assert_at_most(record_span(w), 1e-4);
    double height = w->at.y;
    w->input.move.y = 1;
    run(s, 0.4);
    assert_near(w->at.y - height, 0.8, 0.002);
    run(s, 1.4);
    assert_stands_at(w, 4);
    assert_int_equal(w->state.locomotion, FH_LOCOMOTION_ON_FOOT);
    head(w, 0);
    run(s, 0.4);
    head(w, 180);
    w->input.move.x = -0.5F;
    watch(w);
    run(s, 6);
    assert_stands_at(w, 0);
    assert_at_most(w->at.x, 1);
    assert_at_most(w->seen.impact_speed, 3);
    assert_int_equal(count_of_event(w, FH_EVENT_CHANGED_LOCOMOTION), 2);
}

static void jumps_off_a_ladder(stage *s) {
    walker *w = build_ladder(s);
    head(w, 0);
    run(s, 1.4);
    halt(w);
    jump(s, w);
    run(s, 1.5);
    assert_stands_at(w, 0);
    assert_at_most(w->at.x, 0.5);
}

static void walks_past_a_ladder(stage *s) {
    walker *w = build_ladder(s);
    assert_ok(fh_character_teleport(s->world, w->id, stage_to_world(s, (fh_pos){1.69, 0, 0})));
    head(w, 85);
    run(s, 1);
    assert_stayed_down(w);
}

static void climbs_a_ladder_of_many_pieces_in_the_open(stage *s) {
    add_floor(s);
    add_slab(s, 2, 2.7, 3.8, 4);
    for (int i = 0; i < 50; i++) {
        int rung = i * 17 % 50;
        add_volume(s, FH_VOLUME_LADDER, 1.9, 2, 0.08 * rung, 0.08 * (rung + 1));
    }
    walker *w = add_walker_with(s, 1.68, 0, 0, default_settings());
    w->input.move.y = 1;
    double seconds = run(s, 1.6);
    assert_near(w->at.y, 2 * seconds, 0.01);
    assert_near(w->at.x, 1.68, 0.001);
    run(s, 1.2);
    assert_stands_at(w, 4);
}

static void takes_the_ladder_that_it_heads_for(stage *s) {
    add_floor(s);
    add_slab(s, 2, 9, 0, 4);
    part *sideways = add_volume(s, FH_VOLUME_LADDER, -0.2, 0, 0, 9);
    assert_ok(fh_collider_teleport(s->world, sideways->id, s->variant.origin, s->rotation));
    add_volume(s, FH_VOLUME_LADDER, 1.9, 2, 0, 4);
    walker *w = add_walker(s, 1, 0, 0);
    head(w, 0);
    run(s, 2.8);
    assert_stands_at(w, 4);
}

static void gets_on_and_off_a_ladder_that_ends_short_of_the_top(stage *s) {
    add_floor(s);
    add_slab(s, 2, 30, 0, 4);
    add_volume(s, FH_VOLUME_LADDER, 1.8, 2, 0, 3.67);
    walker *w = add_walker(s, 1, 0, 0);
    head(w, 0);
    run(s, 3);
    assert_stands_at(w, 4);
    head(w, 180);
    watch(w);
    run(s, 4);
    assert_stands_at(w, 0);
    assert_at_most(w->seen.impact_speed, 3);
}

static void run_off_the_top(stage *s, double ladder_top) {
    add_floor(s);
    add_slab(s, 2, 30, 0, 4);
    add_volume(s, FH_VOLUME_LADDER, 1.9, 2, 0, ladder_top);
    fh_character_settings settings = plain_settings();
    for (int i = 0; i < 4; i++) {
        settings.mover.flat_footed = i % 2;
        settings.walk.speed = i < 2 ? 1 : 9;
        head(add_walker_with(s, 2.5, 4, i, settings), 180);
    }
    run(s, 1.6);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(s->walkers[i].state.locomotion, FH_LOCOMOTION_CLIMBING);
        assert_between(s->walkers[i].at.y, 0.5, 3);
    }
}

static void catches_a_ladder_at_a_run_and_with_flat_feet(stage *s) { run_off_the_top(s, 4); }

static void catches_a_ladder_that_goes_on_above_the_ground(stage *s) { run_off_the_top(s, 5.2); }

static void walks_off_a_narrow_ledge_at_the_foot_of_a_ladder(stage *s) {
    add_floor(s);
    add_slab(s, 2, 9, 0, 9);
    add_slab(s, 1.65, 2, 0, 2);
    add_volume(s, FH_VOLUME_LADDER, 1.8, 2, 2, 9);
    walker *w = add_walker(s, 1.69, 2, 0);
    head(w, 180);
    run(s, 1);
    assert_stands_at(w, 0);
    assert_int_equal(count_of_event(w, FH_EVENT_CHANGED_LOCOMOTION), 0);
}

static void hangs_still_on_a_ladder_that_turns(stage *s) {
    walker *w = build_ladder(s);
    head(w, 0);
    run(s, 1.4);
    halt(w);
    fh_pos start = w->at;
    fh_collider_state ladder;
    assert_ok(fh_collider_get_state(s->world, s->parts[2].id, &ladder));
    s->parts[1].spin.y = 1.5;
    s->tick = 0;
    while (s->tick < 4 * s->variant.rate) {
        fh_quat turn = fh_quat_from_axis_angle(s->variant.up, 1.5 * (s->tick + 1) / s->variant.rate);
        assert_ok(fh_collider_move(s->world, s->parts[2].id, ladder.position, fh_quat_multiply(turn, ladder.rotation)));
        tick(s);
    }
    assert_int_equal(w->state.locomotion, FH_LOCOMOTION_CLIMBING);
    assert_near(w->at.x, start.x * cos(6), 0.005);
    assert_near(w->at.z, -start.x * sin(6), 0.005);
}

static void swims_in_water_of_many_pieces_as_in_one(stage *s) {
    for (int i = 0; i < 40; i++) {
        int layer = i / 2 * 7 % 20;
        add_volume(s, FH_VOLUME_WATER, i % 2 ? -9 : 0, i % 2 ? 0 : 9, -0.25 * (layer + 1), -0.25 * layer);
    }
    add_volume(s, FH_VOLUME_WATER, 15, 25, -5, 0);
    walker *on_seam = add_walker(s, 0, -4.5, 0);
    walker *in_one = add_walker(s, 20, -4.5, 0);
    for (int i = 0; i < 5 * s->variant.rate; i++) {
        tick(s);
        assert_near(on_seam->at.y, in_one->at.y, 0.001);
    }
    assert_near(on_seam->at.y, -0.7 * 1.8, 0.002);
}

static void leaves_a_pool_by_its_stairs(stage *s) {
    add_floor(s);
    add_stairs(s, 0.3, 0.4, 9);
    add_volume(s, FH_VOLUME_WATER, -9, 9, 0, 2.4);
    walker *w = add_walker_with(s, 0, 1, 0, default_settings());
    run(s, 1);
    head(w, 0);
    watch(w);
    run(s, 4);
    assert_stands_at(w, 2.7);
    assert_int_equal(count_of_event(w, FH_EVENT_CHANGED_LOCOMOTION), 1);
}

/* The surface is at 0, the bottom at -5, and a beach rises toward -X. */
static walker *build_pool(stage *s) {
    add_slab(s, -30, 30, -6, -5);
    add_slab(s, 3, 30, -5, 0.4);
    add_prism(s, (corner[]){{-1, -5}, {-12, 0.5}, {-30, 0.5}, {-30, -5}}, 4);
    add_volume(s, FH_VOLUME_WATER, -12, 3, -5, 0);
    return add_walker_with(s, 1, 2, 0, default_settings());
}

static void falls_in_floats_dives_and_jumps_out(stage *s) {
    walker *w = build_pool(s);
    run(s, 6);
    assert_int_equal(w->state.animation, FH_ANIMATION_SWIM);
    assert_int_equal(count_of_event(w, FH_EVENT_CHANGED_LOCOMOTION), 1);
    assert_near(w->at.y, -0.7 * 1.8, 0.002);
    w->input.move.y = 1;
    watch(w);
    run(s, 0.6);
    assert_at_most(record_span(w), 0.002);
    w->input.move.y = -1;
    run(s, 3);
    assert_near(w->at.y, -5 + SKIN / 2, SKIN / 2);
    jump(s, w);
    head(w, 0);
    run(s, 5);
    assert_int_equal(count_of_event(w, FH_EVENT_JUMPED), 0);
    assert_near(w->at.x, 2.7, SKIN);
    jump(s, w);
    run(s, 1);
    assert_stands_at(w, 0.4);
}

static void swims_to_a_beach_and_wades_out(stage *s) {
    walker *w = build_pool(s);
    run(s, 4);
    head(w, 180);
    watch(w);
    run(s, 9);
    assert_stands_at(w, 0.5);
    assert_int_equal(count_of_event(w, FH_EVENT_CHANGED_LOCOMOTION), 1);
}

static void drifts_with_a_current(stage *s) {
    walker *w = build_pool(s);
    fh_surface current = plain_surface();
    current.conveyor.x = 1.5F;
    set_surface(s, &s->parts[3], current);
    run(s, 1);
    double start = w->at.z;
    run(s, 1);
    assert_near(w->at.z - start, 1.5, 0.005);
}

static void flies_hovers_slides_along_a_ceiling_and_drops(stage *s) {
    add_floor(s);
    add_slab(s, -30, 30, 5, 6);
    walker *w = add_walker(s, 0, 0, 0);
    w->input.fly = true;
    w->input.move = (fh_vec3){0.6F, 0.8F, 0};
    run(s, 2);
    assert_int_equal(w->state.animation, FH_ANIMATION_FLY);
    assert_near(w->seen.upper.y, 3.2 - SKIN / 2, SKIN / 2);
    assert_near(w->at.x, 3.6 * (2 - 0.25), 0.005);
    halt(w);
    run(s, 1.4);
    watch(w);
    run(s, 1);
    assert_at_most(record_span(w), 1e-5);
    w->input.fly = false;
    run(s, 1);
    assert_stands_at(w, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(climbs_a_ladder_gets_off_at_its_top_and_climbs_back_down),
        WALK(jumps_off_a_ladder),
        WALK(walks_past_a_ladder),
        WALK(climbs_a_ladder_of_many_pieces_in_the_open),
        WALK(takes_the_ladder_that_it_heads_for),
        WALK(gets_on_and_off_a_ladder_that_ends_short_of_the_top),
        WALK(catches_a_ladder_at_a_run_and_with_flat_feet),
        WALK(catches_a_ladder_that_goes_on_above_the_ground),
        WALK(walks_off_a_narrow_ledge_at_the_foot_of_a_ladder),
        WALK(hangs_still_on_a_ladder_that_turns),
        WALK(swims_in_water_of_many_pieces_as_in_one),
        WALK(leaves_a_pool_by_its_stairs),
        WALK(falls_in_floats_dives_and_jumps_out),
        WALK(swims_to_a_beach_and_wades_out),
        WALK(drifts_with_a_current),
        WALK(flies_hovers_slides_along_a_ceiling_and_drops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
