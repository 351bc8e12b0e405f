/* A face is cut rightly if no triangle is wound backward, since their signed areas always add up to its own. */
#include "model/polygon.h"
#include "support/scratch.h"

#include <math.h>

#define MOST_CORNERS 2000

struct outline {
    fh_vec3 corners[MOST_CORNERS];
    uint32_t count;
};

static uint32_t random_below(uint32_t limit) {
    static uint64_t seed = 1;
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(seed >> 33U) % limit;
}

static void add(struct outline *outline, double x, double y) {
    outline->corners[outline->count++] = (fh_vec3){(float)x, (float)y, 0};
}

static double area_of(fh_vec3 a, fh_vec3 b, fh_vec3 c) {
    return (((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x)) / 2;
}

/* The outline is anticlockwise. It is tried from a random corner, in each plane, and from behind. */
static void expect_covered(const struct outline *outline) {
    static fh_vec3 flat[MOST_CORNERS];
    static fh_vec3 placed[MOST_CORNERS];
    static uint32_t triangles[MOST_CORNERS][3];
    uint32_t count = outline->count;
    for (int plane = 0; plane < 3; plane++) {
        uint32_t start = random_below(count);
        double area = 0;
        for (uint32_t i = 0; i < count; i++) {
            fh_vec3 at = flat[i] = outline->corners[(start + i) % count];
            const fh_vec3 planes[] = {at, {at.x, 7, at.y}, {at.y / 2, at.x, at.y}};
            placed[i] = planes[plane];
            area += area_of((fh_vec3){0, 0, 0}, at, outline->corners[(start + i + 1) % count]);
        }
        assert_true(polygon_triangulate(placed, count, triangles));
        double covered = 0;
        for (uint32_t i = 0; i + 2 < count; i++) {
            covered += fabs(area_of(flat[triangles[i][0]], flat[triangles[i][1]], flat[triangles[i][2]]));
        }
        expect_near(covered, area, area * 1e-9);
    }
}

static void stars_are_covered(void **state) {
    (void)state;
    for (uint32_t count = 4; count < MOST_CORNERS; count += 1 + count / 4) {
        struct outline outline = {.count = 0};
        for (uint32_t i = 0; i < count; i++) {
            double radius = 1 + random_below(100);
            add(&outline, radius * fh_cos(2 * FH_PI * i / count), radius * fh_sin(2 * FH_PI * i / count));
        }
        expect_covered(&outline);
    }
}

/* On a grid, corners fall on each other and on the cuts. */
static void skylines_with_repeated_corners_are_covered(void **state) {
    (void)state;
    for (int round = 0; round < 2000; round++) {
        struct outline outline = {.count = 0};
        int width = 1 + (int)random_below(12);
        for (int x = 0; x < width; x++) {
            double depth = -(double)random_below(3);
            add(&outline, x, depth);
            add(&outline, x + 1, depth);
        }
        for (int x = width; x > 0; x--) {
            double height = 1 + random_below(3);
            add(&outline, x, height);
            add(&outline, x - 1, height);
        }
        expect_covered(&outline);
    }
}

static void a_hole_on_a_bridge_stays_open(void **state) {
    (void)state;
    static const int POINTS[][2] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}};
    struct outline outline = {.count = 0};
    for (size_t i = 0; i < COUNT_OF(POINTS); i++) {
        add(&outline, POINTS[i][0], POINTS[i][1]);
    }
    for (int round = 0; round < 30; round++) {
        expect_covered(&outline);
    }
}

static void a_tangle_still_gives_its_own_corners(void **state) {
    (void)state;
    struct outline outline = {.count = 0};
    while (outline.count < MOST_CORNERS) {
        add(&outline, random_below(9), random_below(9));
    }
    static uint32_t triangles[MOST_CORNERS][3];
    assert_true(polygon_triangulate(outline.corners, outline.count, triangles));
    for (uint32_t i = 0; i + 2 < outline.count; i++) {
        const uint32_t *corners = triangles[i];
        assert_true(corners[0] < outline.count && corners[1] < outline.count && corners[2] < outline.count);
        assert_true(corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(stars_are_covered),
        SCRATCH_TEST(skylines_with_repeated_corners_are_covered),
        SCRATCH_TEST(a_hole_on_a_bridge_stays_open),
        SCRATCH_TEST(a_tangle_still_gives_its_own_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
