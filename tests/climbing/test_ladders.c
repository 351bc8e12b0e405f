/* Ladders on uneven walls, and the ways off their tops. */
#include "masonry.h"

#define DECK 3

static walker *add_climber(stage *s, fh_character_settings settings) {
    walker *w = add_walker_with(s, 1.62, 0, 0, settings);
    w->input.move.y = 1;
    run_until(s, w, FH_ANIMATION_CLIMB);
    watch(w);
    return w;
}

static void gets_over_the_top_in_one_go_by_holding_up(stage *s) {
    static const double LADDER_TOPS[] = {DECK - 0.3, DECK, DECK + 0.02, DECK + 0.25, DECK + 1};
    for (size_t i = 0; i < 2 * COUNT_OF(LADDER_TOPS); i++) {
        begin_again(s);
        add_slab(s, WALL_X, 9, 0, DECK);
        add_volume(s, FH_VOLUME_LADDER, 1.8, WALL_X, 0, LADDER_TOPS[i / 2]);
        fh_character_settings settings = i % 2 ? plain_settings() : default_settings();
        settings.climb.speed = i % 2 ? 4 : 2;
        walker *w = add_climber(s, settings);
        run(s, i % 2 ? 1.8 : 3);
        assert_true(w->state.on_ground);
        assert_near(w->at.y, DECK, 0.01);
        assert_int_equal(count_of_event(w, FH_EVENT_CHANGED_LOCOMOTION), 1);
        assert_at_most(w->seen.upper.y, fmax(DECK, LADDER_TOPS[i / 2]) + 0.05);
    }
}

static void waits_at_the_top_of_a_ladder_that_leads_nowhere(stage *s) {
    add_floor(s);
    add_slab(s, WALL_X, 9, 0, 9);
    add_volume(s, FH_VOLUME_LADDER, 1.8, WALL_X, 0, DECK);
    walker *w = add_climber(s, default_settings());
    run_in(s, w, FH_ANIMATION_CLIMB, 1.8);
    watch(w);
    run_in(s, w, FH_ANIMATION_CLIMB, 0.5);
    assert_at_most(record_span(w), 0.001);
    assert_near(w->at.y, DECK, 0.02);
}

static void mantles_from_the_top_of_a_ladder_that_ends_far_short(stage *s) {
    for (int hangs = 0; hangs < 2; hangs++) {
        begin_again(s);
        add_slab(s, WALL_X, 30, 0, DECK + 1);
        add_volume(s, FH_VOLUME_LADDER, 1.8, WALL_X, 0, DECK);
        fh_character_settings settings = default_settings();
        settings.parkour.mantle_height = 1.5F;
        settings.parkour.ledge_hang = hangs;
        walker *w = add_climber(s, settings);
        head(w, 0);
        run(s, 2);
        if (hangs) {
            jump(s, w);
        }
        run(s, 1);
        assert_stands_at(w, DECK + 1);
    }
}

static void climbs_a_ladder_whose_pieces_follow_an_uneven_wall(stage *s) {
    for (int round = 0; round < 2 * SEED_COUNT; round++) {
        uint64_t seed = seed_of(s, round);
        begin_again(s);
        for (int course = 0; course < 6; course++) {
            double face = WALL_X + (course == 0 ? 0 : draw(&seed, course == 1 ? 0.06 : 0, 0.1));
            add_slab(s, face, 9, course, course + 1);
            add_volume(s, FH_VOLUME_LADDER, face - 0.09, face, course, course + 1);
        }
        walker *w = add_climber(s, default_settings());
        tick_with_rollback(s);
        run_in(s, w, FH_ANIMATION_CLIMB, 2.5);
        run(s, 1.2);
        assert_stands_at(w, 6);
    }
}

static void waits_on_the_ladder_until_the_one_on_top_has_left(stage *s) {
    add_floor(s);
    add_slab(s, WALL_X, 9, 0, DECK);
    add_volume(s, FH_VOLUME_LADDER, 1.8, WALL_X, 0, DECK);
    walker *w = add_climber(s, default_settings());
    walker *other = add_walker(s, WALL_X + 0.35, DECK, 0);
    run_in(s, w, FH_ANIMATION_CLIMB, 2);
    head(other, 0);
    run(s, 1);
    assert_stands_at(w, DECK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(gets_over_the_top_in_one_go_by_holding_up),
        WALK(waits_at_the_top_of_a_ladder_that_leads_nowhere),
        WALK(mantles_from_the_top_of_a_ladder_that_ends_far_short),
        WALK(climbs_a_ladder_whose_pieces_follow_an_uneven_wall),
        WALK(waits_on_the_ladder_until_the_one_on_top_has_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
