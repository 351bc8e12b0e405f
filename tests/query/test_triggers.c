#include "jumble.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_EVENTS 256
#define TICK 0.01F
#define UNSURE 1e-3 /* m. A path that comes this near to touching may count or not. */

static thing *add_trigger(jumble *j, uint64_t key, fh_pos center, fh_vec3 size) {
    fh_collider_def def = box_def_at(j, center, size);
    def.key = key;
    def.settings.trigger = true;
    return add_collider(j, &def);
}

static fh_mover_id add_traveller(jumble *j, uint64_t key, fh_pos feet) {
    fh_mover_def def = fh_default_mover_def();
    def.key = key;
    def.position = feet;
    def.settings.collide_movers = false;
    return add_mover(j, &def)->mover;
}

static void begin_tick(jumble *j) { assert_ok(fh_world_begin_tick(j->world, TICK)); }

static void travel(jumble *j, fh_mover_id mover, fh_vec3 displacement, fh_move_mode mode) {
    assert_ok(fh_mover_move(j->world, mover, &(fh_move){.displacement = displacement, .mode = mode}, NULL));
}

/* Such as "1+7 1-7 ", for mover 1 entering trigger 7 and leaving it. */
static const char *events_of(const jumble *j) {
    static char text[MAX_EVENTS * 8];
    fh_trigger_event events[MAX_EVENTS];
    uint32_t count = 0;
    uint32_t total = 0;
    assert_ok(fh_world_get_trigger_events(j->world, events, MAX_EVENTS, &count));
    assert_ok(fh_world_get_trigger_events(j->world, NULL, 0, &total));
    assert_int_equal(count, total);
    int used = 0;
    text[0] = 0;
    for (uint32_t i = 0; i < count; i++) {
        used += snprintf(text + used, sizeof text - (size_t)used, "%d%c%d ", (int)events[i].mover_key,
                         "+-!"[events[i].kind], (int)events[i].trigger_key);
    }
    return text;
}

static int count_events(const jumble *j, const thing *trigger, fh_trigger_event_kind kind) {
    fh_trigger_event events[MAX_EVENTS];
    uint32_t count = 0;
    assert_ok(fh_world_get_trigger_events(j->world, events, MAX_EVENTS, &count));
    int found = 0;
    for (uint32_t i = 0; i < count; i++) {
        found += events[i].kind == kind && thing_named(j, events[i].trigger, (fh_mover_id){0, 0}) == trigger;
    }
    return found;
}

static void events_agree_with_sweeping_every_triangle(void **state) {
    (void)state;
    int passes = 0;
    int entries = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        jumble *j = empty_jumble(seed, NULL);
        for (uint32_t i = 0; i < 10; i++) {
            fh_collider_def def = random_collider_def(j, i);
            def.settings.trigger = true;
            add_collider(j, &def);
        }
        fh_mover_id mover = add_traveller(j, 1, random_place(j));
        thing *traveller = &j->things[10];
        begin_tick(j);
        for (int tick = 0; tick < 100; tick++) {
            const fh_pos start = {0, 0, 0};
            fh_vec3 move = narrow(minus(random_place(j), traveller->figure.faces[0].corners[0]));
            begin_tick(j);
            travel(j, mover, move, FH_MOVE_WALK);
            for (const thing *t = j->things; t < traveller; t++) {
                double before = swept_gap(&traveller->figure, start, start, &t->figure);
                double after = swept_gap(&traveller->figure, widen(move), widen(move), &t->figure);
                double between = swept_gap(&traveller->figure, start, widen(move), &t->figure);
                if (fmin(fmin(fabs(before), fabs(after)), fabs(between)) > UNSURE) {
                    assert_int_equal(count_events(j, t, FH_TRIGGER_ENTERED), before > 0 && between < 0);
                    assert_int_equal(count_events(j, t, FH_TRIGGER_LEFT), after > 0 && between < 0);
                    passes += before > 0 && after > 0 && between < 0;
                    entries += before > 0 && after < 0;
                }
            }
            copy_mover(j, traveller);
        }
        destroy_jumble(j);
    }
    assert_at_least(passes, 500);
    assert_at_least(entries, 500);
}

static void the_fastest_character_cannot_skip_a_thin_one(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    add_box_at(j, (fh_pos){0, -1, 0}, (fh_vec3){999, 2, 9});
    add_trigger(j, 7, (fh_pos){41.3, 1, 0}, (fh_vec3){0, 2, 2});
    fh_character_def def = fh_default_character_def();
    def.key = 1;
    def.settings.walk.speed = FH_MAX_SPEED;
    def.settings.walk.response_time = 0;
    fh_character_id runner;
    assert_ok(fh_character_create(j->world, &def, &runner));
    assert_ok(fh_character_set_input(j->world, runner, &(fh_character_input){.move = {1, 0, 0}}));
    assert_ok(fh_world_step(j->world, TICK));
    assert_string_equal(events_of(j), "1+7 1-7 ");
    assert_ok(fh_world_step(j->world, TICK));
    assert_string_equal(events_of(j), "");
    destroy_jumble(j);
}

/* In each of these, trigger 1 is on the path that is taken, and trigger 2 on the straight line between its ends. */
static void a_walk_is_followed_over_a_hill(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    fh_vec3 corners[12];
    tile((fh_vec3){-21, -0.5F, -5}, (fh_vec3){0, 0, 10}, (fh_vec3){21, 10.5F, 0}, 1, corners);
    tile((fh_vec3){0, 10, -5}, (fh_vec3){0, 0, 10}, (fh_vec3){30, -15, 0}, 1, corners + 6);
    add_mesh(j, corners, 12);
    add_trigger(j, 1, (fh_pos){0, 11, 0}, (fh_vec3){1, 1, 1});
    add_trigger(j, 2, (fh_pos){0, 1, 0}, (fh_vec3){1, 1, 1});
    fh_mover_id mover = add_traveller(j, 5, (fh_pos){-20, 0, 0});
    begin_tick(j);
    travel(j, mover, (fh_vec3){40, 0, 0}, FH_MOVE_WALK);
    assert_string_equal(events_of(j), "5+1 5-1 ");
    destroy_jumble(j);
}

static void a_slide_is_followed_along_a_wall(void **state) {
    (void)state;
    for (int mode = FH_MOVE_WALK; mode <= FH_MOVE_FLY; mode++) {
        jumble *j = empty_jumble(2, NULL);
        add_box_at(j, (fh_pos){6, 0, 0}, (fh_vec3){2, 9, 99});
        add_trigger(j, 1, (fh_pos){4.7, 1, 6}, (fh_vec3){0.1F, 1, 0.1F});
        add_trigger(j, 2, (fh_pos){2.35, 1, 10}, (fh_vec3){1, 1, 1});
        fh_mover_id mover = add_traveller(j, 5, j->origin);
        begin_tick(j);
        travel(j, mover, (fh_vec3){20, 0, 20}, (fh_move_mode)mode);
        assert_string_equal(events_of(j), "5+1 5-1 ");
        destroy_jumble(j);
    }
}

static void a_teleport_or_respawn_has_no_path(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    add_trigger(j, 1, (fh_pos){0, 0, 0}, (fh_vec3){2, 2, 2});
    add_trigger(j, 2, (fh_pos){10, -10, 0}, (fh_vec3){9, 9, 9});
    add_trigger(j, 3, (fh_pos){20, -20, 0}, (fh_vec3){2, 2, 2});
    fh_character_def def = fh_default_character_def();
    def.key = 5;
    def.settings.respawn.enabled = true;
    fh_character_id faller;
    assert_ok(fh_character_create(j->world, &def, &faller));
    assert_ok(fh_world_step(j->world, TICK));
    assert_string_equal(events_of(j), "5+1 ");
    assert_ok(fh_character_teleport(j->world, faller, (fh_pos){20, -20, 0}));
    assert_ok(fh_world_settle(j->world));
    assert_ok(fh_world_step(j->world, TICK));
    assert_string_equal(events_of(j), "5-1 5+3 ");
    assert_ok(fh_world_step(j->world, TICK));
    assert_string_equal(events_of(j), "5+1 5-3 ");
    destroy_jumble(j);
}

static void a_fast_trigger_or_platform_skips_nobody(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    fh_collider_id platform = add_box_at(j, (fh_pos){0, -1, 0}, (fh_vec3){4, 2, 4})->collider;
    fh_collider_id blade = add_trigger(j, 1, (fh_pos){0, 1, -9}, (fh_vec3){1, 1, 0.1F})->collider;
    add_trigger(j, 2, (fh_pos){5, 1, 0}, (fh_vec3){0.1F, 1, 1});
    add_traveller(j, 5, j->origin);
    assert_ok(fh_collider_move(j->world, blade, (fh_pos){0, 1, 9}, fh_quat_identity()));
    begin_tick(j);
    assert_string_equal(events_of(j), "5+1 5-1 ");
    assert_ok(fh_collider_teleport(j->world, blade, (fh_pos){2, 1, 0}, fh_quat_identity()));
    assert_ok(fh_collider_move(j->world, blade, (fh_pos){12, 1, 0}, fh_quat_identity()));
    assert_ok(fh_collider_move(j->world, platform, (fh_pos){10, -1, 0}, fh_quat_identity()));
    begin_tick(j);
    assert_string_equal(events_of(j), "5+2 5-2 ");
    destroy_jumble(j);
}

static void one_that_ends_is_left(void **state) {
    (void)state;
    for (int ending = 0; ending < 4; ending++) {
        jumble *j = empty_jumble(2, NULL);
        fh_collider_id trigger = add_trigger(j, 1, j->origin, (fh_vec3){2, 2, 2})->collider;
        fh_mover_id mover = add_traveller(j, 5, j->origin);
        begin_tick(j);
        fh_collider_id inside;
        uint32_t count = 0;
        assert_ok(fh_mover_get_triggers(j->world, mover, &inside, 1, &count));
        assert_int_equal(count, 1);
        assert_memory_equal(&inside, &trigger, sizeof inside);
        fh_collider_settings settings = fh_default_collider_def().settings;
        settings.trigger = ending != 0;
        settings.enabled = ending != 1;
        settings.mask = ending == 2 ? 2 : 1;
        assert_ok(ending == 3 ? fh_collider_destroy(j->world, trigger)
                              : fh_collider_set_settings(j->world, trigger, &settings));
        begin_tick(j);
        assert_string_equal(events_of(j), "5-1 ");
        assert_ok(fh_mover_get_triggers(j->world, mover, &inside, 1, &count));
        assert_int_equal(count, 0);
        begin_tick(j);
        assert_string_equal(events_of(j), "");
        destroy_jumble(j);
    }
}

static void a_floor_that_becomes_one_bears_no_more(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    fh_collider_id floor = add_box_at(j, (fh_pos){0, -1, 0}, (fh_vec3){4, 2, 4})->collider;
    fh_mover_id mover = add_traveller(j, 5, j->origin);
    fh_collider_settings settings = fh_default_collider_def().settings;
    for (int i = 0; i < 2; i++) {
        settings.trigger = i == 1;
        assert_ok(fh_collider_set_settings(j->world, floor, &settings));
        begin_tick(j);
        fh_move_result result;
        assert_ok(fh_mover_move(j->world, mover, &(fh_move){.displacement = {0, -0.1F, 0}}, &result));
        assert_int_equal(result.state.on_ground, !settings.trigger);
    }
    destroy_jumble(j);
}

static void the_order_depends_on_keys_alone(void **state) {
    (void)state;
    for (uint64_t first = 0; first < 2; first++) {
        jumble *j = empty_jumble(2, NULL);
        fh_mover_id movers[2];
        for (uint64_t i = 0; i < 2; i++) {
            add_trigger(j, 1 + (i ^ first), (fh_pos){6 - 3 * (double)(i ^ first), 1, 0}, (fh_vec3){1, 1, 1});
            movers[i ^ first] = add_traveller(j, 5 + (i ^ first), j->origin);
        }
        begin_tick(j);
        travel(j, movers[1], (fh_vec3){6, 0, 0}, FH_MOVE_FLY);
        travel(j, movers[0], (fh_vec3){4.5F, 0, 0}, FH_MOVE_FLY);
        travel(j, movers[0], (fh_vec3){-1.5F, 0, 0}, FH_MOVE_FLY);
        assert_string_equal(events_of(j), "5+2 5-2 5+2 6+1 6+2 6-2 ");
        fh_trigger_event event;
        uint32_t count = 0;
        assert_ok(fh_world_get_trigger_events(j->world, &event, 1, &count));
        assert_true(count == 1 && event.mover_key == 5 && event.kind == FH_TRIGGER_ENTERED);
        destroy_jumble(j);
    }
}

static void too_many_at_once_is_reported(void **state) {
    (void)state;
    jumble *j = empty_jumble(2, NULL);
    for (uint64_t i = 0; i < 19; i++) {
        add_trigger(j, 1 + i * 7 % 19, j->origin, (fh_vec3){1, 1, 1});
    }
    add_traveller(j, 0, j->origin);
    begin_tick(j);
    assert_string_equal(events_of(j), "0+1 0+2 0+3 0+4 0+5 0+6 0+7 0+8 0+9 0+10 0+11 0+12 0+13 0+14 0+15 0+16 0!0 ");
    begin_tick(j);
    assert_string_equal(events_of(j), "0!0 ");
    destroy_jumble(j);
}

static void *allocate_while_allowed(size_t size, void *allowed) { return *(bool *)allowed ? malloc(size) : NULL; }

static void release_block(void *memory, size_t size, void *allowed) {
    (void)size, (void)allowed;
    free(memory);
}

static void only_making_one_needs_memory(void **state) {
    (void)state;
    bool allowed = true;
    fh_world_def def = fh_default_world_def();
    def.allocator = (fh_allocator){allocate_while_allowed, release_block, &allowed};
    jumble *j = empty_jumble(2, &def);
    fh_collider_def box = box_def_at(j, (fh_pos){5, 1, 0}, (fh_vec3){1, 1, 1});
    box.key = 1;
    fh_collider_id id = add_collider(j, &box)->collider;
    fh_mover_id mover = add_traveller(j, 5, j->origin);
    allowed = false;
    box.settings.trigger = true;
    assert_result(fh_collider_set_settings(j->world, id, &box.settings), FH_ERROR_OUT_OF_MEMORY);
    fh_hit hit;
    assert_ok(fh_world_cast_ray(j->world, &(fh_ray){{2, 1, 0}, {9, 0, 0}, false}, NULL, &hit));
    allowed = true;
    assert_ok(fh_collider_set_settings(j->world, id, &box.settings));
    allowed = false;
    begin_tick(j);
    travel(j, mover, (fh_vec3){9, 0, 0}, FH_MOVE_WALK);
    assert_string_equal(events_of(j), "5+1 5-1 ");
    destroy_jumble(j);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_agree_with_sweeping_every_triangle),
        cmocka_unit_test(the_fastest_character_cannot_skip_a_thin_one),
        cmocka_unit_test(a_walk_is_followed_over_a_hill),
        cmocka_unit_test(a_slide_is_followed_along_a_wall),
        cmocka_unit_test(a_teleport_or_respawn_has_no_path),
        cmocka_unit_test(a_fast_trigger_or_platform_skips_nobody),
        cmocka_unit_test(one_that_ends_is_left),
        cmocka_unit_test(a_floor_that_becomes_one_bears_no_more),
        cmocka_unit_test(the_order_depends_on_keys_alone),
        cmocka_unit_test(too_many_at_once_is_reported),
        cmocka_unit_test(only_making_one_needs_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
