/* Any cloud is refused, or gives a hull that has the cloud's bounds and holds all of its points. */
#include "feed.h"

#define MOST_POINTS 200
/* Points may lie outside by this share of the cloud's size and distance from the origin. */
#define ALLOWED_SHARE 1e-3

static double dot(fh_pos a, fh_pos b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static fh_pos wide(fh_vec3 a) { return (fh_pos){a.x, a.y, a.z}; }

static double farthest_along(fh_pos direction, const fh_vec3 *points, uint32_t count) {
    double farthest = -HUGE_VAL;
    for (uint32_t i = 0; i < count; i++) {
        farthest = fmax(farthest, dot(direction, wide(points[i])));
    }
    return farthest;
}

static void check_hull(const fh_world *world, fh_shape_id shape, const fh_vec3 *points, uint32_t count) {
    static fh_triangle faces[2 * MOST_POINTS];
    fh_shape_info info;
    REQUIRE(fh_shape_get_info(world, shape, &info) == FH_OK && info.triangle_count > 0);
    REQUIRE(fh_shape_get_triangles(world, shape, faces, 2 * MOST_POINTS) == FH_OK);
    double size = sqrt(dot(wide(info.lower), wide(info.lower))) + sqrt(dot(wide(info.upper), wide(info.upper)));
    for (int i = 0; i < 125; i++) {
        fh_pos direction = {i % 5 - 2, i / 5 % 5 - 2, floor(i / 25.0) - 2};
        double reached = -HUGE_VAL;
        for (uint32_t face = 0; face < info.triangle_count; face++) {
            reached = fmax(reached, farthest_along(direction, faces[face].corners, 3));
        }
        REQUIRE(fabs(farthest_along(direction, points, count) - reached) <= ALLOWED_SHARE * size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    feed from = {data, size};
    fh_vec3 points[MOST_POINTS];
    fh_hull_def def = fh_default_hull_def();
    def.points = points;
    while (from.left > 0 && def.point_count < MOST_POINTS) {
        points[def.point_count++] = feed_vector(&from);
    }
    fh_world *world = NULL;
    fh_shape_id shape;
    REQUIRE(fh_world_create(NULL, &world) == FH_OK);
    fh_result result = fh_shape_create_hull(world, &def, &shape);
    REQUIRE(result == FH_OK || result == FH_ERROR_INVALID);
    if (result == FH_OK) {
        check_hull(world, shape, points, def.point_count);
    }
    fh_world_destroy(world);
    return 0;
}
