/* Followers in a level that has changed since it was surveyed, with and without an update of the map. */
#include "yard.h"

static void add_wall(stage *s, double z0, double z1) { add_box(s, -0.1, 0.1, 0, 12, z0, z1); }

static part *add_door(stage *s, double z) { return add_box(s, -0.1, 0.1, 0, 12, z - 0.5, z + 0.5); }

/* Two rooms, with a doorway at z = -2, and perhaps another at z = 2. */
static void add_rooms(stage *s, bool second_doorway) {
    add_room(s, -4, 4, 3);
    add_wall(s, -3, -2.5);
    add_wall(s, -1.5, second_doorway ? 1.5 : 2.5);
    add_wall(s, 2.5, 3);
}

static yard *survey_from_west(stage *s) {
    yard *y = begin_yard(s, -3, 0.01, -2, jumper_settings());
    survey_yard(y);
    return y;
}

static void set_enabled(stage *s, const part *p, bool enabled) {
    fh_collider_settings settings = part_settings(s, p);
    settings.enabled = enabled;
    set_part_settings(s, p, settings);
}

/* Gives the calls that it took. */
static int update(const yard *y, uint32_t budget) {
    int calls = 0;
    for (bool settled = false; !settled; calls++) {
        assert_true(calls < 100000);
        assert_ok(fh_survey_update(y->survey, y->stage->world, budget, &settled));
    }
    return calls;
}

static void assert_arrives(yard *y, double seconds, double x, double height, double z) {
    aim_route(y, x, height, z);
    assert_int_equal(follow_route(y, seconds), FH_ROUTE_ARRIVED);
    assert_at_most(distance_in_stage(y, walker_position(y), x, height, z), 0.3);
}

/* Steps on whatever the status is, and gives the last. */
static fh_route_status keep_steering(yard *y, double seconds) {
    fh_steering steering = {0};
    for (long left = lround(seconds * y->stage->variant.rate); left > 0; left--) {
        assert_ok(fh_route_steer(y->route, y->stage->world, 0, y->walker->id, &y->follower, &steering));
        step_yard(y, &steering.input);
    }
    return steering.status;
}

static void walks_round_a_crate_that_the_map_lacks_and_rolls_back(stage *s) {
    add_room(s, -4, 4, 3);
    yard *y = survey_from_west(s);
    add_box(s, -1, 0.5, 0, 2, -2.9, -0.9);
    aim_route(y, 3, 0, -2);
    follow_route(y, 1.3);
    fh_follower follower = y->follower;
    assert_ok(fh_world_save(s->world, y->first_state, sizeof y->first_state, &y->first_size));
    assert_arrives(y, 5, 3, 0, -2);
    uint64_t hash = fh_world_hash(s->world);
    rewind_yard(y);
    y->follower = follower;
    assert_arrives(y, 5, 3, 0, -2);
    assert_true(fh_world_hash(s->world) == hash);
}

static void takes_another_doorway_when_its_own_is_shut(stage *s) {
    add_rooms(s, true);
    yard *y = survey_from_west(s);
    add_door(s, -2);
    assert_arrives(y, 12, 3, 0, -2);
}

static void takes_another_doorway_when_somebody_stands_in_its_own(stage *s) {
    add_rooms(s, true);
    yard *y = survey_from_west(s);
    fh_character_settings puppet = jumper_settings();
    puppet.mover.puppet = true;
    add_walker_with(s, 0, 0.01, -2, puppet);
    assert_arrives(y, 15, 3, 0, -2);
}

static void says_that_it_is_blocked_and_goes_on_when_the_door_opens(stage *s) {
    add_rooms(s, false);
    yard *y = survey_from_west(s);
    part *door = add_door(s, -2);
    aim_route(y, 3, 0, -2);
    assert_int_equal(follow_route(y, 10), FH_ROUTE_BLOCKED);
    for (int i = 0; i < 8; i++) {
        assert_int_equal(keep_steering(y, 0.3), FH_ROUTE_BLOCKED);
    }
    set_enabled(s, door, false);
    assert_int_equal(keep_steering(y, 8), FH_ROUTE_ARRIVED);
}

static void an_update_shuts_and_opens_a_door(stage *s) {
    add_rooms(s, false);
    yard *y = survey_from_west(s);
    assert_int_equal(update(y, 1000), 1);
    part *door = add_door(s, -2);
    aim_route(y, 3, 0, -2);
    for (int i = 0; i < 3; i++) {
        set_enabled(s, door, true);
        assert_true(update(y, 1000) > 2);
        assert_int_equal(keep_steering(y, 0.7), FH_ROUTE_NO_WAY);
        set_enabled(s, door, false);
        update(y, UINT32_MAX);
        assert_int_equal(keep_steering(y, 4), FH_ROUTE_ARRIVED);
        assert_ok(fh_character_teleport(s->world, y->walker->id, y->start));
    }
    size_t size = 0;
    assert_int_equal(fh_survey_save(y->survey, NULL, 0, &size), FH_ERROR_INVALID);
}

/* The far room is several tiles long, and ends in a ledge. */
static void an_update_explores_what_a_door_opens_onto(stage *s) {
    add_room(s, -4, 18, 3);
    add_wall(s, -3, -2.5);
    add_wall(s, -1.5, 3);
    add_box(s, 16, 18, 0, 1, -3, 3);
    part *door = add_door(s, -2);
    yard *y = survey_from_west(s);
    assert_int_equal(fh_route_set_goal(y->route, s->world, 0, stage_to_world(s, (fh_pos){17, 1, 0}), 0),
                     FH_ERROR_NOT_FOUND);
    assert_ok(fh_collider_destroy(s->world, door->id));
    update(y, 1000);
    assert_arrives(y, 12, 17, 1, 0);
}

static void an_update_finds_and_loses_the_jumps_that_a_crate_gives(stage *s) {
    add_room(s, -4, 4, 3);
    add_box(s, 2, 4, 0, 2, -3, 3);
    yard *y = survey_from_west(s);
    part *crate = add_box(s, 0.8, 2, 0, 1, -0.6, 0.6);
    aim_route(y, -3, 0, 2);
    bool settled = false;
    for (int i = 0; i < 7; i++) {
        assert_ok(fh_survey_update(y->survey, s->world, 100, &settled));
        assert_int_equal(follow_route(y, 1.0 / s->variant.rate), FH_ROUTE_MOVING);
    }
    assert_false(settled);
    update(y, 1000);
    assert_arrives(y, 10, 3, 2, 0);
    assert_arrives(y, 10, -3, 0, 0);
    assert_ok(fh_collider_destroy(s->world, crate->id));
    update(y, 1000);
    aim_route(y, 3, 2, 0);
    assert_int_equal(follow_route(y, 1), FH_ROUTE_NO_WAY);
}

static fh_result find_length(const yard *y, fh_pos from, fh_pos to, double *length) {
    fh_route_path path = {0};
    fh_result result = fh_route_find_path(y->route, y->stage->world, 0, from, to, NULL, 0, &path);
    *length = path.length / y->stage->variant.scale;
    return result;
}

/* Both ends are tiles away from the door, and there is floor enough for landmarks, whose costs the door makes wrong. */
static void takes_a_door_at_once_that_opens_far_away(stage *s, bool has_way_round) {
    add_room(s, -34, 16, 3);
    add_box(s, has_way_round ? -32 : -34, 14, 0, 12, -0.1, 0.1);
    part *door = add_box(s, 14, 16, 0, 12, -0.1, 0.1);
    for (int i = 0; i < 12; i++) {
        double x = -30 + 2.5 * i;
        add_box(s, x, x + 0.4, 0, 12, i % 2 ? -1.2 : 0, i % 2 ? 0 : 1.2);
    }
    yard *y = begin_yard(s, 2, 0.01, -2, jumper_settings());
    const fh_pos ends[] = {y->start, stage_to_world(s, (fh_pos){2, 0.01, 2})};
    y->def.starts = ends;
    y->def.start_count = 2;
    y->def.buttons = 0;
    survey_yard(y);
    double length = 0;
    assert_int_equal(find_length(y, ends[0], ends[1], &length), has_way_round ? FH_OK : FH_ERROR_NOT_FOUND);
    assert_true(!has_way_round || (length > 68 && length < 74));
    set_enabled(s, door, false);
    int early_calls = 0;
    for (bool settled = false; !settled;) {
        assert_ok(fh_survey_update(y->survey, s->world, 50, &settled));
        bool is_open = false;
        assert_ok(fh_route_is_walk_clear(y->route, stage_to_world(s, (fh_pos){15, 0, -2}),
                                         stage_to_world(s, (fh_pos){15, 0, 2}), &is_open));
        if (is_open || settled) {
            assert_ok(find_length(y, ends[0], ends[1], &length));
            assert_at_most(length, 28);
            early_calls += !settled;
        }
    }
    assert_true(early_calls > 0);
}

static void leaves_a_long_way_round_as_soon_as_a_door_opens(stage *s) {
    takes_a_door_at_once_that_opens_far_away(s, true);
}

static void finds_a_way_as_soon_as_a_door_joins_two_halls(stage *s) {
    takes_a_door_at_once_that_opens_far_away(s, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SURVEY_WALK(walks_round_a_crate_that_the_map_lacks_and_rolls_back),
        SURVEY_WALK(takes_another_doorway_when_its_own_is_shut),
        SURVEY_WALK(takes_another_doorway_when_somebody_stands_in_its_own),
        SURVEY_WALK(says_that_it_is_blocked_and_goes_on_when_the_door_opens),
        SURVEY_WALK(an_update_shuts_and_opens_a_door),
        SURVEY_WALK(leaves_a_long_way_round_as_soon_as_a_door_opens),
        SURVEY_WALK(finds_a_way_as_soon_as_a_door_joins_two_halls),
        SURVEY_WALK(an_update_explores_what_a_door_opens_onto),
        SURVEY_WALK(an_update_finds_and_loses_the_jumps_that_a_crate_gives),
    };
    return cmocka_run_group_tests(tests, NULL, end_yard);
}
