/* Shaped jumps, jumps in the air, and impulses. */
#include "stage.h"

static void reaches_the_wanted_height_in_the_wanted_time(stage *s) {
    add_floor(s);
    fh_jump_arc arc = fh_jump_arc_for(1.5F, 0.4F);
    fh_character_settings settings = plain_settings();
    settings.jump.speed = arc.speed;
    settings.air.gravity = arc.gravity;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    w->input.jump = true;
    run(s, 0.4);
    assert_near(w->at.y, 1.5 + SKIN / 2, SKIN / 2);
    assert_near(vector_from_world(s, w->state.velocity).y, 0, 0.002);
}

static void letting_go_cuts_a_jump_but_not_a_launch(stage *s) {
    add_floor(s);
    fh_character_settings settings = plain_settings();
    settings.jump.cut = 0.5F;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    w->input.jump = true;
    run(s, 0.2);
    w->input.jump = false;
    run(s, 1);
    double speed = 12 - 28.8 * 0.2;
    assert_near(w->seen.upper.y, 2.5 - 0.75 * speed * speed / 57.6, 0.02);
    assert_ok(fh_character_add_impulse(s->world, w->id, vector_to_world(s, 0, 12, 0)));
    run(s, 1);
    assert_near(w->seen.upper.y, 2.5, 0.02);
}

static void jumps_in_the_air_so_many_times_for_each_landing(stage *s) {
    add_slab(s, -9, 9, -1, 0)->velocity.z = 1;
    fh_character_settings settings = plain_settings();
    settings.jump.air_jumps = 2;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    for (int landing = 0; landing < 2; landing++) {
        watch(w);
        for (int press = 0; press < 4; press++) {
            jump(s, w);
            run(s, 0.4 - 1.0 / s->variant.rate);
        }
        run(s, 1);
        assert_int_equal(count_of_event(w, FH_EVENT_JUMPED), 3);
        assert_near(w->seen.upper.y, 7.5, 0.03);
        assert_near(w->at.z, s->time, 0.005);
    }
}

static void a_small_impulse_leaves_the_ground_even_downhill(stage *s) {
    add_ramp(s, -10, 20, 20);
    walker *w = add_walker(s, 0, 10 * tan_degrees(20), 0);
    head(w, 180);
    assert_ok(fh_character_add_impulse(s->world, w->id, vector_to_world(s, 0, 1.5, 0)));
    run(s, 0.5);
    assert_near(w->seen.air_ticks / (double)s->variant.rate, 2 * (1.5 + PACE * tan_degrees(20)) / 28.8,
                1.01 / s->variant.rate);
}

static void knockback_outlasts_instant_steering_and_the_cap(stage *s) {
    add_floor(s);
    add_stairs(s, 0.15, 0.3, 3);
    fh_character_settings settings = plain_settings();
    settings.walk.max_speed = 1;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    assert_ok(fh_character_add_impulse(s->world, w->id, vector_to_world(s, 20, 0, 0)));
    run(s, 1.5);
    assert_near(w->at.x, 20 * 0.2, 0.03);
    assert_stands_at(w, 0.45);
    assert_rests(s, w);
}

static void a_wall_ends_knockback(stage *s) {
    add_floor(s);
    add_slab(s, 1, 9, 0, 1.5);
    walker *w = add_walker(s, 0.6, 0, 0);
    assert_ok(fh_character_add_impulse(s->world, w->id, vector_to_world(s, 10, 12, 0)));
    run(s, 1);
    assert_stands_at(w, 0);
}

static void a_pad_throws_it_along_a_whole_arc(stage *s) {
    add_floor(s);
    fh_surface pad = plain_surface();
    pad.launch = (fh_vec3){5, 14.4F, 0};
    set_surface(s, add_slab(s, -1, 1, -0.5, 0.02), pad);
    walker *w = add_walker(s, 0, 0.02, 0);
    tick(s);
    run(s, 0.8);
    assert_int_equal(count_of_event(w, FH_EVENT_LAUNCHED), 1);
    assert_near(w->seen.upper.y, 3.62, 0.03);
    assert_near(w->at.x, 4, 0.005);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(reaches_the_wanted_height_in_the_wanted_time),
        WALK(letting_go_cuts_a_jump_but_not_a_launch),
        WALK(jumps_in_the_air_so_many_times_for_each_landing),
        WALK(a_small_impulse_leaves_the_ground_even_downhill),
        WALK(knockback_outlasts_instant_steering_and_the_cap),
        WALK(a_wall_ends_knockback),
        WALK(a_pad_throws_it_along_a_whole_arc),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
