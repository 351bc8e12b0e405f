/* Ear clipping. A cut changes only its two neighbours, so the time grows with the square of the corners at worst. */
#include "model/polygon.h"

#include <math.h>
#include <stdlib.h>

#define FRESH_LOOK_BUDGET 1000000U /* tests of a corner against a triangle, for one face */

/* A corner in the plane that the face is flattest in, going anticlockwise. */
struct corner {
    double x, y;
    uint32_t before, after;
    bool ear;
};

static double turn(const struct corner *a, const struct corner *b, const struct corner *c) {
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static double turn_at(const struct corner *ring, uint32_t at) {
    return turn(&ring[ring[at].before], &ring[at], &ring[ring[at].after]);
}

static bool coincide(const struct corner *a, const struct corner *b) { return a->x == b->x && a->y == b->y; }

static void flatten(const fh_vec3 *points, uint32_t count, struct corner *ring) {
    double normal[3] = {0, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        fh_vec3 a = points[i];
        fh_vec3 b = points[(i + 1) % count];
        normal[0] += ((double)a.y - b.y) * ((double)a.z + b.z);
        normal[1] += ((double)a.z - b.z) * ((double)a.x + b.x);
        normal[2] += ((double)a.x - b.x) * ((double)a.y + b.y);
    }
    int axis = fabs(normal[1]) > fabs(normal[0]) ? 1 : 0;
    axis = fabs(normal[2]) > fabs(normal[axis]) ? 2 : axis;
    for (uint32_t i = 0; i < count; i++) {
        const double point[3] = {points[i].x, points[i].y, points[i].z};
        double y = point[(axis + 2) % 3];
        ring[i] = (struct corner){point[(axis + 1) % 3], normal[axis] < 0 ? -y : y, (i + count - 1) % count,
                                  (i + 1) % count, false};
    }
}

/* A face with a hole visits the ends of its bridge twice. Such a twin is in the way only if an edge of it goes into
 * the triangle. */
static bool twin_enters(const struct corner *ring, const struct corner *twin, const struct corner *const triangle[3]) {
    for (int i = 0; i < 3; i++) {
        if (!coincide(twin, triangle[i])) {
            continue;
        }
        const struct corner *const ends[] = {&ring[twin->before], &ring[twin->after]};
        for (int end = 0; end < 2; end++) {
            if (turn(twin, triangle[(i + 1) % 3], ends[end]) > 0 && turn(triangle[(i + 2) % 3], twin, ends[end]) > 0) {
                return true;
            }
        }
        return false;
    }
    return true;
}

static bool is_ear(const struct corner *ring, uint32_t at) {
    const struct corner *a = &ring[ring[at].before];
    const struct corner *b = &ring[at];
    const struct corner *c = &ring[ring[at].after];
    if (turn(a, b, c) <= 0) {
        /* A corner that is given twice in a row, or the tip of a spike, costs nothing to cut. */
        return turn(a, b, c) == 0 && (a->x - b->x) * (c->x - b->x) + (a->y - b->y) * (c->y - b->y) >= 0;
    }
    const struct corner *const triangle[] = {a, b, c};
    for (const struct corner *other = &ring[c->after]; other != a; other = &ring[other->after]) {
        if (turn(c, a, other) >= 0 && turn(a, b, other) >= 0 && turn(b, c, other) >= 0 &&
            twin_enters(ring, other, triangle)) {
            return false;
        }
    }
    return true;
}

static void judge(struct corner *ring, uint32_t at) { ring[at].ear = is_ear(ring, at); }

static bool is_convex(const struct corner *ring, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (turn_at(ring, i) < 0 || coincide(&ring[i], &ring[ring[i].after])) {
            return false;
        }
    }
    return true;
}

/* Gives `left` corners' first ear from `at` on, or `at` itself if there is none. */
static uint32_t find_ear(const struct corner *ring, uint32_t at, uint32_t left) {
    for (; left > 0 && !ring[at].ear; left--) {
        at = ring[at].after;
    }
    return at;
}

static void judge_all(struct corner *ring, uint32_t at, uint32_t left) {
    for (; left > 0; left--, at = ring[at].after) {
        judge(ring, at);
    }
}

static void clip_ears(struct corner *ring, uint32_t count, uint32_t (*triangles)[3]) {
    /* Where edges touch, a cut can free an ear far away. A face that crosses itself may have no ear at all, so
     * looking at every corner again is rationed, and after that any corner will do. */
    uint32_t looks = 2 + FRESH_LOOK_BUDGET / count / count;
    uint32_t at = 0;
    for (uint32_t left = count; left >= 3; left--) {
        at = find_ear(ring, at, left);
        if (!ring[at].ear && looks > 0) {
            looks--;
            judge_all(ring, at, left);
            at = find_ear(ring, at, left);
        }
        uint32_t before = ring[at].before;
        uint32_t after = ring[at].after;
        uint32_t *triangle = triangles[count - left];
        triangle[0] = before;
        triangle[1] = at;
        triangle[2] = after;
        ring[before].after = after;
        ring[after].before = before;
        if (left > 3) {
            judge(ring, before);
            judge(ring, after);
        }
        at = ring[after].after;
    }
}

bool polygon_triangulate(const fh_vec3 *corners, uint32_t count, uint32_t (*triangles)[3]) {
    struct corner *ring = count > 3 ? calloc(count, sizeof *ring) : NULL;
    if (ring) {
        flatten(corners, count, ring);
    } else if (count > 3) {
        return false;
    }
    if (ring && !is_convex(ring, count)) {
        clip_ears(ring, count, triangles);
    } else {
        for (uint32_t i = 0; i + 2 < count; i++) {
            triangles[i][0] = 0;
            triangles[i][1] = i + 1;
            triangles[i][2] = i + 2;
        }
    }
    free(ring);
    return true;
}
