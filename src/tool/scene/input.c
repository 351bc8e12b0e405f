/* Reads input files. */
#include "scene/input.h"

#include "io/csv.h"
#include "io/limits.h"
#include "io/values.h"
#include "scene/columns.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS ",;\t|"
#define LARGEST_AXIS 1e6
#define ABSENT SIZE_MAX

/* Columns are numbered as in INPUT_COLUMNS, after these two. */
enum {
    TIME_COLUMN,
    CHARACTER_COLUMN,
    FIRST_CONTROL
};

struct reader {
    struct csv csv;
    size_t cells[FIRST_CONTROL + MAX_INPUT_COLUMNS]; /* Where each column stands in a row, or ABSENT. */
    size_t width;
    const struct scene *scene;
    struct report *report;
};

static size_t column_count(void) { return FIRST_CONTROL + INPUT_COLUMN_COUNT; }

static const char *column_name(size_t column) {
    if (column < FIRST_CONTROL) {
        return column == TIME_COLUMN ? "time" : "character";
    }
    return INPUT_COLUMNS[column - FIRST_CONTROL].name;
}

/* Whether a cell of a raw line begins with the name. "Move X" is as good as "move_x". */
static bool begins_with_name(const char *cell, const char *name) {
    cell += strspn(cell, " \"");
    for (; *name; name++, cell++) {
        if (tolower((unsigned char)*cell) != *name && !(*name == '_' && (*cell == ' ' || *cell == '-'))) {
            return false;
        }
    }
    cell += strspn(cell, " \"");
    return !*cell || strchr(SEPARATORS "\n([#", *cell);
}

static size_t count_known_cells(const char *line, char separator) {
    const char ends[] = {separator, '\n', '\0'};
    size_t known = 0;
    for (;; line++) {
        for (size_t column = 0; column < column_count(); column++) {
            known += begins_with_name(line, column_name(column));
        }
        line += strcspn(line, ends);
        if (*line != separator) {
            return known;
        }
    }
}

/* The header is the first line that names two columns. What stands above it is a title. */
static bool find_header(struct reader *reader) {
    struct csv *csv = &reader->csv;
    do {
        size_t most = 1;
        for (const char *separator = SEPARATORS; *separator && *csv->lines.rest != '#'; separator++) {
            size_t known = count_known_cells(csv->lines.rest, *separator);
            if (known > most) {
                most = known;
                csv->separator = *separator;
            }
        }
    } while (!csv->separator && lines_next(&csv->lines));
    return csv->separator ? csv_next_row(csv, reader->report)
                          : FAIL(reader->report, whole_file(csv->lines.place.path),
                                 "there is no header; begin with the line time,move_x,move_z,jump");
}

static size_t find_column(const char *cell) {
    for (size_t column = 0; column < column_count(); column++) {
        if (begins_with_name(cell, column_name(column))) {
            return column;
        }
    }
    return ABSENT;
}

/* An extra column does no harm, unless it is a misspelling of one that is missing. */
static bool check_extra_column(const struct reader *reader, const char *cell) {
    struct suggestion suggestion = {.word = cell};
    for (size_t column = 0; column < column_count(); column++) {
        if (reader->cells[column] == ABSENT) {
            suggestion_offer(&suggestion, column_name(column));
        }
    }
    if (suggestion.hint[0]) {
        return FAIL(reader->report, reader->csv.place, "there is no column \"%s\"%s", cell, suggestion.hint);
    }
    report_warning(reader->report, reader->csv.place, "the column \"%.60s\" is not used", cell);
    return true;
}

static bool check_time_unit(const struct reader *reader, const char *cell) {
    static const char *const SECONDS[] = {"s", "sec", "secs", "seconds"};
    const char *unit = strpbrk(cell, "([");
    for (size_t i = 0; unit && i < COUNT_OF(SECONDS); i++) {
        size_t length = strlen(SECONDS[i]);
        if (strncasecmp(unit + 1, SECONDS[i], length) == 0 && !isalpha((unsigned char)unit[1 + length])) {
            return true;
        }
    }
    return !unit || FAIL(reader->report, reader->csv.place, "time must be in seconds, not %.60s", unit);
}

static bool read_header(struct reader *reader) {
    const struct csv *csv = &reader->csv;
    reader->width = csv->cells.count;
    for (size_t column = 0; column < COUNT_OF(reader->cells); column++) {
        reader->cells[column] = ABSENT;
    }
    for (size_t i = 0; i < reader->width; i++) {
        size_t column = find_column(csv->cells.items[i]);
        if (column != ABSENT && reader->cells[column] != ABSENT) {
            return FAIL(reader->report, csv->place, "the column %s stands twice; keep one", column_name(column));
        }
        if (column != ABSENT) {
            reader->cells[column] = i;
        }
    }
    for (size_t i = 0; i < reader->width; i++) {
        const char *cell = csv->cells.items[i];
        if (*cell && find_column(cell) == ABSENT && !check_extra_column(reader, cell)) {
            return false;
        }
    }
    if (reader->cells[TIME_COLUMN] == ABSENT) {
        return FAIL(reader->report, csv->place, "the header has no time column");
    }
    return check_time_unit(reader, csv->cells.items[reader->cells[TIME_COLUMN]]);
}

static bool read_character(const struct reader *reader, const char *name, struct input_row *row) {
    const struct scene *scene = reader->scene;
    size_t spawn = 0;
    /* A recording puts an apostrophe before a name that a spreadsheet would misread. */
    if ((name[0] == '\'' && name_table_find(&scene->spawn_names, name + 1, &spawn)) ||
        name_table_find(&scene->spawn_names, name, &spawn)) {
        row->spawn = (uint32_t)spawn;
        return true;
    }
    struct suggestion suggestion = {.word = name};
    for (size_t i = 0; i < scene->spawns.count; i++) {
        suggestion_offer(&suggestion, scene->spawns.items[i].name);
    }
    if (suggestion.hint[0]) {
        return FAIL(reader->report, reader->csv.place, "the scene has no character \"%s\"%s", name, suggestion.hint);
    }
    return FAIL(reader->report, reader->csv.place, "the scene has no character \"%.60s\"; its first is \"%s\"", name,
                scene->spawns.items[0].name);
}

static bool read_cell(struct reader *reader, size_t column, char *cell, struct input_row *row) {
    struct csv *csv = &reader->csv;
    const char *name = column_name(column);
    if (column == CHARACTER_COLUMN) {
        return read_character(reader, cell, row);
    }
    const struct input_column *control = column == TIME_COLUMN ? NULL : &INPUT_COLUMNS[column - FIRST_CONTROL];
    void *field = control ? (void *)((char *)&row->input + control->offset) : &row->time;
    bool is_button = control && control->type == COLUMN_BUTTON;
    if (is_button && parse_switch(cell, field)) {
        return true;
    }
    double number = 0;
    bool is_number = csv_number(csv, cell, name, &number, reader->report);
    if (control && control->type == COLUMN_ROOT_MOTION) {
        bool known = number == (double)FH_ROOT_MOTION_OFF || number == (double)FH_ROOT_MOTION_LEVEL ||
                     number == (double)FH_ROOT_MOTION_FULL;
        row->input.root_motion = known ? (fh_root_motion)number : FH_ROOT_MOTION_OFF;
        return (is_number && known) ||
               FAIL(reader->report, csv->place, "%s must be 0 (off), 1 (level) or 2 (full), not \"%.60s\"", name, cell);
    }
    if (is_button) {
        *(bool *)field = number == 1;
        return (is_number && (number == 0 || number == 1)) ||
               FAIL(reader->report, csv->place, "%s must be 0 or 1, not \"%.60s\"", name, cell);
    }
    double highest = !control ? LIMIT_SECONDS : control->type == COLUMN_DISTANCE ? FH_MAX_DISPLACEMENT : LARGEST_AXIS;
    double lowest = control ? -highest : 0;
    if (is_number && (number < lowest || number > highest)) {
        return FAIL(reader->report, csv->place, "%s must be from %g to %g, not %.60s", name, lowest, highest, cell);
    }
    if (is_number && control) {
        *(float *)field = (float)number;
    } else {
        row->time = number;
    }
    return is_number;
}

static bool read_row(struct reader *reader, struct input_row *row) {
    const struct csv *csv = &reader->csv;
    if (csv->cells.count > reader->width) {
        return csv_fail_width(csv, reader->width, reader->report);
    }
    *row = (struct input_row){.line = (uint32_t)csv->place.line, .input = fh_default_character_input()};
    for (size_t column = 0; column < column_count(); column++) {
        size_t cell = reader->cells[column];
        if (cell == ABSENT) {
            continue;
        }
        if (cell >= csv->cells.count || !*csv->cells.items[cell]) {
            return FAIL(reader->report, csv->place,
                        "%s is empty; a row gives every column, even one that stays the same", column_name(column));
        }
        if (!read_cell(reader, column, csv->cells.items[cell], row)) {
            return false;
        }
    }
    row->tick = scene_tick_at(reader->scene, row->time);
    return true;
}

static int compare_rows(const void *first, const void *second) {
    const struct input_row *a = first;
    const struct input_row *b = second;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return (a->line > b->line) - (a->line < b->line);
}

static bool read_rows(struct reader *reader, struct input_script *script) {
    bool in_order = true;
    while (csv_next_row(&reader->csv, reader->report)) {
        if (reader->csv.cells.count == 0) {
            if (!in_order) {
                qsort(script->rows.items, script->rows.count, sizeof *script->rows.items, compare_rows);
            }
            return true;
        }
        struct input_row row = {0};
        if (!read_row(reader, &row)) {
            return false;
        }
        in_order = in_order && (script->rows.count == 0 || LIST_LAST(script->rows)->time <= row.time);
        if (script->rows.count >= LIMIT_INPUT_ROWS) {
            return FAIL(reader->report, reader->csv.place, "the file is over the limit of %u rows", LIMIT_INPUT_ROWS);
        }
        if (!LIST_PUSH(script->rows, row)) {
            return FAIL_MEMORY(reader->report, reader->csv.place);
        }
    }
    return false;
}

bool input_script_parse(struct input_script *script, struct text *text, const struct scene *scene,
                        struct report *report) {
    *script = (struct input_script){0};
    struct reader reader = {.csv.lines = lines_of(text), .scene = scene, .report = report};
    bool done = find_header(&reader) && read_header(&reader) && read_rows(&reader, script);
    free(reader.csv.cells.items);
    if (!done) {
        input_script_free(script);
    }
    return done;
}

bool input_script_load(struct input_script *script, const char *path, const struct scene *scene,
                       struct report *report) {
    *script = (struct input_script){0};
    struct text text;
    if (!text_read(&text, strcmp(path, "-") == 0 ? NULL : path, LIMIT_FILE_BYTES, report)) {
        return false;
    }
    bool done = input_script_parse(script, &text, scene, report);
    free(text.data);
    return done;
}

void input_script_free(struct input_script *script) {
    free(script->rows.items);
    *script = (struct input_script){0};
}
