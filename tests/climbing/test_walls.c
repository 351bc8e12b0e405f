/* Wall runs, wall slides and wall jumps. A jump rises 2.5. */
#include "masonry.h"

#define JUMP_HEIGHT 2.5
#define RUN_SPEED 6

static fh_character_settings runner(void) {
    fh_character_settings settings = plain_settings();
    settings.parkour.wall_run_speed = RUN_SPEED;
    return settings;
}

/* It leaps along +Z beside the wall, and is at z = 0 or so when the run begins. */
static walker *begin_run(stage *s, fh_character_settings settings, double degrees) {
    walker *w = add_walker_with(s, WALL_X - 0.32, 0, -2, settings);
    head(w, degrees);
    jump(s, w);
    run_until(s, w, FH_ANIMATION_WALL_RUN);
    watch(w);
    return w;
}

/* ---- Wall runs ---- */

static void runs_along_an_uneven_wall_at_full_speed(stage *s) {
    for (int round = 0; round < 2 * SEED_COUNT; round++) {
        uint64_t seed = seed_of(s, round);
        begin_again(s);
        add_masonry(s, (masonry){6, -3, 10, 4}, &seed);
        walker *w = begin_run(s, runner(), round % 2 ? 90 : 70);
        fh_pos from = w->at;
        double seconds = run_in(s, w, FH_ANIMATION_WALL_RUN, 1.3);
        assert_near(w->at.z - from.z, RUN_SPEED * seconds, 0.05);
        assert_at_most(w->seen.upper.y, from.y + 0.001);
        tick_with_rollback(s);
    }
}

static void runs_along_an_uneven_wall_that_moves(stage *s) {
    uint64_t seed = seed_of(s, 0);
    add_floor(s);
    add_masonry(s, (masonry){6, -3, 10, 2}, &seed);
    walker *w = begin_run(s, runner(), 90);
    double from = w->at.z;
    set_wall_moving(s, (fh_pos){2, 0.5, -2});
    tick_with_rollback(s);
    run_in(s, w, FH_ANIMATION_WALL_RUN, 1.2);
    assert_near(w->at.z - from, (RUN_SPEED - 2) * s->time, 0.05);
}

static void runs_past_a_gap_and_falls_at_the_end_of_the_wall(stage *s) {
    add_floor(s);
    add_box(s, WALL_X, 3, 0, 9, -9, 2);
    add_box(s, WALL_X, 3, 0, 9, 2.7, 5);
    walker *w = begin_run(s, runner(), 90);
    run_in(s, w, FH_ANIMATION_WALL_RUN, 0.7);
    assert_at_most(w->seen.upper.x, WALL_X - 0.3);
    while (w->state.locomotion == FH_LOCOMOTION_WALL_RUNNING) {
        tick(s);
    }
    assert_between(w->at.z, 5, 5.9);
}

static void falls_when_it_runs_into_another_character(stage *s) {
    add_floor(s);
    add_slab(s, WALL_X, 3, 0, 9);
    fh_character_settings tall = plain_settings();
    tall.mover.height = 6;
    walker *w = begin_run(s, runner(), 90);
    add_walker_with(s, WALL_X - 0.3375, 0, 2, tall);
    run(s, 1.1);
    assert_stands_at(w, 0);
}

static void comes_down_in_a_corner(stage *s) {
    for (int round = 0; round < 4; round++) {
        begin_again(s);
        add_slab(s, WALL_X, 3, 0, 9);
        add_box(s, -9, WALL_X, 0, 9, 1, 2);
        fh_character_settings settings = runner();
        settings.parkour.wall_run_gravity_scale = 0;
        settings.momentum.walls_take_speed = round & 1;
        settings.air.acceleration = round & 2 ? 100 : 0;
        walker *w = add_walker_with(s, WALL_X - 0.32, 0, -4, settings);
        head(w, 45);
        run(s, 0.1);
        jump(s, w);
        run_until(s, w, FH_ANIMATION_WALL_RUN);
        run(s, 1.2);
        assert_stands_at(w, 0);
    }
}

static void cannot_stay_up_by_weaving_between_two_walls(stage *s) {
    add_floor(s);
    add_slab(s, WALL_X, 3, 0, 9);
    add_slab(s, 0, WALL_X - 0.7, 0, 9);
    fh_character_settings settings = runner();
    settings.parkour.wall_run_gravity_scale = 0;
    settings.parkour.wall_run_duration = 0.5F;
    walker *w = begin_run(s, settings, 70);
    for (int turn = 0; turn < 8; turn++) {
        head(w, turn % 2 ? 60 : 120);
        run(s, 0.2);
    }
    assert_stands_at(w, 0);
}

static void runs_on_each_of_two_walls_that_it_jumps_between(stage *s) {
    add_floor(s);
    add_slab(s, WALL_X, 3, 0, 30);
    add_slab(s, -1, 0, 0, 30);
    fh_character_settings settings = runner();
    settings.parkour.wall_jump_speed = 5;
    walker *w = begin_run(s, settings, 90);
    for (int leap = 0; leap < 4; leap++) {
        run_in(s, w, FH_ANIMATION_WALL_RUN, 0.1);
        jump(s, w);
        run_until(s, w, FH_ANIMATION_WALL_RUN);
    }
    assert_at_least(w->at.y, 11);
}

/* ---- Wall slides ---- */

static void slides_down_an_uneven_wall_without_a_slip(stage *s) {
    for (int round = 0; round < SEED_COUNT; round++) {
        uint64_t seed = seed_of(s, round);
        begin_again(s);
        /* Each course is a few centimetres in or out. A deeper step out is a ledge to stand on. */
        for (int course = 0; course < 12; course++) {
            add_slab(s, WALL_X + draw(&seed, 0, 0.06), 3, course * 0.6, (course + 1) * 0.6);
        }
        add_slab(s, WALL_X + 0.1, 3, 7.2, 12);
        add_slab(s, WALL_X + 0.05, 3, 7.2, 8);
        fh_character_settings settings = round % 2 ? plain_settings() : default_settings();
        settings.parkour.wall_slide_speed = 3;
        walker *w = add_walker_with(s, WALL_X - 0.21, 8.5, 0, settings);
        head(w, draw(&seed, -50, 50));
        run_until(s, w, FH_ANIMATION_WALL_SLIDE);
        set_wall_moving(s, (fh_pos){0, 0, 1});
        tick_with_rollback(s);
        double from = w->at.y;
        double seconds = run_in(s, w, FH_ANIMATION_WALL_SLIDE, 2.4);
        assert_between((from - w->at.y) / seconds, 2.6, 3.001);
    }
}

/* ---- Wall jumps ---- */

static void jumps_square_off_an_uneven_wall(stage *s) {
    for (int round = 0; round < 8 * SEED_COUNT; round++) {
        uint64_t seed = seed_of(s, round);
        begin_again(s);
        add_masonry(s, (masonry){6, -2, 2, 4}, &seed);
        fh_character_settings settings = plain_settings();
        settings.parkour.wall_jump_speed = 5;
        walker *w = add_walker_with(s, 1.6, 0, draw(&seed, -1, 1), settings);
        head(w, 0);
        jump(s, w);
        run(s, draw(&seed, 0.15, 0.4));
        jump(s, w);
        fh_pos away = vector_from_world(s, w->state.knockback);
        assert_int_equal(count_of_event(w, FH_EVENT_JUMPED), 2);
        assert_near(away.z, 0, 0.01);
        assert_at_most(away.x, -4);
    }
}

static void does_not_jump_off_a_kerb(stage *s) {
    add_floor(s);
    add_slab(s, WALL_X, 9, 0, 1);
    fh_character_settings settings = plain_settings();
    settings.parkour.wall_jump_speed = 5;
    walker *w = add_walker_with(s, WALL_X - 0.29, 0.9, 0, settings);
    jump(s, w);
    assert_int_equal(count_of_event(w, FH_EVENT_JUMPED), 0);
}

/* Each bit of `round` changes a setting that gets the character back to the wall sooner, or keeps it up longer. */
static fh_character_settings cheat(int round) {
    fh_character_settings settings = round & 1 ? plain_settings() : default_settings();
    settings.parkour.wall_jump_speed = round & 2 ? 0.3F : 5;
    settings.air.knockback_time = round & 4 ? 0.02F : 0.1F;
    settings.parkour.wall_slide_speed = round & 4 ? 0.2F : 0;
    settings.air.max_fall_speed = round & 8 ? 2 : settings.air.max_fall_speed;
    settings.parkour.wall_run_speed = round & 8 ? 3 : 0;
    return settings;
}

static void cannot_climb_one_wall_with_any_settings(stage *s) {
    for (int round = 0; round < 16; round++) {
        uint64_t seed = seed_of(s, round);
        begin_again(s);
        for (int z = -2; z < 14; z++) {
            add_box(s, WALL_X + draw(&seed, 0, UNEVENNESS), 3, 0, 30, z, z + 1);
        }
        walker *w = add_walker_with(s, 1.69, 0, 0, cheat(round));
        head(w, round & 8 ? 45 : 0);
        jump(s, w);
        run(s, 0.4);
        for (int i = 0; i < 3 * s->variant.rate; i++) {
            w->input.jump = i % 2 == 0;
            tick(s);
        }
        assert_between(w->seen.upper.y, 2 * JUMP_HEIGHT - 0.2, 2 * JUMP_HEIGHT + 0.01);
    }
}

static void cannot_climb_one_wall_that_rises_or_sinks(stage *s) {
    for (int sign = -1; sign <= 1; sign += 2) {
        begin_again(s);
        add_slab(s, WALL_X, 3, 0, 60);
        set_wall_moving(s, (fh_pos){0, 3 * sign, 0});
        walker *w = add_walker_with(s, 1.69, 30, 0, cheat(7));
        head(w, 0);
        run(s, 0.2);
        double start = w->at.y - 3 * sign * s->time;
        double highest = start;
        for (int i = 0; i < 4 * s->variant.rate; i++) {
            w->input.jump = i % 2 == 0;
            tick(s);
            highest = fmax(highest, w->at.y - 3 * sign * s->time);
        }
        assert_near(highest - start, JUMP_HEIGHT, 0.05);
    }
}

static void climbs_an_uneven_chimney_while_knocks_fade(stage *s) {
    uint64_t seed = seed_of(s, 0);
    add_floor(s);
    add_masonry(s, (masonry){24, -2, 2, 12}, &seed);
    add_slab(s, -1, 0, 0, 40);
    fh_character_settings settings = default_settings();
    settings.parkour.wall_jump_speed = 5;
    settings.parkour.wall_slide_speed = 2;
    settings.air.knockback_time = 0.1F;
    walker *w = add_walker_with(s, 1.6, 0, 0, settings);
    for (int leap = 0; leap < 6; leap++) {
        head(w, leap % 2 ? 180 : 0);
        jump(s, w);
        tick_with_rollback(s);
        run(s, 0.5);
    }
    assert_int_equal(count_of_event(w, FH_EVENT_JUMPED), 6);
    assert_at_least(w->at.y, 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(runs_along_an_uneven_wall_at_full_speed),
        WALK(runs_along_an_uneven_wall_that_moves),
        WALK(runs_past_a_gap_and_falls_at_the_end_of_the_wall),
        WALK(falls_when_it_runs_into_another_character),
        WALK(comes_down_in_a_corner),
        WALK(cannot_stay_up_by_weaving_between_two_walls),
        WALK(runs_on_each_of_two_walls_that_it_jumps_between),
        WALK(slides_down_an_uneven_wall_without_a_slip),
        WALK(jumps_square_off_an_uneven_wall),
        WALK(does_not_jump_off_a_kerb),
        WALK(cannot_climb_one_wall_with_any_settings),
        WALK(cannot_climb_one_wall_that_rises_or_sinks),
        WALK(climbs_an_uneven_chimney_while_knocks_fade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
