#include "jumble.h"

#define CLOSE 1e-6 /* m */

typedef struct sketch {
    const jumble *jumble;
    int lines_or_faces[MAX_THINGS][MAX_FACES];
    int kinds[FH_DEBUG_GROUND + 1];
    fh_debug_item last[FH_DEBUG_GROUND + 1];
} sketch;

static void note_item(const fh_debug_item *item, void *context) {
    sketch *s = context;
    const thing *t = thing_named(s->jumble, item->collider, item->mover);
    s->kinds[item->kind]++;
    s->last[item->kind] = *item;
    if (item->kind > FH_DEBUG_MOVER) {
        return;
    }
    const face *f = &t->figure.faces[item->triangle];
    s->lines_or_faces[t - s->jumble->things][item->triangle]++;
    assert_int_equal(item->kind == FH_DEBUG_TRIGGER, t->kind == FH_QUERY_TRIGGERS);
    assert_int_equal(item->kind == FH_DEBUG_MOVER, t->kind == FH_QUERY_MOVERS);
    for (uint32_t i = 0; i < item->point_count; i++) {
        assert_near(point_to_face(item->points[i], f), t->figure.radius, CLOSE);
    }
    if (item->point_count == 3) {
        face drawn = {{item->points[0], item->points[1], item->points[2]}};
        assert_close_to(normal_of(&drawn), normal_of(f), CLOSE);
        assert_close_to(times(widen(item->normal), length_of(normal_of(f))), normal_of(f), CLOSE);
    }
}

static void sketch_world(sketch *s, const jumble *j, fh_debug_draw draw, const fh_filter *filter) {
    *s = (sketch){.jumble = j};
    draw.draw = note_item;
    draw.context = s;
    assert_ok(fh_world_draw(j->world, &draw, filter));
}

static void each_triangle_in_reach_is_drawn_once(void **state) {
    (void)state;
    static sketch s;
    int left_out = 0;
    for (uint64_t seed = 1; seed <= 24; seed++) {
        jumble *j = random_jumble(seed);
        fh_filter filter = random_filter(j);
        fh_debug_draw draw = fh_default_debug_draw();
        draw.wireframe = seed % 3 == 0;
        if (seed > 12) {
            draw.center = random_place(j);
            draw.reach = 2;
        }
        sketch_world(&s, j, draw, &filter);
        for (uint32_t i = 0; i < j->count; i++) {
            const thing *t = &j->things[i];
            for (uint32_t k = 0; k < t->figure.face_count; k++) {
                int drawn = s.lines_or_faces[i][k];
                bool is_due = point_to_face(draw.center, &t->figure.faces[k]) < draw.reach;
                assert_true(filter_sees(j, &filter, t) ? drawn > 0 || !is_due : drawn == 0);
                assert_true(drawn == 0 || drawn == (draw.wireframe ? 3 : 1) || t->kind == FH_QUERY_MOVERS);
                left_out += filter_sees(j, &filter, t) && drawn == 0;
            }
        }
        destroy_jumble(j);
    }
    assert_at_least(left_out, 500);
}

static void it_shows_triggers_the_ground_and_contacts(void **state) {
    (void)state;
    static sketch s;
    jumble *j = empty_jumble(2, NULL);
    add_box_at(j, (fh_pos){0, -1, 0}, (fh_vec3){9, 2, 9});
    add_box_at(j, (fh_pos){2, 0, 0}, (fh_vec3){2, 9, 9});
    fh_collider_def trigger = box_def_at(j, j->origin, (fh_vec3){1, 1, 1});
    trigger.settings.trigger = true;
    add_collider(j, &trigger);
    fh_mover_def def = fh_default_mover_def();
    thing *mover = add_mover(j, &def);
    assert_ok(fh_mover_move(j->world, mover->mover, &(fh_move){.displacement = {1, 0, 0}}, NULL));
    copy_mover(j, mover);
    sketch_world(&s, j, fh_default_debug_draw(), NULL);
    assert_int_equal(s.kinds[FH_DEBUG_COLLIDER], 24);
    assert_int_equal(s.kinds[FH_DEBUG_TRIGGER], 12);
    const fh_pos *ground = s.last[FH_DEBUG_GROUND].points;
    const fh_pos *wall = s.last[FH_DEBUG_CONTACT].points;
    assert_close_to(minus(ground[1], ground[0]), ((fh_pos){0, 0.6, 0}), 1e-5);
    assert_near(wall[0].x, 1, 1e-5);
    assert_near(wall[1].x, 0.7, 1e-5);
    destroy_jumble(j);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_triangle_in_reach_is_drawn_once),
        cmocka_unit_test(it_shows_triggers_the_ground_and_contacts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
