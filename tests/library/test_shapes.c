/* Hulls against their definition, meshes as callers have them, and colliders in any pose. */
#include "chance.h"
#include "oracle.h"
#include "testing.h"

#include <string.h>

#define MAX_POINTS 300
#define MAX_FACES (2 * MAX_POINTS)

static fh_triangle faces[MAX_FACES];

static uint32_t wrap(fh_world *world, const fh_vec3 *points, uint32_t count) {
    fh_hull_def def = fh_default_hull_def();
    def.points = points;
    def.point_count = count;
    fh_shape_id shape;
    fh_shape_info info;
    assert_ok(fh_shape_create_hull(world, &def, &shape));
    assert_ok(fh_shape_get_info(world, shape, &info));
    assert_ok(fh_shape_get_triangles(world, shape, faces, MAX_FACES));
    assert_ok(fh_shape_destroy(world, shape));
    return info.triangle_count;
}

static bool same_point(fh_vec3 a, fh_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static int count_edges(uint32_t face_count, fh_vec3 from, fh_vec3 to) {
    int count = 0;
    for (uint32_t i = 0; i < 3 * face_count; i++) {
        count += same_point(faces[i / 3].corners[i % 3], from) && same_point(faces[i / 3].corners[(i + 1) % 3], to);
    }
    return count;
}

static fh_pos doubled_area(const fh_triangle *face) {
    exact_triangle t = exact_copy(face);
    return cross(minus(t.corners[1], t.corners[0]), minus(t.corners[2], t.corners[0]));
}

/* A closed surface on the cloud's own points, with no point in front of any face, is the hull. */
static void check_hull(const fh_vec3 *points, uint32_t count, uint32_t face_count) {
    for (uint32_t i = 0; i < face_count; i++) {
        fh_pos normal = doubled_area(&faces[i]);
        int own_corners = 0;
        for (uint32_t k = 0; k < count; k++) {
            assert_at_most(dot(minus(exact(points[k]), exact(faces[i].corners[0])), normal), 1e-4);
            own_corners += same_point(points[k], faces[i].corners[0]);
        }
        assert_at_least(own_corners, 1);
        for (int k = 0; k < 3; k++) {
            assert_int_equal(count_edges(face_count, faces[i].corners[(k + 1) % 3], faces[i].corners[k]), 1);
        }
    }
}

static fh_vec3 cloud_point(uint64_t *seed, int kind) {
    fh_vec3 p = random_vector(seed, 1);
    float length = sqrtf(p.x * p.x + p.y * p.y + p.z * p.z);
    switch (kind) {
    case 0: /* All on the hull. */
        return (fh_vec3){p.x / length, p.y / length, p.z / length};
    case 1: /* Repeated, in rows and in planes. */
        return (fh_vec3){roundf(p.x * 2), roundf(p.y * 2), roundf(p.z * 2)};
    case 2: /* A cylinder. */
        return (fh_vec3){cosf(roundf(p.x * 12) * 0.2618F), p.y > 0 ? 1.0F : -1.0F, sinf(roundf(p.x * 12) * 0.2618F)};
    case 3: /* Nearly flat. */
        return (fh_vec3){p.x, p.y * 1e-6F, p.z};
    default:
        return p;
    }
}

static void wraps_any_cloud(void **state) {
    (void)state;
    uint64_t seed = 1;
    fh_world *world = NULL;
    assert_ok(fh_world_create(NULL, &world));
    for (int round = 0; round < 150; round++) {
        fh_vec3 points[MAX_POINTS];
        uint32_t count = 20 + random_bits(&seed) % (MAX_POINTS - 20);
        fh_quat rotation = round % 2 ? random_rotation(&seed) : fh_quat_identity();
        for (uint32_t i = 0; i < count; i++) {
            points[i] = fh_quat_rotate(rotation, cloud_point(&seed, round % 5));
        }
        check_hull(points, count, wrap(world, points, count));
    }
    fh_world_destroy(world);
}

static void tiles_a_flat_cloud_once_and_refuses_a_line(void **state) {
    (void)state;
    fh_world *world = NULL;
    assert_ok(fh_world_create(NULL, &world));
    fh_vec3 points[25];
    for (int i = 0; i < 25; i++) {
        int row = i / 5;
        points[i] = (fh_vec3){(float)(i % 5), 2, (float)row};
    }
    double area = 0;
    for (uint32_t i = wrap(world, points, 25); i-- > 0;) {
        area += fabs(doubled_area(&faces[i]).y) / 2;
    }
    assert_near(area, 16, 1e-9);
    fh_shape_id shape;
    assert_int_equal(fh_shape_create_hull(world, &(fh_hull_def){points, 5, sizeof(fh_vec3)}, &shape), FH_ERROR_INVALID);
    assert_string_equal(fh_world_error(world), "points: all lie on one line");
    fh_world_destroy(world);
}

static void reads_any_stride_and_kind_of_index(void **state) {
    (void)state;
    const fh_vec3 corners[4] = {{0, 0, 0}, {1, 0, 0}, {1, 2, 3}, {0, 4, 5}};
    const uint16_t narrow[6] = {0, 1, 2, 3, 0, 2};
    const uint32_t broad[6] = {0, 1, 2, 3, 0, 2};
    unsigned char odd[1 + 4 * 17] = {0};
    fh_vec3 unindexed[6];
    for (size_t i = 0; i < 6; i++) {
        memcpy(odd + 1 + (size_t)17 * broad[i], &corners[broad[i]], sizeof(fh_vec3));
        unindexed[i] = corners[broad[i]];
    }
    const fh_mesh_def defs[] = {{corners, 4, 12, narrow, 6, FH_INDEX_UINT16, NULL},
                                {odd + 1, 4, 17, broad, 6, FH_INDEX_UINT32, NULL},
                                {unindexed, 6, 12, NULL, 0, FH_INDEX_UINT32, NULL}};
    fh_world *world = NULL;
    assert_ok(fh_world_create(NULL, &world));
    for (size_t i = 0; i < COUNT_OF(defs); i++) {
        fh_shape_id shape;
        assert_ok(fh_shape_create_mesh(world, &defs[i], &shape));
        assert_ok(fh_shape_get_triangles(world, shape, faces, 2));
        assert_memory_equal(faces, unindexed, sizeof unindexed);
    }
    fh_world_destroy(world);
}

/* Starts inside a turned, mirrored and stretched solid, or flies at it, and must end just clear of it. */
static void meets_a_collider_in_any_pose(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int round = 0; round < 300; round++) {
        fh_world *world = NULL;
        assert_ok(fh_world_create(NULL, &world));
        fh_collider_def def = fh_default_collider_def();
        assert_ok(fh_shape_create_box(world, &(fh_box_def){{0.1F, 0, 0}, {1, 1, 1}}, &def.shape));
        assert_ok(fh_shape_get_triangles(world, def.shape, faces, 12));
        def.position = plus((fh_pos){0, 0, 0}, exact(random_vector(&seed, 1)), 1e6);
        def.rotation = random_rotation(&seed);
        fh_vec3 scale = random_vector(&seed, 5);
        def.settings.scale = scale = (fh_vec3){scale.x + copysignf(1, scale.x), scale.y + copysignf(1, scale.y),
                                               scale.z + copysignf(1, scale.z)};
        assert_ok(fh_collider_create(world, &def, NULL));
        assert_ok(fh_shape_destroy(world, def.shape));
        exact_triangle placed[12];
        for (int i = 0; i < 36; i++) {
            fh_vec3 c = faces[i / 3].corners[i % 3];
            placed[i / 3].corners[i % 3] =
                exact(fh_quat_rotate(def.rotation, (fh_vec3){c.x * scale.x, c.y * scale.y, c.z * scale.z}));
        }
        fh_vec3 start = fh_quat_rotate(random_rotation(&seed), (fh_vec3){round % 2 ? 12 : 0.2F, 0, 0});
        fh_mover_def body = fh_default_mover_def();
        body.position = plus(plus(def.position, exact(start), 1), (fh_pos){0, 1, 0}, -0.9);
        fh_mover_id mover;
        fh_move_result result = {0};
        assert_ok(fh_mover_create(world, &body, &mover));
        float share = round % 2 ? -0.01F : 0;
        fh_move move = fh_default_move();
        move.displacement = (fh_vec3){start.x * share, start.y * share, start.z * share};
        move.mode = FH_MOVE_FLY;
        for (int i = 0; i < 100 && result.contact_count == 0; i++) {
            assert_ok(fh_mover_move(world, mover, &move, &result));
        }
        fh_pos base = plus(minus(result.state.position, def.position), (fh_pos){0, 1, 0}, 0.3);
        assert_between(segment_to_triangles(base, plus(base, (fh_pos){0, 1, 0}, 1.2), placed, 12, 1), 0.304, 0.35);
        fh_vec3 local =
            fh_quat_rotate(fh_quat_inverse(def.rotation), (fh_vec3){(float)base.x, (float)base.y, (float)base.z});
        assert_at_least(
            fmaxf(fmaxf(fabsf(local.x / scale.x - 0.1F), fabsf(local.y / scale.y)), fabsf(local.z / scale.z)), 0.5);
        fh_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wraps_any_cloud),
        cmocka_unit_test(tiles_a_flat_cloud_once_and_refuses_a_line),
        cmocka_unit_test(reads_any_stride_and_kind_of_index),
        cmocka_unit_test(meets_a_collider_in_any_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
