#include "support/scratch.h"

#include "io/limits.h"
#include "io/text.h"

#include <dirent.h>
#include <ftw.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PATH_SIZE 1024
#define WARNINGS_SIZE 8192
#define OPEN_FOLDERS 8

struct report test_report;
char test_warnings[WARNINGS_SIZE];

static char folder[PATH_SIZE];
static struct holdings {
    struct strings texts;
    LIST(struct model *) models;
    LIST(struct scene *) scenes;
} held;

static void note_warning(const char *message, void *context) {
    (void)context;
    size_t used = strlen(test_warnings);
    (void)snprintf(test_warnings + used, WARNINGS_SIZE - used, "%s\n", message);
}

int scratch_enter(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    (void)snprintf(folder, sizeof folder, "%s/foothold-test-XXXXXX", temporary ? temporary : "/tmp");
    test_report = (struct report){.warn = note_warning};
    test_warnings[0] = '\0';
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

int scratch_leave(void **state) {
    (void)state;
    for (size_t i = 0; i < held.models.count; i++) {
        model_destroy(held.models.items[i]);
    }
    for (size_t i = 0; i < held.scenes.count; i++) {
        scene_destroy(held.scenes.items[i]);
    }
    free(held.models.items);
    free(held.scenes.items);
    strings_free(&held.texts);
    held = (struct holdings){0};
    return chdir("/") == 0 ? nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) : -1;
}

FILE *create_file(const char *path) {
    char parent[PATH_SIZE];
    (void)snprintf(parent, sizeof parent, "%.*s", (int)strcspn(path, "/"), path);
    if (strchr(path, '/')) {
        (void)mkdir(parent, S_IRWXU);
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    return file;
}

void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = create_file(path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *text) { write_bytes(path, text, strlen(text)); }

void write_utf16(const char *path, const char *text, bool big_endian) {
    FILE *file = create_file(path);
    (void)fputs(big_endian ? "\xFE\xFF" : "\xFF\xFE", file);
    for (; *text; text++) {
        (void)fputc(big_endian ? 0 : *text, file);
        (void)fputc(big_endian ? *text : 0, file);
    }
    assert_int_equal(fclose(file), 0);
}

size_t count_files(void) {
    size_t count = 0;
    DIR *here = opendir(".");
    for (const struct dirent *entry = here ? readdir(here) : NULL; entry; entry = readdir(here)) {
        count += entry->d_name[0] != '.';
    }
    assert_true(here && closedir(here) == 0);
    return count;
}

const char *read_text(const char *path) {
    struct text text;
    if (!file_read(&text, path, LIMIT_FILE_BYTES, &test_report)) {
        fail_msg("%s", test_report.error);
    }
    assert_true(strings_add(&held.texts, text.data));
    free(text.data);
    return *LIST_LAST(held.texts);
}

const struct model *expect_model(const char *path, enum model_detail detail) {
    struct model *model = model_load(path, detail, &test_report);
    if (!model || !LIST_PUSH(held.models, model)) {
        fail_msg("%s", test_report.error);
    }
    return model;
}

const struct scene *expect_scene_file(const char *path, enum model_detail detail) {
    struct scene *scene = scene_load(path, detail, &test_report);
    if (!scene || !LIST_PUSH(held.scenes, scene)) {
        fail_msg("%s", test_report.error);
    }
    return scene;
}

const struct scene *expect_scene(const char *text) {
    write_text("scene.ini", text);
    return expect_scene_file("scene.ini", MODEL_GEOMETRY);
}

void expect_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("expected \"%s\" in \"%s\"", part, text);
    }
}

void expect_near(double value, double expected, double tolerance) {
    if (!(fabs(value - expected) <= tolerance)) {
        fail_msg("%.9g is not within %g of %.9g", value, tolerance, expected);
    }
}

void expect_model_refused(const char *path, const char *message) {
    if (model_load(path, MODEL_GEOMETRY, &test_report)) {
        fail_msg("%s loads, but should give \"%s\"", path, message);
    }
    expect_contains(test_report.error, message);
}

void expect_scene_refused(const char *path, const char *message) {
    if (scene_load(path, MODEL_GEOMETRY, &test_report)) {
        fail_msg("%s loads, but should give \"%s\"", path, message);
    }
    expect_contains(test_report.error, message);
}
