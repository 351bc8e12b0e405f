#include "jumble.h"

#include <stdlib.h>

#define MAX_CROSSINGS 64
#define CLOSE 1e-5 /* m */

typedef struct crossing {
    double distance;
    const thing *thing;
    uint32_t triangle;
    fh_pos normal;
} crossing;

static int by_distance(const void *a, const void *b) {
    return ((const crossing *)a)->distance < ((const crossing *)b)->distance ? -1 : 1;
}

/* Halves the path down to where a point on it enters a mover. NaN if it never does. */
static double share_to_mover(const fh_ray *ray, const figure *mover) {
    figure tip;
    capsule_figure(&(fh_capsule){ray->origin, {0, 1, 0}, 0, 0}, &tip);
    const fh_pos start = {0, 0, 0};
    if (swept_gap(&tip, start, start, mover) < 0 || swept_gap(&tip, start, widen(ray->path), mover) > 0) {
        return NAN;
    }
    double share = 0;
    for (int halving = 1; halving < 40; halving++) {
        double tried = share + ldexp(1, -halving);
        share = swept_gap(&tip, start, times(widen(ray->path), tried), mover) > 0 ? tried : share;
    }
    return share;
}

static uint32_t cross_everything(const jumble *j, const fh_ray *ray, const fh_filter *filter, crossing *found) {
    uint32_t count = 0;
    fh_pos path = widen(ray->path);
    for (const thing *t = j->things; t < j->things + j->count; t++) {
        for (uint32_t i = 0; i < t->figure.face_count && filter_sees(j, filter, t); i++) {
            const face *f = &t->figure.faces[i];
            double share = t->figure.radius > 0 ? share_to_mover(ray, &t->figure) : line_crossing(ray->origin, path, f);
            bool from_behind = dot(normal_of(f), path) > 0;
            bool one_sided = t->figure.solid || (!t->figure.convex && ray->skip_back_faces);
            if (share >= 0 && share <= 1 && !(one_sided && from_behind)) {
                found[count++] = (crossing){share * length_of(path), t, i, times(normal_of(f), from_behind ? -1 : 1)};
            }
        }
    }
    qsort(found, count, sizeof *found, by_distance);
    return count;
}

static void check_ray_hit(const jumble *j, const fh_ray *ray, const fh_hit *hit, const crossing *wanted) {
    const figure *met = &wanted->thing->figure;
    assert_ptr_equal(thing_named(j, hit->collider, hit->mover), wanted->thing);
    assert_int_equal(hit->triangle, wanted->triangle);
    assert_int_equal(hit->material, wanted->thing->material);
    assert_near(hit->distance, wanted->distance, CLOSE);
    assert_close_to(hit->point, plus(ray->origin, times(widen(ray->path), hit->share)), CLOSE);
    if (met->radius > 0) {
        assert_at_most(point_to_face(minus(hit->point, times(widen(hit->normal), met->radius)), met->faces), CLOSE);
    } else {
        assert_close_to(widen(hit->normal), unit_of(wanted->normal), CLOSE);
    }
}

static void rays_agree_with_trying_every_triangle(void **state) {
    (void)state;
    uint32_t hits_checked = 0;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        jumble *j = random_jumble(seed);
        for (int i = 0; i < 300; i++) {
            fh_filter filter = random_filter(j);
            fh_ray ray = {.origin = random_place(j), .skip_back_faces = i % 3 == 0};
            ray.path = random_vector(&j->seed, 9);
            ray.path = i % 5 ? ray.path : (fh_vec3){0, ray.path.y, 0};
            crossing wanted[MAX_CROSSINGS];
            uint32_t wanted_count = cross_everything(j, &ray, &filter, wanted);
            fh_hit hits[MAX_CROSSINGS];
            uint32_t capacity = i % 2 ? MAX_CROSSINGS : 2;
            uint32_t count = 0;
            assert_ok(fh_world_cast_ray_all(j->world, &ray, &filter, hits, capacity, &count));
            assert_int_equal(count, wanted_count < capacity ? wanted_count : capacity);
            for (uint32_t k = 0; k < count && k < wanted_count; k++, hits_checked++) {
                check_ray_hit(j, &ray, &hits[k], &wanted[k]);
            }
            fh_hit nearest;
            assert_int_equal(fh_world_cast_ray(j->world, &ray, &filter, &nearest), count ? FH_OK : FH_ERROR_NOT_FOUND);
            if (wanted_count > 0) {
                check_ray_hit(j, &ray, &nearest, &wanted[0]);
            }
        }
        destroy_jumble(j);
    }
    assert_at_least(hits_checked, 1500);
}

static double least_gap(const jumble *j, const fh_filter *filter, const figure *body, fh_pos path) {
    double least = HUGE_VAL;
    for (const thing *t = j->things; t < j->things + j->count; t++) {
        least = filter_sees(j, filter, t) ? fmin(least, swept_gap(body, (fh_pos){0, 0, 0}, path, &t->figure)) : least;
    }
    return least;
}

static void check_impact(const jumble *j, const fh_filter *filter, const figure *body, fh_pos path, const fh_hit *hit) {
    const thing *met = thing_named(j, hit->collider, hit->mover);
    fh_pos travel = times(path, hit->share);
    assert_true(filter_sees(j, filter, met));
    assert_int_equal(hit->material, met->material);
    assert_near(hit->distance, length_of(travel), CLOSE);
    if (hit->started_inside) {
        assert_true(hit->distance == 0);
        assert_at_most(swept_gap(body, travel, travel, &met->figure), 0);
        return;
    }
    assert_near(least_gap(j, filter, body, travel), 0, CLOSE);
    assert_near(point_to_face(hit->point, &met->figure.faces[hit->triangle]), met->figure.radius, CLOSE);
    fh_pos on_axis = minus(plus(hit->point, times(widen(hit->normal), body->radius)), travel);
    assert_at_most(point_to_face(on_axis, body->faces), CLOSE);
    assert_at_most(dot(widen(hit->normal), path), 0);
}

static void spheres_and_capsules_stop_at_the_first_touch(void **state) {
    (void)state;
    int outcomes[3] = {0};
    for (uint64_t seed = 1; seed <= 20; seed++) {
        jumble *j = random_jumble(seed);
        for (int i = 0; i < 150; i++) {
            fh_filter filter = random_filter(j);
            fh_capsule capsule = random_capsule(j);
            fh_vec3 path = random_vector(&j->seed, 6);
            path = i % 5 ? path : (fh_vec3){0, path.y, 0};
            figure body;
            capsule_figure(&capsule, &body);
            fh_sphere sphere = {body.faces[0].corners[0], capsule.radius};
            fh_hit hit;
            fh_result result = capsule.height == 2 * capsule.radius
                                   ? fh_world_cast_sphere(j->world, &sphere, path, &filter, &hit)
                                   : fh_world_cast_capsule(j->world, &capsule, path, &filter, &hit);
            if (result == FH_ERROR_NOT_FOUND) {
                assert_at_least(least_gap(j, &filter, &body, widen(path)), -CLOSE);
            } else {
                assert_ok(result);
                check_impact(j, &filter, &body, widen(path), &hit);
            }
            outcomes[result == FH_OK ? 1 + hit.started_inside : 0]++;
        }
        destroy_jumble(j);
    }
    for (int i = 0; i < 3; i++) {
        assert_at_least(outcomes[i], 400);
    }
}

static void a_ray_through_a_shared_corner_or_edge_hits_once(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    fh_vec3 corners[6 * 8 * 8];
    uint32_t count = tile((fh_vec3){-3, 0.3F, -3}, (fh_vec3){0, 1, 6}, (fh_vec3){6, -2, 0}, 8, corners);
    add_mesh(j, corners, count);
    int aimed = 0;
    for (uint32_t i = 0; i < 20 * count; i++) {
        fh_pos target = times(plus(widen(corners[i % count]), widen(corners[(i + i / count % 2) % count])), 0.5);
        if (fabs(target.x) < 2.9 && fabs(target.z) < 2.9) {
            fh_ray ray = {.path = narrow(plus(widen(random_vector(&j->seed, 3)), (fh_pos){0, -8, 0}))};
            ray.origin = minus(target, times(widen(ray.path), 0.5));
            fh_hit hits[8];
            uint32_t hit_count = 0;
            assert_ok(fh_world_cast_ray_all(j->world, &ray, NULL, hits, 8, &hit_count));
            assert_in_range(hit_count, 1, 1);
            aimed++;
        }
    }
    assert_at_least(aimed, 5000);
    destroy_jumble(j);
}

static void a_ball_rolls_over_seams_and_leaves_what_it_touches(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    fh_vec3 corners[6 * 8 * 8];
    add_mesh(j, corners, tile((fh_vec3){-4, 0, -4}, (fh_vec3){0, 0, 8}, (fh_vec3){8, 0, 0}, 8, corners));
    fh_sphere ball = {{-3, 0.3, -2.2}, 0.3F};
    fh_hit hit;
    assert_result(fh_world_cast_sphere(j->world, &ball, (fh_vec3){6, 0, 5}, NULL, &hit), FH_ERROR_NOT_FOUND);
    assert_result(fh_world_cast_sphere(j->world, &ball, (fh_vec3){0, 1, 0}, NULL, &hit), FH_ERROR_NOT_FOUND);
    assert_ok(fh_world_cast_sphere(j->world, &ball, (fh_vec3){0, -1, 0}, NULL, &hit));
    assert_false(hit.started_inside);
    assert_near(hit.distance, 0, 1e-6);
    ball = (fh_sphere){{0.3, 2, 0.1}, 0};
    assert_ok(fh_world_cast_sphere(j->world, &ball, (fh_vec3){1, -4, 0}, NULL, &hit));
    assert_close_to(hit.point, ((fh_pos){0.8, 0, 0.1}), 1e-6);
    assert_vector(hit.normal, 0, 1, 0);
    destroy_jumble(j);
}

static void ties_go_to_the_lower_key(void **state) {
    (void)state;
    for (uint64_t first = 0; first < 3; first++) {
        jumble *j = empty_jumble(2, NULL);
        fh_collider_def def = box_def_at(j, j->origin, (fh_vec3){1, 1, 1});
        for (uint64_t i = 0; i < 3; i++) {
            def.key = (first + i) % 3;
            add_collider(j, &def);
        }
        fh_hit hits[4];
        uint32_t count = 0;
        assert_ok(fh_world_cast_ray_all(j->world, &(fh_ray){{0, 3, 0}, {0, -9, 0}, false}, NULL, hits, 4, &count));
        assert_int_equal(count, 3);
        assert_ok(fh_world_cast_sphere(j->world, &(fh_sphere){{0, 3, 0}, 1}, (fh_vec3){0, -9, 0}, NULL, &hits[3]));
        for (uint64_t i = 0; i < 4; i++) {
            assert_int_equal(thing_named(j, hits[i].collider, hits[i].mover)->key, i % 3);
        }
        destroy_jumble(j);
    }
}

static void a_long_cast_finds_a_small_thing(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    add_box_at(j, (fh_pos){9e6, 0, 0}, (fh_vec3){0.002F, 0.002F, 0.002F});
    fh_hit hit;
    assert_ok(fh_world_cast_ray(j->world, &(fh_ray){{0, 0, 0}, {1e7F, 0, 0}, false}, NULL, &hit));
    assert_near(hit.point.x, 9e6 - 0.001, 1e-6);
    assert_ok(fh_world_cast_sphere(j->world, &(fh_sphere){{0, 0.004, 0}, 0.005F}, (fh_vec3){1e7F, 0, 0}, NULL, &hit));
    assert_close_to(widen(hit.normal), ((fh_pos){-0.8, 0.6, 0}), 1e-3);
    destroy_jumble(j);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_agree_with_trying_every_triangle),
        cmocka_unit_test(spheres_and_capsules_stop_at_the_first_touch),
        cmocka_unit_test(a_ray_through_a_shared_corner_or_edge_hits_once),
        cmocka_unit_test(a_ball_rolls_over_seams_and_leaves_what_it_touches),
        cmocka_unit_test(ties_go_to_the_lower_key),
        cmocka_unit_test(a_long_cast_finds_a_small_thing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
