/* Reads an input file, to replay. */
#ifndef SCENE_INPUT_H
#define SCENE_INPUT_H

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

#endif
