/* Loads a baked level that was changed and given a true checksum. What loads must be safe to play and to save. */
#include "../level/quarry.h"
#include "fuzzer.h"
#include "level/format.h"
#include "tamper.h"

#include <string.h>

#define MOST_BYTES 8192U

static void use_level(fh_world *world) {
    quarry_walk(world, 3);
    fh_hit hit;
    fh_capsule body = fh_default_capsule();
    body.feet = (fh_pos){-12, 0.5, 0};
    fh_world_cast_capsule(world, &body, (fh_vec3){40, 0, 1}, NULL, &hit);
    fh_overlap overlaps[QUARRY_PARTS];
    uint32_t count = 0;
    fh_box box = {{0, 0.5, 0}, fh_quat_identity(), {9, 1, 2}};
    fh_world_overlap_box(world, &box, body.up, NULL, overlaps, QUARRY_PARTS, &count);
    static uint8_t saved[MOST_BYTES];
    size_t size = 0;
    fh_world *again = NULL;
    REQUIRE(fh_level_save(world, NULL, NULL, 0, saved, sizeof saved, &size) == FH_OK);
    REQUIRE(fh_world_create(NULL, &again) == FH_OK && fh_level_load(again, saved, size, NULL, NULL, 0) == FH_OK);
    REQUIRE(fh_level_id(again) == fh_level_id(world));
    fh_world_destroy(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static uint8_t *level;
    static size_t level_size;
    level = level ? level : quarry_bake(false, &level_size);
    uint8_t changed[MOST_BYTES] = {0};
    REQUIRE(level && level_size < sizeof changed - sizeof(uint64_t));
    memcpy(changed, level, level_size);
    feed from = {data, size};
    size_t changed_size = tamper(changed, level_size, &from);
    uint8_t *end = changed + changed_size - LEVEL_CHECKSUM_SIZE;
    uint64_t checksum = fh_level_checksum(changed, changed_size - LEVEL_CHECKSUM_SIZE);
    put_word(end, (uint32_t)checksum);
    put_word(end + LEVEL_WORD, (uint32_t)(checksum >> 32));
    /* A block of just that size, so that a read past its end is seen. */
    uint8_t *bytes = malloc(changed_size);
    fh_world *world = NULL;
    REQUIRE(bytes && fh_world_create(NULL, &world) == FH_OK);
    uint64_t empty = fh_world_hash(world);
    REQUIRE(fh_level_load(world, data, size, NULL, NULL, 0) != FH_OK);
    fh_result result = fh_level_load(world, memcpy(bytes, changed, changed_size), changed_size, NULL, NULL, 0);
    free(bytes);
    if (result == FH_OK) {
        use_level(world);
    } else {
        REQUIRE(result == FH_ERROR_BAD_LEVEL && fh_world_hash(world) == empty);
    }
    fh_world_destroy(world);
    return 0;
}
