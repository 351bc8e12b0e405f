#include "view/framing.h"

#include "foothold/query.h"

#define HEADINGS 16
#define ROOMY 0.6F      /* The share of its distance with which the camera is content. */
#define CRAMPED 1.2F    /* heights of the player. From nearer it cuts to a better view, before the player fades. */
#define SWING_TIME 0.3F /* s in which it makes 63% of a swing */
/* What a view loses for each radian, where one with room gains 1. */
#define SWING_COST 0.08F
#define TILT_COST 0.15F
#define HIDDEN_LEGS_COST 0.4F /* So it begins to swing before it loses the body. */
/* Shares of the player's height. */
#define MIDDLE 0.5F
#define SHINS 0.1F

/* Degrees. The last looks down a shaft. */
static const float PITCHES[] = {-35, -55, -75, -STEEPEST_REPLAY_DEGREES};

struct swing {
    float yaw, pitch; /* From the camera's own. */
    float room, score;
};

/* The camera as it would be at once after a turn. */
static fh_camera turned(const struct viewpoint *viewpoint, const fh_world *world, float yaw, float pitch) {
    fh_camera camera = viewpoint->camera;
    camera.settings.return_time = 0;
    fh_camera_turn(&camera, yaw, pitch);
    fh_camera_update(&camera, world, camera.feet, 0);
    camera.settings = viewpoint->camera.settings;
    return camera;
}

static fh_ray sight_of(const struct viewpoint *viewpoint, const fh_camera_view *view, fh_pos feet, float part) {
    fh_pos seen = moved_along(feet, viewpoint->body.up, part * viewpoint->height);
    return (fh_ray){.origin = view->position, .path = vector_between(view->position, seen)};
}

static bool is_clear(const struct viewpoint *viewpoint, const fh_world *world, fh_ray sight) {
    fh_filter filter = {.mask = viewpoint->body.mask, .kinds = FH_QUERY_COLLIDERS};
    fh_hit hit;
    return fh_world_cast_ray(world, &sight, &filter, &hit) != FH_OK;
}

/* The camera keeps clear only a line to a point that lags behind the head, so the rim of a hole may hide the body. */
static float room_of(const struct viewpoint *viewpoint, const fh_world *world, const fh_camera *camera, float part) {
    return is_clear(viewpoint, world, sight_of(viewpoint, &camera->view, camera->feet, part)) ? camera->view.distance
                                                                                              : 0;
}

static void try_swing(const struct viewpoint *viewpoint, const fh_world *world, float yaw, float pitch,
                      struct swing *best) {
    const fh_camera *camera = &viewpoint->camera;
    struct swing swing = {.yaw = yaw, .pitch = pitch - camera->pitch};
    swing.score = 1 - SWING_COST * hypotf(yaw, swing.pitch) - TILT_COST * fabsf(pitch - viewpoint->chosen_pitch);
    if (swing.score > best->score) {
        fh_camera swung = turned(viewpoint, world, yaw, swing.pitch);
        swing.room = room_of(viewpoint, world, &swung, MIDDLE);
        swing.score -= room_of(viewpoint, world, &swung, SHINS) > 0 ? 0 : HIDDEN_LEGS_COST;
        swing.score -= fmaxf(1 - swing.room / (ROOMY * camera->settings.distance), 0);
        *best = swing.score > best->score ? swing : *best;
    }
}

void framing_find_room(struct viewpoint *viewpoint, const fh_world *world, float seconds) {
    fh_camera *camera = &viewpoint->camera;
    if (viewpoint->mode != SCENE_CAMERA_FOLLOW || viewpoint->hands_off > 0) {
        viewpoint->hands_off -= seconds;
        return;
    }
    struct swing best = {.score = -INFINITY};
    try_swing(viewpoint, world, 0, camera->pitch, &best);
    float room = best.room;
    for (int i = 0; i < HEADINGS; i++) {
        int steps_aside = i % 2 ? (i + 1) / 2 : -i / 2;
        float yaw = 2 * (float)FH_PI * (float)steps_aside / HEADINGS;
        try_swing(viewpoint, world, yaw, viewpoint->chosen_pitch, &best);
        for (size_t k = 0; k < COUNT_OF(PITCHES); k++) {
            try_swing(viewpoint, world, yaw, glm_rad(PITCHES[k]), &best);
        }
    }
    float share = 1 - expf(-seconds / SWING_TIME);
    fh_camera swung = turned(viewpoint, world, share * best.yaw, share * best.pitch);
    float swung_room = room_of(viewpoint, world, &swung, MIDDLE);
    if (fminf(room, swung_room) < CRAMPED * viewpoint->body.height && best.room > swung_room) {
        *camera = turned(viewpoint, world, best.yaw, best.pitch);
    } else {
        fh_camera_turn(camera, share * best.yaw, share * best.pitch);
        fh_camera_update(camera, world, camera->feet, 0);
    }
}

bool framing_shows_player(const struct viewpoint *viewpoint, const fh_world *world, fh_pos feet, float aspect) {
    struct frame frame = {0};
    viewpoint_compose(viewpoint, aspect, 0, &frame);
    const fh_camera_view *view = &viewpoint->camera.view;
    fh_ray ray = sight_of(viewpoint, view, feet, MIDDLE);
    float half_height = vector_dot(ray.path, view->forward) * tanf(frame.lens.fov / 2);
    return fabsf(vector_dot(ray.path, view->up)) < half_height &&
           fabsf(vector_dot(ray.path, view->right)) < aspect * half_height && is_clear(viewpoint, world, ray);
}
