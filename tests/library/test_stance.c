/* Crouching, resizing, sprinting, root motion, and pressing on props. */
#include "stage.h"

static double height_of(const stage *s, const walker *w) { return w->state.height / s->variant.scale; }

static void crawls_up_stairs_and_stands_once_there_is_headroom(stage *s) {
    add_floor(s);
    add_stairs(s, 0.1, 0.4, 3);
    add_slab(s, 1, 5, 1.35, 3);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 0.4);
    assert_at_most(w->at.x, 0.75);
    w->input.crouch = true;
    watch(w);
    run(s, 0.4);
    assert_int_equal(w->state.animation, FH_ANIMATION_SNEAK);
    w->input.crouch = false;
    run(s, 1);
    assert_kept_speed(w, PACE / 2);
    assert_true(w->state.crouched);
    assert_near(height_of(s, w), 0.99, 1e-5);
    run(s, 0.8);
    assert_false(w->state.crouched);
    assert_stayed_down(w);
    assert_stands_at(w, 0.3);
}

static void ducks_a_press_on_a_moving_platform(stage *s) {
    add_slab(s, -9, 9, -1, 0)->velocity.x = 2;
    add_slab(s, 1, 3, 1.1, 3);
    walker *w = add_walker(s, 0, 0, 0);
    w->input.crouch = true;
    run(s, 1);
    assert_int_equal(w->state.animation, FH_ANIMATION_CROUCH);
    w->input.crouch = false;
    run(s, 1);
    assert_near(w->at.x, 4, 0.005);
    assert_false(w->state.crouched);
}

static void stands_up_in_the_air_by_stretching_its_legs(stage *s) {
    add_floor(s);
    add_slab(s, -5, 5, 3, 4);
    fh_character_settings settings = plain_settings();
    settings.air.gravity = 0;
    walker *w = add_walker_with(s, 0, 1, 0, settings);
    w->input.crouch = true;
    tick(s);
    assert_ok(fh_character_teleport(s->world, w->id, stage_to_world(s, (fh_pos){0, 2, 0})));
    w->input.crouch = false;
    tick(s);
    assert_false(w->state.crouched);
    assert_near(w->at.y, 1.2 - SKIN / 2, SKIN / 2);
}

static void grows_only_into_room_and_is_pushed_clear_when_it_widens(stage *s) {
    add_floor(s);
    add_slab(s, -5, 1, 2, 3);
    add_box(s, -5, 9, 0, 9, 0.4, 1);
    fh_character_settings settings = plain_settings();
    walker *w = add_walker_with(s, 0, 0, 0, settings);
    settings.mover.height = 3;
    settings.mover.radius = 0.5F;
    change_settings(s, w, settings);
    run(s, 0.2);
    assert_near(height_of(s, w), 1.8, 1e-5);
    assert_near(w->at.z, -0.11, 0.005);
    head(w, 0);
    run(s, 1);
    assert_near(height_of(s, w), 3, 1e-5);
    assert_stayed_down(w);
}

static void sprints_up_stairs(stage *s) {
    add_floor(s);
    add_stairs(s, 0.18, 0.28, 10);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    w->input.sprint = true;
    run(s, 1);
    assert_stayed_down(w);
    assert_near(w->at.x, 1.6 * PACE, 0.05);
}

static void follows_root_motion_over_stairs_into_a_wall_and_off_an_edge(stage *s) {
    add_floor(s);
    add_stairs(s, 0.2, 0.3, 5);
    add_slab(s, 5, 6, 0, 9);
    walker *w = add_walker_with(s, 0, 0, 0, default_settings());
    w->input.root_motion = FH_ROOT_MOTION_LEVEL;
    w->input.root_displacement.x = 4.0F / (float)s->variant.rate;
    run(s, 1);
    assert_kept_speed(w, 4);
    assert_int_equal(count_of_event(w, FH_EVENT_STEPPED), 5);
    run(s, 1);
    assert_near(w->at.x, 4.7 - SKIN / 2, SKIN / 2);
    assert_int_equal(count_of_event(w, FH_EVENT_HIT_WALL), 1);
    w->input.root_displacement = (fh_vec3){0, 0, 21.0F / (float)s->variant.rate};
    run(s, 1);
    w->input.root_displacement.z = 0;
    run(s, 1);
    assert_stands_at(w, 0);
}

static void full_root_motion_replaces_gravity(stage *s) {
    add_floor(s);
    add_slab(s, -5, 5, 4, 5);
    walker *w = add_walker(s, 0, 0, 0);
    w->input.root_motion = FH_ROOT_MOTION_FULL;
    w->input.root_displacement.y = 2.0F / (float)s->variant.rate;
    run(s, 1);
    assert_near(w->at.y, 2, SKIN);
    run(s, 1);
    assert_near(w->at.y, 2.2, SKIN);
    assert_int_equal(count_of_event(w, FH_EVENT_HIT_CEILING), 1);
}

static void contacts_give_the_closing_speed_on_a_prop(stage *s) {
    add_floor(s);
    part *crate = add_box(s, 1, 2, 0.01, 1, -9, 9);
    crate->velocity.x = 1;
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 60);
    run(s, 1);
    fh_character_events events;
    assert_ok(fh_character_get_events(s->world, w->id, &events));
    assert_int_equal(events.contact_count, 1);
    assert_int_equal(events.contacts[0].collider.index, crate->id.index);
    assert_near(events.contacts[0].closing_speed / s->variant.scale, PACE / 2 - 1, 0.01);
    assert_near(stage_from_world(s, events.contacts[0].point).x, 2, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(crawls_up_stairs_and_stands_once_there_is_headroom),
        WALK(ducks_a_press_on_a_moving_platform),
        WALK(stands_up_in_the_air_by_stretching_its_legs),
        WALK(grows_only_into_room_and_is_pushed_clear_when_it_widens),
        WALK(sprints_up_stairs),
        WALK(follows_root_motion_over_stairs_into_a_wall_and_off_an_edge),
        WALK(full_root_motion_replaces_gravity),
        WALK(contacts_give_the_closing_speed_on_a_prop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
