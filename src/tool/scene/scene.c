/* Loads a scene and the files that it names. */
#include "scene/scene.h"

#include "io/limits.h"
#include "io/path.h"
#include "model/formats.h"
#include "model/vectors.h"
#include "scene/keys.h"
#include "scene/parse.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct loader {
    struct scene *scene;
    enum model_detail detail;
    struct name_table loaded[MODEL_LOOKS + 1]; /* For each detail, paths to their places in the scene's models. */
    struct report *report;
};

static bool watch(struct loader *loader, const char *path) {
    return strings_add(&loader->scene->files, path) || FAIL_MEMORY(loader->report, whole_file(path));
}

static bool check_exists(const struct loader *loader, const struct scene_section *section, const char *key,
                         const char *path) {
    return !path || loader->scene->bare_model || path_exists(path) ||
           FAIL(loader->report, scene_place(loader->scene, section, key),
                "there is no file \"%.1000s\"; paths are relative to the scene file", path);
}

/* Gives its place in the scene's models, or MODEL_NONE on failure. */
static int share_model(struct loader *loader, const char *path, enum model_detail detail) {
    struct scene *scene = loader->scene;
    size_t index = scene->models.count;
    if (name_table_find(&loader->loaded[detail], path, &index)) {
        return (int)index;
    }
    if (!LIST_PUSH(scene->models, NULL) || !name_table_add(&loader->loaded[detail], path, index)) {
        report_error(loader->report, whole_file(path), "out of memory");
        return MODEL_NONE;
    }
    struct model *model = model_load(path, detail, loader->report);
    scene->models.items[index] = model;
    bool done = model && watch(loader, path);
    for (size_t i = 0; done && i < model->files.count; i++) {
        done = watch(loader, model->files.items[i]);
    }
    return done ? (int)index : MODEL_NONE;
}

static bool load_heights(struct loader *loader, struct scene_object *object) {
    struct text text;
    if (!check_exists(loader, &object->section, "heights", object->heights_path) ||
        !text_read(&text, object->heights_path, LIMIT_FILE_BYTES, loader->report)) {
        return false;
    }
    bool done = height_grid_parse(&object->heights, &text, loader->report) && watch(loader, object->heights_path);
    free(text.data);
    return done;
}

/* What is collided with is loaded alike for every command, so that drawing cannot change a single bit. */
static bool load_object(struct loader *loader, struct scene_object *object) {
    if (!check_exists(loader, &object->section, "model", object->model_path) ||
        !check_exists(loader, &object->section, "collider", object->collider_path) ||
        (object->heights_path && !load_heights(loader, object))) {
        return false;
    }
    const char *collider_path = object->collider_path ? object->collider_path : object->model_path;
    if (format_is_baked(collider_path)) {
        if (!baked_read(&object->baked, collider_path, loader->report) || !watch(loader, collider_path)) {
            return false;
        }
    } else if (collider_path && object->shape != SCENE_SHAPE_NONE && !object->heights_path) {
        size_t known = loader->scene->models.count;
        object->collider = share_model(loader, collider_path, object->materials ? MODEL_LOOKS : MODEL_GEOMETRY);
        if (object->collider == MODEL_NONE ||
            (object->materials && !material_ids_assign(loader->scene, object, loader->report))) {
            return false;
        }
        if (loader->scene->models.count > known) {
            hints_give(loader->scene, object, collider_path, loader->report);
        }
    }
    bool drawn_as_colliders = scene_object_is_baked(object) && !object->collider_path;
    if (object->model_path && loader->detail == MODEL_LOOKS && !drawn_as_colliders) {
        int index = share_model(loader, object->model_path, MODEL_LOOKS);
        if (index == MODEL_NONE) {
            return false;
        }
        object->model = loader->scene->models.items[index];
    }
    return true;
}

static bool load_spawns(struct loader *loader, size_t index) {
    const char *path = loader->scene->characters.items[index].spawns_path;
    if (!path) {
        return spawns_add_single(loader->scene, index, loader->report);
    }
    struct text text;
    if (!text_read(&text, path, LIMIT_SCENE_BYTES, loader->report)) {
        return false;
    }
    bool done = spawns_parse(loader->scene, index, &text, loader->report) && watch(loader, path);
    free(text.data);
    return done;
}

/* The model is loaded even if nothing is drawn, because the trace shows which of its clips plays. */
static bool load_character(struct loader *loader, size_t index) {
    struct scene_character *character = &loader->scene->characters.items[index];
    if (!check_exists(loader, &character->section, "model", character->model_path) ||
        !check_exists(loader, &character->section, "spawns", character->spawns_path)) {
        return false;
    }
    if (character->model_path) {
        int model = share_model(loader, character->model_path, loader->detail);
        if (model == MODEL_NONE) {
            return false;
        }
        character->model = loader->scene->models.items[model];
        clips_adopt(loader->scene, character, loader->report);
    }
    return load_spawns(loader, index);
}

static bool load_named_files(struct loader *loader) {
    struct scene *scene = loader->scene;
    bool done = true;
    for (size_t i = 0; done && i < scene->objects.count; i++) {
        done = load_object(loader, &scene->objects.items[i]);
    }
    if (scene->objects_only) {
        return done;
    }
    for (size_t i = 0; done && i < scene->characters.count; i++) {
        done = load_character(loader, i);
    }
    if (done) {
        kill_heights_complete(scene);
    }
    return done;
}

/* For a file that could not be read as a scene, and was likely never meant as one. */
static void blame_format(const char *path, struct report *report) {
    const char *extension = strrchr(path_last_part(path), '.');
    if (extension && !path_has_extension(path, ".ini")) {
        report_error(
            report, whole_file(path),
            "it is no scene, which has [sections], and foothold does not read %.20s files as models; " EXPORT_ADVICE,
            extension);
    }
}

static bool load_scene_file(struct loader *loader) {
    struct scene *scene = loader->scene;
    struct text text;
    if (!file_read(&text, strcmp(scene->path, "-") == 0 ? NULL : scene->path, LIMIT_SCENE_BYTES, loader->report)) {
        return false;
    }
    bool decoded = text_decode(&text, loader->report);
    bool has_sections = decoded && strchr(text.data, '[');
    bool parsed = decoded && scene_parse(scene, &text, loader->report);
    if (!parsed && !has_sections) {
        blame_format(scene->path, loader->report);
    }
    free(text.data);
    return parsed && watch(loader, scene->path) && load_named_files(loader) &&
           (scene->objects_only || goals_complete(scene, loader->report));
}

static bool load_bare_model(struct loader *loader) {
    struct scene *scene = loader->scene;
    scene->bare_model = true;
    if (!LIST_PUSH(scene->objects, scene_default_object()) ||
        !LIST_PUSH(scene->characters, scene_default_character())) {
        return FAIL_MEMORY(loader->report, whole_file(scene->path));
    }
    struct scene_object *level = scene->objects.items;
    struct scene_character *player = scene->characters.items;
    level->section.name = strdup("level");
    level->model_path = strdup(scene->path);
    player->section.name = strdup("player");
    if (!level->section.name || !level->model_path || !player->section.name) {
        return FAIL_MEMORY(loader->report, whole_file(scene->path));
    }
    static const fh_pos UPRIGHTING[] = {[UP_X] = {0, 0, FH_PI / 2},
                                        [UP_Z] = {-FH_PI / 2, 0, 0},
                                        [UP_MINUS_X] = {0, 0, -FH_PI / 2},
                                        [UP_MINUS_Y] = {FH_PI, 0, 0},
                                        [UP_MINUS_Z] = {FH_PI / 2, 0, 0}};
    float scale = scene->fit.scale > 0 ? scene->fit.scale : 1;
    level->rotation = UPRIGHTING[scene->fit.up];
    level->collider_names = scene->fit.collider_names;
    level->scale = (fh_vec3){scale, scale, scale};
    player->safe_spot = true;
    return scene_complete(scene, loader->report) && load_named_files(loader);
}

static struct scene *load_scene(const char *path, struct model_fit fit, enum model_detail detail, bool objects_only,
                                struct report *report) {
    struct loader loader = {scene_create(path), detail, {{.exact_case = true}, {.exact_case = true}}, report};
    if (!loader.scene) {
        report_error(report, whole_file(path), "out of memory");
        return NULL;
    }
    loader.scene->fit = fit;
    loader.scene->objects_only = objects_only;
    if (!(format_is_level(path) ? load_bare_model(&loader) : load_scene_file(&loader))) {
        scene_destroy(loader.scene);
        loader.scene = NULL;
    }
    name_table_free(&loader.loaded[MODEL_GEOMETRY]);
    name_table_free(&loader.loaded[MODEL_LOOKS]);
    return loader.scene;
}

struct scene *scene_load(const char *path, enum model_detail detail, struct report *report) {
    return load_scene(path, (struct model_fit){0}, detail, false, report);
}

struct scene *scene_load_fitted(const char *path, struct model_fit fit, enum model_detail detail,
                                struct report *report) {
    return load_scene(path, fit, detail, false, report);
}

struct scene *scene_load_objects(const char *path, struct model_fit fit, struct report *report) {
    return load_scene(path, fit, MODEL_GEOMETRY, true, report);
}

void scene_destroy(struct scene *scene) {
    if (!scene) {
        return;
    }
    for (size_t i = 0; i < scene->objects.count; i++) {
        section_free(&scene->objects.items[i].section);
        height_grid_free(&scene->objects.items[i].heights);
        free(scene->objects.items[i].material_ids);
        baked_free(&scene->objects.items[i].baked);
    }
    for (size_t i = 0; i < scene->characters.count; i++) {
        section_free(&scene->characters.items[i].section);
    }
    for (size_t i = 0; i < scene->spawns.count; i++) {
        free(scene->spawns.items[i].name);
    }
    for (size_t i = 0; i < scene->models.count; i++) {
        model_destroy(scene->models.items[i]);
    }
    section_free(&scene->world.section);
    section_free(&scene->camera.section);
    section_free(&scene->sun.section);
    for (size_t i = 0; i < scene->goals.count; i++) {
        section_free(&scene->goals.items[i].section);
    }
    section_free(&scene->check.section);
    free(scene->check.marks.items);
    free(scene->goals.items);
    free(scene->objects.items);
    free(scene->characters.items);
    free(scene->spawns.items);
    free(scene->models.items);
    name_table_free(&scene->spawn_names);
    strings_free(&scene->files);
    free(scene->path);
    free(scene);
}

int64_t scene_tick_at(const struct scene *scene, double seconds) {
    return (int64_t)floor(seconds * scene->world.tick_rate + 0.5);
}

bool scene_object_moves(const struct scene_object *object) {
    const fh_platform_motion *motion = &object->motion;
    return !position_is_zero(motion->velocity) || !position_is_zero(motion->spin) || !position_is_zero(motion->travel);
}
