/* The snapshots that were stored with each release open, and give the values that were saved. The listings beside them
 * also hold each row's baseline. This is built a second time with other defaults, which must change nothing. */
#include "gym.h"
#include "sample.h"
#include "town.h"
#include "yard.h"

#define LINE_SIZE 4096
#define STORED_TICK 900
#define CRUSHED_PERSON 51

static snapshot saved;

static FILE *open_stored(const char *name) {
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s", STORED_FOLDER, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    return file;
}

static void load(const char *name) {
    FILE *file = open_stored(name);
    saved.size = fread(saved.bytes, 1, sizeof saved.bytes, file);
    assert_int_equal(fclose(file), 0);
}

static listing begin_listing(uint32_t version) {
    listing now = {tmpfile(), version};
    assert_non_null(now.file);
    return now;
}

static bool next_line(FILE *file, const char *prefix, char *line) {
    while (fgets(line, LINE_SIZE, file)) {
        line[strcspn(line, "\r\n")] = '\0';
        if (strncmp(line, prefix, strlen(prefix)) == 0) {
            return true;
        }
    }
    (void)snprintf(line, LINE_SIZE, "the end = ");
    return false;
}

/* Of the lines that begin with `prefix`. A row may have been renamed or retired since. */
static void expect_listing(listing now, const char *name, const char *prefix) {
    FILE *stored = open_stored(name);
    char wanted[LINE_SIZE];
    char found[LINE_SIZE];
    int count = 0;
    assert_int_equal(fseek(now.file, 0, SEEK_SET), 0);
    for (bool more = true; more; count++) {
        more = next_line(stored, prefix, wanted);
        next_line(now.file, prefix, found);
        const char *value = strstr(found, " = ");
        if (strncmp(wanted, found, strcspn(wanted, " ") + 1) != 0 ||
            (strcmp(value, " = retired") != 0 && strcmp(value, strstr(wanted, " = ")) != 0)) {
            fail_msg("%s has\n  %s\nbut the library gives\n  %s\ndocs/snapshots.md says how the format may grow.", name,
                     wanted, found);
        }
    }
    assert_at_least(count, 50);
    assert_int_equal(fclose(stored) | fclose(now.file), 0);
}

static double field_of(const fh_world *world, uint64_t key, const char *name) {
    fh_character_id id;
    double value = 0;
    assert_ok(fh_character_find(world, key, &id));
    assert_ok(fh_character_get_field(world, id, name, &value, 1));
    return value;
}

static void the_defaults_are_those_of_this_build(void **state) {
    (void)state;
    assert_near(fh_default_character_def().settings.walk.speed, 3.756 * DEFAULT_SCALE, 1e-6);
    assert_near(fh_default_mover_def().settings.radius, 0.3 * DEFAULT_SCALE, 1e-6);
    assert_near(fh_default_collider_def().settings.surface.grip, DEFAULT_SCALE, 0);
}

static void list_town(listing to, const fh_world *world) {
    const uint64_t colliders[] = {0, 7, 9, 13, 25};
    const uint64_t people[] = {1001, 1013, 1032};
    list_format(to);
    for (size_t i = 0; i < COUNT_OF(colliders); i++) {
        list_collider(to, world, colliders[i]);
    }
    for (size_t i = 0; i < COUNT_OF(people); i++) {
        list_mover(to, world, people[i]);
    }
}

static void opens_the_world_of_version_1(void **state) {
    (void)state;
    fh_world *world = town_create(NULL, true);
    load("version-1/world.snapshot");
    restore_world(world, &saved);
    uint64_t hash = fh_world_hash(world);
    listing now = begin_listing(1);
    list_town(now, world);
    expect_listing(now, "version-1-additions/world.txt", "");
    for (uint64_t person = 0; person < TOWN_PEOPLE; person++) {
        assert_near(field_of(world, 1000 + person, "gravity"), 28.8F, 0);
        assert_near(field_of(world, 1000 + person, "jump_speed"), 9, 0);
        assert_near(field_of(world, 1000 + person, "air_jumps"), person % 5 == 0, 0);
    }
    /* Nothing is left of what version 1 lacks. */
    town_run(world, STORED_TICK, STORED_TICK + 60);
    fh_character_settings settings = fh_default_character_def().settings;
    change_every_field(FH_FIELDS_CHARACTER, &settings, true);
    assert_ok(fh_character_set_settings(world, town_person(world, 1), &settings));
    restore_world(world, &saved);
    assert_int_equal(fh_world_hash(world), hash);
    assert_int_equal(events_of(world, town_person(world, 0)).contact_count, 0);
    fh_world_destroy(world);
}

static void opens_characters_of_version_1(void **state) {
    (void)state;
    fh_world *world = town_create(NULL, false);
    load("version-1/character.snapshot");
    assert_ok(fh_character_restore(world, town_person(world, 0), saved.bytes, saved.size));
    fh_character_state now = state_of(world, town_person(world, 0));
    assert_near(now.position.x, 7.5769470, 1e-6);
    assert_near(now.velocity.z, -2.2945645, 1e-6);
    listing values = begin_listing(1);
    list_mover(values, world, 1000);

    load("version-1-additions/crushed.snapshot");
    assert_ok(fh_character_restore(world, town_person(world, CRUSHED_PERSON), saved.bytes, saved.size));
    now = state_of(world, town_person(world, CRUSHED_PERSON));
    assert_true(now.crushed);
    assert_near(now.position.x, 1.266238035, 1e-8);
    assert_near(now.animation_phase, 0.540216088, 1e-8);
    list_mover(values, world, 1000 + CRUSHED_PERSON);
    expect_listing(values, "version-1-additions/characters.txt", "");
    fh_world_destroy(world);
}

static void make_fixed(fh_world *world, uint64_t key, double lift) {
    fh_collider_id id;
    fh_collider_state now;
    fh_collider_def def = fh_default_collider_def();
    assert_ok(fh_collider_find(world, key, &id));
    assert_ok(fh_collider_get_state(world, id, &now));
    assert_ok(fh_collider_get_settings(world, id, &def.settings));
    assert_ok(fh_collider_destroy(world, id));
    def.shape = now.shape;
    def.position = (fh_pos){now.position.x, now.position.y + lift, now.position.z};
    def.rotation = now.rotation;
    def.key = key;
    def.fixed = true;
    add_collider(world, def);
}

static void opens_version_1_where_its_scenery_is_now_fixed(void **state) {
    (void)state;
    fh_world *world = town_create(NULL, false);
    load("version-1/world.snapshot");
    restore_world(world, &saved);
    for (uint64_t key = 0; key < 8; key++) {
        make_fixed(world, key, 0);
    }
    town_run(world, STORED_TICK, STORED_TICK + 5);
    restore_world(world, &saved);
    listing now = begin_listing(1);
    list_town(now, world);
    expect_listing(now, "version-1-additions/world.txt", "");
    make_fixed(world, 1, 0.5);
    uint64_t hash = fh_world_hash(world);
    expect_refusal(world, fh_world_restore(world, saved.bytes, saved.size), "collider with key 1", hash);
    fh_world_destroy(world);
}

static void expect_hero(const fh_world *world) {
    fh_character_id id;
    assert_ok(fh_character_find(world, SAMPLE_HERO, &id));
    fh_character_state hero = state_of(world, id);
    assert_near(field_of(world, SAMPLE_HERO, "speed"), 5.25, 0);
    assert_near(field_of(world, SAMPLE_HERO, "gravity"), 9.80665F, 0);
    assert_near(field_of(world, SAMPLE_HERO, "kill_height"), -123.5, 0);
    assert_near(field_of(world, SAMPLE_HERO, "jump_speed"), 12, 0);
    assert_true(hero.velocity.x == 1.5F && hero.velocity.z == -2.25F && hero.respawn_point.y == 4.2);
    assert_true(hero.on_ground && key_of(world, hero.ground.collider) == SAMPLE_FLOOR);
    assert_true(hero.on_wall && key_of(world, hero.wall.collider) == SAMPLE_WALL);
    assert_true(events_of(world, id).flags & FH_EVENT_HIT_WALL);
    assert_at_least(events_of(world, id).contact_count, 1);
}

/* What write_samples wrote for one version. */
typedef struct samples {
    uint32_t version;
    const char *listing, *world, *character;
} samples;

#define OF_VERSION(number, test)                                                                                       \
    {                                                                                                                  \
        .name = #test "_of_version_" #number, .test_func = (test), .initial_state = &(samples) {                       \
            (number), "version-" #number "/snapshots.txt", "version-" #number "/world.snapshot",                       \
                "version-" #number "/character.snapshot"                                                               \
        }                                                                                                              \
    }

static void opens_the_sample_world(void **state) {
    const samples *stored = *state;
    fh_world *world = sample_create();
    listing now = begin_listing(stored->version);
    list_format(now);
    expect_listing(now, stored->listing, "mover-format");
    load(stored->world);
    restore_world(world, &saved);
    now = begin_listing(stored->version);
    sample_list(now, world);
    expect_listing(now, stored->listing, "");
    expect_hero(world);
    assert_near(field_of(world, SAMPLE_PLAIN, "speed"), 3.756F, 0);
    assert_near(field_of(world, SAMPLE_TUNED, "jump_speed"), 12.0123456, 1e-6);
    fh_trigger_event event;
    uint32_t count = 0;
    assert_ok(fh_world_get_trigger_events(world, &event, 1, &count));
    assert_true(count == 1 && event.kind == FH_TRIGGER_ENTERED && event.trigger_key == 1ULL << 63);
    fh_world_destroy(world);
}

static void opens_the_sample_character(void **state) {
    const samples *stored = *state;
    fh_world *world = sample_create();
    fh_character_id id;
    load(stored->character);
    assert_ok(fh_character_find(world, SAMPLE_HERO, &id));
    assert_ok(fh_character_restore(world, id, saved.bytes, saved.size));
    expect_hero(world);
    listing now = begin_listing(stored->version);
    list_mover(now, world, SAMPLE_HERO);
    expect_listing(now, stored->listing, "mover-11:");
    fh_world_destroy(world);
}

static void migrates_what_meant_something_else_in_version_2(void **state) {
    (void)state;
    fh_world *world = new_world();
    add_collider(world, floor_def(world, 1));
    fh_character_id hoverer = add_character(world, 1, (fh_pos){0, 0, 0});
    fh_character_id mount = add_character(world, 2, (fh_pos){0, 0, 0});
    fh_character_id rider = add_character(world, 3, (fh_pos){0, 0, 0});
    load("version-2-additions/meanings.snapshot");
    restore_world(world, &saved);
    assert_near(field_of(world, 1, "weight"), 1, 0);
    assert_near(field_of(world, 1, "respawn"), 1, 0);
    assert_near(field_of(world, 1, "walls_take_speed"), 0, 0);
    assert_near(state_of(world, mount).position.x - state_of(world, rider).position.x, 0.061, 0.001);
    run(world, 30);
    assert_near(state_of(world, hoverer).position.y, 3, 0);
    assert_near(state_of(world, rider).position.x, state_of(world, mount).position.x, 0.001);
    fh_world_destroy(world);
}

/* The places are those to which the solver of 0.2.0 took them. */
static void parkour_moves_of_version_2_go_on(void **state) {
    (void)state;
    static const struct {
        fh_locomotion locomotion;
        fh_pos position;
    } LATER[GYM_END] = {[GYM_CLIMBER] = {FH_LOCOMOTION_MANTLING, {0.719, 3.901, -18}},
                        [GYM_HANGER] = {FH_LOCOMOTION_MANTLING, {0.691, 2.5, -15}},
                        [GYM_WALL_RUNNER] = {FH_LOCOMOTION_WALL_RUNNING, {0.663, 1.395, 4.583}},
                        [GYM_WALL_JUMPER] = {FH_LOCOMOTION_WALL_JUMPING, {-0.64, 4.806, -10}},
                        [GYM_SLIDER] = {FH_LOCOMOTION_SLIDING, {-5, 0.006, 3.56}}};
    fh_world *world = gym_create();
    load("version-2-additions/parkour.snapshot");
    restore_world(world, &saved);
    /* And once through this version. */
    save_world(world, &saved);
    fh_world_destroy(world);
    world = gym_create();
    restore_world(world, &saved);
    gym_run(world, GYM_SAVED_TICK, 55);
    for (uint64_t key = GYM_CLIMBER; key < GYM_END; key++) {
        fh_character_state now = state_of(world, gymnast(world, key));
        assert_int_equal(now.locomotion, LATER[key].locomotion);
        assert_near(now.position.x, LATER[key].position.x, 0.002);
        assert_near(now.position.y, LATER[key].position.y, 0.002);
        assert_near(now.position.z, LATER[key].position.z, 0.002);
    }
    /* The run ends when its 1.5 s are up, in the air. */
    gym_run(world, 55, 95);
    assert_int_equal(state_of(world, gymnast(world, GYM_WALL_RUNNER)).locomotion, FH_LOCOMOTION_ON_FOOT);
    assert_near(state_of(world, gymnast(world, GYM_WALL_RUNNER)).position.y, 0.134, 0.002);
    fh_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_are_those_of_this_build),
        cmocka_unit_test(opens_the_world_of_version_1),
        cmocka_unit_test(opens_characters_of_version_1),
        cmocka_unit_test(opens_version_1_where_its_scenery_is_now_fixed),
        OF_VERSION(2, opens_the_sample_world),
        OF_VERSION(2, opens_the_sample_character),
        OF_VERSION(3, opens_the_sample_world),
        OF_VERSION(3, opens_the_sample_character),
        cmocka_unit_test(migrates_what_meant_something_else_in_version_2),
        cmocka_unit_test(parkour_moves_of_version_2_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
