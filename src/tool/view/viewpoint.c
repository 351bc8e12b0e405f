#include "view/viewpoint.h"

#include "foothold/clock.h"
#include "foothold/query.h"

#define DEFAULT_FOV_DEGREES 52
#define FIRST_PERSON_FOV_DEGREES 65
#define MIN_ZOOM 0.3F
#define MAX_ZOOM 3.0F
#define NEARLY_UPRIGHT 0.9999F /* As the cosine from `up`. */
#define LANDING_SPOT_SIZE 1.4F /* In the player's radii. */
#define LANTERN_FADE_TIME 0.7F /* s */
#define LEAN_TIME 0.15F        /* s for the camera to make up 63% of a change of up */
#define HANDS_OFF_TIME 2.0F    /* s after the user has turned the camera */
#define HEADINGS 16            /* That are tried in a bare level. */
/* These are in the player's heights. */
#define ROOF_REACH 12.0F
#define LANTERN_REACH 5.0F
#define OPEN_VIEW 12.0F
#define LANDING_REACH 20.0F
#define FADE_START 0.9F
#define FADE_END 0.45F
#define LEAST_FOCUS 3.3F
#define LEAST_HAZE 130.0F

#define FAR_IN_HAZES 2.0F /* Nothing shows through twice the haze's distance. */

static fh_pos fixed_target(const struct scene *scene) {
    return scene_gives(&scene->camera.section, "target") ? scene->camera.target : scene->spawns.items[0].position;
}

/* From the scene's camera to its target. Zero if it has no place of its own. */
static vec3s given_sight(const struct scene *scene) {
    bool placed = scene_gives(&scene->camera.section, "position");
    return placed ? offset_between(scene->camera.position, fixed_target(scene)) : glms_vec3_zero();
}

/* Scales the library's camera for the mode to the player. */
static void fit_camera(struct viewpoint *viewpoint) {
    bool first_person = viewpoint->mode == SCENE_CAMERA_FIRST_PERSON;
    fh_camera_settings settings = (first_person ? fh_default_first_person_camera() : fh_default_camera()).settings;
    fh_mover_settings usual = fh_default_mover_def().settings;
    float scale = viewpoint->body.height / usual.height;
    float given_distance = glms_vec3_norm(given_sight(viewpoint->scene));
    bool distance_given = !first_person && given_distance > 0 && viewpoint->scene->camera.mode == SCENE_CAMERA_FOLLOW;
    settings.up = viewpoint->body.up;
    settings.height *= viewpoint->height / usual.height;
    settings.radius *= fminf(scale, viewpoint->body.radius / usual.radius);
    settings.distance = viewpoint->zoom * (distance_given ? given_distance : settings.distance * scale);
    settings.max_lag *= scale;
    settings.min_pitch = viewpoint->is_replay ? glm_rad(-STEEPEST_REPLAY_DEGREES) : settings.min_pitch;
    settings.mask = viewpoint->body.mask;
    viewpoint->camera.settings = settings;
}

/* How far it is to a collider, or `reach` if that is less. */
static float clear_distance(const struct viewpoint *viewpoint, const fh_world *world, fh_pos from, fh_vec3 direction,
                            float reach) {
    fh_ray ray = fh_default_ray();
    ray.origin = from;
    ray.path = from_vec3s(glms_vec3_scale(to_vec3s(direction), reach));
    fh_filter filter = fh_default_filter();
    filter.mask = viewpoint->body.mask;
    filter.kinds = FH_QUERY_COLLIDERS;
    fh_hit hit;
    return fh_world_cast_ray(world, &ray, &filter, &hit) == FH_OK ? hit.distance : reach;
}

/* Nobody chose where to look in a bare level, so find room for the camera, and a view ahead of it. */
static void face_open_space(struct viewpoint *viewpoint, const fh_world *world, fh_pos feet) {
    fh_camera trial = viewpoint->camera;
    fh_pos pivot = moved_along(feet, viewpoint->body.up, trial.settings.height);
    float best = 0;
    for (int i = 0; i < HEADINGS; i++) {
        trial.following = false;
        fh_camera_update(&trial, world, feet, 0);
        float ahead = clear_distance(viewpoint, world, pivot, trial.heading, OPEN_VIEW * viewpoint->body.height);
        float openness = trial.view.distance * trial.view.distance * ahead;
        if (openness > best) {
            best = openness;
            viewpoint->camera.heading = trial.heading;
        }
        fh_camera_turn(&trial, 2 * (float)FH_PI / HEADINGS, 0);
    }
}

struct viewpoint viewpoint_start(const struct simulation *simulation) {
    const struct scene *scene = simulation->scene;
    fh_character_state player = {0};
    fh_character_settings settings = {0};
    fh_character_get_state(simulation->world, simulation->characters[0], &player);
    fh_character_get_settings(simulation->world, simulation->characters[0], &settings);
    struct viewpoint viewpoint = {
        .scene = scene, .mode = scene->camera.mode, .body = settings.mover, .height = player.height, .zoom = 1};
    viewpoint.body.up = from_vec3s(glms_vec3_normalize(to_vec3s(settings.mover.up)));
    viewpoint.camera =
        viewpoint.mode == SCENE_CAMERA_FIRST_PERSON ? fh_default_first_person_camera() : fh_default_camera();
    viewpoint.camera.heading = player.facing;
    vec3s sight = glms_vec3_normalize(given_sight(scene));
    if (glms_vec3_norm(sight) > 0) {
        viewpoint.camera.heading = from_vec3s(sight);
        viewpoint.camera.pitch = asinf(glm_clamp(glms_vec3_dot(sight, to_vec3s(viewpoint.body.up)), -1, 1));
    }
    fit_camera(&viewpoint);
    if (scene->bare_model) {
        face_open_space(&viewpoint, simulation->world, player.position);
    }
    viewpoint_follow(&viewpoint, simulation->world, player.position, 0);
    viewpoint.chosen_pitch = viewpoint.camera.pitch;
    return viewpoint;
}

void viewpoint_inherit(struct viewpoint *viewpoint, const struct viewpoint *old) {
    const struct scene_camera *was = &old->scene->camera;
    const struct scene_camera *now = &viewpoint->scene->camera;
    if (was->mode == now->mode && glms_vec3_norm(offset_between(was->position, now->position)) == 0 &&
        glms_vec3_norm(offset_between(was->target, now->target)) == 0) {
        viewpoint->mode = old->mode;
        viewpoint->zoom = old->zoom;
        viewpoint->chosen_pitch = old->chosen_pitch;
        viewpoint->camera = old->camera;
        fit_camera(viewpoint);
    }
}

void viewpoint_next_mode(struct viewpoint *viewpoint) {
    bool has_fixed = viewpoint->scene->camera.mode == SCENE_CAMERA_FIXED;
    if (viewpoint->mode == SCENE_CAMERA_FOLLOW) {
        viewpoint->mode = SCENE_CAMERA_FIRST_PERSON;
    } else {
        bool to_fixed = viewpoint->mode == SCENE_CAMERA_FIRST_PERSON && has_fixed;
        viewpoint->mode = to_fixed ? SCENE_CAMERA_FIXED : SCENE_CAMERA_FOLLOW;
    }
    fit_camera(viewpoint);
}

void viewpoint_look(struct viewpoint *viewpoint, struct look look) {
    if (viewpoint->mode != SCENE_CAMERA_FIXED) {
        viewpoint->zoom = glm_clamp(viewpoint->zoom * look.zoom, MIN_ZOOM, MAX_ZOOM);
        fit_camera(viewpoint);
        fh_camera_turn(&viewpoint->camera, look.yaw, look.pitch);
        if (look.yaw != 0 || look.pitch != 0) {
            viewpoint->chosen_pitch = viewpoint->camera.pitch;
            viewpoint->hands_off = HANDS_OFF_TIME;
        }
    }
}

void viewpoint_lean(struct viewpoint *viewpoint, const struct actor_pose *player, float seconds) {
    float share = viewpoint->camera.following ? 1 - expf(-seconds / LEAN_TIME) : 1;
    fh_quat lean = fh_quat_blend(fh_quat_identity(), fh_quat_between(viewpoint->body.up, player->up), share);
    viewpoint->body.up = vector_unit(fh_quat_rotate(lean, viewpoint->body.up));
    viewpoint->camera.heading = fh_quat_rotate(lean, viewpoint->camera.heading);
    viewpoint->height = player->height;
    fit_camera(viewpoint);
}

static fh_camera_view fixed_view(const struct viewpoint *viewpoint) {
    vec3s up = glms_vec3_normalize(to_vec3s(viewpoint->scene->characters.items[0].def.settings.mover.up));
    vec3s sight = given_sight(viewpoint->scene);
    if (glms_vec3_norm(sight) == 0) {
        sight = glms_vec3_scale((vec3s){{0, -3, -6}}, viewpoint->body.height);
    }
    vec3s forward = glms_vec3_normalize(sight);
    if (fabsf(glms_vec3_dot(forward, up)) > NEARLY_UPRIGHT) {
        /* Looking straight down still needs a top for the picture, and a way for W to go. */
        vec3s ahead = fabsf(up.z) < NEARLY_UPRIGHT ? (vec3s){{0, 0, -1}} : (vec3s){{0, 1, 0}};
        forward = glms_vec3_normalize(glms_vec3_muladds(ahead, 1 - NEARLY_UPRIGHT, forward));
    }
    vec3s right = glms_vec3_crossn(forward, up);
    return (fh_camera_view){.position = moved_along(fixed_target(viewpoint->scene), from_vec3s(sight), -1),
                            .forward = from_vec3s(forward),
                            .right = from_vec3s(right),
                            .up = from_vec3s(glms_vec3_cross(right, forward)),
                            .distance = glms_vec3_norm(sight)};
}

static void place_landing_spot(struct viewpoint *viewpoint, const fh_world *world, fh_pos feet) {
    const fh_mover_settings *body = &viewpoint->body;
    fh_vec3 down = from_vec3s(glms_vec3_negate(to_vec3s(body->up)));
    fh_pos inside = moved_along(feet, body->up, body->radius);
    float reach = LANDING_REACH * body->height;
    float drop = clear_distance(viewpoint, world, inside, down, reach);
    viewpoint->landing_spot =
        (struct landing_spot){moved_along(inside, down, drop), drop < reach ? LANDING_SPOT_SIZE * body->radius : 0};
}

/* A bare level has no light of its own, so under a roof the player brings one. */
static void carry_lantern(struct viewpoint *viewpoint, const fh_world *world, fh_pos feet, float seconds) {
    const fh_mover_settings *body = &viewpoint->body;
    struct lantern *lantern = &viewpoint->lantern;
    fh_pos middle = moved_along(feet, body->up, body->height / 2);
    float reach = ROOF_REACH * body->height;
    bool lit = viewpoint->scene->bare_model && clear_distance(viewpoint, world, middle, body->up, reach) < reach;
    float kept = lantern->reach > 0 ? expf(-seconds / LANTERN_FADE_TIME) : 0;
    const fh_camera_view *view = &viewpoint->camera.view;
    *lantern = (struct lantern){moved_along(fh_pos_blend(middle, view->position, 0.5F), body->up, body->height / 2),
                                LANTERN_REACH * body->height, glm_lerp(lit ? 1 : 0, lantern->brightness, kept)};
}

void viewpoint_follow(struct viewpoint *viewpoint, const fh_world *world, fh_pos feet, float seconds) {
    if (viewpoint->mode == SCENE_CAMERA_FIXED) {
        viewpoint->camera.view = fixed_view(viewpoint);
        viewpoint->camera.following = false;
    } else {
        fh_camera_update(&viewpoint->camera, world, feet, seconds);
    }
    place_landing_spot(viewpoint, world, feet);
    carry_lantern(viewpoint, world, feet, seconds);
}

float viewpoint_player_opacity(const struct viewpoint *viewpoint) {
    float heights = viewpoint->camera.view.distance / viewpoint->body.height;
    return viewpoint->mode == SCENE_CAMERA_FIXED ? 1 : glm_smoothstep(FADE_END, FADE_START, heights);
}

void viewpoint_compose(const struct viewpoint *viewpoint, float aspect, float extent, struct frame *frame) {
    const struct scene_camera *given = &viewpoint->scene->camera;
    const fh_camera *camera = &viewpoint->camera;
    float fov = glm_rad(viewpoint->mode == SCENE_CAMERA_FIRST_PERSON ? FIRST_PERSON_FOV_DEGREES : DEFAULT_FOV_DEGREES);
    fov = scene_gives(&given->section, "fov") ? given->fov : fov;
    float watched = viewpoint->mode == SCENE_CAMERA_FIXED ? camera->view.distance : camera->settings.distance;
    frame->focus_distance = fmaxf(watched, LEAST_FOCUS * viewpoint->body.height);
    frame->haze_distance = fmaxf(LEAST_HAZE * viewpoint->body.height, extent) + 2 * watched;
    frame->landing_spot = viewpoint->landing_spot;
    frame->lantern = viewpoint->lantern;
    frame->up = viewpoint->body.up;
    frame->max_slope = viewpoint->body.max_slope;
    /* The near plane's corners touch the ball that the camera keeps clear. */
    float corner = hypotf(1, tanf(fov / 2) * hypotf(1, aspect));
    frame->lens =
        (struct lens){camera->view, fov, aspect, camera->settings.radius / corner, FAR_IN_HAZES * frame->haze_distance};
}
