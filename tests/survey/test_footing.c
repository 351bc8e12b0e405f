/* Followers on seeded levels with nothing below: rafts of loose slabs, and ledges behind thin walls. */
#include "chance.h"
#include "testing.h"

#define SLABS_ACROSS 3
#define SLAB_SPACING 3.5 /* m, where a slab is 2.4 to 4 wide */
#define TRIPS 100
#define LONGEST_TRIP 1800 /* ticks */
#define BELOW_RAFT (-6.0) /* m */

typedef struct tally {
    int arrived, blocked, fell, endless;
} tally;

typedef void (*level_builder)(fh_world *world, uint64_t *seed);

static void add_box(fh_world *world, fh_vec3 size, fh_pos position, fh_quat rotation) {
    fh_box_def box = fh_default_box_def();
    box.size = size;
    fh_collider_def def = fh_default_collider_def();
    def.position = position;
    def.rotation = rotation;
    assert_ok(fh_shape_create_box(world, &box, &def.shape));
    assert_ok(fh_collider_create(world, &def, NULL));
}

/* The first slab is level, with its top at the origin. Every second one is tilted. */
static void build_raft(fh_world *world, uint64_t *seed) {
    for (int i = 0; i < SLABS_ACROSS * SLABS_ACROSS; i++) {
        fh_vec3 size = {random_between(seed, 2.4F, 4), 0.5F, 0};
        size.z = random_between(seed, 2.4F, 4);
        double height = i > 0 ? random_between(seed, -1.2F, 0.8F) : -0.25;
        double tilt = i % 2 ? random_between(seed, -0.5F, 0.5F) : 0;
        int row = i / SLABS_ACROSS;
        add_box(world, size, (fh_pos){i % SLABS_ACROSS * SLAB_SPACING, height, row * SLAB_SPACING},
                fh_quat_from_euler(tilt, random_between(seed, 0, 3), 0));
    }
}

/* A wall of 1 cm stands near one edge of a floor. The ledge behind it is reached round its ends. */
static void build_ledge(fh_world *world, uint64_t *seed) {
    double heading = random_between(seed, 0, 1.5F);
    double out = 3 - random_between(seed, 0.3F, 0.5F);
    fh_quat turn = fh_quat_from_euler(0, heading, 0);
    add_box(world, (fh_vec3){9, 0.5F, 6}, (fh_pos){0, -0.25, 0}, turn);
    add_box(world, (fh_vec3){6, 6, 0.01F}, (fh_pos){out * fh_sin(heading), 3, out * fh_cos(heading)}, turn);
}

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
    for (int i = 0; i < LONGEST_TRIP && steering.status < FH_ROUTE_ARRIVED && state.position.y > BELOW_RAFT; i++) {
        assert_ok(fh_route_steer(route, world, 0, id, &follower, &steering));
        assert_ok(fh_character_set_input(world, id, &steering.input));
        assert_ok(fh_world_step(world, 1.0F / 60));
        assert_ok(fh_character_get_state(world, id, &state));
    }
    sum->fell += state.position.y <= BELOW_RAFT;
    sum->arrived += steering.status == FH_ROUTE_ARRIVED;
    sum->blocked += steering.status == FH_ROUTE_BLOCKED;
    sum->endless += steering.status < FH_ROUTE_ARRIVED && state.position.y > BELOW_RAFT;
    assert_ok(fh_character_destroy(world, id));
}

static tally cross(level_builder build, uint64_t seed) {
    fh_world *world = NULL;
    assert_ok(fh_world_create(NULL, &world));
    build(world, &seed);
    fh_survey_def def = fh_default_survey_def();
    def.starts = &(fh_pos){0, 0.05, 0};
    def.start_count = 1;
    fh_survey *survey = NULL;
    assert_ok(fh_survey_create(world, &def, &survey));
    fh_survey_info info;
    do {
        assert_ok(fh_survey_advance(survey, &info));
    } while (info.status == FH_SURVEY_RUNNING);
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
    expect_all_to_arrive(build_raft, 389);
}

static void goes_straight_out_to_a_link_that_begins_over_an_edge(void **state) {
    (void)state;
    expect_all_to_arrive(build_raft, 27);
    expect_all_to_arrive(build_raft, 144);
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
        cmocka_unit_test(says_that_it_is_blocked_in_a_nook),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
