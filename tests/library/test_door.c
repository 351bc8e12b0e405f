/* Two hundred characters press through one door, 2 m wide, in a wall at x = 0. */
#include "testing.h"

#define PEOPLE 200
#define RATE 60
#define HALF_DOOR 1.0
#define HALF_WALL 0.1
#define RADIUS 0.3

typedef struct crowd {
    fh_world *world;
    fh_character_id ids[PEOPLE];
    fh_pos at[PEOPLE], moved[PEOPLE];
    int reversals[PEOPLE];
    double deepest_overlap;
    int through;
} crowd;

static crowd people;

static void add_box(fh_pos center, fh_vec3 size) {
    fh_collider_def def = fh_default_collider_def();
    def.position = center;
    assert_ok(fh_shape_create_box(people.world, &(fh_box_def){{0, 0, 0}, size}, &def.shape));
    assert_ok(fh_collider_create(people.world, &def, NULL));
}

static void gather_crowd(bool soft, bool gives_way) {
    people = (crowd){.deepest_overlap = -1};
    assert_ok(fh_world_create(NULL, &people.world));
    add_box((fh_pos){0, -0.5, 0}, (fh_vec3){600, 1, 600});
    add_box((fh_pos){0, 2, 20 + HALF_DOOR}, (fh_vec3){(float)(2 * HALF_WALL), 4, 40});
    add_box((fh_pos){0, 2, -20 - HALF_DOOR}, (fh_vec3){(float)(2 * HALF_WALL), 4, 40});
    for (int i = 0; i < PEOPLE; i++) {
        int row = i / 20;
        fh_character_def def = fh_default_character_def();
        def.position = people.at[i] = (fh_pos){-2 - 0.8 * row - 0.01 * (i % 7), 0, 0.8 * (i % 20 - 9.5)};
        def.settings.mover.soft_contact = soft;
        def.settings.mover.gives_way = gives_way;
        assert_ok(fh_character_create(people.world, &def, &people.ids[i]));
    }
}

static int disperse(void **state) {
    (void)state;
    fh_world_destroy(people.world);
    return 0;
}

static void steer_everyone(void) {
    for (int i = 0; i < PEOPLE; i++) {
        fh_pos at = people.at[i];
        double distance = hypot(0.5 - at.x, at.z);
        fh_character_input input = fh_default_character_input();
        input.move =
            at.x > 0 ? (fh_vec3){1, 0, 0} : (fh_vec3){(float)((0.5 - at.x) / distance), 0, (float)(-at.z / distance)};
        assert_ok(fh_character_set_input(people.world, people.ids[i], &input));
    }
}

static void judge_person(int i) {
    fh_character_state now;
    assert_ok(fh_character_get_state(people.world, people.ids[i], &now));
    fh_pos at = now.position;
    fh_pos moved = {at.x - people.at[i].x, 0, at.z - people.at[i].z};
    bool reversed = hypot(moved.x, moved.z) > 0.001 && moved.x * people.moved[i].x + moved.z * people.moved[i].z < 0;
    people.reversals[i] = reversed ? people.reversals[i] + 1 : 0;
    people.at[i] = at;
    people.moved[i] = moved;
    people.through += at.x > RADIUS + HALF_WALL;
    assert_true(now.on_ground);
    assert_at_most(people.reversals[i], 3);
    assert_at_least(hypot(fmax(fabs(at.x) - HALF_WALL, 0), fmax(HALF_DOOR - fabs(at.z), 0)), RADIUS);
    for (int k = 0; k < i; k++) {
        if (fabs(at.x - people.at[k].x) < 3 * RADIUS && fabs(at.z - people.at[k].z) < 3 * RADIUS) {
            people.deepest_overlap =
                fmax(people.deepest_overlap, 2 * RADIUS - hypot(at.x - people.at[k].x, at.z - people.at[k].z));
        }
    }
}

static void press(int seconds) {
    int tick = 0;
    for (; tick < seconds * RATE && people.through < PEOPLE; tick++) {
        steer_everyone();
        assert_ok(fh_world_step(people.world, 1.0F / RATE));
        people.through = 0;
        for (int i = 0; i < PEOPLE; i++) {
            judge_person(i);
        }
    }
    print_message("%d through in %.1f s; deepest overlap %.4f m\n", people.through, (double)tick / RATE,
                  people.deepest_overlap);
}

static void hard_capsules_never_overlap_shake_or_enter_the_wall(void **state) {
    (void)state;
    gather_crowd(false, false);
    press(20);
    assert_between(people.deepest_overlap, -0.01, 0.005);
}

static void soft_ones_all_get_through_within_a_minute(void **state) {
    (void)state;
    gather_crowd(true, false);
    press(60);
    assert_int_equal(people.through, PEOPLE);
    assert_at_most(people.deepest_overlap, 0.4 * 2 * RADIUS);
}

static void hard_ones_that_give_way_all_get_through_and_never_overlap(void **state) {
    (void)state;
    gather_crowd(false, true);
    press(60);
    assert_int_equal(people.through, PEOPLE);
    assert_at_most(people.deepest_overlap, 0.005);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(hard_capsules_never_overlap_shake_or_enter_the_wall, disperse),
        cmocka_unit_test_teardown(soft_ones_all_get_through_within_a_minute, disperse),
        cmocka_unit_test_teardown(hard_ones_that_give_way_all_get_through_and_never_overlap, disperse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
