/* What a game reads after a step comes back with a snapshot, and the hash tells apart all whose futures differ. */
#include "../library/chance.h"
#include "gym.h"
#include "town.h"
#include "yard.h"

#include <stdlib.h>

/* Keys that take the most bytes. */
#define LONG_KEY 0x7000000000000000ULL
#define MOST_EVENTS 2048

static snapshot saved;

typedef struct trigger_events {
    fh_trigger_event at[MOST_EVENTS];
    uint32_t count;
} trigger_events;

static trigger_events first_events;
static trigger_events second_events;

static void read_events(const fh_world *world, trigger_events *to) {
    assert_ok(fh_world_get_trigger_events(world, to->at, MOST_EVENTS, &to->count));
}

static void expect_same_event(const fh_trigger_event *a, const fh_trigger_event *b) {
    assert_int_equal(a->kind, b->kind);
    assert_int_equal(a->trigger_key, b->trigger_key);
    assert_int_equal(a->mover_key, b->mover_key);
}

/* A collider's key, a mover's, or zero. */
static uint64_t touched_key(const fh_world *world, fh_collider_id collider, fh_mover_id mover) {
    fh_mover_state other = {.key = 0};
    return collider.generation ? key_of(world, collider) + 1
                               : (fh_mover_get_state(world, mover, &other) == FH_OK ? other.key : 0);
}

static fh_move_result result_of(const fh_world *world, fh_character_id id) {
    fh_mover_id mover;
    fh_move_result result;
    assert_ok(fh_character_get_mover(world, id, &mover));
    assert_ok(fh_mover_get_result(world, mover, &result));
    return result;
}

static uint32_t expect_same_step(const fh_world *original, const fh_world *copy, int person) {
    fh_character_id ids[] = {town_person(original, person), town_person(copy, person)};
    fh_move_result a = result_of(original, ids[0]);
    fh_move_result b = result_of(copy, ids[1]);
    assert_int_equal(events_of(copy, ids[1]).flags, events_of(original, ids[0]).flags);
    assert_true(events_of(copy, ids[1]).impact_speed == events_of(original, ids[0]).impact_speed);
    assert_memory_equal(&a.displacement, &b.displacement, sizeof a.displacement);
    assert_true(a.stepped_height == b.stepped_height && a.stepped == b.stepped && a.turned == b.turned);
    assert_true(a.hit_wall == b.hit_wall && a.hit_ceiling == b.hit_ceiling);
    assert_int_equal(a.contact_count, b.contact_count);
    for (uint32_t i = 0; i < a.contact_count; i++) {
        const fh_contact *p = &a.contacts[i];
        const fh_contact *q = &b.contacts[i];
        assert_true(p->kind == q->kind && p->triangle == q->triangle && p->closing_speed == q->closing_speed);
        assert_int_equal(touched_key(original, p->collider, p->mover), touched_key(copy, q->collider, q->mover));
        assert_memory_equal(&p->point, &q->point, sizeof p->point);
        assert_memory_equal(&p->normal, &q->normal, sizeof p->normal);
    }
    return a.contact_count;
}

static void a_world_keeps_the_last_step(void **state) {
    (void)state;
    fh_world *original = town_create(NULL, false);
    fh_world *copy = town_create(NULL, true);
    uint32_t contacts = 0;
    uint32_t events = 0;
    for (int tick = 0; tick < 300; tick++) {
        town_run(original, tick, tick + 1);
        save_world(original, &saved);
        restore_world(copy, &saved);
        assert_int_equal(fh_world_hash(copy), fh_world_hash(original));
        for (int person = 0; person < TOWN_PEOPLE; person++) {
            contacts += expect_same_step(original, copy, person);
        }
        read_events(original, &first_events);
        read_events(copy, &second_events);
        assert_int_equal(second_events.count, first_events.count);
        for (uint32_t i = 0; i < first_events.count; i++, events++) {
            expect_same_event(&first_events.at[i], &second_events.at[i]);
        }
    }
    assert_at_least(contacts, 1000);
    assert_at_least(events, 20);
    fh_world_destroy(original);
    fh_world_destroy(copy);
}

/* The twin has never had a trigger, or has only the successor. */
static void a_destroyed_trigger_is_left_in_the_replay_too(void **state) {
    (void)state;
    for (uint32_t replaced = 0; replaced <= 1; replaced++) {
        fh_world *world = new_world();
        fh_world *twin = new_world();
        fh_collider_id trigger = add_collider(world, trigger_def(world, 5));
        add_character(world, 1, (fh_pos){0, 0, 0});
        add_character(twin, 1, (fh_pos){0, 0, 0});
        run(world, 1);
        assert_ok(fh_collider_destroy(world, trigger));
        if (replaced) {
            add_collider(world, trigger_def(world, 5));
            add_collider(twin, trigger_def(twin, 5));
        }
        for (int tick = 0; tick < 2; tick++) {
            save_world(world, &saved);
            restore_world(twin, &saved);
            assert_int_equal(fh_world_hash(twin), fh_world_hash(world));
            run(world, 1);
            run(twin, 1);
            read_events(twin, &second_events);
            assert_int_equal(second_events.count, tick == 0 ? 1 + replaced : 0);
            assert_true(second_events.at[0].kind == FH_TRIGGER_LEFT && second_events.at[0].trigger_key == 5);
            assert_int_equal(fh_world_hash(twin), fh_world_hash(world));
        }
        fh_world_destroy(world);
        fh_world_destroy(twin);
    }
}

/* Far from the origin, with long keys, in a trigger, on a belt and pressed into a corner. */
static fh_character_id add_costly_scene(fh_world *world) {
    fh_collider_def pieces[] = {floor_def(world, LONG_KEY), wall_def(world, LONG_KEY + 1),
                                trigger_def(world, LONG_KEY + 2),
                                box_def(world, LONG_KEY + 3, (fh_pos){0, 2, 2}, (fh_vec3){9, 4, 1})};
    pieces[0].settings.surface.conveyor = (fh_vec3){0.1F, 0, 0.1F};
    pieces[1].settings.surface.material = 300;
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        pieces[i].position.x += 1000.1;
        pieces[i].position.z += 1000.1;
        add_collider(world, pieces[i]);
    }
    return add_character(world, LONG_KEY, (fh_pos){1000.1, 0.01, 1000.1});
}

/* Returns how many contacts came through. */
static uint32_t carry_over(fh_world *world, fh_character_id id) {
    fh_world *twin = new_world();
    fh_character_id other = add_costly_scene(twin);
    save_character(world, id, &saved);
    assert_ok(fh_character_restore(twin, other, saved.bytes, saved.size));
    fh_character_state now = state_of(twin, other);
    assert_true(now.on_wall && now.on_ground);
    assert_int_equal(key_of(twin, now.wall.collider), LONG_KEY + 1);
    assert_int_equal(now.wall.material, 300);
    assert_near(now.wall.normal.x, -1, 1e-4);
    uint32_t contacts = events_of(twin, other).contact_count;
    run(world, 2);
    run(twin, 2);
    assert_int_equal(fh_world_hash(twin), fh_world_hash(world));
    fh_world_destroy(twin);
    return contacts;
}

static void a_character_keeps_its_wall_and_what_else_fits(void **state) {
    (void)state;
    enum {
        UNCHANGED,
        ALL_ROUND,
        ALL_ODD
    };
    for (int tuning = UNCHANGED; tuning <= ALL_ODD; tuning++) {
        fh_world *world = new_world();
        fh_character_id id = add_costly_scene(world);
        assert_false(state_of(world, id).on_wall);
        walk(world, id, 1, 0.5F);
        run(world, 120);
        uint32_t contacts = events_of(world, id).contact_count;
        assert_at_least(contacts, 2);
        fh_character_settings settings = fh_default_character_def().settings;
        if (tuning != UNCHANGED) {
            change_every_field(FH_FIELDS_CHARACTER, &settings, tuning == ALL_ROUND);
        }
        settings.mover.puppet = false;
        settings.mover.layers = 0xF0000001U;
        assert_ok(fh_character_set_settings(world, id, &settings));
        uint32_t kept = carry_over(world, id);
        assert_between(kept, tuning == UNCHANGED ? contacts : 0, tuning == ALL_ODD ? contacts - 1 : contacts);
        assert_ok(fh_character_teleport(world, id, (fh_pos){990, 0, 990}));
        assert_false(state_of(world, id).on_wall);
        fh_world_destroy(world);
    }
}

/* A client need not have the other players, or all the triggers. */
static void a_character_is_restored_without_what_it_only_touched(void **state) {
    (void)state;
    fh_world *server = new_world();
    fh_world *client = new_world();
    add_collider(server, floor_def(server, 1));
    add_collider(client, floor_def(client, 1));
    fh_character_id id = add_character(server, 1, (fh_pos){0, 0, 0});
    fh_character_id own = add_character(client, 1, (fh_pos){0, 0, 0});
    add_character(server, 2, (fh_pos){1, 0, 0});
    walk(server, id, 1, 0);
    run(server, 30);
    assert_int_equal(touched_key(server, state_of(server, id).wall.collider, state_of(server, id).wall.mover), 2);
    save_character(server, id, &saved);
    assert_ok(fh_character_restore(client, own, saved.bytes, saved.size));
    assert_true(state_of(client, own).on_wall && state_of(client, own).wall.mover.generation == 0);
    fh_world_destroy(server);
    fh_world_destroy(client);
}

enum difference {
    NO_DIFFERENCE,
    JUMP_HELD,
    KEY_USED,
    TICK_LENGTH,
    OTHER_TRIANGLES,
    COLLIDER_SENT,
    RESPAWN_POINT,
    DIFFERENCE_COUNT
};

static uint64_t hash_with(enum difference difference) {
    fh_world *world = new_world();
    fh_collider_id floor = add_collider(world, floor_def(world, 1));
    fh_character_id id = add_character(world, 1, (fh_pos){0, 0, 0});
    fh_collider_def sheet = fh_default_collider_def();
    fh_mesh_def mesh = fh_default_mesh_def();
    const float corners[] = {9, 0, 0, 12, 0, 0, difference == OTHER_TRIANGLES ? 10.0F : 11.0F, 1, 1};
    mesh.vertices = corners;
    mesh.vertex_count = 3;
    sheet.key = 2;
    assert_ok(fh_shape_create_mesh(world, &mesh, &sheet.shape));
    add_collider(world, sheet);
    assert_ok(fh_character_set_input(world, id, &(fh_character_input){.jump = true}));
    run(world, 120);
    assert_ok(fh_character_set_input(world, id, &(fh_character_input){.jump = difference == JUMP_HELD}));
    run(world, 1);
    walk(world, id, 0, 0);
    assert_ok(fh_world_begin_tick(world, difference == TICK_LENGTH ? 2 * YARD_DT : YARD_DT));
    if (difference == KEY_USED) {
        assert_ok(fh_collider_destroy(world, add_collider(world, wall_def(world, FH_KEY_AUTO))));
    } else if (difference == COLLIDER_SENT) {
        assert_ok(fh_collider_move(world, floor, (fh_pos){0, 0, 0}, fh_quat_identity()));
    } else if (difference == RESPAWN_POINT) {
        assert_ok(fh_character_set_respawn_point(world, id, (fh_pos){1, 0, 0}));
    }
    uint64_t hash = fh_world_hash(world);
    fh_world_destroy(world);
    return hash;
}

static void the_hash_sees_what_only_the_future_would_show(void **state) {
    (void)state;
    uint64_t usual = hash_with(NO_DIFFERENCE);
    for (enum difference difference = NO_DIFFERENCE; difference < DIFFERENCE_COUNT; difference++) {
        assert_int_equal(hash_with(difference) == usual, difference == NO_DIFFERENCE);
    }
}

/* A client teleports its platforms back to the server's tick. */
static void how_a_collider_arrived_counts_only_for_a_mover_yet_to_be_placed(void **state) {
    (void)state;
    fh_world *server = new_world();
    fh_world *client = new_world();
    fh_collider_id moved = add_collider(server, floor_def(server, 1));
    fh_collider_id teleported = add_collider(client, floor_def(client, 1));
    assert_ok(fh_collider_move(server, moved, (fh_pos){1, -0.5, 0}, fh_quat_identity()));
    assert_ok(fh_collider_teleport(client, teleported, (fh_pos){1, -0.5, 0}, fh_quat_identity()));
    run(server, 1);
    run(client, 1);
    assert_int_equal(fh_world_hash(client), fh_world_hash(server));
    add_character(server, 1, (fh_pos){0, 0, 0});
    add_character(client, 1, (fh_pos){0, 0, 0});
    assert_int_not_equal(fh_world_hash(client), fh_world_hash(server));
    fh_world_destroy(server);
    fh_world_destroy(client);
}

static void *allocate_if_allowed(size_t size, void *allowed) { return *(bool *)allowed ? malloc(size) : NULL; }

static void release(void *memory, size_t size, void *context) {
    (void)size;
    (void)context;
    free(memory);
}

static void a_restore_says_when_memory_runs_out(void **state) {
    (void)state;
    bool allowed = true;
    fh_world_def def = fh_default_world_def();
    def.allocator = (fh_allocator){allocate_if_allowed, release, &allowed};
    fh_world *world = new_world();
    fh_world *twin = NULL;
    assert_ok(fh_world_create(&def, &twin));
    add_collider(world, trigger_def(world, 1));
    fh_collider_def solid = trigger_def(twin, 1);
    solid.settings.trigger = false;
    add_collider(twin, solid);
    save_world(world, &saved);
    uint64_t hash = fh_world_hash(twin);
    allowed = false;
    assert_int_equal(fh_world_restore(twin, saved.bytes, saved.size), FH_ERROR_OUT_OF_MEMORY);
    assert_int_equal(fh_world_hash(twin), hash);
    allowed = true;
    restore_world(twin, &saved);
    assert_int_equal(fh_world_hash(twin), fh_world_hash(world));
    fh_world_destroy(world);
    fh_world_destroy(twin);
}

static void a_buffer_that_is_too_small_is_left_alone(void **state) {
    (void)state;
    static uint8_t ample[1 << 20];
    static const snapshot blank;
    fh_world *world = town_create(NULL, false);
    town_run(world, 0, 60);
    size_t sizes[2];
    assert_ok(fh_world_save(world, ample, sizeof ample, &sizes[0]));
    assert_ok(fh_character_save(world, town_person(world, 0), NULL, 0, &sizes[1]));
    saved = blank;
    assert_int_equal(fh_world_save(world, saved.bytes, sizes[0] - 1, &saved.size), FH_ERROR_CAPACITY);
    assert_int_equal(saved.size, sizes[0]);
    assert_int_equal(fh_character_save(world, town_person(world, 0), saved.bytes, sizes[1] - 1, &saved.size),
                     FH_ERROR_CAPACITY);
    assert_int_equal(saved.size, sizes[1]);
    assert_memory_equal(saved.bytes, blank.bytes, sizeof blank.bytes);
    assert_ok(fh_world_save(world, saved.bytes, sizes[0], &saved.size));
    assert_memory_equal(saved.bytes, ample, sizes[0]);
    fh_world_destroy(world);
}

static void trigger_events_come_in_order_at_every_capacity(void **state) {
    (void)state;
    const int rows = 12;
    uint64_t seed = 5;
    fh_world *world = new_world();
    /* Strips that overlap, so that a mover in row r enters r % 4 of them. */
    for (int i = 0; i < rows; i++) {
        for (int k = 0; k < i % 4; k++) {
            fh_collider_def def = box_def(world, random_bits(&seed), (fh_pos){0, 0, 3 * i}, (fh_vec3){99, 9, 1});
            def.settings.trigger = true;
            add_collider(world, def);
        }
        for (int k = 0; k < 40; k++) {
            add_character(world, (uint64_t)random_bits(&seed) << k % 32, (fh_pos){k, 0, 3 * i});
        }
    }
    run(world, 1);
    read_events(world, &first_events);
    assert_int_equal(first_events.count, 720);
    for (uint32_t i = 1; i < first_events.count; i++) {
        const fh_trigger_event *a = &first_events.at[i - 1];
        const fh_trigger_event *b = &first_events.at[i];
        assert_true(a->mover_key < b->mover_key || (a->mover_key == b->mover_key && a->trigger_key < b->trigger_key));
    }
    for (uint32_t capacity = 0; capacity <= first_events.count; capacity++) {
        second_events.at[capacity].mover_key = 7;
        assert_ok(fh_world_get_trigger_events(world, second_events.at, capacity, &second_events.count));
        assert_int_equal(second_events.count, capacity);
        assert_int_equal(second_events.at[capacity].mover_key, 7);
        for (uint32_t i = 0; i < capacity; i++) {
            expect_same_event(&second_events.at[i], &first_events.at[i]);
        }
    }
    fh_world_destroy(world);
}

static void switch_moves(fh_world *world, double value) {
    static const char *const SWITCHES[GYM_END] = {[GYM_CLIMBER] = "mantle_height",
                                                  [GYM_HANGER] = "mantle_height",
                                                  [GYM_WALL_RUNNER] = "wall_run_speed",
                                                  [GYM_WALL_JUMPER] = "wall_jump_speed",
                                                  [GYM_SLIDER] = "slide_speed"};
    for (uint64_t key = GYM_CLIMBER; key < GYM_END; key++) {
        assert_ok(fh_character_set_field(world, gymnast(world, key), SWITCHES[key], &value, 1));
    }
}

static void a_move_ends_when_it_is_switched_off_and_a_restore_switches_it_on(void **state) {
    (void)state;
    static snapshot midway;
    fh_world *world = gym_create();
    gym_run(world, 0, GYM_SAVED_TICK);
    save_world(world, &midway);
    gym_run(world, GYM_SAVED_TICK, GYM_SAVED_TICK + 10);
    uint64_t hash = fh_world_hash(world);
    switch_moves(world, 0);
    for (uint64_t key = GYM_CLIMBER; key < GYM_END; key++) {
        assert_int_not_equal(state_of(world, gymnast(world, key)).locomotion, FH_LOCOMOTION_ON_FOOT);
    }
    run(world, 1);
    for (uint64_t key = GYM_CLIMBER; key < GYM_END; key++) {
        assert_int_equal(state_of(world, gymnast(world, key)).locomotion, FH_LOCOMOTION_ON_FOOT);
    }
    restore_world(world, &midway);
    gym_run(world, GYM_SAVED_TICK, GYM_SAVED_TICK + 10);
    assert_int_equal(fh_world_hash(world), hash);
    fh_world_destroy(world);
}

/* The slide waits for the crouch to be let go, and that happens while it is off. */
static void a_move_that_was_off_starts_afresh(void **state) {
    (void)state;
    fh_world *world = gym_create();
    fh_character_id slider = gymnast(world, GYM_SLIDER);
    gym_run(world, 0, GYM_SAVED_TICK);
    switch_moves(world, 0);
    gym_run(world, 0, 30);
    switch_moves(world, 6);
    gym_run(world, 30, 31);
    assert_int_equal(state_of(world, slider).locomotion, FH_LOCOMOTION_SLIDING);
    fh_world_destroy(world);
}

/* The first world still holds the seat's id, and the restored one holds none. */
static void a_destroyed_seat_changes_no_walk(void **state) {
    (void)state;
    fh_world *world = new_world();
    fh_collider_def slope = floor_def(world, 1);
    slope.rotation = fh_quat_from_euler(0.1, 0.3, 0.2);
    add_collider(world, slope);
    fh_collider_id seat = add_collider(world, box_def(world, 2, (fh_pos){0, 9, 0}, (fh_vec3){1, 1, 1}));
    fh_character_id id = add_character(world, 1, (fh_pos){3, 2, 0});
    assert_ok(fh_character_attach(world, id, seat));
    walk(world, id, 0.6F, 0.3F);
    run(world, 60);
    assert_ok(fh_collider_destroy(world, seat));
    save_world(world, &saved);
    run(world, 30);
    assert_true(state_of(world, id).on_ground);
    uint64_t hash = fh_world_hash(world);
    restore_world(world, &saved);
    run(world, 30);
    assert_int_equal(fh_world_hash(world), hash);
    fh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_keeps_the_last_step),
        cmocka_unit_test(a_destroyed_trigger_is_left_in_the_replay_too),
        cmocka_unit_test(a_character_keeps_its_wall_and_what_else_fits),
        cmocka_unit_test(a_character_is_restored_without_what_it_only_touched),
        cmocka_unit_test(the_hash_sees_what_only_the_future_would_show),
        cmocka_unit_test(how_a_collider_arrived_counts_only_for_a_mover_yet_to_be_placed),
        cmocka_unit_test(a_restore_says_when_memory_runs_out),
        cmocka_unit_test(a_buffer_that_is_too_small_is_left_alone),
        cmocka_unit_test(trigger_events_come_in_order_at_every_capacity),
        cmocka_unit_test(a_move_ends_when_it_is_switched_off_and_a_restore_switches_it_on),
        cmocka_unit_test(a_move_that_was_off_starts_afresh),
        cmocka_unit_test(a_destroyed_seat_changes_no_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
