/* Steps and stairs. The limit is 0.35 up, from ground to ground, and 0.4 down. */
#include "stage.h"

static walker *add_walker_at_speed(stage *s, double x, double y, double speed) {
    fh_character_settings settings = plain_settings();
    settings.walk.speed = (float)speed;
    return add_walker_with(s, x, y, 0, settings);
}

static void climb_step(stage *s, double speed, double degrees) {
    add_floor(s);
    add_slab(s, 0.4, 30, 0, 0.345);
    walker *w = add_walker_at_speed(s, 0, 0, speed);
    head(w, degrees);
    double way = speed * cos(fh_radians(degrees));
    way *= run(s, 1.2 / way);
    assert_stayed_down(w);
    assert_stands_at(w, 0.345);
    assert_never_faster(w, speed);
    assert_near(w->at.x, way, 0.03);
    assert_int_equal(count_of_event(w, FH_EVENT_STEPPED), 1);
    assert_int_equal(count_of_event(w, FH_EVENT_HIT_WALL), 0);
    assert_near(w->seen.stepped_height, 0.345, 0.002);
}

static void climbs_a_step_just_under_the_limit(stage *s) { climb_step(s, PACE, 0); }
static void climbs_a_step_at_a_crawl(stage *s) { climb_step(s, 0.2, 0); }
static void climbs_a_step_at_a_sprint(stage *s) { climb_step(s, 15, 20); }
static void climbs_a_step_at_a_glancing_angle(stage *s) { climb_step(s, PACE, 84); }

static void refuse_step(stage *s, double height, fh_character_settings settings) {
    add_floor(s);
    add_slab(s, 2, 30, 0, height);
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    head(w, 0);
    run(s, 1);
    assert_at_most(w->seen.upper.y, 0.02);
    assert_at_least(w->at.x, 2 - settings.mover.radius - 0.02);
    assert_rests(s, w);
}

static void refuses_a_step_just_over_the_limit(stage *s) { refuse_step(s, 0.355, plain_settings()); }

static void refuses_a_step_that_a_wide_foot_could_roll_over(stage *s) {
    fh_character_settings settings = plain_settings();
    settings.mover.radius = 0.8F;
    settings.mover.step_height = 0.1F;
    refuse_step(s, 0.15, settings);
}

static void refuses_a_kerb_with_no_step_height(stage *s) {
    fh_character_settings settings = plain_settings();
    settings.mover.step_height = 0;
    refuse_step(s, 0.06, settings);
}

static void needs_no_step_height_for_slopes(stage *s) {
    add_floor(s);
    add_prism(s, (corner[]){{1, 0}, {1.1, 0.08}, {1.3, 0.15}, {2, 0.2}, {3, 0}}, 5);
    fh_character_settings settings = plain_settings();
    settings.mover.step_height = 0;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    head(w, 0);
    double seconds = run(s, 1);
    assert_stayed_down(w);
    assert_near(w->at.x, PACE * seconds, 0.02);
}

static void take_stairs(stage *s, double rise, double run_length, double speed) {
    add_floor(s);
    add_stairs(s, rise, run_length, 12);
    walker *w = add_walker_at_speed(s, 0, 0, speed);
    head(w, 0);
    double seconds = run(s, 8 / speed);
    assert_stands_at(w, 12 * rise);
    assert_near(w->at.x, speed * seconds, 0.1);
    assert_near(w->seen.stepped_height, 12 * rise, 0.01);
    head(w, 180);
    run(s, seconds);
    assert_stayed_down(w);
    assert_never_faster(w, speed);
    assert_stands_at(w, 0);
    assert_near(w->at.x, 0, 0.1);
    assert_near(w->seen.stepped_height, 0, 0.01);
}

static void keeps_pace_up_and_down_stairs(stage *s) { take_stairs(s, 0.18, 0.28, PACE); }
static void sprints_up_and_down_stairs(stage *s) { take_stairs(s, 0.18, 0.28, 14); }
static void strolls_up_and_down_steep_stairs(stage *s) { take_stairs(s, 0.33, 0.25, 1.5); }
static void keeps_pace_on_shallow_stairs(stage *s) { take_stairs(s, 0.05, 0.12, PACE); }

static void climbs_open_stairs_along_a_wall_with_a_skirting(stage *s) {
    add_floor(s);
    for (int i = 0; i < 8; i++) {
        add_slab(s, 2 + i * 0.3, i == 7 ? 30 : 2.3 + i * 0.3, 0.22 + i * 0.25, 0.25 + i * 0.25);
    }
    add_box(s, -5, 30, 0, 6, 0.5, 2);
    add_box(s, -5, 30, 0, 0.2, 0.45, 2);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 30);
    double seconds = run(s, 2);
    assert_stayed_down(w);
    assert_stands_at(w, 2);
    assert_at_least(w->at.x, 0.97 * PACE * seconds * cos(fh_radians(30)));
}

static void rests_on_a_stair_nose(stage *s) {
    add_floor(s);
    add_stairs(s, 0.3, 0.5, 4);
    walker *w = add_walker_at_speed(s, 1.5, 0, 0.5);
    head(w, 0);
    while (w->at.y < 0.1 && s->time < 2) {
        tick(s);
    }
    halt(w);
    assert_between(w->at.y, 0.1, 0.25);
    assert_rests(s, w);
}

static void steps_over_a_sill_under_a_lintel(stage *s) {
    add_floor(s);
    add_slab(s, 2, 2.2, 0, 0.15);
    add_slab(s, 2, 2.2, 1.99, 4);
    add_slab(s, 4, 4.02, 0, 0.33);
    add_slab(s, 4, 4.02, 2.18, 4);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 1.4);
    assert_stayed_down(w);
    assert_at_least(w->at.x, 6.2);
}

static void refuses_a_step_without_headroom(stage *s) {
    add_floor(s);
    add_slab(s, 2, 30, 0, 0.3);
    add_slab(s, -5, 30, 2, 3);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 1);
    assert_stayed_down(w);
    assert_at_most(w->at.x, 1.8);
    assert_rests(s, w);
}

static void cannot_use_thin_ledges_as_a_ladder(stage *s) {
    add_floor(s);
    add_stairs(s, 0.2, 0.05, 20);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 15);
    run(s, 2);
    assert_at_most(w->seen.upper.y, 0.35);
}

static void steps_from_a_ramp_onto_a_landing(stage *s) {
    add_floor(s);
    add_ramp(s, 1, 2, 40);
    add_slab(s, 3, 30, 0, 2 * tan_degrees(40) + 0.3);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 1.2);
    assert_stayed_down(w);
    assert_stands_at(w, 2 * tan_degrees(40) + 0.3);
}

static void goes_up_and_down_a_bevelled_kerb(stage *s) {
    add_floor(s);
    add_prism(s, (corner[]){{1, 0}, {1 + 0.32 / tan_degrees(54), 0.32}, {30, 0.32}, {30, 0}}, 4);
    walker *w = add_walker_at_speed(s, 0, 0, 0.8);
    head(w, 0);
    run(s, 2.4);
    assert_stands_at(w, 0.32);
    head(w, 180);
    run(s, 2.4);
    assert_stands_at(w, 0);
    assert_stayed_down(w);
}

static void walks_down_a_drop_but_falls_off_a_deeper_one(stage *s) {
    add_floor(s);
    add_slab(s, -5, 1, 0, 0.85);
    add_slab(s, 1, 4, 0, 0.46);
    walker *w = add_walker(s, 0, 0.85, 0);
    head(w, 0);
    run(s, 0.6);
    assert_stayed_down(w);
    assert_stands_at(w, 0.46);
    run(s, 0.8);
    assert_int_equal(count_of_event(w, FH_EVENT_LEFT_GROUND), 1);
    assert_stands_at(w, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(climbs_a_step_just_under_the_limit),
        WALK(climbs_a_step_at_a_crawl),
        WALK(climbs_a_step_at_a_sprint),
        WALK(climbs_a_step_at_a_glancing_angle),
        WALK(refuses_a_step_just_over_the_limit),
        WALK(refuses_a_step_that_a_wide_foot_could_roll_over),
        WALK(refuses_a_kerb_with_no_step_height),
        WALK(needs_no_step_height_for_slopes),
        WALK(keeps_pace_up_and_down_stairs),
        WALK(sprints_up_and_down_stairs),
        WALK(strolls_up_and_down_steep_stairs),
        WALK(keeps_pace_on_shallow_stairs),
        WALK(climbs_open_stairs_along_a_wall_with_a_skirting),
        WALK(rests_on_a_stair_nose),
        WALK(steps_over_a_sill_under_a_lintel),
        WALK(refuses_a_step_without_headroom),
        WALK(cannot_use_thin_ledges_as_a_ladder),
        WALK(steps_from_a_ramp_onto_a_landing),
        WALK(goes_up_and_down_a_bevelled_kerb),
        WALK(walks_down_a_drop_but_falls_off_a_deeper_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
