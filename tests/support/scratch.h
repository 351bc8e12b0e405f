/* For tests that read and write files: each runs in an empty folder of its own. */
#ifndef TESTS_SUPPORT_SCRATCH_H
#define TESTS_SUPPORT_SCRATCH_H

#include "scene/scene.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)
#define CLOSE_ENOUGH 1e-5

int scratch_enter(void **state);
int scratch_leave(void **state);

/* The running test's report, and all the warnings that it has had, one on each line. */
extern struct report test_report;
extern char test_warnings[];

/* These make the folder that the path names, if it is one level deep. */
FILE *create_file(const char *path);
void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
/* Writes Latin-1 text as UTF-16, with a byte-order mark. */
void write_utf16(const char *path, const char *text, bool big_endian);
size_t count_files(void);

/* What these give lasts until the test ends. They fail the test if they cannot give it. */
const char *read_text(const char *path);
const struct model *expect_model(const char *path, enum model_detail detail);
const struct scene *expect_scene_file(const char *path, enum model_detail detail);
/* Writes the text to scene.ini first. */
const struct scene *expect_scene(const char *text);

/* A file's text, and a part of the message that it must be refused with. */
struct refusal {
    const char *text;
    const char *message;
};

void expect_contains(const char *text, const char *part);
void expect_near(double value, double expected, double tolerance);
void expect_model_refused(const char *path, const char *message);
void expect_scene_refused(const char *path, const char *message);

#define EXPECT_VECTOR(vector, expected_x, expected_y, expected_z)                                                      \
    (expect_near((vector).x, expected_x, CLOSE_ENOUGH), expect_near((vector).y, expected_y, CLOSE_ENOUGH),             \
     expect_near((vector).z, expected_z, CLOSE_ENOUGH))

#endif
