/* How far a check goes. A backdrop, such as a sea or a plain out to the horizon, is no part of the level. */
#include "check/check.h"

#include "model/vectors.h"

#include <math.h>

#define BACKDROP_EDGE 250.0F /* heights of the character. A triangle with a longer edge is part of a backdrop. */
#define BACKDROP_RIM 16.0    /* heights beyond the rest of the level that a backdrop is checked for */

struct level_box {
    float longest_edge;
    bool has_backdrop;
    fh_pos lower, upper;
};

static void include(struct level_box *box, fh_pos at) {
    box->lower = (fh_pos){fmin(box->lower.x, at.x), fmin(box->lower.y, at.y), fmin(box->lower.z, at.z)};
    box->upper = (fh_pos){fmax(box->upper.x, at.x), fmax(box->upper.y, at.y), fmax(box->upper.z, at.z)};
}

static void measure_triangle(const fh_world_triangle *triangle, void *context) {
    struct level_box *box = context;
    bool is_backdrop = false;
    for (int i = 0; i < 3; i++) {
        fh_vec3 edge = vector_between(triangle->corners[i], triangle->corners[(i + 1) % 3]);
        is_backdrop = is_backdrop || vector_length(edge) > box->longest_edge;
    }
    box->has_backdrop = box->has_backdrop || is_backdrop;
    for (int i = 0; i < 3 && !is_backdrop; i++) {
        include(box, triangle->corners[i]);
    }
}

bool check_find_bounds(const struct simulation *simulation, fh_pos *lower, fh_pos *upper) {
    const struct scene *scene = simulation->scene;
    const fh_mover_settings *body = &scene->characters.items[scene->spawns.items[0].character].def.settings.mover;
    const struct level_box empty = {
        BACKDROP_EDGE * body->height, false, {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    struct level_box box = empty;
    fh_filter filter = {.mask = body->mask, .kinds = FH_QUERY_COLLIDERS};
    fh_world_visit_triangles(simulation->world, empty.upper, empty.lower, &filter, measure_triangle, &box);
    if (!box.has_backdrop) {
        return false;
    }
    fh_character_state state = {0};
    fh_character_get_state(simulation->world, simulation->characters[0], &state);
    fh_pos start = state.respawn_point;
    double rim = BACKDROP_RIM * body->height;
    /* A start far out on the backdrop must not bring all that lies between into the check. */
    double outside = fmax(
        fmax(fmax(box.lower.x - start.x, start.x - box.upper.x), fmax(box.lower.y - start.y, start.y - box.upper.y)),
        fmax(box.lower.z - start.z, start.z - box.upper.z));
    box = outside > 2 * rim ? empty : box;
    include(&box, start);
    const double most = FH_MAX_COORDINATE;
    *lower = (fh_pos){fmax(box.lower.x - rim, -most), fmax(box.lower.y - rim, -most), fmax(box.lower.z - rim, -most)};
    *upper = (fh_pos){fmin(box.upper.x + rim, most), fmin(box.upper.y + rim, most), fmin(box.upper.z + rim, most)};
    return true;
}
