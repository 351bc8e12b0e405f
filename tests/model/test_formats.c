/* Files that are not read, and texts that end oddly. */
#include "support/scratch.h"

#define TRIANGLE "v 0 0 0\nv 2 0 0\nv 0 1 3\nf 1 2 3"

static void a_format_that_is_not_read_is_named(void **state) {
    (void)state;
    static const char *const CASES[][3] = {
        {"level.dae", "<?xml version=\"1.0\"?>", "does not read Collada files; export it as glTF, GLB, OBJ or FBX"},
        {"LEVEL.STL", "solid a", "does not read STL files"},
        {"level.tscn", "[gd_scene format=3]", "does not read Godot scene files"},
        {"level.xyz", "1 2 3", "it is no scene, which has [sections], and foothold does not read .xyz files"},
        {"scene.txt", "[object a]\nsize = 1\n", "scene.txt:2: "},
        {"scene.ini", "1 2 3", "scene.ini:1: "},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_text(CASES[i][0], CASES[i][1]);
        expect_scene_refused(CASES[i][0], CASES[i][2]);
    }
    write_bytes("level.pak", "PACK\0\0\0\1", 8);
    expect_scene_refused("level.pak", "does not read .pak files");
    write_text("scene.ini", "[object a]\nmodel = level.dae\n[character a]\n");
    expect_scene_refused("scene.ini", "does not read Collada files");
}

static void zeros_at_the_end_of_a_text_do_no_harm(void **state) {
    (void)state;
    write_bytes("one.obj", TRIANGLE, sizeof TRIANGLE);
    EXPECT_VECTOR(expect_model("one.obj", MODEL_GEOMETRY)->upper, 2, 1, 3);
    write_bytes("line.obj", TRIANGLE "\r\n\0\r\n", sizeof TRIANGLE + 4);
    EXPECT_VECTOR(expect_model("line.obj", MODEL_GEOMETRY)->upper, 2, 1, 3);
    assert_string_equal(test_warnings, "");
    static const char PADDED[512] = TRIANGLE;
    write_bytes("padded.obj", PADDED, sizeof PADDED);
    EXPECT_VECTOR(expect_model("padded.obj", MODEL_GEOMETRY)->upper, 2, 1, 3);
    expect_contains(test_warnings, "it ends in 481 empty bytes");
    write_bytes("holed.obj", TRIANGLE "\0\nf 3 2 1", sizeof TRIANGLE + 8);
    expect_model_refused("holed.obj", "damaged");
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(a_format_that_is_not_read_is_named),
                                       SCRATCH_TEST(zeros_at_the_end_of_a_text_do_no_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
