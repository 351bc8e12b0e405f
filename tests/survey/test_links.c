/* Each kind of link. The goal lies beyond something that only that kind can pass, and is proved and travelled to. */
#include "yard.h"

#define HALF 1.0 /* The corridor's half width. */

static part *add_block(stage *s, double x0, double x1, double y0, double y1) {
    return add_box(s, x0, x1, y0, y1, -HALF, HALF);
}

static yard *yard_with_goal(stage *s, fh_character_settings settings, double x, double height) {
    yard *y = begin_yard(s, -2, 0.01, 0.1, settings);
    add_goal(y, x, height, 0);
    return y;
}

static void assert_travelled_by(yard *y, fh_link_kind kind) {
    survey_yard(y);
    assert_true(count_links(y, kind) > 0);
    assert_travelled(y, 0);
}

static void assert_needs_button(yard *y, uint32_t button) {
    survey_yard(y);
    assert_int_equal(goal_of(y, 0).status, FH_GOAL_UNREACHABLE);
    y->def.buttons |= button;
    survey_yard(y);
    assert_travelled(y, 0);
}

static void add_gap(stage *s, double width) {
    add_walls(s, -3, width + 2, HALF);
    add_block(s, -3, 0, -1, 0);
    add_block(s, width, width + 2, -1, 0);
}

static void jumps_a_gap_that_needs_a_run_up(stage *s) {
    add_gap(s, 2.6);
    assert_travelled_by(yard_with_goal(s, jumper_settings(), 3.6, 0), FH_LINK_JUMP);
}

static void sprints_over_a_wider_gap_if_it_may(stage *s) {
    add_gap(s, 3.4);
    assert_needs_button(yard_with_goal(s, jumper_settings(), 4.5, 0), FH_SURVEY_SPRINT);
}

static void jumps_only_if_it_may(stage *s) {
    add_room(s, -3, 2, HALF);
    add_block(s, 0, 2, 0, 1);
    yard *y = yard_with_goal(s, jumper_settings(), 1, 1);
    y->def.buttons = 0;
    assert_needs_button(y, FH_SURVEY_JUMP);
}

static void jumps_again_in_the_air(stage *s) {
    add_room(s, -3, 2, HALF);
    add_block(s, 0, 2, 0, 2.1);
    fh_character_settings settings = jumper_settings();
    settings.jump.air_jumps = 1;
    settings.jump.cut = 0.3F;
    assert_travelled_by(yard_with_goal(s, settings, 1, 2.1), FH_LINK_JUMP);
}

static void mantles_with_and_without_a_hang(stage *s) {
    add_room(s, -3, 2, HALF);
    add_block(s, 0, 2, 0, 2.6);
    fh_character_settings settings = jumper_settings();
    settings.parkour.mantle_height = 1.8F;
    settings.parkour.ledge_hang = s->variant.rate < 30;
    assert_travelled_by(yard_with_goal(s, settings, 1, 2.6), FH_LINK_MANTLE);
}

static void jumps_from_wall_to_wall_up_a_shaft(stage *s) {
    add_room(s, -3, 1, HALF);
    add_block(s, -1.2, 1, 0, 4.5);
    fh_character_settings settings = jumper_settings();
    settings.parkour.wall_jump_speed = 5;
    assert_travelled_by(yard_with_goal(s, settings, 0, 4.5), FH_LINK_JUMP);
}

static void hops_up_posts_that_no_walk_meets(stage *s) {
    add_room(s, -3, 3, HALF);
    add_box(s, -1, -0.7, 0.9, 1, 0.1, 0.4);
    add_box(s, 0.1, 0.4, 1.9, 2, -0.4, -0.1);
    add_box(s, 1.2, 1.5, 2.8, 2.9, -0.15, 0.15);
    assert_travelled_by(yard_with_goal(s, jumper_settings(), 1.35, 2.9), FH_LINK_JUMP);
}

static void crawls_if_it_may(stage *s) {
    add_room(s, -3, 4, HALF);
    add_block(s, -0.5, 2, 1.1, 12);
    assert_needs_button(yard_with_goal(s, jumper_settings(), 3, 0), FH_SURVEY_CROUCH);
}

static void drops_through_a_one_way_floor_if_it_may(stage *s) {
    add_walls(s, -3, 0, HALF);
    add_block(s, -3, 0, -4, -3);
    fh_surface one_way = plain_surface();
    one_way.one_way = true;
    set_surface(s, add_block(s, -3, 0, -0.1, 0), one_way);
    yard *y = yard_with_goal(s, jumper_settings(), -1, -3);
    assert_needs_button(y, FH_SURVEY_DROP_THROUGH);
    assert_true(count_links(y, FH_LINK_DROP) > 0);
}

static void climbs_a_ladder_up_and_down(stage *s) {
    add_room(s, -3, 2, HALF);
    add_block(s, 0, 2, 0, 4);
    add_volume(s, FH_VOLUME_LADDER, -0.2, 0, 0, 4);
    yard *y = yard_with_goal(s, jumper_settings(), 1.2, 4);
    assert_travelled_by(y, FH_LINK_LADDER);
    assert_int_equal(y->info.finding_count, 0);
    aim_route(y, -2, 0, 0);
    assert_int_equal(follow_route(y, 15), FH_ROUTE_ARRIVED);
}

static void dives_under_a_wall_and_climbs_out(stage *s) {
    add_walls(s, -3, 5, HALF);
    add_block(s, -3, -1, -5, 0);
    add_block(s, -1, 3, -5, -4);
    add_block(s, 0.8, 1.2, -1.8, 12);
    add_block(s, 3, 5, -5, -0.5);
    add_volume(s, FH_VOLUME_WATER, -1, 3, -4, -0.2);
    assert_travelled_by(yard_with_goal(s, jumper_settings(), 4, -0.5), FH_LINK_SWIM);
}

static void takes_a_pad_to_a_high_ledge(stage *s) {
    add_room(s, -3, 4, HALF);
    fh_surface pad = plain_surface();
    pad.launch = (fh_vec3){0, 18, 0};
    set_surface(s, add_box(s, -0.5, 0.5, 0, 0.05, -0.5, 0.5), pad);
    add_block(s, 2, 4, 0, 4.5);
    assert_travelled_by(yard_with_goal(s, jumper_settings(), 3, 4.5), FH_LINK_PAD);
}

static void crosses_ice_and_a_belt(stage *s) {
    add_walls(s, -3, 5, HALF);
    fh_surface ice = plain_surface();
    fh_surface belt = plain_surface();
    ice.grip = 0.15F;
    belt.conveyor = (fh_vec3){-2, 0, 0};
    set_surface(s, add_block(s, -3, 0, -1, 0), ice);
    set_surface(s, add_block(s, 0, 5, -1, 0), belt);
    yard *y = yard_with_goal(s, jumper_settings(), 4, 0);
    assert_travelled_by(y, FH_LINK_WALK);
    assert_int_equal(y->info.finding_count, 0);
}

static void rides_a_lift(stage *s) {
    add_room(s, -3, 3.5, HALF);
    part *lift = add_block(s, 0, 1.5, 0, 0.2);
    lift->travel = (fh_pos){0, 4.8, 0};
    lift->travel_time = 3;
    add_block(s, 1.5, 3.5, 0, 5);
    assert_travelled_by(yard_with_goal(s, jumper_settings(), 2.7, 5), FH_LINK_RIDE);
}

static void rides_a_shuttle_over_a_chasm_and_back(stage *s) {
    add_gap(s, 9);
    part *shuttle = add_block(s, 0.2, 1.8, -0.3, 0);
    shuttle->travel = (fh_pos){7, 0, 0};
    shuttle->travel_time = 4;
    yard *y = yard_with_goal(s, jumper_settings(), 10.2, 0);
    assert_travelled_by(y, FH_LINK_RIDE);
    aim_route(y, -2, 0, 0);
    assert_int_equal(follow_route(y, 30), FH_ROUTE_ARRIVED);
}

static void waits_for_a_gate_and_finds_no_trap_under_it(stage *s) {
    add_room(s, -3, 3, HALF);
    part *gate = add_block(s, 0, 1, 0, 8);
    gate->travel = (fh_pos){0, 2.5, 0};
    gate->travel_time = 4;
    yard *y = yard_with_goal(s, jumper_settings(), 2.4, 0);
    assert_travelled_by(y, FH_LINK_WALK);
    assert_int_equal(y->info.finding_count, 0);
}

static void exports_one_jump_and_one_drop_for_a_short_ledge(stage *s) {
    add_room(s, -3, 3, HALF);
    add_block(s, 0, 3, 0, 1);
    yard *y = yard_with_goal(s, jumper_settings(), 1, 1);
    survey_yard(y);
    fh_off_mesh_link links[8];
    uint32_t all = 0;
    uint32_t count = 0;
    assert_ok(fh_survey_get_off_mesh_links(y->survey, 0, NULL, 0, &all));
    assert_ok(fh_survey_get_off_mesh_links(y->survey, 4 * (float)s->variant.scale, links, COUNT_OF(links), &count));
    assert_true(all >= count);
    assert_at_least(links[0].radius, 0.3 * s->variant.scale);
    int ups = 0;
    int drops = 0;
    for (uint32_t i = 0; i < count; i++) {
        double rise = stage_from_world(s, links[i].end).y - stage_from_world(s, links[i].start).y;
        ups += links[i].kind == FH_LINK_JUMP && rise > 0.8;
        drops += links[i].kind == FH_LINK_DROP && rise < -0.8;
    }
    assert_int_equal(ups, 1);
    assert_int_equal(drops, 1);
}

/* How far inside the square hole of this half width the straight line between two places goes. */
static double depth_in_hole(const yard *y, const fh_link *link, double half) {
    fh_place from;
    fh_place to;
    assert_ok(fh_survey_get_place(y->survey, link->from, &from));
    assert_ok(fh_survey_get_place(y->survey, link->to, &to));
    fh_pos a = stage_from_world(y->stage, from.position);
    fh_pos b = stage_from_world(y->stage, to.position);
    double deepest = 0;
    for (int i = 0; i <= 20; i++) {
        deepest = fmax(deepest, half - fmax(fabs(a.x + (b.x - a.x) * i / 20), fabs(a.z + (b.z - a.z) * i / 20)));
    }
    return deepest;
}

static void gives_no_margin_to_a_walk_far_out_over_a_drop(stage *s) {
    add_walls(s, -3, 3, 3);
    add_floor_round(s, -0.9, 0.9, -0.9, 0.9);
    yard *y = begin_yard(s, -2.25, 0.01, -2.25, jumper_settings());
    survey_yard(y);
    int over_drop = 0;
    int with_margin = 0;
    for (uint32_t i = 0; i < y->info.link_count; i++) {
        fh_link link;
        assert_ok(fh_survey_get_link(y->survey, i, &link));
        if (link.kind == FH_LINK_WALK && depth_in_hole(y, &link, 0.9) > 0.14) {
            over_drop++;
            with_margin += link.has_margin;
        }
    }
    assert_true(over_drop > 0);
    assert_int_equal(with_margin, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SURVEY_WALK(jumps_a_gap_that_needs_a_run_up),
        SURVEY_WALK(sprints_over_a_wider_gap_if_it_may),
        SURVEY_WALK(gives_no_margin_to_a_walk_far_out_over_a_drop),
        SURVEY_WALK(jumps_only_if_it_may),
        SURVEY_WALK(jumps_again_in_the_air),
        SURVEY_WALK(mantles_with_and_without_a_hang),
        SURVEY_WALK(jumps_from_wall_to_wall_up_a_shaft),
        SURVEY_WALK(hops_up_posts_that_no_walk_meets),
        SURVEY_WALK(crawls_if_it_may),
        SURVEY_WALK(drops_through_a_one_way_floor_if_it_may),
        SURVEY_WALK(climbs_a_ladder_up_and_down),
        SURVEY_WALK(dives_under_a_wall_and_climbs_out),
        SURVEY_WALK(takes_a_pad_to_a_high_ledge),
        SURVEY_WALK(crosses_ice_and_a_belt),
        SURVEY_WALK(rides_a_lift),
        SURVEY_WALK(rides_a_shuttle_over_a_chasm_and_back),
        SURVEY_WALK(waits_for_a_gate_and_finds_no_trap_under_it),
        SURVEY_WALK(exports_one_jump_and_one_drop_for_a_short_ledge),
    };
    return cmocka_run_group_tests(tests, NULL, end_yard);
}
