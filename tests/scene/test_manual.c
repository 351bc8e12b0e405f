/* The manual's page on formats must keep up with the tables that the readers use. */
#include "scene/columns.h"
#include "scene/input.h"
#include "scene/keys.h"
#include "support/scratch.h"

#include <string.h>

#define QUOTED_SIZE 64

static void expect_named(const char *page, const char *name) {
    char quoted[QUOTED_SIZE];
    (void)snprintf(quoted, sizeof quoted, "`%s`", name);
    if (!strstr(page, quoted)) {
        fail_msg("%s does not name %s", FORMATS_PAGE, quoted);
    }
}

static void every_key_and_column_is_named(void **state) {
    (void)state;
    const char *page = read_text(FORMATS_PAGE);
    for (const struct section_kind *const *kind = SECTION_KINDS; *kind; kind++) {
        struct key key;
        for (size_t cursor = 0; section_next_key(*kind, &cursor, &key);) {
            expect_named(page, key.name);
        }
    }
    for (size_t i = 0; i < INPUT_COLUMN_COUNT; i++) {
        expect_named(page, INPUT_COLUMNS[i].name);
    }
}

static void write_example(const char *path, const char *fence) {
    const char *page = read_text(FORMATS_PAGE);
    expect_contains(page, fence);
    const char *example = strstr(page, fence) + strlen(fence);
    write_bytes(path, example, strcspn(example, "`"));
}

static void the_examples_load(void **state) {
    (void)state;
    write_example("scene.ini", "```ini\n");
    write_example("input.csv", "```csv\n");
    struct input_script script;
    assert_true(input_script_load(&script, "input.csv", expect_scene_file("scene.ini", MODEL_LOOKS), &test_report));
    assert_true(script.rows.count > 0);
    assert_string_equal(test_warnings, "");
    input_script_free(&script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_key_and_column_is_named),
        SCRATCH_TEST(the_examples_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
