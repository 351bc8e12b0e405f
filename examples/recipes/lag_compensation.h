/* Lag compensation: the server judges a shot in the world that the shooter saw. */
#ifndef RECIPE_LAG_COMPENSATION_H
#define RECIPE_LAG_COMPENSATION_H

#include "../vectors.h"

#define HISTORY_TICKS 32U    /* The furthest that a shot goes back. */
#define HISTORY_BYTES 16384U /* For one tick. A world that needs more gives FH_ERROR_CAPACITY. */

/* It starts as zeros. */
typedef struct history {
    struct past_tick {
        uint32_t tick;
        size_t size;
        uint8_t bytes[HISTORY_BYTES];
    } ticks[HISTORY_TICKS], present;
} history;

/* Call it after each step. */
static inline fh_result remember(history *past, const fh_world *world, uint32_t tick) {
    struct past_tick *slot = &past->ticks[tick % HISTORY_TICKS];
    size_t size = 0;
    fh_result result = fh_world_save(world, slot->bytes, HISTORY_BYTES, &size);
    slot->tick = tick;
    slot->size = result == FH_OK ? size : 0;
    return result;
}

/* `seen` is the tick that the shooter had on screen. FH_ERROR_INVALID if that is not in the history. */
static inline fh_result cast_ray_in_past(history *past, fh_world *world, uint32_t seen, const fh_ray *ray,
                                         const fh_filter *filter, fh_hit *hit) {
    const struct past_tick *then = &past->ticks[seen % HISTORY_TICKS];
    struct past_tick *now = &past->present;
    if (then->tick != seen || then->size == 0) {
        return FH_ERROR_INVALID;
    }
    uint32_t mismatches = 0;
    fh_result result = fh_world_save(world, now->bytes, HISTORY_BYTES, &now->size);
    result = result == FH_OK ? fh_world_restore_partial(world, then->bytes, then->size, NULL, 0, &mismatches) : result;
    if (result != FH_OK) {
        return result;
    }
    fh_result found = fh_world_cast_ray(world, ray, filter, hit);
    result = fh_world_restore(world, now->bytes, now->size);
    return result == FH_OK ? found : result;
}

#endif
