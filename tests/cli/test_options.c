#include "cli/options.h"
#include "io/text.h"
#include "support/scratch.h"

#define MOST_WORDS 16

static bool parse(struct options *options, const char *line) {
    static char text[REPORT_MESSAGE_SIZE];
    (void)snprintf(text, sizeof text, "foothold %s", line);
    char *words[MOST_WORDS] = {NULL};
    int count = 0;
    char *rest = text;
    for (char *word = text_next_word(&rest); *word; word = text_next_word(&rest)) {
        words[count++] = word;
    }
    return options_parse(options, count, words, &test_report);
}

static void flags_come_in_any_order_and_either_form(void **state) {
    (void)state;
    struct options options;
    assert_true(parse(&options, "run --duration=2.5 --trace - a.ini --threads 3 --input=b=c.csv"));
    assert_true(options.command == COMMAND_RUN && options.session.duration == 2.5 && options.session.threads == 3);
    assert_string_equal(options.session.scene, "a.ini");
    assert_string_equal(options.session.input, "b=c.csv");
    assert_true(options_write_to_stdout(&options));

    assert_true(parse(&options, "play --size 640x360 --record r.csv --screenshot s.png"));
    assert_true(options.command == COMMAND_PLAY && !options.session.scene && !options.session.has_duration);
    assert_true(options.session.width == 640 && options.session.height == 360 && !options_write_to_stdout(&options));
    assert_string_equal(options.session.record, "r.csv");
    assert_string_equal(options.session.screenshot, "s.png");

    assert_true(parse(&options, "play a.obj --collider-names on") && options.session.fit.collider_names);
    assert_true(parse(&options, "play a.obj --up -z --scale 0.25"));
    assert_true(options.session.fit.up == UP_MINUS_Z && options.session.fit.scale == 0.25F);
    assert_true(parse(&options, "run a.glb --duration 0 --up=+X") && options.session.fit.up == UP_X);

    assert_true(parse(&options, "run --duration 1 -- -odd.ini"));
    assert_string_equal(options.session.scene, "-odd.ini");

    assert_true(parse(&options, "") && options.command == COMMAND_PLAY && options.session.threads == 1);
    assert_true(parse(&options, "run --help") && options.command == COMMAND_HELP);
    assert_true(parse(&options, "--version") && options.command == COMMAND_VERSION);
}

static void wrong_calls_are_named(void **state) {
    (void)state;
    static const struct refusal REFUSALS[] = {
        {"rnu a.ini", "\"rnu\" is not a command; did you mean \"run\"?"},
        {"level.glb", "begin with play, run, check or bake"},
        {"run --duration 1", "run needs a scene"},
        {"run a.ini", "run needs --duration"},
        {"run a.ini b.ini", "\"b.ini\" would be a second scene"},
        {"run a.ini --duratoin 1", "there is no option --duratoin; did you mean \"--duration\"?"},
        {"run a.ini --dur 1", "there is no option --dur"},
        {"run a.ini -duration 1", "there is no option -duration; did you mean \"--duration\"?"},
        {"run a.ini -- b.ini", "\"b.ini\" would be a second scene"},
        {"run a.ini --trace=", "--trace needs a value"},
        {"run a.ini --duration", "--duration needs a value"},
        {"run a.ini --trace --duration 1", "--trace needs a value"},
        {"run a.ini --duration -1", "--duration must be seconds from 0 to"},
        {"run a.ini --duration 1,5", "write decimals with a point"},
        {"run a.ini --duration 1 --duration 2", "--duration is given twice"},
        {"run a.ini --threads 0", "--threads must be a whole number from 1 to 256"},
        {"run a.ini --threads 1.5", "--threads must be a whole number"},
        {"run a.ini --record r.csv", "--record is not an option of run"},
        {"run a.ini --duration 1 --trace ./a.ini", "./a.ini is being read, and would be written over"},
        {"run - --input - --duration 1", "cannot both come from standard input"},
        {"play a.obj --scale 0", "--scale must be from 1e-06 to"},
        {"play a.obj --up north", "--up must be x, y, z"},
        {"play a.obj --collider-names col", "--collider-names must be on or off"},
        {"play a.ini --collider-names on", "are for a bare model"},
        {"play a.ini --up z", "are for a bare model"},
        {"play --scale 2", "are for a bare model"},
        {"play --size 640", "--size must be like 1280x720"},
        {"play --size 0x0", "--size must be like 1280x720"},
        {"play --record a.ini --trace ./a.ini", "cannot both go to a.ini"},
        {"play --record - --screenshot -", "cannot both go to -"},
    };
    write_text("a.ini", "");
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        struct options options;
        assert_false(parse(&options, REFUSALS[i].text));
        expect_contains(test_report.error, REFUSALS[i].message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(flags_come_in_any_order_and_either_form),
        SCRATCH_TEST(wrong_calls_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
