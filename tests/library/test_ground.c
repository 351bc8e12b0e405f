/* Flat ground, walls, corners, and starting inside things. */
#include "stage.h"

static void starts_on_the_floor_that_it_is_put_on(stage *s) {
    add_floor(s);
    walker *w = add_walker(s, 0, 0, 0);
    assert_stands_at(w, 0);
    assert_rests(s, w);
}

static void crosses_tiles_without_a_bump(stage *s) {
    for (int i = 0; i < 60; i++) {
        int row = i / 12;
        add_box(s, i % 12 - 1, i % 12, -1, 0, row - 1, row);
    }
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 17);
    run(s, 2);
    assert_stayed_down(w);
    assert_kept_speed(w, PACE);
    assert_at_most(w->seen.upper.y - w->seen.lower.y, 0.001);
    assert_int_equal(count_of_event(w, FH_EVENT_STEPPED) + count_of_event(w, FH_EVENT_HIT_WALL), 0);
}

static void crosses_slivers_and_degenerate_triangles(stage *s) {
    static fh_pos corners[100][12];
    for (int i = 0; i < 100; i++) {
        double a = i * 0.12 - 1;
        double b = a + 0.12;
        fh_pos strip[12] = {{a, 0, -3}, {a, 0, 3}, {b, 0, 3},        {a, 0, -3}, {b, 0, -3}, {b, 0, 3},
                            {a, 0, -3}, {a, 0, 3}, {a + 1e-6, 0, 0}, {b, 0, 0},  {b, 0, 0},  {b, 0, 0}};
        for (int k = 0; k < 12; k++) {
            corners[i][k] = strip[k];
        }
    }
    add_triangles(s, corners[0], 400);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 2);
    assert_stayed_down(w);
    assert_kept_speed(w, PACE);
    assert_at_most(w->seen.upper.y - w->seen.lower.y, 0.001);
}

static void crosses_cracks(stage *s) {
    add_slab(s, -5, 2, -1, 0);
    add_slab(s, 2.15, 4, -1, 0);
    add_slab(s, 4.4, 15, -1, 0);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 1.4);
    assert_stayed_down(w);
    assert_kept_speed(w, PACE);
}

static void slides_along_a_wall_of_blocks(stage *s) {
    add_floor(s);
    for (int i = 0; i < 60; i++) {
        int layer = i / 15;
        add_box(s, i % 15 - 2, i % 15 - 1, layer * 0.7, (layer + 1) * 0.7, 0.5, 1.5);
    }
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 35);
    run(s, 0.4);
    assert_int_equal(count_of_event(w, FH_EVENT_HIT_WALL), 1);
    watch(w);
    run(s, 2);
    assert_stayed_down(w);
    assert_kept_speed(w, PACE * cos(fh_radians(35)));
    assert_at_most(w->seen.upper.z - w->seen.lower.z, 0.002);
    assert_int_equal(count_of_event(w, FH_EVENT_HIT_WALL), 0);
}

static void settle_in_corner(stage *s, double degrees) {
    add_floor(s);
    double half = fh_radians(degrees / 2);
    for (int side = -1; side <= 1; side += 2) {
        add_pillar(
            s, (corner[]){{4, 0}, {4 - 14 * cos(half), side * 14 * sin(half)}, {9, side * 14 * sin(half)}, {9, 0}}, 4);
    }
    walker *w = add_walker(s, -3, 0, 0.1);
    head(w, 2);
    run(s, 3);
    assert_rests(s, w);
    assert_at_most(w->at.x, 4 - 0.3 / sin(half));
    head(w, 180);
    watch(w);
    run(s, 0.4);
    assert_kept_speed(w, PACE);
}

static void settles_in_a_sharp_corner_and_leaves_it(stage *s) { settle_in_corner(s, 12); }
static void settles_in_a_right_corner_and_leaves_it(stage *s) { settle_in_corner(s, 90); }
static void settles_in_a_wide_corner_and_leaves_it(stage *s) { settle_in_corner(s, 165); }

static void rounds_a_pillar(stage *s) {
    add_floor(s);
    add_pillar(s, (corner[]){{2, 0}, {2.5, 0.5}, {3, 0}, {2.5, -0.5}}, 4);
    walker *w = add_walker(s, 0, 0, 0.05);
    head(w, 0);
    run(s, 1.5);
    assert_stayed_down(w);
    assert_never_faster(w, PACE);
    assert_at_least(w->at.x, 5.5);
    assert_between(w->at.z, 0.8, 0.87);
}

static void stops_under_a_sloping_ceiling(stage *s) {
    add_floor(s);
    add_prism(s, (corner[]){{-2, 2.6}, {12, 2.6 - 14 * tan_degrees(6)}, {12, 4}, {-2, 4}}, 4);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 2);
    assert_rests(s, w);
    assert_stands_at(w, 0);
}

static void passes_a_tight_door_but_not_a_tighter_one(stage *s) {
    add_floor(s);
    for (int door = 0; door < 2; door++) {
        double half = door ? 0.298 : 0.32;
        add_box(s, 2 + 2 * door, 2.01 + 2 * door, 0, 3, half, 5);
        add_box(s, 2 + 2 * door, 2.01 + 2 * door, 0, 3, -5, -half);
    }
    add_box(s, 2, 2.2, 1.83, 3, -1, 1);
    walker *w = add_walker(s, 0, 0, 0.1);
    head(w, 0);
    run(s, 2);
    assert_between(w->seen.upper.x, 3.8, 4);
    assert_rests(s, w);
}

/* The posts are a hair inside the skin for 5 cm of the way. Whether a stride ends there must not matter. */
static void is_not_caught_by_a_pinch_that_a_stride_clears(stage *s) {
    add_floor(s);
    add_box(s, 2, 2.001, 0, 3, 0.3052, 5);
    add_box(s, 2, 2.001, 0, 3, -5, -0.3052);
    for (int start = 0; start < 6; start++) {
        fh_character_settings settings = plain_settings();
        settings.walk.speed = (float)(0.06 * s->variant.rate);
        settings.mover.collide_movers = false;
        walker *w = add_walker_with(s, 1.5 + start * 0.01, 0, 0, settings);
        head(w, 0);
        run(s, 20.0 / s->variant.rate);
        assert_at_least(w->at.x, 2.5);
    }
}

static void is_freed_from_a_floor_and_a_wall(stage *s) {
    add_floor(s);
    add_slab(s, 0.1, 3, 0, 4);
    walker *w = add_walker(s, 0, -0.6, 0);
    assert_stands_at(w, 0);
    assert_near(w->at.x, -0.2 - SKIN / 2, SKIN / 2);
    assert_rests(s, w);
}

static void leaves_a_solid_by_the_shortest_way(stage *s) {
    s->variant.hulls = true;
    add_floor(s);
    add_box(s, -5, 5, 0, 9, -1, 7);
    walker *w = add_walker(s, 0, 0, 0);
    assert_stands_at(w, 0);
    assert_near(w->at.x, 0, 0.001);
    assert_near(w->at.z, -1.3 - SKIN / 2, SKIN / 2);
}

static void does_not_leave_a_solid_through_the_floor(stage *s) {
    s->variant.hulls = false;
    add_floor(s);
    s->variant.hulls = true;
    add_box(s, -4, 6, 0, 9, -7, 7);
    walker *w = add_walker(s, 0, 0.01, 0);
    assert_stands_at(w, 0);
    assert_near(w->at.x, -4.3 - SKIN / 2, SKIN / 2);
}

static void leaves_a_sharp_solid_past_its_edge(stage *s) {
    s->variant.hulls = true;
    add_prism(s, (corner[]){{0, 1}, {10, 3}, {10, -1}}, 3);
    walker *w = add_walker(s, 0.2, 0.1, 0);
    assert_near(w->at.x, -0.3 - SKIN / 2, SKIN / 2);
    assert_near(w->at.y, 0.1, 0.001);
}

static void leaves_a_solid_that_appears_around_it(stage *s) {
    s->variant.hulls = true;
    add_floor(s);
    walker *w = add_walker(s, 0, 0, 0);
    assert_rests(s, w);
    add_box(s, -1, 5, 0, 9, -7, 7);
    tick(s);
    assert_stands_at(w, 0);
    assert_near(w->at.x, -1.3 - SKIN / 2, SKIN / 2);
}

static void falls_when_its_floor_is_switched_off_removed_or_masked(stage *s) {
    const part *floors[3] = {add_slab(s, -5, 5, 5.9, 6), add_slab(s, -5, 5, 3.9, 4), add_slab(s, -5, 5, 1.9, 2)};
    add_floor(s);
    walker *w = add_walker(s, 0, 6, 0);
    assert_rests(s, w);
    fh_collider_settings settings = part_settings(s, floors[0]);
    settings.enabled = false;
    set_part_settings(s, floors[0], settings);
    run(s, 1);
    assert_stands_at(w, 4);
    assert_ok(fh_collider_destroy(s->world, floors[1]->id));
    run(s, 1);
    assert_stands_at(w, 2);
    settings = part_settings(s, floors[2]);
    settings.mask = 2;
    set_part_settings(s, floors[2], settings);
    run(s, 1);
    assert_stands_at(w, 0);
}

static void reports_its_ground_and_the_wall_that_it_meets(stage *s) {
    const part *floor = add_floor(s);
    const part *wall = add_slab(s, 1, 2, 0, 4);
    walker *w = add_walker(s, 0, 0, 0);
    head(w, 0);
    run(s, 0.5);
    fh_move_result result = move_result(s, w);
    assert_int_equal(result.state.ground.collider.index, floor->id.index);
    assert_near(stage_from_world(s, result.state.ground.point).x, w->at.x, 0.001);
    assert_near(stage_from_world(s, result.state.ground.point).y, 0, 0.001);
    assert_near(vector_from_world(s, result.state.ground.face_normal).y * s->variant.scale, 1, 0.001);
    assert_true(result.hit_wall);
    assert_int_equal(result.contact_count, 1);
    assert_int_equal(result.contacts[0].kind, FH_CONTACT_WALL);
    assert_int_equal(result.contacts[0].collider.index, wall->id.index);
    assert_near(stage_from_world(s, result.contacts[0].point).x, 1, 0.001);
    assert_near(vector_from_world(s, result.contacts[0].normal).x * s->variant.scale, -1, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(starts_on_the_floor_that_it_is_put_on),
        WALK(crosses_tiles_without_a_bump),
        WALK(crosses_slivers_and_degenerate_triangles),
        WALK(crosses_cracks),
        WALK(slides_along_a_wall_of_blocks),
        WALK(settles_in_a_sharp_corner_and_leaves_it),
        WALK(settles_in_a_right_corner_and_leaves_it),
        WALK(settles_in_a_wide_corner_and_leaves_it),
        WALK(rounds_a_pillar),
        WALK(stops_under_a_sloping_ceiling),
        WALK(passes_a_tight_door_but_not_a_tighter_one),
        WALK(is_not_caught_by_a_pinch_that_a_stride_clears),
        WALK(is_freed_from_a_floor_and_a_wall),
        WALK(leaves_a_solid_by_the_shortest_way),
        WALK(does_not_leave_a_solid_through_the_floor),
        WALK(leaves_a_sharp_solid_past_its_edge),
        WALK(leaves_a_solid_that_appears_around_it),
        WALK(falls_when_its_floor_is_switched_off_removed_or_masked),
        WALK(reports_its_ground_and_the_wall_that_it_meets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
