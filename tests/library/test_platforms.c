/* Colliders that move: they carry, turn, push and crush. */
#include "stage.h"

static part *shuttle(part *p, double x, double y, double seconds) {
    p->travel = (fh_pos){x, y, 0};
    p->travel_time = seconds;
    return p;
}

static part *add_deck(stage *s) { return add_box(s, -4, 4, -0.2, 0, -4, 4); }

static void rides_a_platform_that_reverses(stage *s) {
    shuttle(add_deck(s), 8, -5, 1);
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 0.4);
    assert_near(vector_from_world(s, w->state.ground.velocity).x, 8, 0.01);
    assert_near(vector_from_world(s, w->state.world_velocity).y, -5, 0.01);
    run(s, 5.6);
    assert_stayed_down(w);
    assert_near(w->at.x, 0, 0.002);
    assert_stands_at(w, 0);
}

static void rides_and_turns_with_a_turntable(stage *s) {
    add_deck(s)->spin.y = FH_PI / 2;
    walker *w = add_walker(s, 3, 0, 0);
    fh_pos facing = vector_from_world(s, w->state.facing);
    run(s, 5);
    assert_stayed_down(w);
    assert_near(w->at.x, 0, 0.005);
    assert_near(w->at.z, -3, 0.005);
    assert_near((vector_from_world(s, w->state.facing).x - facing.z) * s->variant.scale, 0, 0.002);
}

static void rides_a_tilting_platform_until_it_is_too_steep(stage *s) {
    add_deck(s)->spin.z = fh_radians(-20);
    walker *w = add_walker(s, 2, 0, 0);
    run(s, 2.4);
    assert_stayed_down(w);
    fh_pos touched = stage_from_world(s, w->state.ground.point);
    assert_near(hypot(touched.x, touched.y), 2, 0.01);
    run(s, 0.6);
    assert_false(w->state.on_ground);
}

static void walks_and_jumps_on_a_moving_platform(stage *s) {
    add_box(s, -12, 12, -0.2, 0, -12, 12)->velocity = (fh_pos){0, -7, 6};
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 0.4);
    assert_stayed_down(w);
    assert_kept_speed(w, hypot(PACE, 6));
    halt(w);
    jump(s, w);
    run(s, 1);
    assert_near(w->at.z, 6 * s->time, 0.005);
    assert_stands_at(w, -7 * s->time);
    assert_near(w->seen.impact_speed, 12, 0.05);
}

static void keeps_a_platforms_velocity_until_it_lands(stage *s) {
    add_floor(s);
    add_box(s, -1, 1, 1.8, 2, -1, 1)->velocity.z = 3;
    walker *w = add_walker(s, 0, 2, 0);
    head(w, 0);
    run(s, 0.5);
    assert_false(w->state.on_ground);
    assert_near(w->at.z, 3 * s->time, 0.005);
    run(s, 0.5);
    halt(w);
    assert_rests(s, w);
}

static void is_picked_up_and_set_down_by_a_lift(stage *s) {
    add_floor(s);
    shuttle(add_box(s, -2, 2, -1.2, -1, -2, 2), 0, 3, 1);
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 1);
    assert_stands_at(w, 2);
    run(s, 1);
    assert_stands_at(w, 0);
    assert_stayed_down(w);
    assert_int_equal(count_of_event(w, FH_EVENT_CRUSHED), 0);
}

static void is_pushed_by_a_thin_fast_wall(stage *s) {
    add_slab(s, -30, 90, -1, 0);
    add_box(s, -10.02, -10, 0.01, 3, -3, 3)->velocity.x = 50;
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 1);
    assert_stayed_down(w);
    assert_near(w->at.x, 40.3 + SKIN / 2, SKIN / 2 + 0.001);
    assert_int_equal(move_result(s, w).contact_count, 1);
}

static void is_pushed_up_a_ramp_and_over_a_kerb(stage *s) {
    add_floor(s);
    add_ramp(s, 1, 2, 20);
    add_slab(s, 3, 30, 0, 2 * tan_degrees(20) + 0.3);
    add_box(s, -2, -1, 0.01, 5, -3, 3)->velocity.x = 2;
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 3);
    assert_int_equal(count_of_event(w, FH_EVENT_CRUSHED), 0);
    assert_near(w->at.x, 5.3 + SKIN / 2, SKIN / 2 + 0.001);
    assert_stands_at(w, 2 * tan_degrees(20) + 0.3);
}

static void is_swept_by_a_turning_arm(stage *s) {
    add_floor(s);
    add_box(s, -8, 8, 0.5, 1.5, -0.1, 0.1)->spin.y = FH_PI / 2;
    walker *w = add_walker(s, 2, 0, -1);
    while (s->time < 1.2) {
        tick(s);
        assert_at_least(-w->at.x * sin(s->time * FH_PI / 2) - w->at.z * cos(s->time * FH_PI / 2), 0.399);
    }
    assert_stayed_down(w);
}

static void is_scraped_off_by_a_wall_instead_of_carried_through_it(stage *s) {
    add_box(s, -20, 5, -0.2, 0, -3, 3)->velocity.x = 4;
    add_slab(s, 3, 3.02, 0.05, 4);
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 2);
    assert_stayed_down(w);
    assert_near(w->seen.upper.x, 2.7 - SKIN / 2, SKIN / 2);
    assert_int_equal(count_of_event(w, FH_EVENT_CRUSHED), 0);
}

static void is_neither_carried_nor_pushed_by_a_teleport(stage *s) {
    const part *deck = add_deck(s);
    const part *wall = add_slab(s, -3, -2, 0, 3);
    walker *w = add_walker(s, 0, 0, 0);
    assert_ok(fh_collider_teleport(s->world, deck->id, stage_to_world(s, (fh_pos){1, 0, 0}), s->rotation));
    assert_ok(fh_collider_teleport(s->world, wall->id, stage_to_world(s, (fh_pos){5, 0, 0}), s->rotation));
    assert_rests(s, w);
}

static void expect_crush(stage *s, walker *w, const part *crusher) {
    run(s, 1);
    assert_true(w->state.crushed);
    assert_int_equal(move_result(s, w).state.crusher.index, crusher->id.index);
    run(s, 1);
    assert_false(w->state.crushed);
    assert_int_equal(count_of_event(w, FH_EVENT_CRUSHED), 1);
    assert_stands_at(w, 0);
}

static void is_crushed_by_a_press_but_stays_on_the_floor(stage *s) {
    add_triangles(s, (fh_pos[]){{-9, 0, -9}, {9, 0, -9}, {0, 0, 9}}, 1);
    const part *press = shuttle(add_prism(s, (corner[]){{-4, 2.4}, {4, 2.6}, {4, 3}, {-4, 3}}, 4), 0, -2.2, 1);
    walker *w = add_walker(s, 0, 0, 0);
    expect_crush(s, w, press);
    assert_at_most(record_span(w), 0.02);
}

static void is_crushed_against_a_wall_but_stays_on_its_side(stage *s) {
    add_floor(s);
    add_triangles(s, (fh_pos[]){{1, 0, -9}, {1, 0, 9}, {1, 9, 0}}, 1);
    const part *ram = shuttle(add_box(s, -5, -1, 0.01, 4, -4, 4), 3, 0, 1);
    walker *w = add_walker(s, 0, 0, 0);
    expect_crush(s, w, ram);
    assert_near(w->seen.upper.x, 0.7 - SKIN / 2, SKIN / 2);
    assert_near(w->at.x, 0.7 - SKIN / 2, SKIN / 2);
}

static void does_not_fall_through_a_lift_that_squeezes_it(stage *s) {
    const part *lift = shuttle(add_deck(s), 0, 2.2, 1);
    add_slab(s, -9, 9, 3, 4);
    walker *w = add_walker(s, 0, 0, 0);
    expect_crush(s, w, lift);
    assert_at_most(w->seen.upper.y, 1.2);
    assert_stayed_down(w);
}

static void stays_between_two_rams(stage *s) {
    add_floor(s);
    shuttle(add_box(s, -5, -1, 0.01, 4, -4, 4), 0.95, 0, 1);
    shuttle(add_box(s, 1, 5, 0.01, 4, -4, 4), -0.95, 0, 1);
    walker *w = add_walker(s, 0.2, 0, 0);
    run(s, 2);
    assert_int_equal(count_of_event(w, FH_EVENT_CRUSHED), 1);
    assert_stands_at(w, 0);
    assert_at_most(record_span(w), 0.3);
}

static void stays_on_a_moving_floor_under_a_press(stage *s) {
    shuttle(add_deck(s), 2, 0, 1);
    const part *press = shuttle(add_slab(s, -9, 9, 2.5, 3), 0, -2, 1);
    walker *w = add_walker(s, 0, 0, 0);
    expect_crush(s, w, press);
    assert_at_least(w->seen.lower.y, 0);
}

static void may_leave_a_crusher_but_not_go_deeper(stage *s) {
    add_floor(s);
    add_slab(s, 1, 2, 0, 5);
    shuttle(add_box(s, -3, -1, 0.01, 4, -1, 1), 1.6, 0, 1)->travel_time = 1;
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 1);
    s->parts[2] = (part){.id = s->parts[2].id};
    head(w, 180);
    assert_rests(s, w);
    assert_true(w->state.crushed);
    head(w, 90);
    run(s, 0.6);
    assert_false(w->state.crushed);
    assert_near(w->at.z, 0.6 * PACE, 0.1);
}

static void stays_inside_a_fast_cabin_of_separate_parts(stage *s) {
    fh_pos velocity = {40, 9, 0};
    add_deck(s)->velocity = velocity;
    add_box(s, 2.9, 3, 0, 6, -3, 3)->velocity = velocity;
    add_box(s, -3, 3, 3, 3.1, -3, 3)->velocity = velocity;
    walker *w = add_walker(s, 1, 0, 0);
    head(w, 0);
    run(s, 0.6);
    jump(s, w);
    run(s, 1);
    assert_int_equal(count_of_event(w, FH_EVENT_HIT_CEILING), 1);
    assert_near(w->at.x - 40 * s->time, 2.6 - SKIN / 2, SKIN / 2 + 0.001);
    assert_stands_at(w, 9 * s->time);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(rides_a_platform_that_reverses),
        WALK(rides_and_turns_with_a_turntable),
        WALK(rides_a_tilting_platform_until_it_is_too_steep),
        WALK(walks_and_jumps_on_a_moving_platform),
        WALK(keeps_a_platforms_velocity_until_it_lands),
        WALK(is_picked_up_and_set_down_by_a_lift),
        WALK(is_pushed_by_a_thin_fast_wall),
        WALK(is_pushed_up_a_ramp_and_over_a_kerb),
        WALK(is_swept_by_a_turning_arm),
        WALK(is_scraped_off_by_a_wall_instead_of_carried_through_it),
        WALK(is_neither_carried_nor_pushed_by_a_teleport),
        WALK(is_crushed_by_a_press_but_stays_on_the_floor),
        WALK(is_crushed_against_a_wall_but_stays_on_its_side),
        WALK(does_not_fall_through_a_lift_that_squeezes_it),
        WALK(stays_between_two_rams),
        WALK(stays_on_a_moving_floor_under_a_press),
        WALK(may_leave_a_crusher_but_not_go_deeper),
        WALK(stays_inside_a_fast_cabin_of_separate_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
