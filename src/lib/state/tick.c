/* The order of a tick. */
#include "character/character.h"

fh_result fh_world_settle(fh_world *world) {
    if (!world) {
        return FH_ERROR_NULL;
    }
    fh_movers_settle(world);
    return FH_OK;
}

fh_result fh_world_begin_tick(fh_world *world, float dt) {
    if (!world) {
        return FH_ERROR_NULL;
    }
    if (!check_float(world, "dt", dt, FH_MIN_TIME_STEP, FH_MAX_TIME_STEP)) {
        return FH_ERROR_INVALID;
    }
    /* First, so that a mover put on a platform is carried from the start. */
    fh_movers_settle(world);
    fh_colliders_advance(world, dt);
    fh_movers_begin_tick(world);
    return FH_OK;
}

fh_result fh_world_step(fh_world *world, float dt) {
    fh_result result = fh_world_begin_tick(world, dt);
    if (result == FH_OK) {
        fh_characters_step(world);
    }
    return result;
}
