/* A file of heights: a row of samples on each line, with x for one that is missing. */
#ifndef SCENE_HEIGHT_GRID_H
#define SCENE_HEIGHT_GRID_H

#include "io/list.h"
#include "io/report.h"

#include <stdint.h>

struct text;

/* As fh_height_field_def takes it. All zeros is an empty one. */
struct height_grid {
    LIST(float) heights;
    uint8_t *holes; /* For each cell. It is a hole if one of its corners is missing. */
    uint32_t columns, rows;
};

/* The text is changed. The grid needs freeing even if this fails. */
bool height_grid_parse(struct height_grid *grid, struct text *text, struct report *report);
void height_grid_free(struct height_grid *grid);

#endif
