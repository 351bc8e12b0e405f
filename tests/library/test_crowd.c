/* Characters that meet. */
#include "stage.h"

static double apart(const walker *a, const walker *b) { return hypot(a->at.x - b->at.x, a->at.z - b->at.z); }

/* Returns the closest that any two came. */
static double run_crowd(stage *s, double seconds) {
    double closest = HUGE_VAL;
    for (double end = s->time + seconds; s->time < end - 1e-6;) {
        tick(s);
        for (int i = 0; i < s->walker_count; i++) {
            for (int k = 0; k < i; k++) {
                closest = fmin(closest, apart(&s->walkers[i], &s->walkers[k]));
            }
        }
    }
    return closest;
}

static void two_that_meet_slide_past_without_overlap(stage *s) {
    add_floor(s);
    walker *a = add_walker(s, -2, 0, 0);
    walker *b = add_walker(s, 2, 0, 0.2);
    head(a, 0);
    head(b, 180);
    assert_between(run_crowd(s, 2), 0.6, 0.7);
    assert_at_least(a->at.x, 5);
    assert_at_most(fmax(a->seen.upper.y, b->seen.upper.y), SKIN);
}

static void one_that_stands_is_a_wall(stage *s) {
    add_floor(s);
    walker *standing = add_walker(s, 1, 0, 0);
    head(add_walker(s, -1, 0, 0.01), 0);
    head(add_walker(s, -2, 0, 0), 0);
    assert_at_least(run_crowd(s, 2), 0.6);
    assert_at_most(record_span(standing), 1e-4);
}

static void layers_and_the_switch_let_two_pass(stage *s) {
    add_floor(s);
    fh_character_settings ghost = plain_settings();
    ghost.mover.collide_movers = false;
    fh_character_settings other_team = plain_settings();
    other_team.mover.layers = 2;
    fh_character_settings picky = plain_settings();
    picky.mover.mask = 1;
    add_walker_with(s, 1, 0, 0, ghost);
    add_walker_with(s, 2, 0, 0, other_team);
    walker *w = add_walker_with(s, 0, 0, 0, picky);
    head(w, 0);
    run(s, 1);
    assert_kept_speed(w, PACE);
}

static void several_on_one_spot_part_and_rest(stage *s) {
    add_floor(s);
    for (int i = 0; i < 6; i++) {
        add_walker(s, 0, 0, 0);
    }
    run(s, 2);
    assert_at_least(run_crowd(s, 0.2), 0.6);
    assert_rests(s, &s->walkers[0]);
    assert_stands_at(&s->walkers[5], 0);
}

static void one_slides_off_the_very_top_of_a_head(stage *s) {
    add_floor(s);
    walker *below = add_walker(s, 0, 0, 0);
    walker *above = add_walker(s, 0, 3, 0);
    run(s, 1.4);
    assert_stands_at(above, 0);
    assert_int_equal(count_of_event(above, FH_EVENT_LANDED), 1);
    assert_at_most(record_span(below), 1e-4);
}

static void two_ride_one_platform_side_by_side(stage *s) {
    part *deck = add_box(s, -3, 3, -0.2, 0, -3, 3);
    deck->travel.x = 12;
    deck->travel_time = 1;
    walker *a = add_walker(s, 0, 0, 0);
    walker *b = add_walker(s, 0.61, 0, 0);
    run(s, 4);
    assert_near(a->at.x, 0, 0.002);
    assert_near(b->at.x, 0.61, 0.002);
}

static void a_push_passes_down_a_row(stage *s) {
    add_floor(s);
    add_box(s, -2, -1, 0.01, 3, -3, 3)->velocity.x = 3;
    for (int i = 0; i < 5; i++) {
        add_walker(s, i * 0.7, 0, 0);
    }
    assert_at_least(run_crowd(s, 1), 0.6);
    assert_near(s->walkers[0].at.x, 2.3 + SKIN / 2, SKIN / 2 + 0.001);
}

static void riders_queue_at_a_wall_that_scrapes_them(stage *s) {
    add_box(s, -20, 5, -0.2, 0, -3, 3)->velocity.x = 3;
    add_slab(s, 2, 2.1, 0.05, 4);
    for (int i = 0; i < 3; i++) {
        add_walker(s, -i, 0, 0);
    }
    assert_at_least(run_crowd(s, 1.2), 0.6);
}

static void a_puppet_blocks_and_only_its_owner_moves_it(stage *s) {
    add_floor(s);
    fh_character_settings settings = plain_settings();
    settings.mover.puppet = true;
    walker *puppet = add_walker_with(s, 2, 0, 0, settings);
    walker *w = add_walker(s, 1, 0, 0);
    head(puppet, 90);
    head(w, 0);
    run(s, 0.2);
    assert_near(apart(w, puppet), 0.6 + SKIN / 2, SKIN / 2);
    assert_at_most(record_span(puppet), 1e-6);
    fh_character_id blocker;
    assert_ok(fh_mover_get_character(s->world, move_result(s, w).contacts[0].mover, &blocker));
    assert_int_equal(blocker.index, puppet->id.index);

    halt(w);
    assert_ok(fh_character_teleport(s->world, puppet->id, stage_to_world(s, (fh_pos){1.7, 0, 0})));
    assert_ok(fh_character_set_velocity(s->world, puppet->id, vector_to_world(s, -2, 0, 0)));
    tick(s);
    assert_near(puppet->at.x, 1.7, 1e-5);
    assert_at_least(apart(w, puppet), 0.6);
    assert_int_equal(puppet->state.animation, FH_ANIMATION_RUN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(two_that_meet_slide_past_without_overlap),
        WALK(one_that_stands_is_a_wall),
        WALK(layers_and_the_switch_let_two_pass),
        WALK(several_on_one_spot_part_and_rest),
        WALK(one_slides_off_the_very_top_of_a_head),
        WALK(two_ride_one_platform_side_by_side),
        WALK(a_push_passes_down_a_row),
        WALK(riders_queue_at_a_wall_that_scrapes_them),
        WALK(a_puppet_blocks_and_only_its_owner_moves_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
