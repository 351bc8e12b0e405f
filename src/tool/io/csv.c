#include "io/csv.h"

#include "io/values.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

#define COMMENT_MARK '#'
#define THOUSANDS_DIGITS 3

static char *skip_padding(const struct csv *csv, char *at) {
    while (is_blank(*at) && *at != csv->separator) {
        at++;
    }
    return at;
}

/* Moves the text between the quotes to where the opening one was. Gives what follows the closing one, or null. */
static char *unquote(struct csv *csv, char *cell) {
    char *to = cell;
    for (char *from = cell + 1; *from; from++) {
        if (*from == '"' && *++from != '"') {
            *to = '\0';
            return skip_padding(csv, from);
        }
        csv->lines.place.line += *from == '\n';
        *to++ = *from;
    }
    return NULL;
}

/* Such as #N/A or #DIV/0!, in any language. A row that begins with one is broken, and no comment. */
static bool is_sheet_error(const struct csv *csv, const char *cell) {
    const char ends[] = {csv->separator, ' ', '\n', '\0'};
    return cell[0] == COMMENT_MARK && isupper((unsigned char)cell[1]) && cell[strcspn(cell, ends)] == csv->separator;
}

/* `opens_comment` says whether a comment may begin at the first letter. */
static char *find_cell_end(const struct csv *csv, char *at, bool opens_comment) {
    while (*at && *at != '\n' && *at != csv->separator && !(*at == COMMENT_MARK && opens_comment)) {
        opens_comment = is_blank(*at++);
    }
    return at;
}

static bool read_row(struct csv *csv, struct report *report) {
    csv->lines.place.line++;
    csv->place = csv->lines.place;
    for (char ending = csv->separator; ending == csv->separator;) {
        char *cell = skip_padding(csv, csv->lines.rest);
        bool quoted = *cell == '"';
        char *after = quoted ? unquote(csv, cell) : cell;
        if (!after) {
            return FAIL(report, csv->place, "a quote opens here and never closes");
        }
        char *end = find_cell_end(csv, after, quoted || (csv->cells.count == 0 && !is_sheet_error(csv, cell)));
        if (quoted && end != after) {
            return FAIL(report, csv->place,
                        "there is text after a closing quote; a quote inside a cell is written \"\"");
        }
        ending = *end;
        char *last = ending == COMMENT_MARK ? end + strcspn(end, "\n") : end;
        csv->lines.rest = *last ? last + 1 : last;
        *end = '\0';
        if (!LIST_PUSH(csv->cells, text_trim(cell))) {
            return FAIL_MEMORY(report, csv->place);
        }
    }
    return true;
}

bool csv_next_row(struct csv *csv, struct report *report) {
    csv->cells.count = 0;
    while (csv->cells.count == 0 && *csv->lines.rest) {
        if (!read_row(csv, report)) {
            return false;
        }
        while (csv->cells.count > 0 && !**LIST_LAST(csv->cells)) {
            csv->cells.count--;
        }
    }
    return true;
}

static bool may_group_thousands(const char *cell, const char *comma) {
    const char *digits = cell + (*cell == '-' || *cell == '+');
    return *digits != '0' && comma > digits && comma - digits <= THOUSANDS_DIGITS &&
           strlen(comma + 1) == THOUSANDS_DIGITS;
}

bool csv_number(struct csv *csv, char *cell, const char *column, double *number, struct report *report) {
    char *at = strpbrk(cell, ".,");
    if (!at) {
        at = cell + strlen(cell);
    }
    char mark = *at;
    if (mark == ',') {
        *at = '.';
    }
    bool parsed = parse_number(cell, number);
    *at = mark;
    if (!parsed) {
        return FAIL(report, csv->place, "%s must be a number, not \"%.60s\"", column, cell);
    }
    if (mark == ',' && csv->separator == ',' && !csv->decimal_mark && may_group_thousands(cell, at)) {
        return FAIL(report, csv->place,
                    "%s is \"%s\", whose comma may mark decimals or thousands; use a point or no mark", column, cell);
    }
    if (mark && csv->decimal_mark && mark != csv->decimal_mark) {
        return FAIL(report, csv->place,
                    "%s is \"%.60s\", but numbers above mark their decimals with '%c'; keep to one mark", column, cell,
                    csv->decimal_mark);
    }
    if (mark) {
        csv->decimal_mark = mark;
    }
    return true;
}

bool csv_fail_width(const struct csv *csv, size_t width, struct report *report) {
    bool split = csv->separator == ',' && csv->cells.count > width;
    return FAIL(report, csv->place, "the row has %zu cells, not %zu%s", csv->cells.count, width,
                split ? DECIMAL_COMMA_HINT : "");
}

void csv_write_text(FILE *file, const char *text) {
    unsigned char first = (unsigned char)text[0];
    bool wordlike = isalpha(first) || first == '_' || first > INT8_MAX;
    bool guarded = !wordlike || strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0;
    bool quoted = strpbrk(text, "\",;#\t\n") != NULL;
    if (!guarded && !quoted) {
        (void)fputs(text, file);
        return;
    }
    (void)fprintf(file, "%s%s", quoted ? "\"" : "", guarded ? "'" : "");
    for (const char *at = text; *at; at++) {
        if (*at == '"') {
            (void)fputc('"', file);
        }
        (void)fputc(*at, file);
    }
    (void)fputs(quoted ? "\"" : "", file);
}
