/* What a game asks of the map, and the rules and costs of a route. */
#include "yard.h"

#define MUD 7
#define MOST_CORNERS 32

typedef struct found_path {
    fh_result result;
    fh_route_path path;
    fh_path_corner corners[MOST_CORNERS];
    double length; /* In the stage's units. */
} found_path;

static found_path find_path(const yard *y, fh_pos from, fh_pos to) {
    const stage *s = y->stage;
    found_path found = {0};
    found.result = fh_route_find_path(y->route, s->world, 0, stage_to_world(s, from), stage_to_world(s, to),
                                      found.corners, MOST_CORNERS, &found.path);
    found.length = found.path.length / s->variant.scale;
    return found;
}

static int count_onward(const found_path *found, fh_link_kind kind) {
    int count = 0;
    for (uint32_t i = 0; i < found->path.corner_count; i++) {
        count += found->corners[i].onward == kind;
    }
    return count;
}

/* A wall to go round, a ledge behind it, and a sealed closet. */
static yard *survey_court(stage *s) {
    add_room(s, -4, 4, 3);
    add_box(s, -0.1, 0.1, 0, 12, -3, 1);
    add_box(s, 2.5, 4, 0, 1, -3, -1);
    add_box(s, -4, -2, 0, 12, 1, 1.2);
    add_box(s, -2.2, -2, 0, 12, 1.2, 3);
    yard *y = begin_yard(s, -3, 0.01, -2, jumper_settings());
    survey_yard(y);
    return y;
}

static void gives_a_taut_path_with_its_links(stage *s) {
    yard *y = survey_court(s);
    found_path round = find_path(y, (fh_pos){-1.5, 0, -2}, (fh_pos){1.5, 0, -2});
    assert_ok(round.result);
    /* The shortest way that keeps a radius from the wall's end is 7.5 long. */
    assert_between(round.length, 7.3, 8.2);
    assert_near(round.path.duration, round.length / default_settings().walk.speed, 0.01);
    assert_at_most(distance_in_stage(y, round.corners[0].position, -1.5, 0, -2), 0.02);
    assert_at_most(distance_in_stage(y, round.corners[round.path.corner_count - 1].position, 1.5, 0, -2), 0.02);
    assert_int_equal(count_onward(&round, FH_LINK_WALK), round.path.corner_count);
    assert_int_equal(find_path(y, (fh_pos){-3, 0, -2}, (fh_pos){-1, 0, 0}).path.corner_count, 2);

    found_path up = find_path(y, (fh_pos){1, 0, 1}, (fh_pos){3.3, 1, -2});
    assert_int_equal(count_onward(&up, FH_LINK_JUMP), 1);
    fh_route_path counted;
    assert_ok(fh_route_find_path(y->route, s->world, 0, up.corners[0].position,
                                 up.corners[up.path.corner_count - 1].position, NULL, 0, &counted));
    assert_int_equal(counted.corner_count, up.path.corner_count);
    assert_int_equal(find_path(y, (fh_pos){1, 0, 1}, (fh_pos){-3, 0, 2}).result, FH_ERROR_NOT_FOUND);
}

static void gives_near_and_random_points_that_can_be_reached(stage *s) {
    yard *y = survey_court(s);
    fh_pos point;
    assert_ok(
        fh_route_find_nearest(y->route, s->world, 0, y->start, stage_to_world(s, (fh_pos){-3.2, 0, 1.6}), &point));
    assert_at_most(distance_in_stage(y, point, -3.2, 0, 0.6), 0.45);
    int beyond_wall = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        fh_pos again;
        fh_pos from = stage_to_world(s, (fh_pos){0, 0, 2});
        assert_ok(fh_route_find_random(y->route, s->world, 0, from, 1.9F * (float)s->variant.scale, seed, &point));
        assert_ok(fh_route_find_random(y->route, s->world, 0, from, 1.9F * (float)s->variant.scale, seed, &again));
        assert_memory_equal(&point, &again, sizeof point);
        assert_at_most(distance_in_stage(y, point, 0, 0, 2), 1.91);
        beyond_wall += stage_from_world(s, point).x > 0;
        assert_ok(fh_route_find_random(y->route, s->world, 0, from, INFINITY, seed, &point));
        assert_ok(find_path(y, (fh_pos){0, 0, 2}, stage_from_world(s, point)).result);
    }
    assert_between(beyond_wall, 75, 130);
    assert_int_equal(fh_route_find_random(y->route, s->world, 0, y->start, NAN, 0, &point), FH_ERROR_INVALID);
    assert_int_equal(
        fh_route_find_nearest(y->route, s->world, 0, stage_to_world(s, (fh_pos){50, 0, 0}), y->start, &point),
        FH_ERROR_NOT_FOUND);
}

/* Against a capsule cast: slim enough for all that is called clear, and wide enough for all that is not. */
static void says_whether_a_straight_walk_is_clear(stage *s) {
    yard *y = survey_court(s);
    int counts[2] = {0, 0};
    for (int i = 0; i < 400; i++) {
        fh_pos from = stage_to_world(s, (fh_pos){0.3 + 1.5 * sin(i * 1.7), 0, 2.4 * sin(i * 2.3)});
        fh_pos to = stage_to_world(s, (fh_pos){0.3 + 1.5 * sin(i * 3.1), 0, 2.4 * sin(i * 0.9)});
        if (fabs(stage_from_world(s, from).x) < 0.55 || fabs(stage_from_world(s, to).x) < 0.55) {
            continue;
        }
        bool clear = false;
        assert_ok(fh_route_is_walk_clear(y->route, from, to, &clear));
        fh_vec3 lift = vector_to_world(s, 0, 1, 0);
        fh_sphere ball = {{from.x + lift.x, from.y + lift.y, from.z + lift.z},
                          (clear ? 0.1F : 0.7F) * (float)s->variant.scale};
        fh_vec3 path = {(float)(to.x - from.x), (float)(to.y - from.y), (float)(to.z - from.z)};
        fh_hit hit;
        fh_filter walls = {.mask = FH_ALL_LAYERS, .kinds = FH_QUERY_COLLIDERS};
        assert_int_equal(fh_world_cast_sphere(s->world, &ball, path, &walls, &hit), clear ? FH_ERROR_NOT_FOUND : FH_OK);
        counts[clear]++;
    }
    assert_true(counts[0] > 50 && counts[1] > 50);
}

static double widest_swing(yard *y) {
    rewind_yard(y);
    aim_route(y, 3.4, 0, 0);
    double widest = 0;
    for (int i = 0; i < 10 * y->stage->variant.rate && follow_route(y, 1.0 / y->stage->variant.rate) == FH_ROUTE_MOVING;
         i++) {
        widest = fmax(widest, fabs(stage_from_world(y->stage, walker_position(y)).z));
    }
    assert_at_most(distance_in_stage(y, walker_position(y), 3.4, 0, 0), 0.25);
    return widest;
}

static void goes_round_mud_and_water_that_cost_enough(stage *s) {
    add_room(s, -4, 4, 3);
    fh_surface mud = plain_surface();
    mud.material = MUD;
    set_surface(s, add_box(s, -2, -0.2, 0, 0.02, -1.5, 1.5), mud);
    part *water = add_volume(s, FH_VOLUME_WATER, 0.2, 2, -1, 0.3);
    fh_collider_settings settings = part_settings(s, water);
    settings.scale.x *= 0.05F;
    set_part_settings(s, water, settings);
    yard *y = begin_yard(s, -3.4, 0.01, 0, jumper_settings());
    survey_yard(y);
    assert_at_most(widest_swing(y), 0.1);
    assert_ok(fh_route_set_material_cost(y->route, MUD, 8));
    assert_between(widest_swing(y), 1.3, 2.3);
    assert_ok(fh_route_set_material_cost(y->route, MUD, 1));
    fh_route_rules rules = fh_default_route_rules();
    rules.water_cost = 8;
    assert_ok(fh_route_set_rules(y->route, &rules));
    assert_between(widest_swing(y), 0.8, 1.8);

    assert_int_equal(fh_route_set_material_cost(y->route, MUD, 0.5F), FH_ERROR_INVALID);
    for (uint16_t i = 0; i <= FH_MAX_ROUTE_MATERIALS; i++) {
        assert_int_equal(fh_route_set_material_cost(y->route, i, 2),
                         i < FH_MAX_ROUTE_MATERIALS ? FH_OK : FH_ERROR_LIMIT);
    }
}

static found_path path_by(const yard *y, fh_route_rules rules, bool up) {
    fh_pos ends[] = {{-2, 0, 0}, {1.2, 1, 0}};
    assert_ok(fh_route_set_rules(y->route, &rules));
    return find_path(y, ends[!up], ends[up]);
}

/* The ledge can be jumped onto, or climbed by the ladder that covers half of it. */
static void takes_only_the_links_that_its_rules_allow(stage *s) {
    add_room(s, -3, 2, 2);
    add_box(s, 0, 2, 0, 1, -2, 2);
    part *ladder = add_volume(s, FH_VOLUME_LADDER, -0.2, 0, 0, 1);
    fh_collider_state state;
    assert_ok(fh_collider_get_state(s->world, ladder->id, &state));
    fh_vec3 aside = vector_to_world(s, 0, 0, 20.5);
    state.position = (fh_pos){state.position.x + aside.x, state.position.y + aside.y, state.position.z + aside.z};
    assert_ok(fh_collider_teleport(s->world, ladder->id, state.position, state.rotation));
    yard *y = begin_yard(s, -2, 0.01, 0, jumper_settings());
    survey_yard(y);
    fh_route_rules rules = fh_default_route_rules();
    rules.ladders = false;
    found_path found = path_by(y, rules, true);
    assert_int_equal(count_onward(&found, FH_LINK_JUMP), 1);
    rules.longest_drop = 0.5F * (float)s->variant.scale;
    assert_int_equal(path_by(y, rules, false).result, FH_ERROR_NOT_FOUND);
    rules.jumps = false;
    assert_int_equal(path_by(y, rules, true).result, FH_ERROR_NOT_FOUND);
    rules.ladders = true;
    found = path_by(y, rules, true);
    assert_int_equal(count_onward(&found, FH_LINK_LADDER), 1);
    rules.longest_drop = NAN;
    assert_int_equal(fh_route_set_rules(y->route, &rules), FH_ERROR_INVALID);
}

static void refuses_a_less_able_character_by_name(stage *s) {
    yard *y = survey_court(s);
    aim_route(y, 3.3, 1, -2);
    fh_character_settings settings = y->def.settings;
    settings.mover.radius /= 2;
    assert_null(fh_route_find_misfit(y->route, &settings));
    settings.jump.speed /= 2;
    assert_string_equal(fh_route_find_misfit(y->route, &settings), "jump_speed");
    assert_ok(fh_character_set_settings(s->world, y->walker->id, &settings));
    fh_steering steering;
    assert_int_equal(fh_route_steer(y->route, s->world, 0, y->walker->id, &y->follower, &steering), FH_ERROR_INVALID);
    fh_route_rules rules = fh_default_route_rules();
    rules.jumps = false;
    assert_ok(fh_route_set_rules(y->route, &rules));
    assert_int_equal(follow_route(y, 1), FH_ROUTE_NO_WAY);
    settings.mover.radius *= 2.2F;
    assert_string_equal(fh_route_find_misfit(y->route, &settings), "radius");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SURVEY_WALK(gives_a_taut_path_with_its_links),
        SURVEY_WALK(gives_near_and_random_points_that_can_be_reached),
        SURVEY_WALK(says_whether_a_straight_walk_is_clear),
        SURVEY_WALK(goes_round_mud_and_water_that_cost_enough),
        SURVEY_WALK(takes_only_the_links_that_its_rules_allow),
        SURVEY_WALK(refuses_a_less_able_character_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, end_yard);
}
