#include "sim/motion.h"

#include "model/vectors.h"

fh_platform_motion object_motion(const struct scene_object *object) {
    fh_platform_motion motion = object->motion;
    fh_pos turn = object->rotation;
    motion.home = (fh_pose){object->position,
                            position_is_zero(turn) ? fh_quat_identity() : fh_quat_from_euler(turn.x, turn.y, turn.z)};
    return motion;
}

fh_pose object_pose_at(const struct scene_object *object, double seconds) {
    fh_platform_motion motion = object_motion(object);
    fh_pose pose = motion.home;
    fh_platform_pose(&motion, seconds, &pose);
    return pose;
}

fh_vec3 object_collider_scale(const struct scene_object *object) {
    return (fh_vec3){object->scale.x * object->collider_scale.x, object->scale.y * object->collider_scale.y,
                     object->scale.z * object->collider_scale.z};
}
