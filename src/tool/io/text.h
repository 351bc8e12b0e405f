/* Files read whole, and text as editors and spreadsheets save it. */
#ifndef IO_TEXT_H
#define IO_TEXT_H

#include "io/report.h"

/* Release it with free(text.data). */
struct text {
    char *data; /* Has a zero after its last byte. */
    size_t size;
    const char *path; /* For messages. */
};

/* Reads a file's bytes as they are. A null path is standard input. */
bool file_read(struct text *text, const char *path, size_t limit, struct report *report);
/* The same for a file that a model names, which must not be a pipe or a device: reading one might never end. */
bool file_read_regular(struct text *text, const char *path, size_t limit, struct report *report);
bool check_not_lfs_pointer(const struct text *file, struct report *report);
/* Turns UTF-8, UTF-16 or Windows-1252 into UTF-8 with no byte-order mark, and every line ending into '\n'. */
bool text_decode(struct text *text, struct report *report);
/* Reads and decodes. After a failure there is nothing to release. */
bool text_read(struct text *text, const char *path, size_t limit, struct report *report);

/* Cuts a decoded text into lines, in place. */
struct lines {
    char *rest;
    struct place place; /* Of the line last given. */
};

static inline struct lines lines_of(struct text *text) { return (struct lines){text->data, {text->path, 0}}; }
/* Gives the next line, trimmed, or null after the last. */
char *lines_next(struct lines *lines);

static inline bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }
/* These work in place, and give where the result begins. */
char *text_trim(char *text);
/* Drops a comment that one of `marks` begins, at the start or after a blank, and trims the rest. */
char *text_drop_comment(char *text, const char *marks);
/* Drops a pair of quotes that encloses all of a trimmed text. */
char *text_drop_quotes(char *text);
/* Cuts the next word off `rest`. It is empty after the last. */
char *text_next_word(char **rest);

#endif
