/* A clock that turns frames of any length into ticks of one length.
 *
 * Each frame: advance it, step the world as many times as it says, and draw each thing at fh_clock_blend of the way
 * from its state before the last step to its state after. */
#ifndef FOOTHOLD_CLOCK_H
#define FOOTHOLD_CLOCK_H

#include "foothold/math.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Plain data. Any field may be changed between frames. */
typedef struct fh_clock {
    double tick_rate;      /* 60 ticks a second. */
    double max_frame_time; /* 0.1 s. A longer frame counts as this long, so a slow machine never falls ever behind. */
    double time_scale;     /* 1. Less is slow motion, and 0 is a pause. */
    double remainder;      /* 0. The share of a tick that has passed since the last one: from 0 up to 1. */
} fh_clock;

FH_API fh_clock fh_default_clock(void);
/* Adds a frame of `frame_time` seconds, and gives the number of ticks that are now due. */
FH_API fh_result fh_clock_advance(fh_clock *clock, double frame_time, uint32_t *ticks);
/* The `dt` to step with. 0 for a null clock or one with no rate. */
FH_API float fh_clock_tick_time(const fh_clock *clock);
/* The share for fh_pos_blend and fh_quat_blend. 0 for a null clock. */
FH_API float fh_clock_blend(const fh_clock *clock);

/* `from` at 0, `to` at 1. */
FH_API fh_pos fh_pos_blend(fh_pos from, fh_pos to, float share);

#ifdef __cplusplus
}
#endif

#endif
