/* Falls, traps and goals: each planted fault is found once and proved, and its near miss is not reported. */
#include "yard.h"

static yard *survey_from_corner(stage *s) {
    yard *y = begin_yard(s, -2.4, 0.01, -2.3, jumper_settings());
    survey_yard(y);
    return y;
}

static void assert_fall_proved(yard *y, const fh_finding *fall) {
    assert_int_equal(fall->kind, FH_FINDING_FALL);
    assert_true(replay_proof(y, fall->proof) & FH_EVENT_RESPAWNED);
}

static void finds_a_hole_that_is_barely_wider_than_the_capsule(stage *s) {
    add_walls(s, -3, 3, 3);
    add_floor_round(s, 0.3, 0.94, 0.55, 1.19);
    yard *y = survey_from_corner(s);
    assert_int_equal(y->info.finding_count, 1);
    fh_finding fall = finding_of(y, 0);
    assert_at_most(distance_in_stage(y, fall.position, 0.62, 0, 0.87), 0.7);
    assert_fall_proved(y, &fall);
}

static void passes_a_crack_that_is_too_narrow(stage *s) {
    add_walls(s, -3, 3, 3);
    add_floor_round(s, 0.3, 0.8, -2, 2);
    assert_int_equal(survey_from_corner(s)->info.finding_count, 0);
}

static void gives_an_open_edge_once_and_after_a_small_hole(stage *s) {
    add_floor_round(s, -0.4, 0.4, -0.4, 0.4);
    yard *y = survey_from_corner(s);
    assert_int_equal(y->info.finding_count, 2);
    fh_finding hole = finding_of(y, 0);
    fh_finding edge = finding_of(y, 1);
    assert_at_most(distance_in_stage(y, hole.position, 0, 0, 0), 0.8);
    assert_at_least(distance_in_stage(y, edge.position, 0, 0, 0), 2.5);
    assert_fall_proved(y, &hole);
    assert_fall_proved(y, &edge);
}

static void finds_a_fall_over_a_wall_that_has_no_top(stage *s) {
    add_box(s, -3, 3, -1, 0, -3, 3);
    add_walls(s, -3, 9, 3);
    add_triangles(s, (fh_pos[]){{3, 0, -3}, {3, 0, 3}, {3, 0.9, 3}, {3, 0, -3}, {3, 0.9, 3}, {3, 0.9, -3}}, 2);
    yard *y = survey_from_corner(s);
    assert_int_equal(y->info.finding_count, 1);
    fh_finding fall = finding_of(y, 0);
    assert_fall_proved(y, &fall);
}

/* The only way out is a passage at an angle to the lattice, so every walk in it meets a wall. */
static void assert_finds_skewed_passage(stage *s, double z, double width) {
    double slope = 0.4;
    double across = width * sqrt(1 + slope * slope);
    add_box(s, -1, 3, -1, 0, -3, 3);
    add_walls(s, -1, 9, 3);
    add_pillar(s, (corner[]){{2, -3}, {3, -3}, {3, z + slope}, {2, z}}, 4);
    add_pillar(s, (corner[]){{2, z + across}, {3, z + across + slope}, {3, 3}, {2, 3}}, 4);
    yard *y = begin_yard(s, 0, 0.01, -2.3, jumper_settings());
    survey_yard(y);
    assert_int_equal(y->info.finding_count, 1);
    fh_finding fall = finding_of(y, 0);
    assert_at_most(distance_in_stage(y, fall.position, 3, 0, z + slope + across / 2), 1);
    assert_fall_proved(y, &fall);
}

static void finds_a_fall_beyond_a_passage_that_just_fits(stage *s) { assert_finds_skewed_passage(s, 0.1, 0.64); }

static void finds_a_fall_beyond_a_passage_with_a_strip_of_floor(stage *s) { assert_finds_skewed_passage(s, -0.6, 0.9); }

static void finds_a_fall_through_a_door_in_a_corner(stage *s) {
    add_box(s, -3, 3, -1, 0, -3, 3);
    add_walls(s, -3, 9, 3);
    add_box(s, 2.8, 3, 0, 12, -3, 2.37);
    yard *y = survey_from_corner(s);
    assert_int_equal(y->info.finding_count, 1);
    fh_finding fall = finding_of(y, 0);
    assert_fall_proved(y, &fall);
}

static yard *survey_pit(stage *s, double depth) {
    add_walls(s, -3, 3, 3);
    add_floor_round(s, -0.5, 2, -1, 2);
    add_box(s, -0.5, 2, -5, -depth, -1, 2);
    return survey_from_corner(s);
}

static void finds_a_pit_that_is_too_deep(stage *s) {
    yard *y = survey_pit(s, 2);
    assert_int_equal(y->info.finding_count, 1);
    fh_finding trap = finding_of(y, 0);
    assert_int_equal(trap.kind, FH_FINDING_TRAP);
    assert_at_most(distance_in_stage(y, trap.position, 0.75, -2, 0.5), 0.7);
    replay_proof(y, trap.proof);
    assert_at_most(distance_in_stage(y, walker_position(y), 0.75, -2, 0.5), 0.7);
    aim_route(y, -2, 0, -2);
    assert_int_equal(follow_route(y, 1), FH_ROUTE_NO_WAY);
}

static void passes_a_pit_that_can_be_jumped_out_of(stage *s) {
    assert_int_equal(survey_pit(s, 1.1)->info.finding_count, 0);
}

static void passes_a_pit_with_a_small_step_out(stage *s) {
    add_box(s, -0.5, -0.1, -2, -1, -1, -0.6);
    assert_int_equal(survey_pit(s, 2)->info.finding_count, 0);
}

static void counts_a_ledge_that_only_leads_to_a_fall_as_that_fall(stage *s) {
    add_walls(s, -3, 3, 3);
    add_floor_round(s, -0.5, 2.5, -1, 1);
    add_box(s, -0.5, 1, -5, -2.5, -1, 1);
    yard *y = survey_from_corner(s);
    assert_int_equal(y->info.finding_count, 1);
    assert_int_equal(finding_of(y, 0).kind, FH_FINDING_FALL);
    uint32_t index = 0;
    fh_place place;
    assert_ok(fh_survey_find_place(y->survey, s->world, 0, stage_to_world(s, (fh_pos){0.2, -2.5, 0}), &index));
    assert_ok(fh_survey_get_place(y->survey, index, &place));
    assert_int_equal(place.kind, FH_PLACE_FALLS);
}

static void reports_a_start_over_nothing(stage *s) {
    add_box(s, 5, 6, -1, 0, 5, 6);
    yard *y = survey_from_corner(s);
    assert_int_equal(y->info.finding_count, 1);
    fh_finding fall = finding_of(y, 0);
    assert_fall_proved(y, &fall);
}

/* Near the block at x = -3, down is toward it. */
static void step_by_magnet(fh_world *world, fh_character_id character, uint64_t tick, float dt, void *context) {
    (void)tick;
    const stage *s = context;
    fh_character_state state;
    assert_ok(fh_character_get_state(world, character, &state));
    fh_pos at = stage_from_world(s, state.position);
    bool held = at.x > -4 && at.y > -1 && at.y < 4 && fabs(at.z) < 2.5;
    assert_ok(fh_character_set_up(world, character, vector_to_world(s, held, !held, 0)));
    assert_ok(fh_world_step(world, dt));
}

static void places_a_fall_by_the_levels_up_and_not_by_that_of_its_start(stage *s) {
    add_box(s, -4, -3, 0, 3, -1.5, 1.5);
    add_box(s, -15, -14, -15, -5, -10, 10);
    yard *y = begin_yard(s, -2.5, 1.5, 0, jumper_settings());
    y->def.step = step_by_magnet;
    survey_yard(y);
    assert_true(y->info.finding_count > 0);
    for (uint32_t i = 0; i < y->info.finding_count; i++) {
        assert_at_most(distance_in_stage(y, finding_of(y, i).position, -3, 1.5, 0), 3.5);
    }
}

static yard *survey_door(stage *s, double width) {
    add_room(s, -3, 3, 2);
    add_box(s, 0, 0.2, 0, 12, -2, 0.13);
    add_box(s, 0, 0.2, 0, 12, 0.13 + width, 2);
    yard *y = begin_yard(s, -2, 0.01, -1, jumper_settings());
    add_goal(y, 2, 0, -1);
    survey_yard(y);
    assert_int_equal(y->info.finding_count, 0);
    return y;
}

static void goes_through_a_door_that_just_fits(stage *s) { assert_travelled(survey_door(s, 0.64), 0); }

static void calls_a_goal_behind_too_tight_a_door_unreachable(stage *s) {
    yard *y = survey_door(s, 0.58);
    fh_goal goal = goal_of(y, 0);
    assert_int_equal(goal.status, FH_GOAL_UNREACHABLE);
    assert_between(distance_in_stage(y, goal.nearest, 2, 0, -1), 2.2, 2.9);
    assert_int_equal(fh_route_set_goal(y->route, s->world, 0, y->goals[0], 0), FH_ERROR_NOT_FOUND);
    assert_int_equal(follow_route(y, 1), FH_ROUTE_NO_WAY);
}

static void reaches_a_goal_in_the_air_only_if_a_jump_does(stage *s) {
    add_room(s, -3, 3, 2);
    yard *y = begin_yard(s, -2, 0.01, -1, jumper_settings());
    add_goal(y, 1.1, JUMP_HEIGHT + 0.3, 0.3);
    add_goal(y, -1.1, JUMP_HEIGHT + 0.6, 0.3);
    survey_yard(y);
    assert_int_equal(goal_of(y, 1).status, FH_GOAL_UNREACHABLE);
    replay_proof(y, goal_of(y, 0).proof);
    assert_at_most(distance_in_stage(y, walker_position(y), 1.1, JUMP_HEIGHT + 0.3, 0.3), 0.5);
}

/* A wall crosses a terrace, and juts out over a court that is too far down to get back from. */
static yard *survey_gate(stage *s, double jut) {
    add_walls(s, -2, 2, 2);
    add_box(s, -2, 2, -5, 0, -2, 0);
    add_box(s, -2, 2, -5, -4, 0, 2);
    add_box(s, -0.1, 0.1, -5, 12, -2, jut);
    yard *y = begin_yard(s, -1.2, 0.01, -1, default_settings());
    add_goal(y, 1.2, 0, -1);
    survey_yard(y);
    return y;
}

static void steers_round_the_end_of_a_wall_in_the_air(stage *s) { assert_travelled(survey_gate(s, 0.25), 0); }

static void does_not_get_round_a_wall_that_juts_too_far(stage *s) {
    assert_int_equal(goal_of(survey_gate(s, 1.7), 0).status, FH_GOAL_UNREACHABLE);
}

static void settles_nothing_that_depends_on_what_is_out_of_bounds(stage *s) {
    add_room(s, -3, 30, 1);
    add_box(s, -3, -1, 0, 3, -1, 1);
    yard *y = begin_yard(s, -2, 3.01, 0, jumper_settings());
    double reach = 6 * s->variant.scale;
    y->def.bounded = true;
    y->def.lower = (fh_pos){y->start.x - reach, y->start.y - reach, y->start.z - reach};
    y->def.upper = (fh_pos){y->start.x + reach, y->start.y + reach, y->start.z + reach};
    add_goal(y, 29, 0, 0);
    survey_yard(y);
    assert_true(y->info.outside_count > 0);
    assert_int_equal(y->info.finding_count, 0);
    assert_int_equal(goal_of(y, 0).status, FH_GOAL_UNSETTLED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SURVEY_WALK(finds_a_hole_that_is_barely_wider_than_the_capsule),
        SURVEY_WALK(passes_a_crack_that_is_too_narrow),
        SURVEY_WALK(gives_an_open_edge_once_and_after_a_small_hole),
        SURVEY_WALK(finds_a_fall_over_a_wall_that_has_no_top),
        SURVEY_WALK(finds_a_fall_beyond_a_passage_that_just_fits),
        SURVEY_WALK(finds_a_fall_beyond_a_passage_with_a_strip_of_floor),
        SURVEY_WALK(finds_a_fall_through_a_door_in_a_corner),
        SURVEY_WALK(finds_a_pit_that_is_too_deep),
        SURVEY_WALK(passes_a_pit_that_can_be_jumped_out_of),
        SURVEY_WALK(passes_a_pit_with_a_small_step_out),
        SURVEY_WALK(counts_a_ledge_that_only_leads_to_a_fall_as_that_fall),
        SURVEY_WALK(reports_a_start_over_nothing),
        SURVEY_WALK(places_a_fall_by_the_levels_up_and_not_by_that_of_its_start),
        SURVEY_WALK(goes_through_a_door_that_just_fits),
        SURVEY_WALK(calls_a_goal_behind_too_tight_a_door_unreachable),
        SURVEY_WALK(reaches_a_goal_in_the_air_only_if_a_jump_does),
        SURVEY_WALK(steers_round_the_end_of_a_wall_in_the_air),
        SURVEY_WALK(does_not_get_round_a_wall_that_juts_too_far),
        SURVEY_WALK(settles_nothing_that_depends_on_what_is_out_of_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, end_yard);
}
