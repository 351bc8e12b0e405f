#include "view/costume.h"

#include "model/matrix.h"
#include "scene/parse.h"

#include <string.h>

struct extent {
    struct bounds bounds;
    fh_vec3 centre; /* The mean of the vertices, which follows the body whichever bone carries it. */
};

/* Turned, but not scaled. */
static struct extent measure(const struct costume *costume, struct clip_layer layer) {
    const struct model *model = costume->model->model;
    struct pose *pose = &costume->model->pose;
    pose_evaluate(pose, model, &(struct clip_blend){{layer}});
    struct extent extent = {bounds_empty(), {0, 0, 0}};
    float count = 0;
    for (size_t i = 0; i < model->parts.count; i++) {
        const struct model_part *part = &model->parts.items[i];
        for (size_t vertex = 0; vertex < model->meshes.items[part->mesh].positions.count; vertex++) {
            fh_vec3 at = fh_quat_rotate(costume->turn, pose_position(pose, model, part, vertex));
            bounds_add(&extent.bounds, at);
            extent.centre = vector_along(extent.centre, vector_along(at, extent.centre, -1), 1 / ++count);
        }
    }
    return extent;
}

/* Only a climb travels upward. In any other clip, a rise or a crouch is part of the pose. */
static fh_vec3 travel_of(const struct costume *costume, fh_animation animation) {
    int clip = costume->clips[animation];
    fh_vec3 start = measure(costume, (struct clip_layer){clip, 0, 1}).centre;
    fh_vec3 end = measure(costume, (struct clip_layer){clip, 1, 1}).centre;
    fh_vec3 travel = vector_scale(vector_along(end, start, -1), costume->scale);
    travel.y = animation == FH_ANIMATION_CLIMB ? travel.y : 0;
    return travel;
}

struct costume costume_fit(struct gpu_model *model, const struct scene *scene, const struct scene_character *character,
                           struct report *report) {
    fh_pos angles = character->model_rotation;
    struct costume costume = {.model = model,
                              .turn = fh_quat_from_euler(angles.x, angles.y, angles.z),
                              .scale = character->model_scale,
                              .offset = character->model_offset};
    const fh_mover_settings *capsule = &character->def.settings.mover;
    memcpy(costume.clips, character->clips, sizeof costume.clips);
    if (character->model == NULL) {
        scene_choose_clips(scene, character, model->model, costume.clips, report);
    }
    if (costume.scale == 0) {
        struct bounds rest = measure(&costume, (struct clip_layer){0}).bounds;
        costume.scale = rest.upper.y > rest.lower.y ? capsule->height / (rest.upper.y - rest.lower.y) : 1;
        costume.offset.y -= rest.lower.y * costume.scale;
    }
    for (int i = 0; character->clips_in_place && i < SCENE_CLIP_COUNT; i++) {
        costume.travels[i] = travel_of(&costume, (fh_animation)i);
    }
    if (character->model != NULL && !scene_gives(&character->section, "clips_in_place")) {
        float travel = vector_length(travel_of(&costume, FH_ANIMATION_RUN));
        if (travel > capsule->radius) {
            report_warning(report, scene_place(scene, &character->section, "model"),
                           "the run clip carries the model %.2g m from its capsule; add clips_in_place = true", travel);
        }
    }
    return costume;
}

fh_vec3 costume_offset(const struct costume *costume, const struct clip_blend *clips) {
    fh_vec3 offset = costume->offset;
    for (int i = 0; i < SCENE_CLIP_COUNT; i++) {
        offset = vector_along(offset, costume->travels[i], -clips->layers[i].phase * clips->layers[i].weight);
    }
    return offset;
}
