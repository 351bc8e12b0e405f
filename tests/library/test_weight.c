/* Characters that are not equals: heavy ones, and ones that carry others. */
#include "stage.h"

static walker *add_heavy(stage *s, double x, float weight, float size) {
    fh_character_settings settings = plain_settings();
    settings.mover.weight = weight;
    settings.mover.radius *= size;
    settings.mover.height *= size;
    return add_walker_with(s, x, 0, 0, settings);
}

static walker *add_bearer(stage *s, double y) {
    fh_character_settings settings = plain_settings();
    settings.mover.carries_characters = true;
    return add_walker_with(s, 0, y, 0, settings);
}

static double apart(const walker *a, const walker *b) { return hypot(a->at.x - b->at.x, a->at.z - b->at.z); }

static void a_boss_keeps_its_pace_through_a_row_of_minions(stage *s) {
    add_floor(s);
    walker *boss = add_heavy(s, 0, 50, 3.3F);
    for (int i = 0; i < 4; i++) {
        add_walker(s, 2 + 0.7 * i, 0, 0);
    }
    head(boss, 0);
    while (s->time < 2) {
        tick(s);
        for (int i = 1; i < s->walker_count; i++) {
            assert_at_least(apart(boss, &s->walkers[i]), 1.25);
        }
    }
    assert_near(boss->at.x, PACE * s->time, 0.03 * PACE * s->time);
    assert_near(boss->at.z, 0, 0.1);
    assert_at_most(s->walkers[1].at.x, boss->at.x - 1);
}

static void a_heavy_one_does_not_shove_through_a_wall(stage *s) {
    add_floor(s);
    add_triangles(s, (fh_pos[]){{3, 0, -9}, {3, 0, 9}, {3, 9, 0}}, 1);
    add_box(s, -1, 3, 0, 3, 0.32, 1);
    add_box(s, -1, 3, 0, 3, -1, -0.32);
    walker *heavy = add_heavy(s, 0, 10, 1);
    walker *light = add_walker(s, 1, 0, 0);
    head(heavy, 0);
    run(s, 1);
    assert_near(light->seen.upper.x, 2.7 - SKIN / 2, SKIN / 2);
    assert_near(apart(heavy, light), 0.61, 0.01);
}

static void a_heavy_one_is_not_moved_by_a_light_one(stage *s) {
    add_floor(s);
    walker *heavy = add_heavy(s, 0, 10, 1);
    head(add_walker(s, 0.1, 0, 0), 180);
    run(s, 1);
    assert_at_most(record_span(heavy), 1e-4);
    assert_at_least(apart(heavy, &s->walkers[1]), 0.6);
}

static void a_heavy_mover_that_makes_no_more_moves_stops_shoving(stage *s) {
    add_floor(s);
    fh_mover_id heavy;
    assert_ok(fh_character_get_mover(s->world, add_heavy(s, 0, 10, 1)->id, &heavy));
    walker *light = add_walker(s, 0.61, 0, 0);
    assert_ok(fh_mover_move(s->world, heavy, &(fh_move){.displacement = vector_to_world(s, 0.1, 0, 0)}, NULL));
    assert_ok(fh_world_begin_tick(s->world, 0.1F));
    assert_ok(fh_character_teleport(s->world, light->id, stage_to_world(s, (fh_pos){0.62, 0, 0})));
    tick(s);
    assert_near(light->at.x, 0.62, 0.001);
}

static void twice_the_weight_shoves_at_half_pace(stage *s) {
    add_floor(s);
    add_box(s, -1, 30, 0, 3, 0.31, 1);
    add_box(s, -1, 30, 0, 3, -1, -0.31);
    walker *heavy = add_heavy(s, 0, 2, 1);
    add_walker(s, 0.61, 0, 0);
    head(heavy, 0);
    run(s, 2);
    assert_near(heavy->at.x, PACE, 0.1 * PACE);
}

static void rides_a_bearer_up_stairs_and_through_a_jump(stage *s) {
    add_floor(s);
    add_stairs(s, 0.2, 0.4, 5);
    walker *bearer = add_bearer(s, 0);
    walker *rider = add_walker(s, 0.05, 2, 0);
    run(s, 0.4);
    assert_true(rider->state.on_ground);
    fh_character_id under;
    assert_ok(fh_mover_get_character(s->world, rider->state.ground.mover, &under));
    assert_int_equal(under.index, bearer->id.index);
    watch(rider);
    head(bearer, 0);
    run(s, 1.2);
    assert_near(bearer->at.x, 1.2 * PACE, 0.1);
    halt(bearer);
    jump(s, bearer);
    run(s, 1.2);
    assert_near(bearer->seen.upper.y, 3.5, 0.06);
    assert_stayed_down(rider);
    assert_near(rider->at.x - bearer->at.x, 0.05, 0.01);
    assert_near(rider->at.y, 2.81, 0.01);
    head(rider, 90);
    run(s, 1);
    assert_stands_at(rider, 1);
}

static void a_stack_rides_a_ship(stage *s) {
    add_floor(s)->velocity = (fh_pos){6, 2, 0};
    add_bearer(s, 0);
    walker *middle = add_bearer(s, 1.81);
    walker *top = add_walker(s, 0, 3.62, 0);
    for (int i = 1; i < s->walker_count; i++) {
        fh_mover_id mover;
        assert_ok(fh_character_get_mover(s->world, s->walkers[i].id, &mover));
        assert_ok(fh_mover_set_carried_velocity(s->world, mover, vector_to_world(s, 6, 2, 0)));
    }
    run(s, 2);
    assert_true(middle->state.on_ground && top->state.on_ground);
    assert_near(top->at.x, 6 * s->time, 0.01);
    assert_near(top->at.y - 2 * s->time, 3.62, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(a_boss_keeps_its_pace_through_a_row_of_minions),
        WALK(a_heavy_one_does_not_shove_through_a_wall),
        WALK(a_heavy_one_is_not_moved_by_a_light_one),
        WALK(a_heavy_mover_that_makes_no_more_moves_stops_shoving),
        WALK(twice_the_weight_shoves_at_half_pace),
        WALK(rides_a_bearer_up_stairs_and_through_a_jump),
        WALK(a_stack_rides_a_ship),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
