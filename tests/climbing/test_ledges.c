/* Mantling, hanging and shimmying. A jump rises 2.5, and a hanger's feet are 1.5 below its ledge. */
#include "masonry.h"

#define LEDGE 3.6
#define HANGING_Y (LEDGE - 1.5)

static fh_character_settings climber(bool hangs) {
    fh_character_settings settings = plain_settings();
    settings.parkour.mantle_height = 1.5F;
    settings.parkour.ledge_hang = hangs;
    return settings;
}

/* It presses toward the wall only near the top of its jump, or its head could bump on a course that stands out. */
static walker *jump_at_wall(stage *s, fh_character_settings settings, double z) {
    walker *w = add_walker_with(s, 1.65, 0.005, z, settings);
    jump(s, w);
    run(s, 0.2);
    head(w, 0);
    return w;
}

static walker *hang_with(stage *s, fh_character_settings settings, double z) {
    walker *w = jump_at_wall(s, settings, z);
    run_until(s, w, FH_ANIMATION_HANG);
    halt(w);
    run_in(s, w, FH_ANIMATION_HANG, 0.4);
    return w;
}

static walker *hang_from_plain_ledge(stage *s) {
    add_floor(s);
    add_slab(s, WALL_X, 9, 0, LEDGE);
    return hang_with(s, climber(true), 0);
}

static void assert_hangs_still(stage *s, walker *w, double seconds) {
    fh_vec3 facing = w->state.facing;
    watch(w);
    run_in(s, w, FH_ANIMATION_HANG, seconds);
    assert_at_most(record_span(w), 0.002);
    assert_near(w->state.facing.x, facing.x, 1e-4);
}

static void assert_stands_on_masonry(const walker *w) {
    assert_true(w->state.on_ground);
    assert_between(w->at.y, LEDGE - 0.02, LEDGE + UNEVENNESS + SKIN);
}

/* ---- Uneven walls ---- */

static void mantles_anywhere_along_an_uneven_wall(stage *s) {
    for (int round = 0; round < 4 * SEED_COUNT; round++) {
        uint64_t seed = seed_of(s, round);
        begin_again(s);
        add_masonry(s, (masonry){LEDGE, -2, 2, 3}, &seed);
        walker *w = jump_at_wall(s, climber(false), draw(&seed, -1, 1));
        run_until(s, w, FH_ANIMATION_MANTLE);
        halt(w);
        run(s, 0.8);
        assert_stands_on_masonry(w);
    }
}

static void mantles_right_at_a_joint(stage *s) {
    static const double RISES[] = {0.01, 0.05, 0.2};
    for (size_t i = 0; i < 3 * COUNT_OF(RISES); i++) {
        begin_again(s);
        add_box(s, WALL_X, 9, 0, LEDGE, -9, -0.02);
        add_box(s, WALL_X - 0.03, 9, 0, LEDGE + RISES[i / 3], 0.02, 9);
        walker *w = jump_at_wall(s, climber(false), -0.08 * (double)(i % 3));
        run(s, 1.2);
        assert_true(w->state.on_ground);
        assert_at_least(w->at.y, LEDGE - 0.01);
    }
}

static void mantles_onto_a_buttress_only_where_its_foot_will_land(stage *s) {
    int mantles = 0;
    for (int round = 0; round < 8; round++) {
        begin_again(s);
        fh_surface slippery = plain_surface();
        slippery.standable = false;
        set_surface(s, add_slab(s, WALL_X + 0.2, WALL_X + 0.22, 0, LEDGE - 0.25), slippery);
        add_box(s, WALL_X, 9, 0, LEDGE, -9, 0);
        walker *w = jump_at_wall(s, climber(false), 0.04 * round - 0.02);
        while (s->time < 0.7 && w->state.animation != FH_ANIMATION_MANTLE) {
            tick(s);
        }
        if (w->state.animation == FH_ANIMATION_MANTLE) {
            mantles++;
            halt(w);
            run(s, 1);
            assert_at_least(w->at.y, LEDGE - 0.4);
        }
    }
    assert_at_least(mantles, 4);
}

static void shimmies_along_an_uneven_wall_and_climbs_it(stage *s) {
    for (int round = 0; round < SEED_COUNT; round++) {
        uint64_t seed = seed_of(s, round);
        begin_again(s);
        add_masonry(s, (masonry){LEDGE, -1, 6, 3}, &seed);
        fh_character_settings settings = climber(true);
        settings.parkour.shimmy_speed = 2;
        walker *w = hang_with(s, settings, 0);
        for (int leg = 0; leg < 4; leg++) {
            double from = w->at.z;
            head(w, 90);
            watch(w);
            double seconds = run_in(s, w, FH_ANIMATION_SHIMMY, 0.6);
            assert_near(w->at.z - from, 2 * seconds, 0.03);
            assert_between(w->seen.lower.y, HANGING_Y - 0.02, HANGING_Y + UNEVENNESS + 0.02);
            tick_with_rollback(s);
            halt(w);
            run(s, 0.1);
            assert_hangs_still(s, w, 0.1);
        }
        jump(s, w);
        run(s, 0.8);
        assert_stands_on_masonry(w);
    }
}

static void shimmies_along_an_uneven_wall_that_moves(stage *s) {
    uint64_t seed = seed_of(s, 0);
    add_floor(s);
    add_masonry(s, (masonry){LEDGE, -1, 4, 2}, &seed);
    walker *w = hang_with(s, climber(true), 0);
    double from = w->at.z;
    set_wall_moving(s, (fh_pos){-1, 0.5, -3});
    head(w, 90);
    tick_with_rollback(s);
    run_in(s, w, FH_ANIMATION_SHIMMY, 2.5);
    assert_near(w->at.z - from, (1 - 3) * s->time, 0.05);
    assert_near(w->at.y - 0.5 * s->time, HANGING_Y + UNEVENNESS / 2, UNEVENNESS);
}

static void shimmies_across_joints_that_are_far_out_of_line(stage *s) {
    for (int round = 0; round < 8; round++) {
        double rise = round & 1 ? 0.2 : -0.25;
        begin_again(s);
        add_box(s, WALL_X, 9, 0, LEDGE, -9, 0.5);
        add_box(s, WALL_X + (round & 2 ? 0.11 : -0.11), 9, 0, LEDGE + rise, round & 4 ? 0.5 : 0.6, 9);
        walker *w = hang_with(s, climber(true), 0.1);
        head(w, 90);
        run_in(s, w, FH_ANIMATION_SHIMMY, 0.9);
        assert_near(w->at.y, HANGING_Y + rise, 0.01);
    }
}

static void does_not_climb_unasked_where_the_wall_bends_to_face_its_input(stage *s) {
    add_floor(s);
    add_slab(s, WALL_X, 9, 0, 6);
    add_pillar(s, (corner[]){{WALL_X, 0.5}, {WALL_X, 9}, {WALL_X - 5, 4}}, 3);
    fh_character_settings settings = climber(true);
    settings.jump.speed = 17;
    walker *w = hang_with(s, settings, 0);
    head(w, 90);
    run(s, 1.5);
    assert_int_equal(w->state.locomotion, FH_LOCOMOTION_MANTLING);
    assert_near(w->at.y, 6 - 1.5, 0.01);
}

static void shimmies_over_a_narrow_gap_and_stops_at_a_wide_one(stage *s) {
    add_floor(s);
    add_box(s, WALL_X, 9, 0, LEDGE, -9, 0.5);
    add_box(s, WALL_X, 9, 0, LEDGE, 0.75, 1.5);
    add_box(s, WALL_X, 9, 0, LEDGE, 2.5, 9);
    walker *w = hang_with(s, climber(true), 0);
    head(w, 90);
    run_in(s, w, FH_ANIMATION_SHIMMY, 1.3);
    run(s, 0.7);
    assert_between(w->at.z, 1.4, 1.7);
    assert_hangs_still(s, w, 0.3);
}

static void stops_shimmying_in_a_corner_and_at_a_taller_wall(stage *s) {
    add_floor(s);
    add_box(s, WALL_X, 9, 0, LEDGE, -9, 9);
    add_box(s, -9, WALL_X, 0, 9, 1, 2);
    add_box(s, WALL_X, 9, LEDGE, 9, -9, -0.5);
    walker *w = hang_with(s, climber(true), 0);
    head(w, 90);
    run(s, 1);
    assert_between(w->at.z, 0.6, 0.7);
    assert_hangs_still(s, w, 0.2);
    head(w, -90);
    run(s, 1.8);
    assert_between(w->at.z, -0.7, -0.4);
    assert_hangs_still(s, w, 0.2);
}

static void shimmies_round_an_outer_corner_as_the_input_turns(stage *s) {
    add_floor(s);
    add_box(s, WALL_X, 9, 0, LEDGE, -9, 0.5);
    walker *w = hang_with(s, climber(true), 0);
    while (s->time < 3) {
        fh_pos facing = vector_from_world(s, w->state.facing);
        head(w, fh_degrees(atan2(facing.z, facing.x)) + 90);
        tick(s);
        assert_int_equal(w->state.animation, FH_ANIMATION_SHIMMY);
    }
    assert_at_least(w->at.x, 2.5);
    assert_near(w->at.z, 0.81, 0.01);
}

static void hangs_from_a_coping_and_a_thin_slab_above_its_head(stage *s) {
    for (int thin = 0; thin < 2; thin++) {
        begin_again(s);
        add_slab(s, thin ? 5 : WALL_X, 9, 0, 4.3);
        add_slab(s, WALL_X - (thin ? -0.1 : 0.05), 9, 4.3, 4.35);
        fh_character_settings settings = climber(true);
        settings.parkour.mantle_height = 2;
        walker *w = add_walker_with(s, 1.69, 0, 0, settings);
        jump(s, w);
        run(s, 0.3);
        head(w, 0);
        run_until(s, w, FH_ANIMATION_HANG);
        run_in(s, w, FH_ANIMATION_HANG, 0.4);
        assert_near(w->at.y, 4.35 - 1.8, 0.02);
        jump(s, w);
        run(s, 1);
        assert_stands_at(w, 4.35);
    }
}

static void catches_no_joint_of_a_wall_that_is_too_high(stage *s) {
    for (int round = 0; round < SEED_COUNT; round++) {
        uint64_t seed = seed_of(s, round);
        begin_again(s);
        add_masonry(s, (masonry){6, -2, 2, 6}, &seed);
        walker *w = jump_at_wall(s, climber(true), 0);
        run(s, 1);
        assert_int_equal(count_of_event(w, FH_EVENT_CHANGED_LOCOMOTION), 0);
    }
}

/* ---- What is on the ledge ---- */

static void hangs_on_as_another_walks_by_above(stage *s) {
    walker *w = hang_from_plain_ledge(s);
    head(add_walker(s, WALL_X + 0.35, LEDGE, -2), 90);
    assert_hangs_still(s, w, 1);
}

static void hangs_under_a_shutter_and_climbs_when_it_has_opened(stage *s) {
    walker *w = hang_from_plain_ledge(s);
    part *shutter = add_slab(s, WALL_X + 0.1, WALL_X + 0.3, LEDGE + 2, 9);
    s->tick = 0;
    shutter->travel.y = -2;
    shutter->travel_time = 1;
    assert_hangs_still(s, w, 0.8);
    head(w, 0);
    assert_hangs_still(s, w, 0.4);
    run(s, 0.4);
    shutter->travel_time = 0;
    run(s, 1);
    assert_stands_at(w, LEDGE);
}

static void catches_a_ledge_that_another_stands_on_and_waits_to_climb(stage *s) {
    add_floor(s);
    add_slab(s, WALL_X, 9, 0, LEDGE);
    walker *w = jump_at_wall(s, climber(true), 0);
    walker *other = add_walker(s, WALL_X + 0.45, LEDGE, 0);
    run_until(s, w, FH_ANIMATION_HANG);
    halt(w);
    run(s, 0.4);
    head(w, 0);
    assert_hangs_still(s, w, 0.4);
    assert_near(w->at.y, HANGING_Y, 0.02);
    head(other, 90);
    run(s, 1);
    assert_stands_at(w, LEDGE);
}

static void goes_back_to_hanging_when_its_climb_is_blocked(stage *s) {
    add_floor(s);
    add_slab(s, WALL_X, 9, 0, LEDGE);
    fh_character_settings slow = climber(true);
    slow.parkour.mantle_speed = 2;
    walker *w = hang_with(s, slow, 0);
    run(s, 0.4);
    jump(s, w);
    add_slab(s, 0, 9, LEDGE + 0.8, 9);
    run(s, 1.2);
    assert_hangs_still(s, w, 0.2);
    assert_near(w->at.y, HANGING_Y, 0.02);
}

static void lets_go_when_it_is_teleported_away(stage *s) {
    walker *w = hang_from_plain_ledge(s);
    assert_ok(fh_character_teleport(s->world, w->id, stage_to_world(s, (fh_pos){w->at.x, 9, 0})));
    tick(s);
    assert_int_equal(w->state.locomotion, FH_LOCOMOTION_ON_FOOT);
}

/* ---- The floor ---- */

static void climbs_a_wall_that_is_too_low_to_hang_from(stage *s) {
    for (int one_way = 0; one_way < 2; one_way++) {
        begin_again(s);
        fh_surface floor = plain_surface();
        floor.one_way = one_way;
        set_surface(s, &s->parts[0], floor);
        add_slab(s, WALL_X, 30, 0, 1.4);
        fh_character_settings settings = climber(true);
        settings.jump.speed = 5;
        walker *w = jump_at_wall(s, settings, 0);
        run(s, 1);
        assert_stands_at(w, 1.4);
    }
}

static void stands_when_its_ledge_sinks_to_the_floor(stage *s) {
    walker *w = hang_from_plain_ledge(s);
    set_wall_moving(s, (fh_pos){0, -2, 0});
    run(s, 1.25);
    assert_int_equal(w->state.locomotion, FH_LOCOMOTION_ON_FOOT);
    assert_stands_at(w, 0);
}

static void stands_when_it_shimmies_to_where_the_ground_has_risen(stage *s) {
    walker *w = hang_from_plain_ledge(s);
    add_triangles(s, (fh_pos[]){{-9, 1.5, 0}, {9, 1.5, 0}, {WALL_X, 4.5, 9}}, 1);
    head(w, 90);
    run(s, 2);
    assert_true(w->state.on_ground);
    assert_at_least(w->at.y, HANGING_Y - 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(mantles_anywhere_along_an_uneven_wall),
        WALK(mantles_right_at_a_joint),
        WALK(mantles_onto_a_buttress_only_where_its_foot_will_land),
        WALK(shimmies_along_an_uneven_wall_and_climbs_it),
        WALK(shimmies_along_an_uneven_wall_that_moves),
        WALK(shimmies_across_joints_that_are_far_out_of_line),
        WALK(does_not_climb_unasked_where_the_wall_bends_to_face_its_input),
        WALK(shimmies_over_a_narrow_gap_and_stops_at_a_wide_one),
        WALK(stops_shimmying_in_a_corner_and_at_a_taller_wall),
        WALK(shimmies_round_an_outer_corner_as_the_input_turns),
        WALK(hangs_from_a_coping_and_a_thin_slab_above_its_head),
        WALK(catches_no_joint_of_a_wall_that_is_too_high),
        WALK(hangs_on_as_another_walks_by_above),
        WALK(hangs_under_a_shutter_and_climbs_when_it_has_opened),
        WALK(catches_a_ledge_that_another_stands_on_and_waits_to_climb),
        WALK(goes_back_to_hanging_when_its_climb_is_blocked),
        WALK(lets_go_when_it_is_teleported_away),
        WALK(climbs_a_wall_that_is_too_low_to_hang_from),
        WALK(stands_when_its_ledge_sinks_to_the_floor),
        WALK(stands_when_it_shimmies_to_where_the_ground_has_risen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
