/* A camera that follows a character or looks through its eyes, and input that is relative to it.
 *
 * Each frame: turn the camera by the mouse or stick, then update it with the place where the character is drawn.
 * It only reads the world, so it has no effect on a replay. */
#ifndef FOOTHOLD_CAMERA_H
#define FOOTHOLD_CAMERA_H

#include "foothold/world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The defaults suit the default character. They may be changed at any time. */
typedef struct fh_camera_settings {
    fh_vec3 up;   /* 0 1 0. The character's. */
    float height; /* 1.45 m from the feet to the pivot, which the camera orbits and looks at. */
    /* 0.2 m, which it keeps from all colliders. A ball of this radius at `height` should fit inside the character,
     * and the corners of your near plane inside that ball. */
    float radius;
    float distance;    /* 6 m behind the pivot when nothing is in the way. 0 is first person. */
    float min_pitch;   /* -80 degrees, in radians. Negative looks down. Both lie short of a quarter turn. */
    float max_pitch;   /* 60 degrees, in radians. */
    float glide_time;  /* 0.2 s by which the pivot's height trails the character's, so that stairs become a slope. */
    float max_lag;     /* 1.5 m. The furthest that it trails. */
    float return_time; /* 0.3 s to win back 63% of the distance that an obstacle took. 0 is instant. */
    uint32_t mask;     /* FH_ALL_LAYERS. The colliders that it keeps out of. Characters never block it. */
} fh_camera_settings;

/* Where to draw from. The three directions are of length 1, and at right angles. */
typedef struct fh_camera_view {
    fh_pos position;
    fh_vec3 forward, right, up;
    float distance; /* From the pivot. Hide the character when this is small. */
} fh_camera_view;

/* Plain data. */
typedef struct fh_camera {
    fh_camera_settings settings;
    fh_vec3 heading;     /* 0 0 1. Where it looks, before the pitch. The part along `up` is dropped. */
    float pitch;         /* -15 degrees, in radians. */
    fh_camera_view view; /* As of the last update. */
    /* What one update leaves for the next. */
    bool following; /* false. Clear it after a teleport, and the next update cuts to the new place. */
    fh_pos feet;
    float lag, lag_speed; /* The pivot's offset along `up`, and its own speed along it. */
} fh_camera;

/* A stick's tilt, or the sum of four keys. */
typedef struct fh_stick {
    float right, forward;
} fh_stick;

FH_API fh_camera fh_default_camera(void);
/* At eye height, with no distance, a short glide, and the whole range of pitch. */
FH_API fh_camera fh_default_first_person_camera(void);
/* Adds to the angles. A positive yaw turns left, as a character's does, and a positive pitch looks up. */
FH_API fh_result fh_camera_turn(fh_camera *camera, float yaw, float pitch);
/* Sets `view`, for a frame of `dt` seconds. With a null world nothing is in the way. */
FH_API fh_result fh_camera_update(fh_camera *camera, const fh_world *world, fh_pos feet, float dt);

/* The `move` for a character's input: level, and no longer than 1. It takes any camera's forward and the character's
 * up. If the two are in line, or a value is not finite, the move is zero. */
FH_API fh_vec3 fh_camera_relative_move(fh_vec3 forward, fh_vec3 up, fh_stick stick);
/* Zero within `dead_zone` of the centre, and from there rising evenly to a length of 1, in the same direction. */
FH_API fh_stick fh_stick_apply_dead_zone(fh_stick stick, float dead_zone);

#ifdef __cplusplus
}
#endif

#endif
