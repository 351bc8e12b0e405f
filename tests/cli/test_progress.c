#include "cli/progress.h"
#include "support/scratch.h"

static void only_a_long_run_shows_progress(void **state) {
    (void)state;
    FILE *terminal = create_file("terminal");
    struct progress progress = progress_begin(terminal, 400, 100);
    progress_update(&progress, 50, 100.5);
    progress_end(&progress);
    assert_int_equal(ftell(terminal), 0);

    progress_update(&progress, 100, 102);
    progress_update(&progress, 101, 102.01);
    progress_end(&progress);
    assert_int_equal(fclose(terminal), 0);
    assert_string_equal(read_text("terminal"), "\r\x1B[Ktick 100 of 400, 25%, 6 s left\r\x1B[K");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(only_a_long_run_shows_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
