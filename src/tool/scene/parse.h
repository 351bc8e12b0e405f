/* The steps of scene_load that open no file. */
#ifndef SCENE_PARSE_H
#define SCENE_PARSE_H

#include "io/text.h"
#include "scene/scene.h"

/* Fills a scene from scene_create. After a failure the scene is fit only for scene_destroy. */
bool scene_parse(struct scene *scene, struct text *text, struct report *report);
/* Sets the defaults that depend on other keys, and checks keys against each other. scene_parse ends with it. */
bool scene_complete(struct scene *scene, struct report *report);
/* Where a key stands, or else its section. */
struct place scene_place(const struct scene *scene, const struct scene_section *section, const char *key);

/* The parts of scene_complete for an object's shape, surface and volume, and for a character's jump. */
bool roles_complete(const struct scene *scene, struct scene_object *object, struct report *report);
bool jump_arc_complete(const struct scene *scene, struct scene_character *character, struct report *report);
/* Reads an object's `materials`, once the model that it collides with is loaded. */
bool material_ids_assign(const struct scene *scene, struct scene_object *object, struct report *report);

/* Warns if the model that an object collides with, from `path`, seems to be in centimetres or on its side. */
void hints_give(const struct scene *scene, const struct scene_object *object, const char *path, struct report *report);

/* Each adds spawns of a [character] section: its only one, or one for each line of its list. */
bool spawns_add_single(struct scene *scene, size_t character, struct report *report);
bool spawns_parse(struct scene *scene, size_t character, struct text *text, struct report *report);

/* Checks the goals, finds the one that each character names, and reads the marks of [check]. It needs the spawns. */
bool goals_complete(struct scene *scene, struct report *report);
/* Gives each character its kill height, once the models and the spawns are loaded. */
void kill_heights_complete(struct scene *scene);

/* Chooses the clips of a character's own model, and takes from them the times that the scene leaves out. */
void clips_adopt(const struct scene *scene, struct scene_character *character, struct report *report);

#endif
