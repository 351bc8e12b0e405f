/* Input files: reading one to replay, and recording one that replays to the same bits. */
#ifndef SCENE_INPUT_H
#define SCENE_INPUT_H

#include "io/output.h"
#include "io/text.h"
#include "scene/scene.h"

/* It holds from the step that begins at `tick`. */
struct input_row {
    double time; /* s. It orders the rows of one tick. */
    int64_t tick;
    uint32_t spawn;
    uint32_t line;
    fh_character_input input;
};

/* In order of tick. All zeros is an empty script. */
struct input_script {
    LIST(struct input_row) rows;
};

/* "-" is standard input. A failure leaves the script empty. */
bool input_script_load(struct input_script *script, const char *path, const struct scene *scene, struct report *report);
/* The same for a file that is already in memory. The text is changed. */
bool input_script_parse(struct input_script *script, struct text *text, const struct scene *scene,
                        struct report *report);
void input_script_free(struct input_script *script);

struct input_recorder {
    struct output output;
    const struct scene *scene;
    fh_character_input *held; /* For each spawn. */
};

/* The scene and the path must outlive the recorder. */
bool input_recorder_open(struct input_recorder *recorder, const char *path, const struct scene *scene,
                         struct report *report);
/* Call it with the simulation's tick, before the step that takes the input. It writes only changes. */
bool input_recorder_add(struct input_recorder *recorder, int64_t tick, size_t spawn, const fh_character_input *input,
                        struct report *report);
/* Ends the file with a row at `last_tick`, whose time is the duration to replay, and puts it in place.
 * Each of these closes the recorder. */
bool input_recorder_commit(struct input_recorder *recorder, int64_t last_tick, struct report *report);
void input_recorder_abandon(struct input_recorder *recorder);

#endif
