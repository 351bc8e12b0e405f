/* CSV as spreadsheets save it and read it. */
#ifndef IO_CSV_H
#define IO_CSV_H

#include "io/list.h"
#include "io/text.h"

#include <stdio.h>

/* Set `lines` and `separator`, and leave the rest zero. Release it with free(csv.cells.items). */
struct csv {
    struct lines lines;
    char separator;
    LIST(char *) cells; /* Of the last row: trimmed, unquoted, and without the empty ones at its end. */
    struct place place; /* Where that row begins. */
    char decimal_mark;  /* The one that the numbers so far have used. */
};

/* Reads the next row that has something in it, in place. After the last there are no cells. */
bool csv_next_row(struct csv *csv, struct report *report);
/* Reads a cell whose decimal mark is a point or a comma, as long as the file keeps to one of them. */
bool csv_number(struct csv *csv, char *cell, const char *column, double *number, struct report *report);

/* Sets the error for a row that should have had `width` cells, and gives false. */
bool csv_fail_width(const struct csv *csv, size_t width, struct report *report);

/* Quotes the text if it needs that. If a spreadsheet would take it for a formula or a number, an apostrophe goes
 * before it. */
void csv_write_text(FILE *file, const char *text);

#endif
