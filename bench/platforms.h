/* Platforms that slide, rise and turn over a level, with a rider on each. */
#ifndef FOOTHOLD_BENCH_PLATFORMS_H
#define FOOTHOLD_BENCH_PLATFORMS_H

#include "contender.h"

/* As a contest lists them. They are worked out ahead, so that neither side's time includes it. The caller frees both.
 */
platform_pose *platform_poses(uint32_t count, uint32_t ticks);
fh_pos *platform_spawns(const platform_pose *poses, uint32_t count);

#endif
