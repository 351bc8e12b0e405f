#include "foothold/camera.h"

#include "geometry/vec.h"

#define IN_LINE_SINE 1e-5F /* Two directions that are closer than this have no plane between them. */

fh_vec3 fh_camera_relative_move(fh_vec3 forward, fh_vec3 up, fh_stick stick) {
    fh_vec3 unit_up = vec_unit(up);
    fh_vec3 across = vec_cross(vec_unit(forward), unit_up);
    fh_vec3 right = vec_unit(across);
    fh_vec3 move = vec_along(vec_scale(right, stick.right), vec_cross(unit_up, right), stick.forward);
    bool usable = vec_length(across) > IN_LINE_SINE && isfinite(vec_length_squared(move));
    return usable ? vec_shorten(move, 1) : vec_zero();
}

fh_stick fh_stick_apply_dead_zone(fh_stick stick, float dead_zone) {
    float tilt = vec_length(vec(stick.right, stick.forward, 0));
    float zone = max_float(dead_zone, 0);
    if (!isfinite(tilt) || tilt <= zone || zone >= 1) {
        return (fh_stick){0, 0};
    }
    float scale = (min_float(tilt, 1) - zone) / (1 - zone) / tilt;
    return (fh_stick){stick.right * scale, stick.forward * scale};
}
