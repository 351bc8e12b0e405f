#include "packed.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __clang__
#pragma clang diagnostic ignored "-Wpragma-pack"
#endif
#pragma pack(push, 1)
#include "foothold/world.h"
#pragma pack(pop)

int create_a_world_with_packed_structs(void) {
    fh_world *world = NULL;
    fh_result result = fh_world_create(NULL, &world);
    fh_world_destroy(world);
    return (int)result;
}
