/* Where objects are at a time, and how large. */
#ifndef SIM_MOTION_H
#define SIM_MOTION_H

#include "scene/scene.h"

fh_platform_motion object_motion(const struct scene_object *object);
/* Tick k ends at k / tick_rate seconds. A time between two ticks serves for drawing. */
fh_pose object_pose_at(const struct scene_object *object, double seconds);
fh_vec3 object_collider_scale(const struct scene_object *object);

#endif
