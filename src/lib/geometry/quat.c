#include "geometry/vec.h"

/* Directions whose halfway vector is shorter than this count as opposite. */
#define OPPOSITE_TOLERANCE 1e-6F

static fh_quat quat_from_parts(fh_vec3 axis, float w) { return (fh_quat){axis.x, axis.y, axis.z, w}; }
static fh_vec3 quat_axis(fh_quat q) { return vec(q.x, q.y, q.z); }
static float quat_dot(fh_quat a, fh_quat b) { return vec_dot(quat_axis(a), quat_axis(b)) + a.w * b.w; }

static fh_quat quat_unit(fh_quat q) {
    float squared = quat_dot(q, q);
    if (!(squared > NO_LENGTH_SQUARED)) {
        return fh_quat_identity();
    }
    float length = sqrtf(squared);
    return (fh_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

fh_quat fh_quat_identity(void) { return (fh_quat){0, 0, 0, 1}; }

fh_quat fh_quat_from_axis_angle(fh_vec3 axis, double angle) {
    double length = sqrt(pos_dot(pos_of(axis), pos_of(axis)));
    if (length == 0) {
        return fh_quat_identity();
    }
    return quat_from_parts(vec_of(pos_scale(pos_of(axis), fh_sin(angle / 2) / length)), (float)fh_cos(angle / 2));
}

fh_quat fh_quat_from_euler(double x, double y, double z) {
    fh_quat about_x = fh_quat_from_axis_angle(vec(1, 0, 0), x);
    fh_quat about_y = fh_quat_from_axis_angle(vec(0, 1, 0), y);
    return fh_quat_multiply(fh_quat_from_axis_angle(vec(0, 0, 1), z), fh_quat_multiply(about_y, about_x));
}

fh_quat fh_quat_between(fh_vec3 from, fh_vec3 to) {
    from = vec_unit(from);
    to = vec_unit(to);
    if (vec_is_zero(from) || vec_is_zero(to)) {
        return fh_quat_identity();
    }
    /* Through the halfway vector, and w from its length, so that nearly opposite directions stay exact. */
    fh_vec3 halfway = vec_add(from, to);
    if (vec_length(halfway) < OPPOSITE_TOLERANCE) {
        fh_vec3 other = fabsf(from.z) < 0.5F ? vec(0, 0, 1) : vec(0, 1, 0);
        return quat_from_parts(vec_unit(vec_reject(other, from)), 0);
    }
    return quat_unit(quat_from_parts(vec_cross(from, halfway), vec_length_squared(halfway) / 2));
}

fh_quat fh_quat_multiply(fh_quat second, fh_quat first) {
    fh_vec3 a = quat_axis(second);
    fh_vec3 b = quat_axis(first);
    return quat_from_parts(vec_add(vec_along(vec_scale(b, second.w), a, first.w), vec_cross(a, b)),
                           second.w * first.w - vec_dot(a, b));
}

fh_quat fh_quat_inverse(fh_quat rotation) { return quat_from_parts(vec_neg(quat_axis(rotation)), rotation.w); }

fh_quat fh_quat_blend(fh_quat from, fh_quat to, float share) {
    float kept = 1 - share;
    float taken = quat_dot(from, to) < 0 ? -share : share;
    return quat_unit(quat_from_parts(vec_along(vec_scale(quat_axis(from), kept), quat_axis(to), taken),
                                     from.w * kept + to.w * taken));
}

fh_vec3 fh_quat_rotate(fh_quat rotation, fh_vec3 vector) {
    fh_vec3 axis = quat_axis(rotation);
    fh_vec3 twice = vec_scale(vec_cross(axis, vector), 2);
    return vec_add(vec_along(vector, twice, rotation.w), vec_cross(axis, twice));
}

exact_rotation fh_rotation_of(fh_quat rotation) {
    double x = (double)rotation.x;
    double y = (double)rotation.y;
    double z = (double)rotation.z;
    double w = (double)rotation.w;
    double s = 2 / (x * x + y * y + z * z + w * w);
    return (exact_rotation){{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
                             {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
                             {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}}};
}
