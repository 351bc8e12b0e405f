#include "view/render/sun.h"

#define DEFAULT_DIRECTION ((vec3s){{-0.5F, 0.75F, 0.43F}})
#define DEFAULT_COLOR ((fh_vec3){1, 0.95F, 0.85F})
#define DEFAULT_INTENSITY 2.5F
#define DEFAULT_MAP_SIZE 1536
#define DRAFT_MAP_SIZE 768
#define NEARLY_UPRIGHT 0.99F /* As the cosine from +Y. */
#define FINE_REACH 1.8F      /* The fine volume's half width, in focus distances. */
#define COARSE_REACH 7.0F
#define DRAFT_REACH 2.6F

static vec3s sun_direction(const struct scene_sun *sun) {
    vec3s offset = offset_between(sun->target, sun->position);
    bool given = scene_gives(&sun->section, "position") && glms_vec3_norm(offset) > 0;
    return glms_vec3_normalize(given ? offset : DEFAULT_DIRECTION);
}

/* Looks along the light from an offset from the eye. */
static mat4s sun_view(const struct sun *sun, vec3s from) {
    vec3s up = fabsf(sun->direction.y) < NEARLY_UPRIGHT ? (vec3s){{0, 1, 0}} : (vec3s){{0, 0, -1}};
    return glms_look(from, glms_vec3_negate(sun->direction), up);
}

static void add_volume(struct sun *sun, vec3s from, float reach, float near_plane, float far_plane) {
    mat4s projection = glms_ortho(-reach, reach, -reach, reach, near_plane, far_plane);
    sun->volumes[sun->volume_count] = glms_mat4_mul(projection, sun_view(sun, from));
    sun->texel_sizes[sun->volume_count] = 2 * reach / (float)sun->map_size;
    sun->volume_count++;
}

/* A volume that moves by whole texels keeps the edges of its shadows from crawling. */
static fh_pos snap_to_texels(const struct sun *sun, fh_pos centre, double texel_size) {
    mat4s view = sun_view(sun, glms_vec3_zero());
    for (int row = 0; row < 2; row++) {
        fh_vec3 axis = {view.raw[0][row], view.raw[1][row], view.raw[2][row]};
        double along = centre.x * axis.x + centre.y * axis.y + centre.z * axis.z;
        centre = moved_along(centre, axis, -remainder(along, texel_size));
    }
    return centre;
}

static void fit_volume(struct sun *sun, const fh_camera_view *eye, float reach) {
    /* Little behind the eye is ever seen. */
    fh_pos centre = moved_along(eye->position, eye->forward, 0.7 * reach);
    centre = snap_to_texels(sun, centre, 2.0 * reach / sun->map_size);
    add_volume(sun, offset_between(eye->position, centre), reach, -2 * reach, 2 * reach);
}

static void place_volume(struct sun *sun, const struct frame *frame) {
    const struct scene_sun *given = &frame->scene->sun;
    fh_pos from = given->position;
    if (!scene_gives(&given->section, "position")) {
        from = moved_along(given->target, from_vec3s(sun->direction), given->size);
    }
    float far_plane = given->far_plane;
    if (!scene_gives(&given->section, "far")) {
        far_plane = given->near_plane + glms_vec3_norm(offset_between(from, given->target)) + given->size;
    }
    add_volume(sun, offset_between(frame->lens.view.position, from), given->size / 2, given->near_plane, far_plane);
}

struct sun sun_for_frame(const struct frame *frame, int max_map_size) {
    const struct scene_sun *given = &frame->scene->sun;
    fh_vec3 color = scene_gives(&given->section, "color") ? given->color : DEFAULT_COLOR;
    float intensity = scene_gives(&given->section, "intensity") ? given->intensity : DEFAULT_INTENSITY;
    int map_size = scene_gives(&given->section, "shadow_map") ? given->shadow_map
                   : frame->draft                             ? DRAFT_MAP_SIZE
                                                              : DEFAULT_MAP_SIZE;
    struct sun sun = {
        .direction = sun_direction(given),
        .light = glms_vec3_scale(to_vec3s(color), intensity / (float)FH_PI),
        .map_size = map_size < max_map_size ? map_size : max_map_size,
        .fitted = !scene_gives(&given->section, "size"),
    };
    if (sun.fitted && frame->draft) {
        fit_volume(&sun, &frame->lens.view, DRAFT_REACH * frame->focus_distance);
    } else if (sun.fitted) {
        fit_volume(&sun, &frame->lens.view, FINE_REACH * frame->focus_distance);
        fit_volume(&sun, &frame->lens.view, COARSE_REACH * frame->focus_distance);
    } else {
        place_volume(&sun, frame);
    }
    return sun;
}
