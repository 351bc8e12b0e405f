#include "jumble.h"

#define CLOSE 1e-5 /* m */

static uint32_t spots_of(fh_probe_pattern pattern, fh_pos half, fh_pos *spots) {
    double x = half.x;
    double z = half.z;
    uint32_t count = 0;
    if (pattern != FH_PROBE_TWO_RAYS) {
        spots[count++] = (fh_pos){0, 0, 0};
    }
    if (pattern == FH_PROBE_FOUR_RAYS) {
        spots[count++] = (fh_pos){0, 0, -z};
    }
    for (int i = 0; i < (pattern == FH_PROBE_FIVE_RAYS ? 4 : pattern == FH_PROBE_CENTER ? 0 : 2); i++) {
        double ahead = pattern == FH_PROBE_TWO_RAYS ? 0 : pattern == FH_PROBE_FOUR_RAYS ? z : 0.95 * z;
        spots[count++] = (fh_pos){i % 2 ? -x : x, 0, i < 2 ? ahead : -ahead};
    }
    return count;
}

typedef struct surface {
    fh_pos point, normal;
    double distance;
} surface;

static surface highest_below(const jumble *j, const fh_probe *probe, const fh_filter *filter, fh_pos spot) {
    spot.y = -probe->box.size.y / 2.0;
    fh_pos origin = plus(probe->box.center, turned(probe->box.rotation, spot));
    fh_pos down = turned(probe->box.rotation, (fh_pos){0, -1, 0});
    surface best = {.distance = HUGE_VAL};
    for (const thing *t = j->things; t < j->things + j->count; t++) {
        for (uint32_t i = 0; i < t->figure.face_count && filter_sees(j, filter, t); i++) {
            fh_pos normal = normal_of(&t->figure.faces[i]);
            double distance = line_crossing(origin, down, &t->figure.faces[i]);
            bool two_sided = t->figure.convex ? !t->figure.solid : !probe->skip_back_faces;
            if (distance >= probe->min_distance && distance <= probe->max_distance && distance < best.distance &&
                (two_sided || dot(normal, down) < 0)) {
                normal = times(unit_of(normal), dot(normal, down) < 0 ? 1 : -1);
                best = (surface){plus(origin, times(down, distance)), normal, distance};
            }
        }
    }
    return best;
}

static void check_surface(fh_probe_surface found, surface wanted) {
    assert_close_to(found.point, wanted.point, CLOSE);
    assert_close_to(widen(found.normal), wanted.normal, CLOSE);
    assert_near(found.distance, wanted.distance, CLOSE);
}

static fh_probe_surface surface_of(const fh_hit *hit) {
    return (fh_probe_surface){hit->point, hit->normal, hit->distance};
}

/* Returns whether some rays hit and others missed. */
static bool check_probe(const jumble *j, const fh_probe *probe, const fh_filter *filter) {
    fh_probe_result found = {.hit_count = 0};
    fh_result result = fh_world_probe_ground(j->world, probe, filter, &found);
    fh_pos spots[FH_MAX_PROBE_RAYS];
    uint32_t spot_count = spots_of(probe->pattern, times(widen(probe->box.size), probe->spread / 2.0), spots);
    surface sum = {.distance = 0};
    surface nearest = {.distance = HUGE_VAL};
    uint32_t count = 0;
    for (uint32_t i = 0; i < spot_count; i++) {
        surface hit = highest_below(j, probe, filter, spots[i]);
        if (isfinite(hit.distance)) {
            check_surface(surface_of(&found.hits[count++]), hit);
            sum = (surface){plus(sum.point, hit.point), plus(sum.normal, hit.normal), sum.distance + hit.distance};
            nearest = hit.distance < nearest.distance ? hit : nearest;
        }
    }
    assert_int_equal(result, count ? FH_OK : FH_ERROR_NOT_FOUND);
    assert_int_equal(found.hit_count, count);
    if (count > 0) {
        surface mean = {times(sum.point, 1.0 / count), unit_of(sum.normal), sum.distance / count};
        surface center = highest_below(j, probe, filter, (fh_pos){0, 0, 0});
        check_surface(surface_of(&found.nearest), nearest);
        check_surface(found.mean, mean);
        check_surface(found.center, probe->pattern != FH_PROBE_TWO_RAYS && isfinite(center.distance) ? center : mean);
    }
    return count > 0 && count < spot_count;
}

static void every_pattern_agrees_with_trying_every_triangle(void **state) {
    (void)state;
    int partly_hit = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        jumble *j = random_jumble(seed);
        for (int i = 0; i < 200; i++) {
            fh_filter filter = random_filter(j);
            filter.kinds &= ~(uint32_t)FH_QUERY_MOVERS;
            fh_probe probe = fh_default_probe();
            probe.box.center = random_place(j);
            probe.box.rotation = random_rotation(&j->seed);
            probe.box.size = (fh_vec3){1.3F, 1.9F, 0.8F};
            probe.pattern = (fh_probe_pattern)(i % 4);
            probe.spread = random_between(&j->seed, 0.2F, 1.5F);
            probe.min_distance = random_between(&j->seed, -3, 1);
            probe.max_distance = probe.min_distance + random_between(&j->seed, 0, 4);
            probe.skip_back_faces = i % 3;
            partly_hit += check_probe(j, &probe, &filter);
        }
        destroy_jumble(j);
    }
    assert_at_least(partly_hit, 300);
}

static void the_window_includes_both_its_ends(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    add_box_at(j, (fh_pos){0, -2, 0}, (fh_vec3){9, 4, 9});
    const double bottoms[] = {-1.00001, -1, 0, 0.1, 0.10001};
    for (int i = 0; i < 5; i++) {
        fh_probe probe = fh_default_probe();
        probe.box.center.y = bottoms[i] + 0.5;
        fh_probe_result found = {.hit_count = 0};
        assert_int_equal(fh_world_probe_ground(j->world, &probe, NULL, &found), i % 4 ? FH_OK : FH_ERROR_NOT_FOUND);
        assert_int_equal(found.hit_count, i % 4 ? 4 : 0);
    }
    destroy_jumble(j);
}

static void it_finds_a_movers_head_above_its_bottom(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    fh_mover_def def = fh_default_mover_def();
    const thing *mover = add_mover(j, &def);
    fh_probe probe = fh_default_probe();
    probe.box.center.y = 2;
    fh_probe_result found;
    assert_ok(fh_world_probe_ground(j->world, &probe, NULL, &found));
    assert_ptr_equal(thing_named(j, found.nearest.collider, found.nearest.mover), mover);
    assert_near(found.center.distance, -0.3, CLOSE);
    destroy_jumble(j);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_agrees_with_trying_every_triangle),
        cmocka_unit_test(the_window_includes_both_its_ends),
        cmocka_unit_test(it_finds_a_movers_head_above_its_bottom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
