/* Mantling, hanging, wall jumps, wall slides, wall runs and slides. A jump rises 2.5, and walls are at x = 2. */
#include "stage.h"

#define AT_WALL 1.7

static fh_character_settings with_mantle(float height) {
    fh_character_settings settings = plain_settings();
    settings.parkour.mantle_height = height;
    return settings;
}

static void run_until(stage *s, const walker *w, fh_animation animation) {
    for (double start = s->time; w->state.animation != animation; tick(s)) {
        assert_at_most(s->time - start, 3);
    }
}

static walker *jump_at_wall(stage *s, fh_character_settings settings) {
    walker *w = add_walker_with(s, 1, 0, 0, settings);
    head(w, 0);
    run(s, 0.3);
    watch(w);
    jump(s, w);
    return w;
}

static void assert_never_mantles(stage *s, walker *w) {
    run(s, 1.2);
    assert_int_equal(count_of_event(w, FH_EVENT_CHANGED_LOCOMOTION), 0);
    assert_at_most(w->seen.upper.y, 2.52);
    assert_stands_at(w, 0);
}

/* ---- Mantling ---- */

static void mantles_smoothly_onto_a_ledge_above_its_jump(stage *s) {
    add_floor(s);
    add_slab(s, 2, 30, 0, 3.6);
    walker *w = jump_at_wall(s, with_mantle(1.2F));
    run_until(s, w, FH_ANIMATION_MANTLE);
    assert_int_equal(w->state.locomotion, FH_LOCOMOTION_MANTLING);
    halt(w);
    while (w->state.locomotion == FH_LOCOMOTION_MANTLING) {
        fh_pos before = w->at;
        tick_with_rollback(s);
        assert_at_most(hypot(w->at.x - before.x, w->at.y - before.y) * s->variant.rate, PACE * 1.1);
        assert_at_most(s->time, 2);
    }
    assert_stands_at(w, 3.6);
    assert_between(w->at.x, 2, 2.1);
    assert_at_most(w->seen.upper.y, 3.65);
    assert_rests(s, w);
}

static void leaves_a_ledge_that_is_too_high(stage *s) {
    add_floor(s);
    add_slab(s, 2, 30, 0, 3.75);
    assert_never_mantles(s, jump_at_wall(s, with_mantle(1.2F)));
}

static void leaves_a_ledge_that_it_does_not_press_toward(stage *s) {
    add_floor(s);
    add_slab(s, 2, 30, 0, 3);
    walker *w = jump_at_wall(s, with_mantle(1.2F));
    head(w, 90);
    assert_never_mantles(s, w);
}

static void leaves_a_ledge_with_no_room_to_crouch(stage *s) {
    add_floor(s);
    add_slab(s, 2, 30, 0, 3);
    add_slab(s, 2, 30, 3.9, 9);
    assert_never_mantles(s, jump_at_wall(s, with_mantle(1.2F)));
}

static void does_not_mantle_through_a_ceiling(stage *s) {
    add_floor(s);
    add_slab(s, 2, 30, 0, 3);
    add_slab(s, -9, 2, 2.9, 2.95);
    assert_never_mantles(s, jump_at_wall(s, with_mantle(2.5F)));
}

static void leaves_a_roof_that_is_too_steep(stage *s) {
    add_floor(s);
    add_prism(s, (corner[]){{2, 0}, {6, 0}, {6, 3 + 4 * tan_degrees(55)}, {2, 3}}, 4);
    assert_never_mantles(s, jump_at_wall(s, with_mantle(1.2F)));
}

static void leaves_a_top_that_is_not_standable(stage *s) {
    add_floor(s);
    fh_surface surface = plain_surface();
    surface.standable = false;
    set_surface(s, add_slab(s, 2, 30, 0, 3), surface);
    assert_never_mantles(s, jump_at_wall(s, with_mantle(1.2F)));
}

static void leaves_alone_a_jump_that_clears_the_ledge(stage *s) {
    add_floor(s);
    add_slab(s, 2, 30, 0, 1);
    walker *w = jump_at_wall(s, with_mantle(1.2F));
    run(s, 1);
    assert_int_equal(count_of_event(w, FH_EVENT_CHANGED_LOCOMOTION), 0);
    assert_stands_at(w, 1);
}

static void mantles_into_a_window_in_a_crouch(stage *s) {
    add_floor(s);
    add_slab(s, 2, 30, 0, 3.2);
    add_slab(s, 2, 30, 4.3, 9);
    walker *w = jump_at_wall(s, with_mantle(1.2F));
    run(s, 1.5);
    assert_stands_at(w, 3.2);
    assert_true(w->state.crouched);
}

static void mantles_onto_a_thin_shelf_and_a_sloping_roof(stage *s) {
    add_floor(s);
    add_slab(s, 2, 4, 3.3, 3.35);
    add_prism(s, (corner[]){{4, 0}, {30, 0}, {30, 6.5 + 26 * tan_degrees(35)}, {4, 6.5}}, 4);
    walker *w = add_walker_with(s, 1.69, 0, 0, with_mantle(1.2F));
    jump(s, w);
    run(s, 0.25);
    head(w, 0);
    run(s, 1.5);
    assert_stands_at(w, 3.35);
    jump(s, w);
    run(s, 1.2);
    assert_true(w->state.on_ground);
    assert_at_least(w->at.y, 6.5);
}

static void mantles_onto_a_ledge_that_moves_and_turns(stage *s) {
    add_floor(s);
    part *block = add_slab(s, 2, 30, -9, 3);
    walker *w = jump_at_wall(s, with_mantle(1.2F));
    block->velocity = (fh_pos){0.2, 0.3, 2};
    block->spin.y = 0.1;
    s->tick = 0;
    s->time = 0;
    run_until(s, w, FH_ANIMATION_MANTLE);
    halt(w);
    run(s, 1);
    assert_stands_at(w, 3 + 0.3 * s->time);
}

static void is_knocked_off_a_mantle(stage *s) {
    add_floor(s);
    add_slab(s, 2, 30, 0, 3.6);
    walker *w = jump_at_wall(s, with_mantle(1.2F));
    run_until(s, w, FH_ANIMATION_MANTLE);
    halt(w);
    assert_ok(fh_character_add_impulse(s->world, w->id, vector_to_world(s, -4, 0, 0)));
    run(s, 1.5);
    assert_stands_at(w, 0);
}

/* ---- Hanging ---- */

static walker *hang_from(stage *s) {
    fh_character_settings settings = with_mantle(1.5F);
    settings.parkour.ledge_hang = true;
    walker *w = jump_at_wall(s, settings);
    run_until(s, w, FH_ANIMATION_HANG);
    run(s, 0.5);
    return w;
}

static void hangs_shimmies_to_the_end_of_a_ledge_and_climbs(stage *s) {
    add_floor(s);
    add_box(s, 2, 30, 0, 3.6, -9, 2);
    walker *w = hang_from(s);
    assert_int_equal(w->state.animation, FH_ANIMATION_HANG);
    assert_near(w->at.y, 3.6 - 1.5, 0.02);
    head(w, 90);
    double seconds = run(s, 1);
    assert_near(w->at.z, seconds, 0.01);
    assert_int_equal(w->state.animation, FH_ANIMATION_SHIMMY);
    tick_with_rollback(s);
    run(s, 2);
    assert_between(w->at.z, 1.8, 2.3);
    assert_near(w->at.y, 3.6 - 1.5, 0.02);
    head(w, -90);
    run(s, 1);
    head(w, 0);
    run(s, 1);
    assert_stands_at(w, 3.6);
}

static void climbs_from_a_hang_by_a_jump(stage *s) {
    add_floor(s);
    add_slab(s, 2, 30, 0, 3.6);
    walker *w = hang_from(s);
    halt(w);
    jump(s, w);
    run(s, 1);
    assert_stands_at(w, 3.6);
}

static void drops_from_a_hang_by_a_crouch(stage *s) {
    add_floor(s);
    add_slab(s, 2, 30, 0, 3.6);
    walker *w = hang_from(s);
    w->input.crouch = true;
    tick(s);
    w->input.crouch = false;
    run(s, 1);
    assert_stands_at(w, 0);
}

static void hangs_still_on_a_ledge_that_turns(stage *s) {
    add_floor(s);
    part *block = add_slab(s, 2, 30, 0, 3.6);
    walker *w = hang_from(s);
    halt(w);
    fh_pos start = w->at;
    block->spin.y = 1;
    s->tick = 0;
    double turn = run(s, 3);
    assert_int_equal(w->state.animation, FH_ANIMATION_HANG);
    assert_near(w->at.x, start.x * cos(turn), 0.01);
    assert_near(w->at.z, -start.x * sin(turn), 0.01);
    assert_near(w->at.y, start.y, 0.001);
}

/* ---- Walls ---- */

static fh_character_settings with_wall_jump(float speed) {
    fh_character_settings settings = plain_settings();
    settings.parkour.wall_jump_speed = speed;
    return settings;
}

static void jumps_off_a_wall_at_full_speed_while_steering_at_it(stage *s) {
    add_floor(s);
    add_slab(s, 2, 3, 0, 30);
    walker *w = jump_at_wall(s, with_wall_jump(3));
    run(s, 0.5);
    fh_pos start = w->at;
    watch(w);
    jump(s, w);
    assert_int_equal(w->state.animation, FH_ANIMATION_WALL_JUMP);
    assert_int_equal(count_of_event(w, FH_EVENT_JUMPED), 1);
    tick_with_rollback(s);
    run(s, 0.5);
    assert_kept_speed(w, 3);
    assert_near(w->seen.upper.y - start.y, 2.5, 0.02);
}

static void cannot_climb_one_wall(stage *s) {
    add_floor(s);
    add_slab(s, 2, 3, 0, 30);
    walker *w = jump_at_wall(s, with_wall_jump(1));
    run(s, 0.4);
    for (int i = 0; i < 4 * s->variant.rate; i++) {
        w->input.jump = i % 2 == 0;
        tick(s);
    }
    assert_between(w->seen.upper.y, 4.9, 5.1);
}

static void climbs_a_chimney(stage *s) {
    add_floor(s);
    add_slab(s, 2, 3, 0, 40);
    add_slab(s, -2, -1, 0, 40);
    walker *w = jump_at_wall(s, with_wall_jump(6));
    halt(w);
    for (int i = 0; i < 6; i++) {
        run(s, 0.45);
        jump(s, w);
    }
    assert_int_equal(count_of_event(w, FH_EVENT_JUMPED), 7);
    assert_at_least(w->at.y, 13);
}

static void jumps_off_no_slope_no_character_and_no_far_wall(stage *s) {
    add_floor(s);
    add_ramp(s, 2, 6, 60);
    add_box(s, -9, -5, 0, 9, -20, 20);
    fh_character_settings tall = plain_settings();
    tall.mover.height = 9;
    add_walker_with(s, 0.62, 0, 5, tall);
    walker *jumpers[] = {add_walker_with(s, 4, 4, 0, with_wall_jump(5)), add_walker_with(s, 0, 4, 5, with_wall_jump(5)),
                         add_walker_with(s, -4.5, 4, 0, with_wall_jump(5))};
    run(s, 0.2);
    for (size_t i = 0; i < COUNT_OF(jumpers); i++) {
        jumpers[i]->input.jump = true;
    }
    tick(s);
    for (size_t i = 0; i < COUNT_OF(jumpers); i++) {
        assert_int_equal(count_of_event(jumpers[i], FH_EVENT_JUMPED), 0);
    }
}

static void slides_down_a_wall_only_while_it_presses_into_it(stage *s) {
    add_floor(s);
    add_slab(s, 2, 3, 0, 30)->velocity.y = 0.5;
    fh_character_settings settings = with_wall_jump(5);
    settings.parkour.wall_slide_speed = 2;
    walker *w = add_walker_with(s, 0, 25, 0, settings);
    head(w, 30);
    run(s, 0.8);
    double height = w->at.y;
    double seconds = run(s, 1);
    assert_int_equal(w->state.animation, FH_ANIMATION_WALL_SLIDE);
    assert_near((height - w->at.y) / seconds, 2 - 0.5, 0.005);
    halt(w);
    height = w->at.y;
    run(s, 0.4);
    assert_at_least(height - w->at.y, 2.5);
    head(w, 0);
    run(s, 0.2);
    jump(s, w);
    assert_int_equal(w->state.locomotion, FH_LOCOMOTION_WALL_JUMPING);
}

static void runs_along_a_wall_once_and_never_rises(stage *s) {
    add_floor(s);
    add_box(s, 2, 3, 0, 30, -30, 30);
    fh_character_settings settings = plain_settings();
    settings.parkour.wall_run_speed = 7;
    walker *w = add_walker_with(s, AT_WALL - 0.05, 0, -15, settings);
    head(w, 90);
    jump(s, w);
    run_until(s, w, FH_ANIMATION_WALL_RUN);
    tick_with_rollback(s);
    double height = w->at.y;
    watch(w);
    run(s, 1.2);
    assert_kept_speed(w, 7);
    assert_at_most(w->seen.upper.y, height);
    assert_between(height - w->at.y, 1, 1.4);
    run(s, 0.8);
    assert_stands_at(w, 0);
    assert_int_equal(count_of_event(w, FH_EVENT_CHANGED_LOCOMOTION), 1);
}

/* ---- Sliding ---- */

static walker *start_slide(stage *s, double y) {
    fh_character_settings settings = plain_settings();
    settings.parkour.slide_speed = 7;
    walker *w = add_walker_with(s, -1, y, 0, settings);
    head(w, 0);
    run(s, 0.2);
    w->input.crouch = true;
    return w;
}

static void slides_under_a_gap_and_slows_to_a_sneak(stage *s) {
    add_floor(s);
    add_slab(s, 2, 3, 1.1, 9);
    walker *w = start_slide(s, 0);
    double start = w->at.x;
    double seconds = run(s, 1);
    assert_int_equal(w->state.animation, FH_ANIMATION_SLIDE);
    assert_near(w->at.x - start, 7 * seconds - 2 * seconds * seconds, 0.005);
    tick_with_rollback(s);
    run(s, 1);
    assert_int_equal(w->state.animation, FH_ANIMATION_SNEAK);
    assert_int_equal(count_of_event(w, FH_EVENT_CHANGED_LOCOMOTION), 2);
}

static void gains_speed_on_a_slide_downhill(stage *s) {
    add_prism(s, (corner[]){{-9, 0}, {0, 0}, {30, -30 * tan_degrees(20)}, {-9, -20}}, 4);
    walker *w = start_slide(s, 0);
    run(s, 1.5);
    assert_stayed_down(w);
    assert_between(w->seen.fastest, 13.5, 15);
}

static void does_not_slide_from_a_standstill(stage *s) {
    add_floor(s);
    fh_character_settings settings = plain_settings();
    settings.parkour.slide_speed = 7;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    head(w, 0);
    w->input.crouch = true;
    run(s, 1);
    assert_never_faster(w, PACE / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(mantles_smoothly_onto_a_ledge_above_its_jump),
        WALK(leaves_a_ledge_that_is_too_high),
        WALK(leaves_a_ledge_that_it_does_not_press_toward),
        WALK(leaves_a_ledge_with_no_room_to_crouch),
        WALK(does_not_mantle_through_a_ceiling),
        WALK(leaves_a_roof_that_is_too_steep),
        WALK(leaves_a_top_that_is_not_standable),
        WALK(leaves_alone_a_jump_that_clears_the_ledge),
        WALK(mantles_into_a_window_in_a_crouch),
        WALK(mantles_onto_a_thin_shelf_and_a_sloping_roof),
        WALK(mantles_onto_a_ledge_that_moves_and_turns),
        WALK(is_knocked_off_a_mantle),
        WALK(hangs_shimmies_to_the_end_of_a_ledge_and_climbs),
        WALK(climbs_from_a_hang_by_a_jump),
        WALK(drops_from_a_hang_by_a_crouch),
        WALK(hangs_still_on_a_ledge_that_turns),
        WALK(jumps_off_a_wall_at_full_speed_while_steering_at_it),
        WALK(cannot_climb_one_wall),
        WALK(climbs_a_chimney),
        WALK(jumps_off_no_slope_no_character_and_no_far_wall),
        WALK(slides_down_a_wall_only_while_it_presses_into_it),
        WALK(runs_along_a_wall_once_and_never_rises),
        WALK(slides_under_a_gap_and_slows_to_a_sneak),
        WALK(gains_speed_on_a_slide_downhill),
        WALK(does_not_slide_from_a_standstill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
