/* Followers between random places of seeded levels, most of which have nothing below. */
#include "chance.h"
#include "seeded_levels.h"
#include "testing.h"

#define TRIPS 100
#define LONGEST_TRIP 1800  /* ticks */
#define BELOW_LEVEL (-6.0) /* m */

typedef struct tally {
    int arrived, blocked, without_way, fell, endless;
} tally;

static fh_pos any_place(fh_survey *survey, uint32_t count, uint64_t *seed) {
    fh_place place;
    assert_ok(fh_survey_get_place(survey, (random_bits(seed) >> 8) % count, &place));
    return place.position;
}

static void make_trip(fh_world *world, const fh_route *route, fh_pos from, tally *sum) {
    fh_character_def def = fh_default_character_def();
    def.position = from;
    fh_character_id id;
    assert_ok(fh_character_create(world, &def, &id));
    fh_follower follower = {{0}};
    fh_steering steering = {.status = FH_ROUTE_MOVING};
    fh_character_state state = {.position = from};
    for (int i = 0; i < LONGEST_TRIP && steering.status < FH_ROUTE_ARRIVED && state.position.y > BELOW_LEVEL; i++) {
        assert_ok(fh_route_steer(route, world, 0, id, &follower, &steering));
        assert_ok(fh_character_set_input(world, id, &steering.input));
        assert_ok(fh_world_step(world, 1.0F / 60));
        assert_ok(fh_character_get_state(world, id, &state));
    }
    sum->fell += state.position.y <= BELOW_LEVEL;
    sum->arrived += steering.status == FH_ROUTE_ARRIVED;
    sum->blocked += steering.status == FH_ROUTE_BLOCKED;
    sum->without_way += steering.status == FH_ROUTE_NO_WAY;
    sum->endless += steering.status < FH_ROUTE_ARRIVED && state.position.y > BELOW_LEVEL;
    assert_ok(fh_character_destroy(world, id));
}

static fh_survey *survey_from_origin(fh_world *world, fh_survey_info *info) {
    fh_survey_def def = fh_default_survey_def();
    def.starts = &(fh_pos){0, 0.05, 0};
    def.start_count = 1;
    fh_survey *survey = NULL;
    assert_ok(fh_survey_create(world, &def, &survey));
    do {
        assert_ok(fh_survey_advance(survey, info));
    } while (info->status == FH_SURVEY_RUNNING);
    return survey;
}

static tally cross(level_builder build, uint64_t seed) {
    fh_world *world = NULL;
    assert_ok(fh_world_create(NULL, &world));
    build(world, &seed);
    fh_survey_info info;
    fh_survey *survey = survey_from_origin(world, &info);
    fh_route *route = NULL;
    assert_ok(fh_route_create(survey, &route));
    tally sum = {0};
    for (int i = 0; i < TRIPS; i++) {
        fh_pos from = any_place(survey, info.place_count, &seed);
        assert_ok(fh_route_set_goal(route, world, 0, any_place(survey, info.place_count, &seed), 0.25F));
        make_trip(world, route, from, &sum);
    }
    fh_route_destroy(route);
    fh_survey_destroy(survey);
    fh_world_destroy(world);
    return sum;
}

static void expect_all_to_arrive(level_builder build, uint64_t seed) {
    tally sum = cross(build, seed);
    assert_int_equal(sum.fell, 0);
    assert_int_equal(sum.arrived, TRIPS);
}

static void walks_over_a_wide_crack_from_rest(void **state) {
    (void)state;
    expect_all_to_arrive(build_raft, 149);
    expect_all_to_arrive(build_raft, 159);
}

static void goes_on_to_the_end_of_a_link_that_lands_on_a_rim(void **state) {
    (void)state;
    expect_all_to_arrive(build_raft, 124);
    expect_all_to_arrive(build_raft, 259);
}

static void plans_from_the_side_of_the_gap_that_it_has_landed_on(void **state) {
    (void)state;
    expect_all_to_arrive(build_raft, 884);
}

static void minds_the_edge_as_it_slides_along_a_wall(void **state) {
    (void)state;
    expect_all_to_arrive(build_raft, 2213);
}

static void goes_straight_out_to_a_link_that_begins_over_an_edge(void **state) {
    (void)state;
    expect_all_to_arrive(build_raft, 27);
}

static void does_not_take_a_slope_beside_its_floor_for_part_of_it(void **state) {
    (void)state;
    expect_all_to_arrive(build_raft, 449);
}

static void makes_for_the_end_of_a_drop_when_it_slips_early(void **state) {
    (void)state;
    expect_all_to_arrive(build_raft, 289);
}

static void finds_a_goal_and_a_start_beside_a_scrap_of_floor(void **state) {
    (void)state;
    expect_all_to_arrive(build_raft, 282);
}

static void does_not_count_on_a_jump_onto_the_tip_of_a_ledge(void **state) {
    (void)state;
    expect_all_to_arrive(build_raft, 102);
}

static void goes_round_a_thin_wall_to_the_ledge_behind_it(void **state) {
    (void)state;
    expect_all_to_arrive(build_ledge, 49);
}

static void plans_on_from_the_end_of_its_link_when_another_spot_is_nearer(void **state) {
    (void)state;
    expect_all_to_arrive(build_ledge, 26);
    expect_all_to_arrive(build_ledge, 84);
}

static void hops_onto_a_stair_from_its_side(void **state) {
    (void)state;
    expect_all_to_arrive(build_spiral_stair, 9);
    expect_all_to_arrive(build_spiral_stair, 111);
}

typedef struct climb {
    fh_world *world;
    fh_route *route;
    fh_character_id walker;
    fh_collider_id cart;
    fh_follower follower;
} climb;

static fh_steering step_climb(climb *c, int tick) {
    fh_steering steering;
    assert_ok(fh_route_steer(c->route, c->world, 0, c->walker, &c->follower, &steering));
    assert_ok(fh_character_set_input(c->world, c->walker, &steering.input));
    assert_ok(
        fh_collider_move(c->world, c->cart, (fh_pos){-4, 0, 2 * fh_sin(tick / 30.0)}, fh_quat_from_euler(0, 0, 0)));
    assert_ok(fh_world_step(c->world, 1.0F / 60));
    return steering;
}

/* Comes at a stair from its side, with a bystander and a moving box nearby. Each tick is rolled back and made again. */
static fh_route_status climb_from_the_side(bool may_jump, bool *jumped) {
    static uint8_t saved[65536];
    climb c = {0};
    assert_ok(fh_world_create(NULL, &c.world));
    build_spiral_stair(c.world, &(uint64_t){9});
    fh_survey_info info;
    fh_survey *survey = survey_from_origin(c.world, &info);
    fh_box_def box = fh_default_box_def();
    fh_collider_def cart = fh_default_collider_def();
    cart.position.x = -4;
    assert_ok(fh_shape_create_box(c.world, &box, &cart.shape));
    assert_ok(fh_collider_create(c.world, &cart, &c.cart));
    fh_character_def def = fh_default_character_def();
    def.position = (fh_pos){-1.2, 0.01, 1.2};
    assert_ok(fh_character_create(c.world, &def, &(fh_character_id){0}));
    def.position = (fh_pos){-1.5, 0.01, -0.75};
    assert_ok(fh_character_create(c.world, &def, &c.walker));
    fh_route_rules rules = fh_default_route_rules();
    rules.jumps = may_jump;
    assert_ok(fh_route_create(survey, &c.route));
    assert_ok(fh_route_set_rules(c.route, &rules));
    fh_place top;
    assert_ok(fh_survey_get_place(survey, info.place_count - 1, &top));
    assert_at_least(top.position.y, 2);
    assert_ok(fh_route_set_goal(c.route, c.world, 0, top.position, 0.25F));
    fh_steering steering = {.status = FH_ROUTE_MOVING};
    for (int tick = 0; tick < LONGEST_TRIP && steering.status < FH_ROUTE_ARRIVED; tick++) {
        size_t size = 0;
        fh_follower before = c.follower;
        assert_ok(fh_world_save(c.world, saved, sizeof saved, &size));
        step_climb(&c, tick);
        uint64_t hash = fh_world_hash(c.world);
        assert_ok(fh_world_restore(c.world, saved, size));
        c.follower = before;
        steering = step_climb(&c, tick);
        assert_true(fh_world_hash(c.world) == hash);
        *jumped = *jumped || steering.input.jump;
    }
    fh_route_destroy(c.route);
    fh_survey_destroy(survey);
    fh_world_destroy(c.world);
    return steering.status;
}

static void hops_through_rollbacks_and_only_if_its_rules_allow(void **state) {
    (void)state;
    bool jumped = false;
    assert_true(climb_from_the_side(false, &jumped) >= FH_ROUTE_ARRIVED);
    assert_false(jumped);
    assert_int_equal(climb_from_the_side(true, &jumped), FH_ROUTE_ARRIVED);
    assert_true(jumped);
}

static void sees_a_crack_on_a_walk_that_also_goes_down_a_step(void **state) {
    (void)state;
    expect_all_to_arrive(build_spiral_stair, 245);
}

static void is_not_led_into_a_gap_that_is_too_narrow(void **state) {
    (void)state;
    expect_all_to_arrive(build_maze, 350);
}

static void gives_up_a_link_that_a_wall_keeps_turning_it_off(void **state) {
    (void)state;
    expect_all_to_arrive(build_lumber_room, 151);
}

static void plans_on_from_the_end_of_a_plain_link(void **state) {
    (void)state;
    tally sum = cross(build_beams, 58);
    assert_int_equal(sum.without_way, 0);
    assert_at_least(sum.arrived, TRIPS - 1);
}

static void says_that_it_is_blocked_in_a_nook(void **state) {
    (void)state;
    tally sum = cross(build_raft, 161);
    assert_int_equal(sum.endless, 0);
    assert_int_equal(sum.arrived + sum.blocked, TRIPS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walks_over_a_wide_crack_from_rest),
        cmocka_unit_test(goes_on_to_the_end_of_a_link_that_lands_on_a_rim),
        cmocka_unit_test(plans_from_the_side_of_the_gap_that_it_has_landed_on),
        cmocka_unit_test(minds_the_edge_as_it_slides_along_a_wall),
        cmocka_unit_test(goes_straight_out_to_a_link_that_begins_over_an_edge),
        cmocka_unit_test(does_not_take_a_slope_beside_its_floor_for_part_of_it),
        cmocka_unit_test(makes_for_the_end_of_a_drop_when_it_slips_early),
        cmocka_unit_test(finds_a_goal_and_a_start_beside_a_scrap_of_floor),
        cmocka_unit_test(does_not_count_on_a_jump_onto_the_tip_of_a_ledge),
        cmocka_unit_test(goes_round_a_thin_wall_to_the_ledge_behind_it),
        cmocka_unit_test(plans_on_from_the_end_of_its_link_when_another_spot_is_nearer),
        cmocka_unit_test(hops_onto_a_stair_from_its_side),
        cmocka_unit_test(hops_through_rollbacks_and_only_if_its_rules_allow),
        cmocka_unit_test(sees_a_crack_on_a_walk_that_also_goes_down_a_step),
        cmocka_unit_test(is_not_led_into_a_gap_that_is_too_narrow),
        cmocka_unit_test(gives_up_a_link_that_a_wall_keeps_turning_it_off),
        cmocka_unit_test(plans_on_from_the_end_of_a_plain_link),
        cmocka_unit_test(says_that_it_is_blocked_in_a_nook),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
