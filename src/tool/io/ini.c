#include "io/ini.h"

#include "io/list.h"

#include <string.h>

#define COMMENT_MARKS ";#"

/* Gives the text with neither its quotes nor a comment, or null if the quotes are not closed where it ends. */
static char *unquote(char *text) {
    static const char *const PAIRS[][2] = {
        {"\"", "\""}, {"'", "'"}, {"\xE2\x80\x9C", "\xE2\x80\x9D"}, {"\xE2\x80\x98", "\xE2\x80\x99"}};
    text = text_trim(text);
    for (size_t i = 0; i < COUNT_OF(PAIRS); i++) {
        if (strncmp(text, PAIRS[i][0], strlen(PAIRS[i][0])) != 0) {
            continue;
        }
        text += strlen(PAIRS[i][0]);
        char *end = strstr(text, PAIRS[i][1]);
        if (!end || *text_drop_comment(end + strlen(PAIRS[i][1]), COMMENT_MARKS)) {
            return NULL;
        }
        *end = '\0';
        return text;
    }
    return text_drop_comment(text, COMMENT_MARKS);
}

static bool visit_heading(char *line, struct place place, struct ini_visitor visitor, struct report *report) {
    char *end = strchr(line, ']');
    if (!end) {
        return FAIL(report, place, "the heading lacks its closing ]");
    }
    if (*text_drop_comment(end + 1, COMMENT_MARKS)) {
        return FAIL(report, place, "there is text after the heading; put it on a line of its own");
    }
    *end = '\0';
    return visitor.section(visitor.context, place, text_trim(line + 1));
}

static bool visit_key(char *line, struct place place, struct ini_visitor visitor, struct report *report) {
    char *separator = line + strcspn(line, "=:" COMMENT_MARKS);
    if (*separator != '=' && *separator != ':') {
        return FAIL(report, place, "\"%.60s\" is neither \"key = value\" nor a [heading]", line);
    }
    *separator = '\0';
    char *value = unquote(separator + 1);
    return value ? visitor.key(visitor.context, place, text_trim(line), value)
                 : FAIL(report, place, "the value opens a quote and does not end with one");
}

bool ini_visit(struct text *text, struct ini_visitor visitor, struct report *report) {
    struct lines lines = lines_of(text);
    for (char *line = lines_next(&lines); line; line = lines_next(&lines)) {
        if (*line && !strchr(COMMENT_MARKS, *line) &&
            !(*line == '[' ? visit_heading : visit_key)(line, lines.place, visitor, report)) {
            return false;
        }
    }
    return true;
}
