#include "jumble.h"

#define CLOSE 2e-5 /* m */
#define TOUCH 1e-7 /* m */
#define SHORTER_TRIES 40

static const fh_pos AT_REST = {0, 0, 0};
static const fh_vec3 UP = {0, 1, 0};

typedef struct tally {
    int convex, meshes;
    int beaten; /* Ways out of a mesh for which chance found a shorter one. */
} tally;

static void check_vertical_way(const figure *body, const figure *other, fh_pos way) {
    assert_at_most(overlap_depth(body, way, other), CLOSE);
    for (int i = 1; i < 8 && length_of(way) > 0.01; i++) {
        assert_at_least(overlap_depth(body, times(way, i < 7 ? i / 7.1 : 0.999), other), TOUCH);
    }
}

/* Tries moves in all directions, and ones near the answer. */
static bool has_shorter_way(jumble *j, const figure *body, const figure *other, fh_pos way) {
    for (int i = 0; i < SHORTER_TRIES && length_of(way) > 0.01; i++) {
        fh_pos direction = plus(widen(random_vector(&j->seed, 1)), times(unit_of(way), i % 2 ? i / 4.0 : 0));
        if (overlap_depth(body, times(unit_of(direction), 0.99 * length_of(way)), other) < 0) {
            return true;
        }
    }
    return false;
}

static void check_overlap(jumble *j, const figure *body, fh_pos up, const fh_overlap *found, tally *seen) {
    const figure *other = &thing_named(j, found->collider, found->mover)->figure;
    fh_pos way = widen(found->translation);
    assert_near(found->depth, length_of(way), CLOSE);
    assert_at_most(overlap_depth(body, way, other), CLOSE);
    assert_at_most(found->depth, fminf(found->way_up, found->way_down) + CLOSE);
    check_vertical_way(body, other, times(up, found->way_up));
    check_vertical_way(body, other, times(up, -found->way_down));
    assert_near(length_of(widen(found->normal)), 1, CLOSE);
    fh_pos face_normal = normal_of(&other->faces[found->triangle]);
    assert_at_most(length_of(cross(widen(found->normal), face_normal)), CLOSE * 10);
    if (other->convex) {
        assert_at_least(dot(widen(found->normal), way), 0);
        if (body->radius + other->radius == 0) {
            assert_near(found->depth, overlap_depth(body, AT_REST, other), CLOSE);
        } else {
            assert_false(has_shorter_way(j, body, other, way));
        }
        seen->convex++;
    } else {
        seen->beaten += has_shorter_way(j, body, other, way);
        seen->meshes++;
    }
}

static void check_overlaps(jumble *j, const figure *body, fh_vec3 up, const fh_filter *filter, const fh_overlap *found,
                           uint32_t count, tally *seen) {
    uint32_t wanted = 0;
    for (const thing *t = j->things; t < j->things + j->count; t++) {
        wanted += filter_sees(j, filter, t) && overlap_depth(body, AT_REST, &t->figure) > TOUCH;
    }
    assert_int_equal(count, wanted);
    uint64_t last_rank = 0;
    for (uint32_t i = 0; i < count; i++) {
        const thing *t = thing_named(j, found[i].collider, found[i].mover);
        uint64_t rank = (uint64_t)(t->kind == FH_QUERY_MOVERS) << 32 | t->key;
        assert_true(filter_sees(j, filter, t) && rank > last_rank);
        last_rank = rank;
        check_overlap(j, body, unit_of(widen(up)), &found[i], seen);
    }
}

static void overlap_flat_sided(jumble *j, bool as_box, tally *seen) {
    fh_filter filter = random_filter(j);
    fh_vec3 up = random_bits(&j->seed) % 2 ? UP : random_vector(&j->seed, 3);
    fh_collider_def def = random_collider_def(j, as_box ? 4 : 2);
    fh_overlap found[MAX_THINGS];
    uint32_t count = 0;
    if (as_box) {
        fh_shape_info info;
        assert_ok(fh_shape_get_info(j->world, def.shape, &info));
        def.settings.scale = (fh_vec3){1, 1, 1};
        fh_box box = {def.position, def.rotation, narrow(times(widen(info.upper), 2))};
        assert_ok(fh_world_overlap_box(j->world, &box, up, &filter, found, MAX_THINGS, &count));
    } else {
        fh_hull hull = {def.shape, def.position, def.rotation, def.settings.scale};
        assert_ok(fh_world_overlap_hull(j->world, &hull, up, &filter, found, MAX_THINGS, &count));
    }
    figure body;
    shape_figure(j, &def, &body);
    check_overlaps(j, &body, up, &filter, found, count, seen);
}

static void report_tally(const tally *seen) {
    print_message("%d overlaps with convex things and %d with meshes, of which %d had a shorter way out\n",
                  seen->convex, seen->meshes, seen->beaten);
    assert_at_least(seen->convex, 100);
    assert_at_least(seen->meshes, 100);
}

static void boxes_and_hulls_agree_with_trying_every_axis(void **state) {
    (void)state;
    tally seen = {0};
    for (uint64_t seed = 1; seed <= 20; seed++) {
        jumble *j = random_jumble(seed);
        for (int i = 0; i < 50; i++) {
            overlap_flat_sided(j, i % 2, &seen);
        }
        destroy_jumble(j);
    }
    report_tally(&seen);
    assert_int_equal(seen.beaten, 0);
}

static void capsules_agree_with_measuring_every_triangle(void **state) {
    (void)state;
    tally seen = {0};
    for (uint64_t seed = 1; seed <= 20; seed++) {
        jumble *j = random_jumble(seed);
        for (int i = 0; i < 150; i++) {
            fh_filter filter = random_filter(j);
            fh_capsule capsule = random_capsule(j);
            fh_overlap found[MAX_THINGS];
            uint32_t count = 0;
            assert_ok(fh_world_overlap_capsule(j->world, &capsule, &filter, found, MAX_THINGS, &count));
            figure body;
            capsule_figure(&capsule, &body);
            check_overlaps(j, &body, capsule.up, &filter, found, count, &seen);
        }
        destroy_jumble(j);
    }
    report_tally(&seen);
    assert_at_most(seen.beaten, seen.meshes / 100.0);
}

static fh_pos place_on_grid(jumble *j) {
    fh_vec3 at = random_vector(&j->seed, 5);
    return (fh_pos){roundf(at.x) / 4, roundf(at.y) / 4, roundf(at.z) / 4};
}

/* Here faces lie in one plane, edges run parallel, and things touch exactly. */
static void bodies_on_a_grid_agree_too(void **state) {
    (void)state;
    tally seen = {0};
    for (uint64_t seed = 2; seed <= 12; seed += 2) {
        jumble *j = empty_jumble(seed, NULL);
        fh_vec3 corners[2 * 6 * 4 * 4];
        uint32_t corner_count = tile((fh_vec3){-1, 0, -1}, (fh_vec3){0, 0, 2}, (fh_vec3){2, 0, 0}, 4, corners);
        corner_count += tile((fh_vec3){-1, 0, -1}, (fh_vec3){0, 1, 0}, (fh_vec3){0, 0, 2}, 4, corners + corner_count);
        add_mesh(j, corners, corner_count)->key = 2;
        fh_collider_def block = box_def_at(j, place_on_grid(j), (fh_vec3){1, 1.5F, 1});
        block.key = 1;
        add_collider(j, &block);
        fh_filter filter = fh_default_filter();
        for (int i = 0; i < 80; i++) {
            fh_box box = {place_on_grid(j), fh_quat_identity(), {1, 0.5F, 0.5F}};
            fh_capsule capsule = {box.center, UP, 0.25F, i % 4 ? 1 : 0.5F};
            fh_overlap found[2];
            uint32_t count = 0;
            figure body;
            if (i % 2) {
                fh_collider_def twin = box_def_at(j, box.center, box.size);
                shape_figure(j, &twin, &body);
                assert_ok(fh_world_overlap_box(j->world, &box, UP, NULL, found, 2, &count));
            } else {
                capsule_figure(&capsule, &body);
                assert_ok(fh_world_overlap_capsule(j->world, &capsule, NULL, found, 2, &count));
            }
            check_overlaps(j, &body, UP, &filter, found, count, &seen);
        }
        destroy_jumble(j);
    }
    assert_at_least(seen.convex, 30);
    assert_at_least(seen.meshes, 60);
    assert_int_equal(seen.beaten, 0);
}

static fh_overlap only_overlap(const jumble *j, const fh_box *box) {
    fh_overlap found[2];
    uint32_t count = 0;
    assert_ok(fh_world_overlap_box(j->world, box, UP, NULL, found, 2, &count));
    assert_int_equal(count, 1);
    return found[0];
}

static void crossed_edges_part_along_the_line_between_them(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    fh_collider_def def = box_def_at(j, j->origin, (fh_vec3){4, 1, 1});
    def.rotation = fh_quat_from_euler(FH_PI / 4, 0, 0);
    add_collider(j, &def);
    fh_box box = {{0, sqrt(2) - 0.01, 0}, fh_quat_from_euler(0, 0, FH_PI / 4), {1, 1, 4}};
    assert_vector(only_overlap(j, &box).translation, 0, 0.01, 0);
    box.center.y += 0.0101;
    fh_overlap found;
    uint32_t count = 1;
    assert_ok(fh_world_overlap_box(j->world, &box, UP, NULL, &found, 1, &count));
    assert_int_equal(count, 0);
    destroy_jumble(j);
}

static void a_corner_of_a_fine_mesh_is_left_in_one_move(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    static fh_vec3 corners[3 * 6 * 40 * 40];
    const fh_vec3 axes[3] = {{4, 0, 0}, {0, 4, 0}, {0, 0, 4}};
    uint32_t corner_count = 0;
    for (int i = 0; i < 3; i++) {
        corner_count += tile((fh_vec3){0, 0, 0}, axes[i], axes[(i + 1) % 3], 40, corners + corner_count);
    }
    add_mesh(j, corners, corner_count);
    fh_box box = fh_default_box();
    box.center = (fh_pos){0.45, 0.3, 0.4};
    fh_overlap found = only_overlap(j, &box);
    assert_vector(found.translation, 0.05, 0.2, 0.1);
    assert_vector(found.normal, 0, 1, 0);
    assert_near(found.way_up, 4.2, CLOSE);
    assert_near(found.way_down, 0.8, CLOSE);
    destroy_jumble(j);
}

static void a_short_list_holds_the_lowest_keys(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    fh_collider_def def = box_def_at(j, j->origin, (fh_vec3){9, 9, 9});
    for (uint64_t i = 0; i < 7; i++) {
        def.key = (3 * i + 2) % 7;
        add_collider(j, &def);
    }
    fh_capsule buried = fh_default_capsule();
    fh_overlap found[2];
    uint32_t count = 0;
    assert_ok(fh_world_overlap_capsule(j->world, &buried, NULL, found, 2, &count));
    assert_int_equal(count, 2);
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(thing_named(j, found[i].collider, found[i].mover)->key, i);
        assert_vector(found[i].translation, 0, 4.5, 0);
    }
    destroy_jumble(j);
}

static void capsules_on_one_axis_part_sideways(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    fh_mover_def def = fh_default_mover_def();
    add_mover(j, &def);
    fh_capsule twin = fh_default_capsule();
    fh_overlap found;
    uint32_t count = 0;
    assert_ok(fh_world_overlap_capsule(j->world, &twin, NULL, &found, 1, &count));
    assert_int_equal(count, 1);
    assert_near(found.depth, 0.6, CLOSE);
    assert_near(found.translation.y, 0, CLOSE);
    assert_near(found.way_up, 1.8, CLOSE);
    destroy_jumble(j);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_and_hulls_agree_with_trying_every_axis),
        cmocka_unit_test(capsules_agree_with_measuring_every_triangle),
        cmocka_unit_test(bodies_on_a_grid_agree_too),
        cmocka_unit_test(crossed_edges_part_along_the_line_between_them),
        cmocka_unit_test(a_corner_of_a_fine_mesh_is_left_in_one_move),
        cmocka_unit_test(a_short_list_holds_the_lowest_keys),
        cmocka_unit_test(capsules_on_one_axis_part_sideways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
