/* An up direction that changes. Every other walk already runs with several fixed ones. */
#include "oracle.h"
#include "stage.h"

#define PLANET_RADIUS 3
#define PLANET_POINTS 2000

static void set_up(stage *s, const walker *w, fh_pos up) {
    assert_ok(fh_character_set_up(s->world, w->id, vector_to_world(s, up.x, up.y, up.z)));
}

static walker *add_undying(stage *s, double y) {
    fh_character_settings settings = plain_settings();
    settings.respawn.enabled = false;
    return add_walker_with(s, 0, y, 0, settings);
}

static void walks_and_jumps_all_the_way_round_a_planet(stage *s) {
    static fh_vec3 points[PLANET_POINTS];
    for (int i = 0; i < PLANET_POINTS; i++) {
        float y = 1 - 2 * ((float)i + 0.5F) / PLANET_POINTS;
        float ring = PLANET_RADIUS * sqrtf(1 - y * y);
        points[i] = (fh_vec3){ring * cosf((float)i * 2.39996F), PLANET_RADIUS * y, ring * sinf((float)i * 2.39996F)};
    }
    fh_shape_id planet;
    assert_ok(fh_shape_create_hull(s->world, &(fh_hull_def){points, PLANET_POINTS, sizeof(fh_vec3)}, &planet));
    add_shape(s, planet);
    walker *w = add_undying(s, PLANET_RADIUS);
    double turned = 0;
    while (turned < 2 * FH_PI && s->time < 6) {
        fh_pos from = w->at;
        double radius = sqrt(dot(from, from));
        assert_between(radius, PLANET_RADIUS - 0.01, PLANET_RADIUS + 0.04);
        set_up(s, w, from);
        w->input.move = (fh_vec3){(float)(from.y / radius), (float)(-from.x / radius), 0};
        tick(s);
        turned += atan2(-cross(from, w->at).z, dot(from, w->at));
    }
    assert_stayed_down(w);
    assert_false(w->state.crouched);
    assert_near(s->time, 2 * FH_PI * (PLANET_RADIUS + 0.3) / PACE, 0.15);
    halt(w);
    set_up(s, w, w->at);
    jump(s, w);
    run(s, 0.35);
    assert_near(sqrt(dot(w->at, w->at)), PLANET_RADIUS + 2.5, 0.06);
}

static void falls_to_the_ceiling_and_then_to_a_wall_without_passing_through(stage *s) {
    add_triangles(s,
                  (fh_pos[]){{-9, 0, -9},
                             {9, 0, -9},
                             {0, 0, 9},
                             {-9, 3, -9},
                             {9, 3, -9},
                             {0, 3, 9},
                             {0.35, -9, -9},
                             {0.35, -9, 9},
                             {0.35, 9, 0}},
                  3);
    walker *w = add_undying(s, 0);
    set_up(s, w, (fh_pos){0, -1, 0});
    run(s, 1);
    assert_true(w->state.on_ground);
    assert_false(w->state.crouched);
    assert_near(w->at.y, 3 - SKIN / 2, SKIN / 2);
    set_up(s, w, (fh_pos){-1, 0, 0});
    run(s, 1);
    assert_true(w->state.on_ground);
    assert_false(w->state.crouched);
    assert_near(w->at.x, 0.35 - SKIN / 2, SKIN / 2);
    assert_at_most(w->at.y, 2.7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(walks_and_jumps_all_the_way_round_a_planet),
        WALK(falls_to_the_ceiling_and_then_to_a_wall_without_passing_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
