/* Records an input file that replays to the same bits. */
#ifndef SIM_RECORDER_H
#define SIM_RECORDER_H

#include "io/output.h"
#include "scene/scene.h"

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
