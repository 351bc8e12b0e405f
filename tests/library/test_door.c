/* Crowds that press through one door, in a wall at x = 0. */
#include "testing.h"

#define MOST_PEOPLE 200
#define HALF_WALL 0.1
#define RADIUS 0.3

typedef struct doorway {
    int count;
    double width;
    int rate;
    bool soft, two_way;
} doorway;

typedef struct crowd {
    doorway door;
    fh_world *world;
    fh_character_id ids[MOST_PEOPLE];
    fh_pos at[MOST_PEOPLE], moved[MOST_PEOPLE];
    int reversals[MOST_PEOPLE];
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

/* Toward +X or -X. */
static float way_of(int person) { return people.door.two_way && person % 2 ? -1.0F : 1.0F; }

static void gather_crowd(doorway door) {
    fh_world_destroy(people.world);
    people = (crowd){.door = door, .deepest_overlap = -1};
    assert_ok(fh_world_create(NULL, &people.world));
    add_box((fh_pos){0, -0.5, 0}, (fh_vec3){600, 1, 600});
    add_box((fh_pos){0, 2, 20 + door.width / 2}, (fh_vec3){(float)(2 * HALF_WALL), 4, 40});
    add_box((fh_pos){0, 2, -20 - door.width / 2}, (fh_vec3){(float)(2 * HALF_WALL), 4, 40});
    int across = (int)ceil(sqrt(2 * door.count));
    for (int i = 0; i < door.count; i++) {
        int row = i / across;
        fh_character_def def = fh_default_character_def();
        def.position = people.at[i] =
            (fh_pos){-way_of(i) * (2.5 + 0.8 * row + 0.01 * (i % 7)), 0, 0.8 * (i % across - (across - 1) / 2.0)};
        def.settings.mover.soft_contact = door.soft;
        assert_ok(fh_character_create(people.world, &def, &people.ids[i]));
    }
}

static int disperse(void **state) {
    (void)state;
    fh_world_destroy(people.world);
    people.world = NULL;
    return 0;
}

static void steer_everyone(void) {
    for (int i = 0; i < people.door.count; i++) {
        fh_pos to_door = {0.5 * way_of(i) - people.at[i].x, 0, -people.at[i].z};
        double distance = hypot(to_door.x, to_door.z);
        fh_character_input input = fh_default_character_input();
        input.move = people.at[i].x * way_of(i) > 0
                         ? (fh_vec3){way_of(i), 0, 0}
                         : (fh_vec3){(float)(to_door.x / distance), 0, (float)(to_door.z / distance)};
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
    people.through += at.x * way_of(i) > RADIUS + HALF_WALL;
    assert_true(now.on_ground);
    assert_at_most(people.reversals[i], 3);
    assert_at_least(hypot(fmax(fabs(at.x) - HALF_WALL, 0), fmax(people.door.width / 2 - fabs(at.z), 0)), RADIUS);
    for (int k = 0; k < i; k++) {
        if (fabs(at.x - people.at[k].x) < 3 * RADIUS && fabs(at.z - people.at[k].z) < 3 * RADIUS) {
            people.deepest_overlap =
                fmax(people.deepest_overlap, 2 * RADIUS - hypot(at.x - people.at[k].x, at.z - people.at[k].z));
        }
    }
}

static void step_crowd(void) {
    steer_everyone();
    assert_ok(fh_world_step(people.world, 1.0F / (float)people.door.rate));
    people.through = 0;
    for (int i = 0; i < people.door.count; i++) {
        judge_person(i);
    }
}

static void assert_all_get_through(int seconds) {
    int tick = 0;
    for (; tick < seconds * people.door.rate && people.through < people.door.count; tick++) {
        step_crowd();
    }
    print_message("%d through %.1f m in %.1f s at %d Hz; deepest overlap %.4f m\n", people.through, people.door.width,
                  (double)tick / people.door.rate, people.door.rate, people.deepest_overlap);
    assert_int_equal(people.through, people.door.count);
    assert_at_most(people.deepest_overlap, people.door.soft ? 0.4 * 2 * RADIUS : 0);
}

static void default_characters_all_get_through_and_never_overlap_or_shake(void **state) {
    (void)state;
    const doorway doors[] = {{.count = 5, .width = 1, .rate = 60},
                             {.count = 30, .width = 0.7, .rate = 30},
                             {.count = 30, .width = 1, .rate = 240},
                             {.count = 200, .width = 2, .rate = 60}};
    for (size_t i = 0; i < COUNT_OF(doors); i++) {
        gather_crowd(doors[i]);
        assert_all_get_through(45);
    }
}

static void soft_ones_get_through_sooner(void **state) {
    (void)state;
    gather_crowd((doorway){.count = 200, .width = 2, .rate = 60, .soft = true});
    assert_all_get_through(15);
}

static void two_streams_take_turns(void **state) {
    (void)state;
    gather_crowd((doorway){.count = 20, .width = 1, .rate = 60, .two_way = true});
    assert_all_get_through(30);
}

static void one_who_stands_in_the_way_is_walked_round_and_not_moved(void **state) {
    (void)state;
    for (int rate = 30; rate <= 120; rate *= 2) {
        gather_crowd((doorway){.count = 30, .width = 1, .rate = rate});
        fh_character_def def = fh_default_character_def();
        def.position = (fh_pos){-1.2, 0, 0.2};
        fh_character_id bystander;
        assert_ok(fh_character_create(people.world, &def, &bystander));
        assert_all_get_through(30);
        fh_character_state now;
        assert_ok(fh_character_get_state(people.world, bystander, &now));
        assert_near(hypot(now.position.x - def.position.x, now.position.z - def.position.z), 0, 1e-6);
    }
}

static void a_jam_rolls_back(void **state) {
    (void)state;
    static uint8_t bytes[1 << 16];
    static crowd saved;
    gather_crowd((doorway){.count = 30, .width = 1, .rate = 60});
    uint64_t hashes[2];
    for (int second = 0; second < 5; second++) {
        size_t size = 0;
        assert_ok(fh_world_save(people.world, bytes, sizeof bytes, &size));
        saved = people;
        for (size_t pass = 0; pass < COUNT_OF(hashes); pass++) {
            if (pass > 0) {
                assert_ok(fh_world_restore(people.world, bytes, size));
                people = saved;
            }
            for (int tick = 0; tick < people.door.rate; tick++) {
                step_crowd();
            }
            hashes[pass] = fh_world_hash(people.world);
        }
        assert_int_equal(hashes[0], hashes[1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(default_characters_all_get_through_and_never_overlap_or_shake, disperse),
        cmocka_unit_test_teardown(soft_ones_get_through_sooner, disperse),
        cmocka_unit_test_teardown(two_streams_take_turns, disperse),
        cmocka_unit_test_teardown(one_who_stands_in_the_way_is_walked_round_and_not_moved, disperse),
        cmocka_unit_test_teardown(a_jam_rolls_back, disperse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
