/* Writes the sample snapshots of this version into a folder, with a listing of the world that they were saved from.
 * Those of a version that has been released must never be written again. */
#include "sample.h"
#include "yard.h"

#include <stdlib.h>

static void check_file(bool good, const char *name) {
    if (!good) {
        perror(name);
        exit(EXIT_FAILURE);
    }
}

static FILE *create(const char *folder, const char *name) {
    char path[1024];
    check_file(snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path, folder);
    FILE *file = fopen(path, "wb");
    check_file(file != NULL, path);
    return file;
}

static void write_snapshot(const char *folder, const char *name, const snapshot *saved) {
    FILE *file = create(folder, name);
    check_file(fwrite(saved->bytes, 1, saved->size, file) == saved->size && fclose(file) == 0, name);
}

static fh_collider_id collider_of(const fh_world *world, uint64_t key) {
    fh_collider_id id;
    assert_ok(fh_collider_find(world, key, &id));
    return id;
}

static fh_character_id character_of(const fh_world *world, uint64_t key) {
    fh_character_id id;
    assert_ok(fh_character_find(world, key, &id));
    return id;
}

/* One tick, which gives the hero ground, a wall, contacts, events and a trigger that is then destroyed. */
static void take_one_step(fh_world *world) {
    fh_character_id hero = character_of(world, SAMPLE_HERO);
    fh_collider_id trigger = add_collider(world, trigger_def(world, FH_KEY_AUTO));
    assert_ok(
        fh_collider_move(world, collider_of(world, SAMPLE_LIFT), (fh_pos){10, 1.25, 0}, fh_quat_from_euler(0, 0.1, 0)));
    assert_ok(fh_character_set_velocity(world, hero, (fh_vec3){4, 0, 0}));
    walk(world, hero, 1, 0);
    run(world, 1);
    assert_ok(fh_collider_destroy(world, trigger));
}

/* The test asserts these values. */
static void set_values(fh_world *world) {
    fh_character_id hero = character_of(world, SAMPLE_HERO);
    assert_ok(fh_character_set_field(world, hero, "speed", &(double){5.25}, 1));
    assert_ok(fh_character_set_field(world, hero, "gravity", &(double){9.80665}, 1));
    assert_ok(fh_character_set_field(world, hero, "kill_height", &(double){-123.5}, 1));
    assert_ok(fh_character_set_velocity(world, hero, (fh_vec3){1.5F, 0, -2.25F}));
    assert_ok(fh_character_set_respawn_point(world, hero, (fh_pos){-3.1, 4.2, 5.3}));
    assert_ok(fh_collider_move(world, collider_of(world, SAMPLE_LIFT), (fh_pos){10, 1.5, 0}, fh_quat_identity()));

    fh_character_id tuned = character_of(world, SAMPLE_TUNED);
    fh_character_settings settings = fh_default_character_def().settings;
    fh_character_input input = fh_default_character_input();
    fh_collider_settings pool = fh_default_collider_def().settings;
    change_every_field(FH_FIELDS_CHARACTER, &settings, false);
    change_every_field(FH_FIELDS_INPUT, &input, false);
    change_every_field(FH_FIELDS_COLLIDER, &pool, true);
    assert_ok(fh_character_set_settings(world, tuned, &settings));
    assert_ok(fh_character_set_input(world, tuned, &input));
    assert_ok(fh_character_teleport(world, tuned, (fh_pos){-7.125, 8.1, 9.2}));
    assert_ok(fh_collider_set_settings(world, collider_of(world, SAMPLE_POOL), &pool));
}

int main(int argc, char **argv) {
    static snapshot whole;
    static snapshot hero;
    if (argc != 2) {
        (void)fputs("usage: write_samples FOLDER\n", stderr);
        return 2;
    }
    fh_world *world = sample_create();
    take_one_step(world);
    set_values(world);
    save_world(world, &whole);
    save_character(world, character_of(world, SAMPLE_HERO), &hero);
    write_snapshot(argv[1], "world.snapshot", &whole);
    write_snapshot(argv[1], "character.snapshot", &hero);
    FILE *file = create(argv[1], "snapshots.txt");
    sample_list((listing){file, FH_SNAPSHOT_VERSION}, world);
    check_file(!ferror(file) && fclose(file) == 0, "snapshots.txt");
    fh_world_destroy(world);
    return 0;
}
