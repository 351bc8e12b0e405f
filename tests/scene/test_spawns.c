#include "support/scratch.h"

#define SCENE "[character bot]\nspawns = spawns.txt\n"

static void every_form_of_list_gives_the_same(void **state) {
    (void)state;
    static const char *const FORMS[] = {
        "1.5 2 3\n-4 5 6.25",
        "# starts\r\n\r\n1.5\t2\t3 # first\r\n; more\r\n  -4   5 6.25 ; second\r\n\r\n",
        "\xEF\xBB\xBFx,y,z\n1.5,2,3\n,,\n-4, 5, 6.25\n",
        "Starting places;;\n\nx;y;z\n1,5;2;3\n-4;5;6,25\n",
        "X\tY\tZ\n1,5\t2\t3\n-4\t5\t6,25\n",
        "x\ty\tz\tnote\n1.5\t2\t3\tfirst\n-4\t5\t6.25\t\n",
        "name,z,x,y\nfirst,3,1.5,2\nsecond,6.25,-4,5\n",
        "z y x\n3 2 1.5\n6.25 5 -4\n",
        "(1.5, 2, 3)\n[-4, 5, 6.25]\n",
        "\"1.5\",\"2\",\"3\"\n\"-4\",\"5\",\"6.25\"\n",
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        write_text("spawns.txt", FORMS[i]);
        const struct scene *scene = expect_scene(SCENE);
        assert_int_equal(scene->spawns.count, 2);
        assert_string_equal(scene->spawns.items[1].name, "bot1");
        EXPECT_VECTOR(scene->spawns.items[0].position, 1.5, 2, 3);
        EXPECT_VECTOR(scene->spawns.items[1].position, -4, 5, 6.25);
    }
}

static void mistakes_are_named(void **state) {
    (void)state;
    static const struct refusal REFUSALS[] = {
        {"#N/A,2,3\n4,5,6\n", "spawns.txt:1: a coordinate must be a number"},
        {"", "spawns.txt: there are no spawns"},
        {"1 2 3\n4 5\n", "spawns.txt:2: a spawn must be three numbers"},
        {"1 2 3\nand so on\n", "spawns.txt:2: a spawn must be three numbers"},
        {"1 two 3\n4 5 6\n", "spawns.txt:1: a spawn must be three numbers"},
        {"l 2 3\n4 5 6\n", "spawns.txt:1: a spawn must be three numbers"},
        {"1,5 2,5 3,5\n", "write decimals with a point"},
        {"1,5,2,5,3,5\n", "spawns.txt:1: the row has 6 cells, not 3"},
        {"1;2;x\n", "spawns.txt:1: a coordinate must be a number"},
        {"1 2 3e9\n", "spawns.txt:1: 3e+09 is over the limit"},
    };
    write_text("scene.ini", SCENE);
    for (size_t i = 0; i < COUNT_OF(REFUSALS); i++) {
        write_text("spawns.txt", REFUSALS[i].text);
        expect_scene_refused("scene.ini", REFUSALS[i].message);
    }
}

static void two_characters_cannot_share_a_name(void **state) {
    (void)state;
    write_text("spawns.txt", "0 0 0\n1 0 0\n");
    write_text("scene.ini", SCENE "[character bot1]\n");
    expect_scene_refused("scene.ini", "scene.ini:3: [character bot] already has one called \"bot1\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_form_of_list_gives_the_same),
        SCRATCH_TEST(mistakes_are_named),
        SCRATCH_TEST(two_characters_cannot_share_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
