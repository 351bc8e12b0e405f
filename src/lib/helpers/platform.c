/* Only exactly rounded operations and the library's own trigonometry are used here. */
#include "foothold/platform.h"

#include "core/check.h"
#include "geometry/vec.h"

#define MOST_TRIPS 8
#define IN_STEP 1e-3 /* turns. A spin this near to whole turns is in step with the travel. */

fh_platform_motion fh_default_platform_motion(void) {
    return (fh_platform_motion){.home.rotation = fh_quat_identity(), .travel_time = 1};
}

static bool is_nothing(fh_pos a) { return pos_equal(a, (fh_pos){0, 0, 0}); }

static bool is_finite_pos(fh_pos a) { return isfinite(pos_dot(a, a)); }

static bool motion_is_sound(const fh_platform_motion *motion) {
    bool timed = motion->travel_time > 0 && motion->pause >= 0 && motion->delay >= 0 &&
                 isfinite(2 * (motion->travel_time + motion->pause) + motion->delay);
    return (timed || is_nothing(motion->travel)) && is_finite_pos(motion->home.position) &&
           fh_check_rotation(NULL, "", motion->home.rotation) && is_finite_pos(motion->velocity) &&
           is_finite_pos(motion->spin) && is_finite_pos(motion->travel);
}

/* From 0 at home to 1 at the far end. */
static double travel_share(const fh_platform_motion *motion, double seconds) {
    if (is_nothing(motion->travel) || seconds <= motion->delay) {
        return 0;
    }
    double leg = motion->travel_time + motion->pause;
    double phase = fmod(seconds - motion->delay, 2 * leg);
    return phase < leg ? min_double(phase / motion->travel_time, 1)
                       : max_double(1 - (phase - leg) / motion->travel_time, 0);
}

fh_result fh_platform_pose(const fh_platform_motion *motion, double seconds, fh_pose *pose) {
    if (!motion || !pose) {
        return FH_ERROR_NULL;
    }
    fh_pos spin = motion->spin;
    double rate = sqrt(pos_dot(spin, spin));
    if (!motion_is_sound(motion) || !isfinite(seconds) || !isfinite(rate * seconds)) {
        return FH_ERROR_INVALID;
    }
    fh_pose posed = motion->home;
    posed.position = pos_add(pos_add(posed.position, pos_scale(motion->velocity, seconds)),
                             pos_scale(motion->travel, travel_share(motion, seconds)));
    if (rate > 0) {
        fh_vec3 axis = vec_of((fh_pos){spin.x / rate, spin.y / rate, spin.z / rate});
        /* Two turns bring a quaternion back to itself. */
        double angle = fmod(rate * seconds, 4 * FH_PI);
        posed.rotation = fh_quat_multiply(fh_quat_from_axis_angle(axis, angle), posed.rotation);
    }
    *pose = posed;
    return FH_OK;
}

double fh_platform_period(const fh_platform_motion *motion) {
    if (!motion || !motion_is_sound(motion) || !is_nothing(motion->velocity)) {
        return 0;
    }
    double turns = sqrt(pos_dot(motion->spin, motion->spin)) / (2 * FH_PI); /* a second */
    double trip = is_nothing(motion->travel) ? 0 : 2 * (motion->travel_time + motion->pause);
    if (trip == 0 || turns == 0) {
        return turns == 0 ? trip : 1 / turns;
    }
    for (int trips = 1; trips < MOST_TRIPS; trips++) {
        double turned = trips * trip * turns;
        if (turned > 0.5 && fabs(turned - floor(turned + 0.5)) < IN_STEP) {
            return trips * trip;
        }
    }
    return max_double(MOST_TRIPS * trip, 1 / turns);
}
