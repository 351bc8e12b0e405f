#include "jumble.h"

#include <string.h>

#define CLOSE 1e-6 /* m */
#define REACH 2.0  /* m */

typedef struct tally {
    const jumble *jumble;
    int visits[MAX_THINGS][MAX_FACES];
} tally;

static void note_triangle(const fh_world_triangle *triangle, void *context) {
    tally *own = context;
    const thing *t = thing_named(own->jumble, triangle->collider, (fh_mover_id){0, 0});
    own->visits[t - own->jumble->things][triangle->triangle]++;
    for (int i = 0; i < 3; i++) {
        assert_near(point_to_face(triangle->corners[i], &t->figure.faces[triangle->triangle]), 0, CLOSE);
    }
}

static void each_triangle_in_the_box_is_given_once(void **state) {
    (void)state;
    static tally own;
    int given = 0;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        jumble *j = random_jumble(seed);
        fh_filter filter = random_filter(j);
        fh_pos at = random_place(j);
        fh_pos lower = {at.x - REACH, at.y - REACH, at.z - REACH};
        fh_pos upper = {at.x + REACH, at.y + REACH, at.z + REACH};
        memset(&own, 0, sizeof own);
        own.jumble = j;
        assert_ok(fh_world_visit_triangles(j->world, lower, upper, &filter, note_triangle, &own));
        assert_int_equal(fh_world_visit_triangles(j->world, upper, lower, NULL, note_triangle, &own), FH_ERROR_INVALID);
        for (uint32_t i = 0; i < j->count; i++) {
            const thing *t = &j->things[i];
            bool is_seen = filter_sees(j, &filter, t) && t->kind != FH_QUERY_MOVERS;
            for (uint32_t k = 0; k < t->figure.face_count; k++) {
                assert_between(own.visits[i][k], is_seen && point_to_face(at, &t->figure.faces[k]) < REACH, is_seen);
                given += own.visits[i][k];
            }
        }
        destroy_jumble(j);
    }
    assert_true(given > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_triangle_in_the_box_is_given_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
