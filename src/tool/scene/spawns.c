/* The characters that each [character] section puts in the world. */
#include "scene/parse.h"

#include "io/csv.h"
#include "io/limits.h"
#include "io/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BRACKETS "([{<"
#define NO_SEPARATOR '\r' /* No decoded text has one, so each line is one cell, which holds a vector. */
#define NUMBER_ROOM 24    /* bytes for the number that ends a spawn's name */

static bool add_spawn(struct scene *scene, size_t character, const char *name, fh_pos position, struct place place,
                      struct report *report) {
    size_t other = 0;
    if (scene->spawns.count >= LIMIT_CHARACTERS) {
        return FAIL(report, place, "the scene is over the limit of %u characters", LIMIT_CHARACTERS);
    }
    if (name_table_find(&scene->spawn_names, name, &other)) {
        return FAIL(report, place, "[character %s] already has one called \"%s\"; rename a section",
                    scene->characters.items[scene->spawns.items[other].character].section.name, name);
    }
    if (!LIST_PUSH(scene->spawns, (struct scene_spawn){NULL, position, character})) {
        return FAIL_MEMORY(report, place);
    }
    LIST_LAST(scene->spawns)->name = strdup(name);
    return (LIST_LAST(scene->spawns)->name && name_table_add(&scene->spawn_names, name, scene->spawns.count - 1)) ||
           FAIL_MEMORY(report, place);
}

bool spawns_add_single(struct scene *scene, size_t character, struct report *report) {
    const struct scene_character *section = &scene->characters.items[character];
    return add_spawn(scene, character, section->section.name, section->def.position,
                     (struct place){scene->path, section->section.line}, report);
}

static size_t count_in(const char *line, size_t length, char letter) {
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        count += line[i] == letter;
    }
    return count;
}

static char separator_of(const char *line, size_t length) {
    const char *comma = memchr(line, ',', length);
    const char *tab = memchr(line, '\t', length);
    if (count_in(line, length, ';') >= 2) {
        return ';';
    }
    /* Tabs in a row, or after commas, only line the numbers up. */
    if (count_in(line, length, '\t') >= 2 && tab[1] != '\t' && (!comma || !is_blank(comma[1]))) {
        return '\t';
    }
    return comma && !strchr(BRACKETS, *line) ? ',' : NO_SEPARATOR;
}

/* A list is read as a table. Its last point shows the separator, since titles stand at the top. */
static char find_separator(const char *text) {
    char separator = NO_SEPARATOR;
    for (const char *line = text; *line; line += strcspn(line, "\n")) {
        line += strspn(line, "\n \t");
        size_t length = strcspn(line, "#\n");
        if (*line != ';' && strcspn(line, "0123456789\n") < length) {
            separator = separator_of(line, length);
        }
    }
    return separator;
}

struct spawn_list {
    struct csv csv;
    size_t columns[3]; /* Of x, y and z. */
    size_t width;      /* Cells in the header, or 3 without one. */
    size_t count;
};

/* A row above the first point is a title, or a header that may put x, y and z in any order. */
static void read_heading(struct spawn_list *list) {
    static const char *const AXES[] = {"x", "y", "z"};
    char **cells = list->csv.cells.items;
    bool one_cell = list->csv.cells.count == 1;
    char *rest = cells[0];
    size_t columns[3] = {0};
    unsigned found = 0;
    size_t width = 0;
    for (; one_cell ? *rest != '\0' : width < list->csv.cells.count; width++) {
        const char *word = one_cell ? text_next_word(&rest) : cells[width];
        for (unsigned axis = 0; axis < 3; axis++) {
            if (strcasecmp(word, AXES[axis]) == 0) {
                columns[axis] = width;
                found |= 1U << axis;
            }
        }
    }
    if (found == (1U << 3U) - 1) {
        memcpy(list->columns, columns, sizeof columns);
        list->width = width;
    }
}

/* A title may have one number in it. A row with two is meant as a point, even if it is mistyped. */
static bool is_point(const struct csv *csv) {
    static const char GAPS[] = BRACKETS ")]}>,; \t";
    size_t numbers = 0;
    for (size_t i = 0; i < csv->cells.count; i++) {
        for (const char *word = csv->cells.items[i]; *word; word += strcspn(word, GAPS)) {
            word += strspn(word, GAPS);
            double number = 0;
            numbers += scan_number(word, &number) == word + strcspn(word, GAPS);
        }
    }
    return numbers >= 2;
}

static bool read_point(struct spawn_list *list, double point[3], struct report *report) {
    struct csv *csv = &list->csv;
    double numbers[3] = {0};
    const char *line = csv->cells.count == 1 ? text_drop_comment(csv->cells.items[0], ";") : NULL;
    if (line && (list->width != 3 || parse_numbers(line, numbers, 3) != 3)) {
        return FAIL(report, csv->place, "a spawn must be three numbers, x y z, not \"%.60s\"%s", line,
                    decimal_comma_hint(line));
    }
    for (size_t axis = 0; axis < 3; axis++) {
        size_t column = list->columns[axis];
        if (line) {
            point[axis] = numbers[column];
        } else if (column >= csv->cells.count || csv->cells.count > list->width) {
            return csv_fail_width(csv, list->width, report);
        } else if (!csv_number(csv, csv->cells.items[column], "a coordinate", &point[axis], report)) {
            return false;
        }
        if (fabs(point[axis]) > FH_MAX_COORDINATE) {
            return FAIL(report, csv->place, "%g is over the limit of %g m for a coordinate", point[axis],
                        FH_MAX_COORDINATE);
        }
    }
    return true;
}

static bool read_rows(struct scene *scene, size_t character, struct spawn_list *list, struct report *report) {
    struct csv *csv = &list->csv;
    while (csv_next_row(csv, report)) {
        if (csv->cells.count == 0) {
            return list->count > 0 ||
                   FAIL(report, whole_file(csv->lines.place.path), "there are no spawns; write x y z on each line");
        }
        if (csv->cells.items[0][0] == ';') {
            continue;
        }
        if (list->count == 0 && !is_point(csv)) {
            read_heading(list);
            continue;
        }
        double point[3] = {0};
        char name[LIMIT_NAME_BYTES + NUMBER_ROOM];
        (void)snprintf(name, sizeof name, "%s%zu", scene->characters.items[character].section.name, list->count++);
        if (!read_point(list, point, report) ||
            !add_spawn(scene, character, name, (fh_pos){point[0], point[1], point[2]}, csv->place, report)) {
            return false;
        }
    }
    return false;
}

bool spawns_parse(struct scene *scene, size_t character, struct text *text, struct report *report) {
    struct spawn_list list = {
        .csv = {.lines = lines_of(text), .separator = find_separator(text->data)}, .columns = {0, 1, 2}, .width = 3};
    bool done = read_rows(scene, character, &list, report);
    free(list.csv.cells.items);
    return done;
}
