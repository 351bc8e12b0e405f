/* The motion of a lift, a ferry or a turntable as a function of time. It gives the same bits on every system. */
#ifndef FOOTHOLD_PLATFORM_H
#define FOOTHOLD_PLATFORM_H

#include "foothold/math.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fh_pose {
    fh_pos position;
    fh_quat rotation;
} fh_pose;

/* The velocity, the spin and the travel add up. All are in the world's axes. */
typedef struct fh_platform_motion {
    fh_pose home;       /* Where it is at time zero. */
    fh_pos velocity;    /* 0 0 0. m/s, for ever. */
    fh_pos spin;        /* 0 0 0. It turns about this axis, at this vector's length in radians a second. */
    fh_pos travel;      /* 0 0 0. It goes this far from home and back, again and again. */
    double travel_time; /* 1 s, for each way. Above zero. */
    double pause;       /* 0 s, at each end of the travel. */
    double delay;       /* 0 s, before the travel first begins. */
} fh_platform_motion;

FH_API fh_platform_motion fh_default_platform_motion(void);
/* Where the platform is at a time. Give the time at which the next tick ends, and pass the pose to fh_collider_move. */
FH_API fh_result fh_platform_pose(const fh_platform_motion *motion, double seconds, fh_pose *pose);
/* The seconds that one round takes, once the delay is over. Zero if it is still or has a velocity. If it both
 * spins and travels, this is the fewest trips in which it makes nearly whole turns, or else a few trips. */
FH_API double fh_platform_period(const fh_platform_motion *motion);

#ifdef __cplusplus
}
#endif

#endif
