/* Jumps, falls and high speed. */
#include "stage.h"

static void jumps_once_for_one_press(stage *s) {
    add_floor(s);
    walker *w = add_walker_with(s, 0, 0, 0, default_settings());
    w->input.jump = true;
    run(s, 2);
    assert_near(w->seen.upper.y, 2.5, 0.02);
    assert_near(w->seen.air_ticks / (double)s->variant.rate, 0.833, 1.01 / s->variant.rate);
    assert_near(w->seen.impact_speed, 12, 0.02);
    assert_int_equal(count_of_event(w, FH_EVENT_JUMPED), 1);
    assert_int_equal(count_of_event(w, FH_EVENT_LEFT_GROUND), 1);
    assert_int_equal(count_of_event(w, FH_EVENT_LANDED), 1);
}

static void falls_at_once_from_a_ceiling(stage *s) {
    add_floor(s);
    add_slab(s, -5, 5, 2.6, 3);
    walker *w = add_walker(s, 0, 0, 0);
    jump(s, w);
    run(s, 0.4);
    assert_near(w->seen.upper.y, 0.8 - SKIN / 2, SKIN / 2);
    assert_stands_at(w, 0);
    assert_int_equal(count_of_event(w, FH_EVENT_HIT_CEILING), 1);
}

static void jumps_as_high_against_a_wall_of_blocks(stage *s) {
    add_floor(s);
    for (int i = 0; i < 14; i++) {
        add_slab(s, 0.5, 2, i * 0.4, (i + 1) * 0.4);
    }
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 0.3);
    jump(s, w);
    run(s, 0.9);
    assert_near(w->seen.upper.y, 2.5, 0.02);
    assert_stands_at(w, 0);
}

static void mounts_a_ledge_within_its_jump_and_none_beyond(stage *s) {
    add_floor(s);
    add_slab(s, 0.5, 30, 0, 2.4);
    add_slab(s, 3, 30, 0, 5.3);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    for (int i = 0; i < 3; i++) {
        jump(s, w);
        run(s, 1.2);
        assert_stands_at(w, 2.4);
    }
}

static void lands_on_a_thin_floor_at_terminal_speed(stage *s) {
    add_triangles(s, (fh_pos[]){{-5, 0, -5}, {5, 0, -5}, {0, 0, 5}}, 1);
    walker *w = add_walker(s, 0, 400, 0);
    run(s, 6);
    assert_at_least(w->seen.lower.y, 0);
    assert_stands_at(w, 0);
    assert_near(w->seen.impact_speed, 120, 0.01);
}

static void stops_at_a_thin_wall_at_any_speed(stage *s) {
    add_floor(s);
    add_triangles(s, (fh_pos[]){{20, 0, -9}, {20, 0, 9}, {20, 15, 0}}, 1);
    fh_character_settings settings = plain_settings();
    settings.walk.speed = 900;
    settings.mover.collide_movers = false;
    walker *runner = add_walker_with(s, 0, 0, 0, settings);
    walker *flyer = add_walker_with(s, 0, 3, 0, settings);
    head(runner, 0);
    head(flyer, 0);
    run(s, 0.3);
    assert_near(runner->seen.upper.x, 19.7 - SKIN / 2, SKIN / 2);
    assert_near(flyer->seen.upper.x, 19.7 - SKIN / 2, SKIN / 2);
}

static double apex_of_late_jump(stage *s, float coyote_time, double z) {
    fh_character_settings settings = plain_settings();
    settings.jump.coyote_time = coyote_time;
    walker *w = add_walker_with(s, -0.5, 0, z, settings);
    head(w, 0);
    while (w->state.on_ground) {
        tick(s);
    }
    run(s, 0.1);
    jump(s, w);
    run(s, 0.1);
    jump(s, w);
    run(s, 0.5);
    assert_at_most(count_of_event(w, FH_EVENT_JUMPED), 1);
    return w->seen.upper.y;
}

static void jumps_late_only_within_coyote_time(stage *s) {
    add_slab(s, -5, 0, -1, 0);
    assert_between(apex_of_late_jump(s, 0.5F, 0), 2, 2.5);
    assert_at_most(apex_of_late_jump(s, 0.05F, 5), SKIN);
}

static void keeps_an_early_press_only_within_the_buffer(stage *s) {
    add_floor(s);
    fh_character_settings settings = plain_settings();
    settings.jump.buffer_time = 0.25F;
    walker *patient = add_walker_with(s, 0, 3.6, 0, settings);
    settings.jump.buffer_time = 0.05F;
    walker *hasty = add_walker_with(s, 3, 3.6, 0, settings);
    run(s, 0.33);
    patient->input.jump = true;
    hasty->input.jump = true;
    run(s, 1.5);
    assert_int_equal(count_of_event(patient, FH_EVENT_JUMPED), 1);
    assert_int_equal(count_of_event(hasty, FH_EVENT_JUMPED), 0);
}

static void a_wall_in_the_air_ends_its_speed_if_asked(stage *s) {
    add_floor(s);
    add_slab(s, 2, 3, 0, 9);
    fh_character_settings settings = default_settings();
    settings.air.response_time = 100;
    walker *sliding = add_walker_with(s, 1, 5, 0, settings);
    settings.air.wall_stop = true;
    walker *stopping = add_walker_with(s, 1, 5, -9, settings);
    assert_ok(fh_character_set_velocity(s->world, sliding->id, vector_to_world(s, 5, 0, 5)));
    assert_ok(fh_character_set_velocity(s->world, stopping->id, vector_to_world(s, 5, 0, 5)));
    run(s, 0.4);
    assert_near(vector_from_world(s, sliding->state.velocity).z, 5, 0.05);
    assert_near(vector_from_world(s, stopping->state.velocity).z, 0, 0.001);
}

static void respawns_only_if_asked_and_where_it_is_told(stage *s) {
    add_slab(s, -2, 2, -1, 0);
    walker *first = add_walker_with(s, 5, 0, 0, respawning_settings());
    walker *second = add_walker(s, 9, 0, 0);
    assert_ok(fh_character_set_respawn_point(s->world, first->id, stage_to_world(s, (fh_pos){1, 0, 0})));
    run(s, 2);
    assert_int_equal(count_of_event(first, FH_EVENT_RESPAWNED), 1);
    assert_at_most(first->seen.lower.y, -17);
    assert_stands_at(first, 0);
    assert_near(first->at.x, 1, 0.001);
    assert_near(second->at.y, -57.6, 0.01);
}

static void walks_on_a_floor_below_the_kill_height_if_it_would_respawn_there(stage *s) {
    add_slab(s, -30, 30, -31, -30);
    walker *w = add_walker_with(s, 0, -30, 0, respawning_settings());
    head(w, 0);
    run(s, 1);
    assert_kept_speed(w, PACE);
    assert_int_equal(count_of_event(w, FH_EVENT_RESPAWNED), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(jumps_once_for_one_press),
        WALK(falls_at_once_from_a_ceiling),
        WALK(jumps_as_high_against_a_wall_of_blocks),
        WALK(mounts_a_ledge_within_its_jump_and_none_beyond),
        WALK(lands_on_a_thin_floor_at_terminal_speed),
        WALK(stops_at_a_thin_wall_at_any_speed),
        WALK(jumps_late_only_within_coyote_time),
        WALK(keeps_an_early_press_only_within_the_buffer),
        WALK(a_wall_in_the_air_ends_its_speed_if_asked),
        WALK(respawns_only_if_asked_and_where_it_is_told),
        WALK(walks_on_a_floor_below_the_kill_height_if_it_would_respawn_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
