/* The ledge guard and flat feet. */
#include "stage.h"

#include <stdlib.h>

static walker *add_guarded(stage *s, double x, double y) {
    fh_character_settings settings = plain_settings();
    settings.walk.ledge_guard = true;
    return add_walker_with(s, x, y, 0, settings);
}

static walker *add_flat_footed(stage *s, double x, double y, float speed) {
    fh_character_settings settings = plain_settings();
    settings.mover.flat_footed = true;
    settings.walk.speed = speed;
    return add_walker_with(s, x, y, 0, settings);
}

static void slides_along_a_drop_and_stops_in_its_corner(stage *s) {
    add_floor(s);
    add_box(s, -1, 1, 0, 0.45, -1, 6);
    walker *w = add_guarded(s, 0, 0.45);
    head(w, 45);
    run(s, 0.4);
    watch(w);
    run(s, 1);
    assert_kept_speed(w, PACE * sqrt(0.5));
    run(s, 1);
    assert_stayed_down(w);
    assert_stands_at(w, 0.45);
    assert_near(w->at.x, 1, 0.02);
    assert_near(w->at.z, 6, 0.02);
    assert_rests(s, w);
}

static void still_takes_stairs(stage *s) {
    add_floor(s);
    add_stairs(s, 0.38, 0.4, 4);
    walker *w = add_guarded(s, 4, 1.52);
    head(w, 180);
    run(s, 1);
    assert_stayed_down(w);
    assert_kept_speed(w, PACE);
    assert_stands_at(w, 0);
}

static void walks_down_a_slope_and_over_a_crack_to_the_last_edge(stage *s) {
    add_slab(s, -1, 1, 2, 3);
    add_prism(s, (corner[]){{1, 3}, {4, 0}, {1, 0}}, 3);
    add_slab(s, 4, 5, -1, 0);
    add_slab(s, 5.3, 7, -1, 0);
    walker *w = add_guarded(s, 0, 3);
    head(w, 0);
    run(s, 1.4);
    assert_kept_speed(w, PACE);
    run(s, 0.4);
    assert_stayed_down(w);
    assert_near(w->at.x, 7, 0.02);
    jump(s, w);
    run(s, 1.2);
    assert_at_most(w->at.y, -2);
}

static void stays_on_a_moving_platform_until_it_is_knocked_off(stage *s) {
    add_box(s, -1, 1, -0.2, 0, -1, 1)->velocity = (fh_pos){2, 1, 0};
    walker *w = add_guarded(s, 0, 0);
    for (int i = 0; i < 5; i++) {
        head(w, i * 110);
        run(s, 0.6);
    }
    assert_stayed_down(w);
    assert_ok(fh_character_add_impulse(s->world, w->id, vector_to_world(s, 0, 0, 9)));
    run(s, 0.4);
    assert_false(w->state.on_ground);
}

static void stands_level_up_to_the_very_edge(stage *s) {
    add_slab(s, -5, 0, -1, 0);
    walker *w = add_flat_footed(s, -0.21, 0, 0.5F);
    head(w, 0);
    run(s, 1);
    halt(w);
    assert_stayed_down(w);
    assert_at_least(w->seen.lower.y, 0);
    assert_near(w->at.x, 0.29, 0.002);
    assert_rests(s, w);
    head(w, 180);
    run(s, 1);
    assert_stayed_down(w);
    assert_between(w->seen.upper.y - w->seen.lower.y, 0, 0.002);
    head(w, 0);
    while (w->state.on_ground) {
        tick(s);
    }
    assert_between(w->at.x, 0.3, 0.35);
    assert_near(w->at.y, 0, SKIN);
}

static void takes_stairs_from_tread_to_tread_on_a_lift(stage *s) {
    add_floor(s);
    add_stairs(s, 0.2, 0.4, 5);
    for (int i = 0; i < s->part_count; i++) {
        s->parts[i].velocity.y = 1;
    }
    walker *w = add_flat_footed(s, 1, 0, 2);
    for (int i = 0; i < 4 * s->variant.rate; i++) {
        head(w, i < 2 * s->variant.rate ? 0 : 180);
        tick(s);
        assert_near(remainder(w->at.y - s->time, 0.2), SKIN / 2, SKIN / 2);
    }
    assert_stayed_down(w);
    assert_near(w->seen.upper.x, 5, 0.05);
    assert_near(w->seen.stepped_height, 0, 0.01);
}

static void slides_along_a_guarded_edge_up_and_down_stairs(stage *s) {
    for (int i = 0; i < 9; i++) {
        add_box(s, i < 1 ? -9 : 0.6 + 0.4 * i, i < 8 ? 1 + 0.4 * i : 30, -5, 0.18 * (4 - abs(i - 4)), -5, 0.2);
    }
    walker *w = add_guarded(s, 0, 0);
    head(w, 60);
    run(s, 2.4);
    assert_stayed_down(w);
    assert_at_least(w->at.x, 0.9 * 2.4 * PACE / 2);
    assert_at_most(w->seen.upper.z, 0.22);
}

static void a_ledge_that_is_brushed_adds_no_height(stage *s) {
    add_floor(s);
    add_slab(s, 0.31, 30, 0, 2);
    fh_character_settings settings = plain_settings();
    settings.walk.speed = 12;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    head(w, 0);
    jump(s, w);
    run(s, 1);
    assert_near(w->seen.upper.y, 2.49, 0.02);
    assert_stands_at(w, 2);
}

static void flat_feet_land_on_an_edge_as_they_stand_on_one(stage *s) {
    add_slab(s, -5, 0, -1, 0);
    walker *w = add_flat_footed(s, 0.28, 3, 1);
    run(s, 1);
    assert_stands_at(w, 0);
    assert_at_least(w->seen.lower.y, 0);
    assert_near(w->at.x, 0.28, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(slides_along_a_drop_and_stops_in_its_corner),
        WALK(still_takes_stairs),
        WALK(walks_down_a_slope_and_over_a_crack_to_the_last_edge),
        WALK(stays_on_a_moving_platform_until_it_is_knocked_off),
        WALK(stands_level_up_to_the_very_edge),
        WALK(takes_stairs_from_tread_to_tread_on_a_lift),
        WALK(slides_along_a_guarded_edge_up_and_down_stairs),
        WALK(a_ledge_that_is_brushed_adds_no_height),
        WALK(flat_feet_land_on_an_edge_as_they_stand_on_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
