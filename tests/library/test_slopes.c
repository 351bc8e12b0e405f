/* Walkable slopes, steep slopes and the creases between them. The limit is 50 degrees. */
#include "stage.h"

static void lands_on_a_slope_and_stays_there(stage *s) {
    add_ramp(s, -3, 6, 49);
    walker *w = add_walker(s, 0, 8, 0);
    run(s, 1);
    assert_near(w->at.x, 0, 0.002);
    assert_rests(s, w);
}

static void stays_where_it_is_put_on_a_slope(stage *s) {
    add_ramp(s, -3, 6, 40);
    walker *w = add_walker(s, 0, 3 * tan_degrees(40), 0);
    assert_true(w->state.on_ground);
    assert_near(w->at.x, 0, 0.001);
}

static void keeps_its_pace_over_a_hill_at_the_limit(stage *s) {
    add_floor(s);
    add_prism(s, (corner[]){{1, 0}, {3, 2 * tan_degrees(49.5)}, {5, 0}}, 3);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    double seconds = run(s, 1.4);
    assert_stayed_down(w);
    assert_never_faster(w, PACE);
    assert_near(w->at.x, PACE * seconds, 0.02);
    assert_stands_at(w, 0);
}

static void holds_its_heading_across_a_slope(stage *s) {
    add_ramp(s, -3, 14, 38);
    walker *w = add_walker(s, 0, 3 * tan_degrees(38), 0);
    head(w, 45);
    run(s, 2);
    assert_stayed_down(w);
    assert_kept_speed(w, PACE);
    assert_near(w->at.x - w->at.z, 0, 0.01);
}

static void refuse_slope(stage *s, double degrees) {
    add_floor(s);
    add_ramp(s, 2, 2, degrees);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 1);
    assert_at_most(w->seen.upper.y, SKIN);
    assert_rests(s, w);
    head(w, 50);
    watch(w);
    run(s, 1);
    assert_stayed_down(w);
    assert_kept_speed(w, PACE * sin(fh_radians(50)));
    assert_at_most(w->seen.upper.y, SKIN);
}

static void refuses_a_slope_just_over_the_limit(stage *s) { refuse_slope(s, 50.5); }
static void refuses_a_cliff(stage *s) { refuse_slope(s, 85); }

static void cannot_hop_up_a_steep_slope(stage *s) {
    add_floor(s);
    add_ramp(s, 1, 12, 53);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 10);
    for (int i = 0; i < 25; i++) {
        jump(s, w);
        run(s, 0.15);
    }
    assert_between(w->seen.upper.y, 2, 2.55);
}

static void slides_off_a_steep_slope(stage *s) {
    add_floor(s);
    add_ramp(s, -2, 6, 55);
    walker *w = add_walker(s, 1, 3 * tan_degrees(55) + 0.3, 0);
    run(s, 0.3);
    assert_int_equal(w->seen.ground_ticks, 0);
    run(s, 1);
    assert_stands_at(w, 0);
}

static void walks_off_the_top_of_a_steep_slope_into_the_air(stage *s) {
    add_floor(s);
    add_prism(s, (corner[]){{-5, 0}, {-5, 4}, {1, 4}, {1 + 4 / tan_degrees(58), 0}}, 4);
    fh_character_settings settings = plain_settings();
    settings.walk.speed = 1;
    walker *w = add_walker_with(s, 0.5, 4, 0, settings);
    head(w, 0);
    run(s, 2.5);
    assert_int_equal(count_of_event(w, FH_EVENT_LEFT_GROUND), 1);
    assert_int_equal(count_of_event(w, FH_EVENT_LANDED), 1);
    assert_stands_at(w, 0);
}

static void stands_walks_and_jumps_in_a_v(stage *s) {
    add_prism(s, (corner[]){{0, 0}, {4, 0}, {4, 4 * tan_degrees(70)}}, 3);
    add_prism(s, (corner[]){{0, 0}, {-4, 0}, {-4, 4 * tan_degrees(56)}}, 3);
    walker *w = add_walker(s, 0.2, 3, 0);
    run(s, 1.5);
    assert_rests(s, w);
    head(w, 90);
    watch(w);
    run(s, 1);
    assert_stayed_down(w);
    assert_kept_speed(w, PACE);
    double start = w->at.y;
    jump(s, w);
    run(s, 1);
    assert_near(w->seen.upper.y - start, 2.5, 0.03);
}

static void stands_in_a_three_sided_pit(stage *s) {
    fh_pos a = {2, 7, 0};
    fh_pos b = {-1, 7, 1.8};
    fh_pos c = {-1, 7, -1.6};
    fh_pos tip = {0, 0, 0};
    add_triangles(s, (fh_pos[]){tip, a, b, tip, b, c, tip, c, a}, 3);
    walker *w = add_walker(s, 0.1, 5, 0);
    run(s, 1.5);
    assert_rests(s, w);
}

/* A wall that leans back by a fraction of a degree stopped the snap, and the walker flickered down the rail. */
static void walks_down_the_crease_between_a_rail_and_a_leaning_wall(stage *s) {
    add_triangles(s, (fh_pos[]){{-5, 0.5, -0.26}, {15, -1.5, -0.26}, {5, -9, -0.26}}, 1);
    add_triangles(s, (fh_pos[]){{-30, -9, 0.27}, {30, -9, 0.27}, {0, 9, 0.35}}, 1);
    walker *w = add_walker(s, 0, 0.3, 0);
    run(s, 0.5);
    head(w, 20);
    watch(w);
    run(s, 1.5);
    assert_stayed_down(w);
    assert_at_least(w->at.x, 6);
}

/* The feet of two steep rocks are too close for the foot to pass between them on the floor. */
static void walks_through_a_low_notch_between_steep_faces(stage *s) {
    add_floor(s);
    for (int side = -1; side <= 1; side += 2) {
        fh_pos foot = {3, 0, side * 0.13};
        fh_pos peak = {3, 2, side * (0.13 + 2 / tan_degrees(60))};
        add_triangles(s, (fh_pos[]){foot, peak, {0, 0, side}, foot, peak, {6, 0, side}}, 2);
    }
    walker *w = add_walker(s, 1, 0, 0);
    head(w, 0);
    run(s, 1);
    assert_stayed_down(w);
    assert_at_least(w->at.x, 5);
    assert_between(w->seen.upper.y, 0.03, 0.15);
}

static void does_not_climb_a_gully_that_is_too_steep(stage *s) {
    add_floor(s);
    for (int side = -1; side <= 1; side += 2) {
        add_triangles(s, (fh_pos[]){{3, 0, 0}, {6, 3 * tan_degrees(54), 0}, {0, 0, side}}, 1);
    }
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 1.5);
    assert_at_most(w->seen.upper.y, 2 * SKIN);
    assert_rests(s, w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(lands_on_a_slope_and_stays_there),
        WALK(stays_where_it_is_put_on_a_slope),
        WALK(keeps_its_pace_over_a_hill_at_the_limit),
        WALK(holds_its_heading_across_a_slope),
        WALK(refuses_a_slope_just_over_the_limit),
        WALK(refuses_a_cliff),
        WALK(cannot_hop_up_a_steep_slope),
        WALK(slides_off_a_steep_slope),
        WALK(walks_off_the_top_of_a_steep_slope_into_the_air),
        WALK(stands_walks_and_jumps_in_a_v),
        WALK(stands_in_a_three_sided_pit),
        WALK(walks_through_a_low_notch_between_steep_faces),
        WALK(does_not_climb_a_gully_that_is_too_steep),
        WALK(walks_down_the_crease_between_a_rail_and_a_leaning_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
