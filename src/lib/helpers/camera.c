#include "foothold/camera.h"

#include "foothold/query.h"
#include "geometry/vec.h"

#define QUARTER_TURN ((float)(FH_PI / 2))
#define LEVEL_SINE 1e-3F /* A heading that is closer than this to `up` says nothing about where to look. */
/* Of the radius. The pivot keeps this much more room than the camera, so that the second cast starts clear. */
#define PIVOT_MARGIN 0.02F

fh_camera fh_default_camera(void) {
    fh_camera_settings settings = {
        .up = {0, 1, 0},
        .height = 1.45F,
        .radius = 0.2F,
        .distance = 6,
        .min_pitch = (float)fh_radians(-80),
        .max_pitch = (float)fh_radians(60),
        .glide_time = 0.2F,
        .max_lag = 1.5F,
        .return_time = 0.3F,
        .mask = FH_ALL_LAYERS,
    };
    return (fh_camera){.settings = settings, .heading = {0, 0, 1}, .pitch = (float)fh_radians(-15)};
}

fh_camera fh_default_first_person_camera(void) {
    fh_camera camera = fh_default_camera();
    camera.settings.height = 1.58F;
    camera.settings.distance = 0;
    camera.settings.min_pitch = (float)fh_radians(-89);
    camera.settings.max_pitch = (float)fh_radians(89);
    camera.settings.glide_time = 0.08F;
    camera.settings.max_lag = 0.4F;
    camera.pitch = 0;
    return camera;
}

static bool is_length(float value) { return value >= 0 && value <= (float)FH_MAX_EXTENT; }
static bool is_time(float value) { return isfinite(value) && value >= 0; }
static bool is_direction(fh_vec3 v) { return isfinite(vec_length_squared(v)) && !vec_is_zero(vec_unit(v)); }

static bool is_in_world(fh_pos p) {
    return fabs(p.x) <= FH_MAX_COORDINATE && fabs(p.y) <= FH_MAX_COORDINATE && fabs(p.z) <= FH_MAX_COORDINATE;
}

static bool camera_is_valid(const fh_camera *camera) {
    const fh_camera_settings *s = &camera->settings;
    bool lengths = is_length(s->height) && is_length(s->radius) && is_length(s->distance) && is_length(s->max_lag);
    bool pitches = -QUARTER_TURN < s->min_pitch && s->min_pitch <= s->max_pitch && s->max_pitch < QUARTER_TURN;
    bool memory = !camera->following || (is_in_world(camera->feet) && isfinite(camera->lag) &&
                                         isfinite(camera->lag_speed) && is_length(camera->view.distance));
    return lengths && pitches && memory && is_time(s->glide_time) && is_time(s->return_time) && is_direction(s->up) &&
           isfinite(vec_length_squared(camera->heading)) && isfinite(camera->pitch);
}

static fh_vec3 level_heading(fh_vec3 heading, fh_vec3 up) {
    fh_vec3 level = vec_reject(vec_unit(heading), up);
    if (vec_length(level) < LEVEL_SINE) {
        level = vec_reject(fabsf(up.z) < fabsf(up.y) ? vec(0, 0, 1) : vec(0, 1, 0), up);
    }
    return vec_unit(level);
}

fh_result fh_camera_turn(fh_camera *camera, float yaw, float pitch) {
    if (camera == NULL) {
        return FH_ERROR_NULL;
    }
    if (!camera_is_valid(camera) || !isfinite(yaw) || !isfinite(pitch)) {
        return FH_ERROR_INVALID;
    }
    fh_vec3 up = vec_unit(camera->settings.up);
    camera->heading = fh_quat_rotate(fh_quat_from_axis_angle(up, (double)yaw), level_heading(camera->heading, up));
    camera->pitch = clamp_float(camera->pitch + pitch, camera->settings.min_pitch, camera->settings.max_pitch);
    return FH_OK;
}

/* The pivot hangs on a critically damped spring. This solves it exactly for feet that rise evenly through the frame,
 * so the frame rate changes nothing. */
static void glide(fh_camera *camera, double rise, double dt) {
    const fh_camera_settings *settings = &camera->settings;
    if (!camera->following || settings->glide_time == 0) {
        camera->lag = 0;
        camera->lag_speed = 0;
        return;
    }
    if (dt == 0) {
        return;
    }
    double stiffness = 2 / (double)settings->glide_time;
    double feet_speed = rise / dt;
    double steady_lag = -feet_speed * (double)settings->glide_time;
    double excess = (double)camera->lag - steady_lag;
    double growth = (double)camera->lag_speed - feet_speed + stiffness * excess;
    double decay = fh_exp(-stiffness * dt);
    double lag = steady_lag + (excess + growth * dt) * decay;
    camera->lag = clamp_float((float)lag, -settings->max_lag, settings->max_lag);
    camera->lag_speed = (float)(feet_speed + (growth - stiffness * (excess + growth * dt)) * decay);
}

/* The share of a move that a ball can make. */
static float free_share(const fh_world *world, uint32_t mask, fh_pos from, fh_vec3 move, float radius) {
    fh_filter filter = fh_default_filter();
    filter.mask = mask;
    filter.kinds = FH_QUERY_COLLIDERS;
    fh_hit hit;
    bool blocked = world != NULL && !vec_is_zero(move) &&
                   fh_world_cast_sphere(world, &(fh_sphere){from, radius}, move, &filter, &hit) == FH_OK;
    return blocked ? hit.share : 1;
}

static void aim(fh_camera *camera, fh_vec3 up) {
    camera->heading = level_heading(camera->heading, up);
    camera->pitch = clamp_float(camera->pitch, camera->settings.min_pitch, camera->settings.max_pitch);
    fh_camera_view *view = &camera->view;
    view->forward = vec_along(vec_scale(camera->heading, (float)fh_cos((double)camera->pitch)), up,
                              (float)fh_sin((double)camera->pitch));
    view->right = vec_cross(camera->heading, up);
    view->up = vec_cross(view->right, view->forward);
}

/* An obstacle takes distance at once, and it comes back gently. */
static float eased_distance(const fh_camera *camera, float room, float dt) {
    float held = camera->view.distance;
    if (!camera->following || room <= held || camera->settings.return_time == 0) {
        return room;
    }
    return room + (held - room) * (float)fh_exp((double)(-dt / camera->settings.return_time));
}

fh_result fh_camera_update(fh_camera *camera, const fh_world *world, fh_pos feet, float dt) {
    if (camera == NULL) {
        return FH_ERROR_NULL;
    }
    if (!camera_is_valid(camera) || !is_in_world(feet) || !is_time(dt)) {
        return FH_ERROR_INVALID;
    }
    const fh_camera_settings *settings = &camera->settings;
    fh_vec3 up = vec_unit(settings->up);
    aim(camera, up);
    glide(camera, pos_dot(pos_sub(feet, camera->feet), pos_of(up)), (double)dt);

    /* Only the inside of the character is known to be clear, so the way to the camera is cast from there. */
    fh_pos anchor = pos_offset(feet, vec_scale(up, settings->height));
    float pivot_radius = settings->radius * (1 + PIVOT_MARGIN);
    camera->lag *= free_share(world, settings->mask, anchor, vec_scale(up, camera->lag), pivot_radius);
    fh_pos pivot = pos_offset(anchor, vec_scale(up, camera->lag));
    fh_vec3 boom = vec_scale(camera->view.forward, -settings->distance);
    float room = settings->distance * free_share(world, settings->mask, pivot, boom, settings->radius);

    camera->view.distance = eased_distance(camera, room, dt);
    camera->view.position = pos_offset(pivot, vec_scale(camera->view.forward, -camera->view.distance));
    camera->feet = feet;
    camera->following = true;
    return FH_OK;
}
