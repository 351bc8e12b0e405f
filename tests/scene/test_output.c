#include "io/csv.h"
#include "io/output.h"
#include "support/scratch.h"

#include <sys/stat.h>
#include <unistd.h>

static struct output begin_writing(const char *path) {
    struct output output;
    assert_true(output_open(&output, path, &test_report));
    assert_true(fputs("new", output.file) >= 0 && fflush(output.file) == 0);
    return output;
}

static void the_old_file_stays_until_the_commit(void **state) {
    (void)state;
    write_text("file", "old");
    struct output output = begin_writing("file");
    assert_string_equal(read_text("file"), "old");
    assert_true(output_commit(&output, &test_report));
    assert_string_equal(read_text("file"), "new");
    assert_int_equal(count_files(), 1);
}

static void abandoning_leaves_nothing_behind(void **state) {
    (void)state;
    struct output output = begin_writing("file");
    output_abandon(&output);
    assert_int_equal(count_files(), 0);
}

static void links_and_permissions_are_kept(void **state) {
    (void)state;
    const mode_t mode = S_IRUSR | S_IWUSR | S_IRGRP;
    write_text("file", "old");
    assert_true(chmod("file", mode) == 0 && symlink("file", "link") == 0);
    struct output output = begin_writing("link");
    assert_true(output_commit(&output, &test_report));
    assert_string_equal(read_text("file"), "new");
    struct stat status;
    assert_true(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat("file", &status) == 0 && status.st_mode == (S_IFREG | mode));
}

static void a_place_that_cannot_be_written_is_named(void **state) {
    (void)state;
    struct output output;
    assert_false(output_open(&output, "gone/file", &test_report));
    expect_contains(test_report.error, "gone/file: cannot write it: No such file");
    assert_false(output_open(&output, ".", &test_report));
    expect_contains(test_report.error, "Is a directory");
}

static void names_stay_text_in_a_spreadsheet(void **state) {
    (void)state;
    static const char *const NAMES[] = {"player", "\xC3\x89mile", "=A1",  "+1",  "-x",
                                        "@x",     "007",          "TRUE", "a,b", "=\"a\";"};
    FILE *file = create_file("names");
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        csv_write_text(file, NAMES[i]);
        (void)fputc(' ', file);
    }
    assert_int_equal(fclose(file), 0);
    assert_string_equal(read_text("names"),
                        "player \xC3\x89mile '=A1 '+1 '-x '@x '007 'TRUE \"a,b\" \"'=\"\"a\"\";\" ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_old_file_stays_until_the_commit), SCRATCH_TEST(abandoning_leaves_nothing_behind),
        SCRATCH_TEST(links_and_permissions_are_kept),      SCRATCH_TEST(a_place_that_cannot_be_written_is_named),
        SCRATCH_TEST(names_stay_text_in_a_spreadsheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
