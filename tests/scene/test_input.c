/* Reading input files, and recording them. */
#include "scene/input.h"
#include "sim/recorder.h"
#include "support/scratch.h"

#include <math.h>

#define SCENE "[character player]\n[character Ren\xC3\xA9]\n"
#define HEADER "time,move_x,move_z,jump\n"

static struct input_script expect_script(const struct scene *scene) {
    struct input_script script;
    if (!input_script_load(&script, "input.csv", scene, &test_report)) {
        fail_msg("%s", test_report.error);
    }
    return script;
}

static void expect_the_sample(const struct scene *scene) {
    struct input_script script = expect_script(scene);
    assert_int_equal(script.rows.count, 2);
    const struct input_row *rows = script.rows.items;
    assert_true(rows[0].tick == 30 && rows[0].spawn == 0 && !rows[0].input.jump);
    assert_true(rows[1].tick == 75 && rows[1].spawn == 1 && rows[1].input.jump);
    EXPECT_VECTOR(rows[0].input.move, 1, 0, 0);
    EXPECT_VECTOR(rows[1].input.move, 0.7, 0, -0.7);
    input_script_free(&script);
}

static void every_way_of_saving_gives_the_same(void **state) {
    (void)state;
    static const char *const FORMS[] = {
        "time;move_x;move_z;jump;character\r\n0,5;1;0;0;player\r\n1,25;0,7;-0,7;1;Ren\xE9\r\n",
        "time,move_x,move_z,jump,character\n0.5,1,0,0,player\n1.25,0.7,-0.7,1,Ren\xC3\xA9",
        "\xEF\xBB\xBFsep=;\nRun 3, "
        "\"best\n;;\ntime;move_x;move_z;jump;character;;\n;;;\n0.5;1;0;no;PLAYER;;\n1.25;.7;-.7;Yes;ren\xC3\xA9\n",
        "Character\tJump\tMove Z\tMove X\tTime (s)\nRen\xC3\xA9\tTRUE\t-0.7\t0.7\t1.25\nplayer\tFALSE\t0\t1\t0.5\n",
        "\"time\",\"note\",\"move_x\",\"move_z\",\"jump\",\"character\"\n\"0,5\",\"a \"\"b\"\",\nc\",1,0,0,\"player\"\n"
        "\"1,25\",#2,\"0,7\",\"-0,7\",\"1,00\",Ren\xC3\xA9\n",
        "# time,jump\n time , move_x , move_z , jump , character # head\n\n5E-1, 1, 0, 0.0, player # go, go\n"
        "# rest\n1.25, 0.7, -0.7, 1.0, \"Ren\xC3\xA9\" # up\n",
    };
    const struct scene *scene = expect_scene(SCENE);
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        write_text("input.csv", FORMS[i]);
        expect_the_sample(scene);
    }
    write_utf16("input.csv", FORMS[0], false);
    expect_the_sample(scene);
    assert_string_equal(test_warnings, "input.csv:1: the column \"note\" is not used\n");
}

static void rows_of_one_tick_keep_their_order(void **state) {
    (void)state;
    write_text("input.csv", "time,move_y\n1.001,3\n1,1\n1,2\n0.0083,0\n0.0084,0\n");
    struct input_script script = expect_script(expect_scene(SCENE));
    assert_int_equal(script.rows.items[0].tick, 0);
    assert_int_equal(script.rows.items[1].tick, 1);
    for (size_t i = 2; i < script.rows.count; i++) {
        assert_true(script.rows.items[i].tick == 60 && script.rows.items[i].spawn == 0);
        expect_near(script.rows.items[i].input.move.y, (double)i - 1, 0);
    }
    input_script_free(&script);
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const struct refusal REFUSALS[] = {
        {"", "input.csv: there is no header"},
        {"0.5,1,0,0\n", "input.csv: there is no header"},
        {"move_x,jump\n", "input.csv:1: the header has no time column"},
        {"time (ms),jump\n", ":1: time must be in seconds, not (ms)"},
        {"title\ntime,move_x,move_z,jmup\n", ":2: there is no column \"jmup\"; did you mean \"jump\"?"},
        {"time,jump,Jump\n", ":1: the column jump stands twice"},
        {"time,character\n0,plaeyr\n", ":2: the scene has no character \"plaeyr\"; did you mean \"player\"?"},
        {"time,character\n0,nobody\n", ":2: the scene has no character \"nobody\"; its first is \"player\""},
        {HEADER "0,5,1,0,1\n", ":2: the row has 5 cells, not 4; write decimals with a point"},
        {"time,move_x,jump,note\n0,1\n", ":2: jump is empty"},
        {HEADER "0,,0,0\n", ":2: move_x is empty"},
        {HEADER "\n-1,0,0,0\n", ":3: time must be from 0 to"},
        {HEADER "0:30,0,0,0\n", ":2: time must be a number, not \"0:30\""},
        {HEADER "#DIV/0!,0,0,0\n", ":2: time must be a number, not \"#DIV/0!\""},
        {HEADER "0,inf,0,0\n", ":2: move_x must be a number"},
        {HEADER "0,1e30,0,0\n", ":2: move_x must be from"},
        {HEADER "0,0,0,2\n", ":2: jump must be 0 or 1, not \"2\""},
        {HEADER "\"1,200\",0,0,0\n", ":2: time is \"1,200\", whose comma may mark decimals or thousands"},
        {"time;move_x\n0,5;1\n1.200;1\n", ":3: time is \"1.200\", but numbers above mark their decimals with ','"},
        {HEADER "0,0,0,0\n\"1,0,0,0\n", ":3: a quote opens here and never closes"},
        {HEADER "\"1\"2,0,0,0\n", ":2: there is text after a closing quote"},
        {"time,jump,note\n0,0,\"a\nb\"\nx,0\n", ":4: time must be a number"},
    };
    const struct scene *scene = expect_scene(SCENE);
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        write_text("input.csv", REFUSALS[i].text);
        struct input_script script;
        assert_false(input_script_load(&script, "input.csv", scene, &test_report));
        expect_contains(test_report.error, REFUSALS[i].message);
        assert_int_equal(script.rows.count, 0);
    }
}

static fh_character_input awkward_input(int number) {
    fh_character_input input = fh_default_character_input();
    input.move = (fh_vec3){1 / (float)(number + 3), -0.0F, nextafterf((float)number, 1)};
    input.facing = (fh_vec3){(float)fh_sin(number), 1e-30F, (float)fh_cos(number)};
    input.jump = number % 3 == 0;
    return input;
}

static void a_recording_reads_back_bit_for_bit(void **state) {
    (void)state;
    const struct scene *scene =
        expect_scene("[world]\ntick_rate = 9973\n[character =1+1]\n[character a, \"b\" #c]\n[character 'x]\n");
    const int rows = 300;
    const int64_t ticks_apart = 1000003;
    struct input_recorder recorder;
    assert_true(input_recorder_open(&recorder, "input.csv", scene, &test_report));
    for (int i = 0; i < rows; i++) {
        fh_character_input input = awkward_input(i);
        assert_true(input_recorder_add(&recorder, i * ticks_apart, (size_t)i % 3, &input, &test_report));
        assert_true(input_recorder_add(&recorder, i * ticks_apart + 1, (size_t)i % 3, &input, &test_report));
    }
    assert_true(input_recorder_commit(&recorder, rows * ticks_apart, &test_report));
    expect_contains(read_text("input.csv"), ",'=1+1\n");
    struct input_script script = expect_script(scene);
    assert_int_equal(script.rows.count, rows + 1);
    for (int i = 0; i < rows; i++) {
        const struct input_row *row = &script.rows.items[i];
        fh_character_input input = awkward_input(i);
        assert_true(row->tick == i * ticks_apart && row->spawn == (uint32_t)i % 3 && row->input.jump == input.jump);
        assert_memory_equal(&row->input.move, &input.move, sizeof input.move);
        assert_memory_equal(&row->input.facing, &input.facing, sizeof input.facing);
    }
    assert_int_equal(LIST_LAST(script.rows)->tick, rows * ticks_apart);
    input_script_free(&script);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_way_of_saving_gives_the_same),
        SCRATCH_TEST(rows_of_one_tick_keep_their_order),
        SCRATCH_TEST(mistakes_are_named),
        SCRATCH_TEST(a_recording_reads_back_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
