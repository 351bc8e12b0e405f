#include "scene/height_grid.h"

#include "foothold/world.h"
#include "io/limits.h"
#include "io/text.h"
#include "io/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MISSING NAN

static bool read_sample(struct height_grid *grid, const char *word, struct place place, struct report *report) {
    double height = MISSING;
    if (strcasecmp(word, "x") != 0 && !parse_number(word, &height)) {
        return FAIL(report, place, "a height must be a number, or x for a hole, not \"%.60s\"%s", word,
                    strchr(word, ',') ? "; put spaces between heights, and write decimals with a point" : "");
    }
    if (fabs(height) > FH_MAX_EXTENT) {
        return FAIL(report, place, "%g is over the limit of %g m for a height", height, FH_MAX_EXTENT);
    }
    if (grid->heights.count >= LIMIT_HEIGHT_SAMPLES) {
        return FAIL(report, place, "the file is over the limit of %u heights", LIMIT_HEIGHT_SAMPLES);
    }
    return LIST_PUSH(grid->heights, (float)height) || FAIL_MEMORY(report, place);
}

static bool read_row(struct height_grid *grid, char *line, struct place place, struct report *report) {
    uint32_t count = 0;
    for (const char *word = text_next_word(&line); *word; word = text_next_word(&line), count++) {
        if (!read_sample(grid, word, place, report)) {
            return false;
        }
    }
    if (grid->rows++ == 0) {
        grid->columns = count;
    }
    return count == grid->columns ||
           FAIL(report, place, "this row has %u heights, but the first has %u", count, grid->columns);
}

/* Gives the height of a corner of a whole cell, or MISSING if there is none. */
static float mark_holes(struct height_grid *grid) {
    float found = MISSING;
    for (size_t z = 0; z + 1 < grid->rows; z++) {
        for (size_t x = 0; x + 1 < grid->columns; x++) {
            const float *corner = &grid->heights.items[z * grid->columns + x];
            bool hole = isnan(corner[0] + corner[1] + corner[grid->columns] + corner[grid->columns + 1]);
            grid->holes[z * (grid->columns - 1) + x] = hole;
            found = hole ? found : *corner;
        }
    }
    return found;
}

bool height_grid_parse(struct height_grid *grid, struct text *text, struct report *report) {
    struct lines lines = lines_of(text);
    for (char *line = lines_next(&lines); line; line = lines_next(&lines)) {
        line = text_drop_comment(line, "#;");
        if (*line && !read_row(grid, line, lines.place, report)) {
            return false;
        }
    }
    struct place file = whole_file(text->path);
    if (grid->rows < 2 || grid->columns < 2) {
        return FAIL(report, file, "a height field needs at least two rows of two heights");
    }
    grid->holes = calloc(grid->rows - 1, grid->columns - 1);
    if (!grid->holes) {
        return FAIL_MEMORY(report, file);
    }
    float filler = mark_holes(grid);
    if (isnan(filler)) {
        return FAIL(report, file, "every cell is a hole; an x takes away all four cells round it");
    }
    /* The library wants a number there, and this one does not widen the bounds. */
    for (size_t i = 0; i < grid->heights.count; i++) {
        grid->heights.items[i] = isnan(grid->heights.items[i]) ? filler : grid->heights.items[i];
    }
    return true;
}

void height_grid_free(struct height_grid *grid) {
    free(grid->heights.items);
    free(grid->holes);
    *grid = (struct height_grid){0};
}
