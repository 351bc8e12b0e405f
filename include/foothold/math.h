/* Vectors and rotations, and the functions that libm does not round alike on every platform.
 * Pose your platforms with these and a replay gives the same bits everywhere. */
#ifndef FOOTHOLD_MATH_H
#define FOOTHOLD_MATH_H

#include "foothold/base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FH_PI 3.14159265358979323846

/* A direction, a velocity or an offset. */
typedef struct fh_vec3 {
    float x, y, z;
} fh_vec3;

/* A place in the world. It is double so that 1,000 km out is as exact as the origin. */
typedef struct fh_pos {
    double x, y, z;
} fh_pos;

/* A rotation. {0, 0, 0, 1} is none. The world normalises the ones that it is given. */
typedef struct fh_quat {
    float x, y, z, w;
} fh_quat;

FH_API double fh_sin(double angle);
FH_API double fh_cos(double angle);
FH_API double fh_atan2(double y, double x);
FH_API double fh_exp(double x);
FH_API double fh_radians(double degrees);
FH_API double fh_degrees(double radians);

FH_API fh_quat fh_quat_identity(void);
/* Anticlockwise when the axis points at the viewer. The axis may have any length; a zero one gives no rotation. */
FH_API fh_quat fh_quat_from_axis_angle(fh_vec3 axis, double angle);
/* Turns about the world's X axis, then its Y, then its Z. */
FH_API fh_quat fh_quat_from_euler(double x, double y, double z);
/* The shortest turn that takes one direction to another. */
FH_API fh_quat fh_quat_between(fh_vec3 from, fh_vec3 to);
/* Turns by `first`, then by `second`. */
FH_API fh_quat fh_quat_multiply(fh_quat second, fh_quat first);
FH_API fh_quat fh_quat_inverse(fh_quat rotation);
/* Blends the short way round: `from` at 0, `to` at 1. */
FH_API fh_quat fh_quat_blend(fh_quat from, fh_quat to, float share);
FH_API fh_vec3 fh_quat_rotate(fh_quat rotation, fh_vec3 vector);

#ifdef __cplusplus
}
#endif

#endif
