/* Changes a true snapshot and mends its checksum. It is refused and changes nothing, or gives a world that steps. */
#include "tamper.h"

#define ROOM 2048
#define PEOPLE 3
#define DT 0.02F

/* One rides a lift, one swims, and one is in the air. There is a fixed post too. */
static fh_world *create_world(fh_character_id *people) {
    fh_world *world = NULL;
    fh_box_def box = {{0, -1, 0}, {3, 2, 3}};
    fh_collider_def def = fh_default_collider_def();
    fh_collider_id lift;
    REQUIRE(fh_world_create(NULL, &world) == FH_OK && fh_shape_create_box(world, &box, &def.shape) == FH_OK);
    REQUIRE(fh_collider_create(world, &def, &lift) == FH_OK);
    def.position = (fh_pos){0, 2, 3.2};
    def.fixed = true;
    REQUIRE(fh_collider_create(world, &def, NULL) == FH_OK);
    def.fixed = false;
    def.position = (fh_pos){1, 3, 0};
    def.settings.scale = (fh_vec3){0.2F, 2, 1};
    def.settings.trigger = true;
    def.settings.volume = FH_VOLUME_WATER;
    REQUIRE(fh_collider_create(world, &def, NULL) == FH_OK);
    for (int i = 0; i < PEOPLE; i++) {
        fh_character_def person = fh_default_character_def();
        person.position = (fh_pos){i == 2 ? -0.7 : i, i * 0.5, 0};
        REQUIRE(fh_character_create(world, &person, &people[i]) == FH_OK);
        fh_character_set_input(world, people[i], &(fh_character_input){.move = {0.1F, 0, 0.5F}, .crouch = i == 0});
    }
    fh_collider_move(world, lift, (fh_pos){0, 0.01, 0}, fh_quat_from_euler(0, 0.01, 0.01));
    fh_world_step(world, DT);
    return world;
}

/* The whole world if `person` is null. */
static fh_result restore(fh_world *world, const fh_character_id *person, const uint8_t *bytes, size_t size,
                         bool partial) {
    fh_mismatch mismatches[2];
    uint32_t count = 0;
    if (!partial) {
        return person ? fh_character_restore(world, *person, bytes, size) : fh_world_restore(world, bytes, size);
    }
    return person ? fh_character_restore_partial(world, *person, bytes, size, mismatches, 2, &count)
                  : fh_world_restore_partial(world, bytes, size, mismatches, 2, &count);
}

/* Whatever was taken can be saved, and is taken again as the same. */
static void require_round_trip(fh_world *world) {
    static uint8_t bytes[8 * ROOM];
    size_t size = 0;
    uint64_t hash = fh_world_hash(world);
    REQUIRE(fh_world_save(world, bytes, sizeof bytes, &size) == FH_OK);
    REQUIRE(fh_world_restore(world, bytes, size) == FH_OK && fh_world_hash(world) == hash);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    feed from = {data, size};
    fh_character_id people[PEOPLE];
    fh_world *world = create_world(people);
    uint8_t bytes[ROOM] = {0};
    size_t length = 0;
    bool partial = feed_byte(&from) % 2;
    uint8_t who = feed_byte(&from) % (PEOPLE + 1);
    REQUIRE((who == PEOPLE ? fh_world_save(world, bytes, ROOM, &length)
                           : fh_character_save(world, people[who], bytes, ROOM, &length)) == FH_OK);
    length = tamper(bytes, length, &from);
    uint64_t hash = fh_world_hash(world);
    fh_result result = restore(world, who == PEOPLE ? NULL : &people[who], bytes, length, partial);
    REQUIRE(result == FH_OK || (result == FH_ERROR_BAD_SNAPSHOT && fh_world_hash(world) == hash));
    require_round_trip(world);
    for (int tick = 0; result == FH_OK && tick < 3; tick++) {
        REQUIRE(fh_character_step(world, people[tick], DT) == FH_OK && fh_world_step(world, DT) == FH_OK);
        for (int i = 0; i < PEOPLE; i++) {
            require_finite(world, people[i]);
        }
    }
    fh_world_destroy(world);
    return 0;
}
