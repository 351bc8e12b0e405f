#include "foothold/clock.h"

#include <math.h>

/* Of a tick. Without it, frames that are exactly a tick long would now and then round to no tick, and then two. */
#define TICK_ROUNDING 1e-9

static bool is_finite_from_zero(double value) { return isfinite(value) && value >= 0; }

static bool clock_is_valid(const fh_clock *clock) {
    return isfinite(clock->tick_rate) && clock->tick_rate > 0 && is_finite_from_zero(clock->max_frame_time) &&
           is_finite_from_zero(clock->time_scale) && clock->remainder >= 0 && clock->remainder < 1;
}

fh_clock fh_default_clock(void) { return (fh_clock){.tick_rate = 60, .max_frame_time = 0.1, .time_scale = 1}; }

fh_result fh_clock_advance(fh_clock *clock, double frame_time, uint32_t *ticks) {
    if (clock == NULL || ticks == NULL) {
        return FH_ERROR_NULL;
    }
    if (!clock_is_valid(clock) || !is_finite_from_zero(frame_time)) {
        return FH_ERROR_INVALID;
    }
    double gained = fmin(frame_time, clock->max_frame_time) * clock->time_scale * clock->tick_rate;
    double due = floor(clock->remainder + gained + TICK_ROUNDING);
    if (due > UINT32_MAX) {
        return FH_ERROR_INVALID;
    }
    clock->remainder = fmax(0, clock->remainder + gained - due);
    *ticks = (uint32_t)due;
    return FH_OK;
}

float fh_clock_tick_time(const fh_clock *clock) {
    return clock != NULL && clock->tick_rate > 0 ? (float)(1 / clock->tick_rate) : 0;
}

float fh_clock_blend(const fh_clock *clock) { return clock != NULL ? (float)clock->remainder : 0; }

fh_pos fh_pos_blend(fh_pos from, fh_pos to, float share) {
    double part = (double)share;
    return (fh_pos){from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part, from.z + (to.z - from.z) * part};
}
