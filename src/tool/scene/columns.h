/* The columns of an input file that steer a character. A new one is a row in columns.c. */
#ifndef SCENE_COLUMNS_H
#define SCENE_COLUMNS_H

#include <stdbool.h>
#include <stddef.h>

#define MAX_INPUT_COLUMNS 32

enum column_type {
    COLUMN_AXIS,       /* A float. */
    COLUMN_DISTANCE,   /* A float, in metres. */
    COLUMN_BUTTON,     /* A bool. */
    COLUMN_ROOT_MOTION /* An fh_root_motion. */
};

struct input_column {
    const char *name;
    size_t offset; /* In fh_character_input. */
    enum column_type type;
};

extern const struct input_column INPUT_COLUMNS[];
extern const size_t INPUT_COLUMN_COUNT;

#endif
