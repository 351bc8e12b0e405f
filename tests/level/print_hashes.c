/* Prints a hash of the quarry's baked bytes, and one of a walk over it once loaded. scripts/check-platforms builds this
 * for each platform. */
#include "quarry.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define TICKS 120

int main(void) {
    size_t size = 0;
    uint8_t *bytes = quarry_bake(false, &size);
    fh_world *world = NULL;
    fh_character_def def = fh_default_character_def();
    fh_character_id hero;
    fh_start start;
    bool done = bytes && fh_world_create(NULL, &world) == FH_OK &&
                fh_level_load(world, bytes, size, NULL, NULL, 0) == FH_OK &&
                fh_world_find_start(world, NULL, &start) == FH_OK;
    if (done) {
        def.position = start.position;
        def.yaw = start.yaw;
        done = fh_character_create(world, &def, &hero) == FH_OK;
        uint64_t sum = 0;
        for (size_t i = 0; i < size; i++) {
            sum = sum * 0x100000001B3ULL + bytes[i] + 1;
        }
        printf("%016" PRIx64 " %016" PRIx64 "\n", sum, quarry_walk(world, TICKS));
    }
    fh_world_destroy(world);
    free(bytes);
    return !done;
}
