#include "io/text.h"

#include "io/limits.h"
#include "io/list.h"
#include "io/system.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_READ_SIZE 65536
#define MOST_UTF8_BYTES 3 /* for one byte of any encoding here */
#define UTF8_MARK "\xEF\xBB\xBF"
#define UTF8_NO_BREAK_SPACE "\xC2\xA0"
#define UTF8_MINUS "\xE2\x88\x92"
#define LFS_POINTER "version https://git-lfs"
#define MOST_PLAIN_ZEROS 8      /* at the end of a text. A longer run may stand where a failed write lost the rest. */
#define END_OF_FILE_CODE '\x1A' /* Some Windows tools end a file with it. */

static bool fail_too_large(const struct text *text, size_t limit, struct report *report) {
    return FAIL(report, whole_file(text->path), "the file is over the limit of %zu MiB", limit / MEBIBYTE);
}

static bool read_stream(struct text *text, FILE *file, size_t limit, struct report *report) {
    struct file_status status;
    bool sized = file != stdin && system_file_status(text->path, &status) && status.regular;
    if (sized && status.size > limit) {
        return fail_too_large(text, limit, report);
    }
    /* One byte more than there is, so that the read meets the end. */
    size_t capacity = sized ? (size_t)status.size + 1 : FIRST_READ_SIZE;
    for (;;) {
        char *larger = realloc(text->data, capacity + 1);
        if (!larger) {
            return FAIL_MEMORY(report, whole_file(text->path));
        }
        text->data = larger;
        text->size += fread(text->data + text->size, 1, capacity - text->size, file);
        text->data[text->size] = '\0';
        if (ferror(file)) {
            return FAIL(report, whole_file(text->path), "cannot read it: %s", strerror(errno));
        }
        if (text->size > limit) {
            return fail_too_large(text, limit, report);
        }
        if (text->size < capacity) {
            return true;
        }
        capacity = capacity > limit / 2 ? limit + 1 : capacity * 2;
    }
}

bool file_read(struct text *text, const char *path, size_t limit, struct report *report) {
    *text = (struct text){.path = path ? path : "standard input"};
    FILE *file = path ? fopen(path, "rb") : stdin;
    if (!file) {
        return FAIL(report, whole_file(path), "cannot read it: %s", strerror(errno));
    }
    bool done = read_stream(text, file, limit, report);
    if (path) {
        (void)fclose(file);
    }
    if (!done) {
        free(text->data);
        text->data = NULL;
    }
    return done;
}

bool file_read_regular(struct text *text, const char *path, size_t limit, struct report *report) {
    struct file_status status;
    if (system_file_status(path, &status) && !status.regular) {
        *text = (struct text){.path = path};
        return FAIL(report, whole_file(path), "cannot read it: it is not a regular file");
    }
    return file_read(text, path, limit, report);
}

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

bool check_not_lfs_pointer(const struct text *file, struct report *report) {
    return !starts_with(file->data, LFS_POINTER) ||
           FAIL(report, whole_file(file->path), "it is only a Git LFS pointer; fetch the file with git lfs pull");
}

/* The encodings that the format allows a text with this start, in order, ending in null. No library's detector can
 * stand in: they go by how common letters are, and take some Windows-1252 files for Central European ones. */
static const char *const *allowed_encodings(const struct text *text) {
    static const char *const LITTLE[] = {"UTF-16LE", NULL};
    static const char *const BIG[] = {"UTF-16BE", NULL};
    static const char *const NARROW[] = {"UTF-8", "WINDOWS-1252", "ISO-8859-1", NULL};
    const char *data = text->data;
    if (starts_with(data, "\xFF\xFE") || (text->size >= 2 && data[0] && !data[1])) {
        return LITTLE;
    }
    return starts_with(data, "\xFE\xFF") || (text->size >= 2 && !data[0] && data[1]) ? BIG : NARROW;
}

/* Gives the size in UTF-8, or SIZE_MAX if the text is not in that encoding. */
static size_t convert(struct text text, const char *encoding, char *converted) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return SIZE_MAX;
    }
    char *end = converted;
    size_t room = text.size * MOST_UTF8_BYTES;
    bool done = iconv(converter, &text.data, &text.size, &end, &room) != SIZE_MAX;
    iconv_close(converter);
    return done ? (size_t)(end - converted) : SIZE_MAX;
}

/* Also takes the spaces and minus signs that come with text pasted from a page for plain ones. */
static void normalise(struct text *text) {
    static const char *const REPLACEMENTS[][2] = {
        {"\r\n", "\n"}, {"\r", "\n"}, {UTF8_MARK, ""}, {UTF8_NO_BREAK_SPACE, " "}, {UTF8_MINUS, "-"}};
    if (text->size > 0 && text->data[text->size - 1] == END_OF_FILE_CODE) {
        text->data[text->size - 1] = '\0';
    }
    char *to = text->data;
    for (const char *from = text->data; *from;) {
        size_t i = (unsigned char)*from <= INT8_MAX && *from != '\r' ? COUNT_OF(REPLACEMENTS) : 0;
        while (i < COUNT_OF(REPLACEMENTS) && !starts_with(from, REPLACEMENTS[i][0])) {
            i++;
        }
        if (i == COUNT_OF(REPLACEMENTS)) {
            *to++ = *from++;
            continue;
        }
        for (const char *letter = REPLACEMENTS[i][1]; *letter; letter++) {
            *to++ = *letter;
        }
        from += strlen(REPLACEMENTS[i][0]);
    }
    *to = '\0';
    text->size = (size_t)(to - text->data);
}

static bool is_plain_ascii(const struct text *text) {
    unsigned all_bits = 0;
    for (size_t i = 0; i < text->size; i++) {
        all_bits |= (unsigned char)text->data[i];
    }
    return all_bits <= INT8_MAX && strlen(text->data) == text->size;
}

/* Some programs write a string's closing zero, or pad a file with zeros. Gives the size without them. */
static size_t drop_closing_zeros(const char *data, size_t size, const char *path, struct report *report) {
    size_t length = strnlen(data, size);
    for (size_t i = length; i < size; i++) {
        if (data[i] && !is_blank(data[i]) && data[i] != '\n' && data[i] != '\r' && data[i] != END_OF_FILE_CODE) {
            return size;
        }
    }
    if (length > 0 && size - length > MOST_PLAIN_ZEROS) {
        report_warning(report, whole_file(path), "it ends in %zu empty bytes; if it was not saved whole, save it again",
                       size - length);
    }
    return length > 0 ? length : size;
}

bool text_decode(struct text *text, struct report *report) {
    /* Most large models are ASCII, and need no second copy. */
    if (!is_plain_ascii(text)) {
        char *converted = calloc(text->size + 1, MOST_UTF8_BYTES);
        if (!converted) {
            return FAIL_MEMORY(report, whole_file(text->path));
        }
        size_t size = SIZE_MAX;
        for (const char *const *encoding = allowed_encodings(text); *encoding && size == SIZE_MAX; encoding++) {
            size = convert(*text, *encoding, converted);
        }
        size = size == SIZE_MAX ? size : drop_closing_zeros(converted, size, text->path, report);
        if (size == SIZE_MAX || memchr(converted, '\0', size)) {
            free(converted);
            return FAIL(report, whole_file(text->path),
                        "this is not a text file, or it is damaged; save it as UTF-8 text");
        }
        converted[size] = '\0';
        free(text->data);
        text->data = converted;
        text->size = size;
    }
    normalise(text);
    return true;
}

bool text_read(struct text *text, const char *path, size_t limit, struct report *report) {
    if (file_read(text, path, limit, report) && text_decode(text, report)) {
        return true;
    }
    free(text->data);
    text->data = NULL;
    return false;
}

char *lines_next(struct lines *lines) {
    char *line = lines->rest;
    if (!*line) {
        return NULL;
    }
    char *end = strchr(line, '\n');
    lines->rest = end ? end + 1 : line + strlen(line);
    if (end) {
        *end = '\0';
    }
    lines->place.line++;
    return text_trim(line);
}

char *text_trim(char *text) {
    while (is_blank(*text)) {
        text++;
    }
    size_t length = strlen(text);
    while (length > 0 && is_blank(text[length - 1])) {
        text[--length] = '\0';
    }
    return text;
}

char *text_drop_comment(char *text, const char *marks) {
    for (char *mark = strpbrk(text, marks); mark; mark = strpbrk(mark + 1, marks)) {
        if (mark == text || is_blank(mark[-1])) {
            *mark = '\0';
            break;
        }
    }
    return text_trim(text);
}

char *text_next_word(char **rest) {
    char *word = *rest;
    while (is_blank(*word)) {
        word++;
    }
    char *end = word;
    while (*end && !is_blank(*end)) {
        end++;
    }
    *rest = *end ? end + 1 : end;
    *end = '\0';
    return word;
}

char *text_drop_quotes(char *text) {
    size_t length = strlen(text);
    if (length >= 2 && (text[0] == '"' || text[0] == '\'') && text[length - 1] == text[0]) {
        text[length - 1] = '\0';
        return text_trim(text + 1);
    }
    return text;
}
