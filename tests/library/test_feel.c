/* The default tuning against the reference controller's figures, at every tick rate. */
#include "stage.h"

#define TOP_SPEED 3.756

static double facing_degrees(const stage *s, const walker *w) {
    fh_pos facing = vector_from_world(s, w->state.facing);
    return fh_degrees(atan2(facing.z, facing.x));
}

static void speeds_up_and_coasts_as_the_reference_does(stage *s) {
    add_floor(s);
    walker *w = add_walker_with(s, 0, 0, 0, default_settings());
    head(w, 0);
    run(s, 0.4);
    assert_near(w->at.x, TOP_SPEED * (0.4 - 0.128 * (1 - exp(-0.4 / 0.128))), 0.001);
    run(s, 2);
    assert_near(w->seen.fastest, TOP_SPEED, 0.003);
    double start = w->at.x;
    halt(w);
    run(s, 0.6);
    assert_near(w->at.x - start, 0.465, 0.01);
    assert_rests(s, w);
}

static void scales_its_speed_by_the_input_up_to_one(stage *s) {
    add_floor(s);
    walker *light = add_walker_with(s, 0, 0, -5, default_settings());
    walker *diagonal = add_walker_with(s, 0, 0, 0, default_settings());
    fh_character_settings settings = default_settings();
    settings.walk.max_speed = 2;
    walker *capped = add_walker_with(s, 0, 0, -9, settings);
    light->input.move.x = 0.01F;
    diagonal->input.move = (fh_vec3){1, 5, 1};
    head(capped, 0);
    run(s, 2);
    assert_near(light->seen.fastest, TOP_SPEED / 100, 0.001);
    assert_near(diagonal->seen.fastest, TOP_SPEED, 0.003);
    assert_near(capped->seen.fastest, 2, 0.003);
}

static void cross_slope(stage *s, double degrees, double uphill_speed) {
    add_ramp(s, -12, 24, degrees);
    walker *up = add_walker_with(s, 0, 12 * tan_degrees(degrees), 0, default_settings());
    walker *down = add_walker_with(s, 0, 12 * tan_degrees(degrees), 5, default_settings());
    head(up, 0);
    head(down, 180);
    run(s, 2);
    assert_near(up->seen.fastest, uphill_speed, 0.005);
    assert_near(down->seen.fastest, TOP_SPEED, 0.005);
}

static void slows_up_15_degrees(stage *s) { cross_slope(s, 15, 2.881); }
static void slows_up_30_degrees(stage *s) { cross_slope(s, 30, 2.066); }
static void slows_up_45_degrees(stage *s) { cross_slope(s, 45, 1.366); }

static void is_not_slowed_by_stairs(stage *s) {
    add_floor(s);
    add_stairs(s, 0.18, 0.28, 30);
    walker *w = add_walker_with(s, 0, 0, 0, default_settings());
    head(w, 0);
    run(s, 1);
    double start = w->at.x;
    run(s, 1);
    assert_near(w->at.x - start, TOP_SPEED, 0.05);
}

static void faces_its_way_or_where_it_is_told(stage *s) {
    add_floor(s);
    fh_character_settings settings = plain_settings();
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    head(w, 30);
    tick(s);
    halt(w);
    run(s, 0.2);
    assert_near(facing_degrees(s, w), 30, 0.01);
    settings.walk.turn_speed = (float)fh_radians(100);
    change_settings(s, w, settings);
    head(w, 180);
    w->input.facing = (fh_vec3){0, 0, -2};
    run(s, 0.4);
    assert_near(facing_degrees(s, w), -10, 0.05);
    run(s, 1);
    assert_near(facing_degrees(s, w), -90, 0.01);
    fh_pos model_ahead = vector_from_world(s, fh_quat_rotate(w->state.rotation, (fh_vec3){0, 0, 1}));
    assert_near(model_ahead.z * s->variant.scale, -1, 0.001);
}

static void plays_idle_run_jump_and_fall(stage *s) {
    add_slab(s, -5, 2, -1, 0);
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 1);
    assert_int_equal(w->state.animation, FH_ANIMATION_IDLE);
    assert_near(w->state.animation_phase, 1 / 4.17, 0.001);
    head(w, 0);
    run(s, 0.2);
    assert_int_equal(w->state.animation, FH_ANIMATION_RUN);
    assert_near(w->state.animation_phase, 0.2 / 0.833, 0.001);
    w->input.jump = true;
    run(s, 0.6);
    assert_int_equal(w->state.animation, FH_ANIMATION_JUMP);
    assert_near(w->state.animation_phase, 0.1 + 0.6 / 0.694, 0.001);
    run(s, 0.6);
    assert_int_equal(w->state.animation, FH_ANIMATION_FALL);
    assert_near(w->state.animation_phase, (1.2 - 0.9 * 0.694) / 0.417 - 1, 0.001);
}

static void takes_a_new_position_and_velocity(stage *s) {
    add_floor(s);
    add_slab(s, 2, 3, 0, 9);
    walker *w = add_walker(s, 0, 0, 0);
    assert_ok(fh_character_teleport(s->world, w->id, stage_to_world(s, (fh_pos){6, 0, 0})));
    assert_ok(fh_character_set_velocity(s->world, w->id, vector_to_world(s, 0, 6, 0)));
    run(s, 1);
    assert_near(w->at.x, 6, 0.001);
    assert_near(w->seen.upper.y, 0.625, 0.02);
    assert_int_equal(count_of_event(w, FH_EVENT_JUMPED), 0);
    assert_int_equal(count_of_event(w, FH_EVENT_LANDED), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(speeds_up_and_coasts_as_the_reference_does),
        WALK(scales_its_speed_by_the_input_up_to_one),
        WALK(slows_up_15_degrees),
        WALK(slows_up_30_degrees),
        WALK(slows_up_45_degrees),
        WALK(is_not_slowed_by_stairs),
        WALK(faces_its_way_or_where_it_is_told),
        WALK(plays_idle_run_jump_and_fall),
        WALK(takes_a_new_position_and_velocity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
