#include "io/ini.h"

#include "io/list.h"

#include <ini.h>
#include <string.h>

#define COMMENT_MARKS ";#"

/* inih cuts a line at 200 bytes and a heading at 50, says nothing of a section with no keys, and takes an indented
 * line to continue the one above. So it is fed trimmed key lines only, and values are taken from the whole line. */
struct feed {
    struct lines lines;
    struct ini_visitor visitor;
    struct report *report;
    char *awaited; /* The line that inih has been given and has not yet found a key in. */
    bool failed;
};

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

static bool visit_heading(struct feed *feed, char *line) {
    char *end = strchr(line, ']');
    if (!end) {
        return FAIL(feed->report, feed->lines.place, "the heading lacks its closing ]");
    }
    if (*text_drop_comment(end + 1, COMMENT_MARKS)) {
        return FAIL(feed->report, feed->lines.place, "there is text after the heading; put it on a line of its own");
    }
    *end = '\0';
    return feed->visitor.section(feed->visitor.context, feed->lines.place, text_trim(line + 1));
}

/* Copies the start of a line, with one blank for each run of them. */
static void abridge(char *buffer, size_t size, const char *line) {
    size_t used = 0;
    for (; *line && used + 1 < size; line++) {
        if (!is_blank(line[0]) || !is_blank(line[1])) {
            buffer[used++] = *line;
        }
    }
    buffer[used] = '\0';
}

static char *feed_line(char *buffer, int size, void *context) {
    struct feed *feed = context;
    while (!feed->failed && !feed->awaited) {
        char *line = lines_next(&feed->lines);
        if (!line) {
            break;
        }
        if (*line == '[') {
            feed->failed = !visit_heading(feed, line);
        } else if (*line && !strchr(COMMENT_MARKS, *line)) {
            feed->awaited = line;
            abridge(buffer, (size_t)size / 2, line);
            return buffer;
        }
    }
    return NULL;
}

static int take_key(void *context, const char *section, const char *name, const char *cut_value) {
    (void)section;
    (void)name;
    (void)cut_value;
    struct feed *feed = context;
    char *line = feed->awaited;
    char *separator = line ? strpbrk(line, "=:") : NULL;
    if (!separator) {
        return 0;
    }
    feed->awaited = NULL;
    *separator = '\0';
    char *value = unquote(separator + 1);
    feed->failed = value ? !feed->visitor.key(feed->visitor.context, feed->lines.place, text_trim(line), value)
                         : !FAIL(feed->report, feed->lines.place, "the value opens a quote and does not end with one");
    return !feed->failed;
}

bool ini_visit(struct text *text, struct ini_visitor visitor, struct report *report) {
    struct feed feed = {.lines = lines_of(text), .visitor = visitor, .report = report};
    int result = ini_parse_stream(feed_line, &feed, take_key, &feed);
    if (feed.awaited) {
        return FAIL(report, feed.lines.place, "\"%.60s\" is neither \"key = value\" nor a [heading]", feed.awaited);
    }
    return !feed.failed && (result == 0 || FAIL_MEMORY(report, whole_file(text->path)));
}
