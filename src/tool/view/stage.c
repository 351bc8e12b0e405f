#include "view/stage.h"

#include "foothold/clock.h"
#include "view/embedded.h"
#include "view/shape_model.h"

#include <stdlib.h>

#define WHITE ((fh_vec3){1, 1, 1})
#define WATER_COLOR ((fh_vec3){0.03F, 0.36F, 0.55F}) /* Linear, as the next is. */
#define VOLUME_COLOR ((fh_vec3){0.9F, 0.6F, 0.1F})
#define WATER_OPACITY 0.55F
#define VOLUME_OPACITY 0.3F
#define DISPLAY_GAMMA 2.2F

/* The functions here that give null or false have run out of memory, unless they take a report. */

static struct gpu_model *upload(struct stage *stage, const struct model *model) {
    struct gpu_model *gpu = gpu_model_create(model);
    if (gpu != NULL && !LIST_PUSH(stage->uploaded, gpu)) {
        gpu_model_destroy(gpu);
        return NULL;
    }
    return gpu;
}

static struct gpu_model *upload_once(struct stage *stage, const struct model *model) {
    for (size_t i = stage->uploaded.count; i > 0; i--) {
        if (stage->uploaded.items[i - 1]->model == model) {
            return stage->uploaded.items[i - 1];
        }
    }
    return upload(stage, model);
}

static struct gpu_model *adopt(struct stage *stage, struct model *model) {
    if (model == NULL || !LIST_PUSH(stage->own_models, model)) {
        model_destroy(model);
        return NULL;
    }
    return upload(stage, model);
}

/* A height field that has no model is drawn as the library holds it. */
static struct gpu_model *looks_of(struct stage *stage, const struct scene_object *object) {
    const struct simulation *simulation = stage->simulation;
    if (object->model != NULL) {
        return upload_once(stage, object->model);
    }
    for (size_t i = 0; object->shape == SCENE_SHAPE_HEIGHT_FIELD && i < simulation->colliders.count; i++) {
        const struct simulation_collider *collider = &simulation->colliders.items[i];
        if (&simulation->scene->objects.items[collider->object] == object) {
            return adopt(stage, shape_model_create(simulation->world, collider->shape));
        }
    }
    return stage->cube;
}

static bool is_drawn_as_colliders(const struct scene_object *object) {
    return scene_object_is_baked(object) && object->model == NULL;
}

static bool add_objects(struct stage *stage, const struct scene *scene) {
    stage->cube = adopt(stage, shape_model_create_cube());
    for (size_t i = 0; i < scene->objects.count; i++) {
        const struct scene_object *object = &scene->objects.items[i];
        struct gpu_model *gpu = looks_of(stage, object);
        if (gpu == NULL || !LIST_PUSH(stage->objects, gpu)) {
            return false;
        }
        struct bounds box = scene_object_is_baked(object) ? object->baked.bounds
                                                          : (struct bounds){gpu->model->lower, gpu->model->upper};
        stage->draws_colliders = stage->draws_colliders || is_drawn_as_colliders(object);
        vec3s size = glms_vec3_sub(to_vec3s(box.upper), to_vec3s(box.lower));
        float apart = glms_vec3_norm(offset_between(scene->objects.items[0].position, object->position));
        stage->extent = fmaxf(stage->extent, apart + glms_vec3_norm(glms_vec3_mul(size, to_vec3s(object->scale))));
    }
    return true;
}

static bool load_mascot(struct stage *stage, struct report *report) {
    const struct embedded_file *file = embedded_find("mascot.glb");
    struct model *model = model_load_glb(file->name, file->bytes, file->size, MODEL_LOOKS, report);
    if (model == NULL) {
        return false;
    }
    stage->mascot = adopt(stage, model);
    return stage->mascot != NULL || FAIL_MEMORY(report, whole_file(file->name));
}

static bool add_costume(struct stage *stage, const struct scene *scene, const struct scene_character *character,
                        struct report *report) {
    if (character->model == NULL && stage->mascot == NULL && !load_mascot(stage, report)) {
        return false;
    }
    struct gpu_model *model = character->model != NULL ? upload_once(stage, character->model) : stage->mascot;
    return (model != NULL && LIST_PUSH(stage->costumes, costume_fit(model, scene, character, report))) ||
           FAIL_MEMORY(report, whole_file(scene->path));
}

static bool add_actors(struct stage *stage, const struct scene *scene) {
    for (size_t i = 0; i < scene->spawns.count; i++) {
        fh_character_state state = {0};
        fh_character_get_state(stage->simulation->world, stage->simulation->characters[i], &state);
        const struct costume *costume = &stage->costumes.items[scene->spawns.items[i].character];
        if (!LIST_PUSH(stage->actors, actor_start(&state, costume->clips))) {
            return false;
        }
    }
    return true;
}

bool stage_create(struct stage *stage, const struct simulation *simulation, struct report *report) {
    const struct scene *scene = simulation->scene;
    stage->simulation = simulation;
    for (size_t i = 0; i < scene->characters.count; i++) {
        if (!add_costume(stage, scene, &scene->characters.items[i], report)) {
            return false;
        }
    }
    return (add_objects(stage, scene) && add_actors(stage, scene)) || FAIL_MEMORY(report, whole_file(scene->path));
}

void stage_destroy(struct stage *stage) {
    for (size_t i = 0; i < stage->uploaded.count; i++) {
        gpu_model_destroy(stage->uploaded.items[i]);
    }
    for (size_t i = 0; i < stage->own_models.count; i++) {
        model_destroy(stage->own_models.items[i]);
    }
    free(stage->uploaded.items);
    free(stage->own_models.items);
    free(stage->objects.items);
    free(stage->colliders.items);
    free(stage->costumes.items);
    free(stage->actors.items);
    *stage = (struct stage){0};
}

static const fh_mover_settings *mover_settings(const struct scene *scene, size_t spawn) {
    return &scene->characters.items[scene->spawns.items[spawn].character].def.settings.mover;
}

void stage_follow(struct stage *stage) {
    const struct simulation *simulation = stage->simulation;
    for (size_t i = 0; i < stage->actors.count; i++) {
        fh_character_state state = {0};
        fh_character_events events = {0};
        fh_character_get_state(simulation->world, simulation->characters[i], &state);
        fh_character_get_events(simulation->world, simulation->characters[i], &events);
        float step_height = mover_settings(simulation->scene, i)->step_height;
        actor_follow(&stage->actors.items[i], &state, &events, step_height, simulation->dt);
    }
}

static struct instance object_instance(const struct stage *stage, const struct scene_object *object,
                                       struct gpu_model *model, double seconds, float share) {
    fh_pose pose = object_pose_at(object, seconds);
    const struct prop *prop = props_find(stage->simulation, object);
    if (prop != NULL) {
        pose.position = fh_pos_blend(prop->last_position, prop->body.position, share);
    }
    enum surface_style style = object->model != NULL ? STYLE_PAINTED : STYLE_PLAIN;
    return (struct instance){
        .model = model,
        .position = pose.position,
        .rotation = pose.rotation,
        .scale = object->scale,
        .color = {powf(object->color.x, DISPLAY_GAMMA), powf(object->color.y, DISPLAY_GAMMA),
                  powf(object->color.z, DISPLAY_GAMMA)},
        .opacity = 1,
        .style = scene_gives(&object->section, "color") ? style : STYLE_GRIDDED,
        .casts_shadow = object->casts_shadow,
        .no_vertex_colors = !object->vertex_colors,
        .collider_names = object->collider_names,
        .unstandable = !object->settings.surface.standable,
    };
}

static void make_translucent(struct instance *instance, const struct scene_object *object, bool water) {
    instance->translucent = true;
    instance->casts_shadow = false;
    instance->opacity = water ? WATER_OPACITY : VOLUME_OPACITY;
    bool painted = object->model != NULL && instance->style != STYLE_COLLIDER;
    instance->style = painted ? STYLE_PAINTED : STYLE_PLAIN;
    if (!painted && !scene_gives(&object->section, "color")) {
        instance->color = water ? WATER_COLOR : VOLUME_COLOR;
    }
}

static bool compose_objects(const struct stage *stage, float share, struct frame *frame) {
    for (size_t i = 0; i < stage->objects.count; i++) {
        const struct scene_object *object = &frame->scene->objects.items[i];
        struct instance instance = object_instance(stage, object, stage->objects.items[i], frame->seconds, share);
        if (object->volume == SCENE_VOLUME_WATER) {
            make_translucent(&instance, object, true);
        }
        bool unseen = object->volume != SCENE_VOLUME_NONE && !instance.translucent && object->model == NULL;
        if (!unseen && !is_drawn_as_colliders(object) && !LIST_PUSH(frame->instances, instance)) {
            return false;
        }
    }
    return true;
}

static bool upload_colliders(struct stage *stage) {
    const struct simulation *simulation = stage->simulation;
    for (size_t i = stage->colliders.count; i < simulation->colliders.count; i++) {
        const struct simulation_collider *collider = &simulation->colliders.items[i];
        bool repeated = i > 0 && collider[-1].shape.index == collider->shape.index;
        struct gpu_model *gpu = repeated ? stage->colliders.items[i - 1]
                                         : adopt(stage, shape_model_create(simulation->world, collider->shape));
        if (gpu == NULL || !LIST_PUSH(stage->colliders, gpu)) {
            return false;
        }
    }
    return true;
}

/* With `all` it shows each collider by its slope. Otherwise it draws those that have no model, as scenery. */
static bool compose_colliders(struct stage *stage, float share, bool all, struct frame *frame) {
    if (!upload_colliders(stage)) {
        return false;
    }
    for (size_t i = 0; i < stage->colliders.count; i++) {
        const struct simulation_collider *collider = &stage->simulation->colliders.items[i];
        const struct scene_object *object = &frame->scene->objects.items[collider->object];
        fh_collider_settings settings = {0};
        fh_collider_get_settings(stage->simulation->world, collider->id, &settings);
        bool water = settings.volume == FH_VOLUME_WATER;
        if (!settings.enabled || !(all || (is_drawn_as_colliders(object) && (!settings.trigger || water)))) {
            continue;
        }
        struct instance instance = object_instance(stage, object, stage->colliders.items[i], frame->seconds, share);
        fh_collider_state state;
        if (scene_object_is_baked(object) &&
            fh_collider_get_state(stage->simulation->world, collider->id, &state) == FH_OK) {
            instance.position = state.position;
            instance.rotation = fh_quat_blend(state.rotation, state.rotation, 0); /* Normalises it. */
        }
        instance.scale = settings.scale;
        instance.unstandable = !settings.surface.standable;
        instance.style = all ? STYLE_COLLIDER : instance.style;
        if (settings.trigger) {
            make_translucent(&instance, object, water);
        }
        if (!LIST_PUSH(frame->instances, instance)) {
            return false;
        }
    }
    return true;
}

/* A model is squashed to the capsule's height, except as far as a clip of its own makes it crouch. */
static float squash(const struct actor_pose *pose, float full_height) {
    const struct clip_layer *layers = pose->clips.layers;
    const struct clip_layer *crouch = &layers[FH_ANIMATION_CROUCH];
    const struct clip_layer *sneak = &layers[FH_ANIMATION_SNEAK];
    const struct clip_layer *slide = &layers[FH_ANIMATION_SLIDE];
    float posed = (slide->clip != layers[FH_ANIMATION_IDLE].clip ? slide->weight : 0) +
                  (crouch->clip != layers[FH_ANIMATION_IDLE].clip ? crouch->weight : 0) +
                  (sneak->clip != layers[FH_ANIMATION_RUN].clip ? sneak->weight : 0);
    return glm_lerp(pose->height / full_height, 1, posed);
}

static bool compose_actors(const struct stage *stage, const struct shot *shot, struct frame *frame) {
    for (size_t i = 0; i < stage->actors.count; i++) {
        size_t section = frame->scene->spawns.items[i].character;
        const struct costume *costume = &stage->costumes.items[section];
        struct actor_pose pose = actor_blend(&stage->actors.items[i], shot->share);
        float tallness = squash(&pose, mover_settings(frame->scene, i)->height);
        fh_vec3 offset = costume_offset(costume, &pose.clips);
        offset.y = offset.y * tallness + pose.step_offset;
        struct instance instance = {
            .model = costume->model,
            .turn = &costume->turn,
            .position = moved_along(pose.feet, fh_quat_rotate(pose.rotation, offset), 1),
            .rotation = pose.rotation,
            .scale = {costume->scale, costume->scale * tallness, costume->scale},
            .color = WHITE,
            .opacity = i == 0 ? shot->player_opacity : 1,
            .style = STYLE_PAINTED,
            .casts_shadow = true,
            .no_vertex_colors = !frame->scene->characters.items[section].vertex_colors,
            .animated = true,
            .slack = vector_length(offset),
            .clips = pose.clips,
        };
        if (!LIST_PUSH(frame->instances, instance)) {
            return false;
        }
    }
    return true;
}

bool stage_compose(struct stage *stage, const struct shot *shot, struct frame *frame, struct report *report) {
    frame->scene = stage->simulation->scene;
    frame->seconds = fmax(0, (double)(stage->simulation->tick - 1) + shot->share) / frame->scene->world.tick_rate;
    frame->instances.count = 0;
    bool composed =
        compose_actors(stage, shot, frame) && (shot->colliders || compose_objects(stage, shot->share, frame)) &&
        (!(shot->colliders || stage->draws_colliders) || compose_colliders(stage, shot->share, shot->colliders, frame));
    return composed || FAIL_MEMORY(report, whole_file(frame->scene->path));
}
