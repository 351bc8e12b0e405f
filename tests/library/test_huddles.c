/* Never without a way out: characters that land on each other, or start in one place. */
#include "chance.h"
#include "stage.h"

#define MOST_PEOPLE 400
#define RATE 60

static walker *drop_on_ring(stage *s, int count, double ring) {
    add_floor(s);
    for (int i = 0; i < count; i++) {
        add_walker(s, ring * cos(2 * FH_PI * i / count + 0.3), 0, ring * sin(2 * FH_PI * i / count + 0.3));
    }
    walker *w = add_walker(s, 0, 2.5, 0);
    run(s, 1.6);
    assert_true(w->state.on_ground);
    assert_int_equal(count_of_event(w, FH_EVENT_LANDED), 1);
    assert_at_least(w->at.y, 1.3);
    return w;
}

static void walks_off_three_heads(stage *s) {
    walker *w = drop_on_ring(s, 3, 0.37);
    assert_rests(s, w);
    head(w, 0);
    run(s, 1.2);
    assert_stands_at(w, 0);
}

static void jumps_out_of_a_deep_ring(stage *s) {
    walker *w = drop_on_ring(s, 4, 0.55);
    head(w, 0);
    jump(s, w);
    run(s, 1.2);
    assert_int_equal(count_of_event(w, FH_EVENT_JUMPED), 1);
    assert_stands_at(w, 0);
}

static void walks_off_a_head_in_a_corner(stage *s) {
    add_floor(s);
    add_slab(s, 0.31, 1, 0, 9);
    add_box(s, -9, 9, 0, 9, 0.31, 1);
    add_walker(s, -0.25, 0, -0.25);
    walker *w = add_walker(s, 0, 2.5, 0);
    run(s, 1);
    head(w, 200);
    run(s, 1.2);
    assert_stands_at(w, 0);
}

static void jumps_out_of_an_unstandable_ditch(stage *s) {
    fh_surface slick = plain_surface();
    slick.standable = false;
    set_surface(s, add_prism(s, (corner[]){{0, 0}, {1, 2}, {1, 0}}, 3), slick);
    set_surface(s, add_prism(s, (corner[]){{0, 0}, {-1, 2}, {-1, 0}}, 3), slick);
    walker *w = add_walker(s, 0, 1, 0);
    run(s, 1);
    jump(s, w);
    run(s, 0.4);
    assert_at_least(w->at.y, 2.5);
}

typedef struct yard {
    fh_world *world;
    int count;
    fh_character_id ids[MOST_PEOPLE];
} yard;

static void add_block(const yard *y, fh_pos center, fh_vec3 size) {
    fh_collider_def def = fh_default_collider_def();
    def.position = center;
    assert_ok(fh_shape_create_box(y->world, &(fh_box_def){{0, 0, 0}, size}, &def.shape));
    assert_ok(fh_collider_create(y->world, &def, NULL));
}

static void open_yard(yard *y) {
    y->count = 0;
    assert_ok(fh_world_create(NULL, &y->world));
    add_block(y, (fh_pos){0, -0.5, 0}, (fh_vec3){200, 1, 200});
}

static fh_character_id add_person(yard *y, fh_pos at, bool soft) {
    fh_character_def def = fh_default_character_def();
    def.position = at;
    def.settings.mover.soft_contact = soft;
    assert_ok(fh_character_create(y->world, &def, &y->ids[y->count]));
    return y->ids[y->count++];
}

static fh_pos position_of(const yard *y, int person) {
    fh_character_state now;
    assert_ok(fh_character_get_state(y->world, y->ids[person], &now));
    return now.position;
}

static void pass_ticks(const yard *y, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(fh_world_step(y->world, 1.0F / RATE));
    }
}

static void expect_heap_to_part(int count, bool soft, bool in_corner, int seconds) {
    yard y;
    open_yard(&y);
    if (in_corner) {
        add_block(&y, (fh_pos){-0.81, 2, 0}, (fh_vec3){1, 4, 200});
        add_block(&y, (fh_pos){0, 2, -0.81}, (fh_vec3){200, 4, 1});
    }
    while (y.count < count) {
        add_person(&y, (fh_pos){0, 0, 0}, soft);
    }
    pass_ticks(&y, seconds * RATE);
    for (int i = 0; i < count; i++) {
        fh_pos at = position_of(&y, i);
        assert_between(at.y, 0, SKIN);
        assert_at_most(hypot(at.x, at.z), sqrt(count) * (in_corner ? 1.4 : 0.7));
        for (int k = 0; k < i; k++) {
            fh_pos other = position_of(&y, k);
            assert_at_least(hypot(at.x - other.x, at.z - other.z), 0.55);
        }
    }
    fh_world_destroy(y.world);
}

static void any_number_on_one_spot_part(void **state) {
    (void)state;
    for (int soft = 0; soft < 2; soft++) {
        expect_heap_to_part(8, soft, false, 1);
        expect_heap_to_part(60, soft, false, 3);
        expect_heap_to_part(30, soft, true, 7);
    }
    expect_heap_to_part(MOST_PEOPLE, false, false, 10);
}

static void every_running_jump_onto_a_crowd_comes_down(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int jump = 0; jump < 40; jump++) {
        yard y;
        open_yard(&y);
        double spacing = (double)random_between(&seed, 0.61F, 0.85F);
        for (int row = 0; row < 5; row++) {
            for (int seat = -2; seat <= 2; seat++) {
                add_person(&y, (fh_pos){spacing * row, 0, spacing * seat}, false);
            }
        }
        double run_up = (double)random_between(&seed, 1.5F, 2.5F);
        fh_character_id jumper = add_person(&y, (fh_pos){-run_up, 0, (double)random_between(&seed, -1, 1)}, false);
        assert_ok(fh_character_set_input(y.world, jumper, &(fh_character_input){.move = {1, 0, 0}}));
        pass_ticks(&y, RATE / 4);
        assert_ok(fh_character_set_input(y.world, jumper, &(fh_character_input){.move = {1, 0, 0}, .jump = true}));
        pass_ticks(&y, 6 * RATE);
        assert_between(position_of(&y, y.count - 1).y, 0, SKIN);
        fh_world_destroy(y.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WALK(walks_off_three_heads),
        WALK(jumps_out_of_a_deep_ring),
        WALK(walks_off_a_head_in_a_corner),
        WALK(jumps_out_of_an_unstandable_ditch),
        cmocka_unit_test(any_number_on_one_spot_part),
        cmocka_unit_test(every_running_jump_onto_a_crowd_comes_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
