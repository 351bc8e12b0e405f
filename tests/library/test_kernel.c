/* The tree walk and the distance kernel against the oracle, and every instruction set against plain C. */
#include "chance.h"
#include "oracle.h"
#include "testing.h"

#include "geometry/kernel.h"

#include <string.h>

#define TRIANGLE_COUNT 3000
#define ROUNDING 2e-5
#define TOLERANCE 4e-4F

static const fh_allocator ALLOCATOR = {NULL, NULL, NULL};
static fh_triangle triangles[TRIANGLE_COUNT];
static triangle_batch batch;

static fh_triangle fetch(const void *source, uint32_t index) { return ((const fh_triangle *)source)[index]; }

/* With the awkward ones: level, upright, with an upright edge, slivers, lines and points. */
static fh_triangle random_triangle(uint64_t *seed, float spread) {
    fh_vec3 center = random_vector(seed, spread);
    float size = random_between(seed, 0.02F, 1.5F);
    fh_triangle t;
    for (int i = 0; i < 3; i++) {
        t.corners[i] = vec_add(center, random_vector(seed, size));
    }
    fh_vec3 *c = t.corners;
    switch (random_bits(seed) % 12) {
    case 0:
        c[1].y = c[2].y = c[0].y;
        break;
    case 1:
        c[1].x = c[2].x = c[0].x;
        break;
    case 2:
        c[1] = vec(c[0].x, c[1].y, c[0].z);
        break;
    case 3:
        c[2] = vec_along(c[0], vec_sub(c[1], c[0]), 0.3F);
        break;
    case 4:
        c[2] = c[1];
        break;
    case 5:
        c[2] = c[1] = c[0];
        break;
    default:
        break;
    }
    return t;
}

static mesh_bvh random_tree(uint64_t *seed, uint32_t count, float spread) {
    for (uint32_t i = 0; i < count; i++) {
        triangles[i] = random_triangle(seed, spread);
    }
    mesh_bvh tree;
    assert_true(fh_mesh_bvh_build(&ALLOCATOR, fetch, triangles, count, &tree));
    return tree;
}

static mesh_window window_around(fh_vec3 center, fh_vec3 half, float margin) {
    return (mesh_window){.lower = vec_sub(center, half),
                         .upper = vec_add(center, half),
                         .margin = margin,
                         .metres_per_unit = {1, 1, 1},
                         .outer_lower = vec_sub(center, vec_add(half, vec_all(margin))),
                         .outer_upper = vec_add(center, vec_add(half, vec_all(margin))),
                         .to_frame = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}};
}

static void collect_all(const kernel *k, const mesh_bvh *tree) {
    mesh_window window = window_around(vec_zero(), vec_all(100), 0);
    bvh_cursor cursor;
    bvh_cursor_begin(&cursor);
    batch.count = 0;
    assert_true(k->collect(tree, &window, &cursor, &batch));
}

static double distance_from(const capsule_probe *probe, const fh_triangle *triangle) {
    exact_triangle copy = exact_copy(triangle);
    return segment_to_triangle(exact(probe->base), plus(exact(probe->base), (fh_pos){0, 1, 0}, probe->axis), &copy);
}

static void finds_the_closest_points_of_one_triangle(void **state) {
    (void)state;
    uint64_t seed = 1;
    const kernel *k = fh_kernel_select(FH_SIMD_BEST);
    int pierced = 0;
    for (int i = 0; i < 10000; i++) {
        mesh_bvh tree = random_tree(&seed, 1, 0.8F);
        capsule_probe probe = {{0, -0.6F, 0}, i % 10 ? 1.2F : 0, 0.3F, 10, TOLERANCE};
        plane_set found;
        collect_all(k, &tree);
        k->find_planes(&batch, &probe, &found);
        assert_int_equal(found.count, 1);
        const plane *p = &found.planes[0];
        double distance = distance_from(&probe, &triangles[0]);
        exact_triangle copy = exact_copy(&triangles[0]);
        assert_at_most(point_to_triangle(exact(p->point), &copy), ROUNDING);
        assert_near(vec_length(p->normal), 1, 1e-5);
        if (distance < 2 * TOLERANCE) {
            assert_at_most(p->gap + probe.radius, 2 * TOLERANCE);
            pierced++;
        } else {
            /* The higher of two edges may win by a hair. */
            assert_between(p->gap + probe.radius, distance - ROUNDING,
                           distance + ROUNDING + 1e-4 / fmax(distance, 0.01));
        }
        fh_mesh_bvh_release(&ALLOCATOR, &tree);
    }
    assert_at_least(pierced, 100);
}

static bool is_behind(const plane *p, const fh_triangle *t) {
    const float slack = 5e-3F;
    for (int i = 0; i < 3; i++) {
        if (vec_dot(vec_sub(t->corners[i], p->point), p->normal) > slack) {
            return false;
        }
    }
    return true;
}

static void leaves_every_triangle_in_reach_behind_some_plane(void **state) {
    (void)state;
    uint64_t seed = 2;
    const kernel *k = fh_kernel_select(FH_SIMD_BEST);
    uint32_t hidden = 0;
    for (int round = 0; round < 100; round++) {
        mesh_bvh tree = random_tree(&seed, 100, 3);
        capsule_probe probe = {random_vector(&seed, 2), 1.2F, 0.3F, 1.5F, TOLERANCE};
        plane_set found;
        collect_all(k, &tree);
        k->find_planes(&batch, &probe, &found);
        for (uint32_t i = 0; i < 100; i++) {
            double distance = distance_from(&probe, &triangles[i]);
            bool accounted = distance > probe.radius + found.complete_to - ROUNDING;
            for (uint32_t p = 0; p < found.count && !accounted; p++) {
                const plane *nearer = &found.planes[p];
                bool own = fabs(nearer->gap + probe.radius - distance) < 0.01 || nearer->triangle == i;
                accounted = own || (nearer->gap + probe.radius < distance && is_behind(nearer, &triangles[i]));
                hidden += accounted && !own;
            }
            assert_true(accounted);
        }
        fh_mesh_bvh_release(&ALLOCATOR, &tree);
    }
    assert_at_least(hidden, 100);
}

static double box_distance(const mesh_window *window, const fh_triangle *t) {
    fh_vec3 lower = vec_min(vec_min(t->corners[0], t->corners[1]), t->corners[2]);
    fh_vec3 upper = vec_max(vec_max(t->corners[0], t->corners[1]), t->corners[2]);
    return vec_length(vec_max(vec_max(vec_sub(lower, window->upper), vec_sub(window->lower, upper)), vec_zero()));
}

static void collects_what_a_loop_over_all_triangles_does(void **state) {
    (void)state;
    uint64_t seed = 3;
    const kernel *k = fh_kernel_select(FH_SIMD_BEST);
    int refills = 0;
    for (int round = 0; round < 60; round++) {
        uint32_t count = round % 3   ? random_bits(&seed) % TRIANGLE_COUNT + 1
                         : round % 2 ? (uint32_t)round
                                     : TRIANGLE_COUNT;
        mesh_bvh tree = random_tree(&seed, count, round % 5 ? 10 : 0);
        fh_vec3 center = random_vector(&seed, 8);
        mesh_window window = window_around(center, vec_abs(random_vector(&seed, 3)), round % 4 ? 1 : 30);
        int times_seen[TRIANGLE_COUNT] = {0};
        bvh_cursor cursor;
        bvh_cursor_begin(&cursor);
        for (bool done = false; !done; refills += !done) {
            batch.count = 0;
            done = k->collect(&tree, &window, &cursor, &batch);
            for (uint32_t i = 0; i < batch.count; i++) {
                times_seen[batch.triangle[i]]++;
                assert_near(batch.corners[2][1][i], triangles[batch.triangle[i]].corners[2].y, 0);
            }
        }
        for (uint32_t i = 0; i < count; i++) {
            double outside = box_distance(&window, &triangles[i]) - window.margin;
            assert_between(times_seen[i], outside < -ROUNDING, outside < ROUNDING);
        }
        fh_mesh_bvh_release(&ALLOCATOR, &tree);
    }
    assert_at_least(refills, 1);
}

static void every_instruction_set_gives_the_bits_of_plain_c(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int round = 0; round < 300; round++) {
        mesh_bvh tree = random_tree(&seed, 150, 2);
        capsule_probe probe = {random_vector(&seed, 2), 1.2F, 0.3F, 1, TOLERANCE};
        static plane_set found[2];
        for (fh_simd simd = FH_SIMD_NONE; simd <= FH_SIMD_WASM; simd++) {
            const kernel *k = fh_kernel_select(simd);
            plane_set *mine = &found[simd != FH_SIMD_NONE];
            if (k) {
                memset(mine, 0, sizeof *mine);
                collect_all(k, &tree);
                k->find_planes(&batch, &probe, mine);
                assert_memory_equal(mine, &found[0], sizeof *mine);
            }
        }
        fh_mesh_bvh_release(&ALLOCATOR, &tree);
    }
}

/* Few and large triangles, where the wide kernels take their short cut and plain C does not. */
static void one_face_that_hides_the_rest_gives_the_same_bits(void **state) {
    (void)state;
    uint64_t seed = 5;
    int lone_faces = 0;
    for (int round = 0; round < 20000; round++) {
        float size = powf(10, random_between(&seed, -0.5F, 2.5F));
        float bend = powf(10, random_between(&seed, -6, 0));
        fh_vec3 c[4] = {{-size, 0, -size}, {size, 0, -size}, {size, 0, size}, {-size, 0, size}};
        c[1].y = random_between(&seed, -bend, bend);
        triangles[0] = (fh_triangle){{c[0], c[1], c[2]}};
        triangles[1] = (fh_triangle){{c[0], c[2], c[3]}};
        mesh_bvh tree;
        assert_true(fh_mesh_bvh_build(&ALLOCATOR, fetch, triangles, 2, &tree));
        capsule_probe probe = {random_vector(&seed, round % 2 ? 0.02F : 0.3F), 1.2F, 0.3F, 0.1F, TOLERANCE};
        probe.base.y += 0.3F;
        static plane_set found[2];
        for (int i = 0; i < 2; i++) {
            const kernel *k = fh_kernel_select(i ? FH_SIMD_BEST : FH_SIMD_NONE);
            memset(&found[i], 0, sizeof found[i]);
            collect_all(k, &tree);
            k->find_planes(&batch, &probe, &found[i]);
        }
        assert_int_equal(found[0].count, found[1].count);
        assert_memory_equal(found[0].planes, found[1].planes, found[0].count * sizeof(plane));
        lone_faces += found[0].count == 1 && found[0].planes[0].on_face;
        fh_mesh_bvh_release(&ALLOCATOR, &tree);
    }
    assert_at_least(lone_faces, 5000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_closest_points_of_one_triangle),
        cmocka_unit_test(leaves_every_triangle_in_reach_behind_some_plane),
        cmocka_unit_test(collects_what_a_loop_over_all_triangles_does),
        cmocka_unit_test(every_instruction_set_gives_the_bits_of_plain_c),
        cmocka_unit_test(one_face_that_hides_the_rest_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
