/* Followers: where they go, how they stop, and how they recover. */
#include "yard.h"

#include <string.h>

/* A wall to go round, and a ledge behind it. */
static yard *survey_court(stage *s) {
    add_room(s, -4, 4, 3);
    add_box(s, -0.1, 0.1, 0, 12, -3, 1.5);
    add_box(s, 2.5, 4, 0, 1, -3, -1);
    yard *y = begin_yard(s, -3, 0.01, -2, jumper_settings());
    survey_yard(y);
    return y;
}

static void goes_round_a_wall_at_nearly_full_pace_and_stays(stage *s) {
    yard *y = survey_court(s);
    aim_route(y, 1.5, 0, -2);
    assert_int_equal(follow_route(y, 10), FH_ROUTE_ARRIVED);
    /* The shortest way that clears the wall's end is about 9.4 long. */
    assert_at_most(s->time, 1.6 * 9.4 / default_settings().walk.speed);
    for (int i = 0; i < s->variant.rate; i++) {
        fh_steering steering;
        assert_ok(fh_route_steer(y->route, s->world, (uint64_t)s->tick, y->walker->id, &y->follower, &steering));
        step_yard(y, &steering.input);
    }
    assert_at_most(distance_in_stage(y, walker_position(y), 1.5, 0, -2), 0.25);
}

static void finds_its_way_again_when_it_is_thrown_about(stage *s) {
    yard *y = survey_court(s);
    aim_route(y, 3.3, 1, -2);
    for (int i = 0; i < 12; i++) {
        follow_route(y, 0.5);
        assert_ok(fh_character_add_impulse(s->world, y->walker->id,
                                           vector_to_world(s, 9 * cos(i * 2.4), 4, 9 * sin(i * 2.4))));
    }
    assert_ok(fh_character_teleport(s->world, y->walker->id, stage_to_world(s, (fh_pos){-0.5, 2, -2.5})));
    assert_int_equal(follow_route(y, 15), FH_ROUTE_ARRIVED);
    assert_at_most(distance_in_stage(y, walker_position(y), 3.3, 1, -2), 0.25);
}

static void chases_a_goal_and_does_not_stop_behind_a_wall(stage *s) {
    yard *y = survey_court(s);
    fh_route_status status = FH_ROUTE_MOVING;
    for (int i = 0; i < 10 * s->variant.rate && status != FH_ROUTE_ARRIVED; i++) {
        /* It starts on this side, and is soon just beyond the wall, in mid-jump. */
        fh_pos goal = s->time < 0.3 ? (fh_pos){-0.5, 0, -2} : (fh_pos){0.5, 0.8, -2};
        assert_ok(fh_route_set_goal(y->route, s->world, (uint64_t)s->tick, stage_to_world(s, goal),
                                    1.5F * (float)s->variant.scale));
        status = follow_route(y, 1.0 / s->variant.rate);
    }
    assert_int_equal(status, FH_ROUTE_ARRIVED);
    assert_between(stage_from_world(s, walker_position(y)).x, 0.3, 2);
}

static void resumes_from_a_snapshot_and_a_copy_of_its_follower(stage *s) {
    yard *y = survey_court(s);
    aim_route(y, 3.3, 1, -2);
    follow_route(y, 2);
    int tick = s->tick;
    fh_follower follower = y->follower;
    assert_ok(fh_world_save(s->world, y->first_state, sizeof y->first_state, &y->first_size));
    assert_int_equal(follow_route(y, 10), FH_ROUTE_ARRIVED);
    uint64_t hash = fh_world_hash(s->world);
    rewind_yard(y);
    s->tick = tick;
    y->follower = follower;
    assert_int_equal(follow_route(y, 10), FH_ROUTE_ARRIVED);
    assert_true(fh_world_hash(s->world) == hash);
}

static void travels_between_any_two_places(stage *s) {
    for (int i = 0; i < 8; i++) {
        double x = -3.6 + 0.8 * i;
        double z = 2.4 * sin(i * 1.9);
        add_box(s, x, x + 0.3 + 0.1 * i, 0, 0.25 + 0.1 * i, z - 0.4, z + 0.4);
    }
    yard *y = survey_court(s);
    for (uint32_t i = 1; i <= 12; i++) {
        fh_place place;
        assert_ok(fh_survey_get_place(y->survey, i * 7919 % y->info.place_count, &place));
        fh_pos at = stage_from_world(s, place.position);
        aim_route(y, at.x, at.y, at.z);
        assert_int_equal(follow_route(y, 20), FH_ROUTE_ARRIVED);
        assert_at_most(distance_in_stage(y, walker_position(y), at.x, at.y, at.z), 0.5);
    }
}

static void leads_into_a_fall_for_its_proof(stage *s) {
    add_walls(s, -3, 3, 3);
    add_floor_round(s, 1, 1.7, 1, 1.7);
    yard *y = begin_yard(s, -2, 0.01, -2, jumper_settings());
    survey_yard(y);
    assert_ok(fh_route_set_proof(y->route, finding_of(y, 0).proof));
    assert_int_equal(follow_route(y, 10), FH_ROUTE_ARRIVED);
    assert_at_most(stage_from_world(s, walker_position(y)).y, -5);
}

static void takes_a_crowd_through_a_door(stage *s) {
    add_room(s, -4, 5, 3);
    add_box(s, -0.1, 0.1, 0, 12, -3, -0.5);
    add_box(s, -0.1, 0.1, 0, 12, 0.5, 3);
    yard *y = begin_yard(s, -3, 0.01, -2.5, jumper_settings());
    survey_yard(y);
    while (s->walker_count < MAX_WALKERS) {
        add_walker_with(s, -3 + s->walker_count % 2, 0.01, -2.5 + 0.7 * s->walker_count, jumper_settings());
    }
    aim_route(y, 4, 0, 0);
    fh_follower followers[MAX_WALKERS];
    int resting = 0; /* Ticks of all of them, in the last five seconds. */
    memset(followers, 0, sizeof followers);
    for (int i = 0; i < 20 * s->variant.rate; i++) {
        for (int w = 0; w < MAX_WALKERS; w++) {
            fh_steering steering;
            assert_ok(fh_route_steer(y->route, s->world, 0, s->walkers[w].id, &followers[w], &steering));
            assert_ok(fh_character_set_input(s->world, s->walkers[w].id, &steering.input));
            resting += i >= 15 * s->variant.rate &&
                       (steering.status == FH_ROUTE_WAITING || steering.status == FH_ROUTE_ARRIVED);
        }
        assert_ok(fh_world_step(s->world, y->def.dt));
    }
    for (int w = 0; w < MAX_WALKERS; w++) {
        fh_character_state state;
        assert_ok(fh_character_get_state(s->world, s->walkers[w].id, &state));
        assert_at_most(distance_in_stage(y, state.position, 4, 0, 0), 2.5);
    }
    assert_at_least(resting, 0.9 * 5 * s->variant.rate * MAX_WALKERS);
}

static void goes_round_a_cup_of_bystanders(stage *s) {
    add_room(s, -4, 4, 4);
    yard *y = begin_yard(s, -3, 0.01, 0, jumper_settings());
    survey_yard(y);
    for (int i = -3; i <= 3; i++) {
        add_walker_with(s, 1.3 * cos(0.5 * i), 0.01, 1.3 * sin(0.5 * i), jumper_settings());
    }
    aim_route(y, 3.2, 0, 0);
    assert_int_equal(follow_route(y, 8), FH_ROUTE_ARRIVED);
    assert_at_most(distance_in_stage(y, walker_position(y), 3.2, 0, 0), 0.25);
}

static void keeps_its_footing_round_the_corner_of_a_walkway(stage *s) {
    add_box(s, -1, 5.5, -1, 0, -0.5, 0.5);
    add_box(s, 4.5, 5.5, -1, 0, 0.5, 5.5);
    yard *y = begin_yard(s, 0, 0.01, 0, jumper_settings());
    survey_yard(y);
    aim_route(y, 5, 0, 5);
    assert_int_equal(follow_route(y, 4), FH_ROUTE_ARRIVED);
    assert_at_most(distance_in_stage(y, walker_position(y), 5, 0, 5), 0.25);
}

static void follows_a_shared_route_as_it_does_its_own(stage *s) {
    yard *y = survey_court(s);
    aim_route(y, 3.3, 1, -2);
    assert_int_equal(follow_route(y, 10), FH_ROUTE_ARRIVED);
    double alone = s->time;
    fh_route_rules rules = fh_default_route_rules();
    rules.shared = true;
    assert_ok(fh_route_set_rules(y->route, &rules));
    rewind_yard(y);
    assert_int_equal(follow_route(y, 10), FH_ROUTE_ARRIVED);
    assert_near(s->time, alone, 0.5);
    aim_route(y, -3, 0, -2);
    assert_int_equal(follow_route(y, 10), FH_ROUTE_ARRIVED);
    assert_at_most(distance_in_stage(y, walker_position(y), -3, 0, -2), 0.25);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SURVEY_WALK(goes_round_a_wall_at_nearly_full_pace_and_stays),
        SURVEY_WALK(finds_its_way_again_when_it_is_thrown_about),
        SURVEY_WALK(chases_a_goal_and_does_not_stop_behind_a_wall),
        SURVEY_WALK(resumes_from_a_snapshot_and_a_copy_of_its_follower),
        SURVEY_WALK(travels_between_any_two_places),
        SURVEY_WALK(leads_into_a_fall_for_its_proof),
        SURVEY_WALK(takes_a_crowd_through_a_door),
        SURVEY_WALK(goes_round_a_cup_of_bystanders),
        SURVEY_WALK(keeps_its_footing_round_the_corner_of_a_walkway),
        SURVEY_WALK(follows_a_shared_route_as_it_does_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, end_yard);
}
