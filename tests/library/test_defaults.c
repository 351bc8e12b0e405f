/* What a character does with its default settings, or with one feature merely switched on. */
#include "stage.h"

#define SPEED 3.756

static walker *add_default(stage *s, double x, double y, double z) {
    return add_walker_with(s, x, y, z, default_settings());
}

static double speed_of(const stage *s, const walker *w) {
    fh_pos velocity = vector_from_world(s, w->state.velocity);
    return hypot(velocity.x, velocity.z);
}

static double heading_degrees(const stage *s, const walker *w) {
    fh_pos facing = vector_from_world(s, w->state.facing);
    return fh_degrees(atan2(facing.z, facing.x));
}

static fh_character_events events_of(const stage *s, const walker *w) {
    fh_character_events events;
    assert_ok(fh_character_get_events(s->world, w->id, &events));
    return events;
}

/* ---- Respawns ---- */

static void rides_a_lift_down_a_mine(stage *s) {
    add_floor(s)->velocity = (fh_pos){0, -10, 0};
    walker *w = add_default(s, 0, 0, 0);
    run(s, 3);
    assert_stands_at(w, -30);
}

static void a_respawn_lets_go_of_the_ship(stage *s) {
    add_box(s, -30, 30, -1, 0, 10, 20);
    part *ship = add_box(s, -5, 5, -1, 0, -1, 1);
    ship->velocity.x = 5;
    walker *w = add_walker_with(s, 0, 0, 0, respawning_settings());
    assert_ok(fh_character_set_respawn_point(s->world, w->id, stage_to_world(s, (fh_pos){0, 0, 15})));
    assert_ok(fh_character_attach(s->world, w->id, ship->id));
    head(w, -90);
    while (!count_of_event(w, FH_EVENT_RESPAWNED) && s->time < 3) {
        tick(s);
    }
    halt(w);
    assert_rests(s, w);
    assert_near(w->at.z, 15, 0.001);
    assert_int_equal(w->state.attached_to.generation, 0);
}

/* ---- Walls ---- */

static void stands_at_a_door_and_does_not_lurch_as_it_opens(stage *s) {
    add_floor(s);
    part *door = add_slab(s, 1, 2, 0, 3);
    walker *w = add_default(s, 0, 0, 0);
    head(w, 0);
    run(s, 1.5);
    assert_at_most(speed_of(s, w), 0.001);
    assert_int_equal(w->state.animation, FH_ANIMATION_IDLE);
    assert_near(heading_degrees(s, w), 0, 0.1);
    /* It still presses with its whole pace. */
    assert_near(events_of(s, w).contacts[0].closing_speed / s->variant.scale, SPEED, 0.25 * SPEED);
    assert_int_equal(count_of_event(w, FH_EVENT_HIT_WALL), 1);
    assert_ok(fh_collider_destroy(s->world, door->id));
    halt(w);
    assert_rests(s, w);
}

static void has_no_speed_in_a_wide_corner_or_at_a_guarded_edge(stage *s) {
    add_slab(s, -9, 3, -1, 0);
    add_pillar(s, (corner[]){{1, 0}, {0, 4}, {4, 4}, {4, 0}}, 4);
    add_pillar(s, (corner[]){{1, 0}, {4, 0}, {4, -4}, {-3, -4}}, 4);
    fh_character_settings settings = default_settings();
    settings.walk.ledge_guard = true;
    walker *cornered = add_default(s, -0.5, 0, 0);
    walker *guarded = add_walker_with(s, 1, 0, 9, settings);
    head(cornered, -5);
    head(guarded, 0);
    run(s, 2);
    assert_at_most(speed_of(s, cornered), 0.01);
    assert_at_most(speed_of(s, guarded), 0.1);
    assert_int_equal(guarded->state.animation, FH_ANIMATION_IDLE);
    assert_true(guarded->state.on_ground);
}

static void follows_a_wall_and_a_walker_that_draw_back_at_their_own_pace(stage *s) {
    add_floor(s);
    add_box(s, 1, 2, 0, 3, -2, 2)->velocity.x = 1;
    walker *followers[] = {add_default(s, 0, 0, 0), add_default(s, 0, 0, 9)};
    add_box(s, -9, 30, 0, 3, 9.31, 10);
    add_box(s, -9, 30, 0, 3, 8, 8.69);
    add_default(s, 1, 0, 9)->input.move.x = (float)(1 / SPEED);
    head(followers[0], 0);
    head(followers[1], 0);
    run(s, 1.5);
    while (s->time < 2.5) {
        s->tick % 16 == 0 ? tick_with_rollback(s) : tick(s);
        for (size_t i = 0; i < COUNT_OF(followers); i++) {
            assert_near(speed_of(s, followers[i]), 1, 0.4);
            assert_int_equal(followers[i]->state.animation, FH_ANIMATION_RUN);
        }
    }
}

static void does_not_slide_from_a_creep_along_a_wall(stage *s) {
    add_floor(s);
    add_slab(s, 1, 2, 0, 3);
    fh_character_settings settings = default_settings();
    settings.parkour.slide_speed = 8;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    head(w, 14);
    run(s, 1);
    assert_near(speed_of(s, w), SPEED * sin(fh_radians(14)), 0.02);
    w->input.crouch = true;
    tick(s);
    assert_int_equal(w->state.locomotion, FH_LOCOMOTION_ON_FOOT);
}

static void runs_on_the_spot_as_in_the_tutorial_if_walls_take_no_speed(stage *s) {
    add_floor(s);
    add_slab(s, 1, 2, 0, 3);
    fh_character_settings settings = default_settings();
    settings.momentum.walls_take_speed = false;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    head(w, 0);
    run(s, 1.5);
    assert_near(speed_of(s, w), SPEED, 0.01);
    assert_int_equal(w->state.animation, FH_ANIMATION_RUN);
}

/* One long move touches more posts than the contacts have room for, and then a wall. */
static void a_wall_takes_a_knock_however_many_contacts_came_before(stage *s) {
    add_floor(s);
    for (int i = 0; i < FH_MAX_CONTACTS + 4; i++) {
        add_box(s, i, i + 1, 0, 3, 0.307 - 0.01 * i, 1);
    }
    add_slab(s, 14, 15, 0, 3);
    walker *w = add_default(s, 0, 0, 0);
    fh_character_settings settings = default_settings();
    settings.walk.knockback_time = 1000;
    change_settings(s, w, settings);
    double speed = fmin(20.0 * s->variant.rate, 900);
    assert_ok(fh_character_add_impulse(s->world, w->id, vector_to_world(s, speed, 0, 0.01 * speed)));
    while (w->at.x < 13.6 && s->time < 1) {
        tick(s);
    }
    assert_near(w->at.x, 13.7, 0.01);
    assert_near(vector_from_world(s, w->state.knockback).x, 0, 0.01);
}

/* ---- In the air ---- */

static void steers_out_of_a_knock_and_otherwise_keeps_it(stage *s) {
    walker *steering = add_default(s, 0, 0, 0);
    walker *limp = add_default(s, 0, 0, 9);
    assert_ok(fh_character_add_impulse(s->world, steering->id, vector_to_world(s, 8, 0, 0)));
    assert_ok(fh_character_add_impulse(s->world, limp->id, vector_to_world(s, 8, 0, 0)));
    head(steering, 180);
    run(s, 1);
    assert_near(vector_from_world(s, steering->state.knockback).x, 8 * exp(-1 / 0.628), 0.01);
    assert_near(steering->at.x, 8 * 0.628 * (1 - exp(-1 / 0.628)) - SPEED * (1 - 0.128), 0.02);
    assert_near(limp->at.x, 8, 0.01);
}

static void falls_while_the_caller_owns_the_velocity(stage *s) {
    walker *w = add_default(s, 0, 0, 0);
    w->input = (fh_character_input){.owns_velocity = true};
    run(s, 1);
    assert_near(w->at.y, -14.4, 0.01);
}

static void a_strafe_gains_the_same_at_any_rate_from_30_hz(stage *s) {
    fh_character_settings settings = default_settings();
    settings.air.acceleration = 200;
    settings.air.control_speed = 1;
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    assert_ok(fh_character_set_velocity(s->world, w->id, vector_to_world(s, 5, 0, 0)));
    for (fh_pos v = {5, 0, 0}; s->tick < 2 * s->variant.rate; v = vector_from_world(s, w->state.velocity)) {
        head(w, fh_degrees(atan2(v.z, v.x)) + 90);
        tick(s);
    }
    assert_near(speed_of(s, w), sqrt(25 + 2 * fmin(s->variant.rate, 30)), 0.05);
}

/* ---- Machines ---- */

static void a_deck_that_rocks_and_turns_gives_only_its_turn(stage *s) {
    part *deck = add_floor(s);
    walker *riders[] = {add_default(s, 0, 0, 0), add_default(s, 1, 0, 0)};
    assert_ok(fh_character_attach(s->world, riders[1]->id, deck->id));
    double before = heading_degrees(s, riders[0]);
    const int seconds = 6;
    for (int i = 1; i <= seconds * s->variant.rate; i++) {
        double time = (double)i / s->variant.rate;
        double lean = fh_radians(10) * fmin(1, fmin(time, seconds - time));
        fh_quat rocked = fh_quat_from_euler(lean * sin(FH_PI * time), 0, lean * cos(FH_PI * time));
        fh_quat turned = fh_quat_multiply(fh_quat_from_euler(0, fh_radians(2 * time), 0), rocked);
        assert_ok(fh_collider_move(s->world, deck->id, s->variant.origin, fh_quat_multiply(s->rotation, turned)));
        tick(s);
    }
    for (size_t i = 0; i < COUNT_OF(riders); i++) {
        assert_near(remainder(before - heading_degrees(s, riders[i]), 360), 2 * seconds, 0.2);
    }
}

static void a_bar_that_turns_far_in_a_tick_meets_all_that_it_sweeps(stage *s) {
    add_floor(s);
    add_box(s, -6, 6, 0.85, 1.15, -0.1, 0.1)->spin.y = fh_radians(150) * s->variant.rate;
    for (int i = 1; i < MAX_WALKERS; i++) {
        double angle = fh_radians(-150.0 * i / MAX_WALKERS);
        add_default(s, 5.7 * cos(angle), 0, 5.7 * sin(angle));
    }
    tick(s);
    for (int i = 0; i < s->walker_count; i++) {
        assert_at_least(record_span(&s->walkers[i]), 0.1);
    }
}

static void a_shove_is_among_the_contacts_of_whoever_is_shoved(stage *s) {
    add_floor(s);
    fh_character_settings settings = default_settings();
    settings.mover.weight = 5;
    walker *heavy = add_walker_with(s, -1, 0, 0, settings);
    walker *light = add_default(s, 0, 0, 0);
    head(heavy, 0);
    int shoves = 0;
    while (s->time < 1) {
        watch(light);
        tick(s);
        fh_character_events events = events_of(s, light);
        if (record_span(light) > 0.001) {
            assert_int_equal(events.contact_count, 1);
            assert_int_equal(events.contacts[0].mover.index, heavy->id.index);
            assert_true(events.contacts[0].closing_speed > 0);
            shoves++;
        }
    }
    assert_at_least(shoves, 2);
}

/* ---- Volumes ---- */

static void swims_inside_more_triggers_than_are_reported(stage *s) {
    for (uint32_t i = 0; i < FH_MAX_TRIGGERS_MET + 2; i++) {
        add_volume(s, FH_VOLUME_PLAIN, -9, 9, -9, 9);
    }
    add_volume(s, FH_VOLUME_WATER, -9, 9, -6, 0);
    walker *w = add_default(s, 0, -1, 0);
    run(s, 3);
    assert_int_equal(w->state.locomotion, FH_LOCOMOTION_SWIMMING);
    assert_near(w->at.y, -0.7 * 1.8, 0.01);
}

static void a_crouch_reaches_triggers_in_its_own_tick(stage *s) {
    add_floor(s);
    add_volume(s, FH_VOLUME_PLAIN, -9, 9, 1.5, 1.7);
    fh_character_settings puppet = default_settings();
    puppet.mover.puppet = true;
    add_default(s, 0, 0, 0);
    add_walker_with(s, 2, 0, 0, puppet);
    tick(s);
    for (int crouch = 1; crouch >= 0; crouch--) {
        s->walkers[0].input.crouch = s->walkers[1].input.crouch = crouch;
        tick(s);
        fh_trigger_event events[3];
        uint32_t count = 0;
        assert_ok(fh_world_get_trigger_events(s->world, events, COUNT_OF(events), &count));
        assert_int_equal(count, 2);
        assert_int_equal(events[0].kind, crouch ? FH_TRIGGER_LEFT : FH_TRIGGER_ENTERED);
        assert_int_equal(events[1].kind, events[0].kind);
    }
}

static void a_puppet_swims_and_climbs(stage *s) {
    add_volume(s, FH_VOLUME_WATER, -9, -1, -6, 0);
    add_volume(s, FH_VOLUME_LADDER, 3.2, 3.5, -6, 6);
    fh_character_settings puppet = default_settings();
    puppet.mover.puppet = true;
    walker *swimmer = add_walker_with(s, -5, -1.26, 0, puppet);
    walker *climber = add_walker_with(s, 3, 0, 0, puppet);
    walker *faller = add_walker_with(s, 3, 0, 2, puppet);
    assert_ok(fh_character_set_velocity(s->world, climber->id, vector_to_world(s, 0, 2, 0)));
    assert_ok(fh_character_set_velocity(s->world, faller->id, vector_to_world(s, 0, -9, 0)));
    run(s, 1);
    assert_int_equal(swimmer->state.animation, FH_ANIMATION_SWIM);
    assert_int_equal(climber->state.animation, FH_ANIMATION_CLIMB);
    assert_int_equal(faller->state.animation, FH_ANIMATION_FALL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(rides_a_lift_down_a_mine),
        WALK(a_respawn_lets_go_of_the_ship),
        WALK(stands_at_a_door_and_does_not_lurch_as_it_opens),
        WALK(has_no_speed_in_a_wide_corner_or_at_a_guarded_edge),
        WALK(follows_a_wall_and_a_walker_that_draw_back_at_their_own_pace),
        WALK(does_not_slide_from_a_creep_along_a_wall),
        WALK(runs_on_the_spot_as_in_the_tutorial_if_walls_take_no_speed),
        WALK(a_wall_takes_a_knock_however_many_contacts_came_before),
        WALK(steers_out_of_a_knock_and_otherwise_keeps_it),
        WALK(falls_while_the_caller_owns_the_velocity),
        WALK(a_strafe_gains_the_same_at_any_rate_from_30_hz),
        WALK(a_deck_that_rocks_and_turns_gives_only_its_turn),
        WALK(a_bar_that_turns_far_in_a_tick_meets_all_that_it_sweeps),
        WALK(a_shove_is_among_the_contacts_of_whoever_is_shoved),
        WALK(swims_inside_more_triggers_than_are_reported),
        WALK(a_crouch_reaches_triggers_in_its_own_tick),
        WALK(a_puppet_swims_and_climbs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
