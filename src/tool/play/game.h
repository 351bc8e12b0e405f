/* All of `play` that a reload replaces. */
#ifndef PLAY_GAME_H
#define PLAY_GAME_H

#include "check/check.h"
#include "play/steering.h"
#include "sim/session.h"
#include "view/viewpoint.h"

struct game {
    struct scene *scene;
    struct simulation *simulation;
    struct input_script script;
    struct stage stage;
    struct viewpoint viewpoint;
    struct steering steering;
    struct check *check; /* Null until the survey is asked for. */
};

/* It starts as all zeros, and needs destroying even if one of these fails. */
bool game_load(struct game *game, const char *scene_path, const struct session *session, struct report *report);
/* Needs the window to be open. */
bool game_stage(struct game *game, struct report *report);
void game_destroy(struct game *game);

/* Between loading and staging: takes up the old game's time, and the place of each character whose start is the same.
 */
void game_resume(struct game *game, const struct game *old);

#endif
