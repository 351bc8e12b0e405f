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
        WALK(falls_in_floats_dives_and_jumps_out),
        WALK(swims_to_a_beach_and_wades_out),
        WALK(drifts_with_a_current),
        WALK(flies_hovers_slides_along_a_ceiling_and_drops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
