/* The columns of an input file that steer a character. A new one is a row in columns.c. */
#ifndef SCENE_COLUMNS_H
#define SCENE_COLUMNS_H

#include <stdbool.h>
#include <stddef.h>

#define MAX_INPUT_COLUMNS 32

struct input_column {
    const char *name;
    size_t offset;  /* In fh_character_input. */
    bool is_button; /* A bool; otherwise a float. */
};

extern const struct input_column INPUT_COLUMNS[];
extern const size_t INPUT_COLUMN_COUNT;

#endif
