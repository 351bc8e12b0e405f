/* Only exactly rounded operations and the library's own trigonometry are used here,
 * so that a pose has the same bits on every platform. */
#include "sim/motion.h"

#include "model/vectors.h"

#include <math.h>

/* From 0 at home to 1 at the far end. */
static double shuttle_share(const struct scene_motion *motion, double seconds) {
    if (seconds <= motion->delay || position_is_zero(motion->travel)) {
        return 0;
    }
    double leg = motion->travel_time + motion->pause;
    double phase = fmod(seconds - motion->delay, 2 * leg);
    return phase < leg ? fmin(phase / motion->travel_time, 1) : fmax(1 - (phase - leg) / motion->travel_time, 0);
}

struct object_pose object_pose_at(const struct scene_object *object, double seconds) {
    const struct scene_motion *motion = &object->motion;
    double share = shuttle_share(motion, seconds);
    struct object_pose pose = {
        {object->position.x + motion->velocity.x * seconds + motion->travel.x * share,
         object->position.y + motion->velocity.y * seconds + motion->travel.y * share,
         object->position.z + motion->velocity.z * seconds + motion->travel.z * share},
        position_is_zero(object->rotation)
            ? fh_quat_identity()
            : fh_quat_from_euler(object->rotation.x, object->rotation.y, object->rotation.z),
    };
    fh_pos spin = motion->spin;
    double rate = sqrt(spin.x * spin.x + spin.y * spin.y + spin.z * spin.z);
    if (rate > 0) {
        fh_vec3 axis = {(float)(spin.x / rate), (float)(spin.y / rate), (float)(spin.z / rate)};
        /* Two turns bring a quaternion back to itself. */
        double angle = fmod(rate * seconds, 4 * FH_PI);
        pose.rotation = fh_quat_multiply(fh_quat_from_axis_angle(axis, angle), pose.rotation);
    }
    return pose;
}

fh_vec3 object_collider_scale(const struct scene_object *object) {
    return (fh_vec3){object->scale.x * object->collider_scale.x, object->scale.y * object->collider_scale.y,
                     object->scale.z * object->collider_scale.z};
}
