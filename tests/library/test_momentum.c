/* Walls that take speed, slopes that give it, ramps, air control, and a velocity that the caller owns. */
#include "stage.h"

#define GRAVITY 28.8

static fh_pos velocity_of(const stage *s, const walker *w) { return vector_from_world(s, w->state.velocity); }

static void set_velocity(stage *s, const walker *w, double x, double y, double z) {
    assert_ok(fh_character_set_velocity(s->world, w->id, vector_to_world(s, x, y, z)));
}

static part *with_grip(stage *s, part *p, float grip) {
    fh_surface surface = plain_surface();
    surface.grip = grip;
    return set_surface(s, p, surface);
}

/* Falls along +X from (0, 0). */
static part *add_hillside(stage *s, double degrees) {
    double drop = tan_degrees(degrees);
    return add_prism(s, (corner[]){{-9, 9 * drop}, {40, -40 * drop}, {-9, -40 * drop}}, 3);
}

static void leaves_a_wall_on_ice_as_from_rest(stage *s) {
    with_grip(s, add_floor(s), 0.1F);
    add_slab(s, 2, 3, 0, 3);
    fh_character_settings settings = default_settings();
    settings.momentum.walls_take_speed = true;
    walker *blocked = add_walker_with(s, 0, 0, 0, settings);
    walker *rested = add_walker_with(s, -9, 0, 0, settings);
    head(blocked, 0);
    run(s, 3);
    assert_near(velocity_of(s, blocked).x, 0, 1e-3);
    assert_near(vector_from_world(s, blocked->state.facing).x * s->variant.scale, 1, 1e-3);
    double start = blocked->at.x;
    head(blocked, 180);
    head(rested, 180);
    run(s, 0.5);
    assert_near(blocked->at.x - start, rested->at.x + 9, 0.002);
}

static void keeps_its_speed_along_a_wall_and_up_stairs(stage *s) {
    add_floor(s);
    add_stairs(s, 0.2, 0.3, 10);
    add_box(s, -9, 30, 0, 9, 0.5, 1);
    fh_character_settings settings = default_settings();
    settings.walk.slope_drag = 0;
    walker *free = add_walker_with(s, 0, 0, -9, settings);
    settings.momentum.walls_take_speed = true;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    head(w, 30);
    head(free, 30);
    run(s, 2.5);
    assert_stands_at(w, 2);
    assert_near(w->at.x, free->at.x, 0.1);
}

static void slides_down_ice_and_stands_on_ground_that_grips(stage *s) {
    part *hill = add_hillside(s, 20);
    fh_character_settings settings = default_settings();
    settings.momentum.slope_acceleration = 1;
    settings.respawn.enabled = false;
    walker *w = add_walker_with(s, 0, 0.1, 0, settings);
    run(s, 0.4);
    assert_rests(s, w);
    with_grip(s, hill, 0);
    double start = w->at.x;
    double seconds = run(s, 1);
    double level_pull = GRAVITY * sin(fh_radians(20)) * cos(fh_radians(20));
    assert_near(w->at.x - start, level_pull * seconds * seconds / 2, 0.01);
    assert_stayed_down(w);
}

static void stands_on_icy_stairs(stage *s) {
    add_floor(s);
    add_stairs(s, 0.2, 0.3, 10);
    for (int i = 0; i < s->part_count; i++) {
        with_grip(s, &s->parts[i], 0);
    }
    fh_character_settings settings = default_settings();
    settings.momentum.slope_acceleration = 1;
    walker *w = add_walker_with(s, 3.1, 1, 0, settings);
    run(s, 0.5);
    assert_rests(s, w);
}

static walker *run_at_a_crest(stage *s, float speed) {
    add_floor(s);
    add_ramp(s, 2, 4, 20);
    add_slab(s, 6, 30, 0, 4 * tan_degrees(20));
    fh_character_settings settings = plain_settings();
    settings.walk.speed = speed;
    settings.momentum.ramp_launch_speed = 8;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    head(w, 0);
    run(s, 1.5);
    return w;
}

static void leaves_a_crest_along_the_slope(stage *s) {
    walker *w = run_at_a_crest(s, 12);
    double rise = 12 * tan_degrees(20);
    double apex = rise * rise / (2 * GRAVITY);
    /* Gravity begins within half a tick of the crest. */
    assert_near(w->seen.upper.y - 4 * tan_degrees(20), apex, 0.03 + rise / s->variant.rate / 2);
    assert_int_equal(count_of_event(w, FH_EVENT_LEFT_GROUND), 1);
}

static void keeps_to_a_crest_when_it_is_slower(stage *s) { assert_stayed_down(run_at_a_crest(s, 7)); }

static void is_not_launched_by_stairs_or_an_even_slope(stage *s) {
    add_floor(s);
    add_stairs(s, 0.2, 0.3, 10);
    fh_character_settings settings = plain_settings();
    settings.momentum.ramp_launch_speed = 3;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    add_prism(s, (corner[]){{-20, 40}, {20, 30}, {-20, 30}}, 3);
    walker *downhill = add_walker_with(s, 0, 35.1, 0, settings);
    run(s, 0.3);
    watch(downhill);
    head(w, 0);
    head(downhill, 0);
    run(s, 2);
    assert_at_most(w->seen.upper.y, 2.02);
    assert_stands_at(w, 2);
    assert_stayed_down(downhill);
}

static void carries_on_from_a_slide_down_a_steep_face(stage *s) {
    add_floor(s);
    add_prism(s, (corner[]){{0, 0}, {-4, 4 * tan_degrees(60)}, {-4, 0}}, 3);
    fh_character_settings settings = plain_settings();
    walker *stops = add_walker_with(s, -3, 6, 0, settings);
    settings.momentum.keep_slide_speed = true;
    walker *keeps = add_walker_with(s, -3, 6, 5, settings);
    run(s, 2.5);
    assert_at_most(stops->at.x, 0.3);
    assert_between(keeps->at.x, 1.2, 2.2);
    assert_stands_at(keeps, 0);
}

static fh_character_settings with_air_control(void) {
    fh_character_settings settings = plain_settings();
    settings.air.acceleration = 10;
    settings.air.control_speed = 2;
    return settings;
}

static void steers_in_the_air_with_no_drag(stage *s) {
    walker *w = add_walker_with(s, 0, 50, 0, with_air_control());
    set_velocity(s, w, 15, 0, 0);
    double seconds = run(s, 0.4);
    head(w, 0);
    seconds += run(s, 0.4);
    head(w, 90);
    double steered = run(s, 0.6);
    assert_near(w->at.x, 15 * (seconds + steered), 0.005);
    assert_near(w->at.z, 2 * steered - 0.2, 0.005);
}

static void surfs_along_a_steep_face(stage *s) {
    add_prism(s, (corner[]){{0, 0}, {8, 0}, {8, 8 * tan_degrees(60)}}, 3);
    fh_character_settings settings = with_air_control();
    settings.air.acceleration = 100;
    settings.air.control_speed = 1;
    settings.momentum.keep_slide_speed = true;
    walker *w = add_walker_with(s, 3.7, 7, -15, settings);
    set_velocity(s, w, 0, 0, 15);
    head(w, 0);
    run(s, 1.5);
    assert_int_equal(w->seen.ground_ticks, 0);
    assert_near(velocity_of(s, w).z, 15, 0.01);
    /* With no input it would have fallen 24. The limit on the input holds for each tick, so faster ticks hold it
     * higher. */
    assert_between(w->at.y, 1, 11);
}

static void loses_an_impulse_in_the_air_if_told_to(stage *s) {
    fh_character_settings settings = plain_settings();
    settings.air.knockback_time = 0.25F;
    walker *w = add_walker_with(s, 0, 80, 0, settings);
    assert_ok(fh_character_add_impulse(s->world, w->id, vector_to_world(s, 20, 0, 0)));
    run(s, 2);
    assert_near(w->at.x, 20 * 0.25, 0.03);
}

static void gets_higher_with_air_steps_and_with_lifted_feet(stage *s) {
    add_floor(s);
    add_box(s, 2, 30, 0, 2.8, -3, 3);
    add_box(s, 2, 30, 0, 3.2, 3, 9);
    fh_character_settings settings = plain_settings();
    walker *plain = add_walker_with(s, 1.5, 0, -2, settings);
    walker *crouching = add_walker_with(s, 1.5, 0, 7, settings);
    settings.air.steps = true;
    walker *stepping = add_walker_with(s, 1.5, 0, 0, settings);
    settings.air.steps = false;
    settings.air.crouch_lifts_feet = true;
    walker *lifting = add_walker_with(s, 1.5, 0, 5, settings);
    for (int i = 0; i < s->walker_count; i++) {
        head(&s->walkers[i], 0);
        s->walkers[i].input.jump = true;
    }
    run(s, 0.2);
    crouching->input.crouch = true;
    lifting->input.crouch = true;
    run(s, 1);
    assert_stands_at(plain, 0);
    assert_stands_at(crouching, 0);
    assert_stands_at(stepping, 2.8);
    assert_stands_at(lifting, 3.2);
}

static void gets_its_air_jumps_back(stage *s) {
    fh_character_settings settings = plain_settings();
    settings.jump.air_jumps = 1;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    for (int i = 0; i < 2; i++) {
        jump(s, w);
        tick(s);
    }
    assert_int_equal(w->state.air_jumps_left, 0);
    assert_ok(fh_character_refill_air_jumps(s->world, w->id));
    tick(s);
    assert_int_equal(w->state.air_jumps_left, 1);
    jump(s, w);
    assert_int_equal(count_of_event(w, FH_EVENT_JUMPED), 2);
}

static void stops_dead_in_the_air(stage *s) {
    add_floor(s)->velocity.x = 5;
    walker *w = add_walker_with(s, 0, 0, 0, default_settings());
    head(w, 90);
    run(s, 0.5);
    jump(s, w);
    halt(w);
    assert_ok(fh_character_add_impulse(s->world, w->id, vector_to_world(s, 3, 0, 0)));
    assert_ok(fh_character_stop(s->world, w->id));
    watch(w);
    double height = w->at.y;
    tick(s);
    assert_at_most(w->seen.fastest, 1e-3);
    assert_at_most(w->at.y, height);
}

static void flies_lands_and_runs_on_at_a_velocity_that_the_caller_owns(stage *s) {
    add_floor(s);
    add_slab(s, 12, 13, 0, 9);
    walker *w = add_walker_with(s, 0, 0, 0, default_settings());
    w->input.owns_velocity = true;
    w->input.gravity_scale = 0.5F;
    head(w, 180);
    set_velocity(s, w, 5, 7.2, 1);
    double seconds = run(s, 2);
    assert_near(w->seen.upper.y, 1.8 + SKIN, 0.02);
    assert_int_equal(count_of_event(w, FH_EVENT_LANDED), 1);
    assert_int_equal(w->state.animation, FH_ANIMATION_RUN);
    assert_near(w->at.x, 5 * seconds, 0.005);
    run(s, 1);
    assert_near(velocity_of(s, w).x, 0, 1e-3);
    assert_near(velocity_of(s, w).z, 1, 1e-3);
}

static void lands_where_it_jumped_on_a_turning_ship_that_it_is_attached_to(stage *s) {
    part *deck = add_floor(s);
    deck->spin.y = 1;
    walker *w = add_walker(s, 5, 0, 0);
    assert_ok(fh_character_attach(s->world, w->id, deck->id));
    jump(s, w);
    tick_with_rollback(s);
    run(s, 1);
    assert_int_equal(w->state.attached_to.generation, deck->id.generation);
    assert_near(w->at.x, 5 * cos(s->time), 0.005);
    assert_near(w->at.z, -5 * sin(s->time), 0.005);
    assert_ok(fh_character_detach(s->world, w->id));
    jump(s, w);
    run(s, 1);
    assert_at_least(hypot(w->at.x, w->at.z), 6);
}

static void keeps_up_with_a_ship_after_a_teleport_aboard(stage *s) {
    add_floor(s)->velocity.x = 8;
    walker *w = add_walker(s, 0, 0, 0);
    run(s, 0.2);
    assert_ok(fh_character_teleport(s->world, w->id, stage_to_world(s, (fh_pos){w->at.x, 3, 0})));
    assert_ok(fh_character_set_carried_velocity(s->world, w->id, w->state.carried_velocity));
    run(s, 1);
    assert_near(w->at.x, 8 * s->time, 0.005);
}

static void gains_no_more_than_a_level_pad_gives_when_the_caller_owns_the_velocity(stage *s) {
    fh_surface pad = plain_surface();
    pad.launch.x = 6;
    set_surface(s, add_floor(s), pad);
    walker *w = add_walker(s, 0, 0, 0);
    w->input.owns_velocity = true;
    run(s, 1);
    assert_near(w->seen.fastest, 6, 0.01);
}

static void hovers_with_no_gravity(stage *s) {
    walker *w = add_walker(s, 0, 0, 0);
    w->input.owns_velocity = true;
    w->input.no_gravity = true;
    run(s, 1);
    assert_at_most(record_span(w), 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(leaves_a_wall_on_ice_as_from_rest),
        WALK(keeps_its_speed_along_a_wall_and_up_stairs),
        WALK(slides_down_ice_and_stands_on_ground_that_grips),
        WALK(stands_on_icy_stairs),
        WALK(leaves_a_crest_along_the_slope),
        WALK(keeps_to_a_crest_when_it_is_slower),
        WALK(is_not_launched_by_stairs_or_an_even_slope),
        WALK(carries_on_from_a_slide_down_a_steep_face),
        WALK(steers_in_the_air_with_no_drag),
        WALK(surfs_along_a_steep_face),
        WALK(loses_an_impulse_in_the_air_if_told_to),
        WALK(gets_higher_with_air_steps_and_with_lifted_feet),
        WALK(gets_its_air_jumps_back),
        WALK(stops_dead_in_the_air),
        WALK(flies_lands_and_runs_on_at_a_velocity_that_the_caller_owns),
        WALK(lands_where_it_jumped_on_a_turning_ship_that_it_is_attached_to),
        WALK(keeps_up_with_a_ship_after_a_teleport_aboard),
        WALK(gains_no_more_than_a_level_pad_gives_when_the_caller_owns_the_velocity),
        WALK(hovers_with_no_gravity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
