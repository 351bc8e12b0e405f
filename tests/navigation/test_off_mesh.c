/* The links that are exported for a navigation mesh. */
#include "yard.h"

static void exports_no_link_to_a_beam(stage *s) {
    add_room(s, -3, 5, 1.5);
    add_box(s, -1.2, -0.9, 0, 0.9, -1.5, 1.5);
    add_box(s, 2, 5, 0, 1, -1.5, 1.5);
    yard *y = begin_yard(s, -2.3, 0.01, 0, jumper_settings());
    survey_yard(y);
    fh_off_mesh_link links[64];
    uint32_t count = 0;
    assert_ok(fh_survey_get_off_mesh_links(y->survey, 0, links, COUNT_OF(links), &count));
    assert_true(count >= 2);
    for (uint32_t i = 0; i < count; i++) {
        const fh_pos ends[] = {stage_from_world(s, links[i].start), stage_from_world(s, links[i].end)};
        for (size_t k = 0; k < COUNT_OF(ends); k++) {
            assert_true(ends[k].y < 0.1 || ends[k].x > 2);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {SURVEY_WALK(exports_no_link_to_a_beam)};
    return cmocka_run_group_tests(tests, NULL, end_yard);
}
